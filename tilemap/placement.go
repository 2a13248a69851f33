package tilemap

import "iter"

// MaxPlacementValue is the largest magnitude of a distance or an angle in a [Placement].
const MaxPlacementValue = 1 << 20

// Placement detaches the art of one cell from the grid, as for a tile object or an image
// layer of Tiled. Distances are in pixels at [Tileset.CellSize]. It does not affect play or hashes.
type Placement struct {
	// X and Y move the bottom left corner of the art from that of the cell, right and down.
	X, Y float64
	// Width and Height scale the art. If they are 0, it has its own size.
	Width, Height float64
	Rotation      float64 // in degrees, clockwise around the bottom left corner of the art
	// Z orders the placed art of a layer, which is drawn after its other tiles. Art with the
	// same Z is drawn from top to bottom, by its bottom left corner.
	Z int
	// RepeatsX and RepeatsY repeat art that is not rotated along an axis, without end.
	RepeatsX, RepeatsY bool
	IsHidden           bool // the tile is left out of pictures
}

// Placement returns the placement of the cell at p, or nil.
func (l *Layer) Placement(p Point) *Placement {
	if data := l.Data(p); data != nil {
		return data.Placement
	}
	return nil
}

// AllPlacements yields the cells that have a placement, in no particular order.
func (l *Layer) AllPlacements() iter.Seq2[Point, *Placement] {
	return func(yield func(Point, *Placement) bool) {
		for index, data := range l.data {
			if data.Placement != nil && !yield(l.m.cellPoint(index), data.Placement) {
				return
			}
		}
	}
}
