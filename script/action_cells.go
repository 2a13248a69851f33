package script

import (
	"errors"

	lua "github.com/yuin/gopher-lua"

	"tilery/game"
	"tilery/internal/diag"
	"tilery/script/sandbox"
	"tilery/tilemap"
)

var _ game.CellRestrictor = (*ruleset)(nil)

// SelectActionCells evaluates the field cells of the action at actionIndex.
func (r *ruleset) SelectActionCells(actionIndex int) (*tilemap.Region, error) {
	var cells *tilemap.Region
	err := r.evaluateActionCells(actionIndex, func() { cells = r.checkCells(1) })
	return cells, err
}

// IsActionCell reports whether the field cells of the action at actionIndex includes at.
func (r *ruleset) IsActionCell(actionIndex int, at tilemap.Point) (bool, error) {
	isIncluded := false
	err := r.evaluateActionCells(actionIndex, func() {
		if predicate, isFunction := r.L.Get(1).(*lua.LFunction); isFunction {
			r.pushValues(predicate, sandbox.NewNumber(float64(at.X)), sandbox.NewNumber(float64(at.Y)))
			r.L.Call(2, 1)
			isIncluded = lua.LVAsBool(r.L.Get(-1))
		} else {
			isIncluded = r.checkFilter(1).containsCell(at)
		}
	})
	return isIncluded, err
}

// evaluateActionCells calls consume in an API function whose argument is the Cells of
// the action at actionIndex. No function that it calls can change the map.
func (r *ruleset) evaluateActionCells(actionIndex int, consume func()) error {
	r.isInPredicate = true
	cells := r.actionCells[actionIndex]
	var err error
	if function, isFunction := cells.(*lua.LFunction); isFunction && !function.IsG && function.Proto.NumParameters == 0 {
		if cells, err = r.callForResult(function); err != nil {
			return err
		}
	}
	err = r.Call(r.bindEntry(&apiEntry{name: "Action.cells", params: "cells: Cells", run: func(*host) int {
		consume()
		return 0
	}}), 0, cells)
	if located, isLocated := errors.AsType[*diag.Error](err); isLocated && located.File == "" {
		located.Pos = getFunctionPosition(r.actionHandlers[actionIndex])
	}
	return err
}
