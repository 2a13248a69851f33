package script

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"tilery/game"
	"tilery/internal/diag"
	"tilery/script/sandbox"
	"tilery/tilemap"
)

// host is a sandboxed Lua state with the API installed. A ruleset and a Console
// each have one.
type host struct {
	*sandbox.VM
	turn         *game.Turn // nil while there is no map to act on
	noMapMessage string     // the error for an API call while turn is nil
	random       rand.Source
	isPlaying    bool // false in a Console
	printLine    func(string)
	solver       consoleSolver

	currentEntry  *apiEntry // the API function that is running
	isInPredicate bool      // a function given as Cells is running, so the map must not change
	quota         quota

	propsMetatable  lua.LValue             // for copies of properties; nil outside play
	classMetatables map[string]*lua.LTable // for each kind of userdata

	// These caches avoid allocations and map lookups in the most frequent calls.
	tileNamesTileset *tilemap.Tileset
	tileNames        []lua.LValue // by ID in tileNamesTileset
	pointBuffer      []tilemap.Point
	pieceBuffer      []*tilemap.Region
	moveBatch        tilemap.MoveBatch
	recentLookups    [32]tileLookup
}

func newHost(options sandbox.Options) *host {
	h := &host{printLine: options.Print, classMetatables: map[string]*lua.LTable{}}
	options.Random = h.drawRandom
	options.Explain = addErrorHint
	h.VM = sandbox.New(options)
	ownerTables := map[string]*lua.LTable{}
	for entry := range iterateAPIEntries() {
		if entry.run == nil {
			continue
		}
		owner, key := entry.splitName()
		if ownerTables[owner] == nil {
			ownerTables[owner] = h.registerOwner(owner, entry.classifyOwner())
		}
		target := ownerTables[owner]
		if isOperator(key) {
			target = h.classMetatables[owner]
		}
		target.RawSetString(key, h.bindEntry(entry))
	}
	return h
}

// registerOwner creates the table for the functions of the global, module or
// class called name, and makes it available to scripts.
func (h *host) registerOwner(name string, kind ownerKind) *lua.LTable {
	functions := h.L.CreateTable(0, 16)
	functions.Metatable = h.makeStrict(h.L.CreateTable(0, 2), name+" function", nil)
	switch kind {
	case globalOwner:
		h.L.SetGlobal(name, functions)
	case moduleOwner:
		h.PreloadModule(name, functions)
	case classOwner:
		metatable := h.L.CreateTable(0, 8)
		metatable.RawSetString("__index", functions)
		metatable.RawSetString("__call", h.L.NewFunction(func(state *lua.LState) int {
			state.RaiseError("a %s is not a function; to loop over cells, use map.each(region) or path:each()", name)
			return 0
		}))
		metatable.RawSetString("__metatable", lua.LString(name))
		h.classMetatables[name] = metatable
	}
	return functions
}

// bindEntry returns entry as a Lua function.
func (h *host) bindEntry(entry *apiEntry) *lua.LFunction {
	return h.L.NewFunction(func(*lua.LState) int {
		h.currentEntry = entry
		switch {
		case h.turn == nil:
			h.raisef("%s", h.noMapMessage)
		case entry.isPlayOnly && !h.isPlaying:
			h.raisef("this only works during play")
		}
		h.ChargeSteps(3)
		startStep := h.StepCount()
		resultCount := entry.run(h)
		h.trackProgress(startStep)
		return resultCount
	})
}

// suggestionSteps is the cost of searching a few names for the closest match.
const suggestionSteps = 2000

// makeStrict changes metatable so that reading a missing key is an error, unless
// the key is in optionalKeys. Errors call a key keyKind. It returns metatable.
func (h *host) makeStrict(metatable *lua.LTable, keyKind string, optionalKeys []string) *lua.LTable {
	metatable.RawSetString("__metatable", lua.LFalse)
	metatable.RawSetString("__index", h.L.NewFunction(func(state *lua.LState) int {
		key := sandbox.ToString(state.Get(2))
		if !slices.Contains(optionalKeys, key) {
			h.ChargeSteps(suggestionSteps)
			knownKeys := append(listKeyNames(state.CheckTable(1)), optionalKeys...)
			slices.Sort(knownKeys)
			state.RaiseError("%s", diag.FormatUnknownName(keyKind, key, slices.Compact(knownKeys)))
		}
		return 0
	}))
	return metatable
}

// listKeyNames returns the keys of table as strings, in the order of pairs.
func listKeyNames(table *lua.LTable) []string {
	var names []string
	for _, key := range sandbox.SortedKeys(table) {
		names = append(names, sandbox.ToString(key))
	}
	return names
}

// drawRandom is the source of math.random.
func (h *host) drawRandom() uint64 {
	if h.turn == nil && h.isPlaying {
		h.L.RaiseError("math.random: %s", h.noMapMessage)
	}
	return h.random.Uint64()
}

// raisef raises a Lua error that names the running API function.
func (h *host) raisef(format string, args ...any) {
	h.L.RaiseError("%s: %s", h.currentEntry.name, fmt.Sprintf(format, args...))
}

// raiseIfError raises err unless it is nil. It charges for the search of tile
// names that the message's suggestion may have needed.
func (h *host) raiseIfError(err error) {
	if err != nil {
		h.ChargeSteps(suggestionSteps + 50*h.turn.Map().Tileset().DefinedCount())
		h.raisef("%v", err)
	}
}

// abortWithError stops the script with err, which pcall cannot catch. If err has
// no position, it gets that of the running line.
func (h *host) abortWithError(err error) {
	if _, hasPosition := errors.AsType[*diag.Error](err); !hasPosition {
		err = &locatedError{h.CurrentPosition(), err}
	}
	h.Abort(err)
}

// locatedError adds a position to an error from the game. It unwraps both to a
// *diag.Error and to cause.
type locatedError struct {
	position diag.Pos
	cause    error
}

func (e *locatedError) Error() string   { return e.toDiagnostic().Error() }
func (e *locatedError) Unwrap() []error { return []error{e.toDiagnostic(), e.cause} }

func (e *locatedError) toDiagnostic() error { return diag.Errorf(e.position, "%v", e.cause) }
