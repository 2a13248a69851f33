package command

import (
	"tilery/editor/dialog"
	"tilery/editor/tools"
	"tilery/editor/workspace"
	"tilery/game"
	"tilery/player"
	"tilery/tilemap"
	"tilery/tilemap/mapfile"
)

// UI is what commands need from a front end.
type UI interface {
	dialog.Presenter
	// StartPlaytest shows the player, and returns at once.
	StartPlaytest(Playtest)
	// ShowPixelEditor covers the map with editor until that quits, and returns at once.
	ShowPixelEditor(editor PixelEditor)
	// ShowSheetPicker shows the toolbox's sheet picker, and returns at once. If the user accepts
	// a selection, it closes and calls onSelect as a user action.
	ShowSheetPicker(title string, onSelect func(tools.SheetSelection) error)
	// ZoomArt changes the scale of the art by one step, or enters or leaves the art view. It returns
	// false if the step is one between the glyph view and the overviews, which is left to the caller.
	ZoomArt(isZoomingIn bool) (isHandled bool)
	// ToggleArt switches between art and glyphs. The error says why art cannot be shown.
	ToggleArt() error
	// EditFile runs the user's text editor on osPath, and returns when it exits. line may be 0.
	EditFile(osPath string, line int) error
	// SetClipboard puts text on the system clipboard.
	SetClipboard(text string)
	// RunInBackground is a [diagnostics.Runner]. It delays onDone while a dialog is open.
	RunInBackground(work func() (onDone func()))
	// ReportProgress is a [document.ProgressFunc]. Its error matches [context.Canceled], and is
	// returned for the rest of the user action.
	ReportProgress(label string, doneCount, totalCount int) error
	Quit()
}

// Playtest is a request to play the maps as they are in the editor.
type Playtest struct {
	// File is the map on which the game starts.
	File *mapfile.File
	// BuildLevel returns the level with all edits so far. printLine receives the output of scripts.
	BuildLevel func(printLine func(string)) (game.Level, error)
	// Moves, if not nil, are played back with seed 0.
	Moves []game.Move
	// StartsAtCursor is true if the player is moved to the cursor, so a recording would not replay.
	StartsAtCursor bool
	// ParamsSummary lists the params that differ from the map's. If it is not "", a recording would not replay.
	ParamsSummary string
	// Cursor, if not nil, is the initial cursor position in a game that is played with a cursor.
	Cursor *tilemap.Point
	// OpenErrorLocation shows the user the source of a script error. Call it after the playtest has ended.
	OpenErrorLocation func(*player.ErrorLocation) error
}

// ConversionProgress is [UI.ReportProgress] without the label. After an error from it, a conversion
// returns that error and changes no file.
type ConversionProgress = func(doneCount, totalCount int) error

// Formats converts between maps and the formats of other programs. The zero value has no formats.
type Formats struct {
	// ImportExtensions and ExportExtensions are in lower case, as in ".tmx".
	ImportExtensions, ExportExtensions []string
	// Import converts the file at source to a map or a pack at destination, or next to source if
	// destination is "". flags are those of `tilery import`. It returns the path of the first map,
	// or "" if source is a tileset.
	// If the destination exists, the error matches [io/fs.ErrExist].
	Import func(source, destination string, flags []string, reportProgress ConversionProgress) (level string, warnings []string, err error)
	// Export writes file in the format that the extension of destination selects. If destination
	// exists and force is false, the error matches [io/fs.ErrExist].
	Export func(file *mapfile.File, destination string, force bool, reportProgress ConversionProgress) (warnings []string, err error)
	// ExportPage is Export for a web page of the snapshot's pack. It may take a minute, and may run on any goroutine.
	ExportPage func(snapshot workspace.Snapshot, destination string, force bool) (warnings []string, err error)
}

// ListOpenableExtensions returns the extensions of all files that the editor can open.
func (f Formats) ListOpenableExtensions() []string {
	return append([]string{".yaml", ".yml", ".zip"}, f.ImportExtensions...)
}
