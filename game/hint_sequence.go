package game

// HintSequencer is implemented by a [Hinter] that finds many hints at once faster than one by one.
type HintSequencer interface {
	// ListHintMoves returns good moves to play in order, or nil. Each must follow from what the
	// player can see once the earlier ones are played.
	ListHintMoves() ([]Move, error)
}

// ListHintMoves returns the next moves that the rules suggest, or nil. If the rules are not a
// [HintSequencer], or that lists no move, the result is the move of [Game.FindHint].
func (g *Game) ListHintMoves() ([]Move, error) {
	if sequencer, ok := g.rules.(HintSequencer); ok {
		moves, err := g.runAndRollBack(sequencer.ListHintMoves)
		if err != nil || len(moves) > 0 {
			return moves, err
		}
	}
	hint, err := g.FindHint()
	if hint == nil {
		return nil, err
	}
	return []Move{hint.Move}, err
}

// RunHintMove is [Game.RunMove] for a game that is not expected to undo the move. It keeps no undo entry.
func (g *Game) RunHintMove(move Move) error {
	err := g.RunMove(move)
	g.clearUndoStack()
	return err
}
