package terminal

import (
	"bytes"
	"image"
	"io"
	"sync"
	"time"

	"github.com/gdamore/tcell/v2"

	"tilery/internal/tui/graphics"
)

// connection is the [tcell.Tty] of a terminal that may have graphics. It stands between tcell and
// the real one to do what tcell cannot: read the replies to the probe, read mouse positions in
// pixels, and send a frame's text and images in one write.
type connection struct {
	tcell.Tty
	// changes receives a value when the terminal is resized, or says something new about itself.
	changes chan struct{}

	// These belong to the one goroutine that reads.
	isStarted   bool
	pendingRead chan readResult // a read that the probe has started and not finished, or nil
	input       bytes.Buffer    // filtered, and not yet read by tcell
	readErr     error           // follows input

	mutex     sync.Mutex // guards the fields below, and writes
	filter    inputFilter
	isResized bool
	frame     *bytes.Buffer // collects tcell's output during a frame, or nil
	buffer    bytes.Buffer
}

type readResult struct {
	data []byte
	err  error
}

func newConnection(tty tcell.Tty, requested graphics.Protocol) *connection {
	return &connection{Tty: tty, changes: make(chan struct{}, 1), filter: inputFilter{probe: newProbe(requested)}}
}

// runProbe queries the terminal, and waits for its replies for at most timeout. It must precede
// tcell's Init. It leaves the terminal in raw mode, so that a late reply is not echoed, and it
// keeps the keys that were typed meanwhile for Read.
func (c *connection) runProbe(timeout time.Duration) error {
	if err := c.Start(); err != nil {
		return err
	}
	c.writeString(c.filter.probe.getFirstQuery())
	timer := time.NewTimer(timeout)
	defer timer.Stop()
	for !c.getProbe().isComplete && c.readErr == nil {
		results := make(chan readResult, 1)
		go func() { results <- c.readChunk() }()
		select {
		case result := <-results:
			c.filterChunk(result)
		case <-timer.C:
			c.pendingRead = results
			return nil
		}
	}
	return nil
}

func (c *connection) readChunk() readResult {
	data := make([]byte, 4096)
	byteCount, err := c.Tty.Read(data)
	return readResult{data[:byteCount], err}
}

func (c *connection) filterChunk(chunk readResult) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	previous := c.filter.probe
	input, query := c.filter.filterInput(chunk.data)
	c.input.Write(input)
	c.readErr = chunk.err
	if query != "" {
		_, _ = io.WriteString(c.Tty, query) // a broken terminal also fails the next read
	}
	if c.filter.probe != previous && c.filter.probe.isComplete {
		c.notifyChange()
	}
}

func (c *connection) notifyChange() {
	select {
	case c.changes <- struct{}{}:
	default:
	}
}

// Start implements [tcell.Tty]. It does nothing if the probe has started the terminal.
func (c *connection) Start() error {
	if c.isStarted {
		return nil
	}
	err := c.Tty.Start()
	c.isStarted = err == nil
	return err
}

// Stop implements [tcell.Tty].
func (c *connection) Stop() error {
	if !c.isStarted {
		return nil
	}
	c.isStarted = false
	c.pendingRead = nil
	c.readErr = nil
	return c.Tty.Stop()
}

// Read implements [tcell.Tty]. It returns no bytes if the terminal sent only replies.
func (c *connection) Read(data []byte) (int, error) {
	switch {
	case c.input.Len() > 0 || c.readErr != nil:
	case c.pendingRead != nil:
		c.filterChunk(<-c.pendingRead)
		c.pendingRead = nil
	default:
		c.filterChunk(c.readChunk())
	}
	if c.input.Len() > 0 {
		return c.input.Read(data)
	}
	return 0, c.readErr
}

// NotifyResize implements [tcell.Tty], but never calls callback. That would make tcell write all
// cells again on another goroutine, which erases sixel images.
func (c *connection) NotifyResize(callback func()) {
	if callback == nil {
		c.Tty.NotifyResize(nil)
		return
	}
	c.Tty.NotifyResize(func() {
		c.mutex.Lock()
		c.isResized = true
		c.mutex.Unlock()
		c.notifyChange()
	})
}

// takeResize reports whether the terminal has been resized since the previous call.
func (c *connection) takeResize() bool {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	isResized := c.isResized
	c.isResized = false
	return isResized
}

// Write implements [tcell.Tty].
func (c *connection) Write(data []byte) (int, error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.frame != nil {
		return c.frame.Write(data)
	}
	return c.Tty.Write(data)
}

// writeString ignores errors as tcell does, because a broken terminal also fails the next read.
func (c *connection) writeString(output string) { _, _ = c.Write([]byte(output)) }

// writeFrame calls showText, which makes tcell write a frame, and adds imageOutput to that frame.
func (c *connection) writeFrame(showText func(), imageOutput []byte) {
	const endSynchronizedUpdate = "\x1b[?2026l"
	c.mutex.Lock()
	c.buffer.Reset()
	c.frame = &c.buffer
	c.mutex.Unlock()

	showText()

	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.frame = nil
	if len(imageOutput) > 0 {
		text, isSynchronized := bytes.CutSuffix(c.buffer.Bytes(), []byte(endSynchronizedUpdate))
		c.buffer.Truncate(len(text))
		c.buffer.WriteString(saveCursor)
		c.buffer.Write(imageOutput)
		c.buffer.WriteString(restoreCursor)
		if isSynchronized {
			c.buffer.WriteString(endSynchronizedUpdate)
		}
	}
	_, _ = c.buffer.WriteTo(c.Tty)
}

func (c *connection) getProbe() probe {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return c.filter.probe
}

// measureCellPixels returns the size of a character cell, or zero if it is unknown. The window's
// size is current, but on some terminals it includes padding, so it is used only if it divides
// exactly or the terminal has not reported a cell size.
func (c *connection) measureCellPixels() image.Point {
	reported := c.getProbe().cellPixels
	window, err := c.WindowSize()
	if err != nil || window.Width == 0 || window.Height == 0 {
		return reported
	}
	quotient := checkCellPixels(image.Pt(window.CellDimensions()))
	isExact := window.PixelWidth%window.Width == 0 && window.PixelHeight%window.Height == 0
	if quotient != (image.Point{}) && (isExact || reported == image.Point{}) {
		return quotient
	}
	return reported
}

// setPixelMouse makes the terminal report mouse positions in pixels, which the filter converts
// to cells of cellPixels. If that is zero, it makes the terminal report cells.
func (c *connection) setPixelMouse(cellPixels image.Point) {
	c.mutex.Lock()
	wasEnabled := c.filter.mouseCellPixels != image.Point{}
	c.filter.mouseCellPixels = cellPixels
	c.mutex.Unlock()
	if cellPixels != (image.Point{}) {
		c.writeString("\x1b[?1016h")
	} else if wasEnabled {
		c.writeString("\x1b[?1016l\x1b[?1006h") // the first also resets tcell's mode on some terminals
	}
}

// takePixelOffset returns where, inside cell, the mouse was for tcell's next mouse event.
func (c *connection) takePixelOffset(cell image.Point) (offset image.Point, ok bool) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return c.filter.takePixelOffset(cell)
}
