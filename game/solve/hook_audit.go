package solve

import (
	"context"
	"fmt"
	"math"
	"slices"

	"tilery/game"
	"tilery/tilemap"
)

// HookFault is a hook that a winning replay disproves.
type HookFault struct {
	Hook Hook
	// Evidence is a clause that starts with "it", and names the replay.
	Evidence string
}

// CheckHooks follows each winning replay among [Options.Replays] from the position of g, and
// returns the first fault of each hook. An error comes from a hook's code.
func CheckHooks(ctx context.Context, g *game.Game, options Options) ([]HookFault, error) {
	if !g.Spec().HasSearchHooks {
		return nil, nil
	}
	var faults []HookFault
	for _, win := range newProblem(g, options).findStoredWins(ctx) {
		for _, needsShortest := range []bool{true, false} {
			winFaults, err := win.auditHooks(needsShortest)
			if err != nil {
				return faults, err
			}
			for _, fault := range winFaults {
				if !slices.ContainsFunc(faults, func(known HookFault) bool { return known.Hook == fault.Hook }) {
					faults = append(faults, fault)
				}
			}
		}
	}
	return faults, nil
}

// hookAudit compares the hooks with the positions of one storedWin.
type hookAudit struct {
	win       *storedWin
	explorer  *game.Explorer
	game      *game.Game // explorer's
	hooks     game.SearchHooks
	isDeadEnd func() (bool, error)
	moveCount int // of win.moves that have been played
	faults    []HookFault

	hasOfferedWalk bool
	// hasOfferedSequence means that the win may be in the middle of a macro, where none need be offered.
	hasOfferedSequence bool
}

// auditHooks returns the faults that w shows in the hooks for one kind of search.
func (w *storedWin) auditHooks(needsShortest bool) ([]HookFault, error) {
	explorer, err := w.problem.newExplorer(nil)
	if err != nil {
		return nil, err
	}
	audit := &hookAudit{win: w, explorer: explorer, game: explorer.Game()}
	audit.isDeadEnd, err = audit.game.NewDeadEndTest()
	if err == nil {
		audit.hooks, err = audit.game.NewSearchHooks(needsShortest)
	}
	for err == nil && audit.moveCount < len(w.moves) {
		err = audit.checkPosition()
		if err == nil {
			err = audit.checkMove(w.moves[audit.moveCount])
		}
	}
	return audit.faults, err
}

// addFault records that hook is wrong. The first verb of format is for the current position.
func (a *hookAudit) addFault(hook Hook, format string, arguments ...any) {
	if slices.ContainsFunc(a.faults, func(known HookFault) bool { return known.Hook == hook }) {
		return
	}
	position := fmt.Sprintf("the position after move %d of %s", a.win.skippedCount+a.moveCount, a.win.fileName)
	if a.win.skippedCount+a.moveCount == 0 {
		position = "the start of " + a.win.fileName
	}
	a.faults = append(a.faults, HookFault{hook, fmt.Sprintf(format, append([]any{position}, arguments...)...)})
}

func (a *hookAudit) checkPosition() error {
	if a.isDeadEnd != nil && a.moveCount > 0 { // a search does not test its root
		isDeadEnd, err := a.isDeadEnd()
		if err != nil {
			return err
		}
		if isDeadEnd {
			a.addFault(PruneHook, "it rejects %s, which goes on to win")
		}
	}
	if a.hooks.Estimate != nil {
		estimate, err := a.hooks.Estimate()
		if err != nil {
			return err
		}
		if remainingCount := len(a.win.moves) - a.moveCount; math.IsInf(estimate, 1) {
			a.addFault(EstimateHook, "it gives math.huge for %s, which goes on to win")
		} else if estimate > float64(remainingCount) {
			a.addFault(EstimateHook, "it gives %[2]v for %[1]s, which wins in %[3]d more", estimate, remainingCount)
		}
	}
	if a.hooks.ListFeatures != nil {
		if _, err := a.hooks.ListFeatures(); err != nil {
			return err
		}
	}
	if a.hooks.ListMacros == nil {
		return nil
	}
	return a.checkMacros()
}

func (a *hookAudit) checkMacros() error {
	offers, err := a.hooks.ListMacros()
	if err != nil {
		return err
	}
	area := game.SelectWalkArea(a.game.Map())
	hasStep := false
	for _, offer := range offers {
		parsed, err := parseMacro(offer.Moves, a.game.Spec())
		if err != nil {
			return err
		}
		a.hasOfferedSequence = a.hasOfferedSequence || len(parsed.moves) > 1
		a.hasOfferedWalk = a.hasOfferedWalk || offer.From != nil
		hasStep = hasStep || offer.From == nil || offer.From.Intersect(area).Len() > 0
	}
	if !hasStep && !a.hasOfferedSequence {
		a.addFault(MacrosHook, "it offers no step from %s, which goes on to win")
	}
	return nil
}

// checkMove plays move. If that is a step of a walk, it must change only the player's cell.
func (a *hookAudit) checkMove(move game.Move) error {
	actionIndex := findActionIndex(a.game.Spec(), move)
	previousKey := a.game.SearchKey()
	player, _ := game.FindPlayer(a.game.Map())
	target := player.Add(a.game.Spec().Actions[actionIndex].Step)
	isWalk := a.hasOfferedWalk && a.game.Map().IsFree(target)
	var expectedKey tilemap.Hash
	if isWalk {
		expectedKey = a.explorer.ComputeKeyWithPlayerAt(target)
	}
	if _, err := a.explorer.ApplyMove(actionIndex, move); err != nil {
		return err
	}
	a.moveCount++
	switch {
	case a.game.Status() != game.Playing:
	case isWalk && a.game.SearchKey() != expectedKey:
		a.addFault(MacrosHook, "it lets the player walk, but the step to %s does more than move the player"+adviceOnCounters)
	case !isWalk && a.hooks.Backward != nil && a.game.SearchKey() != previousKey:
		return a.checkReversal(move.String(), previousKey)
	}
	return nil
}

// checkReversal tests that undoing moves, if the backward hooks offer that, restores the position with previousKey.
func (a *hookAudit) checkReversal(moves string, previousKey tilemap.Hash) error {
	offers, err := a.hooks.Backward.ListMacros()
	player, _ := game.FindPlayer(a.game.Map())
	isOffered := slices.ContainsFunc(offers, func(offer game.Macro) bool {
		return offer.Moves == moves && offer.From != nil && offer.From.Has(player)
	})
	if err != nil || !isOffered {
		return err
	}
	a.explorer.BeginMacro()
	defer a.explorer.UndoMove()
	if err := a.hooks.Backward.RevertMacro(moves); err != nil {
		return err
	}
	if a.game.SearchKey() != previousKey {
		a.addFault(MacrosHook, "its backward.undo does not lead from %s back to the one before")
	}
	return nil
}
