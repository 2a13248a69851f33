package script

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"tilery/game"
	"tilery/internal/diag"
	"tilery/script/sandbox"
	"tilery/tilemap"
	"tilery/tilemap/sound"
)

// ruleset implements game.Rules with a Lua file. Each game has its own.
type ruleset struct {
	*host
	declaration
	level            *levelLoader
	usesDefaultWalk  bool // the file declares no moves, so it has those of the ruleset walk
	triggerFunctions map[tilemap.Script]*lua.LFunction
	eventMetatable   *lua.LTable
	paramsTable      *lua.LTable
	areParamsSet     bool
	effectFiles      sound.EffectFiles // nil until checkSoundName needs it

	stateTable   *lua.LTable
	constants    *constantTables
	encoder      stateEncoder
	initialState string // encoded, as the file left it when it loaded
	// encodedState is stateTable as of encodedWriteCount writes, unless isStateStale is set.
	encodedState      string
	encodedWriteCount uint64
	isStateStale      bool
	// lastWriter is the latest handler that wrote to a table. An invalid state is
	// reported at its position.
	lastWriter *lua.LFunction
}

// newRules runs the ruleset's file in a new Lua state whose API acts through turn.
func (l *levelLoader) newRules(turn *game.Turn) (game.Rules, error) {
	options := sandbox.Options{Require: l.modules.resolveModule, Compile: l.options.Chunks.compileSource, Interrupt: turn.CheckCanceled, Profile: l.options.Profile}
	if !turn.IsQuiet() {
		options.Print = l.options.Print
	}
	r := &ruleset{host: newHost(options), level: l, triggerFunctions: map[tilemap.Script]*lua.LFunction{}}
	r.isPlaying = true
	r.random = turn
	r.noMapMessage = "there is no game yet while the ruleset loads; do this in rules.on_start"
	r.defineGameGlobals()

	r.lastWriter = r.LoadChunk(l.rulesetChunk)
	rulesTable, err := r.callForResult(r.lastWriter)
	if err != nil {
		return nil, err
	}
	r.declaration, err = readDeclaration(rulesTable, diag.Pos{File: l.rulesetSource.File})
	if err != nil {
		return nil, err
	}
	if err := r.rejectGlobalHandlers(); err != nil {
		return nil, err
	}
	r.usesDefaultWalk = len(r.spec.Actions) == 0
	if hasOnlyTick := len(r.spec.Actions) == 1 && r.hasTickHandler; r.usesDefaultWalk || hasOnlyTick {
		if err := r.addDefaultWalk(); err != nil {
			return nil, err
		}
	}
	return r, r.finishLoading(rulesTable, turn)
}

// defineGameGlobals defines state, and params as a table that cannot be read yet.
func (r *ruleset) defineGameGlobals() {
	metatable := r.L.CreateTable(0, 1)
	metatable.RawSetString("__index", r.L.NewFunction(func(state *lua.LState) int {
		state.RaiseError("params: %s", r.noMapMessage)
		return 0
	}))
	r.paramsTable = r.L.CreateTable(0, 4)
	r.paramsTable.Metatable = metatable
	r.L.SetGlobal("params", r.paramsTable)
	r.L.SetGlobal("state", r.L.CreateTable(0, 0))
}

// callForResult calls function without arguments, and returns its first result.
func (r *ruleset) callForResult(function *lua.LFunction) (lua.LValue, error) {
	if err := r.Call(function, 1); err != nil {
		return nil, err
	}
	defer r.L.Pop(1)
	return r.L.Get(-1), nil
}

// rejectGlobalHandlers reports a handler that is defined as a global instead of
// as a field of rules, and so would never run.
func (r *ruleset) rejectGlobalHandlers() error {
	for _, name := range handlerNames {
		function, isFunction := r.L.G.Global.RawGetString(name).(*lua.LFunction)
		isRegistered := slices.Contains(r.actionHandlers, function) || function == r.onStart || function == r.onTurn
		if isFunction && !isRegistered {
			return diag.Errorf(getFunctionPosition(function), "%s is a global, which nothing calls; write function rules.%[1]s", name)
		}
	}
	return nil
}

// addDefaultWalk adds the moves of the built-in ruleset walk.
func (r *ruleset) addDefaultWalk() error {
	source, err := readBuiltInModule("walk")
	if err != nil {
		return err
	}
	chunk, err := r.level.options.Chunks.compileSource(source)
	if err != nil {
		return err
	}
	walkRules, err := r.callForResult(r.LoadChunk(chunk))
	if err != nil {
		return err
	}
	r.addWalkActions(r.L.GetField(walkRules, "on_move").(*lua.LFunction))
	return nil
}

// finishLoading freezes everything but `state`, and connects the API to turn.
func (r *ruleset) finishLoading(rulesTable lua.LValue, turn *game.Turn) (err error) {
	stateTable, isTable := r.L.GetGlobal("state").(*lua.LTable)
	if !isTable {
		return diag.Errorf(diag.Pos{File: r.level.rulesetSource.File}, "state must stay a table")
	}
	r.stateTable = stateTable
	r.paramsTable.Metatable = r.makeStrict(r.L.CreateTable(0, 2), "param", r.listParamNames())
	r.eventMetatable = r.makeStrict(r.NewReadOnlyMetatable("event"), "event field", []string{"name", "mob", "cause"})
	r.propsMetatable = r.NewReadOnlyMetatable("a cell's properties (see map.set_prop)")

	r.FreezeGlobals(stateTable)
	r.FreezeValue("rules", rulesTable)
	r.FreezeValue("event", r.eventMetatable)
	for _, className := range []string{"Region", "Grid", "Path", "Matching"} {
		r.FreezeValue(className, r.classMetatables[className])
	}
	r.constants = &constantTables{vm: r.VM, tables: r.FrozenTables()}
	r.encoder.constants = r.constants
	r.turn = turn
	r.isStateStale = true
	r.initialState, err = r.PackState()
	return err
}

// Spec returns what the ruleset declares.
func (r *ruleset) Spec() *game.Spec { return &r.spec }

// BeginTurn starts a turn with the encoded state.
func (r *ruleset) BeginTurn(state string) {
	if !r.areParamsSet {
		r.setParams()
		r.BindConstants("event")
	}
	r.resetQuota() // after the params, so that the first turn has the same budget as the others
	r.restoreState(state)
}

// setParams fills the table `params`. It precedes the first RecycleTables, so its tables stay valid.
func (r *ruleset) setParams() {
	if len(r.spec.Params) > 0 {
		metatable := r.NewReadOnlyMetatable("a param")
		for name, value := range r.turn.Params() {
			r.paramsTable.RawSetString(name, r.copyToLua(value, metatable))
		}
	}
	r.areParamsSet = true
}

// recycledBytesPerStateByte is how much garbage, relative to the size of the encoded
// state, makes it worthwhile to decode that state again in order to recycle tables.
const recycledBytesPerStateByte = 256

// restoreState makes the table `state` equal to the encoded state. It may recycle
// every table that is not frozen, so the caller must hold no such table.
func (r *ruleset) restoreState(state string) {
	isCurrent := !r.isStateStale && r.encodedWriteCount == r.WriteCount() && state == r.encodedState
	if isCurrent && r.EstimateRecyclableBytes() <= recycledBytesPerStateByte*int64(len(state)) {
		return
	}
	r.RecycleTables()
	decoded, _ := r.constants.decodeState(state) // The game validates a state that comes from a file.
	*r.stateTable = *decoded                     // Scripts may hold references to the table.
	r.encodedState = state
	r.encodedWriteCount = r.WriteCount()
	r.isStateStale = false
}

// PackState returns the table `state` in its encoded form.
func (r *ruleset) PackState() (string, error) {
	if r.encodedWriteCount == r.WriteCount() && !r.isStateStale {
		return r.encodedState, nil
	}
	state, err := r.encoder.encodeState(r.stateTable)
	if err != nil {
		return "", diag.Errorf(getFunctionPosition(r.lastWriter), "%s", diag.SanitizeLine(err.Error()))
	}
	if state != r.encodedState { // Otherwise keep the old string, which the undo history shares.
		r.encodedState = state
	}
	r.encodedWriteCount = r.WriteCount()
	r.isStateStale = r.encoder.hasReadOnlyTable
	return r.encodedState, nil
}

// DescribeState returns the encoded state as plain data, or nil if it is corrupt.
func (r *ruleset) DescribeState(state string) any {
	table, err := r.constants.decodeState(state)
	if err != nil {
		return nil
	}
	// The encoder rejects a state that would be huge with its shared tables expanded.
	if _, err := r.encoder.encodeState(table); err != nil {
		return nil
	}
	fields, _ := valueConverter{isForDisplay: true}.convertRecord(table, 0)
	return fields
}

// getFunctionPosition returns where function is defined. It is zero for nil or a native.
func getFunctionPosition(function *lua.LFunction) diag.Pos {
	if function == nil || function.IsG {
		return diag.Pos{}
	}
	prototype := function.Proto
	line := prototype.LineDefined
	if line <= 0 && len(prototype.DbgSourcePositions) > 0 {
		line = prototype.DbgSourcePositions[0]
	}
	return diag.Pos{File: prototype.SourceName, Line: line}
}

// callHandler calls handler with args, unless it is nil.
func (r *ruleset) callHandler(handler *lua.LFunction, args ...lua.LValue) error {
	if handler == nil {
		return nil
	}
	previousWriteCount := r.WriteCount()
	err := r.Call(handler, 0, args...)
	if r.WriteCount() != previousWriteCount {
		r.lastWriter = handler
	}
	return err
}

// StartGame calls rules.on_start.
func (r *ruleset) StartGame() error {
	r.restoreState(r.initialState)
	return r.callHandler(r.onStart)
}

// unitOffsets holds -1, 0 and 1 as Lua values, so that a move does not allocate.
var unitOffsets = [3]lua.LValue{lua.LNumber(-1), lua.LNumber(0), lua.LNumber(1)}

// RunAction calls the handler of the action at actionIndex of the Spec.
func (r *ruleset) RunAction(actionIndex int, cell tilemap.Point) error {
	action, handler := &r.spec.Actions[actionIndex], r.actionHandlers[actionIndex]
	switch {
	case action.Step != tilemap.Point{}:
		return r.callHandler(handler, unitOffsets[action.Step.X+1], unitOffsets[action.Step.Y+1])
	case action.OnCell:
		return r.callHandler(handler, sandbox.NewNumber(float64(cell.X)), sandbox.NewNumber(float64(cell.Y)))
	}
	return r.callHandler(handler)
}

// EndTurn calls rules.on_turn.
func (r *ruleset) EndTurn() error { return r.callHandler(r.onTurn) }

// HasEndTurn reports whether the ruleset has rules.on_turn.
func (r *ruleset) HasEndTurn() bool { return r.onTurn != nil }
