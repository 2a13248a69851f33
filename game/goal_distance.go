package game

import "tilery/tilemap"

// goalTest is a test that every cell with one tile or tag also has another.
type goalTest struct{ what, where string }

// RecordGoalTest tells a search that the rules have tested whether every cell with the tile or
// tag what also has where. The last such test in a move is taken to be the condition for a win.
func (t *Turn) RecordGoalTest(what, where string) {
	if t.isMove {
		t.goalTest = goalTest{what, where}
	}
}

// GoalDistance measures how far a position is from a win, with no help from the rules' author. The
// condition for a win is the one of [Turn.RecordGoalTest], or else that the player is on a goal.
type GoalDistance struct {
	// UnmetCount is the number of cells that fail the condition. It is 0 if none is known.
	UnmetCount int
	// Distance is the sum of the steps from each of those cells to the nearest unused
	// target, through any obstacle.
	Distance int
}

// IsLessThan reports whether d is closer to a win than other. An unknown distance is the farthest.
func (d GoalDistance) IsLessThan(other GoalDistance) bool {
	switch {
	case d.UnmetCount == 0 || other.UnmetCount == 0:
		return d.UnmetCount > 0
	case d.UnmetCount != other.UnmetCount:
		return d.UnmetCount < other.UnmetCount
	}
	return d.Distance < other.Distance
}

// maxGoalCells is the most cells of a condition's tile that [Explorer.MeasureGoalDistance] visits.
const maxGoalCells = 256

// MeasureGoalDistance returns the distance of the current position.
func (e *Explorer) MeasureGoalDistance() GoalDistance {
	test := e.game.turn.goalTest
	if test.what == "" {
		test = goalTest{Player, "goal"}
	}
	m := e.game.Map()
	what, _ := m.Tileset().Lookup(test.what)
	where, _ := m.Tileset().Lookup(test.where)
	if m.CountTiles(where) == 0 || m.CountTiles(what) > maxGoalCells {
		return GoalDistance{}
	}
	e.pointBuffer = appendCellsWithout(e.pointBuffer[:0], m, what, where)
	distance := GoalDistance{UnmetCount: len(e.pointBuffer)}
	if m.CountTiles(where) > maxGoalCells {
		return distance
	}
	e.pointBuffer = appendCellsWithout(e.pointBuffer, m, where, what)
	unmetCells, targets := e.pointBuffer[:distance.UnmetCount], e.pointBuffer[distance.UnmetCount:]
	for _, cell := range unmetCells {
		nearest := m.Size().X + m.Size().Y
		for _, target := range targets {
			nearest = min(nearest, CountSteps(cell, target))
		}
		distance.Distance += nearest
	}
	return distance
}

// CountSteps returns the number of horizontal and vertical steps between two cells.
func CountSteps(from, to tilemap.Point) int {
	return max(from.X-to.X, to.X-from.X) + max(from.Y-to.Y, to.Y-from.Y)
}

// appendCellsWithout appends the cells of m that have a tile in included and none in excluded.
func appendCellsWithout(cells []tilemap.Point, m *tilemap.Map, included, excluded tilemap.Match) []tilemap.Point {
	m.HasMatchFunc(included, func(cell tilemap.Point) bool {
		if !m.HasMatchAt(cell, excluded) {
			cells = append(cells, cell)
		}
		return false
	})
	return cells
}
