package terminal

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"syscall"
	"time"

	"github.com/gdamore/tcell/v2"
	"golang.org/x/term"

	"tilery/internal/audio"
	"tilery/internal/tui"
)

// ErrNoTerminal is returned by [Run] if standard input or output is not a terminal.
var ErrNoTerminal = errors.New("this needs a terminal")

const (
	// shutdownTimeout is how long a blocked page may delay the exit after a termination signal.
	shutdownTimeout = 5 * time.Second
	// maxFrameInterval is the longest time between frames while input keeps arriving.
	maxFrameInterval = 100 * time.Millisecond
	maxQueuedEvents  = 256
)

// Run sets up the terminal, calls start to push the first page, and runs the event
// loop until the last page closes. However it ends, even by a signal or a panic,
// all pages are closed and the terminal is restored.
func Run(start func(*tui.Screen) error) (err error) {
	if !term.IsTerminal(int(os.Stdin.Fd())) || !term.IsTerminal(int(os.Stdout.Fd())) {
		return ErrNoTerminal
	}
	// Signals are caught from before the terminal changes mode until after it is restored.
	terminationSignals := make(chan os.Signal, 1)
	signal.Notify(terminationSignals, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT)
	defer signal.Stop(terminationSignals)
	t, err := openTerminal()
	if err != nil {
		return err
	}
	defer t.Close()
	t.screen.Speaker = audio.NewSpeaker(audio.OpenDevice)
	t.screen.Speaker.SetMuted(os.Getenv("TILERY_SOUND") == "off")

	done := make(chan struct{})
	defer close(done)
	go t.handleTerminationSignals(terminationSignals, done)
	t.startJobControl(done)
	go t.device.ChannelEvents(t.events.incoming, done)

	defer func() {
		if closeErr := t.screen.Shutdown(); closeErr != nil {
			err = errors.Join(err, closeErr)
		}
	}()
	if err := start(t.screen); err != nil {
		return err
	}
	return t.runEventLoop()
}

func (t *Terminal) runEventLoop() error {
	var lastFrameTime time.Time
	for t.screen.TopPage() != nil {
		if t.events.isEmpty() || time.Since(lastFrameTime) > maxFrameInterval {
			t.Redraw()
			lastFrameTime = time.Now()
		}
		select {
		case err := <-t.failures:
			return err
		case task := <-t.screen.Tasks():
			task()
		case <-t.Changes():
		case <-t.resumed:
			t.screen.InvalidateFrame()
		case event := <-t.events.getNextSource():
			t.events.markReceived()
			if err, ok := event.(*tcell.EventError); ok {
				return fmt.Errorf("cannot read from the terminal: %w", err)
			}
			t.HandleEvent(event)
		}
	}
	return nil
}

// stopEventLoop makes the event loop return err, unless another failure came first.
func (t *Terminal) stopEventLoop(err error) {
	select {
	case t.failures <- err:
	default:
	}
}

// handleTerminationSignals stops the event loop at the first of signals. It exits
// the process if done is not closed within shutdownTimeout after that.
func (t *Terminal) handleTerminationSignals(signals <-chan os.Signal, done <-chan struct{}) {
	var timeout <-chan time.Time
	for {
		select {
		case <-done:
			return
		case <-timeout:
			t.Close()
			os.Exit(1)
		case received := <-signals:
			if child := t.getChildProcess(); child != nil {
				if received == os.Interrupt || received == syscall.SIGQUIT {
					continue // typed in the child, which has received it too
				}
				_ = child.Signal(received) // fails only if the child has exited
			}
			t.stopEventLoop(fmt.Errorf("stopped by a signal: %v", received))
			if timeout == nil {
				timeout = time.After(shutdownTimeout)
			}
		}
	}
}

func (t *Terminal) getChildProcess() *os.Process {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	return t.childProcess
}

// RunProgram implements [tui.Driver].
func (t *Terminal) RunProgram(command *exec.Cmd) error {
	command.Stdin, command.Stdout, command.Stderr = os.Stdin, os.Stdout, os.Stderr
	t.mutex.Lock()
	err := t.releaseDevice()
	if err == nil {
		err = command.Start()
	}
	t.childProcess = command.Process
	t.mutex.Unlock()

	if err == nil {
		err = command.Wait()
	}

	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.childProcess = nil
	t.decoder = decoder{} // the child may have consumed the end of a paste or a drag
	return errors.Join(err, t.acquireDevice())
}

// releaseDevice restores the terminal's original mode. The caller holds t.mutex.
func (t *Terminal) releaseDevice() error {
	t.releaseImages()
	t.isReleased = true
	return t.device.Suspend()
}

// acquireDevice reverses releaseDevice. A failure also stops the event loop. The
// caller holds t.mutex.
func (t *Terminal) acquireDevice() error {
	if t.isClosed {
		return nil
	}
	if err := t.device.Resume(); err != nil {
		err = fmt.Errorf("cannot resume the terminal: %w", err)
		t.stopEventLoop(err)
		return err
	}
	t.isReleased = false
	t.displayedCells = nil
	return nil
}

// Close removes all images, and restores the terminal's original mode permanently.
func (t *Terminal) Close() {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.releaseImages()
	t.isReleased = true
	t.isClosed = true
	t.device.Fini()
}
