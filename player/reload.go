package player

import (
	"errors"
	"fmt"
	"slices"

	"tilery/game"
	"tilery/internal/diag"
	"tilery/tilemap/mapfile"
)

// ReloadLevel replaces the open level with the one in pack, a later version of the same pack, and replays
// the moves made so far. That game is not saved. If it cannot start, the view shows the previous one, and the error.
//
// It returns false, and does nothing, unless a level of a pack is being played.
func (c *Controller) ReloadLevel(pack *mapfile.Pack) bool {
	if len(c.pages) == 0 || c.pages[0].context.navigator == nil {
		return false
	}
	for len(c.pages) > 1 {
		c.popPage()
	}
	page := c.pages[0]
	previous, context := page.game(), page.context
	file, g, err := startGame(pack, previous.Level().Path, new(previous.Seed()), previous.Level().Params, c.options.Print)
	if err != nil {
		page.reportError(err)
		return true
	}
	context.navigator.pack = pack
	context.navigator.createMenus(file.Path)
	page.context = newLevelContext(file, c.options.Store)
	page.context.navigator = context.navigator
	page.context.isCustom = context.isCustom

	moves, cursor := slices.Concat(previous.Moves(), page.pendingMoves), page.cursor
	c.CancelDialog()
	c.closeErr = errors.Join(c.closeErr, page.closeSession())
	page.setSession(newSession(g, page.scheduler, nil))
	page.moveCursorTo(cursor)
	replayAfterReload(page, moves)
	return true
}

// ReplayMoves plays moves in the level that has just been opened, as [Controller.ReloadLevel] does.
// It does nothing if no game is open.
func (c *Controller) ReplayMoves(moves []game.Move) {
	if len(c.pages) > 0 && c.pages[0].session != nil {
		replayAfterReload(c.pages[0], moves)
	}
}

// replayAfterReload plays moves in the page's new game, up to the first that fails.
func replayAfterReload(page *playPage, moves []game.Move) {
	if len(moves) > 0 {
		page.tickTimer.cancelCallback()
		page.presenter.discardAll()
	}
	current := page.session
	playMove := func(move game.Move) error {
		defer current.trackGame()
		return current.game.RunMove(move)
	}
	runMoveBatch(page, moves, playMove, func(remaining []game.Move, err error) {
		page.pendingMoves = remaining
		if err != nil {
			page.reportError(&game.MoveError{Number: current.moveCount() + 1, Move: remaining[0], Err: err})
		}
		if len(remaining) == 0 {
			page.presenter.presentDialogue(findTurnStart(current.game))
		}
		if page.notice.Text == "" {
			page.showNotice(fmt.Sprintf("Reloaded, and replayed %d of %s.", current.moveCount(), diag.FormatCount(len(moves), "move")))
		}
	})
}
