package script

import "tilery/game"

var _ game.HintSequencer = (*ruleset)(nil)

// maxHintSequenceLength is the number of moves after which a call of rules.hint_sequence is ended,
// so that it stays within its step budget. The solver calls it again after playing those.
const maxHintSequenceLength = 1 << 19

// ListHintMoves calls rules.hint_sequence, and returns the moves that it adds.
func (r *ruleset) ListHintMoves() ([]game.Move, error) {
	if r.hintSequenceHook == nil {
		return nil, nil
	}
	var moves []game.Move
	add := r.bindEntry(&apiEntry{
		name: "add", params: "move: string",
		run: func(h *host) int {
			if len(moves) == maxHintSequenceLength {
				h.raisef("the sequence already has %d moves", maxHintSequenceLength)
			}
			move, _, err := game.ParseMove(h.checkRetainedString(1))
			h.raiseIfError(err)
			moves = append(moves, move)
			return 0
		},
	})
	_, err := r.callHook(r.hintSequenceHook, add)
	if len(moves) == maxHintSequenceLength {
		return moves, nil
	}
	return moves, err
}
