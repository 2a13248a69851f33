package script

import (
	"math"

	lua "github.com/yuin/gopher-lua"

	"tilery/game"
	"tilery/internal/diag"
)

var _ game.SearchGuide = (*ruleset)(nil)

// maxMacros limits the calls of add for one position.
const maxMacros = 1 << 16

// NewSearchHooks calls rules.solver, and returns the functions that it gives.
func (r *ruleset) NewSearchHooks(needsShortest bool) (game.SearchHooks, error) {
	results, err := r.callHook(r.solverHook, lua.LBool(needsShortest), r.rulesTable)
	if results[0] == lua.LNil {
		return game.SearchHooks{}, err
	}
	position := getFunctionPosition(r.solverHook)
	table, isTable := results[0].(*lua.LTable)
	if !isTable {
		return game.SearchHooks{}, diag.Errorf(position, "rules.solver must return a table of functions, not %s", describeValue(results[0]))
	}
	r.FreezeValue("solver", table)
	r.isStateStale = true // the functions may refer to tables in `state`, which are frozen now

	reader := newTableReader(table, "solver", position)
	reader.rejectOtherKeys("estimate", "features", "macros", "backward")
	hooks := r.readSearchHooks(reader)
	if reader.hasField("backward") {
		hooks.Backward = r.readBackwardHooks(reader.readTable("backward"))
		if hooks.ListMacros == nil {
			reader.failf("backward needs macros beside it")
		}
	}
	return hooks, reader.Err()
}

func (r *ruleset) readSearchHooks(reader tableReader) game.SearchHooks {
	var hooks game.SearchHooks
	if estimate := reader.readFunction("estimate"); estimate != nil {
		hooks.Estimate = r.bindEstimate(estimate)
	}
	if features := reader.readFunction("features"); features != nil {
		hooks.ListFeatures = r.bindFeatures(features)
	}
	if macros := reader.readFunction("macros"); macros != nil {
		hooks.ListMacros = r.bindMacros(macros)
	}
	return hooks
}

func (r *ruleset) readBackwardHooks(reader tableReader) *game.BackwardHooks {
	reader.rejectOtherKeys("start", "undo", "macros", "estimate", "features")
	start, undo := reader.readFunction("start"), reader.readFunction("undo")
	hooks := &game.BackwardHooks{
		SearchHooks: r.readSearchHooks(reader),
		ArrangeWin:  func() error { return r.callHandler(start) },
		RevertMacro: func(moves string) error { return r.callHandler(undo, lua.LString(moves)) },
	}
	if start == nil || undo == nil || hooks.ListMacros == nil {
		reader.failf("it needs the functions start, macros and undo")
	}
	return hooks
}

func (r *ruleset) bindEstimate(function *lua.LFunction) func() (float64, error) {
	return func() (float64, error) {
		results, err := r.callHook(function)
		if err != nil {
			return 0, err
		}
		return checkHookNumber(results[0], function, "estimate")
	}
}

func (r *ruleset) bindFeatures(function *lua.LFunction) func() ([]float64, error) {
	var features []float64
	return func() ([]float64, error) {
		results, err := r.callHook(function)
		features = features[:0]
		for i := 0; err == nil && i < len(results) && (i == 0 || results[i] != lua.LNil); i++ {
			var feature float64
			feature, err = checkHookNumber(results[i], function, "features")
			features = append(features, feature)
		}
		return features, err
	}
}

// checkHookNumber returns result, which the function called hookName returned, if it is a number.
func checkHookNumber(result lua.LValue, function *lua.LFunction, hookName string) (float64, error) {
	number, isNumber := result.(lua.LNumber)
	if !isNumber || math.IsNaN(float64(number)) {
		return 0, diag.Errorf(getFunctionPosition(function), "solver.%s must return a number, not %s", hookName, describeValue(result))
	}
	return float64(number), nil
}

func (r *ruleset) bindMacros(function *lua.LFunction) func() ([]game.Macro, error) {
	var macros []game.Macro
	add := r.bindEntry(&apiEntry{
		name: "add", params: "moves: string, cells?: Cells",
		run: func(h *host) int {
			if len(macros) == maxMacros {
				h.raisef("a position can have at most %d macros", maxMacros)
			}
			macro := game.Macro{Moves: h.checkString(1)}
			h.ChargeSteps(len(macro.Moves))
			if h.hasArgument(2) {
				macro.From = h.checkCells(2)
				h.chargeUserData(regionValue{macro.From})
			}
			macros = append(macros, macro)
			return 0
		},
	})
	r.FreezeValue("add", add)
	return func() ([]game.Macro, error) {
		macros = macros[:0]
		_, err := r.callHook(function, add)
		return macros, err
	}
}

// recordGoalTest passes the two arguments of the running map.all to the turn, if both are names.
func (h *host) recordGoalTest() {
	what, isWhatName := h.L.Get(1).(lua.LString)
	where, isWhereName := h.L.Get(2).(lua.LString)
	if isWhatName && isWhereName {
		h.turn.RecordGoalTest(string(what), string(where))
	}
}

func newSolverHookEntry() apiEntry {
	return apiEntry{
		name: "rules.solver", params: "shortest: boolean, ruleset: Rules", returns: "solver: Solver?",
		doc: "Runs once before a search, and returns functions that guide it. They may use values that `rules.solver` computed. " +
			"`shortest` is false for `solve --any` and for hints. `ruleset` is the table that the game's ruleset returns. " +
			"[Search hooks](solver.md#search-hooks) explains how to write them.",
		example: `function rules.solver()
  local distances = map.distances("key")
  return { estimate = function() return distances:get(map.find("player")) end } --> (estimate: 2)
end`,
	}
}

func newSolverType() apiType {
	return apiType{
		name: "Solver", doc: "The result of `rules.solver`. Each function looks at the current position.",
		fields: []apiField{
			{"estimate?", "fun(): number", "A number of moves that no win from here is shorter than, or `math.huge` if there is no win"},
			{"features?", "fun(): number, number?, number?", "Up to three numbers that grow with progress, each with few distinct values"},
			{"macros?", "fun(add: fun(moves: string, cells?: Cells))", "Calls `add` for each step to try, in place of the game's actions. " +
				"With `cells`, there is a step for each of them that the player can walk to: that walk, and then `moves`"},
			{"backward?", "BackwardSolver", "Lets `solve --any` also search from a win back to the start"},
		},
	}
}

func newBackwardSolverType() apiType {
	return apiType{
		name: "BackwardSolver", doc: "The field `backward` of a Solver.",
		fields: []apiField{
			{"start", "fun()", "Changes the map and `state` to a winning position. The search tries the player in each free area"},
			{"macros", "fun(add: fun(moves: string, cells?: Cells))", "Calls `add` for each macro that may have led here. `cells` are those on which it may have left the player"},
			{"undo", "fun(moves: string)", "Changes the map and `state` to what they were before that macro. The player is on one of its `cells`"},
			{"estimate?", "fun(): number", "As in a Solver, for the way back to the position at which `rules.solver` ran"},
			{"features?", "fun(): number, number?, number?", "Likewise"},
		},
	}
}
