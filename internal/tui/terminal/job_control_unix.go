//go:build unix

package terminal

import (
	"os"
	"os/signal"
	"time"

	"golang.org/x/sys/unix"
)

// foregroundPollInterval is how often a background job checks whether it is in
// the foreground again. A shell's fg sends no signal to a job that is running.
const foregroundPollInterval = 100 * time.Millisecond

// startJobControl handles SIGTSTP and SIGCONT until done is closed.
func (t *Terminal) startJobControl(done <-chan struct{}) {
	signals := make(chan os.Signal, 2)
	signal.Notify(signals, unix.SIGTSTP, unix.SIGCONT)
	go func() {
		defer signal.Stop(signals)
		var retry <-chan time.Time
		for {
			select {
			case <-done:
				return
			case <-retry:
			case received := <-signals:
				if received == unix.SIGTSTP {
					t.suspendProcess()
					retry = nil
					continue
				}
			}
			if isForegroundJob() {
				t.resumeProcess()
				retry = nil
			} else {
				retry = time.After(foregroundPollInterval)
			}
		}
	}()
}

// suspendProcess restores the terminal for the shell, and stops the process.
func (t *Terminal) suspendProcess() {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if err := t.releaseDevice(); err != nil {
		t.stopEventLoop(err)
		return
	}
	// The Go runtime does not restore the default action of SIGTSTP once that has
	// been caught, so the process stops itself with SIGSTOP.
	_ = unix.Kill(unix.Getpid(), unix.SIGSTOP)
}

// resumeProcess sets the terminal up again and requests a redraw, unless a child
// process is using it.
func (t *Terminal) resumeProcess() {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if t.childProcess != nil {
		return
	}
	// After SIGSTOP, which cannot be caught, the device is still acquired although
	// the shell has reset the terminal.
	if err := t.releaseDevice(); err != nil {
		t.stopEventLoop(err)
		return
	}
	if t.acquireDevice() == nil {
		select {
		case t.resumed <- struct{}{}:
		default:
		}
	}
}

// isForegroundJob reports whether the process may change the terminal's mode
// without being stopped by SIGTTOU.
func isForegroundJob() bool {
	foregroundGroup, err := unix.IoctlGetInt(unix.Stdin, unix.TIOCGPGRP)
	if err != nil {
		return true // not the controlling terminal, so job control does not apply
	}
	ownGroup, err := unix.Getpgid(0)
	return err != nil || ownGroup == foregroundGroup
}
