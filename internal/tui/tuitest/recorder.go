package tuitest

import "tilery/internal/tui"

// Recorder is a page that records the events that it receives.
type Recorder struct {
	Events []tui.Event
	draw   func(tui.Canvas)
}

// PushRecorder pushes a new Recorder, which calls draw to draw itself unless that is nil.
func (term *Terminal) PushRecorder(draw func(tui.Canvas)) *Recorder {
	recorder := &Recorder{draw: draw}
	term.PushPage(recorder)
	return recorder
}

// Draw implements [tui.Page].
func (r *Recorder) Draw(canvas tui.Canvas) {
	if r.draw != nil {
		r.draw(canvas)
	}
}

// HandleEvent implements [tui.Page].
func (r *Recorder) HandleEvent(event tui.Event) { r.Events = append(r.Events, event) }
