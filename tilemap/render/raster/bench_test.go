package raster_test

import (
	"testing"
	"time"

	"tilery/internal/bench"
	"tilery/tilemap"
	"tilery/tilemap/render"
	"tilery/tilemap/render/raster"
)

// BenchmarkComposeWindow composes a window of 60 by 40 cells with overhanging art, on a map of
// 4096² cells against one of 64².
func BenchmarkComposeWindow(b *testing.B) {
	newTimer := func(side int) func() time.Duration {
		m := newArtMap(b, tilemap.Pt(side, side))
		m.Layer(tilemap.Floor).FillRegion(tilemap.SelectRegion(m.Bounds(), tilemap.AllCells), 1)
		for position := range tilemap.IteratePoints(m.Bounds()) {
			if (position.X+3*position.Y)%7 == 0 {
				setTile(b, m, tilemap.Doodad, position, "tree")
			}
		}
		rasterizer := newSquareRasterizer(16)
		var grid render.Grid
		var picture raster.Picture
		return func() time.Duration {
			return bench.MeasureDuration(func() {
				grid.Load(render.NewScene(m), tilemap.RectOf(tilemap.Pt(2, 2), tilemap.Pt(61, 41)))
				rasterizer.Compose(&picture, &grid)
			})
		}
	}
	timeSmall, timeLarge := newTimer(64), newTimer(4096)
	bench.MeasureScaling(b, func() (small, large time.Duration) { return timeSmall(), timeLarge() })
}
