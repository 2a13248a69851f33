package solve

import "tilery/game"

// closestPosition is the position of one worker that is closest to a win.
type closestPosition struct {
	isSet     bool
	distance  game.GoalDistance
	moveCount uint32
	edge      edgeID
}

// isCloserThan orders positions by their distance, and then by their number of moves.
func (c *closestPosition) isCloserThan(other *closestPosition) bool {
	if !c.isSet || !other.isSet {
		return c.isSet
	}
	if c.distance != other.distance {
		return c.distance.IsLessThan(other.distance)
	}
	return c.moveCount < other.moveCount
}

// trackClosest considers the position after e.step for [Result.ClosestMoves].
func (e *expander) trackClosest() {
	if !e.search.options.FindsClosest {
		return
	}
	candidate := closestPosition{isSet: true, distance: e.explorer.MeasureGoalDistance(), moveCount: e.getChildMoveCount()}
	if candidate.distance.UnmetCount > 0 && candidate.isCloserThan(&e.closest) {
		candidate.edge = e.recordEdge()
		e.closest = candidate
	}
}

// listClosestMoves returns the moves to the closest position of any worker, or nil.
func (s *search) listClosestMoves() []game.Move {
	closest := &closestPosition{}
	for _, e := range s.expanders {
		if e != nil && e.closest.isCloserThan(closest) {
			closest = &e.closest
		}
	}
	if !closest.isSet {
		return nil
	}
	moves, _ := s.listMoves(s.edges.listSteps(closest.edge)) // after an error, the moves before it are still legal
	return moves
}
