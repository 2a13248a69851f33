package tilemap

import "strings"

// Flip is one of the eight orientations of a square tile. As in Tiled, the diagonal
// flip is applied first, and then the horizontal and the vertical one.
type Flip uint8

// The bits of a Flip, and the rotations that they combine to.
const (
	FlipHorizontal Flip = 1 << iota // swaps left and right
	FlipVertical                    // swaps top and bottom
	FlipDiagonal                    // swaps x and y

	RotateClockwise        = FlipDiagonal | FlipHorizontal
	RotateCounterclockwise = FlipDiagonal | FlipVertical
)

// Suffix returns what f appends to a tile's name, such as "_hv". It is "" for no flip.
func (f Flip) Suffix() string {
	return [...]string{"", "_h", "_v", "_hv", "_d", "_hd", "_vd", "_hvd"}[f&7]
}

// CutFlipSuffix splits a name such as "town_37_hv" into "town_37" and its flip.
// A name without such a suffix is returned unchanged, with no flip.
func CutFlipSuffix(name string) (baseName string, flip Flip) {
	for flip := Flip(1); flip < 8; flip++ {
		if baseName, ok := strings.CutSuffix(name, flip.Suffix()); ok {
			return baseName, flip
		}
	}
	return name, 0
}

// Compose returns the flip that has the effect of f followed by next.
func (f Flip) Compose(next Flip) Flip {
	if next&FlipDiagonal != 0 { // swapping the axes also swaps the two mirrors of f
		f = f&FlipDiagonal | f&FlipHorizontal<<1 | f&FlipVertical>>1
	}
	return f ^ next
}

// TransformSize returns the size that a rectangle of the given size has after f.
func (f Flip) TransformSize(size Point) Point {
	if f&FlipDiagonal != 0 {
		return Pt(size.Y, size.X)
	}
	return size
}

// TransformPoint returns where f moves the point p of a rectangle of the given size.
func (f Flip) TransformPoint(p, size Point) Point {
	p, size = f.TransformSize(p), f.TransformSize(size)
	if f&FlipHorizontal != 0 {
		p.X = size.X - 1 - p.X
	}
	if f&FlipVertical != 0 {
		p.Y = size.Y - 1 - p.Y
	}
	return p
}
