package solve

import (
	"math"
	"slices"

	"tilery/game"
	"tilery/tilemap"
)

// expanderHooks are the hooks of one expander's game. A function is nil if the
// rules lack that hook, or if the search has disabled it.
type expanderHooks struct {
	game.SearchHooks
	isDeadEnd     func() (bool, error)
	usesFullState bool // IgnoreHook is disabled
	macroByText   map[string]*macro

	hasPruned, hasEstimated bool
	// These say whether ListMacros has offered a macro with cells, and one without.
	hasOfferedWalk, hasOfferedPlainMacro bool
}

func (e *expander) loadHooks() error {
	isEnabled := func(hook Hook) bool { return !slices.Contains(e.search.disabledHooks, hook) }
	e.hooks.usesFullState = !isEnabled(IgnoreHook)
	var err error
	if isEnabled(PruneHook) {
		e.hooks.isDeadEnd, err = e.game.NewDeadEndTest()
		if err != nil {
			return err
		}
	}
	if e.search.needsShortest && !isEnabled(EstimateHook) && !isEnabled(MacrosHook) {
		return nil
	}
	e.hooks.SearchHooks, err = e.game.NewSearchHooks(e.search.needsShortest)
	if !isEnabled(EstimateHook) {
		e.hooks.Estimate = nil
	}
	if !isEnabled(MacrosHook) {
		e.hooks.ListMacros = nil
		e.hooks.Backward = nil
	}
	return err
}

// setDirection makes the expander work back from a win, or forwards.
func (e *expander) setDirection(isBackward bool) {
	e.isBackward = isBackward
	e.guide = &e.hooks.SearchHooks
	if isBackward {
		e.guide = &e.hooks.Backward.SearchHooks
	}
}

// hasReliedOn reports whether the expander may have missed a solution, or a shorter one, if hook is wrong.
func (e *expander) hasReliedOn(hook Hook) bool {
	switch hook {
	case PruneHook:
		return e.hooks.hasPruned
	case IgnoreHook:
		return e.explorer.HasIgnoredState()
	case EstimateHook:
		return e.hooks.hasEstimated
	}
	return e.hooks.ListMacros != nil
}

// computeKey returns the current position's key in the position table.
func (e *expander) computeKey() tilemap.Hash {
	if e.hooks.usesFullState {
		return e.game.Hash()
	}
	return e.explorer.ComputeKey()
}

// computeAreaKey returns the area in which the player can walk, and a key that is equal
// for the positions that differ only in the player's cell within it.
func (e *expander) computeAreaKey() (tilemap.Hash, *tilemap.Region) {
	area := game.SelectWalkArea(e.game.Map())
	playerCell, _ := game.FindPlayer(e.game.Map())
	e.explorer.PlacePlayer(getFirstCell(area))
	key := e.computeKey()
	e.explorer.PlacePlayer(playerCell)
	return key, area
}

func getFirstCell(area *tilemap.Region) (first tilemap.Point) {
	for first = range area.Points() {
		break
	}
	return first
}

// maxEstimate keeps the sum of an estimate and the length of a path within a uint32.
const maxEstimate = 1 << 30

// evaluatePosition returns a lower bound on the moves that win from the current position, in which
// the game must not have ended. It returns false if the hooks say that no moves do.
func (e *expander) evaluatePosition() (lowerBound uint32, mayWin bool, err error) {
	if e.hooks.isDeadEnd != nil && !e.isBackward {
		isDeadEnd, err := e.hooks.isDeadEnd()
		if err != nil || isDeadEnd {
			e.hooks.hasPruned = true
			return 0, false, err
		}
	}
	if e.guide.Estimate == nil {
		return 1, true, nil
	}
	estimate, err := e.guide.Estimate()
	isDeadEnd := math.IsInf(estimate, 1)
	if isDeadEnd && !e.isBackward || e.search.needsShortest && estimate > 1 {
		e.hooks.hasEstimated = true
	}
	return uint32(math.Ceil(min(max(estimate, 1), maxEstimate))), err == nil && !isDeadEnd, err
}
