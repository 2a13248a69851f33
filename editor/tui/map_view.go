package tui

import (
	"image"
	"maps"
	"slices"

	"tilery/editor/tools"
	"tilery/editor/workspace"
	"tilery/game"
	"tilery/internal/tui"
	"tilery/player/tui/mapview"
	"tilery/tilemap"
	"tilery/tilemap/render"
	"tilery/tilemap/render/raster"
)

// The colours of the marks on cells.
const (
	selectionColor = 0x5b9dff
	warningColor   = 0xff4d5e
	conflictColor  = 0xd65cff
	cursorColor    = 0xf2c46d
	highlightColor = 0xffffff
)

// mapView draws the current map.
type mapView struct {
	page      *page
	viewports map[*workspace.Buffer]*viewport
	// isArtToggled inverts the default view, which is art on a terminal with graphics, and glyphs on any other.
	isArtToggled bool
	// The grids are reused between frames.
	grid, previewGrid render.Grid
}

func (v *mapView) currentViewport() *viewport {
	current := v.page.editor.Workspace.Current()
	if v.viewports == nil {
		v.viewports = map[*workspace.Buffer]*viewport{}
	}
	if v.viewports[current] == nil {
		maps.DeleteFunc(v.viewports, func(buffer *workspace.Buffer, _ *viewport) bool { return !buffer.HasTab() })
		v.viewports[current] = &viewport{}
	}
	return v.viewports[current]
}

// drawMap draws the visible cells with overlays, and the rulers, and updates the toolbox's window.
func (v *mapView) drawMap(canvas tui.Canvas, overlays []*game.Overlay) {
	doc, toolbox, viewport := v.page.editor.Document(), v.page.editor.Toolbox, v.currentViewport()
	rulerWidth := measureRulerWidth(doc.Map())
	scrollMargin := 2
	if v.page.mouse.isPressedOnMap { // the map must not scroll under the mouse
		scrollMargin = 0
	}
	viewport.screenBounds = canvas.Bounds()
	viewport.camera.ArtSize, viewport.camera.Scale = doc.Map().Tileset().CellSize(), v.chooseScale()
	viewport.fitToCanvas(canvas.SubCanvas(rulerWidth, 1, canvas.Width(), canvas.Height()), doc, scrollMargin)
	toolbox.Window = viewport.getWindow()
	viewport.drawRulers(canvas, rulerWidth, toolbox.Pointer())
	if doc.Zoom > 0 {
		mapview.DrawImage(viewport.camera.Canvas(), v.drawOverview())
		return
	}
	grid := v.loadGridWithPreview()
	addOverlayMarks(grid, overlays, v.page.renderer.Text.Colorless)
	v.addFindingMarks(grid)
	addConflictMarks(grid, doc.Map())
	v.addSelectionMarks(grid)
	viewport.camera.Draw(v.page.renderer, grid)
}

// newScene returns the scene of layers, with the document's hidden layers and the dim option applied.
func (v *mapView) newScene(layers []*tilemap.Layer) render.Scene {
	doc := v.page.editor.Document()
	scene := render.Scene{Layers: slices.DeleteFunc(slices.Clone(layers), doc.IsHidden)}
	if v.page.editor.View.DimOtherLayers {
		currentLayer := doc.Layer()
		scene.Visibility = func(layer *tilemap.Layer, _ tilemap.Point) render.Visibility {
			if layer == currentLayer {
				return render.Visible
			}
			return render.Dimmed
		}
	}
	return scene
}

// loadGrid loads the visible cells into grid, with the passability tint if that is on.
func (v *mapView) loadGrid(grid *render.Grid) {
	e := v.page.editor
	doc := e.Document()
	grid.Load(v.newScene(doc.Layers()), e.Toolbox.Window)
	if !e.View.ShowPassability && doc.Layer() != doc.Map().Overrides() {
		return
	}
	mark := render.Mark{Kind: render.MarkTint, Color: render.RGB(warningColor), Strength: 0.35}
	if v.currentViewport().camera.ShowsArt() {
		mark.Strength = 0.75 // a weak tint is lost among the colours of art
	}
	for position := range tilemap.IteratePoints(grid.Window()) {
		if !doc.Map().IsPassable(position) {
			grid.AddMark(position, mark)
		}
	}
}

// loadGridWithPreview returns the visible cells with the effect that Space would
// have. A pending operation is shown in full. A tool that has not been started only
// tints, so that the map stays legible.
func (v *mapView) loadGridWithPreview() *render.Grid {
	toolbox := v.page.editor.Toolbox
	hasPreview := false
	toolbox.RunPreview(func() {
		v.loadGrid(&v.previewGrid)
		hasPreview = true
	})
	if hasPreview && toolbox.Pending() != nil {
		return &v.previewGrid
	}
	v.loadGrid(&v.grid)
	switch {
	case !hasPreview:
	case toolbox.IsHovering() && toolbox.Tool().Info().GestureKind == tools.Stroke:
		v.grid.AddPreview(&v.previewGrid, render.MarkPreview, 0.7)
	default:
		v.grid.AddPreview(&v.previewGrid, render.MarkPreviewTint, 0.45)
	}
	return &v.grid
}

// drawOverview returns an image of the zoomed-out window, with the preview of a pending operation.
func (v *mapView) drawOverview() *image.RGBA {
	doc, toolbox := v.page.editor.Document(), v.page.editor.Toolbox
	isLoaded := false
	loadGrid := func() {
		v.grid.LoadSampled(v.newScene(doc.Map().Layers()), toolbox.Window, doc.Scale())
		isLoaded = true
	}
	if toolbox.Pending() != nil {
		toolbox.RunPreview(loadGrid)
	}
	if !isLoaded {
		loadGrid()
	}
	addConflictMarks(&v.grid, doc.Map())
	v.addSelectionMarks(&v.grid)
	return raster.DrawOverview(v.page.renderer.Text, &v.grid)
}

// addFindingMarks adds the findings of the check to grid.
func (v *mapView) addFindingMarks(grid *render.Grid) {
	e := v.page.editor
	for _, finding := range e.Checker.Report().Findings {
		if finding.Cell != nil && finding.Path == e.Document().File.Path {
			grid.AddMark(*finding.Cell, render.Mark{Kind: render.MarkTint, Color: render.RGB(warningColor), Strength: 0.3, Underline: true})
		}
	}
}

// addSelectionMarks adds the marquee, the selection, the selection preview and the cursor to grid.
func (v *mapView) addSelectionMarks(grid *render.Grid) {
	doc, toolbox := v.page.editor.Document(), v.page.editor.Toolbox
	pending := toolbox.PendingInfo()
	marquee := pending.Marquee.Union(v.page.mouse.getRightDragRect())
	marqueeStrength := 0.4
	if toolbox.IsPasting() {
		marqueeStrength = 0.15
	}
	selection, selectionPreview := doc.Selection(), toolbox.SelectionPreview()
	showsSelection := selection != nil && !pending.HidesSelection
	isHovering, pointer := toolbox.IsHovering(), toolbox.Pointer()
	for _, position := range grid.Positions() {
		switch {
		case position.In(marquee):
			grid.AddMark(position, render.Mark{Kind: render.MarkSelection, Color: render.RGB(selectionColor), Strength: marqueeStrength})
		case showsSelection && selection.Has(position):
			grid.AddMark(position, render.Mark{Kind: render.MarkSelection, Color: render.RGB(selectionColor), Strength: 0.35})
		case selectionPreview != nil && selectionPreview.Has(position), isHovering && position == pointer:
			grid.AddMark(position, render.Mark{Kind: render.MarkSelection, Color: render.RGB(highlightColor), Strength: 0.14})
		}
	}
	grid.AddMark(doc.Cursor, render.Mark{Kind: render.MarkCursor, Color: render.RGB(cursorColor)})
}
