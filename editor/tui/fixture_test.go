package tui

import (
	"image"
	"os"
	"testing"

	"tilery/editor"
	"tilery/editor/editortest"
	"tilery/internal/must"
	"tilery/internal/tui/tuitest"
)

const roomMap = `version: 1
size: [7, 5]
` + editortest.RoomLayers + `      - {at: [2, 1], tile: plate, on_enter: 'game.say("Click.")'}
`

// fixture is the editor on a simulated 80×24 terminal, in a temporary working directory.
type fixture struct {
	*tuitest.Terminal
	editortest.MapAssertions
	t      testing.TB
	page   *page
	editor *editor.Editor
}

// newFixture opens a.yaml, which contains mapText.
func newFixture(t testing.TB, mapText string) *fixture {
	t.Helper()
	t.Chdir(t.TempDir())
	return openFixture(t, tuitest.New(t, 80, 24), mapText)
}

// openFixture is newFixture for terminal, in the present working directory.
func openFixture(t testing.TB, terminal *tuitest.Terminal, mapText string) *fixture {
	t.Helper()
	f := &fixture{Terminal: terminal, t: t}
	f.writeMap(mapText)
	f.page = must.Get(openPage(f.Screen, editor.Config{RecoveryDirectory: ".state"}, "a.yaml"))(t)
	f.editor = f.page.editor
	f.MapAssertions = editortest.NewMapAssertions(t, f.editor)
	f.Redraw()
	return f
}

func (f *fixture) writeMap(text string) {
	f.t.Helper()
	must.Do(f.t, os.WriteFile("a.yaml", []byte(text), 0o644))
}

// getScreenPosition returns the position of the left half of the cell at x, y.
func (f *fixture) getScreenPosition(x, y int) image.Point {
	camera := f.page.mapView.currentViewport().camera
	return camera.Canvas().Bounds().Min.Add(image.Pt(2*(x-camera.Origin.X), y-camera.Origin.Y))
}
