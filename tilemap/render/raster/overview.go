package raster

import (
	"image"
	"image/color"
	"slices"

	"tilery/tilemap/render"
)

// DrawOverview returns an image with one pixel for each cell of grid, which is
// usually sampled. The pixel is the average colour of the cell's tiles, as
// renderer draws them, blended with the Color of each mark by its Strength.
func DrawOverview(renderer *render.TextRenderer, grid *render.Grid) *image.RGBA {
	target := image.NewRGBA(image.Rectangle{Max: grid.Size()})
	var previousStack []render.StackEntry
	tileColor := render.DefaultBackground()
	for pixel, position := range grid.Positions() {
		if stack := grid.Stack(position); !slices.Equal(stack, previousStack) {
			tileColor = renderer.RenderStack(stack).AverageColor()
			previousStack = stack
		}
		target.SetRGBA(pixel.X, pixel.Y, blendMarks(tileColor, grid.Marks(position)))
	}
	return target
}

func blendMarks(base color.RGBA, marks []render.Mark) color.RGBA {
	for _, mark := range marks {
		switch mark.Kind {
		case render.MarkCursor:
			base = mark.Color
		case render.MarkTint, render.MarkSelection, render.MarkHighlight:
			base = render.BlendColors(base, mark.Color, mark.Strength)
		}
	}
	return base
}
