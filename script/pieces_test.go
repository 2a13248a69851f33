package script

import (
	"fmt"
	"strings"
	"testing"

	"tilery/game"
	"tilery/internal/must"
)

// newTriggerLogPack returns a ruleset with this on_move, on a corridor of six cells with mobs
// as in mobRow, between two walls. Every tile reports its triggers.
func newTriggerLogPack(mobRow, onMove string) packFiles {
	const scripts = `on_exit: "log('exit')", on_enter: "log('enter')", on_bump: "log('bump')"`
	return newRulesetPack(`function log(hook) game.say(("%s %s %d by %s from %d"):format(hook, event.tile, event.x, event.mob, event.from_x)) end
function rules.on_move(dx, dy)
` + onMove + "\nend").withFiles(packFiles{"yard.yaml": fmt.Sprintf(`version: 1
size: [8, 1]
tiles:
  path: {glyph: ",", on_exit: "log('exit')", on_enter: "log('enter')"}
  rock: {glyph: "#", solid: true, %[1]s}
  a: {glyph: a, layer: mob, solid: true, %[1]s}
  b: {glyph: b, layer: mob, %[1]s}
layers:
  floor: {legend: {"#": rock, ",": path}, rows: "#,,,,,,#"}
  mob: {legend: {"a": a, "b": b}, rows: ".%[2]s."}
`, scripts, mobRow)})
}

func TestBatchMovesFireTriggers(t *testing.T) {
	cases := []struct{ name, mobRow, code, expected string }{
		{"chain", "ab....", `map.move_tiles("mob", { { 2, 0, 3, 0 }, { 1, 0, 2, 0 } })`,
			"exit path 2 by b from 2/exit path 1 by a from 1/enter path 3 by b from 2/enter path 2 by a from 1"},
		{"contested cell", "a.b...", `map.move_tiles("mob", { { 1, 0, 2, 0 }, { 3, 0, 2, 0 } })`, ""},
		{"blocked chain", "ab....", `map.move_tiles("mob", { { 1, 0, 0, 0 }, { 2, 0, 1, 0 } })`, "bump rock 0 by a from 1/bump a 1 by b from 2"},
		{"rigid piece", "aa....", `map.push_region("mob", "a", -1, 0)`, "bump rock 0 by a from 1"},
		{"piece against a mob", "aab...", `map.push_region("mob", "a", 1, 0)`, "bump b 3 by a from 2"},
		{"pushed chain", "....ab", `map.push_region("mob", "a", 1, 0, map.find_components("@mob", 4, "mob"))`, "bump rock 7 by b from 6"},
		{"bumped mob that then moves", "ab....", `map.move("mob", 1, 0, 2, 0) map.push_region("mob", "@mob", 1, 0)`,
			"bump b 3 by a from 1/exit path 1 by a from 1/exit path 2 by b from 2/enter path 2 by a from 1/enter path 3 by b from 2"},
		{"other layer", "......", `map.set("effect", 1, 0, "b") assert(map.push_region("effect", "b", -1, 0))`, ""},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			if actual := strings.Join(playMoves(t, newTriggerLogPack(c.mobRow, c.code), "right").collectOutput(), "/"); actual != c.expected {
				t.Errorf("got %q, expected %q", actual, c.expected)
			}
		})
	}
}

func TestBatchOfOneMoveEqualsMapMove(t *testing.T) {
	for from := 1; from <= 3; from++ {
		for to := -1; to <= 3; to++ {
			describeResult := func(call string) string {
				played := playMoves(t, newTriggerLogPack("ab....", fmt.Sprintf("local x, to_x = %d, %d print(%s)", from, to, call)), "right")
				return fmt.Sprint(played.collectOutput(), played.Digest())
			}
			expected := describeResult(`map.move("mob", x, 0, to_x, 0)`)
			for _, call := range []string{
				`map.move_tiles("mob", { { x, 0, to_x, 0 } }) == 1`,
				`map.push_region("mob", map.rect(x, 0, 1, 1), to_x - x, 0)`,
				`map.move_regions("mob", { map.rect(x, 0, 1, 1) }, to_x - x, 0) == 1`,
			} {
				if actual := describeResult(call); actual != expected {
					t.Errorf("%s from %d to %d: got %s, expected %s", call, from, to, actual, expected)
				}
			}
		}
	}
}

func TestSwapKeepsDataAndIsUndone(t *testing.T) {
	played := must.Get(startGame(t, newOnMovePack(`map.move_tiles("mob", { { 1, 1, 4, 2 }, { 4, 2, 1, 1 } })
print(map.prop("mob", 1, 1, "hp"), map.name("mob", 1, 1), map.get("mob", 4, 2))`)))(t)
	startHash := played.Hash()
	must.Do(t, played.runMoves("right"))
	assertOutput(t, played, "3 boss player")
	const expected = "[{mob (4,2) (1,1)} {mob (1,1) (4,2)}]"
	if actual := fmt.Sprint(played.PresentationEvents()[0].(*game.Frame).Movements); actual != expected {
		t.Errorf("got the movements %s, expected %s", actual, expected)
	}
	must.Do(t, played.runMoves("undo"))
	if played.Hash() != startHash {
		t.Error("undo did not restore the position")
	}
}

func TestWaysAcceptOffsetsAndWrapping(t *testing.T) {
	cases := map[string]string{
		`map.neighbours(0, 0, "wall", { 8, wrap = true })`:                     "7",
		`map.neighbours(0, 0, "wall", { wrap = true })`:                        "7",
		`map.neighbours(0, 0, "wall", { 4, wrap = false })`:                    "2",
		`map.neighbour_counts("player", { { 1, 1 } }):get(0, 0)`:               "1",
		`#map.neighbour_counts("player", { { 1, 1 }, { 1, 1 } }):where(1, 99)`: "1",
		`#map.flood(0, 1, "wall", { { -1, 0 }, wrap = true })`:                 "2",
		`#map.flood(0, 1, "wall", { { -1, 0 }, wrap = true }, true)`:           "3",
		`#map.find_components("@mob", { { -3, -1 } })`:                         "1",
		`#map.where("player"):grow({ { 1, 2 }, { -2, 1 } })`:                   "2",
		`#map.path(1, 1, 5, 1, { { 2, 1 }, { 2, -1 } }, "@all")`:               "2",
		`map.distances("player", { { 0, -1 } }):get(1, 3)`:                     "2",
		`map.around(6, 4, { { 1, 1 }, wrap = true })()`:                        "0 0",
		`require("mines").bbbv("@all", "player", { { 1, 0 }, wrap = true })`:   "5",
	}
	for expression, expected := range cases {
		t.Run(expression, func(t *testing.T) {
			assertOutput(t, playMoves(t, newOnMovePack("print("+expression+")"), "right"), expected)
		})
	}
}

func TestInvalidWaysMovesAndEventsAreErrors(t *testing.T) {
	cases := map[string]string{
		`map.around(1, 1, {})`:                                "ways must have 1 to 1024 offsets, not 0",
		`map.around(1, 1, { 1, 2 })`:                          "ways[1] must be an offset { dx, dy }",
		`map.around(1, 1, { { 1, 0.5 } })`:                    "ways[1] must be an offset { dx, dy }",
		`map.around(1, 1, { 8, warp = true })`:                "the only key that ways can have besides its offsets is wrap",
		`map.move_tiles("mob", { 1, 1, 2, 1 })`:               "moves[1] must be { x, y, to_x, to_y }",
		`map.move_regions("mob", { "player" }, 0, 1)`:         `pieces[1] must be a Region, not "player"`,
		`map.where(function() map.move_tiles("mob", {}) end)`: "a function that tests cells cannot change the map",
		`game.show_frame(-1)`:                                 "ms must be from 0 to 10000, not -1",
		`game.show_card(("x"):rep(2000))`:                     "title must be at most 1024 bytes long",
		`game.set_cursor(7, 0)`:                               "7,0 is off the map",
		`local w = {} for i = 1, 128 do w[i] = { i, 0 } end
		require("mines").bbbv("@all", "player", w)`: "ways can have at most 127 offsets here, not 128",
	}
	for code, expected := range cases {
		if actual := captureError(t, newOnMovePack(code), "right"); !strings.Contains(actual, expected) {
			t.Errorf("%s: got %q, expected %q", code, actual, expected)
		}
	}
}
