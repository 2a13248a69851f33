package script

import (
	"testing"
	"time"

	"tilery/internal/bench"
	"tilery/internal/must"
	"tilery/tilemap"
	"tilery/tilemap/mapfile"
	"tilery/tilemap/tilemaptest"
)

// BenchmarkCalls times Lua calls, with their undo, on 100,000 cells and on ten times as many.
func BenchmarkCalls(b *testing.B) {
	const boxes = `map.scatter("mob", "box", math.floor(map.count("@floor") / 50)) `
	calls := []struct{ name, code string }{
		{"find", `map.find("player")`},
		{"named", `map.named("c90")`},
		{"loop", `local w, h = map.size() for y = 0, h - 1 do for x = 0, w - 1 do map.get("floor", x, y) end end`},
		{"each", `for x, y in map.each("@passable") do end`},
		{"flood", `local x, y = map.find("player") map.flood(x, y, "@passable", 8, true)`},
		{"neighbour_counts", `map.neighbour_counts("@passable"):where(3)`},
		{"fill", `map.fill("floor", "@passable", "sand")`},
		{"scatter", `map.scatter("effect", "fire", map.count("@floor") / 10 - map.count("@floor") / 10 % 1)`},
		{"path", `local w, h = map.size() local x, y = map.find("player") map.path(x, y, w - 2, h - 2, 8)`},
		{"distances", `map.distances("player")`},
		{"sight", `local x, y = map.find("player") map.sight(x, y, 5000)`},
		{"has_scripted", `local w, h = map.size() for y = 0, h - 1, 4 do for x = 0, w - 1, 4 do map.has(x, y, "@scripted") end end`},
		{"flood_offsets", `map.flood(0, 0, "@all", { { 1, 2 }, { 2, 1 }, { -1, -1 }, wrap = true })`},
		{"find_components", `map.find_components("@passable")`},
		{"move_regions", boxes + `map.move_regions("mob", map.find_components("box"), 0, 1)`},
		{"push_region", boxes + `map.push_region("mob", "player", 1, 0, map.find_components("box"))`},
		{"move_tiles", boxes + `local moves = {} for x, y in map.each("box") do moves[#moves + 1] = { x, y, x, y + 1 } end map.move_tiles("mob", moves)`},
		{"resize", `local w, h = map.size() map.resize(w + 1, h + 1, 1, 1)`},
	}
	for _, shape := range tilemaptest.Shapes() {
		b.Run(shape.Name, func(b *testing.B) {
			small, large := shape.BuildMap(b, 100_000), shape.BuildMap(b, 1_000_000)
			for _, call := range calls {
				tool, console := must.Get(CompileTool(call.name, call.code))(b), NewConsole(func(string) {}, 0)
				timeCall := func(tileMap *tilemap.Map) time.Duration {
					var journal tilemap.Journal
					tileMap.SetJournal(&journal)
					return bench.MeasureDuration(func() {
						if err := console.RunTool(tool, &mapfile.File{Map: tileMap}); err != nil {
							b.Fatal(err)
						}
						journal.Undo()
					})
				}
				b.Run(call.name, func(b *testing.B) {
					bench.MeasureScaling(b, func() (time.Duration, time.Duration) { return timeCall(small), timeCall(large) })
				})
			}
		})
	}
}
