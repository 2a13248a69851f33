package player

import (
	"time"

	"tilery/game"
	"tilery/internal/diag"
)

// batchTimeSlice is how long moves are played in one callback, before input is handled again.
const batchTimeSlice = 30 * time.Millisecond

// runMoveBatch calls playMove for each of moves, up to the first that fails or asks a question.
// It works in time slices, so that the player can stop it. After each slice it calls
// onProgress with the remaining moves, which start with the failed one if err is not nil.
func runMoveBatch(page *playPage, moves []game.Move, playMove func(game.Move) error, onProgress func(remaining []game.Move, err error)) {
	var err error
	canContinue := func() bool { return len(moves) > 0 && err == nil && page.game().Question() == nil }
	deadline := page.scheduler.Now().Add(batchTimeSlice)
	for canContinue() && page.scheduler.Now().Before(deadline) {
		err = playMove(moves[0])
		if err == nil {
			moves = moves[1:]
		}
	}
	page.finishInput(nil)
	onProgress(moves, err)
	if canContinue() {
		page.tickTimer.cancelCallback()
		page.showNotice(diag.FormatCount(len(moves), "move") + " to go…")
		page.batchTimer.scheduleCallback(page.scheduler, 0, func() { runMoveBatch(page, moves, playMove, onProgress) })
	}
}

// maxPresentedBatchMoves is the length of the longest list of typed moves whose events are played.
const maxPresentedBatchMoves = 20

// playTypedMoves plays moves as a batch. A short one keeps the cards of
// every move, and plays the other events of its last. A long one plays no events.
func playTypedMoves(page *playPage, moves []game.Move) {
	isShort := len(moves) <= maxPresentedBatchMoves
	isLastMovePlayed := false // as opposed to canceled, or an undo
	playMove := func(move game.Move) error {
		if isShort && isLastMovePlayed {
			page.presenter.events = page.game().PresentationEvents()
		}
		page.presenter.skipEvents()
		err := page.session.playMoveOrUndo(move)
		if move.Action == game.Undo {
			page.presenter.discardAll()
		}
		isLastMovePlayed = err == nil && move.Action != game.Undo && !page.game().WasMoveCanceled()
		return err
	}
	runMoveBatch(page, moves, playMove, func(remaining []game.Move, err error) {
		page.reportError(err)
		isFinished := len(remaining) == 0 || page.game().Question() != nil
		switch {
		case !isFinished || !isLastMovePlayed:
		case isShort:
			page.presenter.presentTurn(findTurnStart(page.game()))
		default:
			page.presenter.presentDialogue(findTurnStart(page.game()))
		}
	})
}
