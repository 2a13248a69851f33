package gen

import (
	"maps"

	"tilery/tilemap"
)

// The limits of the search around one cell, and of all searches of one call of PaintRegion.
const (
	maxRepairRadius    = 3
	maxStepsPerWindow  = 300
	baseRepairSteps    = 3000
	repairStepsPerCell = 20 // for each cell of the first pass
)

// repairFailedCells is the second pass: it searches growing windows around each failed cell for
// patterns that agree with each other, with the stencil and with the cells outside the window.
func (s *wangSolver) repairFailedCells() {
	remainingSteps := baseRepairSteps + repairStepsPerCell*len(s.groups)
	for _, position := range s.failedCells {
		if s.isDisconnected(position) {
			// Without a transition, a hard border is the expected result next to an empty cell, and of erasing.
			if s.covered.Has(position) || s.Terrain != tilemap.NoTerrain && s.getOldPattern(position) != (pattern{}) {
				s.mismatchCount++
			}
			continue
		}
		isRepaired := s.agreesWithNeighbours(position)
		for radius := 1; radius <= maxRepairRadius && !isRepaired && remainingSteps > 0; radius++ {
			search := s.newWindowSearch(tilemap.RectOf(position, position).Inset(-radius))
			isRepaired = search.assignCells(search.cells)
			remainingSteps -= search.stepCount
			if isRepaired {
				maps.Copy(s.groups, search.assigned)
			}
		}
		if !isRepaired {
			s.unrepairedCells = append(s.unrepairedCells, position)
			s.mismatchCount++
		}
	}
}

// findCurrentPattern returns the planned or else the old pattern of the cell at position.
// It returns false if that does not constrain the cell's neighbours.
func (s *wangSolver) findCurrentPattern(position tilemap.Point) (pattern, bool) {
	if planned, ok := s.findPlannedPattern(position); ok {
		return planned, true
	}
	return s.getOldPattern(position), s.layer.Map().Contains(position) && !s.isFailed[position] && !s.isDisconnected(position)
}

// agreesWithNeighbours reports whether the repair of another cell has repaired the cell at position.
func (s *wangSolver) agreesWithNeighbours(position tilemap.Point) bool {
	planned, isPlanned := s.findPlannedPattern(position)
	for direction, pairs := range s.sharedSlots {
		neighbourPattern, isConstraint := s.findCurrentPattern(position.Add(tilemap.TerrainSlot(direction).Offset()))
		for _, pair := range pairs {
			if isConstraint && planned[pair.own] != neighbourPattern[pair.neighbours] {
				return false
			}
		}
	}
	return isPlanned
}

// windowSearch is a depth-first search for the patterns of the cells in a small rectangle.
type windowSearch struct {
	*wangSolver
	cells []tilemap.Point // those that may change, in row order
	// assigned has a key for each of cells. Its value is nil until the search reaches the cell.
	assigned  map[tilemap.Point]*patternGroup
	stepCount int
}

func (s *wangSolver) newWindowSearch(window tilemap.Rect) *windowSearch {
	search := &windowSearch{wangSolver: s, assigned: map[tilemap.Point]*patternGroup{}}
	for position := range tilemap.IteratePoints(window.Intersect(s.layer.Map().Bounds())) {
		if !s.uniform.Has(position) && (s.groups[position] != nil || !s.isDisconnected(position)) {
			search.cells = append(search.cells, position)
			search.assigned[position] = nil
		}
	}
	return search
}

func (w *windowSearch) findFixedPattern(position tilemap.Point) (pattern, bool) {
	group, isVariable := w.assigned[position]
	switch {
	case !isVariable:
		return w.findCurrentPattern(position)
	case group == nil:
		return pattern{}, false
	}
	return group.pattern, true
}

// assignCells assigns a group to each of cells, and reports whether it succeeded within maxStepsPerWindow.
func (w *windowSearch) assignCells(cells []tilemap.Point) bool {
	if len(cells) == 0 {
		return true
	}
	position := cells[0]
	preferred, _ := w.findCurrentPattern(position)
	w.stepCount++
	for _, next := range w.listCandidates(w.buildRequirement(position, preferred, w.findFixedPattern)) {
		if w.stepCount > maxStepsPerWindow {
			break
		}
		w.assigned[position] = next.patternGroup
		if w.assignCells(cells[1:]) {
			return true
		}
	}
	w.assigned[position] = nil
	return false
}
