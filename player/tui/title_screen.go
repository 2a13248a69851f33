package tui

import (
	"slices"
	"strings"

	"tilery/internal/tui"
	"tilery/player"
)

// drawTitleScreen draws the pack's name and text above its choices. If canvas is too low for both, the choices stay.
func drawTitleScreen(canvas tui.Canvas, view *player.TitleView) {
	const itemWidth, rulePadding = 20, 8
	theme := canvas.Theme
	width := min(max(canvas.Width()-2, 1), maxCardWidth)
	rule := []styledLine{{text: strings.Repeat("─", min(tui.TextWidth(view.Name)+rulePadding, width)), style: theme.Faint}}
	lines := slices.Concat(rule, wrapStyled(view.Name, width, theme.Key), rule)
	if view.Author != "" {
		lines = append(lines, wrapStyled("by "+view.Author, width, theme.Muted)...)
	}
	if view.Text != "" {
		lines = append(lines, styledLine{})
		lines = append(lines, wrapStyled(player.RemovePageBreaks(view.Text), width, theme.Plain)...)
	}
	lines = append(lines, styledLine{}, styledLine{})
	lines = lines[:min(len(lines), max(canvas.Height()-len(view.Items), 0))]

	textArea, itemArea := canvas.Centered(canvas.Width(), len(lines)+len(view.Items)).SplitRows(len(lines))
	drawLinesCentered(textArea, lines)
	for index, item := range view.Items {
		row, style := itemArea.Row(index).Centered(itemWidth, 1), theme.Plain
		if index == view.SelectedIndex {
			style = theme.Selected
			row.Fill(style)
		}
		row.DrawTextCentered(0, item.Label, style)
		row.BindClickToKey(tui.Key(item.Keys[0]))
	}
}
