package script

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"tilery/tilemap"
)

var locatedErrorPattern = regexp.MustCompile(`^(rules\.lua|yard\.yaml|tool\.lua):\d+: `)

// nativeCallLoops are scripts that only stop if native calls are charged for their work.
var nativeCallLoops = []string{
	`map.resize(512, 512) map.fill("floor", "@all", "grass") while true do map.flood(0, 0, "grass") end`,
	`map.resize(300, 300) map.fill("floor", "@all", "grass") while true do map.distances("player", 8) end`,
	`while true do game.say(("x"):rep(1000)) end`,
	`while true do map.set("floor", 1, 1, "water") map.set("floor", 1, 1, "grass") end`,
	`local t = {} for i = 1, 1000 do t[i] = i end while true do map.set_prop("mob", 1, 1, "t", t) end`,
	`map.resize(4096, 4096) for i = 1, 50 do map.add_layer("l" .. i) map.fill("l" .. i, "@all", "key") end`,
	`map.resize(512, 512) map.fill("floor", "@all", "grass") local s = ("x"):rep(200) for x, y in map.each("grass") do map.set_prop("floor", x, y, "s", s) map.set_name("floor", x, y, s) end`,
	`while true do pcall(map.find, "nothing") end`,
	`while true do map.move("mob", 1, 1, 2, 2) map.move("mob", 2, 2, 1, 1) end`,
}

func TestQuotaStopsLoopsOfNativeCalls(t *testing.T) {
	for _, code := range nativeCallLoops {
		t.Run(code, func(t *testing.T) {
			if got := captureError(t, newOnMovePack(code), "right"); !locatedErrorPattern.MatchString(got) {
				t.Errorf("got %s", got)
			}
		})
	}
}

func TestQuotaAllowsLoopOverLargeMap(t *testing.T) {
	played := playMoves(t, newRulesetPack(`
function rules.on_start() map.resize(1024, 1024) end
function rules.on_move()
  for y = 0, 1023 do
    for x = 0, 1023 do
      local n = 0
      for dy = -1, 1 do
        for dx = -1, 1 do
          if map.get("floor", x + dx, y + dy) == "water" then n = n + 1 end
        end
      end
      map.set("floor", x, y, n % 2 == 0 and "water" or "grass")
    end
  end
  print(map.count("@floor"))
end`), "up")
	assertOutput(t, played, "1048576")
}

// loadResizedMap returns the sample map, resized to side by side cells.
func loadResizedMap(t *testing.T, side int) *tilemap.Map {
	t.Helper()
	tileMap := loadSampleMap(t, nil).Map
	if err := tileMap.Resize(tilemap.Pt(side, side), tilemap.Point{}); err != nil {
		t.Fatal(err)
	}
	return tileMap
}

func TestStepCreditRequiresProgress(t *testing.T) {
	// Each row takes 80,000 steps but little time, so one pass exceeds the limit on steps without progress.
	const prelude = `local long = ("x"):rep(16 * 80000)
		local function work(x, y) map.get("floor", x, y) long:find("y", 1, true) end
		local function pass() for y = 0, 4095 do work(y % 2 * 4095, y) end print("pass") end `
	const stopped = "console:2: the script ran too long (over 250000000 steps without progress)"
	tileMap := loadResizedMap(t, 4096)
	for code, expected := range map[string]string{
		`pass() pass() pass()`:     "pass pass pass",
		`while true do pass() end`: "pass " + stopped,
		`for i = 1, 8192 do work(math.random(0, 4095), math.random(0, 4095)) end`:                                                              stopped,
		`for i = 1, 4096 do work(i * 5000, i * 5000) end`:                                                                                      stopped,
		`for x, y in map.each(map.rect(0, 0, 1024, 1024)) do if x == 0 then for i = 1, 4 do long:find("y", 1, true) end end end print("each")`: "each",
	} {
		if got, _, _ := strings.Cut(evalAndCapture(tileMap, prelude+code), ";"); got != expected {
			t.Errorf("%s\ngot %s\nwant %s", code, got, expected)
		}
	}
}

func TestJournalCompactionPreservesUndoAndRedo(t *testing.T) {
	const code = `local layers, tiles = { "floor", "doodad" }, { "wall", "grass", "key" }
		for i = 1, 6e5 do
		  local l, x, y = layers[i % 2 + 1], math.random(0, 99), math.random(0, 99)
		  map.set(l, x, y, tiles[math.random(4)])
		  if i % 50 == 0 and map.get(l, x, y) then map.set_prop(l, x, y, "n", i) map.move(l, x, y, y, x) end
		  if i % 9000 == 0 then map.fill(l, map.rect(x, y, 20, 20), "water") map.set_passable(x, y, true) end
		end`
	listCells := func(tileMap *tilemap.Map) (cells []string) {
		for _, layer := range append(slices.Clone(tileMap.Layers()), tileMap.Overrides()) {
			for point := range tilemap.IteratePoints(tileMap.Bounds()) {
				cells = append(cells, fmt.Sprint(layer.At(point), layer.Props(point)))
			}
		}
		return cells
	}
	unrecorded, recorded := loadResizedMap(t, 100), loadResizedMap(t, 100)
	before := listCells(unrecorded)
	var journal tilemap.Journal
	recorded.SetJournal(&journal)
	if output := evalAndCapture(unrecorded, code) + evalAndCapture(recorded, code); output != "" {
		t.Fatal(output)
	}
	if journal.EstimateBytes() > 6<<20 {
		t.Errorf("the journal has %d bytes", journal.EstimateBytes())
	}
	after := listCells(unrecorded)
	assertCells := func(stage string, expected []string) {
		if !slices.Equal(listCells(recorded), expected) {
			t.Errorf("the map is wrong after %s", stage)
		}
	}
	assertCells("the script", after)
	journal.Undo()
	assertCells("undo", before)
	journal.Redo()
	assertCells("redo", after)
}
