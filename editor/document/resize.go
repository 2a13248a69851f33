package document

import (
	"errors"
	"slices"

	"tilery/editor/clipboard"
	"tilery/tilemap"
)

// Axis selects rows or columns.
type Axis uint8

// The values of [Axis].
const (
	Rows Axis = iota
	Columns
)

func (a Axis) String() string {
	if a == Rows {
		return "rows"
	}
	return "columns"
}

// GetIndex returns the index of the row or column that contains position.
func (a Axis) GetIndex(position tilemap.Point) int {
	if a == Rows {
		return position.Y
	}
	return position.X
}

// spliceLines inserts count lines before index or, if count is negative, deletes lines from index on.
func (a Axis) spliceLines(m *tilemap.Map, index, count int) error {
	if a == Rows {
		return m.SpliceRows(index, count)
	}
	return m.SpliceColumns(index, count)
}

// ResizeToFrame resizes the map of doc to frame, which is in the map's current coordinates and may
// extend past its edges. Unless force is true, it returns a [*DataLossError] if that would
// remove a cell with a name, a property or a script.
func ResizeToFrame(doc *Document, label string, frame tilemap.Rect, force bool) (ContentLoss, error) {
	if !force {
		if err := checkDataLoss(doc, func(position tilemap.Point) bool { return !position.In(frame) }); err != nil {
			return ContentLoss{}, err
		}
	}
	cursor := doc.Cursor.Sub(frame.Min)
	loss, err := editSize(doc, label, func() error { return doc.Map().Resize(frame.Size(), frame.Min.Mul(-1)) })
	if err == nil {
		doc.Cursor = doc.ClampPoint(cursor)
	}
	return loss, err
}

// InsertLines inserts count empty rows or columns before index.
func InsertLines(doc *Document, axis Axis, index, count int) (ContentLoss, error) {
	return editSize(doc, "insert "+axis.String(), func() error { return axis.spliceLines(doc.Map(), index, count) })
}

// DeleteLines deletes count rows or columns from index on. force is as for [ResizeToFrame].
func DeleteLines(doc *Document, axis Axis, index, count int, force bool) (ContentLoss, error) {
	isRemoved := func(position tilemap.Point) bool {
		offset := axis.GetIndex(position) - index
		return offset >= 0 && offset < count
	}
	if !force {
		if err := checkDataLoss(doc, isRemoved); err != nil {
			return ContentLoss{}, err
		}
	}
	return editSize(doc, "delete "+axis.String(), func() error { return axis.spliceLines(doc.Map(), index, -count) })
}

// FindCropFrame returns the bounds of the selection of doc or, if there is none, of all painted cells.
func FindCropFrame(doc *Document) (tilemap.Rect, error) {
	if doc.Selection() != nil {
		return doc.SelectionBounds(), nil
	}
	var frame tilemap.Rect
	for _, layer := range doc.Layers() {
		frame = frame.Union(tilemap.SelectRegion(doc.Map().Bounds(), clipboard.NonEmptyMask(layer)).Bounds())
	}
	if frame.Empty() {
		return frame, errors.New("the map is empty; select the part to keep")
	}
	return frame, nil
}

// ListAnchors returns the names of the nine anchors of a resize, in row order.
func ListAnchors() []string {
	return []string{"top-left", "top", "top-right", "left", "center", "right", "bottom-left", "bottom", "bottom-right"}
}

// ComputeAnchoredFrame returns the frame that resizes a map from oldSize to newSize and keeps
// the part named by anchor fixed. An unknown anchor means the top left.
func ComputeAnchoredFrame(oldSize, newSize tilemap.Point, anchor string) tilemap.Rect {
	index := max(slices.Index(ListAnchors(), anchor), 0)
	column, row := index%3, index/3
	growth := newSize.Sub(oldSize)
	return tilemap.Rect{Max: newSize}.Sub(tilemap.Pt(growth.X*column/2, growth.Y*row/2))
}

// editSize records resize as one undo step, clears the selection, and returns what was removed.
func editSize(doc *Document, label string, resize func() error) (ContentLoss, error) {
	before := countContent(doc.Map())
	if err := doc.EditMap(label, resize); err != nil {
		return ContentLoss{}, err
	}
	doc.SetSelection(nil)
	return computeLoss(before, countContent(doc.Map())), nil
}
