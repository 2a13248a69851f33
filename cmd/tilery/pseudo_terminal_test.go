//go:build unix

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/creack/pty"

	"tilery/internal/must"
)

const (
	terminalWidth, terminalHeight = 80, 24
	terminalTimeout               = 20 * time.Second

	keyEscape = "\x1b"
	keyRight  = "\x1b[C"
	keyF5     = "\x1b[15~"
	keyCtrlE  = "\x05"
	keyCtrlS  = "\x13"
)

// pseudoTerminal runs the real program on a pseudo-terminal, and collects its output.
type pseudoTerminal struct {
	t       *testing.T
	process *exec.Cmd
	master  *os.File
	// outputArrived receives a value after each read, unless one is waiting already.
	outputArrived chan struct{}

	mutex  sync.Mutex
	output []byte
}

// startOnTerminal runs tilery with arguments in directory, which also holds its state and configuration.
func startOnTerminal(t *testing.T, directory string, arguments ...string) *pseudoTerminal {
	t.Helper()
	return startOnTerminalAfter(t, ":", directory, arguments...)
}

// startOnTerminalAfter first runs shellCommand in the shell that the program then replaces.
func startOnTerminalAfter(t *testing.T, shellCommand, directory string, arguments ...string) *pseudoTerminal {
	t.Helper()
	process := exec.Command("sh", append([]string{"-c", shellCommand + `; exec tilery "$@"`, "sh"}, arguments...)...)
	process.Dir = directory
	process.Env = append(os.Environ(), "TERM=xterm-256color", "LC_ALL=C.UTF-8", "TILERY_SOUND=off",
		"XDG_STATE_HOME="+filepath.Join(directory, ".state"), "XDG_CONFIG_HOME="+filepath.Join(directory, ".config"))
	master, err := pty.StartWithSize(process, &pty.Winsize{Rows: terminalHeight, Cols: terminalWidth})
	if err != nil {
		t.Skip(err)
	}
	t.Cleanup(func() {
		_ = process.Process.Kill()
		_ = process.Wait()
		master.Close()
	})
	term := &pseudoTerminal{t: t, process: process, master: master, outputArrived: make(chan struct{}, 1)}
	go term.collectOutput()
	return term
}

func (term *pseudoTerminal) collectOutput() {
	chunk := make([]byte, 1<<16)
	for {
		byteCount, err := term.master.Read(chunk)
		term.mutex.Lock()
		term.output = append(term.output, chunk[:byteCount]...)
		term.mutex.Unlock()
		select {
		case term.outputArrived <- struct{}{}:
		default:
		}
		if err != nil {
			return
		}
	}
}

func (term *pseudoTerminal) getOutput() string {
	term.mutex.Lock()
	defer term.mutex.Unlock()
	return string(term.output)
}

// outputTokenPattern matches a cursor movement, any other control sequence, or one character.
var outputTokenPattern = regexp.MustCompile(`\x1b\[(\d+);(\d+)H|\x1b\[[ -?]*[@-~]|\x1b\][^\a\x1b]*(?:\a|\x1b\\)|\x1b[()]?.|.`)

// renderScreen replays the output. tcell only moves the cursor and writes characters.
func (term *pseudoTerminal) renderScreen() string {
	var cells [terminalHeight][terminalWidth]string
	x, y := 0, 0
	for _, match := range outputTokenPattern.FindAllStringSubmatch(term.getOutput(), -1) {
		if isCursorMovement := match[1] != ""; isCursorMovement {
			y = must.Get(strconv.Atoi(match[1]))(term.t) - 1
			x = must.Get(strconv.Atoi(match[2]))(term.t) - 1
		} else if match[0][0] >= ' ' && x < terminalWidth {
			cells[y][x] = match[0]
			x++
		}
	}
	var screen strings.Builder
	for _, row := range cells {
		screen.WriteString(strings.Join(row[:], "") + "\n")
	}
	return screen.String()
}

// typeAndWait sends keys, and waits until the screen contains expected.
func (term *pseudoTerminal) typeAndWait(keys, expected string) {
	term.t.Helper()
	must.Get(term.master.WriteString(keys))(term.t)
	timeout := time.After(terminalTimeout)
	for !strings.Contains(term.renderScreen(), expected) {
		select {
		case <-term.outputArrived:
		case <-timeout:
			term.t.Fatalf("after %q the screen lacks %q:\n%s", keys, expected, term.renderScreen())
		}
	}
}

func (term *pseudoTerminal) waitForText(expected string) {
	term.t.Helper()
	term.typeAndWait("", expected)
}
