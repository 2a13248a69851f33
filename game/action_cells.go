package game

import "tilery/tilemap"

// CellRestrictor is implemented by [Rules] that have an action with [Action.HasCells]. The game
// calls its methods only for such an action, in a turn that it then rolls back.
type CellRestrictor interface {
	// SelectActionCells returns the cells of the map on which the action at actionIndex is legal.
	SelectActionCells(actionIndex int) (*tilemap.Region, error)
	// IsActionCell reports whether at is among those cells. It may be faster than selecting them all.
	IsActionCell(actionIndex int, at tilemap.Point) (bool, error)
}

// SelectActionCells returns the cells of the current position on which the action at actionIndex
// of [Spec.Actions] is legal. It returns nil if the action is not restricted. A move on any
// other cell is canceled: see [Game.WasMoveCanceled].
func (g *Game) SelectActionCells(actionIndex int) (*tilemap.Region, error) {
	restrictor := g.findRestrictor(actionIndex)
	if restrictor == nil {
		return nil, nil
	}
	return g.runAndRollBack(func() (*tilemap.Region, error) {
		return restrictor.SelectActionCells(g.declaredActionIndexes[actionIndex])
	})
}

// isActionCell reports whether the action at actionIndex is legal on the cell at.
func (g *Game) isActionCell(actionIndex int, at tilemap.Point) (bool, error) {
	restrictor := g.findRestrictor(actionIndex)
	if restrictor == nil {
		return true, nil
	}
	return g.runAndRollBack(func() (bool, error) { return restrictor.IsActionCell(g.declaredActionIndexes[actionIndex], at) })
}

// findRestrictor returns nil unless the action at actionIndex is restricted.
func (g *Game) findRestrictor(actionIndex int) CellRestrictor {
	if !g.spec.Actions[actionIndex].HasCells {
		return nil
	}
	restrictor, _ := g.rules.(CellRestrictor)
	return restrictor
}
