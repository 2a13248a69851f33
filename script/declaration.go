package script

import (
	"regexp"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"tilery/game"
	"tilery/internal/diag"
	"tilery/internal/keys"
	"tilery/tilemap"
)

// declaration is the validated content of the table that a ruleset returns. A
// function that the ruleset does not define is nil.
type declaration struct {
	spec           game.Spec
	actionHandlers []*lua.LFunction // parallel to spec.Actions
	actionCells    []lua.LValue     // parallel to spec.Actions; the field cells of each
	ignoredKeys    []string         // rules.ignore
	hasTickHandler bool

	onStart, onTurn                                                                *lua.LFunction
	hintHook, hintSequenceHook, overlayHook, levelCheckHook, pruneHook, solverHook *lua.LFunction
	textCheckHook                                                                  *lua.LFunction

	rulesTable *lua.LTable // what the ruleset returned
}

// readDeclaration reads value, which the ruleset at position returned.
func readDeclaration(value lua.LValue, position diag.Pos) (declaration, error) {
	table, isTable := value.(*lua.LTable)
	if !isTable {
		return declaration{}, diag.Errorf(position,
			"a ruleset must end with `return rules`, a table of handlers, but this one returns %s", describeValue(value))
	}
	rules := newTableReader(table, "rules", position)
	checkFieldNames(rules)
	d := declaration{
		spec:             game.Spec{Title: rules.readString("title"), Help: rules.readString("help"), Timed: rules.readBool("timed")},
		onStart:          rules.readFunction("on_start"),
		onTurn:           rules.readFunction("on_turn"),
		hintHook:         rules.readFunction("hint"),
		hintSequenceHook: rules.readFunction("hint_sequence"),
		overlayHook:      rules.readFunction("overlay"),
		levelCheckHook:   rules.readFunction("check"),
		textCheckHook:    rules.readFunction("check_text"),
		pruneHook:        rules.readFunction("prune"),
		solverHook:       rules.readFunction("solver"),
		ignoredKeys:      rules.readStrings("ignore"),
		rulesTable:       table,
	}
	d.spec.HasHints = d.hintHook != nil
	d.spec.HasOverlay = d.overlayHook != nil
	d.spec.HasSearchHooks = d.pruneHook != nil || d.solverHook != nil
	if onMove := rules.readFunction("on_move"); onMove != nil {
		d.addWalkActions(onMove)
	}
	for name, action := range rules.readNamedTables("actions", `{ name = "dig", key = "d", run = dig }`) {
		d.readAction(name, action)
	}
	for name, param := range rules.readNamedTables("params", `{ name = "lives", default = 3 }`) {
		if slices.Contains(d.listParamNames(), name) {
			param.failf("there is already a param called %q", name)
		}
		d.spec.Params = append(d.spec.Params, readParam(name, param))
	}
	d.readTick(rules)
	return d, rules.Err()
}

var handlerNames = []string{"on_start", "on_move", "on_turn", "on_tick"}

// checkFieldNames reports a misspelt field of rules. It allows other keys, so
// that a ruleset can keep its own helpers in that table.
func checkFieldNames(rules tableReader) {
	var knownKeys []string
	for _, entry := range slices.Concat(newRulesSection().entries, newHooksSection().entries) {
		knownKeys = append(knownKeys, strings.TrimPrefix(entry.name, "rules."))
	}
	for _, key := range listKeyNames(rules.table) {
		if function, isFunction := rules.table.RawGetString(key).(*lua.LFunction); isFunction {
			rules.position = getFunctionPosition(function)
		}
		switch closestKey := diag.ClosestMatch(key, knownKeys); {
		case closestKey == key:
		case strings.HasPrefix(key, "on_"):
			rules.failf("%s", diag.FormatUnknownName("handler", key, handlerNames))
		case diag.IsAnagram(normalizeFieldName(key), normalizeFieldName(closestKey)):
			rules.failf("%s", diag.FormatUnknownName("field", key, knownKeys))
		}
	}
}

// normalizeFieldName returns name in lower case, without underscores or a final s.
func normalizeFieldName(name string) string {
	return strings.TrimSuffix(strings.ReplaceAll(strings.ToLower(name), "_", ""), "s")
}

func (d *declaration) listParamNames() []string {
	var names []string
	for _, param := range d.spec.Params {
		names = append(names, param.Name)
	}
	return names
}

func (d *declaration) addAction(action game.Action, handler *lua.LFunction, cells lua.LValue) {
	d.actionCells = append(d.actionCells, cells)
	d.spec.Actions = append(d.spec.Actions, action)
	d.actionHandlers = append(d.actionHandlers, handler)
}

// addWalkActions adds up, down, left and right, with onMove as their handler.
func (d *declaration) addWalkActions(onMove *lua.LFunction) {
	for _, action := range game.NewWalkActions() {
		d.addAction(action, onMove, lua.LNil)
	}
}

var actionNamePattern = regexp.MustCompile(`^[a-z_][a-z0-9_]*$`)

// readAction adds the item of rules.actions that is called name.
func (d *declaration) readAction(name string, reader tableReader) {
	reader.rejectOtherKeys("name", "key", "mouse", "help", "cell", "cells", "param", "run")
	handler := reader.readFunction("run")
	if handler == nil {
		reader.failf("run must be a function")
		return
	}
	reader.position = getFunctionPosition(handler)
	action := game.Action{
		Name:     name,
		Help:     reader.readString("help"),
		Key:      d.readKey(reader),
		Mouse:    reader.readString("mouse"),
		Param:    reader.readString("param"),
		OnCell:   reader.readBool("cell"),
		HasCells: reader.hasField("cells"),
	}
	if !reader.hasField("cell") {
		action.OnCell = action.HasCells || !handler.IsG && handler.Proto.NumParameters > 0
	}
	cells := reader.table.RawGetString("cells")
	mouseButtons := []string{"left", "right", "middle"}
	hasSameButton := func(other game.Action) bool { return other.Mouse == action.Mouse }
	switch {
	case !actionNamePattern.MatchString(name) || name == game.Undo:
		reader.failf("an action's name is a word in lower case, other than undo; %q is not", name)
	case !slices.Contains([]lua.LValueType{lua.LTNil, lua.LTString, lua.LTTable, lua.LTFunction}, cells.Type()):
		reader.failf("cells must be a tile, a tag, a list of them or a function, not %s", describeValue(cells))
	case action.HasCells && !action.OnCell:
		reader.failf("it has cells, so cell cannot be false")
	case d.findAction(name) != nil:
		reader.failf("there is already an action called %q", name)
	case action.Mouse != "" && slices.ContainsFunc(d.spec.Actions, hasSameButton):
		reader.failf("another action has the same mouse button")
	case action.Mouse != "" && !slices.Contains(mouseButtons, action.Mouse):
		reader.failf("%s", diag.FormatUnknownName("mouse button", action.Mouse, mouseButtons))
	}
	d.addAction(action, handler, cells)
}

// readKey returns the normalized field key of an action or of rules.tick, or "".
func (d *declaration) readKey(reader tableReader) string {
	key := keys.NormalizeName(reader.readString("key"))
	switch {
	case key == "":
	case !keys.IsActionKey(key):
		reader.failf("%q is not a key; write one character, or a name such as space, enter, tab or f2", key)
	case d.isKeyBound(key):
		reader.failf("another action has the same key")
	}
	return key
}

func (d *declaration) isKeyBound(key string) bool {
	return slices.ContainsFunc(d.spec.Actions, func(action game.Action) bool { return action.Key == key })
}

// findAction returns the action called name, or nil.
func (d *declaration) findAction(name string) *game.Action {
	index := slices.IndexFunc(d.spec.Actions, func(action game.Action) bool { return action.Name == name })
	if index < 0 {
		return nil
	}
	return &d.spec.Actions[index]
}

// readParam returns the item of rules.params that is called name.
func readParam(name string, reader tableReader) tilemap.Field {
	reader.rejectOtherKeys("name", "type", "default", "min", "max", "choices", "help")
	param := tilemap.Field{
		Name:    name,
		Help:    reader.readString("help"),
		Choices: reader.readStrings("choices"),
		Min:     reader.readOptionalNumber("min"),
		Max:     reader.readOptionalNumber("max"),
	}
	// A default may be a table, but starting at maxTableDepth allows no nested one.
	var err error
	param.Default, err = valueConverter{}.convertValue(reader.table.RawGetString("default"), maxTableDepth)
	if err != nil {
		reader.failf("default: %v", err)
	}
	switch {
	case reader.hasField("type"):
		param.Type, err = tilemap.ParseType(reader.readString("type"))
	case param.Choices != nil:
		param.Type = tilemap.TypeChoice
	default:
		param.Type = tilemap.TypeOf(param.Default)
	}
	if param.Min != nil && param.Max != nil && *param.Min > *param.Max {
		reader.failf("min is above max")
	}
	if err == nil && param.Default != nil {
		err = param.CheckValue(param.Default)
	}
	if err != nil {
		reader.failf("%v", err)
	}
	return param
}

// The rates of rules.tick, in moves per second.
const (
	defaultTickRate = 10
	minTickRate     = 0.01
	maxTickRate     = 120
)

// readTick reads rules.on_tick and rules.tick. The other actions must have been added.
func (d *declaration) readTick(rules tableReader) {
	if onTick := rules.readFunction("on_tick"); onTick != nil {
		if d.findAction("tick") != nil {
			rules.failf("on_tick is the action tick, which is also among the actions")
		}
		d.addAction(game.Action{Name: "tick", Help: "Let a moment pass"}, onTick, lua.LNil)
		d.hasTickHandler = true
	} else if !rules.hasField("tick") {
		return
	}
	reader := rules.readTable("tick")
	reader.rejectOtherKeys("rate", "action", "paused", "key")
	tick := &game.Tick{Action: "tick", Rate: defaultTickRate, Paused: reader.readBool("paused"), Key: "p"}
	if reader.hasField("action") {
		tick.Action = reader.readString("action")
	}
	if reader.hasField("key") {
		tick.Key = d.readKey(reader)
	} else if d.isKeyBound(tick.Key) {
		tick.Key = "ctrl+p"
	}
	if rate := reader.readOptionalNumber("rate"); rate != nil {
		tick.Rate = *rate
	}
	if isInRange := tick.Rate >= minTickRate && tick.Rate <= maxTickRate; !isInRange {
		reader.failf("rate must be from %v to %d moves a second", minTickRate, maxTickRate)
	}
	if action := d.findAction(tick.Action); action == nil || action.OnCell {
		reader.failf("it needs rules.on_tick, or the name of an action that is not on a cell")
	}
	d.spec.Tick = tick
}
