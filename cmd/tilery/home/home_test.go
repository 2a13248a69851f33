package home_test

import (
	"flag"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"

	"github.com/adrg/xdg"

	"tilery/cmd/tilery/home"
	"tilery/editor"
	"tilery/internal/tui/tuitest"
	"tilery/internal/tui/widget"
)

var (
	seedCount = flag.Uint64("seeds", 6, "the number of seeds of random input to test")
	firstSeed = flag.Uint64("seed", 0, "the first seed of random input")
)

// newTerminal changes to an empty directory. It returns a terminal, and a function
// that opens the home page on it.
func newTerminal(t *testing.T) (term *tuitest.Terminal, openHome func()) {
	t.Chdir(t.TempDir())
	recentMaps := home.RecentMaps(filepath.Join(t.TempDir(), "recent.json"))
	term = tuitest.New(t, 80, 24)
	return term, func() { home.Open(term.Screen, editor.Config{OnOpen: recentMaps.AddPath}, recentMaps) }
}

func TestHomeCreatesReopensBrowsesAndQuits(t *testing.T) {
	term, openHome := newTerminal(t)
	openHome()
	term.TypeText("n\nmine.yaml\n")
	term.AssertVisible("mine.yaml", "LAYERS")
	term.TypeText("qn\nmine.yaml\n")
	term.AssertVisible("exists already")
	term.PressKeys("esc")
	term.ClickText("Reopen mine.yaml")
	term.AssertVisible("LAYERS")
	term.TypeText("qemin\n")
	term.AssertVisible("mine.yaml", "LAYERS")
	term.TypeText("qp")
	term.AssertVisible("Minesweeper")
	term.PressKeys("esc q")
	if term.TopPage() != nil {
		t.Error("q did not close the home page")
	}
}

func TestRandomInputSendsNoEscapeToTerminal(t *testing.T) {
	t.Cleanup(xdg.Reload)
	t.Setenv("XDG_STATE_HOME", t.TempDir())
	t.Setenv("VISUAL", "false")
	xdg.Reload()
	for seed := *firstSeed; seed < *firstSeed+*seedCount; seed++ {
		term, openHome := newTerminal(t)
		random := rand.New(rand.NewPCG(seed, 0))
		for range 400 {
			if term.TopPage() == nil {
				openHome()
			}
			if menu, ok := term.TopPage().(*widget.SearchMenu); ok && strings.Contains(menu.Title, " · ") {
				term.PressKeys("esc") // a file browser, which could leave the test's directory
			}
			term.SendRandomInput(random, "p p n n e 1 q esc esc enter enter down up space a")
			if strings.ContainsRune(term.Text(), '\x1b') {
				t.Fatalf("with seed %d, an escape character reached the terminal", seed)
			}
		}
		term.CloseAllPages()
	}
}
