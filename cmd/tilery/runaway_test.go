package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// Each script of the corpus tries to hang the process or exhaust its memory. As a
// tool, a ruleset and a trigger, it must finish or fail with its file and line.
func TestRunawayScriptsStopInEveryContext(t *testing.T) {
	corpusDirectory := os.Getenv("TILERY_CORPUS")
	if corpusDirectory == "" {
		t.Skip("TILERY_CORPUS is not set")
	}
	scripts, err := os.ReadFile(filepath.Join(corpusDirectory, "..", "lua", "runaway.txt"))
	if err != nil {
		t.Fatal(err)
	}
	for i, code := range strings.Split(strings.TrimSpace(string(scripts)), "\n")[1:] {
		directory := writeScriptContexts(t, code)
		for errorPosition, commandLine := range map[string]string{
			"tool.lua:1":     "script tool.lua",
			"rules.lua:1":    "run ruleset.yaml --moves right",
			"trigger.yaml:5": "run trigger.yaml --moves right",
		} {
			t.Run(fmt.Sprint(i+2, "/", errorPosition), func(t *testing.T) {
				t.Parallel()
				cmd := exec.Command("tilery", strings.Fields(commandLine)...)
				cmd.Dir = directory
				output, err := cmd.CombinedOutput()
				hasPosition := regexp.MustCompile(`^` + errorPosition + `: \w`).Match(output)
				if err != nil && (cmd.ProcessState.ExitCode() != 1 || !hasPosition) {
					t.Errorf("%s\n%v: %.300s", code, err, output)
				}
			})
		}
	}
}

// writeScriptContexts returns a new directory that has code as a tool, as a
// ruleset's on_move, and as a trigger to the right of the player.
func writeScriptContexts(t *testing.T, code string) string {
	t.Helper()
	const baseMap = "version: 1\nsize: [2, 1]\nlayers:\n  mob: {cells: [{at: [0, 0], tile: player}]}\n"
	directory := t.TempDir()
	for name, text := range map[string]string{
		"tool.lua":     code,
		"rules.lua":    "return { on_move = function() " + code + " end }",
		"ruleset.yaml": baseMap + "rules: rules.lua\n",
		"trigger.yaml": baseMap + fmt.Sprintf("  floor: {cells: [{at: [1, 0], tile: floor, on_enter: %q}]}\n", code),
	} {
		if err := os.WriteFile(filepath.Join(directory, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return directory
}
