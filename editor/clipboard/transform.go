package clipboard

import (
	"math/bits"

	"tilery/tilemap"
)

// Transform is a flip or a rotation of a rectangle whose top left corner is at 0,0.
type Transform uint8

// The transforms.
const (
	FlipX           Transform = iota // swaps left and right
	FlipY                            // swaps top and bottom
	RotateClockwise                  // rotates by 90 degrees
)

// Flip returns what t does to the art of each tile.
func (t Transform) Flip() tilemap.Flip {
	return [...]tilemap.Flip{FlipX: tilemap.FlipHorizontal, FlipY: tilemap.FlipVertical, RotateClockwise: tilemap.RotateClockwise}[t]
}

// ApplyToSize returns the size that a rectangle of the given size has after t.
func (t Transform) ApplyToSize(size tilemap.Point) tilemap.Point {
	if t == RotateClockwise {
		return tilemap.Pt(size.Y, size.X)
	}
	return size
}

// ApplyToPoint returns where t moves the cell at position in a rectangle of the given size.
func (t Transform) ApplyToPoint(position, size tilemap.Point) tilemap.Point {
	switch t {
	case FlipX:
		return tilemap.Pt(size.X-1-position.X, position.Y)
	case FlipY:
		return tilemap.Pt(position.X, size.Y-1-position.Y)
	}
	return tilemap.Pt(size.Y-1-position.Y, position.X)
}

// ApplyToRect applies [Transform.ApplyToPoint] to every cell of area.
func (t Transform) ApplyToRect(area tilemap.Rect, size tilemap.Point) tilemap.Rect {
	if area.Empty() {
		return area
	}
	return tilemap.RectOf(t.ApplyToPoint(area.Min, size), t.ApplyToPoint(area.Max.Sub(tilemap.Pt(1, 1)), size))
}

// ApplyToRegion applies [Transform.ApplyToPoint] to every cell of region.
func (t Transform) ApplyToRegion(region *tilemap.Region, size tilemap.Point) *tilemap.Region {
	frame, mask := t.ApplyToRect(region.Frame(), size), region.Mask()
	switch {
	case region.Len() == frame.Dx()*frame.Dy():
		return tilemap.SelectRegion(frame, tilemap.AllCells)
	case t == FlipY:
		return tilemap.SelectRegion(frame, func(word, y int) uint64 { return mask(word, size.Y-1-y) })
	case t == FlipX: // mirroring about x = 0 keeps the mask's words aligned
		width := tilemap.Pt(size.X, 0)
		mirrored := tilemap.SelectRegion(frame.Sub(width), func(word, y int) uint64 { return bits.Reverse64(mask(-1-word, y)) })
		return mirrored.Shift(width, frame)
	}
	rotated := tilemap.NewRegion(frame)
	for position := range region.Points() {
		rotated.Add(t.ApplyToPoint(position, size))
	}
	return rotated
}

// ApplyTransform returns a copy of the clip with transform applied to the positions of
// its cells and, as far as [NewTileFlipper] can, to their tiles.
func (c *Clip) ApplyTransform(transform Transform) *Clip {
	// A rotation writes each column to its own row, so narrow strips keep the writes in cache.
	const stripWidth = 64 // one word of a mask
	size, newSize := c.Size(), transform.ApplyToSize(c.Size())
	getNewIndex := func(x, y int) int {
		position := transform.ApplyToPoint(tilemap.Pt(x, y), size)
		return position.Y*newSize.X + position.X
	}
	stride := getNewIndex(1, 0) - getNewIndex(0, 0)
	m := deriveMap(ListLayers(c.Map), newSize, func(source, target *tilemap.Layer, cells []tilemap.ID) {
		flippedIDs := mapFlippedIDs(source, target.Tileset(), transform.Flip())
		nonEmptyMask := NonEmptyMask(source)
		for x := 0; x < size.X; x += stripWidth {
			for y := range size.Y {
				if nonEmptyMask(x/stripWidth, y) == 0 {
					continue
				}
				start := getNewIndex(x, y)
				for offset, id := range source.Span(tilemap.Pt(x, y), min(stripWidth, size.X-x)) {
					cells[start+offset*stride] = flippedIDs[id]
				}
			}
		}
		target.LoadTiles(cells)
		for position, data := range source.AllData() {
			newPosition := transform.ApplyToPoint(position, size)
			if data.Placement != nil {
				data = new(*data)
				data.Placement = transformPlacement(*data.Placement, transform, source.Tile(position), target.Tile(newPosition), source.Tileset().CellSize())
			}
			target.SetData(newPosition, data)
		}
	})
	return &Clip{Map: m, IsSingleLayer: c.IsSingleLayer}
}
