package player

import (
	"time"

	"tilery/game"
	"tilery/game/replay"
	"tilery/tilemap"
)

// View is what a front end draws, apart from [Controller.Dialog]. It is read-only, and valid until
// the next call to the controller or scheduler callback. One field is set, or none once the controller is closed.
type View struct {
	Title *TitleView
	Menu  *MenuView
	Game  *GameView
}

// GameView is the state of a level that is being played, watched or playtested.
type GameView struct {
	// Game has the map and the status line, which during playback are those of the current frame.
	// It is nil in a playtest whose level has never started.
	Game *game.Game
	// LevelSerial changes when another level is opened, so that a front end can reset its zoom.
	LevelSerial int
	// QuestionSerial changes with each new question, so that a front end can reset its selection. It is never 0 during a question.
	QuestionSerial int
	// LevelTitle names the level, and MapTitle the current map, which may be another of its pack.
	LevelTitle, MapTitle string

	// IsStory is true if no seed, move count or record should be shown.
	IsStory bool

	// Card, if it is not nil, is shown in place of everything else.
	Card *TextPage
	// Dialogue is the current page of the last turn's messages. It has the pending question once the player has read up to it.
	Dialogue TextPage
	// RecentMessages are the earlier messages that have not expired, oldest first.
	RecentMessages []string
	Glide          *GlideView // nil unless tiles are gliding
	// Sounds are the latest sounds, oldest first.
	Sounds []SoundView

	// LegalCells is nil unless the ruleset restricts all of its actions on cells, and waits for a move.
	LegalCells LegalCells
	Cursor     tilemap.Point
	// HasCursor is true if the ruleset has an action on a cell.
	HasCursor bool
	// PlayerPosition is the cell of the player's mob. It is nil if there is none, or the game has no walking.
	PlayerPosition *tilemap.Point
	// CameraFollows is true if the camera should keep the player, or else the cursor, in view.
	CameraFollows bool

	Hint   HintView
	Notice Notice
	// Error is a script error to show with its source line and cell, or nil.
	Error *ErrorLocation
	// InputErr is the error of the last input, or nil. Notice or Error presents it, unless it is [game.ErrGameOver].
	InputErr error
	// StoreErr is the latest failure to save the game or its record, or nil.
	StoreErr error

	Elapsed   time.Duration // the clock of a timed game
	IsTicking bool
	Best      string  // the player's record, such as "12 moves"; "" if there is none
	Result    *Result // nil until the game is over, and its last turn has been played back
	// Ending is the ending of the pack once its last level is won, and otherwise nil. [CommandShowEnding] shows it.
	Ending *game.Card
	// NextLevel names the pack's next level as a command line would, once this one is won; otherwise it is "".
	NextLevel string

	Playback *PlaybackView // nil unless a replay is being watched
	DebugLog *DebugLog     // nil outside a playtest
}

// Notice is a message from the player program, not from the game. It lasts until the next move.
type Notice struct {
	Text    string
	IsError bool
}

// View returns the current state.
func (c *Controller) View() View {
	switch page := c.activePage(); {
	case c.isClosed:
		return View{}
	case c.title != nil:
		return View{Title: c.title}
	case page == nil:
		return View{Menu: &c.menu.view}
	default:
		return View{Game: newGameView(page)}
	}
}

func newGameView(page *playPage) *GameView {
	view := &GameView{
		LevelSerial:    page.controller.levelSerial,
		QuestionSerial: page.controller.questionSerial,
		LevelTitle:     page.context.title,
		MapTitle:       page.context.title,
		Cursor:         page.cursor,
		CameraFollows:  page.cameraFollows,
		Hint:           page.hint.view,
		Notice:         page.notice,
		Error:          page.errorLocation,
		InputErr:       page.inputErr,
		IsTicking:      page.tickTimer.isRunning(),
	}
	if page.playtest != nil {
		view.DebugLog = &page.playtest.debugLog
	}
	if page.playback != nil {
		view.Playback = page.playback.newView()
	}
	if page.session != nil {
		addSessionState(view, page)
	}
	return view
}

func addSessionState(view *GameView, page *playPage) {
	g := page.game()
	view.Game = g
	view.HasCursor = g.Spec().MainAction() != nil
	view.StoreErr = page.session.storeErr
	view.Elapsed = page.session.elapsedTime()
	view.IsStory = page.context.isStory
	view.Best = textIf(!view.IsStory, formatBest(page.session.record, g.Spec()))
	view.Ending = findEnding(page)
	addPresentationState(view, page)
	if position, ok := page.playerPosition(); ok {
		view.PlayerPosition = &position
	}
	if g.Path() != g.Level().Path {
		view.MapTitle = page.context.titlePrefix + formatMapName(g.Map().Info().Name, g.Path())
	} else if page.context.isCustom {
		view.MapTitle += " (custom)"
	}
	if nextPath := findUnlockedLevel(page); nextPath != "" {
		view.NextLevel = replay.CanonicalName(page.context.navigator.pack, nextPath)
	}
}

func addPresentationState(view *GameView, page *playPage) {
	presenter := &page.presenter
	if len(presenter.cards) > 0 {
		card, _ := presenter.layOutCard()
		view.Card = &card
	}
	view.Dialogue, _ = presenter.layOutDialogue()
	view.RecentMessages = presenter.listRecentMessages()
	view.Glide = presenter.newGlideView()
	view.Sounds = page.controller.sounds
	if presenter.isBusy() {
		return
	}
	view.Result = newResult(page.session)
	if view.Result != nil && view.IsStory {
		view.Result = &Result{IsWin: view.Result.IsWin, Headline: view.Result.Headline}
	}
	if page.acceptsMoves() && page.game().Question() == nil {
		view.LegalCells = page.getLegalCells()
	}
}
