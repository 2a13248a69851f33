package game

import (
	"encoding/base64"
	"fmt"
	"maps"

	"tilery/tilemap"
)

// The keys of [tilemap.Info.SavedState]. Map files store them.
const (
	// savedDataKey has the packed state in base64, because plain data cannot
	// represent every state: a Lua table may have numeric keys, or be shared.
	savedDataKey       = "data"
	savedStatusLineKey = "status_line"
)

// ExportMap returns a copy of the current map on which a new game, under the
// same rules, starts with this game's board, params and state. The copy has a
// [tilemap.Info.SavedState] only if the rules would not start that way without one.
func (g *Game) ExportMap() *tilemap.Map {
	defer g.ShowFrame(g.suspendFrame())
	m := g.Map().Clone()
	info := m.Info()
	info.Params = g.exportParams()
	info.SavedState = nil
	m.SetInfo(info)
	if g.isReproducedByStart(m) {
		return m
	}
	info.SavedState = map[string]any{savedDataKey: base64.StdEncoding.EncodeToString([]byte(g.current.state))}
	if statusLine := g.current.display.StatusLine; statusLine != "" {
		info.SavedState[savedStatusLineKey] = statusLine
	}
	m.SetInfo(info)
	return m
}

// exportParams returns the params that the first map or the level sets.
func (g *Game) exportParams() map[string]any {
	first, _ := g.loadMap(g.level.Path) // newGame has loaded it before
	mapParams := first.m.Info().Params
	if len(g.level.Params) == 0 {
		return mapParams
	}
	params := map[string]any{}
	maps.Copy(params, mapParams)
	for name := range g.level.Params {
		params[name] = g.params[name]
	}
	return params
}

// isReproducedByStart reports whether a new game that has m in place of the
// current map leaves m unchanged, and starts with g's state.
func (g *Game) isReproducedByStart(m *tilemap.Map) bool {
	level := g.level
	level.Path = g.Path()
	level.Load = func(path string) (*tilemap.Map, error) {
		if path == g.Path() {
			return m.Clone(), nil
		}
		return g.level.Load(path)
	}
	restarted, err := NewQuiet(level, g.seed)
	return err == nil && restarted.current.state == g.current.state && restarted.Map().Hash() == m.Hash()
}

// applySavedState continues from saved after [Rules.StartGame] has run. It keeps the
// display settings that it made, such as hidden layers, and rolls everything
// else back to beforeStart, because the map already has the effects of a start.
func (g *Game) applySavedState(saved map[string]any, beforeStart savepoint) error {
	encoded, isText := saved[savedDataKey].(string)
	state, err := base64.StdEncoding.DecodeString(encoded)
	if !isText || err != nil || g.rules.DescribeState(string(state)) == nil {
		return fmt.Errorf("%s: saved_state is damaged, or is from other rules; delete that key to start a new game", g.level.Path)
	}
	display := *g.current.display
	display.StatusLine, _ = saved[savedStatusLineKey].(string)
	g.rollBack(beforeStart)
	g.current.state = string(state)
	g.current.display = &display
	g.turn.SetSight(display.Sight)
	return nil
}
