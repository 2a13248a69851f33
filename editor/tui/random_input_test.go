package tui

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"tilery/editor/command/builtin"
	"tilery/internal/tui/widget"
)

var (
	seedCount = flag.Uint64("seeds", 6, "the number of random input sequences to run")
	firstSeed = flag.Uint64("seed", 0, "the seed of the first sequence")
)

// listRandomKeys returns the default keys of all commands, with the most useful keys repeated.
// It omits the slash, with which a typed path could leave the test's directory.
func listRandomKeys() string {
	keys := slices.Repeat([]string{"space", "enter", "esc", "esc", "down", "right", "1", "2", "3", "5", "0"}, 6)
	for _, definition := range builtin.NewRegistry().Commands() {
		keys = append(keys, definition.DefaultKeys...)
	}
	return strings.Join(slices.DeleteFunc(keys, func(key string) bool { return key == "/" }), " ")
}

func TestUndoAfterRandomInputRestoresFile(t *testing.T) {
	const inputCount = 1200
	keys := listRandomKeys()
	for seed := *firstSeed; seed < *firstSeed+*seedCount; seed++ {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Setenv("VISUAL", "false")
			mapText := []string{roomMap, conflictMap + cellConflicts}[seed%2]
			f, random := newFixture(t, mapText), rand.New(rand.NewPCG(seed, 0))
			buffer := f.editor.Workspace.Current()
			for range inputCount {
				if menu, ok := f.TopPage().(*widget.SearchMenu); ok && strings.Contains(menu.Title, " · ") {
					f.PressKeys("esc") // the file browser could also leave the directory
				}
				f.SendRandomInput(random, keys)
				if hasQuit := f.TopPage() == nil; hasQuit {
					f.page.isClosed = false
					f.PushPage(f.page)
				}
			}
			for f.TopPage() != f.page {
				f.ClosePage(f.TopPage())
			}
			f.editor.Workspace.ActivateBuffer(buffer)
			f.editor.ClearStatus()
			for f.editor.Status.Text != "Nothing to undo" {
				f.editor.RunCommand("undo")
			}
			f.AssertEncodedEqual(mapText)
		})
	}
}
