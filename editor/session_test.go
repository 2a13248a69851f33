package editor_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"tilery/editor"
	"tilery/editor/clipboard"
	"tilery/editor/command"
	"tilery/editor/dialog"
	"tilery/editor/editortest"
	"tilery/editor/tools"
	"tilery/game"
	"tilery/internal/must"
	"tilery/tilemap"
)

// roomMap has a comment, an unknown key, and cells with data.
const roomMap = `# A room.
version: 1
size: [7, 5]
mood: damp   # not ours
` + editortest.RoomLayers + `      - {at: [5, 3], tile: plate, name: trap, on_enter: 'game.say("Click.")'}  # mind it
      - {at: [3, 3], tile: teleporter, props: {to: trap}}
`

// formatBlankMap returns the text of an empty map. size is "WIDTH, HEIGHT".
func formatBlankMap(size string) string { return "version: 1\nsize: [" + size + "]\nlayers: {}\n" }

// recordingUI is a [command.UI] that stores the last request of each kind. It runs background
// work synchronously.
type recordingUI struct {
	menu          *dialog.Menu
	form          *dialog.Form
	textEditor    *dialog.TextEditor
	swatches      *dialog.Swatches
	playtest      *command.Playtest
	onSheetSelect func(tools.SheetSelection) error
	clipboardText string
	hasQuit       bool
	// onProgress, if not nil, gives the result of ReportProgress.
	onProgress func(label string) error
}

func (ui *recordingUI) ShowMenu(menu dialog.Menu)                   { ui.menu = &menu }
func (ui *recordingUI) ShowSwatches(swatches dialog.Swatches)       { ui.swatches = &swatches }
func (ui *recordingUI) ShowForm(form dialog.Form)                   { ui.form = &form }
func (ui *recordingUI) ShowTextEditor(textEditor dialog.TextEditor) { ui.textEditor = &textEditor }
func (ui *recordingUI) ShowPage(dialog.Page)                        {}
func (ui *recordingUI) ShowConsole(dialog.Console)                  {}
func (ui *recordingUI) StartPlaytest(playtest command.Playtest)     { ui.playtest = &playtest }
func (ui *recordingUI) ShowPixelEditor(command.PixelEditor)         {}
func (ui *recordingUI) EditFile(string, int) error                  { return nil }
func (ui *recordingUI) SetClipboard(text string)                    { ui.clipboardText = text }
func (ui *recordingUI) RunInBackground(work func() func())          { work()() }
func (ui *recordingUI) ZoomArt(bool) bool                           { return false }
func (ui *recordingUI) ToggleArt() error                            { return nil }
func (ui *recordingUI) Quit()                                       { ui.hasQuit = true }

func (ui *recordingUI) ReportProgress(label string, _, _ int) error {
	if ui.onProgress == nil {
		return nil
	}
	return ui.onProgress(label)
}

func (ui *recordingUI) ShowSheetPicker(_ string, onSelect func(tools.SheetSelection) error) {
	ui.onSheetSelect = onSelect
}

// session is an editor that works on real files in a temporary directory.
type session struct {
	*editor.Editor
	editortest.MapAssertions
	recordingUI
	t         testing.TB
	directory string
}

// startSession writes files, given as alternating names and contents, and opens the first.
func startSession(t testing.TB, files ...string) *session {
	t.Helper()
	s := &session{t: t, directory: t.TempDir()}
	for file := range slices.Chunk(files, 2) {
		s.writeFile(file[0], file[1])
	}
	return s.openNewSession(files[0])
}

// startPackSession opens a.yaml in a pack whose levels are two copies of roomMap.
func startPackSession(t *testing.T) *session {
	return startSession(t, "a.yaml", roomMap, "b.yaml", roomMap, "pack.yaml", "# Ours.\nlevels: [a.yaml, b.yaml]\n")
}

// openNewSession opens the file name in another editor, with the same recovery directory.
func (s *session) openNewSession(name string) *session {
	s.t.Helper()
	next := &session{t: s.t, directory: s.directory}
	next.Editor = editor.New(editor.Config{RecoveryDirectory: s.getPath(".state"), KeymapPath: s.getPath(".keys.yaml")}, &next.recordingUI)
	must.Do(s.t, next.Open(s.getPath(name)))
	next.MapAssertions = editortest.NewMapAssertions(s.t, next.Editor)
	next.Toolbox.Window = tilemap.Rect{Max: tilemap.Pt(40, 20)}
	s.t.Cleanup(next.Close)
	return next
}

func (s *session) getPath(name string) string { return filepath.Join(s.directory, name) }

func (s *session) writeFile(name, content string) {
	s.t.Helper()
	must.Do(s.t, os.WriteFile(s.getPath(name), []byte(content), 0o644))
}

func (s *session) readFile(name string) string {
	s.t.Helper()
	return string(must.Get(os.ReadFile(s.getPath(name)))(s.t))
}

// dumpFiles returns the name and the content of each file in the directory, except hidden files.
func (s *session) dumpFiles() string {
	s.t.Helper()
	var dump strings.Builder
	for _, name := range must.Get(fs.Glob(os.DirFS(s.directory), "[^.]*"))(s.t) {
		dump.WriteString("\n--- " + name + "\n" + s.readFile(name))
	}
	return dump.String()
}

// runCommands runs command lines that are separated by semicolons. None may fail.
func (s *session) runCommands(lines string) {
	s.t.Helper()
	for line := range strings.SplitSeq(lines, ";") {
		s.RunCommand(line)
		s.assertNoError(line)
	}
}

// undoAll undoes every step of the current map, and returns their number.
func (s *session) undoAll() (stepCount int) {
	for {
		s.RunCommand("undo")
		if strings.HasPrefix(s.Status.Text, "Nothing") {
			return stepCount
		}
		stepCount++
	}
}

// runIdleTicks runs enough ticks for every background task to have a turn.
func (s *session) runIdleTicks() {
	for range 8 {
		s.RunTick()
	}
}

func (s *session) listMenuItems() []dialog.Item {
	s.t.Helper()
	if s.menu == nil {
		s.t.Fatal("there is no menu")
	}
	if s.menu.Search != nil {
		return s.menu.Search("")
	}
	return s.menu.Items
}

// selectMenuItem selects the first item of the menu whose label contains text.
func (s *session) selectMenuItem(text string) {
	s.t.Helper()
	items := s.listMenuItems()
	s.menu = nil
	index := slices.IndexFunc(items, func(item dialog.Item) bool { return strings.Contains(item.Label, text) })
	if index < 0 {
		s.t.Fatalf("no %q in the menu %v", text, items)
	}
	if items[index].OnSelect != nil {
		s.RunAction(items[index].OnSelect)
		s.assertNoError(text)
	}
}

func (s *session) submitForm(values dialog.Values) {
	s.t.Helper()
	s.RunAction(func() error { return s.form.OnSubmit(values) })
	s.assertNoError(s.form.Title)
}

func (s *session) dragThrough(positions ...tilemap.Point) {
	s.HandlePress(positions[0])
	for _, position := range positions[1:] {
		s.HandleDrag(position)
	}
	s.HandleRelease()
}

// playMoves starts the requested playtest, and plays moveList in it.
func (s *session) playMoves(moveList string) *game.Game {
	s.t.Helper()
	level := must.Get(s.playtest.BuildLevel(nil))(s.t)
	g := must.Get(game.New(level, 0))(s.t)
	must.Do(s.t, g.RunMoves(must.Get(game.ParseMoves(moveList))(s.t)))
	return g
}

// formatGrid returns the topmost tile of each cell, with rows separated by spaces. An empty cell is a dash.
func (s *session) formatGrid() string {
	doc := s.Document()
	text := clipboard.CopyRegion(doc.Map().Layers(), doc.AllCells()).FormatText()
	return strings.NewReplacer(" ", "-", "\n", " ").Replace(text)
}

// assertGrid compares the result of formatGrid with expected.
func (s *session) assertGrid(expected string) {
	s.t.Helper()
	actualRows, expectedRows := strings.Fields(s.formatGrid()), strings.Fields(expected)
	if !slices.Equal(actualRows, expectedRows) {
		s.t.Fatalf("the map is\n%s\nexpected\n%s", strings.Join(actualRows, "\n"), strings.Join(expectedRows, "\n"))
	}
}

func (s *session) assertNoError(action string) {
	s.t.Helper()
	if s.Status.IsError {
		s.t.Fatalf("%s: %s", action, s.Status.Text)
	}
}

// assertStatus fails the test unless the status contains expected.
func (s *session) assertStatus(expected string) {
	s.t.Helper()
	if !strings.Contains(s.Status.Text, expected) {
		s.t.Fatalf("the status is %q, expected it to contain %q", s.Status.Text, expected)
	}
}

// assertRejected runs line, which must fail with an error that contains expected.
func (s *session) assertRejected(line, expected string) {
	s.t.Helper()
	s.RunCommand(line)
	if !s.Status.IsError {
		s.t.Fatalf("%s did not fail", line)
	}
	s.assertStatus(expected)
}

func assertEqual[T comparable](t testing.TB, description string, actual, expected T) {
	t.Helper()
	if actual != expected {
		t.Fatalf("%s: got %v, expected %v", description, actual, expected)
	}
}
