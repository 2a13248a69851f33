package terminal

import (
	"image"
	"io"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gdamore/tcell/v2"

	"tilery/internal/must"
	"tilery/internal/tui/graphics"
)

func TestSelectProtocol(t *testing.T) {
	for environment, expected := range map[string]graphics.Protocol{
		"TERM=xterm-kitty":                     autoProtocol,
		"TILERY_GRAPHICS=auto TERM=foot":       autoProtocol,
		"TILERY_GRAPHICS=text":                 graphics.Text,
		"TILERY_GRAPHICS=sixel TMUX=1":         graphics.Sixel,
		"TILERY_GRAPHICS=auto TMUX=1":          graphics.Text,
		"TERM=tmux-256color":                   graphics.Text,
		"TERM=screen.xterm-256color":           graphics.Text,
		"TERM=linux":                           graphics.Text,
		"TERM=xterm-kitty NO_COLOR=1":          graphics.Text,
		"TERM=xterm-kitty TILERY_ASCII=1":      graphics.Text,
		"TILERY_GRAPHICS=iterm TERM=xterm-256": "",
	} {
		variables := map[string]string{}
		for assignment := range strings.FieldsSeq(environment) {
			name, value, _ := strings.Cut(assignment, "=")
			variables[name] = value
		}
		actual, err := selectProtocol(func(name string) string { return variables[name] })
		if actual != expected || (err != nil) != (expected == "") {
			t.Errorf("%s gives %q and %v, expected %q", environment, actual, err, expected)
		}
	}
}

func TestFilterKeepsKeysWhereverInputIsSplit(t *testing.T) {
	const input = "a" + kittyReply + "\x1b[A\x1b[?62;4cé\x1b[?1;0;16S\x1b[6;19;9t\x1b[?1016;2$y\x1b[?62;4c\x1b[<0;95;40M\x1b[1;2Sz\x1b"
	const expected = "a\x1b[Aé\x1b[<0;11;3M\x1b[1;2Sz\x1b"
	expectedProbe := probe{
		requested: autoProtocol, roundsEnded: 2, isComplete: true,
		hasKitty: true, hasSixel: true, hasPixelMouse: true, cellPixels: image.Pt(9, 19), sixelColorCount: 16,
	}
	for splitIndex := range len(input) {
		filter := inputFilter{probe: newProbe(autoProtocol), mouseCellPixels: image.Pt(9, 19)}
		first, _ := filter.filterInput([]byte(input[:splitIndex]))
		second, _ := filter.filterInput([]byte(input[splitIndex:]))
		actual := strings.Replace(string(first)+string(second), "\x1b\\", "", 1) // which tcell ignores
		if actual != expected || filter.probe != expectedProbe {
			t.Errorf("a split at %d gives %q and %+v", splitIndex, actual, filter.probe)
		}
	}
}

func TestFilterDoesNotDelayKeysAfterEsc(t *testing.T) {
	var filter inputFilter
	for _, key := range []string{"\x1b", "[", "\x1b", "_", "\x1b", "\x1b[B"} {
		if actual, _ := filter.filterInput([]byte(key)); string(actual) != key {
			t.Errorf("%q became %q", key, actual)
		}
	}
}

// scriptedTty is a terminal that sends only what the test puts in input.
type scriptedTty struct {
	tcell.Tty
	input  chan string
	mutex  sync.Mutex
	output strings.Builder
}

func (s *scriptedTty) Start() error { return nil }

func (s *scriptedTty) WindowSize() (tcell.WindowSize, error) {
	return tcell.WindowSize{Width: 80, Height: 24, PixelWidth: 970, PixelHeight: 630}, nil
}

func (s *scriptedTty) Read(data []byte) (int, error) { return copy(data, <-s.input), nil }

func (s *scriptedTty) Write(data []byte) (int, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.output.Write(data)
}

func readString(t *testing.T, reader io.Reader, length int) string {
	data := make([]byte, length)
	must.Get(io.ReadFull(reader, data))(t)
	return string(data)
}

func TestTerminalWithoutGraphicsGetsOneRoundAndNoDelay(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		tty := &scriptedTty{input: make(chan string, 1)}
		tty.input <- "x\x1b[?1;2cy"
		probed, startTime := newConnection(tty, autoProtocol), time.Now()
		must.Do(t, probed.runProbe(probeTimeout))
		replies := probed.getProbe()
		if time.Since(startTime) != 0 || replies.getProtocol() != graphics.Text || tty.output.String() != kittyQuery+deviceAttributesQuery {
			t.Errorf("the probe took %v, sent %q and found %+v", time.Since(startTime), tty.output.String(), replies)
		}
		if keys := readString(t, probed, 2); keys != "xy" {
			t.Errorf("the keys are %q", keys)
		}
	})
}

func TestLateRepliesEnableGraphicsAndLoseNoKeys(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		tty := &scriptedTty{input: make(chan string, 2)}
		tty.input <- "a"
		probed, startTime := newConnection(tty, autoProtocol), time.Now()
		must.Do(t, probed.runProbe(probeTimeout))
		if time.Since(startTime) != probeTimeout || probed.getProbe().isComplete {
			t.Errorf("the probe took %v and found %+v", time.Since(startTime), probed.getProbe())
		}
		tty.input <- "b\x1b[?63;4c"
		tty.input <- "\x1b[?1;0;1024S\x1b[6;25;11t\x1b[?1016;0$y\x1b[?63;4cc"
		if keys := readString(t, probed, 3); keys != "abc" {
			t.Errorf("the keys are %q", keys)
		}
		<-probed.changes
		replies := probed.getProbe()
		if replies.getProtocol() != graphics.Sixel || replies.hasPixelMouse || replies.sixelColorCount != maxSixelColorCount {
			t.Errorf("the probe found %+v", replies)
		}
		// The window has padding, so the reply is better than 970/80 by 630/24.
		if cellPixels := probed.measureCellPixels(); cellPixels != image.Pt(11, 25) {
			t.Errorf("a cell has %v pixels", cellPixels)
		}
	})
}
