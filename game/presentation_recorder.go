package game

import (
	"cmp"
	"slices"
	"time"

	"tilery/tilemap"
)

// The limits on the presentation events of one turn. Events beyond them are dropped, and the
// turn continues. The last cursor move replaces the previous one instead.
const (
	MaxFrames      = 1000
	MaxCards       = 256
	MaxSounds      = 256
	MaxCursorMoves = 1000
	MaxMovements   = 1 << 16 // in all frames together
)

// presentation is the events of one turn, and the state for recording them.
type presentation struct {
	events []PresentationEvent
	// origins has the cell at the previous frame of each tile that has moved since.
	origins      map[tileLocation]tileOrigin
	originBuffer []tileOrigin

	frameCount, cardCount, soundCount, cursorMoveCount, movementCount int
	lastCursorMoveIndex                                               int // in events
}

// tileOrigin is where a tile was. The zero value means that it is not known.
type tileOrigin struct {
	tile *tilemap.Tile
	at   tilemap.Point
}

// beginRecording makes the running turn record events, if the level asks for them.
func (t *Turn) beginRecording() {
	if g := t.game; g.level.RecordsPresentation && !g.quiet && !g.isReplaying {
		t.recording = &presentation{}
	}
}

// endRecording stops recording. If keepsEvents is true, they become the game's.
func (t *Turn) endRecording(keepsEvents bool) {
	if t.recording != nil && keepsEvents {
		if frame := t.captureFrame(0); len(frame.Movements) > 0 {
			t.recording.events = append(t.recording.events, frame)
		}
		t.game.presentation = t.recording
	}
	t.recording = nil
}

// AddFrame adds a [Frame] of the board as it is now. duration must be positive.
func (t *Turn) AddFrame(duration time.Duration) {
	if p := t.recording; p != nil && p.frameCount < MaxFrames {
		p.frameCount++
		p.events = append(p.events, t.captureFrame(duration))
	}
}

// AddCard adds a [Card].
func (t *Turn) AddCard(title, text string) {
	if p := t.recording; p != nil && p.cardCount < MaxCards {
		p.cardCount++
		p.events = append(p.events, Card{Title: title, Text: text, MessageCount: len(t.game.messages)})
	}
}

// AddSound adds a [Sound].
func (t *Turn) AddSound(name string) {
	if p := t.recording; p != nil && p.soundCount < MaxSounds {
		p.soundCount++
		p.events = append(p.events, Sound{Name: name})
	}
}

// AddCursorMove adds a [CursorMove], unless the active map is not the current one.
func (t *Turn) AddCursorMove(at tilemap.Point) {
	p := t.recording
	if p == nil || t.activeMap() != t.game.current.loaded {
		return
	}
	if p.cursorMoveCount == MaxCursorMoves {
		p.events = slices.Delete(p.events, p.lastCursorMoveIndex, p.lastCursorMoveIndex+1)
	} else {
		p.cursorMoveCount++
	}
	p.lastCursorMoveIndex = len(p.events)
	p.events = append(p.events, CursorMove{At: at})
}

// MergeFramesAfter must be called after the journal's changes since mark have been replaced
// by equivalent ones. The frames among those changes then show the board as it is now.
func (t *Turn) MergeFramesAfter(mark tilemap.Mark) {
	if t.recording == nil {
		return
	}
	for _, event := range t.recording.events {
		if frame, isFrame := event.(*Frame); isFrame && frame.journalMark > mark {
			frame.journalMark = t.game.journal.Mark()
			frame.Movements = nil
		}
	}
}

// captureFrame returns a frame of the current board, with the movements since the previous one.
func (t *Turn) captureFrame(duration time.Duration) *Frame {
	g, p := t.game, t.recording
	frame := &Frame{
		Duration: duration, MessageCount: len(g.messages),
		presentation: p, journalMark: g.journal.Mark(), loaded: g.current.loaded, display: g.current.display,
	}
	m := frame.loaded.m
	for location, origin := range p.origins {
		// A script may have erased or replaced the tile since it moved.
		if location.layer.Map() == m && location.at != origin.at && location.layer.Tile(location.at) == origin.tile {
			frame.Movements = append(frame.Movements, Movement{Layer: location.layer.Name(), From: origin.at, To: location.at})
		}
	}
	slices.SortFunc(frame.Movements, func(a, b Movement) int {
		return cmp.Or(tilemap.CompareRowOrder(a.To, b.To), cmp.Compare(a.Layer, b.Layer))
	})
	p.movementCount += len(frame.Movements)
	p.origins = nil
	return frame
}

// recordMoves records that the tiles of layer have made moves, all at once.
func (p *presentation) recordMoves(layer *tilemap.Layer, moves ...tilemap.CellMove) {
	if p.origins == nil {
		p.origins = map[tileLocation]tileOrigin{}
	}
	p.originBuffer = p.originBuffer[:0]
	for _, move := range moves {
		source := tileLocation{layer, move.From}
		p.originBuffer = append(p.originBuffer, p.origins[source])
		delete(p.origins, source)
	}
	for i, move := range moves {
		origin := p.originBuffer[i]
		if tile := layer.Tile(move.To); tile != origin.tile {
			origin = tileOrigin{tile, move.From}
		}
		if p.movementCount+len(p.origins) < MaxMovements {
			p.origins[tileLocation{layer, move.To}] = origin
		}
	}
}

// forgetOrigin records that the tile at location has not come there by a move. p may be nil.
func (p *presentation) forgetOrigin(location tileLocation) {
	if p != nil {
		delete(p.origins, location)
	}
}
