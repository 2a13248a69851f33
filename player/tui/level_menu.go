package tui

import (
	"fmt"
	"strings"

	"tilery/game"
	"tilery/internal/diag"
	"tilery/internal/tui"
	"tilery/internal/tui/widget"
	"tilery/player"
	"tilery/player/tui/mapview"
	"tilery/tilemap/render"
)

const minListWidth = 30

// menuPanel draws a [player.MenuView]: the list of levels, and a preview of the selected one.
type menuPanel struct {
	renderer *mapview.Renderer
	zoom     *zoomChoice
	camera   mapview.Camera
	grid     render.Grid
	list     widget.List
}

// loadItems fills the list from view, and keeps its selection and scroll position.
func (m *menuPanel) loadItems(view *player.MenuView, theme *tui.Theme) {
	notWonIcon := &tui.Cell{Text: "· ", Style: theme.Muted}
	wonIcon := &tui.Cell{Text: "✓ ", Style: theme.Success}
	m.list.Items = m.list.Items[:0]
	for _, level := range view.Levels {
		item := widget.Item{Label: level.Name, Detail: level.Best, Icon: notWonIcon}
		if level.IsWon {
			item.Icon = wonIcon
		}
		if level.HasSave {
			item.Detail = "in progress"
		}
		m.list.Items = append(m.list.Items, item)
	}
	if view.HasCustomItem {
		m.list.Items = append(m.list.Items, widget.Item{Label: "Custom…"})
	}
}

func (m *menuPanel) drawMenu(canvas tui.Canvas, view *player.MenuView) {
	theme := canvas.Theme
	progress := diag.FormatCount(len(view.Levels), "level")
	if view.WonCount > 0 {
		progress = fmt.Sprintf("%d of %d won", view.WonCount, len(view.Levels))
	}
	titleArea, body := drawTitleBar(canvas, progress)
	titleEnd := titleArea.DrawText(0, 0, view.Title, theme.Accent)
	if view.Author != "" {
		titleArea.DrawText(titleEnd, 0, "  by "+view.Author, theme.Muted)
	}

	m.loadItems(view, theme)
	listArea, detailArea := body.SplitColumns(max(min(m.list.Width()+4, body.Width()/2), minListWidth))
	listArea.Fill(theme.Panel)
	m.list.Draw(listArea.Inset(1, 1))

	detailArea = detailArea.Inset(2, 1)
	helpLines := wrapMessage(view.Spec.Help, min(detailArea.Width(), maxTextWidth), theme.Muted)
	if view.RecordsErr != nil {
		helpLines = wrapStyled("Cannot read your records: "+view.RecordsErr.Error(), detailArea.Width(), theme.Error)
	}
	previewArea, helpArea := detailArea.SplitRows(detailArea.Height() - min(len(helpLines), detailArea.Height()/4))
	drawLinesCentered(helpArea, helpLines)

	switch {
	case view.SelectedIndex == len(view.Levels):
		drawParamNames(previewArea, view.Spec)
	case view.PreviewErr != nil:
		drawLines(previewArea, wrapStyled(view.PreviewErr.Error(), previewArea.Width(), theme.Error))
	case view.Preview != nil:
		m.drawPreview(previewArea, view.Preview)
	}
}

func drawParamNames(canvas tui.Canvas, spec *game.Spec) {
	var names []string
	for _, field := range spec.Params {
		names = append(names, field.Name)
	}
	canvas.DrawTextCentered(canvas.Height()/2, "Choose "+strings.Join(names, ", "), canvas.Theme.Plain)
}

// drawPreview draws the map of g around its player, with a caption below it.
func (m *menuPanel) drawPreview(canvas tui.Canvas, g *game.Game) {
	const captionRows = 2
	m.renderer.WatchImages(canvas, g.Map().Tileset())
	size := g.Map().Size()
	mapArea := canvas.SubCanvas(0, 0, canvas.Width(), canvas.Height()-captionRows)
	camera, previewZoom := &m.camera, zoomChoice{view: m.zoom.view}
	previewZoom.fitCamera(camera, g, mapArea)
	focus, hasPlayer := game.FindPlayer(g.Map())
	if !hasPlayer {
		focus = size.Div(2)
	}
	centerCamera(camera, focus)
	m.grid.Load(player.NewScene(g), camera.Window())
	camera.Draw(m.renderer, &m.grid)

	caption := strings.TrimSpace(fmt.Sprintf("%d × %d   %s", size.X, size.Y, g.Display().StatusLine))
	canvas.DrawTextCentered(camera.Canvas().Bounds().Max.Y-canvas.Bounds().Min.Y, caption, canvas.Theme.Plain)
}
