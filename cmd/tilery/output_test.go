package main

import (
	"os"
	"os/exec"
	"strings"
	"testing"
)

func TestFailedWriteToStandardOutputGivesStatusOne(t *testing.T) {
	fullDevice, err := os.OpenFile("/dev/full", os.O_WRONLY, 0)
	if err != nil {
		t.Skip("this system has no /dev/full")
	}
	defer fullDevice.Close()
	for _, arguments := range []string{
		"--version", "--help", "completion bash", "generate maze --size 9x9", "new map.yaml", "check tour",
		"run tour --moves up", "solve sokoban/first-day", "test tour", "play tour --plain", "export tour -o tour.json",
	} {
		var stderr strings.Builder
		cmd := exec.Command("tilery", strings.Fields(arguments)...)
		cmd.Dir = t.TempDir()
		cmd.Env = append(os.Environ(), "XDG_STATE_HOME="+cmd.Dir)
		cmd.Stdout = fullDevice
		cmd.Stderr = &stderr
		_ = cmd.Run()
		if status := cmd.ProcessState.ExitCode(); status != 1 || !strings.Contains(stderr.String(), "no space left on device") {
			t.Errorf("%s: got status %d and %q, expected status 1 and the cause", arguments, status, stderr.String())
		}
	}
}
