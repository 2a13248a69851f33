package tui

import (
	"errors"
	"slices"

	"tilery/player/tui/mapview"
)

// The zoom levels of a map, from near to far:
//
//   - With graphics: the art scales or, if art is switched off, the glyph view; then the overviews.
//   - Without graphics: the art scales in half blocks, the glyph view, the overviews.

// checkCanShowArt returns the reason why the current map cannot be shown as art, or nil.
func (v *mapView) checkCanShowArt() error {
	switch {
	case !v.page.screen.SupportsImages():
		return errors.New("art needs a terminal with graphics, or with Unicode and 256 colours")
	case !mapview.HasArt(v.page.editor.Document().Map().Tileset()):
		return errors.New("the tiles of this map have no art; draw some with :sprite, or add an image with :sheet-add")
	}
	return nil
}

// showsArt reports whether the current map is drawn as art, unless it is zoomed out to an overview.
func (v *mapView) showsArt() bool {
	return v.page.screen.HasGraphics() != v.isArtToggled && v.checkCanShowArt() == nil
}

func (v *mapView) setShowsArt(showsArt bool) {
	v.isArtToggled = showsArt != v.page.screen.HasGraphics()
}

// getArtScale returns the scale of the art view: the user's choice, if that suits the tileset and the screen.
func (v *mapView) getArtScale() mapview.Scale {
	screen, artSize := v.page.screen, v.page.editor.Document().Map().Tileset().CellSize()
	if scale := v.currentViewport().artScale; slices.Contains(mapview.ListScales(screen, artSize), scale) {
		return scale
	}
	return mapview.ChooseArtScale(screen, artSize)
}

// chooseScale returns the scale of the camera for the next frame.
func (v *mapView) chooseScale() mapview.Scale {
	if v.page.editor.Document().Zoom > 0 || !v.showsArt() {
		return mapview.Glyphs
	}
	return v.getArtScale()
}

// toggleArt implements [tilery/editor/command.UI.ToggleArt]. It also leaves an overview.
func (v *mapView) toggleArt() error {
	if err := v.checkCanShowArt(); err != nil {
		return err
	}
	v.isArtToggled = !v.isArtToggled
	v.page.editor.Document().Zoom = 0
	return nil
}

// zoomArt implements [tilery/editor/command.UI.ZoomArt].
func (v *mapView) zoomArt(isZoomingIn bool) (isHandled bool) {
	screen, doc, viewport := v.page.screen, v.page.editor.Document(), v.currentViewport()
	artSize, scale := doc.Map().Tileset().CellSize(), v.chooseScale()
	switch {
	case v.checkCanShowArt() != nil:
		return false
	case doc.Zoom > 0:
		if !isZoomingIn || !v.showsArt() || doc.Zoom > v.findFirstOverviewZoom() {
			return false
		}
		doc.Zoom = 0
	case isZoomingIn:
		if largerScale := scale.ZoomIn(screen, artSize); largerScale != mapview.Glyphs {
			viewport.artScale = largerScale
			v.setShowsArt(true)
		}
	case scale == mapview.Glyphs:
		return false
	default:
		v.zoomOutFromArt(scale)
	}
	return true
}

func (v *mapView) zoomOutFromArt(scale mapview.Scale) {
	doc := v.page.editor.Document()
	switch smallerScale := scale.ZoomOut(v.page.screen, doc.Map().Tileset().CellSize()); {
	case smallerScale == mapview.Glyphs:
		v.setShowsArt(false)
		v.currentViewport().artScale = 0
	case smallerScale != scale:
		v.currentViewport().artScale = smallerScale
	case mapview.FindFittingScale(v.currentViewport().camera.Canvas(), doc.Map().Tileset().CellSize(), doc.Map().Size()) == mapview.Glyphs:
		doc.Zoom = v.findFirstOverviewZoom()
	}
}

// findFirstOverviewZoom returns the lowest zoom at which a cell is smaller than at the present art scale.
func (v *mapView) findFirstOverviewZoom() int {
	artWidth := v.getArtScale().ScaleSize(v.page.editor.Document().Map().Tileset().CellSize()).X
	zoom := 1
	for v.page.screen.CellPixels().X >= artWidth<<(zoom-1) {
		zoom++
	}
	return zoom
}
