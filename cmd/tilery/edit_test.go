//go:build unix

package main

import (
	"encoding/base64"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"tilery/internal/must"
)

func TestPaintScriptPlaySaveAndReopen(t *testing.T) {
	directory := t.TempDir()
	term := startOnTerminal(t, directory, "edit", "cellar.yaml")
	term.waitForText("new map")
	term.typeAndWait(":tile wall\rr llllljj b", "▒▒· · · · ▒▒")
	term.typeAndWait("3:tile player\rkhhhh ", "▒▒@ · · · ▒▒")
	term.typeAndWait("5l c", "on_enter of plate")
	term.typeAndWait(`game.say("It " .. "sinks.")`+keyEscape, "Brush · trigger")
	term.typeAndWait(keyF5, "Playtest")
	term.typeAndWait(keyRight, "It sinks.")
	term.typeAndWait(keyEscape, "cellar.yaml ●")
	term.typeAndWait(keyCtrlS, "Saved")
	term.typeAndWait(":q\r", "")
	must.Do(t, term.process.Wait())

	term = startOnTerminal(t, directory)
	term.waitForText("Reopen cellar.yaml")
	term.typeAndWait("1", "▒▒@ _ · · ▒▒")
	term.typeAndWait(":play\rl", "It sinks.")
}

func TestEditorExportsAndOpensOtherFormats(t *testing.T) {
	term := startOnTerminal(t, t.TempDir(), "edit", "a.yaml")
	term.waitForText("new map")
	term.typeAndWait(":tile tree\r l :export town.tmx\r", "Exported town.tmx")
	term.typeAndWait(":export town.tmx\r", "Replace town.tmx?")
	term.typeAndWait("nuu:open town.tmx\r", "Imported town.tmx")
	term.waitForText("♣ ♣ ·")
	term.typeAndWait(":import town.tmx -o 'old town.yaml'\r", "Imported town.tmx as old town.yaml")
}

func TestCopySetsTerminalClipboard(t *testing.T) {
	term := startOnTerminal(t, t.TempDir(), "edit", "a.yaml")
	term.waitForText("new map")
	term.typeAndWait(":tile wall\r v l y", "Copied 2×1")
	expected := "\x1b]52;c;" + base64.StdEncoding.EncodeToString([]byte("#.\n"))
	if !strings.Contains(term.getOutput(), expected) {
		t.Errorf("the terminal was not sent %q", expected)
	}
}

func TestRenameOnFullDiskChangesNothing(t *testing.T) {
	directory := t.TempDir()
	term := startOnTerminalAfter(t, "tilery new q --template adventure >/dev/null; trap '' XFSZ; ulimit -f 2", directory, "edit", "q")
	term.waitForText("village.yaml")
	term.typeAndWait(":level-rename town\r", "not renamed")
	if output, err := exec.Command("tilery", "test", filepath.Join(directory, "q")).CombinedOutput(); err != nil {
		t.Errorf("the pack is broken: %s", output)
	}
}

func TestPackReplaceWithLowOpenFileLimit(t *testing.T) {
	directory := t.TempDir()
	const setUp = "tilery new m0.yaml >/dev/null; for i in $(seq 59); do cp m0.yaml m$i.yaml; done; ulimit -n 32"
	term := startOnTerminalAfter(t, setUp, directory, "edit", "m0.yaml")
	term.waitForText("Brush")
	term.typeAndWait(":replace wall rock pack\r", "in 60 maps")
	term.typeAndWait(":wa\r", "Saved 60 maps")
	for _, path := range must.Get(filepath.Glob(filepath.Join(directory, "m*.yaml")))(t) {
		if !strings.Contains(string(must.Get(os.ReadFile(path))(t)), "rock") {
			t.Errorf("%s was not changed", path)
		}
	}
}
