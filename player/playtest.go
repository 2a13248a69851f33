package player

import (
	"iter"
	"slices"

	"tilery/game"
	"tilery/game/replay"
	"tilery/tilemap"
)

// Playtest is an author's test of a level. It has no saved game and sets no record.
type Playtest struct {
	Title string
	// BuildLevel builds the level, at the start and at each reload. The level's scripts must print through printLine.
	BuildLevel func(printLine func(line string)) (game.Level, error)
	Seed       uint64
	// Cursor, if it is not nil, is the initial cursor position in a game that is played with a cursor.
	Cursor *tilemap.Point
	// ReplayMoves, if there are any, are played as a replay that the author can take over.
	ReplayMoves []game.Move
	// StoredReplays become [tilery/game/solve.Options.Replays] in the search for a hint. They may be nil.
	StoredReplays iter.Seq2[string, *replay.Replay]
	// SaveReplay stores a recording, and returns its name. It may be nil.
	SaveReplay func(*replay.Replay) (string, error)
	// OnOpenError is called after the controller has closed, if the author chose to open a script error.
	// If it is nil, that command is not offered.
	OnOpenError func(*ErrorLocation)
}

// playtestState is a running [Playtest].
type playtestState struct {
	Playtest
	debugLog DebugLog
}

// OpenPlaytest returns a controller for playtest. It ignores the Store, Seed and Params of options.
// If the level cannot start, the view shows the error until a reload succeeds.
func OpenPlaytest(playtest Playtest, options Options) *Controller {
	c := &Controller{options: options}
	page := c.pushPage(levelContext{title: playtest.Title, storedReplays: playtest.StoredReplays, saveReplay: playtest.SaveReplay})
	page.playtest = &playtestState{Playtest: playtest}
	c.ReloadPlaytest()
	if len(playtest.ReplayMoves) > 0 && page.session != nil {
		startPlayback(page, page.game(), &replay.Replay{Moves: playtest.ReplayMoves})
	}
	return c
}

// ReloadPlaytest rebuilds the level, and replays the moves made so far. A front end
// calls it when a source file has changed. It does nothing unless c is an open playtest.
func (c *Controller) ReloadPlaytest() {
	if len(c.pages) == 0 || c.pages[0].playtest == nil {
		return
	}
	page := c.pages[0]
	playtest := page.playtest
	if page.session == nil {
		isStarted := rebuildLevel(page, playtest.Seed)
		if isStarted && playtest.Cursor != nil && !page.game().Spec().HasWalkActions() {
			page.moveCursorTo(*playtest.Cursor)
		}
		return
	}
	moves := slices.Concat(page.game().Moves(), page.pendingMoves)
	cursor := page.cursor
	if !rebuildLevel(page, page.game().Seed()) {
		return
	}
	if g := page.game(); !g.Spec().HasWalkActions() && g.Map().Contains(cursor) {
		page.cursor = cursor
	}
	replayAfterReload(page, moves)
}

// rebuildLevel starts a new session of a newly built level, and reports whether
// it could. After an error, which it shows, the previous session remains.
func rebuildLevel(page *playPage, seed uint64) bool {
	debugLog := &page.playtest.debugLog
	debugLog.clearEntries()
	level, err := page.playtest.BuildLevel(debugLog.addPrintedLine)
	var g *game.Game
	if err == nil {
		level.RecordsPresentation = true
		g, err = game.New(level, seed)
	}
	if err != nil {
		page.tickTimer.cancelCallback()
		page.errorLocation = locateError(err, page.controller.options.ReadSource)
		return false
	}
	page.setSession(newSession(g, page.scheduler, nil))
	return true
}
