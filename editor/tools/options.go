package tools

import "tilery/tilemap"

// MaxBrushSize is the largest value of [Options.Size].
const MaxBrushSize = 32

// Options are the settings that all tools share.
type Options struct {
	// Size is the width of the brush and the thickness of outlines, in cells.
	Size int
	// Filled makes rectangles and ovals solid.
	Filled bool
	// Diagonal makes flood fills 8-connected.
	Diagonal bool
	// MirrorX and MirrorY repeat painting about the map's vertical and horizontal axes.
	MirrorX, MirrorY bool
	// PenDown makes cursor movement paint.
	PenDown bool
	// AllLayers applies cut, copy, move, flip and rotate to every editable layer.
	AllLayers     bool
	SelectionMode SelectionMode
}

// OptionSet is a bit set that identifies fields of [Options].
type OptionSet uint8

// The members of an [OptionSet].
const (
	SizeOption OptionSet = 1 << iota
	FilledOption
	DiagonalOption
	MirrorOption
)

// Has reports whether option is in the set.
func (s OptionSet) Has(option OptionSet) bool { return s&option != 0 }

// SelectionMode is how a selection tool combines its cells with the existing selection.
type SelectionMode uint8

// The values of [SelectionMode].
const (
	ReplaceSelection SelectionMode = iota
	AddToSelection
	SubtractFromSelection
)

// combineRegions returns the new selection. existing and the result may be nil.
func (m SelectionMode) combineRegions(existing, region *tilemap.Region) *tilemap.Region {
	switch {
	case m == SubtractFromSelection && existing == nil:
		return nil
	case m == SubtractFromSelection:
		return existing.And(region.Mask().Not())
	case m == AddToSelection && existing != nil:
		return existing.Union(region)
	}
	return region
}

// outlineThickness returns 0 for a solid shape.
func (o Options) outlineThickness() int {
	if o.Filled {
		return 0
	}
	return o.Size
}
