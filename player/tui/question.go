package tui

import (
	"slices"
	"strconv"

	"tilery/internal/tui"
	"tilery/internal/tui/widget"
	"tilery/player"
)

const (
	minQuestionWidth = 62
	// minVisibleChoices is how many choices stay visible when a question's text does not fit.
	minVisibleChoices = 5
	rowsPerScroll     = 5
	maxNumberedChoice = 9
)

// questionBox shows the game's pending question.
type questionBox struct {
	list widget.List
	// scrollBack is how many rows the text is scrolled back from its end.
	scrollBack int
	// questionSerial is that of the question in list.
	questionSerial int
}

// hasQuestion reports whether view, which may be nil, shows a pending question.
func hasQuestion(view *player.GameView) bool {
	return view != nil && view.Card == nil && view.Dialogue.Question != nil
}

// loadQuestion resets the box if view has another question than it last showed.
func (q *questionBox) loadQuestion(view *player.GameView) {
	if q.questionSerial == view.QuestionSerial {
		return
	}
	*q = questionBox{questionSerial: view.QuestionSerial}
	for index, choice := range view.Game.Question().Choices {
		item := widget.Item{Label: choice}
		if index < maxNumberedChoice {
			item.Key = tui.Key(strconv.Itoa(index + 1))
		}
		q.list.Items = append(q.list.Items, item)
	}
}

// layOutQuestion returns the rows above the choices of textPage.Question.
func layOutQuestion(textPage player.TextPage, width int, theme *tui.Theme) []styledLine {
	questionLines := wrapDialogue(player.RemovePageBreaks(textPage.Question.Text), width, theme)
	for index := range questionLines {
		questionLines[index].style = theme.Strong
	}
	return slices.Concat(wrapDialogue(textPage.Text, width, theme), questionLines, []styledLine{{}})
}

// drawQuestion draws the box over board, and a footer that ends with commandHints.
func (q *questionBox) drawQuestion(canvas tui.Canvas, view *player.GameView, board *boardPanel, commandHints []tui.KeyHint) {
	q.loadQuestion(view)
	width := min(max(q.list.Width(), minQuestionWidth), canvas.Width()-boxPaddingColumns)
	lines := layOutQuestion(view.Dialogue, width, canvas.Theme)
	choiceCount := len(q.list.Items)
	height := min(len(lines)+choiceCount+boxPaddingRows, canvas.Height()-titleAndFooterRows)
	textRowCount := max(min(len(lines), height-boxPaddingRows-min(choiceCount, minVisibleChoices)), 0)

	hints := slices.Insert(commandHints, 0, tui.KeyHint{Key: "enter", Label: "choose"})
	if textRowCount < len(lines) {
		hints = slices.Insert(hints, 0, tui.KeyHint{Key: "pgup", Label: "read back"})
	}
	_, body := canvas.DrawFooter(hints...).SplitRows(1)

	topRow := board.avoidCursor(body, view.Cursor, body.Height()-height, height)
	textArea, choiceArea := drawCenteredBox(body, view.Dialogue.Title, topRow, width, height).SplitRows(textRowCount)
	hiddenRowCount := len(lines) - textRowCount
	q.scrollBack = min(q.scrollBack, hiddenRowCount)
	drawLines(textArea, lines[hiddenRowCount-q.scrollBack:])
	q.list.Draw(choiceArea)
}

// handleEvent scrolls the text, moves the selection, or calls answer with the
// selected choice, counted from 1. It reports whether event did one of these.
func (q *questionBox) handleEvent(event tui.Event, view *player.GameView, answer func(choice int)) bool {
	q.loadQuestion(view)
	switch key, _ := event.(tui.Key); key {
	case "pgup":
		q.scrollBack += rowsPerScroll
	case "pgdn":
		q.scrollBack = max(q.scrollBack-rowsPerScroll, 0)
	case "enter", "space":
		answer(q.list.SelectedIndex + 1)
	default:
		return q.list.HandleEvent(event)
	}
	return true
}
