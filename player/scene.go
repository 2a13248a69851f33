package player

import (
	"tilery/game"
	"tilery/tilemap"
	"tilery/tilemap/render"
)

// NewScene returns the part of the current map of g that the player may see. Every
// view of a game draws this scene, so that none reveals what the ruleset hides. It
// is valid until the next move or undo.
func NewScene(g *game.Game) render.Scene {
	getVisibility := func(layer *tilemap.Layer, position tilemap.Point) render.Visibility {
		switch {
		case !g.IsVisible(layer, position):
			return render.Hidden
		case g.Visibility(position) == game.Remembered:
			return render.Dimmed
		}
		return render.Visible
	}
	return render.Scene{Layers: g.Map().Layers(), Visibility: getVisibility}
}
