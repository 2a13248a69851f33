package script

import (
	"errors"
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"tilery/game"
	"tilery/internal/diag"
	"tilery/script/sandbox"
	"tilery/tilemap"
)

// A ruleset implements every optional interface. If its Lua file lacks a hook,
// the method returns zero values.
var (
	_ game.Hinter             = (*ruleset)(nil)
	_ game.OverlayProvider    = (*ruleset)(nil)
	_ game.LevelChecker       = (*ruleset)(nil)
	_ game.TextChecker        = (*ruleset)(nil)
	_ game.Pruner             = (*ruleset)(nil)
	_ game.StateCanonicalizer = (*ruleset)(nil)
	_ game.Inspector          = (*ruleset)(nil)
)

// callHook calls hook with args, and returns its first three results. They are
// all lua.LNil if hook is nil or fails.
func (r *ruleset) callHook(hook *lua.LFunction, args ...lua.LValue) ([3]lua.LValue, error) {
	results := [3]lua.LValue{lua.LNil, lua.LNil, lua.LNil}
	if hook == nil {
		return results, nil
	}
	if err := r.Call(hook, len(results), args...); err != nil {
		return results, err
	}
	for i := range results {
		results[i] = r.L.Get(i - len(results))
	}
	r.L.Pop(len(results))
	return results, nil
}

// maxHintCells is the number of cells of a hint that are passed on to the player.
const maxHintCells = 1024

// FindHint calls rules.hint.
func (r *ruleset) FindHint() (*game.Hint, error) {
	results, err := r.callHook(r.hintHook)
	moveText, reason, cells := results[0], results[1], toRegion(results[2])
	if !lua.LVAsBool(moveText) {
		return nil, err
	}
	move, _, err := game.ParseMove(sandbox.ToString(moveText))
	if err != nil {
		return nil, diag.Errorf(getFunctionPosition(r.hintHook), "rules.hint: %v", err)
	}
	hint := &game.Hint{Move: move, Reason: lua.LVAsString(reason)}
	if cells != nil {
		for point := range cells.Points() {
			if len(hint.Cells) == maxHintCells {
				break
			}
			hint.Cells = append(hint.Cells, point)
		}
	}
	return hint, nil
}

// BuildOverlay calls rules.overlay.
func (r *ruleset) BuildOverlay() (*game.Overlay, error) {
	results, err := r.callHook(r.overlayHook)
	summary, marks := results[0], results[1]
	if !lua.LVAsBool(summary) {
		return nil, err
	}
	reader := newTableReader(r.L.CreateTable(0, 1), "rules.overlay()", getFunctionPosition(r.overlayHook))
	reader.table.RawSetString("marks", marks)
	overlay := &game.Overlay{Summary: sandbox.ToString(summary)}
	for name, markReader := range reader.readNamedTables("marks", `{ name = "wet", cells = wet, color = "blue" }`) {
		overlay.Marks = append(overlay.Marks, readOverlayMark(name, markReader))
	}
	if err := reader.Err(); err != nil {
		return nil, err
	}
	return overlay, nil
}

func readOverlayMark(name string, reader tableReader) game.OverlayMark {
	reader.rejectOtherKeys("name", "cells", "color", "glyph")
	mark := game.OverlayMark{Label: name, Color: tilemap.Color(reader.readString("color")), Glyph: reader.readString("glyph")}
	if userData := reader.readField[*lua.LUserData]("cells", "a Region"); userData != nil {
		mark.Cells = toRegion(userData)
	}
	if _, isColor := mark.Color.RGB(); !isColor || mark.Cells == nil {
		reader.failf(`it needs cells, a Region, and a color such as "red" or "#ff8800"`)
	}
	return mark
}

// CheckLevel calls rules.check, and returns what that reports.
func (r *ruleset) CheckLevel() ([]game.Finding, error) {
	var findings []game.Finding
	report := r.bindEntry(&apiEntry{
		name: "report", params: "message: string, x?: integer, y?: integer",
		run: func(h *host) int {
			finding := game.Finding{Path: h.turn.Path(), Message: h.checkRetainedString(1)}
			if h.hasArgument(2) {
				finding.At = new(h.checkCell(2))
			}
			findings = append(findings, finding)
			return 0
		},
	})
	_, err := r.callHook(r.levelCheckHook, report)
	return findings, err
}

// The step budget of rules.check_text is small, because it runs at each key press.
const (
	baseTextCheckSteps    = 1_000_000
	textCheckStepsPerByte = 500
)

// HasTextCheck reports whether the ruleset has rules.check_text.
func (r *ruleset) HasTextCheck() bool { return r.textCheckHook != nil }

// CheckText calls rules.check_text, which has no access to a game.
func (r *ruleset) CheckText(name, text string) error {
	turn := r.turn
	defer func() { r.turn = turn }()
	r.turn = nil
	r.noMapMessage = "there is no game in rules.check_text"
	r.resetQuota()
	r.restoreState(r.initialState)
	r.ResetBudget(min(baseTextCheckSteps+textCheckStepsPerByte*int64(len(text)), sandbox.DefaultBudget))
	results, err := r.callHook(r.textCheckHook, lua.LString(name), lua.LString(text))
	if err != nil {
		// err is not wrapped, because its line is in the ruleset and not in text.
		return fmt.Errorf("rules.check_text failed: %s", err.Error())
	}
	if !lua.LVAsBool(results[0]) {
		return nil
	}
	message := diag.SanitizeLine(sandbox.ToString(results[0]))
	if line, hasLine := results[1].(lua.LNumber); hasLine {
		return diag.Errorf(diag.Pos{Line: int(line)}, "%s", message)
	}
	return errors.New(message)
}

// NewDeadEndTest calls rules.prune, and returns the test for dead ends that it gives.
func (r *ruleset) NewDeadEndTest() (func() (bool, error), error) {
	results, err := r.callHook(r.pruneHook)
	if results[0] == lua.LNil {
		return nil, err
	}
	isDeadEnd, isFunction := results[0].(*lua.LFunction)
	if !isFunction {
		return nil, diag.Errorf(getFunctionPosition(r.pruneHook),
			"rules.prune must return a function that tests a position, not %s", describeValue(results[0]))
	}
	r.FreezeValue("the test of rules.prune", isDeadEnd)
	r.isStateStale = true // isDeadEnd may refer to tables in `state`, which are frozen now.
	return func() (bool, error) {
		results, err := r.callHook(isDeadEnd)
		return lua.LVAsBool(results[0]), err
	}, nil
}

// CanonicalState returns the encoded state without the keys in rules.ignore.
func (r *ruleset) CanonicalState(state string) string {
	if len(r.ignoredKeys) == 0 {
		return state
	}
	// state comes from the encoder, so neither call can fail.
	table, _ := r.constants.decodeState(state)
	for _, key := range r.ignoredKeys {
		table.RawSetString(key, lua.LNil)
	}
	canonical, _ := r.encoder.encodeState(table)
	return canonical
}
