package player

import (
	"errors"
	"slices"

	"tilery/game"
	"tilery/game/replay"
	"tilery/tilemap"
)

var errNoGame = errors.New("no game is being played")

// Options configure a [Controller]. Only Scheduler is required.
type Options struct {
	Scheduler Scheduler
	// Store keeps saved games and records. If it is nil, none are read or written.
	Store Store
	// Solve provides hints for a ruleset that has no hint hook. If it is nil, the standard solver does.
	Solve Solver
	// ReadSource returns the text of a file that a script error names, or "".
	ReadSource func(path string) string
	// Print, if it is not nil, receives the lines that the scripts of the open level print.
	// A [Playtest] has a [DebugLog] instead.
	Print func(line string)

	// Seed and Params apply to the first game only. A nil Seed means a random one.
	Seed   *uint64
	Params map[string]any

	// SkipLevelMenu opens a pack at its first level, and offers no level menu or title screen.
	SkipLevelMenu bool
	// LoadsTitlePreview loads [TitleView.Preview].
	LoadsTitlePreview bool
	// SavesWhenIdle adds the board to the saved game whenever the player pauses, as [Controller.Close]
	// does. It is for a front end that usually ends without that call.
	SavesWhenIdle bool
	// OmitsQuit removes the commands that would close the controller, for a front end that has nothing to return to.
	OmitsQuit bool
	// ReservedKeys are keys that the front end never receives, such as a browser's shortcuts. No command of a game lists them.
	ReservedKeys []string
	// FitsPage reports whether the front end can show all of page at once. Longer text is split
	// into pages. If it is nil, only a form feed splits text. It must not call the controller.
	FitsPage func(page TextPage) bool
	// ViewCommands are the front end's own commands, such as zoom. They are offered whenever a game is shown.
	ViewCommands []Command
}

// Controller is one visit to a level, a pack, a replay or a playtest.
// It is not safe for concurrent use.
type Controller struct {
	options Options
	menu    *levelMenu // nil if there is none; active while pages is empty
	title   *TitleView // not nil while the title screen is shown, in place of the menu
	// pages is a stack. Each page above the first is a replay of the game below it.
	pages  []*playPage
	dialog Dialog // nil if none is open

	sounds []SoundView

	levelSerial, questionSerial, soundSerial int
	hasTitleScreen, isSuspended              bool
	closeErr                                 error
	isClosed                                 bool
}

// activePage returns the page that receives input, or nil if the menu does or c is closed.
func (c *Controller) activePage() *playPage {
	if len(c.pages) == 0 {
		return nil
	}
	return c.pages[len(c.pages)-1]
}

// pushPage makes a new page, with no session yet, the active one.
func (c *Controller) pushPage(context levelContext) *playPage {
	if len(c.pages) == 0 {
		c.levelSerial++
	}
	page := &playPage{controller: c, scheduler: c.options.Scheduler, context: context}
	page.presenter.page = page
	c.pages = append(c.pages, page)
	c.title = nil
	return page
}

// popPage closes the active page and any dialog.
func (c *Controller) popPage() {
	c.CancelDialog()
	c.closeErr = errors.Join(c.closeErr, c.activePage().closeSession())
	c.pages = slices.Delete(c.pages, len(c.pages)-1, len(c.pages))
}

func (c *Controller) closePages() {
	for len(c.pages) > 0 {
		c.popPage()
	}
}

// Close saves a game that is in progress, and stops all timers and background work.
// It may be called more than once. Call [Controller.TakeCloseError] afterwards.
func (c *Controller) Close() {
	c.closePages()
	c.dialog = nil
	c.isClosed = true
}

// IsClosed reports whether the player has quit or [Controller.Close] was called.
func (c *Controller) IsClosed() bool { return c.isClosed }

// TakeCloseError returns the failures to save a game as it was closed, since the previous call.
// Besides [Controller.Close], changing the level and returning to the menu close a game.
func (c *Controller) TakeCloseError() error {
	err := c.closeErr
	c.closeErr = nil
	return err
}

// Commands returns the commands that are available now, the most useful first.
// It returns none while a dialog is open.
func (c *Controller) Commands() []Command {
	if c.dialog != nil {
		return nil
	}
	return c.listCommands()
}

// listCommands is Commands, regardless of any dialog.
func (c *Controller) listCommands() []Command {
	switch page := c.activePage(); {
	case c.isClosed:
		return nil
	case c.title != nil:
		return listTitleCommands(c.title)
	case page == nil:
		return c.menu.listCommands()
	default:
		return listPageCommands(page)
	}
}

// addQuitCommand adds the command that closes c to list, unless [Options.OmitsQuit] is set.
func (c *Controller) addQuitCommand(list *commandList, label, help string, keys ...string) {
	if !c.options.OmitsQuit {
		list.addCommand(CommandQuit, label, help, c.Close, keys...)
	}
}

// RunCommand runs the named command, and reports whether it was available.
func (c *Controller) RunCommand(name CommandName) bool {
	if page := c.inputPage(); page != nil && name != CommandContinue {
		page.presenter.skipEvents()
	}
	return c.runFirstCommand(func(command Command) bool { return command.Name == name })
}

func (c *Controller) runFirstCommand(matches func(Command) bool) bool {
	commands := c.Commands()
	index := slices.IndexFunc(commands, matches)
	if index < 0 {
		return false
	}
	commands[index].Run()
	return true
}

// inputPage returns the active page if it has a game and no dialog covers it, and otherwise nil.
func (c *Controller) inputPage() *playPage {
	page := c.activePage()
	if page == nil || page.session == nil || c.dialog != nil {
		return nil
	}
	return page
}

// HandleKey handles a key press. key is a name as in a ruleset: "a", "A", "enter", "ctrl+z" or "shift+left".
// Moving the selection in a list, and typing in a dialog, are left to the front end.
//
// A key that does not turn a page skips the frames of the last turn, closes a card, and is then handled.
func (c *Controller) HandleKey(key string) {
	if page := c.inputPage(); page != nil {
		page.walkTimer.cancelCallback()
		if command := findContinueCommand(page); command == nil || !slices.Contains(command.Keys, key) {
			page.presenter.closeCard()
			page.presenter.skipEvents()
		}
	}
	if c.runFirstCommand(func(command Command) bool { return slices.Contains(command.Keys, key) }) {
		return
	}
	if page := c.inputPage(); page != nil {
		handleGameKey(page, key)
	}
}

// PointerAction is what a mouse or a finger did.
type PointerAction uint8

// The pointer actions. A release needs no event.
const (
	PointerPress PointerAction = iota
	PointerDrag
	PointerHover
)

// PointerEvent is a pointer action on a cell of the current map.
type PointerEvent struct {
	Action PointerAction
	Button string // "left", "right" or "middle"; "" for PointerHover
	// ActionName, if it names an action on a cell, selects that action in place of the one that Button has.
	ActionName string
	Cell       tilemap.Point
	// Viewport is the cells that the front end shows. It bounds the path search of click-to-walk.
	Viewport tilemap.Rect
}

// HandlePointer handles a pointer event. It ignores one outside the map.
// A press turns the page while there is unread text, and otherwise skips the frames of the last turn.
func (c *Controller) HandlePointer(event PointerEvent) {
	page := c.inputPage()
	if page == nil {
		return
	}
	if event.Action == PointerPress {
		if c.RunCommand(CommandContinue) {
			return
		}
		page.presenter.skipEvents()
	}
	handleGamePointer(page, event)
}

// PlayAction plays the ruleset's action called name, on the cursor's cell if it needs one.
// It does nothing if there is no such action, or the game does not wait for a move.
func (c *Controller) PlayAction(name string) {
	page := c.inputPage()
	if page == nil || !page.acceptsMoves() || page.game().Question() != nil {
		return
	}
	if action := findActionByName(page.game().Spec(), name); action != nil {
		page.presenter.closeCard()
		page.presenter.skipEvents()
		page.playAction(action)
	}
}

// SetSuspended suspends ticks, walks and playback as a dialog does, for a front end that covers or hides the game.
func (c *Controller) SetSuspended(isSuspended bool) { c.isSuspended = isSuspended }

// BuildReplay returns the moves of the game that is shown, with an empty [replay.Replay.Level].
func (c *Controller) BuildReplay() (*replay.Replay, error) {
	page := c.activePage()
	if page == nil || page.session == nil {
		return nil, errNoGame
	}
	return page.session.buildReplay()
}

// ShowNotice sets [GameView.Notice], for a front end's own command. It does nothing in the level menu.
func (c *Controller) ShowNotice(text string) {
	if page := c.activePage(); page != nil {
		page.showNotice(text)
	}
}

// SetCameraFollows sets [GameView.CameraFollows]. A front end clears it when the
// player scrolls, and the controller sets it again when the player moves.
func (c *Controller) SetCameraFollows(follows bool) {
	if page := c.activePage(); page != nil {
		page.cameraFollows = follows
	}
}

// AnswerQuestion answers the game's pending question with a choice, counted from 1.
func (c *Controller) AnswerQuestion(choice int) {
	if page := c.inputPage(); page != nil {
		page.presenter.skipEvents()
		messageCount := len(page.game().Messages())
		err := page.session.answerQuestion(choice)
		page.finishInput(err)
		page.presentResult(err, messageCount)
	}
}

// PlayTypedMoves plays the moves in text, such as "right*5 undo", "3 4" or "flag 3 4", up to the
// first that fails or asks a question. A long list continues in scheduler callbacks.
// It returns an error if text cannot be parsed. The error of a move goes to [GameView.InputErr].
func (c *Controller) PlayTypedMoves(text string) error {
	page := c.activePage()
	if page == nil || page.session == nil || page.playback != nil {
		return errNoGame
	}
	moves, err := parseTypedMoves(page.game().Spec(), text)
	if err != nil {
		return err
	}
	c.CancelDialog()
	playTypedMoves(page, moves)
	return nil
}

// TakeNewMessages returns the game's messages that it has not returned before, for a front end
// that prints or speaks each message once. A message that is undone and said again is new.
func (c *Controller) TakeNewMessages() []game.Message {
	page := c.activePage()
	if page == nil || page.session == nil {
		return nil
	}
	messages := page.game().Messages()
	unread := messages[page.session.readMessageCount:]
	page.session.readMessageCount = len(messages)
	return unread
}
