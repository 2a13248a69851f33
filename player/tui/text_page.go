package tui

import (
	"image"
	"strings"

	"tilery/internal/tui"
	"tilery/player"
)

const (
	titleAndFooterRows = 2
	maxCardWidth       = 60
)

// fitsPage implements [player.Options.FitsPage] for the size of the last frame.
func (p *page) fitsPage(textPage player.TextPage) bool {
	if p.size == (image.Point{}) {
		return true
	}
	theme := &p.screen.Theme
	switch {
	case textPage.IsCard:
		return len(layOutCard(textPage, p.size, theme)) <= p.size.Y-1
	case textPage.Question != nil:
		lines := layOutQuestion(textPage, min(minQuestionWidth, p.size.X-boxPaddingColumns), theme)
		return len(lines)+min(len(textPage.Question.Choices), minVisibleChoices)+boxPaddingRows <= p.size.Y-titleAndFooterRows
	}
	textSize, _ := measureDialogueBox(p.size)
	return len(wrapDialogue(textPage.Text, textSize.X, theme)) <= textSize.Y
}

// measureDialogueBox returns the columns and rows for the text of a page of dialogue, on
// a screen of screenSize. hasBorder is false if the screen is too small for one.
func measureDialogueBox(screenSize image.Point) (textSize image.Point, hasBorder bool) {
	const minWidthForBorder = 20
	bodyHeight := screenSize.Y - titleAndFooterRows
	rowCount := max(bodyHeight/2, 1)
	if screenSize.X < minWidthForBorder || rowCount+boxPaddingRows > bodyHeight {
		return image.Pt(min(screenSize.X, maxTextWidth), rowCount), false
	}
	return image.Pt(min(screenSize.X-boxPaddingColumns, maxTextWidth), rowCount), true
}

// wrapDialogue breaks text into rows of at most width columns, and marks the names of speakers.
func wrapDialogue(text string, width int, theme *tui.Theme) []styledLine {
	if text == "" {
		return nil
	}
	var lines []styledLine
	for paragraph := range strings.SplitSeq(text, "\n") {
		rows := wrapMessage(paragraph, width, theme.Plain)
		if speaker := player.FindSpeaker(paragraph); speaker != "" && strings.HasPrefix(rows[0].text, speaker+":") {
			rows[0].speakerLabel = speaker + ":"
		}
		lines = append(lines, rows...)
	}
	return lines
}

// drawDialogueBox draws the page of dialogue in view, with the notices, over body. screenSize is that of fitsPage.
func (b *boardPanel) drawDialogueBox(body tui.Canvas, view *player.GameView, screenSize image.Point) {
	textSize, hasBorder := measureDialogueBox(screenSize)
	lines := wrapDialogue(view.Dialogue.Text, textSize.X, body.Theme)
	if !hasBorder {
		_, area := body.SplitRows(body.Height() - len(lines))
		area.Fill(body.Theme.Panel)
		drawLines(area, lines)
		return
	}
	notices := layOutNotices(view, body.Theme, textSize.X)
	boxHeight := len(lines) + boxPaddingRows
	notices = notices[:min(len(notices), max(body.Height()-boxHeight, 0))]
	height := boxHeight + len(notices)
	topRow := b.avoidCursor(body, view.Cursor, body.Height()-height, height)
	drawLines(drawCenteredBox(body, view.Dialogue.Title, topRow, textSize.X, boxHeight), lines)
	if view.Dialogue.HasNext {
		const label = " more ▾ "
		body.DrawText((body.Width()+textSize.X)/2-tui.TextWidth(label), topRow+boxHeight-1, label, body.Theme.Key)
	}
	noticeArea := body.SubCanvas(0, topRow+boxHeight, body.Width(), len(notices))
	noticeArea.Fill(body.Theme.Background)
	drawLinesCentered(noticeArea, notices)
}

// layOutCard returns the rows of card on a screen of screenSize. The title leaves room for at least one row of text.
func layOutCard(card player.TextPage, screenSize image.Point, theme *tui.Theme) []styledLine {
	width := min(max(screenSize.X-2, 2), maxCardWidth)
	heading := wrapStyled(card.Title, width, theme.Key)
	if card.Text == "" {
		return heading
	}
	if len(heading) > 0 {
		heading = append(heading, styledLine{})
	}
	heading = heading[:min(len(heading), max(screenSize.Y-1, 0)/2)]
	return append(heading, wrapDialogue(card.Text, width, theme)...)
}

// drawCard draws card in the centre of canvas, which is the screen without its footer.
func drawCard(canvas tui.Canvas, card player.TextPage, screenSize image.Point) {
	lines := layOutCard(card, screenSize, canvas.Theme)
	drawLinesCentered(canvas.Centered(canvas.Width(), len(lines)), lines)
	canvas.BindClickToKey("enter")
}
