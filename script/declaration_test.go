package script

import (
	"strings"
	"testing"
)

func TestInvalidRulesetsAreRejected(t *testing.T) {
	for body, expected := range map[string]string{
		"function rules.on_mvoe() end":   `rules.lua:2: rules: unknown handler "on_mvoe"; did you mean "on_move"?`,
		"function rules.onMove() end":    `did you mean "on_move"?`,
		"rules.on_turn = 3":              "on_turn must be a function, not 3",
		"function on_move() end":         "rules.lua:2: on_move is a global, which nothing calls",
		"function rules:on_move(dx) end": "rules.lua:2: rules: on_move is called with no self",
		`rules.titel = "x"`:              `unknown field "titel"; did you mean "title"?`,
		`rules.actions = { a = { run = print, key = "x" }, b = { run = print, key = "x" } }`:                    "the same key",
		`rules.actions = { a = { run = print, key = "spcae" } }`:                                                `"spcae" is not a key`,
		"local BAG = {} function rules.on_start() state.bag = BAG state.bag.n = 1 end":                          "cannot change 'BAG.n'",
		"local T = { f = print } function rules.on_start() state.t = T end":                                     "state.t.f is a function",
		`rules.params = { deck = { default = { 1 } } } function rules.on_start() table.remove(params.deck) end`: "a param, which is a read-only copy",
		"local state = {} function rules.on_start() state.n = 1 end":                                            "hides the game's; remove that local",
		"function rules.on_move()\nif x then\nend\nfunction rules.on_turn() end":                                "missing in or after the function on line 2?",
		`rules.actions = { name = "dig", run = print }`:                                                         `rules.actions: it must be a list of tables, such as { { name = "dig"`,
		`rules.on_tick, rules.tick = print, { key = "spcae" }`:                                                  `rules.tick: "spcae" is not a key`,
		"rules = nil":              "a ruleset must end with `return rules`",
		"local w = map.size()":     "rules.lua:2: map.size: there is no game yet while the ruleset loads",
		"local n = math.random(3)": "rules.lua:2: math.random: there is no game yet",
		"local n = params.n":       "rules.lua:2: params: there is no game yet",
		`rules.actions = { { name = "Go", run = print } }`:                                         "a word in lower case",
		`rules.actions = { go = { run = print, kye = "g" } }`:                                      `rules.actions.go: unknown key "kye"; did you mean "key"?`,
		`rules.params = { n = { default = 9, max = 3 } }`:                                          "n must be at most 3, not 9",
		`rules.tick = { action = "step" }`:                                                         "it needs rules.on_tick",
		`function rules.on_start() game.ask("?", { "a" }) end`:                                     "rules.lua:2: a question can only be asked during a move",
		"local n = 0 function rules.on_start() n = n + 1 end":                                      "'n' during play",
		"local t = {} function rules.on_start() table.insert(t, 1) end":                            "cannot change 't' during play",
		"function rules.on_start() state.a = { f = print } end":                                    "rules.lua:2: state.a.f is a function, but state can only hold",
		"function rules.on_start() state.a = { state } end":                                        "state.a[1] is a table that contains itself",
		`function rules.on_start() state.r = map.where("wall") end`:                                "state.r is a Region",
		"function rules.on_start() state[{}] = 1 end":                                              "state has a table as a key",
		"function rules.on_start() state.a = setmetatable({}, {}) end":                             "state.a has a metatable",
		"function rules.on_start() local t = {} for _ = 1, 60 do t = { t, t } end state.t = t end": "larger than 32 MB",
	} {
		if got := captureError(t, newRulesetPack(body), ""); !strings.Contains(got, expected) {
			t.Errorf("%s\ngot: %s\nwant: %s", body, got, expected)
		}
	}
}

func TestPauseKeyAvoidsActionKeys(t *testing.T) {
	spec := playMoves(t, newRulesetPack(`rules.on_tick, rules.actions = print, { pick = { key = "p", run = print }, jump = { key = "Space", run = print } }`), "").Spec()
	if got := spec.Actions[0].Key + " " + spec.Actions[1].Key + " " + spec.Tick.Key; got != "space p ctrl+p" {
		t.Errorf("got %s", got)
	}
}
