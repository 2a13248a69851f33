package command

import (
	"tilery/editor/pixel"
	"tilery/editor/tools"
	"tilery/tilemap"
)

// PixelEditor is an open pixel editor, as a front end sees it.
type PixelEditor interface {
	// Context returns the editor's own commands, toolbox and status. Its document is the current
	// frame, and it has no checker or solver. The front end must set its UI, whose Quit closes the pixel editor.
	Context() *Context
	Drawing() *pixel.Drawing
	// View returns the display settings, which the front end applies.
	View() *PixelView
	// ListHints returns the entries of the hint line, most useful first.
	ListHints() []tools.Hint
	// HandlePaste starts a paste of rows of symbols from the system clipboard.
	HandlePaste(text string) error
	// AdaptStatus rewords a status of the map tools for pixels. Call it before showing the status.
	AdaptStatus()
	// RunTick updates the recovery log. Call it periodically.
	RunTick()
	// Close must be called last. Work that was neither applied nor discarded stays in the recovery directory.
	Close()
}

// PixelView is what a front end needs, besides the drawing, to show a [PixelEditor].
type PixelView struct {
	Target pixel.Target
	// FileName is the name of the file that receives the sprite.
	FileName string
	// CellSize is the size of a map cell in pixels, which is the period of the tiled preview.
	CellSize tilemap.Point
	// Magnification is the height of a pixel in rows, or 0 for the largest that fits.
	Magnification int
	// ShownMagnification is the one in effect. The front end sets it.
	ShownMagnification int
	ShowOnionSkin      bool
	// ShowSymbols draws each pixel's symbol on it.
	ShowSymbols bool
	// IsPaused makes the preview show the current frame instead of the animation.
	IsPaused bool
}

// MaxMagnification is the largest value of [PixelView.Magnification].
const MaxMagnification = 4
