package tools

import (
	"slices"

	"tilery/tilemap"
)

// ListStandardTools returns the built-in tools, in the order of the toolbar.
func ListStandardTools() []Tool {
	return []Tool{Brush{}, Line{}, Rectangle{}, Oval{}, Fill{}, Eraser{}, Picker{}, RectangleSelector{}, Wand{}, SameTileSelector{}}
}

// Brush paints freehand.
type Brush struct{}

// Info implements [Tool].
func (Brush) Info() Info {
	return Info{Name: "Brush", Verb: "paint", GestureKind: Stroke, Effect: Paints, Options: SizeOption | MirrorOption}
}

// Apply implements [Tool].
func (Brush) Apply(target *Target, gesture Gesture) error {
	return applyStroke(target, gesture, target.PaintRegion)
}

// Eraser clears cells freehand.
type Eraser struct{}

// Info implements [Tool].
func (Eraser) Info() Info {
	return Info{Name: "Erase", Verb: "erase", GestureKind: Stroke, Effect: Erases, Options: SizeOption | MirrorOption}
}

// Apply implements [Tool].
func (Eraser) Apply(target *Target, gesture Gesture) error {
	return applyStroke(target, gesture, target.EraseRegion)
}

// applyStroke calls draw with the cells that the brush covers. A single dab that is entirely
// outside the selection is an error, so that the user learns why nothing happened.
func applyStroke(target *Target, gesture Gesture, draw func(*tilemap.Region) error) error {
	options := target.Options()
	trail := newLineShape(gesture.Start, gesture.End, options.Size)
	isSingleDab := !gesture.IsDrag && !options.MirrorX && !options.MirrorY
	if isSingleDab && target.IsOutsideSelection(trail(target.Bounds())) {
		return errOutsideSelection
	}
	return drawMirrored(target, trail, draw)
}

// Line paints a straight line.
type Line struct{}

// Info implements [Tool].
func (Line) Info() Info {
	return Info{Name: "Line", Verb: "start", GestureKind: Span, Effect: Paints, Options: SizeOption | MirrorOption}
}

// Apply implements [Tool].
func (Line) Apply(target *Target, gesture Gesture) error {
	return drawMirrored(target, newLineShape(gesture.Start, gesture.End, target.Options().Size), target.PaintRegion)
}

// Rectangle paints a rectangle.
type Rectangle struct{}

// Info implements [Tool].
func (Rectangle) Info() Info {
	return Info{Name: "Rect", Verb: "start", GestureKind: Span, Effect: Paints, Options: SizeOption | MirrorOption | FilledOption}
}

// Apply implements [Tool].
func (Rectangle) Apply(target *Target, gesture Gesture) error {
	frame := tilemap.RectOf(gesture.Start, gesture.End)
	return drawMirrored(target, newRectangleShape(frame, target.Options().outlineThickness()), target.PaintRegion)
}

// Oval paints an ellipse.
type Oval struct{}

// Info implements [Tool].
func (Oval) Info() Info {
	return Info{Name: "Oval", Verb: "start", GestureKind: Span, Effect: Paints, Options: SizeOption | MirrorOption | FilledOption}
}

// Apply implements [Tool].
func (Oval) Apply(target *Target, gesture Gesture) error {
	frame := tilemap.RectOf(gesture.Start, gesture.End)
	return drawMirrored(target, newOvalShape(frame, target.Options().outlineThickness()), target.PaintRegion)
}

// Fill paints a connected region of one tile.
type Fill struct{}

// Info implements [Tool].
func (Fill) Info() Info {
	return Info{Name: "Fill", Verb: "fill", GestureKind: Click, Effect: Paints, Options: DiagonalOption | MirrorOption}
}

// Apply implements [Tool]. It finds all mirrored regions before it paints any, so that the
// paint cannot move the boundary of a later region.
func (Fill) Apply(target *Target, gesture Gesture) error {
	if target.IsOutsideSelection(tilemap.RegionOf(gesture.End)) {
		return errOutsideSelection
	}
	var regions []*tilemap.Region
	var tileFlips []tilemap.Flip
	for _, m := range listMirrors(target) {
		start := m.reflectPoint(gesture.End)
		if !slices.ContainsFunc(regions, func(region *tilemap.Region) bool { return region.Has(start) }) {
			regions = append(regions, target.FindConnectedRegion(start, target.doc.PaintableMask()))
			tileFlips = append(tileFlips, m.getTileFlip())
		}
	}
	for i, region := range regions {
		target.mirrorFlip = tileFlips[i]
		if err := target.PaintRegion(region); err != nil {
			return err
		}
	}
	return nil
}

// Picker makes a tile on the map the current tile.
type Picker struct{}

// Info implements [Tool].
func (Picker) Info() Info { return Info{Name: "Pick", Verb: "pick", GestureKind: Click, Effect: Picks} }

// Apply implements [Tool].
func (Picker) Apply(target *Target, gesture Gesture) error { return target.PickTile(gesture.End) }

// RectangleSelector selects a rectangle.
type RectangleSelector struct{}

// Info implements [Tool].
func (RectangleSelector) Info() Info {
	return Info{Name: "Select", Verb: "start", GestureKind: Span, Effect: Selects}
}

// Apply implements [Tool].
func (RectangleSelector) Apply(target *Target, gesture Gesture) error {
	target.SelectRegion(tilemap.SelectRegion(tilemap.RectOf(gesture.Start, gesture.End), tilemap.AllCells))
	return nil
}

// Wand selects a connected region of one tile.
type Wand struct{}

// Info implements [Tool].
func (Wand) Info() Info {
	return Info{Name: "Wand", Verb: "select", GestureKind: Click, Effect: Selects, Options: DiagonalOption}
}

// Apply implements [Tool].
func (Wand) Apply(target *Target, gesture Gesture) error {
	target.SelectRegion(target.FindConnectedRegion(gesture.End, tilemap.AllCells))
	return nil
}

// SameTileSelector selects every cell of the current layer that has one tile.
type SameTileSelector struct{}

// Info implements [Tool].
func (SameTileSelector) Info() Info {
	return Info{Name: "Same", Verb: "select", GestureKind: Click, Effect: Selects}
}

// Apply implements [Tool].
func (SameTileSelector) Apply(target *Target, gesture Gesture) error {
	target.SelectRegion(tilemap.SelectRegion(target.Bounds(), target.SameTileMask(gesture.End)))
	return nil
}
