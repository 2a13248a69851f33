// Package document holds the editing state of one map: its undo history, cursor, selection
// and layer flags, and the edits that affect only that map.
//
// It never prompts or sets a status message: functions return results and typed errors.
// It must not import the workspace, tools, dialog or command packages.
package document

import (
	"fmt"
	"path"

	"tilery/tilemap"
	"tilery/tilemap/mapfile"
)

// Document is a map that is being edited. It is not safe for concurrent use.
type Document struct {
	History
	File   *mapfile.File
	Cursor tilemap.Point
	// Zoom is 0 for the glyph view. From 1 up, a half block represents 1, 2, 4… cells across.
	Zoom int

	hooks              Hooks
	reportEditProgress func(doneCount, totalCount int) error // nil outside StageEdit
	selection          *tilemap.Region                       // nil or non-empty
	selectionBounds    tilemap.Rect
	layerName          string
	hiddenLayers       map[string]bool
	lockedLayers       map[string]bool
}

// Hooks notify the owner of a [Document] of its edits. Only ReportProgress may be nil.
type Hooks struct {
	// BeforeEdit is called before each edit, even one that fails or changes nothing.
	BeforeEdit func()
	// AfterChange is called after an edit, undo or redo has changed the map.
	AfterChange func(Change)
	// ReportProgress is called before, during and after each edit.
	ReportProgress ProgressFunc
}

// ProgressFunc receives how many of totalCount units of the work called label are done. totalCount is
// 0 if it is unknown. An error means that the user has canceled the work, which must then be reverted.
// Any goroutine may call it.
type ProgressFunc func(label string, doneCount, totalCount int) error

// WithLabel returns the function with which the work called label reports. If report is nil, that does nothing.
func (report ProgressFunc) WithLabel(label string) func(doneCount, totalCount int) error {
	return func(doneCount, totalCount int) error {
		if report == nil {
			return nil
		}
		return report(label, doneCount, totalCount)
	}
}

// BeginProgress returns the result of [ProgressFunc.WithLabel] for the hook of d.
func (d *Document) BeginProgress(label string) func(doneCount, totalCount int) error {
	return d.hooks.ReportProgress.WithLabel(label)
}

// ReportEditProgress reports for the edit that is being staged. Outside one, as in a preview, it returns nil.
func (d *Document) ReportEditProgress(doneCount, totalCount int) error {
	if d.reportEditProgress == nil {
		return nil
	}
	return d.reportEditProgress(doneCount, totalCount)
}

// New returns a document for file, with an empty history and the floor as the current layer.
func New(file *mapfile.File, hooks Hooks) *Document {
	return &Document{
		File:         file,
		hooks:        hooks,
		layerName:    tilemap.Floor,
		hiddenLayers: map[string]bool{},
		lockedLayers: map[string]bool{},
	}
}

// Map returns the map. Modify it only inside [Document.EditMap] or [Document.StageEdit].
func (d *Document) Map() *tilemap.Map { return d.File.Map }

// Name returns the base name of the map's file.
func (d *Document) Name() string { return path.Base(d.File.Path) }

// Scale returns the width, in cells, of the smallest unit on screen at the current zoom.
func (d *Document) Scale() int { return 1 << max(d.Zoom-1, 0) }

// ClampPoint returns the cell of the map that is nearest to position.
func (d *Document) ClampPoint(position tilemap.Point) tilemap.Point {
	return tilemap.ClampPoint(position, d.Map().Size())
}

// clampToBounds keeps the cursor and the selection inside a map that may have shrunk.
func (d *Document) clampToBounds() {
	d.Cursor = d.ClampPoint(d.Cursor)
	if !d.selectionBounds.In(d.Map().Bounds()) {
		d.SetSelection(d.selection)
	}
}

// FormatPoint returns position as a user types it: "X,Y".
func FormatPoint(position tilemap.Point) string { return fmt.Sprintf("%d,%d", position.X, position.Y) }
