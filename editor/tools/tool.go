// Package tools turns pointer gestures into edits of a document. It holds the current [Tool],
// the [Palette] that tools paint with, the [PendingOperation] and the [Clipboard].
//
// It never prompts or sets a status message: functions return a [Result] or an error.
// It must not import the workspace, dialog or command packages.
package tools

import (
	"strings"

	"tilery/tilemap"
)

// Tool is what Space and the left mouse button apply. An implementation must be comparable.
type Tool interface {
	// Info describes the tool. Its result must not vary.
	Info() Info
	// Apply performs gesture on target. A preview is the same call, which is then rolled back.
	Apply(target *Target, gesture Gesture) error
}

// Info is what the [Toolbox] and a front end need to know about a [Tool].
type Info struct {
	// Name is capitalised, for display.
	Name string
	// Verb says what Space does, for the hint line.
	Verb        string
	GestureKind GestureKind
	Effect      Effect
	// Options lists the [Options] that the tool uses.
	Options OptionSet
	// IsAtomic is true if an error in one segment of a stroke ends the stroke and reverts all of it.
	IsAtomic bool
}

// CommandName returns the name of the command that selects the tool. It also labels the tool's undo steps.
func (i Info) CommandName() string { return strings.ToLower(i.Name) }

// GestureKind is how pointer input is grouped into calls of [Tool.Apply].
type GestureKind uint8

const (
	// Click applies the tool once, with Start equal to End.
	Click GestureKind = iota
	// Stroke applies the tool to each segment of a drag. All segments form one undo step.
	Stroke
	// Span applies the tool once, after the user has chosen a start cell and an end cell.
	Span
)

// Effect is what a tool changes.
type Effect uint8

const (
	// Paints means that the tool draws on the map with the palette's paint source.
	Paints Effect = iota
	// Erases means that the tool changes the map without the paint source.
	Erases
	// Picks means that the tool changes the palette.
	Picks
	// Selects means that the tool changes the selection.
	Selects
)

func (e Effect) changesMap() bool { return e == Paints || e == Erases }

// Gesture is the input of [Tool.Apply]. The cells of a stroke may be outside the map.
type Gesture struct {
	Start, End tilemap.Point
	// StrokeOrigin is the Start of a stroke's first segment. Other gestures do not use it.
	StrokeOrigin tilemap.Point
	// IsDrag is true if the mouse has moved since its button was pressed.
	IsDrag bool
}

// Result is what an action did that the user may need to be told. It is often zero.
type Result struct {
	// SelectedCellCount is the size of the selection, if the action changed it.
	SelectedCellCount int
	// PickedTileName is set if the action picked a tile from the map.
	PickedTileName string
	// IsClipped is true if a move dropped cells beyond the edge of the map.
	IsClipped bool
	// CopiedImageCount is the number of images that a paste copied from another pack.
	CopiedImageCount int
	// TerrainMismatchCount is the number of cells for which the terrain set has no transition.
	TerrainMismatchCount int
	// Message is a text for the user, such as the output of a script.
	Message string
}

// Hint names a command that is useful in the current state, with a label for the hint line.
type Hint struct{ CommandName, Label string }
