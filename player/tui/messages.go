package tui

import (
	"fmt"
	"slices"
	"strings"

	"tilery/internal/tui"
	"tilery/player"
)

// computeMessageRowCount returns the number of rows of body that are reserved below the map.
func computeMessageRowCount(body tui.Canvas) int { return min(body.Height()/7, 6) }

// drawMessages draws lines, the result of layOutMessages, below the map, or over it if they need the space.
func (b *boardPanel) drawMessages(body tui.Canvas, view *player.GameView, lines []styledLine) {
	mapBottom := b.camera.Canvas().Bounds().Max.Y - body.Bounds().Min.Y
	preferredRow := min(mapBottom+1, body.Height()-len(lines))
	area := body.SubCanvas(0, b.avoidCursor(body, view.Cursor, preferredRow, len(lines)), body.Width(), len(lines))
	area.Fill(body.Theme.Background)
	drawLinesCentered(area, lines)
}

// needsDialogueBox reports whether the dialogue of view has several pages, or lines, the result of layOutMessages, would take too much of body.
func needsDialogueBox(body tui.Canvas, view *player.GameView, lines []styledLine) bool {
	dialogue := view.Dialogue
	return dialogue.Text != "" && (dialogue.HasNext || dialogue.HasPrevious || len(lines) > body.Height()/2)
}

// layOutMessages returns the dialogue and the notices, after as many recent messages as fit in the reserved rows.
func layOutMessages(body tui.Canvas, view *player.GameView) []styledLine {
	g, theme := view.Game, body.Theme
	width := min(max(body.Width()-2, 1), maxTextWidth)
	reservedRowCount := computeMessageRowCount(body)

	lines := append(wrapDialogue(view.Dialogue.Text, width, theme), layOutNotices(view, theme, width)...)
	for _, text := range slices.Backward(view.RecentMessages) {
		recentLines := wrapMessage(text, width, theme.Muted)
		if view.Result != nil || len(lines)+len(recentLines) > reservedRowCount {
			break
		}
		lines = append(recentLines, lines...)
	}
	isAtStart := len(g.Moves()) == 0 && len(g.Messages()) == 0
	if len(lines) == 0 && isAtStart && view.Playback == nil && g.Spec().Tick == nil {
		if help := wrapStyled(g.Spec().Help, width, theme.Muted); len(help) <= reservedRowCount {
			return help
		}
	}
	return lines
}

// wrapMessage is wrapStyled, except that an empty message is a blank line.
func wrapMessage(text string, width int, style tui.Style) []styledLine {
	if text == "" {
		return []styledLine{{}}
	}
	return wrapStyled(text, width, style)
}

// layOutNotices returns the lines for the result, a storage error and the notice.
func layOutNotices(view *player.GameView, theme *tui.Theme, width int) []styledLine {
	var lines []styledLine
	addText := func(text string, style tui.Style) { lines = append(lines, wrapStyled(text, width, style)...) }
	if result := view.Result; result != nil {
		style := theme.Error
		if result.IsWin {
			style = theme.Success
		}
		addText(strings.TrimSpace(result.Headline+"  "+strings.Join(result.Stats, " · ")), style)
		addText(result.RecordComparison, theme.Warning)
	}
	if view.StoreErr != nil {
		addText(view.StoreErr.Error(), theme.Error)
	}
	if view.Notice.IsError {
		addText(view.Notice.Text, theme.Error)
	} else {
		addText(view.Notice.Text, theme.Warning)
	}
	return lines
}

// drawErrorBox draws a script error and its source line at the bottom of body.
func drawErrorBox(body tui.Canvas, location *player.ErrorLocation, reloadsOnSave bool) {
	const maxWidth, maxLineCount = 96, 6
	width := min(body.Width()-boxPaddingColumns, maxWidth)
	lines := wrapStyled(location.Err.Error(), width, body.Theme.Error)
	lines = lines[:min(len(lines), maxLineCount)]
	if location.SourceLine != "" {
		lines = append(lines, styledLine{text: fmt.Sprintf("%4d │ %s", location.Pos.Line, location.SourceLine), style: body.Theme.Strong})
	}
	title := "Error"
	if reloadsOnSave {
		title += ": saving a fix reloads the level"
	}
	height := len(lines) + boxPaddingRows
	drawLines(drawCenteredBox(body, title, max(body.Height()-height, 0), width, height), lines)
}
