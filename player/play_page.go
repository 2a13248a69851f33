package player

import (
	"errors"
	"time"

	"tilery/game"
	"tilery/tilemap"
)

// playPage is a level that is being played, watched or playtested: the current
// session, and the state around it that a restart or an undo does not restore.
type playPage struct {
	controller *Controller
	scheduler  Scheduler
	context    levelContext
	session    *session // nil only in a playtest whose level has never started

	cursor        tilemap.Point
	cursorMapPath string // the map that cursor is on
	cameraFollows bool

	notice        Notice
	inputErr      error
	errorLocation *ErrorLocation

	clockTimer, tickTimer, walkTimer, batchTimer, snapshotTimer timer

	presenter presenter
	// legalCells is valid if hasLegalCells is true. It is computed when a view first needs it.
	legalCells                    LegalCells
	hasLegalCells, hasShownEnding bool

	// pendingMoves are those that the last reload could not replay. The next reload retries them.
	pendingMoves []game.Move

	hint     hintState
	playback *playback      // nil unless a replay is being watched
	playtest *playtestState // nil outside a playtest
}

func (p *playPage) game() *game.Game { return p.session.game }

// acceptsMoves reports whether the ruleset's actions can be played.
func (p *playPage) acceptsMoves() bool {
	return p.session != nil && p.playback == nil && !p.session.isOver()
}

// isSuspended reports whether a dialog, a question, the playback of a turn or another page has the player's attention.
func (p *playPage) isSuspended() bool {
	isCovered := p.controller.isSuspended || p.controller.dialog != nil || p.controller.activePage() != p
	return isCovered || p.game().Question() != nil || p.presenter.isBusy()
}

// playerPosition returns the cell of the player's mob, in a game with walking.
func (p *playPage) playerPosition() (tilemap.Point, bool) {
	if !p.game().Spec().HasWalkActions() {
		return tilemap.Point{}, false
	}
	return game.FindPlayer(p.game().Map())
}

// moveCursorTo moves the cursor to the cell of the map that is nearest to target.
func (p *playPage) moveCursorTo(target tilemap.Point) {
	p.cursor = tilemap.ClampPoint(target, p.game().Map().Size())
}

// setSession replaces the current session. It does not close the previous one.
func (p *playPage) setSession(next *session) {
	p.presenter.discardAll()
	p.session = next
	p.cursorMapPath = ""
	if p.playtest != nil {
		p.playtest.debugLog.attachGame(next.game)
	}
	p.finishInput(nil)
	if next.moveCount() == 0 {
		p.presenter.presentTurn(0)
	}
	tick := next.game.Spec().Tick
	setTicking(p, tick != nil && !tick.Paused && next.moveCount() == 0 && p.playback == nil)
}

// finishInput must follow any input that may have changed the game. err is its result.
// It clears the notice, and stops a walk, a move batch and playback.
func (p *playPage) finishInput(err error) {
	p.notice = Notice{}
	p.stopAutomaticMoves()
	p.syncWithGame(err)
}

func (p *playPage) stopAutomaticMoves() {
	p.walkTimer.cancelCallback()
	p.batchTimer.cancelCallback()
	if p.playback != nil {
		p.playback.timer.cancelCallback()
	}
}

// syncWithGame updates the page after a change to the game. err is the result of that change.
func (p *playPage) syncWithGame(err error) {
	p.presenter.skipEvents()
	p.presenter.dialogue = dialogue{}
	p.hasLegalCells = false
	p.hasShownEnding = false
	p.pendingMoves = nil
	p.inputErr = nil
	p.errorLocation = nil
	p.hint.discardHint()
	p.reportError(err)

	g := p.game()
	if p.cursorMapPath != g.Path() {
		p.cursorMapPath = g.Path()
		p.cursor = g.Map().Size().Div(2)
		p.cameraFollows = true
	}
	if position, ok := p.playerPosition(); ok {
		p.cursor = position
	}
	p.moveCursorTo(p.cursor) // the map may have shrunk
	if g.Question() != nil {
		p.controller.questionSerial++
	}
	if p.session.isOver() {
		p.tickTimer.cancelCallback()
	}
	if p.playtest != nil {
		p.playtest.debugLog.stateLines = nil
	}
	p.scheduleClockUpdate()
	p.scheduleSnapshot()
}

// scheduleSnapshot implements [Options.SavesWhenIdle].
func (p *playPage) scheduleSnapshot() {
	// The snapshot of a large map would delay the next move, and could fill a browser's storage.
	const idleDelay, maxCellCount = time.Second, 256 * 256
	p.snapshotTimer.cancelCallback()
	size := p.game().Map().Size()
	if p.controller.options.SavesWhenIdle && size.X*size.Y <= maxCellCount {
		p.snapshotTimer.scheduleCallback(p.scheduler, idleDelay, p.session.saveSnapshot)
	}
}

// scheduleClockUpdate causes a scheduler callback, and so a redraw, at each full second of the game's clock.
func (p *playPage) scheduleClockUpdate() {
	p.clockTimer.cancelCallback()
	if p.session.isClockRunning() {
		p.clockTimer.scheduleCallback(p.scheduler, time.Second-p.session.elapsedTime()%time.Second, p.scheduleClockUpdate)
	}
}

// reportError shows err, if it is not nil, and pauses the ticks.
func (p *playPage) reportError(err error) {
	if err == nil {
		return
	}
	p.inputErr = err
	if errors.Is(err, game.ErrGameOver) {
		return // the result is already shown
	}
	p.tickTimer.cancelCallback()
	location := locateError(err, p.controller.options.ReadSource)
	if location.Pos.File != "" || location.OnCell {
		p.errorLocation = location
	} else {
		p.notice = Notice{Text: err.Error(), IsError: true}
	}
}

func (p *playPage) showNotice(text string) { p.notice = Notice{Text: text} }

// playAction plays action, on the cursor's cell if it needs one.
func (p *playPage) playAction(action *game.Action) {
	if p.session.isOver() {
		return
	}
	move := game.Move{Action: action.Name, OnCell: action.OnCell}
	if action.OnCell {
		move.At = p.cursor
	}
	err := p.session.playMove(move)
	p.finishInput(err)
	p.presentResult(err, findTurnStart(p.game()))
}

// presentResult plays back the move that has just returned err, unless it failed or
// was canceled. Its dialogue starts with the message at firstMessageIndex.
func (p *playPage) presentResult(err error, firstMessageIndex int) {
	if err == nil && !p.game().WasMoveCanceled() {
		p.presenter.presentTurn(firstMessageIndex)
	}
}

// getLegalCells returns [GameView.LegalCells] for the current position.
func (p *playPage) getLegalCells() LegalCells {
	if !p.hasLegalCells {
		p.legalCells = selectLegalCells(p.game())
		p.hasLegalCells = true
	}
	return p.legalCells
}

// undoLastChange undoes the pending question, the last move or a restart.
// It pauses the ticks, which would otherwise repeat a move or a question at once.
func (p *playPage) undoLastChange() {
	p.tickTimer.cancelCallback()
	if restored := p.session.undoRestart(); restored != nil {
		p.setSession(restored)
		p.showNotice("This is the game as it was before the restart.")
		return
	}
	p.presenter.discardAll()
	undone, err := p.session.undoMove()
	p.finishInput(err)
	if !undone {
		p.showNotice("There is nothing to undo.")
	}
	if p.game().Spec().HasWalkActions() {
		p.cameraFollows = true
	}
}

func (p *playPage) restartWithSeed(seed uint64) {
	wasInProgress := p.session.isInProgress()
	restarted, err := p.session.restartWithSeed(seed)
	if err != nil {
		p.reportError(err)
		return
	}
	p.setSession(restarted)
	if wasInProgress {
		p.showNotice("Restarted. Undo restores the game that you left.")
	}
}

// closeSession stops the page's timers and background work, and closes its session.
func (p *playPage) closeSession() error {
	p.stopAutomaticMoves()
	p.presenter.discardAll()
	p.snapshotTimer.cancelCallback()
	p.clockTimer.cancelCallback()
	p.tickTimer.cancelCallback()
	p.hint.discardHint()
	if p.session == nil {
		return nil
	}
	return p.session.saveAndClose()
}
