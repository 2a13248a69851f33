package render

import "tilery/tilemap"

// Shift displaces a tile from its cell by Fraction, from 0 to 1, of the way to the cell Toward.
// Pixels show it, and text does not.
type Shift struct {
	Toward   tilemap.Point
	Fraction float64
}

type shiftedTile struct {
	layer    *tilemap.Layer
	position tilemap.Point
}

// ShiftTile displaces the tile that layer has at the map position, until the grid is loaded again.
func (g *Grid) ShiftTile(layer *tilemap.Layer, position tilemap.Point, shift Shift) {
	if g.shifts == nil {
		g.shifts = map[shiftedTile]Shift{}
	}
	g.shifts[shiftedTile{layer, position}] = shift
}

// MeasureShift returns the displacement in pixels of the tile that layer has at the map position, in cells of cellSize.
func (g *Grid) MeasureShift(layer *tilemap.Layer, position, cellSize tilemap.Point) tilemap.Point {
	if len(g.shifts) == 0 {
		return tilemap.Point{}
	}
	shift := g.shifts[shiftedTile{layer, position}]
	distance := shift.Toward.Sub(position)
	return tilemap.Pt(int(float64(distance.X*cellSize.X)*shift.Fraction), int(float64(distance.Y*cellSize.Y)*shift.Fraction))
}
