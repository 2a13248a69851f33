package tuitest

import (
	"bytes"
	"fmt"
	"image"
	"image/draw"
	"io"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/uniseg"

	"tilery/internal/tui"
	"tilery/internal/tui/graphics"
)

// Emulator is a model of a terminal, as far as images are concerned. It is a [tcell.Tty] that
// answers the probe and decodes what is written to it. It fails the test on an invalid command,
// and on an image that would scroll the screen.
type Emulator struct {
	t        testing.TB
	protocol graphics.Protocol
	input    chan []byte

	mutex      sync.Mutex // guards the fields below
	drained    chan struct{}
	onResize   func()
	size       image.Point
	cellPixels image.Point
	// isDecoding is false if output is only counted.
	isDecoding bool
	byteCount  int

	cursor, savedCursor image.Point
	modes               map[int]bool // the private modes that are set
	sixelPixels         *image.NRGBA
	kitty               kittyState
}

// NewEmulator returns a terminal of size characters, each of cellPixels, that has protocol.
func NewEmulator(t testing.TB, protocol graphics.Protocol, size, cellPixels image.Point) *Emulator {
	e := &Emulator{t: t, protocol: protocol, input: make(chan []byte, 256), isDecoding: true, modes: map[int]bool{}}
	e.kitty = kittyState{images: map[int]*image.NRGBA{}, placements: map[[2]int]kittyPlacement{}}
	e.Resize(size, cellPixels)
	return e
}

// Resize changes the size of the screen and of its font. It keeps the images.
func (e *Emulator) Resize(size, cellPixels image.Point) {
	e.mutex.Lock()
	e.size, e.cellPixels = size, cellPixels
	pixels := image.NewNRGBA(image.Rectangle{Max: tui.MultiplyPoints(size, cellPixels)})
	if e.sixelPixels != nil {
		tui.CopyPixels(pixels, pixels.Rect, e.sixelPixels, image.Point{})
	}
	e.sixelPixels = pixels
	onResize := e.onResize
	e.mutex.Unlock()
	if onResize != nil {
		onResize()
	}
}

// SendInput queues text as the terminal's input.
func (e *Emulator) SendInput(text string) { e.input <- []byte(text) }

// StopDecoding makes the emulator only count its output, for a benchmark.
func (e *Emulator) StopDecoding() {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	e.isDecoding = false
}

// TakeByteCount returns the number of bytes that were written since the previous call.
func (e *Emulator) TakeByteCount() int {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	byteCount := e.byteCount
	e.byteCount = 0
	return byteCount
}

// IsModeSet reports whether the private mode with that number is set.
func (e *Emulator) IsModeSet(mode int) bool {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	return e.modes[mode]
}

// MeasureStoredImages returns the number and the total size of the kitty images in memory.
func (e *Emulator) MeasureStoredImages() (imageCount, byteCount int) {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	for _, stored := range e.kitty.images {
		byteCount += len(stored.Pix)
	}
	return len(e.kitty.images), byteCount
}

// CapturePixels returns the images on the screen. A pixel that shows text is transparent.
// Sixel rounds each channel to a percentage, which changes it by at most 1.
func (e *Emulator) CapturePixels() *image.NRGBA {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	pixels := image.NewNRGBA(e.sixelPixels.Rect)
	copy(pixels.Pix, e.sixelPixels.Pix)
	for _, placement := range e.kitty.placements {
		tui.CopyPixels(pixels, placement.bounds, placement.pixels, placement.sourceOrigin)
	}
	return pixels
}

// Start implements [tcell.Tty].
func (e *Emulator) Start() error {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	e.drained = make(chan struct{})
	return nil
}

// Drain implements [tcell.Tty].
func (e *Emulator) Drain() error {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	close(e.drained)
	return nil
}

// Stop implements [tcell.Tty].
func (e *Emulator) Stop() error { return nil }

// Close implements [tcell.Tty].
func (e *Emulator) Close() error { return nil }

// NotifyResize implements [tcell.Tty].
func (e *Emulator) NotifyResize(callback func()) {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	e.onResize = callback
}

// WindowSize implements [tcell.Tty].
func (e *Emulator) WindowSize() (tcell.WindowSize, error) {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	pixels := e.sixelPixels.Rect.Size()
	return tcell.WindowSize{Width: e.size.X, Height: e.size.Y, PixelWidth: pixels.X, PixelHeight: pixels.Y}, nil
}

// Read implements [tcell.Tty]. data must have room for a whole argument of SendInput.
func (e *Emulator) Read(data []byte) (int, error) {
	e.mutex.Lock()
	drained := e.drained
	e.mutex.Unlock()
	select {
	case chunk := <-e.input:
		return copy(data, chunk), nil
	case <-drained:
		return 0, io.EOF
	}
}

// escapePattern matches a control sequence, an operating system command or a short escape sequence.
var escapePattern = regexp.MustCompile(`^\x1b(?:\[([0-?]*)[ -/]*([@-~])|\][^\a\x1b]*(?:\a|\x1b\\)|[ -/]*[0-~])`)

// Write implements [tcell.Tty]. data must hold whole sequences.
func (e *Emulator) Write(data []byte) (int, error) {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	e.byteCount += len(data)
	for rest := data; e.isDecoding && len(rest) > 0; {
		var err error
		rest, err = e.decodeToken(rest)
		if err != nil {
			e.t.Errorf("invalid output to the terminal: %v", err)
			break
		}
	}
	return len(data), nil
}

// decodeToken handles the sequence or the glyph at the start of data, and returns what follows it.
func (e *Emulator) decodeToken(data []byte) (rest []byte, err error) {
	if bytes.HasPrefix(data, []byte("\x1b_G")) || bytes.HasPrefix(data, []byte("\x1bP")) {
		command, rest, isTerminated := bytes.Cut(data, []byte("\x1b\\"))
		switch {
		case !isTerminated:
			return nil, fmt.Errorf("%.20q has no terminator", data)
		case data[1] == 'P' && e.protocol == graphics.Sixel:
			return rest, e.decodeSixel(string(command[2:]))
		case data[1] == '_' && e.protocol == graphics.Kitty:
			return rest, e.decodeKitty(string(command[3:]))
		}
		return rest, nil
	}
	if data[0] == '\x1b' {
		match := escapePattern.FindSubmatch(data[:min(len(data), 256)])
		if match == nil {
			return nil, fmt.Errorf("%.20q is not an escape sequence", data)
		}
		e.handleEscape(string(match[0]), string(match[1]), string(match[2]))
		return data[len(match[0]):], nil
	}
	glyph, rest, width, _ := uniseg.FirstGraphemeCluster(data, -1)
	if glyph[0] == '\b' {
		e.cursor.X--
	}
	cells := image.Rect(0, 0, width, 1).Add(e.cursor)
	draw.Draw(e.sixelPixels, tui.ScaleRectangle(cells, e.cellPixels), image.Transparent, image.Point{}, draw.Src)
	e.cursor.X += width
	return rest, nil
}

// handleEscape handles sequence. For a control sequence, parameters and finalByte are its parts.
func (e *Emulator) handleEscape(sequence, parameters, finalByte string) {
	numbers := parseParameters(strings.TrimPrefix(parameters, "?"))
	switch {
	case sequence == "\x1b7":
		e.savedCursor = e.cursor
	case sequence == "\x1b8":
		e.cursor = e.savedCursor
	case sequence == "\x1b[c" && e.protocol == graphics.Sixel:
		e.SendInput("\x1b[?63;1;4;22c")
	case sequence == "\x1b[c":
		e.SendInput("\x1b[?62;22c")
	case sequence == "\x1b[16t":
		e.SendInput(fmt.Sprintf("\x1b[6;%d;%dt", e.cellPixels.Y, e.cellPixels.X))
	case sequence == "\x1b[?1016$p":
		e.SendInput("\x1b[?1016;2$y")
	case sequence == "\x1b[?1;1;0S":
		e.SendInput("\x1b[?1;0;256S")
	case finalByte == "H":
		e.cursor = image.Pt(max(numbers[len(numbers)-1]-1, 0), max(numbers[0]-1, 0))
	case finalByte == "J":
		clear(e.sixelPixels.Pix) // kitty images stay, as on a terminal that needs them to be deleted
	case finalByte == "h" || finalByte == "l":
		e.modes[numbers[0]] = finalByte == "h"
	}
}

// parseParameters returns the numbers in a list with semicolons. An empty one is 0.
func parseParameters(list string) (numbers []int) {
	for field := range strings.SplitSeq(list, ";") {
		number, _ := strconv.Atoi(field)
		numbers = append(numbers, number)
	}
	return numbers
}
