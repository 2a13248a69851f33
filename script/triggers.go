package script

import (
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"tilery/game"
	"tilery/script/sandbox"
)

// RunTrigger runs the tile or cell script of event, with the global `event` set.
func (r *ruleset) RunTrigger(event game.Event) error {
	script := *event.Script
	if script.Pos.File == "" { // The script has not been saved yet.
		script.Pos.File = fmt.Sprintf("%s (%s)", r.level.pack.DisplayPath(event.Path), event.Hook)
	}
	function := r.triggerFunctions[script]
	if function == nil {
		chunk, err := r.level.triggerChunks.compileSource(scriptToSource(script))
		if err != nil {
			return err
		}
		function = r.LoadChunk(chunk)
		r.triggerFunctions[script] = function
	}
	r.ChargeSteps(100)
	r.trackCell(event.At)
	globals := r.L.G.Global
	globals.RawSetString("event", r.newEventTable(event))
	defer globals.RawSetString("event", lua.LNil)
	return r.callHandler(function)
}

// newEventTable returns event as a value of the Lua type Event.
func (r *ruleset) newEventTable(event game.Event) *lua.LTable {
	table := r.NewTable(0, 10)
	setInt := func(key string, value int) { r.SetField(table, key, sandbox.NewNumber(float64(value))) }
	setOptionalString := func(key, value string) {
		if value != "" {
			r.SetField(table, key, r.NewString(value))
		}
	}
	setInt("x", event.At.X)
	setInt("y", event.At.Y)
	setInt("from_x", event.From.X)
	setInt("from_y", event.From.Y)
	setOptionalString("layer", event.Layer.Name())
	setOptionalString("tile", event.Layer.Tile(event.At).Name)
	setOptionalString("mob", event.Mob)
	setOptionalString("cause", string(event.Cause))
	if data := event.Layer.Data(event.At); data != nil {
		setOptionalString("name", data.Name)
	}
	r.SetField(table, "props", r.toReadOnlyLua(event.Layer.Props(event.At)))
	table.Metatable = r.eventMetatable
	return table
}
