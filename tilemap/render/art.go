package render

import (
	"cmp"
	"image/color"
	"iter"
	"math"

	"tilery/tilemap"
)

// Vector is a point or a distance in fractional pixels.
type Vector struct{ X, Y float64 }

// Transform draws the point u,v of a frame at Origin + u*XAxis + v*YAxis, relative to the top left corner of a cell.
type Transform struct{ Origin, XAxis, YAxis Vector }

// PlaceFrame returns the transform of a frame that has layout and placement. mapCellSize
// is that of the frame's tileset, and cellSize is the size of a cell in the output.
func PlaceFrame(layout tilemap.FrameLayout, placement *tilemap.Placement, mapCellSize, cellSize tilemap.Point) Transform {
	artCellSize := cmp.Or(layout.MapCellSize, mapCellSize)
	zoom := Vector{float64(cellSize.X) / float64(mapCellSize.X), float64(cellSize.Y) / float64(mapCellSize.Y)}
	scale := Vector{
		cmp.Or(placement.Width/float64(layout.Size.X), float64(mapCellSize.X)/float64(artCellSize.X)),
		cmp.Or(placement.Height/float64(layout.Size.Y), float64(mapCellSize.Y)/float64(artCellSize.Y)),
	}
	sine, cosine := math.Sincos(placement.Rotation * math.Pi / 180)
	if math.Mod(placement.Rotation, 90) == 0 {
		sine, cosine = math.Round(sine), math.Round(cosine)
	}
	xAxis := Vector{scale.X * cosine * zoom.X, scale.X * sine * zoom.Y}
	yAxis := Vector{-scale.Y * sine * zoom.X, scale.Y * cosine * zoom.Y}
	pivot := Vector{placement.X * zoom.X, placement.Y*zoom.Y + float64(cellSize.Y)}
	u, v := float64(layout.Offset.X), float64(layout.Offset.Y-layout.Size.Y)
	origin := Vector{pivot.X + u*xAxis.X + v*yAxis.X, pivot.Y + u*xAxis.Y + v*yAxis.Y}
	return Transform{origin, xAxis, yAxis}
}

// IterateInDrawOrder yields the cells of bounds in order.
func IterateInDrawOrder(bounds tilemap.Rect, order tilemap.DrawOrder) iter.Seq[tilemap.Point] {
	return func(yield func(tilemap.Point) bool) {
		for cell := range tilemap.IteratePoints(bounds) {
			if order == tilemap.RightUp || order == tilemap.LeftUp {
				cell.Y = bounds.Min.Y + bounds.Max.Y - 1 - cell.Y
			}
			if order >= tilemap.LeftDown {
				cell.X = bounds.Min.X + bounds.Max.X - 1 - cell.X
			}
			if !yield(cell) {
				return
			}
		}
	}
}

// RenderGlyphEntry returns what is visible of stack[depth] in a back end that also draws art. isGlyph reports
// whether the entry at an index is drawn without art. As in text, adjacent such entries show one glyph
// together, and the topmost of them draws it. BG is unset if the entry's tile has no bg.
func (r *TextRenderer) RenderGlyphEntry(stack []StackEntry, depth int, isGlyph func(index int) bool) Cell {
	start := depth
	for start > 0 && isGlyph(start-1) {
		start--
	}
	cell := r.RenderStack(stack[start : depth+1])
	if depth+1 < len(stack) && isGlyph(depth+1) {
		cell.Text = BlankGlyph
	}
	if r.RenderTileTransparent(stack[depth].Appearance).BG.A == 0 {
		cell.BG = color.RGBA{}
	}
	return cell
}
