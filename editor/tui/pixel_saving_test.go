package tui

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"tilery/editor"
	"tilery/internal/must"
	"tilery/tilemap"
)

const (
	sharedTileset = `version: 1
extends: dungeon
tiles:
  # Both have one palette.
  ruby:
    sprite:
      palette: &gems {r: red, R: "#f00", g: green}
      pixels: |
        rR
        ..
  jade:
    solid: true
    sprite:
      palette: *gems
      pixels: |
        g.
        ..
`
	sharedTilesetMap = "version: 1\ntileset: tiles.yaml\nsize: [1, 1]\nlayers: {}\n"
)

func TestSavedSpriteChangesOnlyItsLines(t *testing.T) {
	for _, test := range []struct{ name, typedText, oldText, newText string }{
		{"a pixel", "l ", "        r...\n", "        rr..\n"},
		{"a changed colour", ":colour-change #102030\n", "r: red", `r: "#102030"`},
		{"an added colour that is not used", ":colour-add teal\n", "", ""},
		{"a translucent colour", ":colour-change #10203080\n", "r: red", `r: "#10203080"`},
	} {
		t.Run(test.name, func(t *testing.T) {
			f := openGemSprite(t)
			f.TypeText(test.typedText)
			f.PressKeys("ctrl+s")
			f.AssertVisible("Saved the sprite of gem in a.yaml")
			assertFileContent(t, "a.yaml", strings.Replace(gemMap, test.oldText, test.newText, 1))
		})
	}
}

func TestColorIsAddedFromSwatchesWithAlpha(t *testing.T) {
	f := openGemSprite(t)
	f.TypeText("c#102030\nA25\n ")
	f.PressKeys("ctrl+s")
	saved := must.Get(loadSavedTileset(t).FindTile("gem").Sprite.LoadFrame(0))(t)
	if actual := saved.NRGBAAt(0, 0); actual != (color.NRGBA{0x10, 0x20, 0x30, 0x40}) {
		t.Errorf("the pixel is %v", actual)
	}
}

func TestAppliedSpriteIsOneUndoStepOfMap(t *testing.T) {
	f := openGemSprite(t)
	f.PressKeys("right space n down space enter")
	f.assertMapIsShown()
	assertFileContent(t, "a.yaml", gemMap)
	f.PressKeys("ctrl+s")
	if actual := formatFrames(loadSavedTileset(t).FindTile("gem").Sprite); actual != "rr../..../...b rr../.r../...b" {
		t.Errorf("the saved frames are %q", actual)
	}
	f.PressKeys("u ctrl+s")
	assertFileContent(t, "a.yaml", gemMap)
}

func TestNewSpriteHasCellSizeAndSavesDurations(t *testing.T) {
	f := newPixelFixture(t, "a.yaml", gemMap)
	f.typeCommands("tile plain")
	f.PressKeys("I")
	f.typeCommands("colour r")
	f.PressKeys("space N a N t")
	f.TypeText("90\n")
	f.typeCommands("wq")
	f.assertMapIsShown()
	tile := loadSavedTileset(t).FindTile("plain")
	if actual := formatFrames(tile.Sprite); actual != "r.../..../..../.... ..../..../..../...." || !tile.Solid {
		t.Errorf("the saved frames are %q, and solid is %v", actual, tile.Solid)
	}
	if actual := readTestFile(t, "a.yaml"); !strings.Contains(actual, "frame_ms: [200, 90]") {
		t.Errorf("no durations in\n%s", actual)
	}
}

func TestTileMenuOpensSpriteAndVariant(t *testing.T) {
	f := newPixelFixture(t, "a.yaml", gemMap)
	f.typeCommands("tile-edit gem")
	f.PressKeys("i")
	f.AssertVisible("Sprite of gem")
	f.PressKeys("esc")
	f.typeCommands("tile-edit gem")
	f.PressKeys("o")
	f.TypeText("plain\n")
	f.AssertVisible("Sprite of gem over plain")
	f.PressKeys("down space O x")
	gem := loadSavedTileset(t).FindTile("gem")
	if formatFrames(gem.Sprite) != gemFrame || len(gem.Over) != 1 || formatFrames(gem.Over[0].Sprite) != "r.../r.../...b" || gem.Over[0].Glyph != "*" {
		t.Errorf("the map is\n%s", readTestFile(t, "a.yaml"))
	}
}

func TestSpriteOfTilesetIsSavedThere(t *testing.T) {
	for _, test := range []struct{ name, typedText, oldText, newText string }{
		{"the palette stays an alias", ":sprite jade\nl ", "        g.\n", "        gg\n"},
		{"two symbols of one colour stay apart", ":sprite ruby\n:colour g\nj ", "        rR\n        ..\n", "        rR\n        g.\n"},
		{"a changed colour inherits the rest", ":sprite jade\n:colour-change #010203\n", "palette: *gems\n", "palette:\n        <<: *gems\n        g: \"#010203\"\n"},
	} {
		t.Run(test.name, func(t *testing.T) {
			f := newPixelFixture(t, "a.yaml", sharedTilesetMap, "tiles.yaml", sharedTileset)
			f.TypeText(test.typedText + "\n")
			f.assertMapIsShown()
			assertFileContent(t, "tiles.yaml", strings.Replace(sharedTileset, test.oldText, test.newText, 1))
			if f.editor.Document().IsDirty() {
				t.Error("the map has unsaved changes")
			}
			f.PressKeys("u")
			assertFileContent(t, "tiles.yaml", sharedTileset)
		})
	}
}

func TestSpriteIsSavedInExtendedTileset(t *testing.T) {
	const extendingTileset = "version: 1\nextends: base.yaml\n"
	f := newPixelFixture(t, "a.yaml", sharedTilesetMap, "tiles.yaml", extendingTileset, "base.yaml", sharedTileset)
	f.TypeText(":sprite jade\nl \n")
	assertFileContent(t, "base.yaml", strings.Replace(sharedTileset, "g.\n", "gg\n", 1))
	assertFileContent(t, "tiles.yaml", extendingTileset)
}

func TestResizedSpriteKeepsInferredCellSize(t *testing.T) {
	oneSpriteTileset, _, _ := strings.Cut(sharedTileset, "  jade")
	for name, files := range map[string][]string{
		"gem":  {"a.yaml", strings.Replace(gemMap, "cell_size: [4, 4]\n", "", 1)},
		"ruby": {"a.yaml", sharedTilesetMap, "tiles.yaml", oneSpriteTileset},
	} {
		t.Run(name, func(t *testing.T) {
			f := newPixelFixture(t, files...)
			expected := loadSavedTileset(t).CellSize()
			f.typeCommands("sprite "+name, "resize 9 9", "wq")
			saved := loadSavedTileset(t)
			if size := saved.FindTile(name).Sprite.Frames[0].TextSize(); saved.CellSize() != expected || size.X != 9 {
				t.Errorf("the sprite is %v, and the cell size is %v, expected %v", size, saved.CellSize(), expected)
			}
		})
	}
}

func TestBuiltInTileBecomesOverrideWithItsBehaviour(t *testing.T) {
	f := newPixelFixture(t, "a.yaml", "version: 1\nrules: adventure\ncell_size: [32, 32]\nsize: [1, 1]\nlayers: {}\n")
	original := *loadSavedTileset(t).FindTile("door")
	f.typeCommands("sprite door", "colour #010203", "apply", "wq")
	saved := loadSavedTileset(t).LocalTiles()[0]
	before, after := must.Get(original.Sprite.LoadFrame(0))(t), must.Get(saved.Sprite.LoadFrame(0))(t)
	if after.Rect.Size() != before.Rect.Size().Mul(2) || after.NRGBAAt(0, 0) != (color.NRGBA{1, 2, 3, 255}) || after.NRGBAAt(17, 17) != before.NRGBAAt(8, 8) {
		t.Errorf("the sprite is not the edited one at twice its size:\n%s", formatFrames(saved.Sprite))
	}
	if len(saved.Sprite.Palette) >= len(original.Sprite.Palette) {
		t.Errorf("the palette has unused colours: %v", saved.Sprite.Palette)
	}
	for hook := range original.Scripts {
		if saved.Scripts[hook].Code != original.Scripts[hook].Code {
			t.Errorf("the script %d is %q", hook, saved.Scripts[hook].Code)
		}
	}
	if saved.Solid != original.Solid || saved.Glyph != original.Glyph || saved.Layer != original.Layer || !reflect.DeepEqual(saved.Tags, original.Tags) || len(saved.Props) != len(original.Props) {
		t.Errorf("the tile is %+v, expected %+v", saved, original)
	}
}

// encodeSheetImage returns a PNG of two 2×2 cells. The second has a translucent and an opaque pixel.
func encodeSheetImage(t *testing.T) string {
	sheet := image.NewNRGBA(image.Rect(0, 0, 4, 2))
	sheet.SetNRGBA(0, 0, color.NRGBA{9, 9, 9, 255})
	sheet.SetNRGBA(2, 0, color.NRGBA{200, 100, 50, 128})
	sheet.SetNRGBA(3, 1, color.NRGBA{1, 2, 3, 255})
	var encoded bytes.Buffer
	must.Do(t, png.Encode(&encoded, sheet))
	return encoded.String()
}

const townSheets = "sheets:\n  town: {image: town.png, tile_size: [2, 2], offset: [0, 1]}\n"

func TestSheetCellBecomesTextAndImageIsUnchanged(t *testing.T) {
	const mapLayers = "size: [2, 1]\nlayers:\n  floor:\n    legend: {a: town_0, b: town_1}\n    rows: |\n      ab\n"
	for name, files := range map[string][]string{
		"a.yaml":     {"a.yaml", "version: 1\n" + townSheets + mapLayers},
		"tiles.yaml": {"a.yaml", "version: 1\ntileset: tiles.yaml\n" + mapLayers, "tiles.yaml", "version: 1\n" + townSheets},
	} {
		t.Run(name, func(t *testing.T) {
			sheetImage := encodeSheetImage(t)
			f := newPixelFixture(t, append(files, "town.png", sheetImage)...)
			f.typeCommands("sprite town_1")
			f.PressKeys("] ] down space O x")
			f.assertMapIsShown()
			assertFileContent(t, "town.png", sheetImage)
			if tileset := f.editor.Document().Map().Tileset(); tileset.Sheet("town") == nil || !tileset.FindTile("town_0").IsImplicit {
				t.Error("the open map has lost its sheet")
			}
			sprite := loadSavedTileset(t).FindTile("town_1").Sprite
			expectedPalette := tilemap.Palette{'a': "#c8643280", 'b': "#010203", 'c': "#090909"}
			if sprite.Frames[0].Rows == nil || sprite.Offset != image.Pt(0, 1) || !strings.Contains(readTestFile(t, name), "town_1:") {
				t.Fatalf("%s is\n%s", name, readTestFile(t, name))
			}
			if name == "tiles.yaml" && (formatFrames(sprite) != "a./cb" || !reflect.DeepEqual(sprite.Palette, expectedPalette)) {
				t.Errorf("%s is\n%s", name, readTestFile(t, name))
			}
		})
	}
}

func TestUndecodableSpriteIsNotOpened(t *testing.T) {
	f := newPixelFixture(t, "a.yaml", strings.Replace(gemMap, "...b", "...Z", 1)+townSheets)
	for line, expectedError := range map[string]string{"sprite gem": `has "Z"`, "sprite town_0": "town.png", "sprite gen": `"gem"`, "sprite plain over x": "unknown tile"} {
		f.typeCommands(line)
		f.assertMapIsShown()
		if status := f.editor.Status; !status.IsError || !strings.Contains(status.Text, expectedError) {
			t.Errorf("the status after :%s is %+v, expected %q", line, status, expectedError)
		}
	}
}

func TestApplyAsksAfterExternalChangeOfSprite(t *testing.T) {
	f := newPixelFixture(t, "a.yaml", sharedTilesetMap, "tiles.yaml", sharedTileset)
	f.TypeText(":sprite jade\nl ")
	changedTileset := strings.NewReplacer("g.\n", "r.\n", "solid: true", "tags: [hard]").Replace(sharedTileset)
	writeTestFile(t, "tiles.yaml", changedTileset)
	f.PressKeys("enter")
	f.AssertVisible("Replace the sprite?")
	assertFileContent(t, "tiles.yaml", changedTileset)
	f.PressKeys("y")
	assertFileContent(t, "tiles.yaml", strings.Replace(changedTileset, "r.\n", "gg\n", 1))
}

func TestFailedApplyKeepsEditorOpen(t *testing.T) {
	f := newPixelFixture(t, "a.yaml", sharedTilesetMap, "tiles.yaml", sharedTileset)
	f.TypeText(":sprite jade\nl ")
	writeTestFile(t, "tiles.yaml", "tiles: [")
	f.PressKeys("enter")
	f.AssertVisible("tiles.yaml")
	f.assertFrames("gg/..")
	writeTestFile(t, "tiles.yaml", sharedTileset)
	f.PressKeys("enter")
	assertFileContent(t, "tiles.yaml", strings.Replace(sharedTileset, "g.\n", "gg\n", 1))
}

func TestLeavingWithUnappliedWorkAsks(t *testing.T) {
	f := openGemSprite(t)
	f.PressKeys("right space")
	for _, key := range []string{"esc", "q", "ctrl+q"} {
		f.PressKeys(key)
		f.AssertVisible("Apply your changes?")
		f.PressKeys("c")
	}
	f.PressKeys("q d")
	f.assertMapIsShown()
	if f.editor.Document().IsDirty() {
		t.Error("discarded work changed the map")
	}
	f.CloseAllPages()
	f = openPixelFixture(t, editor.Config{RecoveryDirectory: ".state"})
	f.assertMapIsShown()

	f.TypeText(":sprite gem\nl qaq")
	f.AssertVisible("Save your changes?")
}

func TestUnappliedWorkIsRecovered(t *testing.T) {
	const expectedFrames = "r.../..../...b r.../..../...b"
	f := openGemSprite(t)
	f.PressKeys("n")
	f.typeCommands("duration 70")
	f.CloseAllPages() // as after SIGTERM

	config := editor.Config{RecoveryDirectory: ".state"}
	for range 2 { // recovered work is as safe as new work
		f = openPixelFixture(t, config)
		f.AssertVisible("Recover an unsaved sprite?")
		f.PressKeys("r")
		f.assertFrames(expectedFrames)
		f.CloseAllPages()
	}
	f = openPixelFixture(t, config)
	f.PressKeys("r O x")
	if saved := loadSavedTileset(t).FindTile("gem").Sprite; formatFrames(saved) != expectedFrames || saved.Frames[1].Duration.Milliseconds() != 70 {
		t.Errorf("the map is\n%s", readTestFile(t, "a.yaml"))
	}
	f.CloseAllPages()
	openPixelFixture(t, config).assertMapIsShown()
}

func TestDraftIsLoggedWhileEditing(t *testing.T) {
	f := newPixelFixture(t, "a.yaml", gemMap)
	f.typeCommands("tile-new fresh")
	f.PressKeys("i space")
	var logPaths []string
	f.WaitUntil("the draft is logged", func() bool {
		logPaths = must.Get(filepath.Glob(".state/drafts/*.log"))(t)
		return len(logPaths) == 1
	})
	// A copy without the session's lock file is what a killed process leaves. It lacks the log of the new tile.
	must.Do(t, os.MkdirAll("crashed/drafts", 0o700))
	crashedPath := filepath.Join("crashed/drafts", filepath.Base(logPaths[0]))
	content := readTestFile(t, logPaths[0])
	writeTestFile(t, crashedPath, content[:len(content)-9])
	config := editor.Config{RecoveryDirectory: "crashed"}
	openPixelFixture(t, config).AssertVisible("damaged")

	writeTestFile(t, crashedPath, content)
	openPixelFixture(t, config).PressKeys("r O x")
	if tile := loadSavedTileset(t).FindTile("fresh"); tile == nil || !tile.Sprite.HasArt() {
		t.Errorf("the map is\n%s", readTestFile(t, "a.yaml"))
	}
}
