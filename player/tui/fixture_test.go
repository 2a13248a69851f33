package tui_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tilery/internal/must"
	"tilery/internal/tui/tuitest"
	"tilery/player"
	"tilery/player/store"
	playertui "tilery/player/tui"
)

// winningKeys wins hall.yaml in the minimum of 6 moves.
const winningKeys = "right right right l l l"

// zoomOutKeys selects the smallest glyphs from any zoom.
const zoomOutKeys = "- - - - - - -"

// fixture is a copy of the test pack, and an empty store.
type fixture struct {
	t             testing.TB
	packDirectory string
	options       player.Options
}

func newFixture(t testing.TB) *fixture {
	f := &fixture{t: t, packDirectory: filepath.Join(t.TempDir(), "pack"), options: player.Options{Store: store.New(t.TempDir())}}
	must.Do(t, os.CopyFS(f.packDirectory, os.DirFS("../testdata/pack")))
	return f
}

// openFile opens a file of the pack, or with "" the pack itself.
func (f *fixture) openFile(name string) *tuitest.Terminal {
	f.t.Helper()
	return f.openLevel(filepath.Join(f.packDirectory, name))
}

func (f *fixture) openLevel(level string) *tuitest.Terminal {
	f.t.Helper()
	term := tuitest.New(f.t, 80, 24)
	must.Do(f.t, playertui.Open(term.Screen, level, f.options))
	return term
}

func (f *fixture) writeFile(name, text string) {
	f.t.Helper()
	must.Do(f.t, os.WriteFile(filepath.Join(f.packDirectory, name), []byte(text), 0o600))
}

// editFile replaces the first occurrence of oldText in a file of the pack.
func (f *fixture) editFile(name, oldText, newText string) {
	f.t.Helper()
	text := string(must.Get(os.ReadFile(filepath.Join(f.packDirectory, name)))(f.t))
	if !strings.Contains(text, oldText) {
		f.t.Fatalf("%s does not contain %q", name, oldText)
	}
	f.writeFile(name, strings.Replace(text, oldText, newText, 1))
}
