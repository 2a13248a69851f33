package game

import (
	"time"

	"tilery/tilemap"
)

// PresentationEvent is one step in the playback of a turn: a [*Frame], a [Card], a
// [Sound] or a [CursorMove]. The rules cannot observe whether events are recorded,
// and no position depends on them.
type PresentationEvent interface{ isPresentationEvent() }

// Frame is the board at one moment of a turn. [Game.ShowFrame] displays it.
type Frame struct {
	// Duration is how long to show the frame. It is 0 in the frame that ends a turn's
	// events, which has the final board, and exists only if tiles have moved since the previous frame.
	Duration time.Duration
	// Movements are the net moves of tiles since the previous frame, or since the start
	// of the turn, in row order of their targets. Teleports are not included.
	Movements []Movement
	// MessageCount is the number of [Game.Messages] that precede the frame.
	MessageCount int

	presentation *presentation
	journalMark  tilemap.Mark
	loaded       *loadedMap
	display      *Display
}

// Movement says that the tile at To, on the layer named Layer, was at From. A front end
// must not animate it unless [Game.IsVisible] is true for To.
type Movement struct {
	Layer    string
	From, To tilemap.Point
}

// Card is a full-screen page that is shown until the next key. Its strings are not sanitized.
type Card struct {
	Title, Text string
	// MessageCount is the number of [Game.Messages] that precede the card.
	MessageCount int
}

// Sound plays a built-in effect, or a file of the pack. Name is not validated.
type Sound struct{ Name string }

// CursorMove moves the player's cursor to a cell of the map that was current at the time.
type CursorMove struct{ At tilemap.Point }

func (*Frame) isPresentationEvent()     {}
func (Card) isPresentationEvent()       {}
func (Sound) isPresentationEvent()      {}
func (CursorMove) isPresentationEvent() {}

// PresentationEvents returns the events of the start or of the last move, in order. There are
// none unless [Level.RecordsPresentation] is set, and none after an undo or after a move
// that failed or was canceled. A pending turn has its events up to the question, and
// [Game.AnswerQuestion] yields those that follow it. The caller must not modify the slice.
func (g *Game) PresentationEvents() []PresentationEvent {
	if g.presentation == nil {
		return nil
	}
	return g.presentation.events
}

// ShowFrame makes [Game.Map], [Game.Path], [Game.Display], [Game.Visibility] and [Game.IsVisible]
// describe frame. If frame is nil, or is not among [Game.PresentationEvents], they describe
// the current position again, as they do after the next move or undo. No other method is
// affected, so a game can be saved or solved while it shows a frame.
//
// The cost is proportional to the changes between frame and the one shown before.
func (g *Game) ShowFrame(frame *Frame) {
	if frame != nil && frame.presentation != g.presentation {
		frame = nil
	}
	g.journal.Seek(g.getJournalMark(g.shownFrame), g.getJournalMark(frame))
	g.shownFrame = frame
}

// getJournalMark returns the mark of frame, or of the current position if frame is nil.
func (g *Game) getJournalMark(frame *Frame) tilemap.Mark {
	if frame == nil {
		return g.journal.Mark()
	}
	return frame.journalMark
}

// suspendFrame returns the maps to the current position, and returns the frame that was
// shown, or nil. A method that reads the maps starts with: defer g.ShowFrame(g.suspendFrame()).
func (g *Game) suspendFrame() *Frame {
	frame := g.shownFrame
	if frame != nil {
		g.ShowFrame(nil)
	}
	return frame
}

// discardPresentation must precede any change to the position.
func (g *Game) discardPresentation() {
	g.suspendFrame()
	g.presentation = nil
}

// getShownMap returns the map of the shown frame, or else the current map.
func (g *Game) getShownMap() *loadedMap {
	if g.shownFrame != nil {
		return g.shownFrame.loaded
	}
	return g.current.loaded
}

// getShownDisplay returns the display of the shown frame, or else the current one.
func (g *Game) getShownDisplay() *Display {
	if g.shownFrame != nil {
		return g.shownFrame.display
	}
	return g.current.display
}
