package raster_test

import (
	"bytes"
	"errors"
	"flag"
	"image"
	"image/color"
	"image/draw"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"tilery/internal/must"
	"tilery/tilemap"
	"tilery/tilemap/render"
	"tilery/tilemap/render/raster"
)

func newTestPalette() tilemap.Palette {
	return tilemap.Palette{'r': "#ff0000", 'g': "#00ff00", 'b': "#0000ff", 'w': "#ffffff", 'k': "#000000", 'a': "#ffffff80"}
}

// newSprite returns a sprite with the given frames, whose rows are separated by slashes.
func newSprite(frames ...string) *tilemap.Sprite {
	sprite := &tilemap.Sprite{Palette: newTestPalette()}
	for _, rows := range frames {
		sprite.Frames = append(sprite.Frames, tilemap.Frame{Rows: strings.Split(rows, "/")})
	}
	return sprite
}

// memoryImage is an image source of 2 by 2 pixels in one colour. It fails while that is zero.
type memoryImage struct {
	fill      color.NRGBA
	loadCount int
}

func (*memoryImage) ReadSize() (tilemap.Point, error) { return tilemap.Pt(2, 2), nil }

func (i *memoryImage) LoadImage() (*image.NRGBA, error) {
	i.loadCount++
	if i.fill.A == 0 {
		return nil, errors.New("corrupt image")
	}
	result := image.NewNRGBA(image.Rect(0, 0, 2, 2))
	draw.Draw(result, result.Rect, image.NewUniform(i.fill), image.Point{}, draw.Src)
	return result, nil
}

// newArtMap returns an empty map with cells of 2 by 2 pixels.
func newArtMap(t testing.TB, size tilemap.Point) *tilemap.Map {
	t.Helper()
	sunken := newSprite("gg/gg")
	sunken.Offset = tilemap.Pt(-1, 1)
	definitions := tilemap.Definitions{
		CellSize: tilemap.Pt(2, 2),
		Sheets:   []*tilemap.Sheet{{Name: "sheet", Image: &memoryImage{}}},
		Tiles: []tilemap.Tile{
			{Name: "red", Sprite: newSprite("rr/rr")},
			{Name: "blue", Sprite: newSprite("bb/bb")},
			{Name: "glass", Sprite: newSprite("aa/aa")},
			{Name: "corners", Sprite: newSprite("rg/bw")},
			{Name: "tree", Sprite: newSprite("gg/gg/.w/.w")},
			{Name: "wide", Sprite: newSprite("wwkk/wwkk")},
			{Name: "sunken", Sprite: sunken},
			{Name: "torch", Sprite: newSprite("rr/rr", "gg/gg")},
			{Name: "wave", Sprite: newSprite("bb/bb", "ww/ww", "kk/kk")},
			{Name: "letter", Glyph: "x", FG: "gold"},
			{Name: "sheet_0", Glyph: " ", BG: "white"},
		},
	}
	return must.Get(tilemap.New(size, must.Get(tilemap.CombineDefinitions(tilemap.Definitions{}, definitions))(t)))(t)
}

func setTile(t testing.TB, m *tilemap.Map, layerName string, position tilemap.Point, tileName string) {
	m.Layer(layerName).SetTile(position, must.Get(m.Tileset().FindID(tileName))(t))
}

func placeTile(t testing.TB, m *tilemap.Map, layerName string, position tilemap.Point, tileName string, placement tilemap.Placement) {
	setTile(t, m, layerName, position, tileName)
	m.Layer(layerName).SetData(position, &tilemap.Data{Placement: &placement})
}

func loadGrid(m *tilemap.Map, window tilemap.Rect) *render.Grid {
	grid := new(render.Grid)
	grid.Load(render.NewScene(m), window)
	return grid
}

func composeGrid(rasterizer *raster.Rasterizer, grid *render.Grid) *raster.Picture {
	picture := new(raster.Picture)
	rasterizer.Compose(picture, grid)
	return picture
}

func composeWindow(rasterizer *raster.Rasterizer, m *tilemap.Map, window tilemap.Rect) *raster.Picture {
	return composeGrid(rasterizer, loadGrid(m, window))
}

func drawPicture(picture *raster.Picture) *image.NRGBA {
	target := image.NewNRGBA(picture.Bounds())
	picture.Draw(target, image.Point{})
	return target
}

// assertPixels compares actual with rows of the test palette. A dot is the background, and a
// question mark any other colour.
func assertPixels(t *testing.T, actual *image.NRGBA, expected string) {
	t.Helper()
	symbols := map[color.NRGBA]rune{color.NRGBA(render.DefaultBackground()): '.'}
	for symbol, name := range newTestPalette() {
		value, _ := name.NRGBA()
		symbols[value] = symbol
	}
	var text strings.Builder
	for pixel := range tilemap.IteratePoints(actual.Rect) {
		if pixel.X == 0 && pixel.Y > 0 {
			text.WriteByte('/')
		}
		symbol, isKnown := symbols[actual.NRGBAAt(pixel.X, pixel.Y)]
		if !isKnown {
			symbol = '?'
		}
		text.WriteRune(symbol)
	}
	if text.String() != expected {
		t.Errorf("the pixels are\n%s, expected\n%s", text.String(), expected)
	}
}

func assertMapPixels(t *testing.T, m *tilemap.Map, expected string) {
	t.Helper()
	assertPixels(t, drawPicture(composeWindow(newSquareRasterizer(2), m, m.Bounds())), expected)
}

func TestArtIsEnlargedSharplyAndReducedByAveraging(t *testing.T) {
	m := newArtMap(t, tilemap.Pt(1, 1))
	setTile(t, m, tilemap.Floor, tilemap.Point{}, "corners")
	assertPixels(t, drawPicture(composeWindow(raster.NewRasterizer(image.Pt(6, 4)), m, m.Bounds())), "rrrggg/rrrggg/bbbwww/bbbwww")
	mean := drawPicture(composeWindow(newSquareRasterizer(1), m, m.Bounds())).NRGBAAt(0, 0)
	if mean.A != 255 || min(mean.R, mean.G, mean.B) < 127 || max(mean.R, mean.G, mean.B) > 128 {
		t.Errorf("the reduced cell is %v, expected middle grey", mean)
	}
}

func TestLargeArtExtendsUpAndRightInDrawOrder(t *testing.T) {
	m := newArtMap(t, tilemap.Pt(2, 2))
	setTile(t, m, tilemap.Doodad, tilemap.Pt(0, 0), "wide")
	setTile(t, m, tilemap.Doodad, tilemap.Pt(1, 0), "blue")
	setTile(t, m, tilemap.Doodad, tilemap.Pt(0, 1), "tree")
	for order, expected := range map[tilemap.DrawOrder]string{
		tilemap.RightDown: "ggbb/ggbb/.w../.w..",
		tilemap.RightUp:   "wwbb/wwbb/.w../.w..",
		tilemap.LeftDown:  "ggkk/ggkk/.w../.w..",
		tilemap.LeftUp:    "wwkk/wwkk/.w../.w..",
	} {
		m.Layer(tilemap.Doodad).SetStyle(tilemap.LayerStyle{Opacity: 1, DrawOrder: order})
		assertMapPixels(t, m, expected)
	}
}

func TestPlacementMovesScalesRotatesAndRepeatsArt(t *testing.T) {
	for expected, placement := range map[string]tilemap.Placement{
		"....../....../...rg./...bw.": {X: 3, Y: 2},
		"....../....../br..../wg....": {Rotation: 90},
		"grgrgr/wbwbwb/....../......": {X: 1, RepeatsX: true},
		"r??g../b??w../....../......": {Width: 4},
		"....../....../....../......": {IsHidden: true},
	} {
		m := newArtMap(t, tilemap.Pt(3, 2))
		placeTile(t, m, tilemap.Doodad, tilemap.Point{}, "corners", placement)
		assertMapPixels(t, m, expected)
	}
}

func TestPlacedArtIsOrderedByZ(t *testing.T) {
	m := newArtMap(t, tilemap.Pt(2, 1))
	placeTile(t, m, tilemap.Doodad, tilemap.Pt(0, 0), "red", tilemap.Placement{X: 1, Z: 2})
	placeTile(t, m, tilemap.Doodad, tilemap.Pt(1, 0), "blue", tilemap.Placement{Z: 1})
	placeTile(t, m, tilemap.Mob, tilemap.Pt(0, 0), "corners", tilemap.Placement{})
	assertMapPixels(t, m, "rgrb/bwrb")
	m.Mobs().SetStyle(tilemap.LayerStyle{Opacity: 1, SharesZ: true})
	assertMapPixels(t, m, "rrrb/brrb")
}

func TestLayerStyleChangesArt(t *testing.T) {
	m := newArtMap(t, tilemap.Pt(1, 1))
	setTile(t, m, tilemap.Doodad, tilemap.Point{}, "corners")
	m.Layer(tilemap.Doodad).SetStyle(tilemap.LayerStyle{Opacity: 1, Tint: "#00ff00", Offset: tilemap.Pt(1, 0)})
	assertMapPixels(t, m, ".k/.k")

	setTile(t, m, tilemap.Floor, tilemap.Point{}, "blue")
	m.Layer(tilemap.Doodad).SetStyle(tilemap.LayerStyle{Opacity: 0.5})
	actual := drawPicture(composeWindow(newSquareRasterizer(2), m, m.Bounds())).NRGBAAt(0, 0)
	if expected := (color.NRGBA{127, 0, 128, 255}); actual != expected {
		t.Errorf("translucent red over blue is %v, expected %v", actual, expected)
	}
}

func TestAnimationFollowsTheTime(t *testing.T) {
	m := newArtMap(t, tilemap.Pt(3, 1))
	setTile(t, m, tilemap.Floor, tilemap.Pt(0, 0), "torch")
	setTile(t, m, tilemap.Floor, tilemap.Pt(1, 0), "wave")
	rasterizer := newSquareRasterizer(2)
	rasterizer.SetTime(450 * time.Millisecond)
	frame, timing := rasterizer.DrawScene(render.NewScene(m), m.Bounds())
	assertPixels(t, frame, "rrkk../rrkk..")
	if expected := (raster.Timing{NextChange: 150 * time.Millisecond, Loop: 1200 * time.Millisecond}); timing != expected {
		t.Errorf("the timing is %v, expected %v", timing, expected)
	}
	if _, isAnimated := composeWindow(rasterizer, m, image.Rect(2, 0, 3, 1)).NextChange(); isAnimated {
		t.Error("an animation outside the window changes the picture")
	}
}

func TestBrokenArtShowsItsGlyphUntilCachesAreCleared(t *testing.T) {
	m := newArtMap(t, tilemap.Pt(2, 1))
	setTile(t, m, tilemap.Floor, tilemap.Pt(0, 0), "sheet_0")
	source := m.Tileset().Sheet("sheet").Image.(*memoryImage)
	rasterizer := newSquareRasterizer(2)
	composeWindow(rasterizer, m, image.Rect(1, 0, 2, 1))
	if source.loadCount != 0 {
		t.Error("an image was decoded for a tile outside the window")
	}
	before := composeWindow(rasterizer, m, m.Bounds())
	assertPixels(t, drawPicture(before), "ww../ww..")

	source.fill = color.NRGBA{G: 255, A: 255}
	rasterizer.ClearCaches()
	after := composeWindow(rasterizer, m, m.Bounds())
	assertPixels(t, drawPicture(after), "gg../gg..")
	if before.CellKey(tilemap.Point{}) == after.CellKey(tilemap.Point{}) {
		t.Error("the reloaded cell has its old key")
	}
}

func TestThumbnailFitsArtInOneCell(t *testing.T) {
	tileset := newArtMap(t, tilemap.Pt(1, 1)).Tileset()
	thumbnail := newSquareRasterizer(4).DrawThumbnail(tileset, tileset.FindTile("red"), nil, tileset.FindTile("tree"))
	assertPixels(t, thumbnail, "rggr/rggr/rrwr/rrwr")
}

func TestMarksLeaveTheArtVisible(t *testing.T) {
	m := newArtMap(t, tilemap.Pt(2, 1))
	setTile(t, m, tilemap.Floor, tilemap.Point{}, "corners")
	rasterizer := newSquareRasterizer(16)
	plain := drawPicture(composeWindow(rasterizer, m, m.Bounds()))
	for _, kind := range []render.MarkKind{render.MarkTint, render.MarkLabel, render.MarkSelection, render.MarkHighlight, render.MarkCursor} {
		grid := loadGrid(m, m.Bounds())
		grid.AddMark(tilemap.Point{}, render.Mark{Kind: kind, Color: render.RGB(0x808080), Strength: 0.7, Glyph: "."})
		marked := drawPicture(composeGrid(rasterizer, grid))
		red, green := marked.NRGBAAt(4, 4), marked.NRGBAAt(11, 4)
		if bytes.Equal(marked.Pix, plain.Pix) || int(red.R)-int(green.R) < 100 {
			t.Errorf("mark kind %d is invisible, or hides the art: red is %v, green is %v", kind, red, green)
		}
		if kind == render.MarkCursor && red != plain.NRGBAAt(4, 4) {
			t.Errorf("the cursor changes the inside of its cell to %v", red)
		}
	}
}

func TestPreviewIncludesOverhangingArt(t *testing.T) {
	m := newArtMap(t, tilemap.Pt(1, 2))
	setTile(t, m, tilemap.Doodad, tilemap.Pt(0, 1), "tree")
	preview := loadGrid(m, m.Bounds())
	m.Layer(tilemap.Doodad).SetTile(tilemap.Pt(0, 1), tilemap.Empty)
	grid := loadGrid(m, m.Bounds())
	grid.AddPreview(preview, render.MarkPreview, 1)
	assertPixels(t, drawPicture(composeGrid(newSquareRasterizer(2), grid)), "gg/gg/.w/.w")
}

// generateArtMap returns a map of 6 by 6 cells with random tiles, placements and layer styles.
func generateArtMap(t *testing.T, source *rapid.T) *tilemap.Map {
	m := newArtMap(t, tilemap.Pt(6, 6))
	drawInt := func(low, high int) int { return rapid.IntRange(low, high).Draw(source, "number") }
	layerNames := []string{tilemap.Floor, tilemap.Doodad, tilemap.Mob}
	for range drawInt(0, 30) {
		layer, position := m.Layer(layerNames[drawInt(0, 2)]), tilemap.Pt(drawInt(0, 5), drawInt(0, 5))
		layer.SetTile(position, tilemap.ID(drawInt(1, m.Tileset().Len())))
		if drawInt(0, 3) == 0 {
			placement := tilemap.Placement{X: float64(drawInt(-20, 20)) / 3, Width: float64(drawInt(0, 9)), Rotation: float64(drawInt(-1, 3) * 30), Z: drawInt(0, 1)}
			layer.SetData(position, &tilemap.Data{Placement: &placement})
		}
	}
	offset := tilemap.Pt(drawInt(-5, 5), drawInt(-5, 5))
	m.Layer(tilemap.Doodad).SetStyle(tilemap.LayerStyle{Opacity: float64(drawInt(0, 2)) / 2, Offset: offset, DrawOrder: tilemap.DrawOrder(drawInt(0, 3))})
	return m
}

func TestCellsDependOnlyOnTheirKeysAndNotOnTheWindow(t *testing.T) {
	if seed := flag.Lookup("rapid.seed").Value; seed.String() == "0" {
		must.Do(t, seed.Set("1"))
	}
	rapid.Check(t, func(source *rapid.T) {
		m := generateArtMap(t, source)
		cellSize := rapid.SampledFrom([]image.Point{{2, 2}, {3, 5}, {8, 8}}).Draw(source, "cellSize")
		rasterizer := raster.NewRasterizer(cellSize)
		drawCell := func(picture *raster.Picture, position tilemap.Point) []uint8 {
			target := image.NewNRGBA(image.Rectangle{Max: cellSize})
			picture.DrawCell(target, image.Point{}, position)
			return target.Pix
		}
		whole := composeWindow(rasterizer, m, m.Bounds().Inset(-1))
		pixelsByKey := map[uint64][]uint8{}
		for position := range tilemap.IteratePoints(whole.Window()) {
			single := composeWindow(rasterizer, m, tilemap.RectOf(position, position))
			key, pixels := single.CellKey(position), drawCell(single, position)
			if key != whole.CellKey(position) || !slices.Equal(pixels, drawCell(whole, position)) {
				source.Fatalf("cell %v depends on the window", position)
			}
			if earlier, isKnown := pixelsByKey[key]; isKnown && !slices.Equal(earlier, pixels) {
				source.Fatalf("cell %v has the key of a different cell", position)
			}
			pixelsByKey[key] = pixels
		}
	})
}
