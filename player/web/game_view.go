package web

import (
	"fmt"
	"strconv"
	"strings"

	"tilery/game"
	"tilery/internal/keys"
	"tilery/player"
	"tilery/tilemap"
	"tilery/tilemap/mapfile"
)

// Game is the text and the controls around the board.
type Game struct {
	Title, StatusLine string
	Link              Link
	MoveCount         int
	Counters          []Counter

	// Actions are those of the ruleset, apart from walking.
	Actions                            []Action
	HasWalking, DrawsOnDrag, IsTicking bool
	// CursorText describes the player's cell and its neighbours, or the cursor's cell, for a screen reader.
	CursorText string

	Card           *Card // if it is not nil, it covers everything else
	Dialogue       []Line
	RecentMessages []string
	Question       *Question
	Notice         player.Notice
	Error          *ScriptError
	// StoreError is the failure to save the game or its record, or "".
	StoreError string
	Result     *player.Result
	Playback   *player.PlaybackView
}

// Counter is a figure about the game, such as its move count.
type Counter struct{ Label, Value string }

// Action is a [game.Action] that the page can request by Name.
type Action struct {
	Name, Help, Key, Mouse string
	OnCell                 bool
}

// Card is one page of a [game.Card].
type Card struct{ Title, Text string }

// Line is a line of dialogue. Speaker may be "".
type Line struct{ Speaker, Text string }

// Question is a [game.Question]. Serial changes with each new one.
type Question struct {
	Serial  int
	Line    Line
	Choices []string
}

// ScriptError is an error, whose Message starts with its file and line, and the code at that line or "".
type ScriptError struct{ Message, SourceLine string }

func newGame(pack *mapfile.Pack, view *player.GameView) *Game {
	g := view.Game
	spec := g.Spec()
	result := &Game{
		Title:          view.MapTitle,
		StatusLine:     g.Display().StatusLine,
		Link:           newLink(pack, g),
		MoveCount:      len(g.Moves()),
		Counters:       listCounters(view),
		Actions:        listActions(spec),
		HasWalking:     spec.HasWalkActions(),
		DrawsOnDrag:    player.DrawsOnDrag(spec),
		IsTicking:      view.IsTicking,
		CursorText:     describeFocus(view),
		Dialogue:       listDialogueLines(view.Dialogue),
		RecentMessages: view.RecentMessages,
		Notice:         view.Notice,
		StoreError:     formatError(view.StoreErr),
		Result:         view.Result,
		Playback:       view.Playback,
	}
	if view.Card != nil {
		result.Card = &Card{view.Card.Title, view.Card.Text}
	}
	if question := view.Dialogue.Question; question != nil {
		result.Question = &Question{view.QuestionSerial, splitSpeaker(question.Text), question.Choices}
	}
	if view.Error != nil {
		result.Error = &ScriptError{view.Error.Err.Error(), view.Error.SourceLine}
	}
	return result
}

func listCounters(view *player.GameView) []Counter {
	if playback := view.Playback; playback != nil {
		return []Counter{
			{"Move", fmt.Sprintf("%d/%d", playback.PlayedCount, playback.MoveCount)},
			{"Speed", fmt.Sprintf("%d/s", playback.MovesPerSecond)},
		}
	}
	if view.IsStory {
		return nil
	}
	counters := []Counter{{"Moves", strconv.Itoa(len(view.Game.Moves()))}}
	if view.Game.Spec().Timed {
		counters = []Counter{{"Time", fmt.Sprintf("%d:%02d", int(view.Elapsed.Minutes()), int(view.Elapsed.Seconds())%60)}}
	}
	if view.Best != "" {
		counters = append(counters, Counter{"Best", view.Best})
	}
	return counters
}

func listActions(spec *game.Spec) []Action {
	var actions []Action
	for _, action := range spec.Actions {
		isTimerOnly := spec.Tick != nil && spec.Tick.Action == action.Name && action.Key == "" && action.Mouse == ""
		if action.Step == (tilemap.Point{}) && !isTimerOnly {
			actions = append(actions, Action{action.Name, action.Help, keys.NormalizeName(action.Key), action.Mouse, action.OnCell})
		}
	}
	return actions
}

func listDialogueLines(page player.TextPage) []Line {
	var lines []Line
	for text := range strings.Lines(page.Text) {
		lines = append(lines, splitSpeaker(strings.TrimSuffix(text, "\n")))
	}
	if len(lines) > 0 && page.Title != "" {
		lines[0].Speaker = page.Title
	}
	return lines
}

func splitSpeaker(text string) Line {
	speaker := player.FindSpeaker(text)
	if speaker == "" {
		return Line{Text: text}
	}
	return Line{speaker, strings.TrimLeft(text[len(speaker):], ": ")}
}

// describeFocus returns [Game.CursorText].
func describeFocus(view *player.GameView) string {
	scene := player.NewScene(view.Game)
	describeCell := func(cell tilemap.Point) string {
		stack := scene.AppendStack(nil, cell)
		if len(stack) == 0 {
			return "nothing"
		}
		return strings.ReplaceAll(stack[len(stack)-1].Tile.Name, "_", " ")
	}
	cell := view.Cursor
	if view.PlayerPosition == nil || *view.PlayerPosition != cell {
		return fmt.Sprintf("%d, %d: %s.", cell.X, cell.Y, describeCell(cell))
	}
	sentences := []string{fmt.Sprintf("%d, %d.", cell.X, cell.Y)}
	for _, action := range game.NewWalkActions() {
		sentences = append(sentences, fmt.Sprintf("%s: %s.", action.Name, describeCell(cell.Add(action.Step))))
	}
	return strings.Join(sentences, " ")
}
