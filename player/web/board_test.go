package web

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/synctest"

	"tilery/tilemap"
	"tilery/tilemap/render"
)

func TestMoveGlidesAndAnUnchangedBoardIsOmitted(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		tab := openTab(t, newBrowserStorage(), Settings{}, newCorridorPack(""), Link{Level: "one"})
		tab.sendRequest(Request{Kind: RequestPing})
		expectEqual(t, "whether the board has changed", tab.Board.HasChanged, false)

		tab.pressKeys("right")
		expectEqual(t, "the glide", tab.Board.Glides[0], Glide{TileIndex: 5, From: tilemap.Pt(0, 0)})
		expectEqual(t, "the new art", len(tab.Board.Atlas.Art), 0)
		// The player's glyph replaces that of the floor, and keeps its background.
		expectEqual(t, "the glyphs of the player's cell", fmt.Sprintf("%q", tab.listGlyphsAt(1, 0)), `["" "@"]`)
		expectEqual(t, "the description", tab.Game.CursorText, "1, 0. up: nothing. down: nothing. left: floor. right: floor.")
	})
}

func TestHiddenLayerIsNotSent(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		files := newCorridorPack(`function rules.on_start() game.hide("mob") end`)
		tab := openTab(t, newBrowserStorage(), Settings{}, files, Link{Level: "one"})
		expectEqual(t, "the glyphs of the player's cell", fmt.Sprint(tab.listGlyphsAt(0, 0)), "[.]")
	})
}

func TestSpriteHasItsFramesTintAndOverhang(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		files := newCorridorPack("")
		replaceText(files, "tiles.yaml", "tiles:", "cell_size: [1, 1]\ntiles:")
		replaceText(files, "tiles.yaml", "layer: mob", `layer: mob, sprite: {palette: {w: white}, frame_ms: 50, frames: [{pixels: "w\n."}, {pixels: ".\nw"}]}`)
		replaceText(files, "levels/one.yaml", "mob: {", `mob: {tint: "#ff0000", `)
		tab := openTab(t, newBrowserStorage(), Settings{}, files, Link{Level: "one"})

		frames := tab.art[tab.tiles[len(tab.tiles)-valuesPerTile]].Frames
		transform := render.Transform{Origin: render.Vector{Y: -1}, XAxis: render.Vector{X: 1}, YAxis: render.Vector{Y: 1}}
		expectEqual(t, "the second frame", frames[1], Frame{ImageIndex: 1, Milliseconds: 50, Transform: transform})
		expectEqual(t, "the first pixel", [4]byte(tab.Board.Atlas.Images[0].Pixels), [4]byte{255, 0, 0, 255})
	})
}

func TestLargeMapIsSentByWindow(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const side = 300
		files := newCorridorPack("")
		replaceText(files, "levels/one.yaml", "[5, 1]", fmt.Sprintf("[%d, %[1]d]", side))
		replaceText(files, "levels/one.yaml", ",,,,,", strings.Repeat(strings.Repeat(",", side)+`\n`, side))
		tab := openTab(t, newBrowserStorage(), Settings{}, files, Link{Level: "one"})
		expectEqual(t, "the first window", tab.Board.Window.Max, tilemap.Pt(defaultWindowSide, defaultWindowSide))

		window := tilemap.Rect{Min: tilemap.Pt(200, 200), Max: tilemap.Pt(220, 210)}
		tab.sendRequest(Request{Kind: RequestDetachCamera})
		tab.sendRequest(Request{Kind: RequestSetWindow, Window: window})
		expectEqual(t, "the window", tab.Board.Window, window)
		expectEqual(t, "the number of tiles", len(tab.tiles)/valuesPerTile, 20*10)

		tab.pressKeys("right")
		expectEqual(t, "whether the window has returned to the player", slices.Contains(tab.listGlyphsAt(1, 0), "@"), true)
	})
}
