package script

import (
	"fmt"
	"strings"
	"testing"

	"tilery/game"
	"tilery/internal/must"
	"tilery/tilemap"
)

func loadInspector(t *testing.T, pack packFiles) game.Inspector {
	t.Helper()
	level := must.Get(NewLevel(loadSampleMap(t, pack), Options{}))(t)
	return must.Get(game.LoadRules(level))(t).(game.Inspector)
}

func TestInspectAcceptsFeatureTests(t *testing.T) {
	for _, code := range []string{
		`local spread = table.unpack or unpack print(spread({1}))`,
		`print((unpack or table.unpack)({1}))`,
		`local compile = loadstring or load print(compile ~= nil)`,
		`if setfenv then setfenv(print, {}) end`,
		`if not setfenv then print(1) else setfenv(print, {}) end`,
		`local time = os and os.time() or 0`,
		`if love and love.math then print(love.math.random()) end`,
		`if dx and jit then jit.off() end`,
		`if type(jit) == "table" then jit.off() end`,
		`if utf8 ~= nil then print(utf8.char(65)) end`,
		`if not debug then return end debug.traceback()`,
		`if _VERSION == "Lua 5.3" then print(math.type(1)) elseif _VERSION > "Lua 5.1" then load("") end`,
		`local has_jit = jit ~= nil if has_jit then jit.off() end`,
		`local setfenv, move = setfenv, table.move if setfenv and move then setfenv(move) end`,
		`local pack = table.pack if not pack then pack = function(...) return {...} end end pack(1)`,
		`if MY_DEBUG_HOOK then MY_DEBUG_HOOK() end`,
	} {
		if faults := loadInspector(t, newOnMovePack(code)).InspectRules().Errors; len(faults) > 0 {
			t.Errorf("%s\ngot %v", code, faults)
		}
		playMoves(t, newOnMovePack(code), "right")
	}
}

func TestInspectReportsMissingNames(t *testing.T) {
	for code, expected := range map[string]string{
		`table.unpack({})`: `unknown field of table "unpack"`,
		`local spread = table.unpack print(spread({}))`:   `unknown field of table "unpack"`,
		`setfenv(print, {})`:                              `unknown name "setfenv"`,
		`if setfenv then print(1) end setfenv(print, {})`: `unknown name "setfenv"`,
		`if not setfenv then setfenv(print, {}) end`:      `unknown name "setfenv"`,
		`if setfenv then print(1) else prnt(2) end`:       `unknown name "prnt"`,
		`if os.time then print(1) end`:                    `unknown name "os"`,
		`local write = io.write`:                          `unknown name "io"`,
		`if stat then print(1) end`:                       `did you mean "state"?`,
		`local round = math.flor or math.ceil`:            `did you mean "floor"?`,
		`if map.sise then print(1) end`:                   `did you mean "size"?`,
		`if state.ready then prnt(1) end`:                 `unknown name "prnt"`,
		`if event then prnt(1) end`:                       `unknown name "prnt"`,
		`print(dx or fallback_value)`:                     `unknown name "fallback_value"`,
		`if dx == expected_value then print(1) end`:       `unknown name "expected_value"`,
	} {
		faults := loadInspector(t, newOnMovePack(code)).InspectRules().Errors
		if len(faults) != 1 || !strings.Contains(faults[0].Error(), expected) || faults[0].Line != 3 {
			t.Errorf("%s\ngot %v, expected %s", code, faults, expected)
		}
	}
}

func TestInspectReportsUnknownNameThatTriggerTests(t *testing.T) {
	inspection := loadInspector(t, nil).InspectScript(tilemap.Script{Code: `if has_key and not setfenv then game.win() end`})
	if got := fmt.Sprint(inspection.Errors); len(inspection.Errors) != 1 || !strings.Contains(got, `unknown name "has_key"`) {
		t.Errorf("got %s", got)
	}
}

func TestInspectTellsWhetherCodeMayWin(t *testing.T) {
	inspector := loadInspector(t, packFiles{"ending.lua": "return game.win"})
	if inspector.InspectRules().MayWin {
		t.Error("the ruleset walk may win")
	}
	for code, expected := range map[string]bool{
		`game.say("win") game.lose()`:      false,
		`local game = {} game.win()`:       false,
		`require "mines" require "walk"`:   false,
		`game.win()`:                       true,
		`local finish = game.win finish()`: true,
		`game["w" .. "in"]()`:              true,
		`local g = game g.win()`:           true,
		`_G.game.win()`:                    true,
		`require("_G").game.win()`:         true,
		`require("ending")()`:              true,
		`require(state.name)()`:            true,
		`pcall(require, "ending")`:         true,
		`game.say(`:                        true,
	} {
		if got := inspector.InspectScript(tilemap.Script{Code: code}).MayWin; got != expected {
			t.Errorf("%s: MayWin is %v, expected %v", code, got, expected)
		}
	}
}

func TestInspectFindsPropertyReads(t *testing.T) {
	inspector := loadInspector(t, nil)
	for code, expected := range map[string]string{
		`print(event.x, math.pi, state.n)`: "false [] false",
		`print(event.props.text)`:          "true [] false",
		`helper()`:                         "true [] false",
		`map.prop("mob", 1, 1, "hp")`:      "false [hp] false",
		`map.prop("mob", 1, 1, state.key)`: "false [] true",
		`map.props("mob", 1, 1)`:           "false [] true",
		`local m = map`:                    "true [] true",
	} {
		inspection := inspector.InspectScript(tilemap.Script{Code: code})
		if got := fmt.Sprint(inspection.MayReadOwnProps, inspection.ReadsProps, inspection.ReadsAnyProp); got != expected {
			t.Errorf("%s: got %s, expected %s", code, got, expected)
		}
	}
}

func TestInspectFollowsDottedModuleNames(t *testing.T) {
	pack := newRulesetPack(`require "lib.util"`)
	pack["lib/util/init.lua"] = "\nreturn function() prnt() end"
	got := fmt.Sprint(loadInspector(t, pack).InspectRules().Errors)
	if !strings.Contains(got, `init.lua:2: unknown name "prnt"`) {
		t.Errorf("got %s", got)
	}
}
