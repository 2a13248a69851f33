package main

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"io/fs"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"tilery/internal/bench"
	"tilery/internal/must"
	"tilery/tilemap"
	"tilery/tilemap/convert/exchange"
	"tilery/tilemap/mapfile"
)

func requireTmxrasterizer(t testing.TB) {
	if _, err := exec.LookPath("tmxrasterizer"); err != nil {
		t.Skip("tmxrasterizer is not installed")
	}
}

func runInDirectory(t testing.TB, directory string, arguments ...string) {
	t.Helper()
	cmd := exec.Command(arguments[0], arguments[1:]...)
	cmd.Dir = directory
	cmd.Env = append(os.Environ(), "QT_QPA_PLATFORM=offscreen", "XDG_CONFIG_HOME="+directory, "XDG_DATA_HOME="+directory)
	if output, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v: %v\n%s", arguments, err, output)
	}
}

func readPNG(t testing.TB, path string) *image.NRGBA {
	file := must.Get(os.Open(path))(t)
	defer file.Close()
	decoded := must.Get(png.Decode(file))(t)
	if result, ok := decoded.(*image.NRGBA); ok {
		return result
	}
	result := image.NewNRGBA(decoded.Bounds())
	draw.Draw(result, result.Rect, decoded, image.Point{}, draw.Src)
	return result
}

// drawWithTiled returns tmxrasterizer's image of the map at sourcePath, without its shape and text
// objects. Those are annotations for the editor, which a player does not see. Templates are
// detached first, because tmxrasterizer 1.8 does not draw their instances as Tiled does.
func drawWithTiled(t *testing.T, sourcePath string) *image.NRGBA {
	directory := t.TempDir()
	runInDirectory(t, directory, "tiled", "--export-map", "--detach-templates", "tmx", sourcePath, "map.tmx")
	mapPath := filepath.Join(directory, "map.tmx")
	original := string(must.Get(os.ReadFile(mapPath))(t))
	text := regexp.MustCompile(`<object [^>]*>`).ReplaceAllStringFunc(original, func(tag string) string {
		if strings.Contains(tag, " gid=") || strings.Contains(tag, " visible=") {
			return tag
		}
		return strings.Replace(tag, " ", ` visible="0" `, 1)
	})
	hasTemplates := regexp.MustCompile(`template"?[=:]`).Match(must.Get(os.ReadFile(sourcePath))(t))
	if text != original || hasTemplates {
		t.Log("shapes are hidden, or templates are detached")
		must.Do(t, os.WriteFile(mapPath, []byte(text), 0o644))
		sourcePath = mapPath
	}
	runInDirectory(t, directory, "tmxrasterizer", sourcePath, "map.png")
	return readPNG(t, filepath.Join(directory, "map.png"))
}

// drawWithTilery imports the map at sourcePath, and returns its PNG without the player that the import adds.
func drawWithTilery(t *testing.T, sourcePath string) *image.NRGBA {
	directory := t.TempDir()
	runInDirectory(t, directory, "tilery", "import", sourcePath, "-o", "map.yaml")
	pack, name, err := mapfile.Locate(filepath.Join(directory, "map.yaml"))
	must.Do(t, err)
	file := must.Get(pack.LoadMap(name))(t)
	mobs := file.Map.Mobs()
	for position := range mobs.AllData() {
		if exchange.IsAddedPlayer(mobs, position, "tiled") {
			mobs.SetCell(position, tilemap.Cell{})
		}
	}
	must.Get(exportFile(file, filepath.Join(directory, "map.png"), false, nil))(t)
	return readPNG(t, filepath.Join(directory, "map.png"))
}

// trimImage returns source without its transparent margins, with its top left corner at 0,0.
func trimImage(source *image.NRGBA) *image.NRGBA {
	var bounds image.Rectangle
	for pixel := range tilemap.IteratePoints(source.Rect) {
		if source.NRGBAAt(pixel.X, pixel.Y).A != 0 {
			bounds = bounds.Union(tilemap.RectOf(pixel, pixel))
		}
	}
	trimmed := source.SubImage(bounds).(*image.NRGBA)
	trimmed.Rect = trimmed.Rect.Sub(trimmed.Rect.Min)
	return trimmed
}

// imageDifference counts the pixels in which two images differ.
type imageDifference struct {
	// roundedCount is of the translucent pixels whose colour differs by 1. Qt divides those by
	// their alpha with an approximation that depends on the processor.
	roundedCount int
	otherCount   int
	example      string
}

func compareImages(t *testing.T, actual, expected *image.NRGBA) (difference imageDifference) {
	t.Helper()
	if actual.Rect != expected.Rect {
		t.Fatalf("the image is %v, expected %v", actual.Rect.Size(), expected.Rect.Size())
	}
	if actual.Stride == expected.Stride && bytes.Equal(actual.Pix, expected.Pix) {
		return difference
	}
	isClose := func(a, b uint8) bool { return max(a, b)-min(a, b) <= 1 }
	for pixel := range tilemap.IteratePoints(actual.Rect) {
		a, b := actual.NRGBAAt(pixel.X, pixel.Y), expected.NRGBAAt(pixel.X, pixel.Y)
		switch {
		case a == b || a.A == 0 && b.A == 0:
		case a.A == b.A && a.A < 255 && isClose(a.R, b.R) && isClose(a.G, b.G) && isClose(a.B, b.B):
			difference.roundedCount++
		default:
			if difference.otherCount == 0 {
				difference.example = fmt.Sprintf("pixel %v is %v, expected %v", pixel, a, b)
			}
			difference.otherCount++
		}
	}
	return difference
}

// writeNoiseSheet writes a PNG of random runs of 48 colours, whose alpha chooseAlpha returns.
func writeNoiseSheet(t testing.TB, path string, size image.Point, chooseAlpha func(*rand.Rand) uint8) {
	random := rand.New(rand.NewPCG(1, uint64(size.X)))
	palette := []color.NRGBA{{R: 255, B: 255, A: 255}}
	for len(palette) < 48 {
		palette = append(palette, color.NRGBA{uint8(random.Uint32()), uint8(random.Uint32()), uint8(random.Uint32()), chooseAlpha(random)})
	}
	sheet := image.NewNRGBA(image.Rectangle{Max: size})
	current := palette[0]
	for pixel := range tilemap.IteratePoints(sheet.Rect) {
		if random.IntN(3) == 0 {
			current = palette[random.IntN(len(palette))]
		}
		sheet.SetNRGBA(pixel.X, pixel.Y, current)
	}
	file := must.Get(os.Create(path))(t)
	must.Do(t, png.Encode(file, sheet))
	must.Do(t, file.Close())
}

func chooseOpaque(*rand.Rand) uint8 { return 255 }

// formatTileLayer returns a TMX layer of size cells, whose global IDs chooseID returns.
func formatTileLayer(attributes string, size image.Point, chooseID func() uint32) string {
	ids := make([]string, size.X*size.Y)
	for i := range ids {
		ids[i] = fmt.Sprint(chooseID())
	}
	return fmt.Sprintf(`<layer width="%d" height="%d" %s><data encoding="csv">%s</data></layer>`, size.X, size.Y, attributes, strings.Join(ids, ","))
}

func TestPNGMatchesTmxrasterizer(t *testing.T) {
	requireTmxrasterizer(t)
	directory := t.TempDir()
	writeNoiseSheet(t, filepath.Join(directory, "opaque.png"), image.Pt(37, 29), chooseOpaque)
	writeNoiseSheet(t, filepath.Join(directory, "alpha.png"), image.Pt(48, 64), func(random *rand.Rand) uint8 {
		return []uint8{0, 255, uint8(random.Uint32())}[random.IntN(3)]
	})
	const tilesets = `
<tileset firstgid="1" name="ground" tilewidth="16" tileheight="12" margin="2" spacing="1"><image source="opaque.png"/></tileset>
<tileset firstgid="5" name="keyed" tilewidth="16" tileheight="12"><image source="opaque.png" trans="ff00ff"/></tileset>
<tileset firstgid="9" name="large" tilewidth="24" tileheight="32"><tileoffset x="-5" y="7"/><image source="alpha.png"/></tileset>
<tileset firstgid="13" name="small" tilewidth="8" tileheight="8" objectalignment="center"><image source="alpha.png"/></tileset>`
	const ground, keyed, large, small = 1, 5, 9, 13
	random := rand.New(rand.NewPCG(2, 2))
	newLayer := func(attributes string, firstID, flipCount uint32) string {
		return formatTileLayer(attributes, image.Pt(6, 5), func() uint32 { return firstID + random.Uint32N(4) | random.Uint32N(flipCount)<<29 })
	}
	floor := newLayer(`name="floor"`, ground, 1)
	const overlappingObjects = `<object id="1" gid="9" x="20" y="45" width="24" height="32"/><object id="2" gid="10" x="22" y="41" width="24" height="32"/>
<object id="3" gid="11" x="33" y="43" width="24" height="32"/><object id="4" gid="12" x="18" y="44" width="24" height="32"/></objectgroup>`
	for _, test := range []struct{ name, renderOrder, layers string }{
		{"flips", "right-down", floor + newLayer("", ground, 8) + newLayer("", small, 8)},
		{"colour key on a transparent background", "right-down", newLayer("", keyed, 1)},
		{"large tiles right-down", "right-down", floor + newLayer("", large, 8)},
		{"large tiles right-up", "right-up", floor + newLayer("", large, 1)},
		{"large tiles left-down", "left-down", floor + newLayer("", large, 1)},
		{"large tiles left-up", "left-up", floor + newLayer("", large, 1)},
		{"opacity", "right-down", floor + newLayer(`opacity="0.49"`, large, 8) + newLayer(`visible="0"`, ground, 1)},
		{"translucent result", "right-down", newLayer(`opacity="0.8"`, small, 1)},
		{"tint", "right-down", newLayer(`tintcolor="#c08040"`, ground, 1) + newLayer(`tintcolor="#8040c0ff"`, large, 1)},
		{"layer offsets", "right-down", floor + newLayer(`offsetx="-3" offsety="20"`, keyed, 1) + newLayer(`offsetx="9"`, keyed, 1)},
		{"group", "right-down", floor + `<group opacity="0.5" tintcolor="#ff8080">` + newLayer(`opacity="0.6"`, large, 1) + `</group>`},
		{"image layer", "right-down", floor + `<imagelayer opacity="0.7"><image source="alpha.png"/></imagelayer>` + newLayer("", small, 1)},
		{"shifted image layer", "right-down", `<imagelayer offsetx="7" offsety="-4"><image source="opaque.png" trans="ff00ff"/></imagelayer>`},
		{"objects from top to bottom", "right-down", floor + `<objectgroup>` + overlappingObjects},
		{"objects by index", "right-down", floor + `<objectgroup draworder="index" opacity="0.9">` + overlappingObjects},
		{"transformed objects", "right-down", floor + `<objectgroup>
<object id="1" gid="9" x="-6.3" y="40.6" width="40" height="21.5"/><object id="2" gid="2147483649" x="50.25" y="20" width="16" height="12"/>
<object id="3" gid="10" x="60" y="25" width="24" height="32" rotation="90"/><object id="4" gid="13" x="40" y="50" width="16" height="16" rotation="180"/>
<object id="5" gid="1" x="70" y="12" width="16" height="12" visible="0"/></objectgroup>`},
	} {
		t.Run(test.name, func(t *testing.T) {
			path := filepath.Join(directory, "map.tmx")
			header := `<map version="1.8" orientation="orthogonal" renderorder="` + test.renderOrder + `" width="6" height="5" tilewidth="16" tileheight="12">`
			must.Do(t, os.WriteFile(path, []byte(header+tilesets+test.layers+"</map>"), 0o644))
			if difference := compareImages(t, drawWithTilery(t, path), drawWithTiled(t, path)); difference.otherCount > 0 {
				t.Errorf("%d pixels differ: %s", difference.otherCount, difference.example)
			}
		})
	}
}

func TestCorpusPNGsMatchTmxrasterizer(t *testing.T) {
	requireTmxrasterizer(t)
	corpus := os.Getenv("TILERY_CORPUS")
	if corpus == "" {
		t.Skip("TILERY_CORPUS is not set")
	}
	skipReasons := map[string]string{
		"tiled-examples/forest/forest.tmx": "tmxrasterizer 1.8 does not know tiles that are a part of an image",
		"rs-tiled/tiled_repeat.tmx":        "tmxrasterizer 1.8 draws a repeated image layer once",
	}
	infinitePattern := regexp.MustCompile(`infinite="1"|"infinite":\s*true`)
	root := filepath.Join(corpus, "tiled")
	orthogonalPattern := regexp.MustCompile(`orientation"?\s*[=:]\s*"orthogonal"`)
	must.Do(t, fs.WalkDir(os.DirFS(root), ".", func(name string, _ fs.DirEntry, err error) error {
		path := filepath.Join(root, name)
		isMap := strings.HasSuffix(name, ".tmx") || strings.HasSuffix(name, ".tmj")
		if err != nil || !isMap || !orthogonalPattern.Match(must.Get(os.ReadFile(path))(t)) {
			return err
		}
		t.Run(name, func(t *testing.T) {
			if reason := skipReasons[name]; reason != "" {
				t.Skip(reason)
			}
			t.Parallel()
			actual, expected := drawWithTilery(t, path), drawWithTiled(t, path)
			if actual.Rect != expected.Rect && infinitePattern.Match(must.Get(os.ReadFile(path))(t)) {
				t.Log("the import keeps an empty margin")
				actual, expected = trimImage(actual), trimImage(expected)
			}
			difference := compareImages(t, actual, expected)
			t.Logf("%d translucent pixels differ by 1, and %d others differ", difference.roundedCount, difference.otherCount)
			if difference.otherCount > 0 {
				t.Error(difference.example)
			}
		})
		return nil
	}))
}

// BenchmarkPNGAgainstTmxrasterizer draws 256² cells of 16 pixels: a full layer, and a sparse one with transparency.
func BenchmarkPNGAgainstTmxrasterizer(b *testing.B) {
	requireTmxrasterizer(b)
	fixture := newBenchmarkFixture(b)
	writeNoiseSheet(b, filepath.Join(fixture.dir, "ground.png"), image.Pt(256, 256), chooseOpaque)
	writeNoiseSheet(b, filepath.Join(fixture.dir, "things.png"), image.Pt(128, 512), func(random *rand.Rand) uint8 { return uint8(random.IntN(2) * 255) })
	random := rand.New(rand.NewPCG(3, 3))
	size := image.Pt(256, 256)
	fixture.writeFile("map.tmx", `<map version="1.8" orientation="orthogonal" width="256" height="256" tilewidth="16" tileheight="16">
<tileset firstgid="1" name="ground" tilewidth="16" tileheight="16"><image source="ground.png"/></tileset>
<tileset firstgid="257" name="things" tilewidth="16" tileheight="16"><image source="things.png"/></tileset>`+
		formatTileLayer("", size, func() uint32 { return 1 + random.Uint32N(256) })+
		formatTileLayer("", size, func() uint32 { return random.Uint32N(4) / 3 * (257 + random.Uint32N(256)) })+"</map>")
	fixture.timeCommand(b, "tilery import map.tmx -o map.yaml")
	var ourKB float64
	bench.CompareWithPeer(b, func() (ours, peer time.Duration) {
		ours = fixture.timeCommand(b, "tilery export map.yaml -o ours.png --force")
		ourKB = fixture.peakKB
		return ours, fixture.timeCommand(b, "tmxrasterizer map.tmx peer.png")
	})
	b.ReportMetric(ourKB/1024, "MB")
	b.ReportMetric(fixture.peakKB/1024, "peer-MB")
	b.ReportMetric(float64(len(fixture.readFile("ours.png")))/float64(len(fixture.readFile("peer.png"))), "x-file-size")
}
