package tui

import (
	"fmt"
	"image"
	"strings"

	"tilery/game"
	"tilery/internal/diag"
	"tilery/internal/tui"
	"tilery/player"
	"tilery/player/tui/mapview"
	"tilery/tilemap"
	"tilery/tilemap/render"
)

const (
	cellsPerWheelNotch = 3
	// cursorScrollMargin is how many cells around the cursor the camera keeps in view.
	cursorScrollMargin = 2
)

// boardPanel draws a [player.GameView], and holds the state that only drawing needs.
type boardPanel struct {
	renderer *mapview.Renderer
	grid     render.Grid
	camera   mapview.Camera
	panel    debugPanel
	// reloadsOnSave is true in a playtest whose files are watched.
	reloadsOnSave bool

	zoom *zoomChoice

	// These identify what the previous frame showed.
	drawnLevelSerial int
	drawnGame        *game.Game
	drawnMapPath     string
	// hasScrolled is true if the camera has moved since the present glide began.
	hasScrolled bool
}

// handleMouse scrolls the camera, or forwards mouse to controller as an event on a cell.
func (b *boardPanel) handleMouse(mouse tui.Mouse, controller *player.Controller) {
	event := player.PointerEvent{Button: string(mouse.Button), Viewport: b.camera.Window()}
	switch mouse.Action {
	case tui.MouseWheel:
		b.camera.ScrollBy(mouse.Scroll.Mul(cellsPerWheelNotch))
		controller.SetCameraFollows(false)
		return
	case tui.MouseRelease:
		return
	case tui.MousePress:
		event.Action = player.PointerPress
	case tui.MouseDrag:
		event.Action = player.PointerDrag
	case tui.MouseHover:
		event.Action = player.PointerHover
	}
	if cell, isVisible := b.camera.LocateMouse(mouse); isVisible {
		event.Cell = cell
		controller.HandlePointer(event)
	}
}

// drawGame draws everything but the footer and a question.
func (b *boardPanel) drawGame(canvas tui.Canvas, view *player.GameView, screenSize image.Point) {
	fullBody := drawGameTitleBar(canvas, view)
	body := fullBody
	if g := view.Game; g != nil {
		if view.DebugLog != nil {
			body = b.panel.drawPanel(body, view)
		}
		mapArea, _ := body.SplitRows(body.Height() - computeMessageRowCount(body))
		isSilentSimulation := g.Spec().Tick != nil && len(g.Messages()) == 0
		if isSilentSimulation && g.Map().Size().Y >= mapArea.Height() {
			mapArea = body
		}
		b.drawMap(mapArea, view)
		switch lines := layOutMessages(body, view); {
		case hasQuestion(view): // its box has the dialogue
		case needsDialogueBox(body, view, lines):
			b.drawDialogueBox(fullBody, view, screenSize)
		default:
			b.drawMessages(body, view, lines[:min(len(lines), max(body.Height()/2, 1))])
		}
	}
	if view.Error != nil {
		drawErrorBox(body, view.Error, b.reloadsOnSave && view.DebugLog != nil)
	}
}

// drawGameTitleBar returns the rows below the bar.
func drawGameTitleBar(canvas tui.Canvas, view *player.GameView) tui.Canvas {
	titleArea, body := drawTitleBar(canvas, strings.Join(listCounters(view), "   "))
	x := 0
	if view.Playback != nil {
		x = titleArea.DrawText(0, 0, "Replay  ", canvas.Theme.Key)
	} else if view.DebugLog != nil {
		x = titleArea.DrawText(0, 0, "Playtest  ", canvas.Theme.Key)
	}
	titleArea.DrawText(x, 0, view.MapTitle, canvas.Theme.Accent)
	return body
}

// listCounters returns the cursor position, move count, record and seed, where they apply.
func listCounters(view *player.GameView) []string {
	if view.Game == nil || view.IsStory && view.Playback == nil {
		return nil
	}
	var counters []string
	if view.HasCursor {
		counters = append(counters, fmt.Sprintf("cell %d,%d", view.Cursor.X, view.Cursor.Y))
	}
	if view.Playback != nil {
		counters = append(counters, fmt.Sprintf("move %d of %d", view.Playback.PlayedCount, view.Playback.MoveCount))
	} else {
		counters = append(counters, diag.FormatCount(len(view.Game.Moves()), "move"))
	}
	if view.Best != "" {
		counters = append(counters, "best "+view.Best)
	}
	return append(counters, fmt.Sprint("seed ", view.Game.Seed()))
}

// drawMap draws the map with the ruleset's status text above it, centred together.
func (b *boardPanel) drawMap(canvas tui.Canvas, view *player.GameView) {
	statusLines := tui.WrapText(view.Game.Display().StatusLine, canvas.Width())
	maxStatusLineCount := max(canvas.Height()/6, 1)
	statusLines = statusLines[:min(len(statusLines), maxStatusLineCount)]
	_, mapArea := canvas.SplitRows(len(statusLines))

	b.renderer.WatchImages(canvas, view.Game.Map().Tileset())
	previousOrigin := b.camera.Origin
	b.positionCamera(mapArea, view)
	b.hasScrolled = b.camera.Origin != previousOrigin || b.hasScrolled && view.Glide != nil
	b.grid.Load(player.NewScene(view.Game), b.camera.Window())
	b.addGlide(canvas, view)
	addMarks(&b.grid, view, canvas.Screen())
	b.drawGridWithCursor(view, canvas.Screen())

	mapBounds := b.camera.Canvas().Bounds().Sub(canvas.Bounds().Min)
	statusRow := mapBounds.Min.Y - len(statusLines)
	if statusRow > 0 && !b.hasCellGaps() {
		statusRow-- // leaves a blank row above the map
	}
	lastIndex := len(statusLines) - 1
	for index, line := range statusLines[:lastIndex] {
		canvas.DrawTextCentered(statusRow+index, line, canvas.Theme.Strong)
	}
	b.drawStatusLine(canvas.Row(statusRow+lastIndex), statusLines[lastIndex], formatRunState(view), mapBounds.Dx())
	if !view.Game.Spec().HasWalkActions() { // with walking, the camera follows the player to the rest of the map
		b.drawScrollArrows(canvas, mapBounds, view.Game.Map().Size())
	}
}

// addGlide shifts the gliding tiles back toward their previous cells, in the art view.
func (b *boardPanel) addGlide(canvas tui.Canvas, view *player.GameView) {
	if view.Glide == nil || !b.camera.ShowsArt() {
		return
	}
	for _, movement := range view.Glide.Movements {
		// The camera scrolls by whole cells, so a player whom it follows would appear to jump back.
		if !b.hasScrolled || !isAt(view.PlayerPosition, movement.To) {
			layer := view.Game.Map().Layer(movement.Layer)
			b.grid.ShiftTile(layer, movement.To, render.Shift{Toward: movement.From, Fraction: 1 - view.Glide.Progress})
		}
	}
	canvas.RedrawAfter(0)
}

// hasCellGaps reports whether cells are drawn as separate buttons.
func (b *boardPanel) hasCellGaps() bool {
	return !b.camera.ShowsArt() && b.camera.Zoom > 1 && !b.camera.Seamless
}

// positionCamera fits the camera to mapArea, and scrolls it if it follows the player or the cursor.
func (b *boardPanel) positionCamera(mapArea tui.Canvas, view *player.GameView) {
	g := view.Game
	if b.drawnLevelSerial != view.LevelSerial {
		b.zoom.resetSize()
	}
	isNewMap := b.drawnGame != g || b.drawnMapPath != g.Path()
	b.drawnLevelSerial = view.LevelSerial
	b.drawnGame = g
	b.drawnMapPath = g.Path()

	previousSize := b.camera.FullWindow().Size()
	b.zoom.fitCamera(&b.camera, g, mapArea)
	isResized := b.camera.FullWindow().Size() != previousSize
	switch {
	case !view.CameraFollows:
	case view.PlayerPosition != nil:
		centerCamera(&b.camera, *view.PlayerPosition)
	case isNewMap, isResized && b.camera.ShowsArt():
		centerCamera(&b.camera, view.Cursor)
	default:
		b.camera.ScrollToCell(view.Cursor, cursorScrollMargin)
	}
}

func centerCamera(camera *mapview.Camera, cell tilemap.Point) {
	window := camera.Window()
	camera.ScrollToCell(cell, window.Dx()+window.Dy()) // a margin that is too large to fit centres the cell
}

// formatRunState returns the playback speed, the clock or the tick state, or "" if the game has none of them.
func formatRunState(view *player.GameView) string {
	const pausedText = "‖ paused"
	switch spec := view.Game.Spec(); {
	case view.Playback != nil && view.Playback.IsRunning:
		return fmt.Sprintf("▶ %d/s", view.Playback.MovesPerSecond)
	case view.Playback != nil:
		return pausedText
	case spec.Timed:
		return fmt.Sprintf("%d:%02d", int(view.Elapsed.Minutes()), int(view.Elapsed.Seconds())%60)
	case spec.Tick == nil || view.Result != nil:
		return ""
	case view.IsTicking:
		return "▶ running"
	}
	return pausedText
}

// drawStatusLine aligns status and runState with the two edges of a map that is mapWidth columns wide.
func (b *boardPanel) drawStatusLine(row tui.Canvas, status, runState string, mapWidth int) {
	if runState == "" {
		row.DrawTextCentered(0, status, row.Theme.Strong)
		return
	}
	const minGap = 4
	row = row.Centered(max(mapWidth, tui.TextWidth(status)+minGap+tui.TextWidth(runState)), 1)
	if b.hasCellGaps() {
		row, _ = row.SplitColumns(row.Width() - 1) // the gap after the last cell
	}
	runStateStart := row.DrawTextRight(0, runState, row.Theme.Key)
	statusArea, _ := row.SplitColumns(runStateStart - 1)
	statusArea.DrawText(0, 0, status, row.Theme.Strong)
}

// drawScrollArrows draws an arrow on each side of mapBounds beyond which the map continues.
func (b *boardPanel) drawScrollArrows(canvas tui.Canvas, mapBounds tilemap.Rect, mapSize tilemap.Point) {
	window := b.camera.FullWindow()
	center := mapBounds.Min.Add(mapBounds.Max).Div(2)
	for _, side := range []struct {
		isClipped bool
		x, y      int
		arrow     string
	}{
		{window.Min.X > 0, mapBounds.Min.X, center.Y, "◂"},
		{window.Max.X < mapSize.X, mapBounds.Max.X - 1, center.Y, "▸"},
		{window.Min.Y > 0, center.X | 1, mapBounds.Min.Y, "▴"},
		{window.Max.Y < mapSize.Y, center.X | 1, mapBounds.Max.Y - 1, "▾"},
	} {
		if side.isClipped {
			canvas.DrawText(side.x, side.y, side.arrow, canvas.Theme.Muted)
		}
	}
}

// avoidCursor returns the row of canvas at which to start an overlay of the given height:
// preferredRow, or 0 if the overlay would cover cursor there and would not at the top.
func (b *boardPanel) avoidCursor(canvas tui.Canvas, cursor tilemap.Point, preferredRow, height int) int {
	cursorBounds := b.camera.CellBounds(cursor).Sub(canvas.Bounds().Min)
	if cursor.In(b.camera.Window()) && cursorBounds.Max.Y > preferredRow && cursorBounds.Min.Y >= height {
		return 0
	}
	return preferredRow
}
