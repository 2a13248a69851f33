package web

import (
	"errors"
	"slices"

	"tilery/game"
	"tilery/player"
)

// Status is the value of the page's document.body.dataset.status.
type Status string

// The statuses.
const (
	StatusLoading Status = "loading"
	StatusMenu    Status = "menu"
	StatusPlaying Status = "playing"
	StatusWon     Status = "won"
	StatusLost    Status = "lost"
	StatusError   Status = "error"
)

// Update is all that the page shows. At most one of Title, Menu, Game and Failure is set.
// Its strings come from the level, so the page must show them as text. assets/protocol.d.ts mirrors the types.
type Update struct {
	// RequestSerial is that of the last request that has been handled.
	RequestSerial int
	Status        Status

	Title *TitleScreen
	Menu  *Menu
	Game  *Game
	// Failure is the reason why nothing can be played.
	Failure string

	Dialog   *Dialog // nil if none is open
	Commands []Command
	// Board is the map of Game, or the preview of Title or Menu. It is nil if there is none.
	Board *Board
	// MusicPath identifies the music to play, or is "".
	MusicPath string
	Events    Events
	// Playtest is nil unless Game is that of a playtest.
	Playtest *PlaytestUpdate
}

// Events are the parts of an [Update] that happen once.
type Events struct {
	// Messages are the game's new messages, for a screen reader.
	Messages []string
	Sounds   []Sound
	// Music is the content of [Update.MusicPath], if that has changed.
	Music []byte
	// PageCommands are the commands that the page must carry out, such as "zoom_in".
	PageCommands []player.CommandName
	Download     *File
	Share        *Share
	// Alert is an error to show over the present screen, or "".
	Alert string
}

// Command is a [player.Command] that the page can request by Name.
type Command struct {
	Name        player.CommandName
	Label, Help string
	Keys        []string
}

// TitleScreen is a pack's title screen.
type TitleScreen struct {
	Name, Author, Text string
	Items              []Command
}

// Menu is a pack's level menu. Its fields are those of [player.MenuView].
type Menu struct {
	Title, Author           string
	Levels                  []player.MenuLevel
	HasCustomItem           bool
	SelectedIndex, WonCount int
	// Warning is the failure to load the preview or the records, or "".
	Warning string
}

// maxSpokenMessages keeps a screen reader from reading the whole history of a resumed game.
const maxSpokenMessages = 8

func (e *Engine) buildUpdate() *Update {
	update := &Update{RequestSerial: e.requestSerial, Status: StatusLoading}
	switch {
	case e.controller != nil:
		e.addControllerView(update)
	case e.openErr != nil:
		update.Status = StatusError
		update.Failure = e.openErr.Error()
	}
	update.Events = e.events
	e.events = Events{}
	return update
}

func (e *Engine) addControllerView(update *Update) {
	view := e.controller.View()
	update.Status = StatusMenu
	update.Dialog = e.dialog.buildView(e.controller.Dialog())
	update.Commands = convertCommands(e.controller.Commands())
	switch {
	case view.Title != nil:
		update.Title = &TitleScreen{view.Title.Name, view.Title.Author, view.Title.Text, convertCommands(view.Title.Items)}
		update.Board = e.board.encodePreview(view.Title.Preview)
	case view.Menu != nil:
		update.Menu = newMenu(view.Menu)
		update.Board = e.board.encodePreview(view.Menu.Preview)
	default:
		update.Status = getStatus(view.Game.Game)
		update.Game = newGame(e.pack, view.Game)
		update.Board = e.board.encodeGame(view.Game)
		if e.settings.IsPlaytest {
			update.Playtest = e.playtest.buildUpdate(view.Game.Game.Moves())
		}
		messages := e.controller.TakeNewMessages()
		for _, message := range messages[max(len(messages)-maxSpokenMessages, 0):] {
			e.events.Messages = append(e.events.Messages, player.RemovePageBreaks(message.Text))
		}
	}
	update.MusicPath = e.sound.addEvents(&e.events, e.pack, view.Game)
}

func getStatus(g *game.Game) Status {
	switch {
	case g.Status() == game.Playing || g.Question() != nil:
		return StatusPlaying
	case g.Status() == game.Won:
		return StatusWon
	}
	return StatusLost
}

func convertCommands(commands []player.Command) []Command {
	converted := make([]Command, len(commands))
	for index, command := range commands {
		converted[index] = Command{command.Name, command.Label, command.Help, command.Keys}
	}
	return converted
}

func newMenu(view *player.MenuView) *Menu {
	return &Menu{
		Title:         view.Title,
		Author:        view.Author,
		Levels:        slices.Clone(view.Levels),
		HasCustomItem: view.HasCustomItem,
		SelectedIndex: view.SelectedIndex,
		WonCount:      view.WonCount,
		Warning:       formatError(errors.Join(view.PreviewErr, view.RecordsErr)),
	}
}

// formatError returns "" if err is nil.
func formatError(err error) string {
	if err == nil {
		return ""
	}
	return err.Error()
}
