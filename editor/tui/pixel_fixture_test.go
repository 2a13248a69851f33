package tui

import (
	"image"
	"os"
	"strings"
	"testing"

	"tilery/editor"
	"tilery/internal/must"
	"tilery/internal/tui/tuitest"
	"tilery/tilemap"
	"tilery/tilemap/mapfile"
)

// gemMap has a local tile with a 4×3 sprite, and one with no sprite.
const gemMap = `version: 1
size: [2, 1]
cell_size: [4, 4]
tiles:
  gem:  # precious
    glyph: "*"
    sprite:
      palette: {r: red, b: "#00f", w: white}
      pixels: |
        r...
        ....
        ...b
  plain: {glyph: "p", solid: true}
layers:
  floor:
    legend: {"*": gem, "p": plain}
    rows: |
      *p
`

// newPixelFixture writes files, given as alternating names and contents, and opens a.yaml.
func newPixelFixture(t *testing.T, files ...string) *fixture {
	t.Helper()
	t.Chdir(t.TempDir())
	for i := 0; i < len(files); i += 2 {
		writeTestFile(t, files[i], files[i+1])
	}
	return openPixelFixture(t, editor.Config{RecoveryDirectory: ".state", KeymapPath: "keys.yaml"})
}

// openPixelFixture starts another editor on a.yaml, in the working directory.
func openPixelFixture(t *testing.T, config editor.Config) *fixture {
	t.Helper()
	f := &fixture{Terminal: tuitest.New(t, 80, 24), t: t}
	f.page = must.Get(openPage(f.Screen, config, "a.yaml"))(t)
	f.editor = f.page.editor
	f.Redraw()
	return f
}

func writeTestFile(t testing.TB, name, content string) {
	t.Helper()
	must.Do(t, os.WriteFile(name, []byte(content), 0o644))
}

func readTestFile(t testing.TB, name string) string {
	t.Helper()
	return string(must.Get(os.ReadFile(name))(t))
}

func assertFileContent(t testing.TB, name, expected string) {
	t.Helper()
	if actual := readTestFile(t, name); actual != expected {
		t.Fatalf("%s is\n%s\nexpected\n%s", name, actual, expected)
	}
}

// loadSavedTileset returns the tileset of a.yaml as it is on disk.
func loadSavedTileset(t testing.TB) *tilemap.Tileset {
	t.Helper()
	pack, name, err := mapfile.Locate("a.yaml")
	must.Do(t, err)
	return must.Get(pack.LoadMap(name))(t).Map.Tileset()
}

// typeCommands types each of lines after a colon.
func (f *fixture) typeCommands(lines ...string) {
	for _, line := range lines {
		f.TypeText(":" + line + "\n")
	}
}

func (f *fixture) getPixelPage() *pixelPage {
	f.t.Helper()
	top, ok := f.TopPage().(*pixelPage)
	if !ok {
		f.t.Fatalf("the pixel editor is not the top page:\n%s", f.Text())
	}
	return top
}

func (f *fixture) assertMapIsShown() {
	f.t.Helper()
	if f.TopPage() != f.page {
		f.t.Fatalf("the map is not the top page:\n%s", f.Text())
	}
}

// getPixelPosition returns the screen position of the pixel at x, y.
func (f *fixture) getPixelPosition(x, y int) image.Point {
	camera := f.getPixelPage().page.mapView.currentViewport().camera
	return camera.Canvas().Bounds().Min.Add(image.Pt(2*(x-camera.Origin.X), y-camera.Origin.Y).Mul(camera.Zoom))
}

// formatFrames separates rows by slashes, and frames by spaces.
func formatFrames(sprite *tilemap.Sprite) string {
	var frames []string
	for _, frame := range sprite.Frames {
		frames = append(frames, strings.Join(frame.Rows, "/"))
	}
	return strings.Join(frames, " ")
}

// assertFrames compares the drawing with expected, which is in the form of formatFrames.
func (f *fixture) assertFrames(expected string) {
	f.t.Helper()
	if actual := formatFrames(f.getPixelPage().session.Drawing().EncodeSprite()); actual != expected {
		f.t.Fatalf("the frames are %q, expected %q\n%s", actual, expected, f.Text())
	}
}
