//go:build unix

package main

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"tilery/internal/must"
)

// waitForRecoveryLog waits until a recovery log of the program that runs in directory contains expected.
func waitForRecoveryLog(t *testing.T, directory, expected string) {
	t.Helper()
	pattern := filepath.Join(directory, ".state", "tilery", "recovery", "*.log")
	poll, timeout := time.Tick(20*time.Millisecond), time.After(terminalTimeout)
	for {
		for _, logPath := range must.Get(filepath.Glob(pattern))(t) {
			if content, _ := os.ReadFile(logPath); strings.Contains(string(content), expected) {
				return
			}
		}
		select {
		case <-poll:
		case <-timeout:
			t.Fatalf("no recovery log contains %q", expected)
		}
	}
}

func TestUnsavedWorkSurvivesTermination(t *testing.T) {
	for _, signal := range []os.Signal{syscall.SIGKILL, syscall.SIGHUP} {
		t.Run(signal.String(), func(t *testing.T) {
			t.Parallel()
			directory := t.TempDir()
			term := startOnTerminal(t, directory, "edit", "a.yaml")
			term.waitForText("new map")
			term.typeAndWait(":tile tree\r l l cgame.say('half typed", "half typed")
			waitForRecoveryLog(t, directory, "half typed")
			_ = term.process.Process.Signal(signal)
			_ = term.process.Wait()

			term = startOnTerminal(t, directory, "edit", "a.yaml")
			term.waitForText("Recover unsaved work?")
			term.typeAndWait("r", "♣ ♣ ♣ ·")
			term.typeAndWait("llc", "half typed")
			if _, err := os.Stat(filepath.Join(directory, "a.yaml")); err == nil {
				t.Error("the map was written without being saved")
			}
		})
	}
}

func TestHangUpInExternalEditorLosesNothing(t *testing.T) {
	directory := t.TempDir()
	// The script keeps writing, because the terminal closes only when its reader wakes up.
	const script = "#!/bin/sh\necho 'game.lose()' > $1; printf '\\033[1;1Hwritten'; while echo; do sleep 0.1; done\n"
	must.Do(t, os.WriteFile(filepath.Join(directory, "write"), []byte(script), 0o755))
	term := startOnTerminalAfter(t, "export VISUAL=./write", directory, "edit", "a.yaml")
	term.waitForText("new map")
	term.typeAndWait("c"+keyCtrlE, "written")
	term.master.Close()
	killTimer := time.AfterFunc(terminalTimeout, func() { _ = term.process.Process.Kill() })
	defer killTimer.Stop()
	_ = term.process.Wait()
	if !term.process.ProcessState.Exited() {
		t.Error("the editor did not exit when its terminal closed")
	}

	term = startOnTerminal(t, directory, "edit", "a.yaml")
	term.waitForText("Recover unsaved work?")
	term.typeAndWait("rc", "game.lose()")
}
