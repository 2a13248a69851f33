package tilemap

// LayerStyle is how the art of a layer is drawn. It does not affect play or hashes.
type LayerStyle struct {
	Opacity float64 // from 0 to 1
	Tint    Color   // multiplies each pixel; "" for none. It may be "#rrggbbaa"
	Offset  Point   // in pixels, at the tileset's cell size
	// DrawOrder decides which of two overlapping tiles is in front: the one that is drawn later.
	DrawOrder DrawOrder
	// SharesZ sorts the layer's placed art together with that of the layer below; see [Placement.Z].
	SharesZ bool
}

// DrawOrder is the direction in which the cells of a row, and then the rows, are drawn.
type DrawOrder uint8

// The draw orders.
const (
	RightDown DrawOrder = iota
	RightUp
	LeftDown
	LeftUp
)

// DrawOrderNames returns the name of each DrawOrder, by its value. They are those of Tiled.
func DrawOrderNames() []string { return []string{"right-down", "right-up", "left-down", "left-up"} }

// String returns the order's name in files.
func (o DrawOrder) String() string { return DrawOrderNames()[o] }

// DefaultLayerStyle returns the style of a new layer, which leaves its art unchanged.
func DefaultLayerStyle() LayerStyle { return LayerStyle{Opacity: 1} }

// Style returns how the layer's art is drawn.
func (l *Layer) Style() LayerStyle { return l.style }

// SetStyle replaces the layer's style.
func (l *Layer) SetStyle(style LayerStyle) {
	if style != l.style {
		l.m.applyStructuralEdit(0, func() { l.style, style = style, l.style })
	}
}
