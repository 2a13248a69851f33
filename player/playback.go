package player

import (
	"slices"
	"time"

	"tilery/game"
	"tilery/game/replay"
)

// Playback speeds, in moves per second.
const (
	defaultPlaybackSpeed = 4
	maxPlaybackSpeed     = 512
)

// PlaybackView is the state of a replay that is being watched.
type PlaybackView struct {
	// MoveCount is the length of the replay, and PlayedCount how much of it has been played. Both include canceled moves.
	MoveCount, PlayedCount int
	MovesPerSecond         int
	IsRunning              bool
}

// playback plays a replay in a page. The game's moves are a prefix of the replay's, without those that the rules cancel.
type playback struct {
	page      *playPage
	recording *replay.Replay
	// playedCount is the number of moves of recording that have been played.
	playedCount int
	// moveNumbers has the number in recording, from 1, of each of the game's moves.
	moveNumbers    []int
	movesPerSecond int
	timer          timer
}

// startPlayback plays recording in page, starting from g, which must have no moves yet.
func startPlayback(page *playPage, g *game.Game, recording *replay.Replay) {
	p := &playback{page: page, recording: removeUndos(recording, g), movesPerSecond: defaultPlaybackSpeed}
	page.playback = p
	page.setSession(newSession(g, page.scheduler, nil))
	if err := p.recording.VerifyMove(g, 0); err != nil {
		page.reportError(err)
		return
	}
	p.scheduleNextMove()
}

// removeUndos returns recording without its undos and the moves that they revert. g is a game at its start.
// An undo skips canceled moves, so those are first found by playing recording, and removed.
func removeUndos(recording *replay.Replay, g *game.Game) *replay.Replay {
	if !slices.ContainsFunc(recording.Moves, func(move game.Move) bool { return move.Action == game.Undo }) {
		return recording
	}
	trial, err := game.NewQuiet(g.Level(), g.Seed())
	filtered := *recording
	filtered.Moves = nil
	filtered.Digests = slices.Clone(recording.Digests[:min(len(recording.Digests), 1)])
	for index, move := range recording.Moves {
		if err == nil {
			err = recording.VerifyMove(trial, index+1) // playback reports the error when it gets there
		}
		if err == nil && trial.WasMoveCanceled() {
			continue
		}
		filtered.Moves = append(filtered.Moves, move)
		if len(recording.Digests) > 0 {
			filtered.Digests = append(filtered.Digests, recording.Digests[index+1])
		}
	}
	return filtered.WithoutUndos()
}

// watchCurrentGame plays the moves of the page's game in a new page above it.
func watchCurrentGame(page *playPage) {
	current := page.game()
	g, err := game.New(current.Level(), current.Seed())
	if err != nil {
		page.reportError(err)
		return
	}
	// Taking over the replay would reveal hidden cells of the current game.
	if !page.session.isOver() && current.HasHiddenInformation() {
		page.session.markAssisted()
	}
	context := page.context
	context.navigator = nil
	startPlayback(page.controller.pushPage(context), g, page.session.digests.BuildReplay(current))
}

func (p *playback) newView() *PlaybackView {
	return &PlaybackView{MoveCount: len(p.recording.Moves), PlayedCount: p.playedCount, MovesPerSecond: p.movesPerSecond, IsRunning: p.timer.isRunning()}
}

func (p *playback) addCommands(list *commandList) {
	if p.timer.isRunning() {
		list.addCommand(CommandTogglePlayback, "pause", "Run or pause", p.timer.cancelCallback, "space", "p")
	} else {
		list.addCommand(CommandTogglePlayback, "run", "Run or pause", p.startAutoplay, "space", "p")
	}
	list.addCommand(CommandStepBack, "back", "Go back one move", func() { p.rewindTo(p.page.session.moveCount() - 1) }, "left", "h", "u")
	list.addCommand(CommandStepForward, "step", "Play one move", func() { p.presentNextMove() }, "right", "l")
	list.addCommand(CommandSeekToStart, "", "Go to the start", func() { p.rewindTo(0) }, "home", "r")
	list.addCommand(CommandSeekToEnd, "", "Go to the end", p.seekToEnd, "end")
	list.addCommand(CommandSpeedUp, "faster", "Run faster", func() { p.setSpeed(2 * p.movesPerSecond) }, "+", "=", "up")
	list.addCommand(CommandSlowDown, "", "Run slower", func() { p.setSpeed(p.movesPerSecond / 2) }, "-", "down")
	list.addCommand(CommandTakeOver, "take over", "Continue the game from here yourself", p.handOverToPlayer, "enter")
}

func (p *playback) setSpeed(movesPerSecond int) {
	p.movesPerSecond = min(max(movesPerSecond, 1), maxPlaybackSpeed)
}

// startAutoplay runs the replay, from its start if it is at its end.
func (p *playback) startAutoplay() {
	if p.playedCount == len(p.recording.Moves) {
		p.rewindTo(0)
	}
	p.scheduleNextMove()
}

func (p *playback) scheduleNextMove() {
	p.timer.scheduleCallback(p.page.scheduler, time.Second/time.Duration(p.movesPerSecond), func() {
		// A fast replay does not wait for frames or for text.
		if p.movesPerSecond > defaultPlaybackSpeed && p.page.controller.dialog == nil {
			p.page.presenter.discardAll()
		}
		if p.page.isSuspended() || p.presentNextMove() {
			p.scheduleNextMove()
		}
	})
}

// presentNextMove is playNextMove, and plays back the turn.
func (p *playback) presentNextMove() bool {
	previousCount := p.playedCount
	hasNextMove := p.playNextMove()
	if p.playedCount > previousCount {
		p.page.presentResult(p.page.inputErr, findTurnStart(p.page.game()))
	}
	return hasNextMove
}

// playNextMove pauses, plays and verifies one move, and reports whether another can follow.
func (p *playback) playNextMove() bool {
	p.timer.cancelCallback()
	moveNumber := p.playedCount + 1
	if moveNumber > len(p.recording.Moves) {
		return false
	}
	err := p.recording.VerifyMove(p.page.game(), moveNumber)
	if p.page.session.moveCount() > len(p.moveNumbers) {
		p.moveNumbers = append(p.moveNumbers, moveNumber)
		p.playedCount = moveNumber
	} else if err == nil {
		p.playedCount = moveNumber
	}
	p.finishSeek(err)
	return err == nil && moveNumber < len(p.recording.Moves)
}

// rewindTo returns to the position after moveCount of the game's moves.
func (p *playback) rewindTo(moveCount int) {
	p.page.presenter.discardAll()
	err := p.page.game().RewindTo(moveCount)
	p.moveNumbers = p.moveNumbers[:p.page.session.moveCount()]
	p.playedCount = 0
	if len(p.moveNumbers) > 0 {
		p.playedCount = p.moveNumbers[len(p.moveNumbers)-1]
	}
	p.finishSeek(err)
}

// seekToEnd plays the remaining moves, in time slices so that the player can pause it.
func (p *playback) seekToEnd() {
	p.page.presenter.discardAll()
	deadline := p.page.scheduler.Now().Add(batchTimeSlice)
	for p.playNextMove() {
		if p.page.scheduler.Now().After(deadline) {
			p.timer.scheduleCallback(p.page.scheduler, 0, p.seekToEnd)
			return
		}
	}
}

// finishSeek updates the page after the game has moved to another turn, and puts the cursor on that turn's cell.
func (p *playback) finishSeek(err error) {
	page := p.page
	page.session.trackGame()
	page.finishInput(err)
	if moves := page.game().Moves(); len(moves) > 0 && moves[len(moves)-1].OnCell {
		page.cursor = moves[len(moves)-1].At
	}
	page.cameraFollows = true
}

func (p *playback) handOverToPlayer() {
	p.page.finishInput(nil)
	p.page.playback = nil
}
