//go:build unix

package terminal_test

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/creack/pty"
	"golang.org/x/term"

	"tilery/internal/tui"
	"tilery/internal/tui/externaleditor"
	"tilery/internal/tui/terminal"
)

// closeMarkerVariable names the file that the child process creates when its page
// closes. If it is set, the test binary acts as that child.
const closeMarkerVariable = "TERMINAL_TEST_CLOSE_MARKER"

const outputTimeout = 30 * time.Second

func TestMain(m *testing.M) {
	if os.Getenv(closeMarkerVariable) == "" {
		os.Exit(m.Run())
	}
	err := terminal.Run(func(screen *tui.Screen) error {
		screen.PushPage(&childPage{screen, "ready"})
		return nil
	})
	fmt.Println("ended:", err)
}

// childPage is the only page of the child process.
type childPage struct {
	screen *tui.Screen
	text   string
}

func (p *childPage) Draw(canvas tui.Canvas) { canvas.DrawText(0, 0, p.text, canvas.Theme.Plain) }

func (p *childPage) OnClose() { _ = os.WriteFile(os.Getenv(closeMarkerVariable), nil, 0o600) }

func (p *childPage) HandleEvent(event tui.Event) {
	switch event {
	case tui.Key("q"):
		p.screen.CloseAllPages()
	case tui.Key("p"):
		panic("in a page")
	case tui.Key("g"):
		p.screen.RunInBackground(func() { panic("in the background") })
	case tui.Key("e"):
		p.text = fmt.Sprint("edited:", externaleditor.EditFile(p.screen, "file", 1))
	}
}

// childProcess is the test binary, running a childPage on a pseudo-terminal.
type childProcess struct {
	t               *testing.T
	command         *exec.Cmd
	master          *os.File
	initialState    *term.State
	closeMarkerPath string

	outputChunks chan []byte
	output       []byte
	matchedEnd   int // the offset in output after the last text that was awaited
}

// startChild starts the child with editor as its $VISUAL, and waits for its first frame.
func startChild(t *testing.T, editor string) *childProcess {
	master, tty, err := pty.Open()
	if err != nil {
		t.Skip(err)
	}
	t.Cleanup(func() {
		tty.Close()
		master.Close()
	})
	if err := pty.Setsize(master, &pty.Winsize{Rows: 24, Cols: 80}); err != nil {
		t.Fatal(err)
	}
	child := &childProcess{t: t, master: master, closeMarkerPath: filepath.Join(t.TempDir(), "closed"), outputChunks: make(chan []byte, 1024)}
	child.initialState = child.getState()
	child.command = exec.CommandContext(t.Context(), os.Args[0])
	child.command.Env = append(os.Environ(), closeMarkerVariable+"="+child.closeMarkerPath, "TERM=xterm-256color", "VISUAL="+editor)
	child.command.Stdin, child.command.Stdout, child.command.Stderr = tty, tty, tty
	child.command.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true}
	if err := child.command.Start(); err != nil {
		t.Fatal(err)
	}
	go child.readOutput()
	child.waitForOutput("ready")
	child.assertModes(true)
	return child
}

func (c *childProcess) readOutput() {
	for {
		buffer := make([]byte, 4096)
		byteCount, err := c.master.Read(buffer)
		if err != nil {
			return
		}
		c.outputChunks <- buffer[:byteCount]
	}
}

// waitForOutput waits until text follows the text that was last awaited.
func (c *childProcess) waitForOutput(text string) {
	c.t.Helper()
	timeout := time.After(outputTimeout)
	for {
		if index := bytes.Index(c.output[c.matchedEnd:], []byte(text)); index >= 0 {
			c.matchedEnd += index + len(text)
			return
		}
		select {
		case chunk := <-c.outputChunks:
			c.output = append(c.output, chunk...)
		case <-timeout:
			c.t.Fatalf("expected %q in %q", text, c.output[c.matchedEnd:])
		}
	}
}

func (c *childProcess) typeText(text string) {
	if _, err := c.master.WriteString(text); err != nil {
		c.t.Fatal(err)
	}
}

func (c *childProcess) sendSignal(signal syscall.Signal) {
	if err := c.command.Process.Signal(signal); err != nil {
		c.t.Fatal(err)
	}
}

func (c *childProcess) waitUntilStopped() {
	c.t.Helper()
	var status syscall.WaitStatus
	_, err := syscall.Wait4(c.command.Process.Pid, &status, syscall.WUNTRACED, nil)
	if err != nil || status.Exited() || status.Signaled() {
		c.t.Fatalf("the child did not stop: status %v, error %v", status, err)
	}
}

func (c *childProcess) getState() *term.State {
	state, err := term.GetState(int(c.master.Fd()))
	if err != nil {
		c.t.Fatal(err)
	}
	return state
}

// assertModes checks the alternate screen, mouse reporting and bracketed paste, as
// of the text that was last awaited.
func (c *childProcess) assertModes(expectedOn bool) {
	c.t.Helper()
	output := string(c.output[:c.matchedEnd])
	for _, mode := range []string{"1049", "1000", "1002", "1003", "1006", "2004"} {
		isOn := strings.LastIndex(output, "?"+mode+"h") > strings.LastIndex(output, "?"+mode+"l")
		if isOn != expectedOn {
			c.t.Errorf("mode %s is on: %v, expected %v", mode, isOn, expectedOn)
		}
	}
}

func (c *childProcess) assertRawMode(expected bool) {
	c.t.Helper()
	if isRaw := !reflect.DeepEqual(c.getState(), c.initialState); isRaw != expected {
		c.t.Errorf("the terminal is in raw mode: %v, expected %v", isRaw, expected)
	}
}

// assertCleanExit waits for finalOutput, and checks that the child restored the
// terminal and closed its page.
func (c *childProcess) assertCleanExit(finalOutput string) {
	c.t.Helper()
	c.waitForOutput(finalOutput)
	c.assertModes(false)
	_ = c.command.Wait() // the status is non-zero after a panic
	c.assertRawMode(false)
	if _, err := os.Stat(c.closeMarkerPath); err != nil {
		c.t.Error("OnClose was not called")
	}
}

func (c *childProcess) quitAndAssertCleanExit() {
	c.t.Helper()
	c.typeText("q")
	c.assertCleanExit("ended: <nil>")
}

func TestTerminalIsRestoredAfterQuitOrPanic(t *testing.T) {
	for key, finalOutput := range map[string]string{"q": "ended: <nil>", "p": "panic: in a page", "g": "panic: in the background"} {
		t.Run(key, func(t *testing.T) {
			child := startChild(t, "")
			child.typeText(key)
			child.assertCleanExit(finalOutput)
		})
	}
}

func TestTerminalIsRestoredAfterTerminationSignal(t *testing.T) {
	for _, signal := range []syscall.Signal{syscall.SIGTERM, syscall.SIGHUP} {
		t.Run(signal.String(), func(t *testing.T) {
			child := startChild(t, "")
			child.sendSignal(signal)
			child.assertCleanExit("ended: stopped")
		})
	}
}

func TestTerminalIsRestoredForExternalEditor(t *testing.T) {
	child := startChild(t, "echo 'in the editor'")
	child.typeText("e")
	child.waitForOutput("in the editor")
	child.assertModes(false)
	child.waitForOutput("edited:<nil>")
	child.assertModes(true)
	child.quitAndAssertCleanExit()
}

func TestTerminalIsRestoredWhileSuspended(t *testing.T) {
	child := startChild(t, "")
	for range 2 {
		child.sendSignal(syscall.SIGTSTP)
		child.waitUntilStopped()
		child.waitForOutput("?2004l")
		child.assertModes(false)
		child.assertRawMode(false)

		child.sendSignal(syscall.SIGCONT)
		child.waitForOutput("ready")
		child.assertModes(true)
		child.assertRawMode(true)
	}
	child.quitAndAssertCleanExit()
}

func TestTerminalIsSetUpAgainAfterSIGSTOP(t *testing.T) {
	child := startChild(t, "")
	child.sendSignal(syscall.SIGSTOP)
	child.waitUntilStopped()
	// A shell resets the terminal when its foreground job stops.
	if err := term.Restore(int(child.master.Fd()), child.initialState); err != nil {
		t.Fatal(err)
	}
	child.sendSignal(syscall.SIGCONT)
	child.waitForOutput("ready")
	child.assertModes(true)
	child.assertRawMode(true)
	child.quitAndAssertCleanExit()
}

func TestResumeLeavesTerminalToExternalEditor(t *testing.T) {
	child := startChild(t, `sh -c 'echo waiting; read line; echo "read $line"'`)
	child.typeText("e")
	child.waitForOutput("waiting")
	child.sendSignal(syscall.SIGTSTP)
	child.waitUntilStopped()
	child.sendSignal(syscall.SIGCONT)
	child.typeText("input\n")
	child.waitForOutput("read input")
	child.assertModes(false)
	child.waitForOutput("edited:<nil>")
	child.assertModes(true)
	child.quitAndAssertCleanExit()
}
