package refactor_test

import (
	"bytes"
	"image/color"
	"os"
	"regexp"
	"strings"
	"testing"

	"tilery/editor/document"
	"tilery/editor/pixel"
	"tilery/editor/refactor"
	"tilery/editor/workspace"
	"tilery/internal/must"
	"tilery/maps"
	"tilery/tilemap"
	"tilery/tilemap/mapfile"
)

// openBlankMap returns a workspace with an empty map that has tileset, in the working directory.
func openBlankMap(t *testing.T, tileset string) *workspace.Workspace {
	must.Do(t, os.WriteFile("a.yaml", []byte("version: 1\ntileset: "+tileset+"\nsize: [1, 1]\nlayers: {}\n"), 0o644))
	ws := workspace.New(workspace.Config{BeforeEdit: func() {}, OnActivate: func(*document.Document) {}})
	ws.ActivateBuffer(must.Get(ws.LoadLevel("a.yaml"))(t))
	return ws
}

// saveEditedSprite gives the first pixel of the sprite of tile a new colour, and returns the edited art.
func saveEditedSprite(t *testing.T, ws *workspace.Workspace, tile *tilemap.Tile) pixel.Art {
	tileset := ws.Current().Map().Tileset()
	art := must.Get(pixel.DecodeSprite(tile.Sprite, tileset, tileset.CellSize()))(t)
	art.Frames[0].Image.SetNRGBA(0, 0, color.NRGBA{1, 2, 3, 4})
	must.Get(refactor.SaveSprite(ws, pixel.Target{TileName: tile.Name}, art.EncodeSprite()))(t)
	return art
}

// formatBehaviour returns the definition of tile without its sprites.
func formatBehaviour(t *testing.T, tile tilemap.Tile) string {
	tile.Origin = tilemap.Origin{}
	tile = pixel.Target{}.SetSprite(tile, nil)
	for _, variant := range tile.Over {
		tile = pixel.Target{OverName: variant.Name}.SetSprite(tile, nil)
	}
	tileset := must.Get(tilemap.NewTileset(nil, []tilemap.Tile{tile}))(t)
	return string(must.Get(mapfile.Marshal(must.Get(tilemap.New(tilemap.Pt(1, 1), tileset))(t)))(t))
}

func TestEveryBuiltInTileKeepsItsDefinitionAsOverride(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, tilesetName := range mapfile.BuiltinTilesets() {
		ws := openBlankMap(t, tilesetName)
		file := ws.Current().File
		originals := file.Map.Tileset()
		editedArt := map[string]pixel.Art{}
		for _, tile := range originals.All() {
			if tile.Sprite.HasArt() {
				editedArt[tile.Name] = saveEditedSprite(t, ws, tile)
			}
		}
		saved := must.Get(file.Pack.DecodeMap("a.yaml", must.Get(file.Encode())(t)))(t).Map.Tileset()
		for name, art := range editedArt {
			tile := saved.FindTile(name)
			if actual, expected := formatBehaviour(t, *tile), formatBehaviour(t, *originals.FindTile(name)); actual != expected {
				t.Errorf("%s of %s is\n%s\nexpected\n%s", name, tilesetName, actual, expected)
			}
			for i, frame := range art.Frames {
				if !bytes.Equal(must.Get(tile.Sprite.LoadFrame(i))(t).Pix, frame.Image.Pix) {
					t.Errorf("frame %d of %s of %s has other pixels", i, name, tilesetName)
				}
			}
		}
	}
}

func TestNewColorChangesOnlyLinesOfItsTile(t *testing.T) {
	t.Chdir(t.TempDir())
	content := must.Get(maps.FS.ReadFile("tilesets/sokoban.yaml"))(t)
	must.Do(t, os.WriteFile("tiles.yaml", content, 0o644))
	ws := openBlankMap(t, "tiles.yaml")
	for _, tile := range ws.Current().Map().Tileset().All() {
		saveEditedSprite(t, ws, tile)
		tileLines := regexp.MustCompile(`(?m)^  ` + tile.Name + `:\n(    .*\n)+`)
		before := string(content)
		content = must.Get(os.ReadFile("tiles.yaml"))(t)
		if tileLines.ReplaceAllString(string(content), "") != tileLines.ReplaceAllString(before, "") || !strings.Contains(tileLines.FindString(string(content)), "#01020304") {
			t.Fatalf("after an edit of %s, the file is\n%s", tile.Name, content)
		}
	}
}
