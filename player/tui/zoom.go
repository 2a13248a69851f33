package tui

import (
	"cmp"
	"slices"

	"tilery/game"
	"tilery/internal/tui"
	"tilery/player"
	"tilery/player/tui/mapview"
)

// viewKind is the user's choice between art and glyphs.
type viewKind uint8

const (
	defaultView viewKind = iota // art if the terminal has graphics
	artView
	glyphView
)

// zoomChoice holds what the user has chosen. A zero field is chosen for each map automatically.
type zoomChoice struct {
	view      viewKind
	glyphZoom int
	artScale  mapview.Scale
}

// resetSize forgets the size, which suited one level, and keeps the view.
func (z *zoomChoice) resetSize() { *z = zoomChoice{view: z.view} }

// fitCamera sets the view and the size of camera for the map of g, and centres that map on area.
func (z *zoomChoice) fitCamera(camera *mapview.Camera, g *game.Game, area tui.Canvas) {
	screen := area.Screen()
	camera.Centered = true
	// Buttons suit a timed game of clicks, such as Minesweeper. They also need no tints.
	camera.Seamless = g.Spec().HasWalkActions() || !g.Spec().Timed && screen.SupportsTints()
	camera.JoinsMobs = !g.Spec().HasWalkActions()
	camera.Zoom = cmp.Or(z.glyphZoom, chooseGlyphZoom(g, area))
	camera.ArtSize = g.Map().Tileset().CellSize()
	camera.Scale = mapview.Glyphs
	prefersArt := z.view == artView || z.view == defaultView && screen.HasGraphics()
	if prefersArt && canShowArt(screen, g) {
		camera.Scale = cmp.Or(z.artScale, chooseArtScale(g, area))
	}
	camera.FitToCanvas(area, g.Map().Size())
}

func canShowArt(screen *tui.Screen, g *game.Game) bool {
	return screen.SupportsImages() && mapview.HasArt(g.Map().Tileset())
}

// isScenery reports whether g is a world to walk through, as opposed to a board to see whole.
func isScenery(g *game.Game) bool {
	const maxPuzzleTileCount = 16
	return g.Spec().HasWalkActions() && g.Map().Tileset().DefinedCount() > maxPuzzleTileCount && !isSmallBoard(g)
}

// isSmallBoard reports whether the map of g is small enough to be enlarged in any kind of game.
func isSmallBoard(g *game.Game) bool {
	const maxWidth, maxHeight = 16, 12
	size := g.Map().Size()
	return size.X <= maxWidth && size.Y <= maxHeight
}

// chooseGlyphZoom returns the largest zoom at which a puzzle fits in area. It returns 1 for a
// large map with ticks, and for scenery, whose many glyphs are designed to join at that size.
func chooseGlyphZoom(g *game.Game, area tui.Canvas) int {
	if g.Spec().Tick != nil && !isSmallBoard(g) || isScenery(g) || g.Spec().HasWalkActions() && !area.Screen().SupportsTints() {
		return 1
	}
	const maxZoomWithoutTints = 3 // a larger cell would be only a wider gap between glyphs
	size, maxZoom := g.Map().Size(), mapview.MaxZoom
	if !area.Screen().SupportsTints() {
		maxZoom = maxZoomWithoutTints
	}
	return min(area.Width()/2/size.X, area.Height()/size.Y, maxZoom)
}

// chooseArtScale returns the largest scale at which the map of g fits in area, unless its cells
// would then be illegible or huge. The screen must support images.
func chooseArtScale(g *game.Game, area tui.Canvas) mapview.Scale {
	const maxRowsPerCell, minHalfBlockHeight = 8, 8
	screen, artSize := area.Screen(), g.Map().Tileset().CellSize()
	rowHeight := screen.CellPixels().Y
	minHeight, maxHeight := minHalfBlockHeight, 2*minHalfBlockHeight
	if screen.HasGraphics() {
		minHeight, maxHeight = rowHeight, rowHeight*maxRowsPerCell
	}
	if screen.Capabilities().PixelMouse { // otherwise some cells that are lower than a row cannot be clicked
		minHeight = rowHeight * 2 / 3
	}
	fittingScale := mapview.FindFittingScale(area, artSize, g.Map().Size())
	comfortableScale := mapview.ChooseArtScale(screen, artSize)
	if fittingScale < comfortableScale && (isScenery(g) || g.Spec().HasWalkActions() && fittingScale.ScaleSize(artSize).Y < minHeight) {
		return comfortableScale // the camera follows the player
	}
	result := mapview.Glyphs
	for _, scale := range mapview.ListScales(screen, artSize) {
		height := scale.ScaleSize(artSize).Y
		isSmallestLegible := result == mapview.Glyphs && height >= minHeight
		if isSmallestLegible || height >= minHeight && height <= maxHeight && scale <= fittingScale {
			result = scale
		}
	}
	return cmp.Or(result, comfortableScale)
}

// listZoomCommands returns the commands that change the page's zoomChoice.
func (p *page) listZoomCommands() []player.Command {
	return []player.Command{
		{Name: "zoom_in", Keys: []string{"+", "]", "="}, Help: "Zoom in", Run: p.wrapZoomChange(p.zoomIn)},
		{Name: "zoom_out", Keys: []string{"-", "["}, Help: "Zoom out", Run: p.wrapZoomChange(p.zoomOut)},
		{Name: "zoom", Keys: []string{"z"}, Help: "Cycle through the cell sizes", Run: p.wrapZoomChange(p.cycleZoom)},
		{Name: "toggle_art", Keys: []string{"v", "ctrl+g"}, Help: "Switch between art and glyphs", Run: p.wrapZoomChange(p.toggleArt)},
	}
}

// wrapZoomChange returns a function that calls change with the camera as the next frame would
// have it, since several keys may arrive between two frames.
func (p *page) wrapZoomChange(change func(*game.Game, *mapview.Camera)) func() {
	return func() {
		view := p.controller.View().Game
		if view == nil || view.Game == nil {
			return
		}
		p.screen.ComposeFrame()
		change(view.Game, &p.board.camera)
		p.screen.InvalidateFrame()
		p.controller.SetCameraFollows(true)
	}
}

// handleZoomWheel zooms if mouse is Ctrl with the wheel, and reports whether it is.
func (p *page) handleZoomWheel(mouse tui.Mouse) bool {
	if mouse.Action != tui.MouseWheel || !mouse.Ctrl {
		return false
	}
	change := p.zoomOut
	if mouse.Scroll.Y < 0 {
		change = p.zoomIn
	}
	p.wrapZoomChange(change)()
	return true
}

func (p *page) zoomIn(g *game.Game, camera *mapview.Camera) {
	zoom := p.board.zoom
	switch {
	case camera.ShowsArt():
		zoom.artScale = camera.Scale.ZoomIn(p.screen, camera.ArtSize)
	case !p.screen.HasGraphics() && canShowArt(p.screen, g):
		zoom.view = artView
		zoom.artScale = mapview.ChooseArtScale(p.screen, camera.ArtSize)
	default:
		zoom.glyphZoom = min(camera.Zoom+1, mapview.MaxZoom)
	}
}

func (p *page) zoomOut(_ *game.Game, camera *mapview.Camera) {
	zoom := p.board.zoom
	switch {
	case !camera.ShowsArt():
		zoom.glyphZoom = max(camera.Zoom-1, 1)
	case !p.screen.HasGraphics() && camera.Scale <= mapview.ChooseArtScale(p.screen, camera.ArtSize):
		zoom.view = defaultView // smaller half blocks are less legible than glyphs
		zoom.artScale = 0
	default:
		zoom.artScale = camera.Scale.ZoomOut(p.screen, camera.ArtSize)
	}
}

// cycleZoom selects the next larger size of the present view or, after a large one, a small one.
func (p *page) cycleZoom(_ *game.Game, camera *mapview.Camera) {
	zoom := p.board.zoom
	if !camera.ShowsArt() {
		zoom.glyphZoom = camera.Zoom%mapview.MaxZoom + 1
		return
	}
	comfortableScale := mapview.ChooseArtScale(p.screen, camera.ArtSize)
	scales := slices.DeleteFunc(mapview.ListScales(p.screen, camera.ArtSize), func(scale mapview.Scale) bool {
		return scale < comfortableScale/2 || scale > 2*comfortableScale
	})
	zoom.artScale = scales[(slices.Index(scales, camera.Scale)+1)%len(scales)]
}

func (p *page) toggleArt(g *game.Game, camera *mapview.Camera) {
	switch {
	case camera.ShowsArt():
		p.board.zoom.view = glyphView
	case !p.screen.SupportsImages():
		p.controller.ShowNotice("Art needs a terminal with graphics, or with Unicode and 256 colours.")
	case !canShowArt(p.screen, g):
		p.controller.ShowNotice("The tiles of this map have no art.")
	default:
		p.board.zoom.view = artView
	}
}
