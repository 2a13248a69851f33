package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"tilery/internal/must"
)

// TestDocumentedGenerator runs the Lua example of docs/evolve.md, to its end and until a timeout.
func TestDocumentedGenerator(t *testing.T) {
	page := must.Get(os.ReadFile("../../docs/evolve.md"))(t)
	directory := t.TempDir()
	runTilery := func(args ...string) string {
		cmd := exec.CommandContext(t.Context(), "tilery", args...)
		cmd.Dir = directory
		output, _ := cmd.CombinedOutput() // the assertions cover a failure
		return string(output)
	}
	code := regexp.MustCompile("(?s)```lua\n(.*?)```").FindSubmatch(page)[1]
	must.Do(t, os.WriteFile(filepath.Join(directory, "generate.lua"), code, 0o644))
	room := must.Get(os.ReadFile("../../maps/sokoban/first-day.yaml"))(t)
	must.Do(t, os.WriteFile(filepath.Join(directory, "room.yaml"), append(room, "rules: sokoban\n"...), 0o644))

	length := strings.TrimSpace(runTilery("script", "generate.lua", "room.yaml", "--seed", "7", "--write"))
	if output := runTilery("solve", "room.yaml"); !strings.Contains(output, "solved in "+length) {
		t.Errorf("the script printed %q, and solve %q", length, output)
	}
	if output := runTilery("script", "generate.lua", "room.yaml", "--timeout", "1ns"); !strings.Contains(output, "timeout of 1ns") {
		t.Errorf("got %q, expected a timeout", output)
	}
}
