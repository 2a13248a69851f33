package script

import (
	"strings"
	"testing"
)

func TestErrorsExplainInvalidCalls(t *testing.T) {
	for code, expected := range map[string]string{
		`map.get("flor", 0, 0)`:                          `map.get: unknown layer "flor"; did you mean "floor"?`,
		`map.get(0, 0)`:                                  `map.get(layer, x, y): layer must be a layer's name, not 0`,
		`map.get("floor", 1.5, 0)`:                       `map.get(layer, x, y): x must be an integer, not 1.5`,
		`map.get("floor", map.find("fence"))`:            `map.get(layer, x, y): x must be an integer, not nil`,
		`map.gett()`:                                     `unknown map function "gett"; did you mean "get"?`,
		`map.set("floor", 7, 0, "wall")`:                 `map.set: 7,0 is off the map, which is 7 by 5 and counts from 0`,
		`map.find("monstr")`:                             `map.find: unknown tile or tag "monstr"; did you mean "monster"?`,
		`map.count({})`:                                  `a list of cells must have 1 to 64 tiles and tags`,
		`map.flood(1, 1, "grass", 6)`:                    `ways must be 4, 8 or a list of offsets, not 6`,
		`map.where("wall").has(1, 1)`:                    `self must be a Region (call its methods with a colon), not 1`,
		`map.set_prop("mob", 0, 0, "a", 1)`:              `there is no tile at 0,0 on the mob layer`,
		`map.set_prop("mob", 1, 1, "a", print)`:          `a function is not plain data`,
		`map.props("mob", 4, 2).hp = 1`:                  `cannot change 'hp' in a cell's properties (see map.set_prop)`,
		`map.teleport(1, 1, "cellar.yaml#lading")`:       `in cellar.yaml: unknown cell name "lading"; did you mean "landing"?`,
		`map.teleport(1, 1, "../x.yaml#a")`:              `outside`,
		`map.resize(5000, 5000)`:                         `5000 by 5000 is too large`,
		`print(params.speed)`:                            `unknown param "speed"`,
		`game.ask("?", {})`:                              `choices must be a list of 1 to 64 strings`,
		`require("os")`:                                  `unknown module "os"`,
		`require("../secret")`:                           `invalid module name "../secret"`,
		`io.open("x")`:                                   `global 'io' (a nil value)`,
		`score = 1`:                                      "cannot change global 'score' during play",
		`rules.title = "x"`:                              "cannot change 'rules.title' during play",
		`state = {}`:                                     "cannot replace `state` itself",
		`map.set_prop("mob", 1, 1, "a", { 1, [3] = 3 })`: "must be a list with no gaps",
		`map.set_prop("mob", 1, 1, "a", 1 / 0)`:          "inf is not plain data",
		`for x, y in map.where("wall") do end`:           "use map.each(region)",
		`map.teleport(1, 1, "cellar.yaml")`:              "is written path.yaml#name",
		`map.resize(1, 4096 * 4096)`:                     "would take over 256 MB",
		`map:get("mob", 1, 1)`:                           "not a table; call it with a dot, not a colon",
		`map.get("mob", 1 / 2, 1)`:                       "not 0.5; round it with math.floor",
		`map.move("player", 1, 1, 2, 1)`:                 `("player" is a tile or a tag)`,
		`map.count("mob")`:                               `"mob" is a layer; its cells are "@mob"`,
		`map.fill("floor", "wall")`:                      `"@all", "wall" to cover the map, or "wall", nil to erase`,
		`map.spawn(1, 1, "guard")`:                       "tile must be a tile's name, not 1",
		`os.time()`:                                      "sandbox, which has no os",
		`print(event.x)`:                                 "exists only while a cell's script runs",
		`table.unpack({})`:                               "it is unpack, not table.unpack",
		`for k in {} do end`:                             "attempt to call a table value; to loop over a table, use pairs",
		`pairs(map.where("wall"))`:                       "use map.each(region)",
		`ipairs(map.each("wall"))`:                       "an iterator needs no pairs",
		`print(map.find("player").x)`:                    "a cell is two numbers",
		`game.say("a" + "b")`:                            "joined with ..",
		`state.n += 1`:                                   "Lua has no += or ++",
		`if dx = 0 then end`:                             "to compare, write ==",
		`if dx != 0 then end`:                            "'~='",
		`if dx && dy then end`:                           "'and' and 'or'",
		`// note`:                                        "a comment starts with --",
		`while dx do continue end`:                       "Lua has no continue",
		`print(“hi”)`:                                    "curly quote",
		`map.get = nil`:                                  "cannot change 'map.get' during play",
	} {
		if got := captureError(t, newOnMovePack(code), "right"); !strings.HasPrefix(got, "rules.lua:3: ") || !strings.Contains(got, expected) {
			t.Errorf("%s\ngot: %s\nwant: %s", code, got, expected)
		}
	}
}
