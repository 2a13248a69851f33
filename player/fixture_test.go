package player_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"tilery/game"
	"tilery/internal/must"
	"tilery/player"
	"tilery/player/store"
	"tilery/tilemap"
)

// winningKeys wins hall.yaml in the minimum of 6 moves.
const winningKeys = "right right right l l l"

// fakeScheduler is a [player.Scheduler] whose time passes, and whose work runs, only when a test says so.
type fakeScheduler struct {
	now time.Time
	// timePerRead is added to now by each call of Now, to simulate slow computation.
	timePerRead time.Duration
	timers      []*fakeTimer
	background  []func()
}

type fakeTimer struct {
	dueTime  time.Time
	callback func()
}

func (s *fakeScheduler) Now() time.Time {
	s.now = s.now.Add(s.timePerRead)
	return s.now
}

func (s *fakeScheduler) AfterFunc(delay time.Duration, callback func()) func() {
	added := &fakeTimer{dueTime: s.now.Add(delay), callback: callback}
	s.timers = append(s.timers, added)
	slices.SortStableFunc(s.timers, func(a, b *fakeTimer) int { return a.dueTime.Compare(b.dueTime) })
	return func() { s.timers = slices.DeleteFunc(s.timers, func(timer *fakeTimer) bool { return timer == added }) }
}

func (s *fakeScheduler) RunInBackground(work, onDone func()) {
	s.background = append(s.background, work, onDone)
}

// advanceTime runs the timers that are due within duration, in order.
func (s *fakeScheduler) advanceTime(duration time.Duration) {
	endTime := s.now.Add(duration)
	for len(s.timers) > 0 && !s.timers[0].dueTime.After(endTime) {
		timer := s.timers[0]
		s.timers = s.timers[1:]
		s.advanceClockTo(timer.dueTime)
		timer.callback()
	}
	s.advanceClockTo(endTime)
}

func (s *fakeScheduler) advanceClockTo(targetTime time.Time) {
	if targetTime.After(s.now) {
		s.now = targetTime
	}
}

func (s *fakeScheduler) runBackgroundWork() {
	for len(s.background) > 0 {
		next := s.background[0]
		s.background = s.background[1:]
		next()
	}
}

// fixture is a copy of the test pack, and a state directory.
type fixture struct {
	t              *testing.T
	packDirectory  string
	stateDirectory string
	options        player.Options
	// timePerRead initializes the scheduler of each controller.
	timePerRead time.Duration
}

func newFixture(t *testing.T) *fixture {
	f := &fixture{t: t, packDirectory: filepath.Join(t.TempDir(), "pack"), stateDirectory: t.TempDir()}
	f.options = player.Options{ReadSource: store.ReadSource}
	must.Do(t, os.CopyFS(f.packDirectory, os.DirFS("testdata/pack")))
	return f
}

func (f *fixture) writeFile(name, text string) {
	f.t.Helper()
	must.Do(f.t, os.WriteFile(filepath.Join(f.packDirectory, name), []byte(text), 0o600))
}

// editFile replaces the first occurrence of oldText in a file of the pack.
func (f *fixture) editFile(name, oldText, newText string) {
	f.t.Helper()
	text := string(must.Get(os.ReadFile(filepath.Join(f.packDirectory, name)))(f.t))
	assertContains(f.t, text, oldText)
	f.writeFile(name, strings.Replace(text, oldText, newText, 1))
}

// fixScriptError removes the faulty script from hall.yaml, which would stop the solver.
func (f *fixture) fixScriptError() *fixture {
	f.editFile("hall.yaml", "depth.unit", `"Deep."`)
	return f
}

// globState returns the files in the state directory that match pattern.
func (f *fixture) globState(pattern string) []string {
	return must.Get(filepath.Glob(filepath.Join(f.stateDirectory, pattern)))(f.t)
}

func (f *fixture) listSaves() []string { return f.globState("saves/*/*.save.yaml") }

// simulateKill returns a fixture with a copy of the state directory as it is now, with no game closed.
func (f *fixture) simulateKill() *fixture {
	killed := *f
	killed.stateDirectory = f.t.TempDir()
	must.Do(f.t, os.CopyFS(killed.stateDirectory, os.DirFS(f.stateDirectory)))
	return &killed
}

// openFile opens a file of the pack, or with "" the pack itself.
func (f *fixture) openFile(name string) *driver {
	f.t.Helper()
	return f.openLevel(filepath.Join(f.packDirectory, name))
}

func (f *fixture) openLevel(level string) *driver {
	f.t.Helper()
	d, options := f.newDriver()
	target := must.Get(store.Locate(level))(f.t)
	d.Controller = must.Get(player.Open(target, options))(f.t)
	f.t.Cleanup(d.Close)
	return d
}

func (f *fixture) newDriver() (*driver, player.Options) {
	scheduler := &fakeScheduler{now: time.Unix(1, 0), timePerRead: f.timePerRead}
	options := f.options
	options.Scheduler = scheduler
	options.Store = store.New(f.stateDirectory)
	return &driver{t: f.t, fakeScheduler: scheduler}, options
}

// driver is a front end for tests.
type driver struct {
	*player.Controller
	*fakeScheduler
	t *testing.T
}

func (d *driver) view() *player.GameView { return d.View().Game }

func (d *driver) game() *game.Game { return d.view().Game }

// pressKeys presses the keys in names, which are separated by spaces.
func (d *driver) pressKeys(names string) *driver {
	for key := range strings.FieldsSeq(names) {
		d.HandleKey(key)
	}
	return d
}

func (d *driver) typeMoves(text string) *driver {
	d.t.Helper()
	must.Do(d.t, d.PlayTypedMoves(text))
	return d
}

func (d *driver) clickCell(x, y int) {
	d.HandlePointer(player.PointerEvent{Action: player.PointerPress, Button: "left", Cell: tilemap.Pt(x, y)})
}

// chooseOption applies the choice that contains label in the open dialog.
func (d *driver) chooseOption(label string) {
	d.t.Helper()
	dialog := getDialog[*player.ChoiceDialog](d)
	index := slices.IndexFunc(dialog.Choices, func(choice string) bool { return strings.Contains(choice, label) })
	if index < 0 {
		d.t.Fatalf("no choice contains %q: %q", label, dialog.Choices)
	}
	dialog.Choose(index)
}

func getDialog[T player.Dialog](d *driver) T {
	d.t.Helper()
	dialog, ok := d.Dialog().(T)
	if !ok {
		d.t.Fatalf("got the dialog %#v, expected a %T", d.Dialog(), dialog)
	}
	return dialog
}

// formatMessages returns the game's messages, one a line.
func (d *driver) formatMessages() string {
	var text strings.Builder
	for _, message := range d.game().Messages() {
		text.WriteString(message.Text + "\n")
	}
	return text.String()
}

// formatShortcuts returns the shortcuts as in "u undo, q quit, ".
func (d *driver) formatShortcuts() string {
	var text strings.Builder
	for _, shortcut := range d.Shortcuts() {
		text.WriteString(shortcut.Key + " " + shortcut.Label + ", ")
	}
	return text.String()
}

func (d *driver) assertMoveCount(expected int) {
	d.t.Helper()
	assertEqual(d.t, "move count", len(d.game().Moves()), expected)
}

func (d *driver) assertNotice(expected string) {
	d.t.Helper()
	assertContains(d.t, d.view().Notice.Text, expected)
}

// assertWin checks that the game is won, and that its comparison with the record contains expected.
func (d *driver) assertWin(expected string) {
	d.t.Helper()
	result := d.view().Result
	if result == nil || !result.IsWin {
		d.t.Fatalf("got the result %+v, expected a win", result)
	}
	assertContains(d.t, result.RecordComparison, expected)
}

func assertEqual[T comparable](t *testing.T, name string, actual, expected T) {
	t.Helper()
	if actual != expected {
		t.Fatalf("%s: got %v, expected %v", name, actual, expected)
	}
}

func assertContains(t *testing.T, text string, expected ...string) {
	t.Helper()
	for _, part := range expected {
		if !strings.Contains(text, part) {
			t.Fatalf("got %q, expected it to contain %q", text, part)
		}
	}
}
