package solve

import (
	"fmt"
	"slices"

	"tilery/game"
	"tilery/tilemap"
)

// macro is the moves of a [game.Macro].
type macro struct {
	text          string
	moves         []game.Move
	actionIndexes []int // parallel to moves
}

// maxMacroMoves limits the length of a macro, whose moves are all played for one step.
const maxMacroMoves = 1000

// parseMacro returns the macro whose moves are text, in a game that has spec.
func parseMacro(text string, spec *game.Spec) (*macro, error) {
	moves, err := game.ParseMoves(text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", MacrosHook, err)
	}
	if len(moves) == 0 || len(moves) > maxMacroMoves {
		return nil, fmt.Errorf("%s: a macro must have 1 to %d moves, not %d", MacrosHook, maxMacroMoves, len(moves))
	}
	parsed := &macro{text: text, moves: moves}
	for _, move := range moves {
		actionIndex := findActionIndex(spec, move)
		if actionIndex < 0 {
			return nil, fmt.Errorf("%s: %s is not a move of this game", MacrosHook, move)
		}
		parsed.actionIndexes = append(parsed.actionIndexes, actionIndex)
	}
	return parsed, nil
}

// findActionIndex returns the index in spec.Actions of the action that can make move, or -1.
func findActionIndex(spec *game.Spec, move game.Move) int {
	return slices.IndexFunc(spec.Actions, func(action game.Action) bool {
		return action.Name == move.Action && action.OnCell == move.OnCell
	})
}

func (e *expander) lookUpMacro(text string) (*macro, error) {
	const maxCachedMacros = 4096
	if cached := e.hooks.macroByText[text]; cached != nil {
		return cached, nil
	}
	if e.hooks.macroByText == nil || len(e.hooks.macroByText) == maxCachedMacros {
		e.hooks.macroByText = map[string]*macro{}
	}
	parsed, err := parseMacro(text, e.game.Spec())
	e.hooks.macroByText[text] = parsed
	return parsed, err
}

// tryAllMacros tries each macro that the rules offer, from each of its cells that the player can walk to.
func (e *expander) tryAllMacros() error {
	offers, err := e.guide.ListMacros()
	if err != nil {
		return err
	}
	var measureWalk func(tilemap.Point) (int, bool)
	for _, offer := range offers {
		parsed, err := e.lookUpMacro(offer.Moves)
		if err != nil {
			return err
		}
		e.step = step{macro: parsed, hasWalk: offer.From != nil}
		if offer.From == nil {
			e.hooks.hasOfferedPlainMacro = true
			e.stepLength = uint32(len(parsed.moves))
			e.tryStep()
			continue
		}
		e.hooks.hasOfferedWalk = true
		if measureWalk == nil {
			measureWalk = e.newWalkMeasure()
		}
		for cell := range offer.From.Points() {
			if walkLength, isReachable := measureWalk(cell); isReachable && !e.search.isTerminated() {
				e.step.walkTo = cell
				e.stepLength = uint32(walkLength + len(parsed.moves))
				e.tryStep()
			}
		}
	}
	return nil
}

// hasMixedMacros reports whether the rules have offered macros both with and without cells.
func (s *search) hasMixedMacros() bool {
	hasWalk := slices.ContainsFunc(s.expanders, func(e *expander) bool { return e != nil && e.hooks.hasOfferedWalk })
	return hasWalk && slices.ContainsFunc(s.expanders, func(e *expander) bool { return e != nil && e.hooks.hasOfferedPlainMacro })
}

// newWalkMeasure returns a function that gives the length of the player's walk to a cell, and whether
// there is one. The length is 0 in a search that does not need the shortest solution.
func (e *expander) newWalkMeasure() func(tilemap.Point) (int, bool) {
	if !e.search.needsShortest {
		area := game.SelectWalkArea(e.game.Map())
		return func(cell tilemap.Point) (int, bool) { return 0, area.Has(cell) }
	}
	distances := game.ComputeWalkDistances(e.game.Map())
	return func(cell tilemap.Point) (int, bool) {
		distance, isReachable := distances.At(cell)
		return int(distance), isReachable
	}
}

// applyMacro applies e.step. It puts the player on the target of the walk without playing
// the walk's moves. It skips the moves that remain when the game ends, and subtracts them from e.stepLength.
func (e *expander) applyMacro() error {
	e.explorer.BeginMacro()
	if e.step.hasWalk {
		e.explorer.PlacePlayer(e.step.walkTo)
	}
	if e.isBackward {
		return e.revertMacro()
	}
	for i, move := range e.step.macro.moves {
		if e.game.Status() != game.Playing {
			e.stepLength -= uint32(len(e.step.macro.moves) - i)
			break
		}
		if move.OnCell && !e.game.Map().Contains(move.At) {
			return fmt.Errorf("%s: %s is off the board", MacrosHook, move)
		}
		e.stepCount++
		choiceCount, err := e.explorer.ApplyMacroMove(e.step.macro.actionIndexes[i], move)
		if err != nil {
			return err
		}
		if choiceCount > 0 {
			return fmt.Errorf("%s: %s needs an answer, as in %[2]s/1", MacrosHook, move)
		}
	}
	return nil
}

// revertMacro changes the position to what it was before e.step. It turns e.step into
// the step that leads forwards from there, whose walk ends on the player's new cell.
func (e *expander) revertMacro() error {
	e.stepCount++
	err := e.hooks.Backward.RevertMacro(e.step.macro.text)
	e.step.walkTo, _ = game.FindPlayer(e.game.Map())
	return err
}

// listMoves returns the moves of stepIDs, which start at the root. With an error, it returns the
// moves before that error.
func (s *search) listMoves(stepIDs []stepID) ([]game.Move, error) {
	moves := make([]game.Move, 0, len(stepIDs))
	if s.expanders[0].hooks.ListMacros == nil {
		for _, id := range stepIDs {
			moves = append(moves, s.steps.lookUpStep(id).move)
		}
		return moves, nil
	}
	explorer, err := s.newExplorer(nil)
	if err != nil {
		return nil, err
	}
	for _, id := range stepIDs {
		if explorer.Game().Status() != game.Playing {
			break
		}
		stepMoves, err := playMacro(explorer, s.steps.lookUpStep(id))
		moves = append(moves, stepMoves...)
		if err != nil {
			return moves, err
		}
	}
	return moves, nil
}

// adviceOnCounters ends a message about a walk that has an effect.
const adviceOnCounters = "; if it only changes a counter in state, list that in rules.ignore"

// playMacro plays every move of s, including those of its walk, and returns them.
func playMacro(explorer *game.Explorer, s step) ([]game.Move, error) {
	g := explorer.Game()
	var moves []game.Move
	if s.hasWalk {
		walk, isConfirmed := explorer.PlayWalk(s.walkTo)
		if !isConfirmed {
			return nil, fmt.Errorf("%s offers %q from %d,%d, but walking there does more than move the player%s",
				MacrosHook, s.macro.text, s.walkTo.X, s.walkTo.Y, adviceOnCounters)
		}
		moves = walk
	}
	for i, move := range s.macro.moves {
		if g.Status() != game.Playing {
			break
		}
		moves = append(moves, move)
		if _, err := explorer.ApplyMove(s.macro.actionIndexes[i], move); err != nil {
			return moves, err
		}
	}
	return moves, nil
}
