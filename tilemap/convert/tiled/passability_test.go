package tiled_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"tilery/game"
	"tilery/internal/must"
	"tilery/tilemap"
)

// formatTileLayer returns a layer of 4×2 cells with one GID per digit of rows.
func formatTileLayer(attributes, rows string) string {
	gids := strings.Split(strings.ReplaceAll(rows, "/", ""), "")
	return `<layer ` + attributes + ` width="4" height="2"><data encoding="csv">` + strings.Join(gids, ",") + `</data></layer>`
}

func TestPassabilityFollowsSolidity(t *testing.T) {
	const solidTileset = `<tileset firstgid="1" name="t"><tile id="1" type="solid"/></tileset>` // GID 2 is solid
	for name, test := range map[string]struct{ layers, expected string }{
		"ground above a sparse layer":  {formatTileLayer(`name="a"`, "0110/0000") + formatTileLayer(`name="b"`, "1111/1121"), "..../..#."},
		"ground split between layers":  {formatTileLayer(`name="a"`, "1100/1100") + formatTileLayer(`name="b"`, "0011/0011"), "..../...."},
		"sparse layer named floor":     {formatTileLayer(`name="b"`, "1111/1111") + formatTileLayer(`name="Floor"`, "0110/0000"), "..../...."},
		"collision layer at bottom":    {formatTileLayer(`name="Collision"`, "1000/0001") + formatTileLayer(`name="b"`, "1111/1111"), "#.../...#"},
		"hidden layer at bottom":       {formatTileLayer(`name="a" visible="0"`, "1111/1111") + formatTileLayer(`name="b"`, "1110/1110"), "...#/...#"},
		"only a collision layer":       {formatTileLayer(`name="Solids"`, "1111/1000"), "####/#..."},
		"only solid tiles":             {formatTileLayer(`name="a"`, "2222/2000"), "####/#..."},
		"few tiles on the background":  {formatTileLayer(`name="a"`, "1000/0000"), "..../...."},
		"ground in an image layer":     {`<imagelayer><image source="a.png"/></imagelayer>` + formatTileLayer(`name="a"`, "1110/1000"), "..../...."},
		"no tile outside of the level": {formatTileLayer(`name="a"`, "1110/1100"), "...#/..##"},
		"polygon":                      {`<objectgroup name="Collisions"><object id="1" x="32" y="16"><polygon points="0,0 -32,0 -32,-15"/></object></objectgroup>`, "#.../###."},
		"rotated rectangle":            {`<objectgroup name="o"><object id="1" type="solid" x="16" width="16" height="8" rotation="90"/></objectgroup>`, ".#../.#.."},
		"objects inside a rectangle": {`<objectgroup name="o"><object id="1" name="sign"/><object id="2" gid="1" x="8" y="8"/>
			<object id="3" type="solid" width="24" height="8"/></objectgroup>`, "###./...."},
	} {
		t.Run(name, func(t *testing.T) {
			file := importText(t, `<map width="4" height="2" tilewidth="8" tileheight="8">`+solidTileset+test.layers+`</map>`)
			assertEqual(t, "passability", formatPassability(file.Map), test.expected)
			start, hasPlayer := game.FindPlayer(file.Map)
			assertEqual(t, "the player is on a passable cell", hasPlayer && file.Map.IsPassable(start), true)
			text, _ := exportText(t, file)
			assertEqual(t, "exported object count", strings.Count(text, "<object "), strings.Count(test.layers, "<object "))
			assertEqual(t, "exported layer count", strings.Count(text, "<layer "), strings.Count(test.layers, "<layer "))
			assertEqual(t, "map after a round trip", reimportFile(t, file, ".tmx").Map.Hash(), file.Map.Hash())
		})
	}
}

func TestEveryImportGetsAPlayer(t *testing.T) {
	const header = `<map width="4" height="2" tilewidth="8" tileheight="8"><tileset firstgid="1" name="t"/>`
	_, hasPlayer := game.FindPlayer(importText(t, header+formatTileLayer(`name="collision"`, "1111/1111")+`</map>`).Map)
	assertEqual(t, "a map with no passable cell has a player", hasPlayer, true)

	blockedStart := importText(t, header+formatTileLayer(`name="collision"`, "1010/1110")+`<objectgroup><object name="start"/></objectgroup></map>`)
	start, hasPlayer := game.FindPlayer(blockedStart.Map)
	assertEqual(t, "a blocked start is replaced with a passable cell", hasPlayer && blockedStart.Map.IsPassable(start), true)
}

const hedgeObjects = `<objectgroup name="o">
	<object id="1" name="hedge" type="solid" x="1" y="0" width="30" height="24"><properties><property name="kind" value="yew"/></properties></object>
	<object id="2" type="solid" x="24" y="16" width="40" height="16"/>%s</objectgroup></map>`

func TestExportSplitsARectangleWithAnErasedCell(t *testing.T) {
	file := importText(t, `<map width="6" height="5" tilewidth="8" tileheight="8">`+fmt.Sprintf(hedgeObjects, ""))
	text, _ := exportText(t, file)
	assertContains(t, text, `x="1" y="0" width="30" height="24"`, `width="40"`)

	file.Map.Layer("o").SetTile(tilemap.Pt(0, 1), tilemap.Empty)
	text, _ = exportText(t, file)
	assertContains(t, text, `id="1" name="hedge" type="solid" x="0" y="0" width="32" height="8"`, `id="3" type="solid" x="8" y="8"`)
	assertEqual(t, "rectangles with the hedge's property", strings.Count(text, "yew"), strings.Count(text, "<object ")-1)
}

func TestExportBlocksTheSameCellsAfterRandomEdits(t *testing.T) {
	const polygon = `<object id="3" type="solid" x="2" y="26"><polygon points="0,0 17,3 5,13"/></object>`
	formatBlockedCells := func(m *tilemap.Map) string {
		return formatGrid(m, "", func(position tilemap.Point) string {
			if tile := m.Layer("o").Tile(position); tile != nil && tile.Solid {
				return "#"
			}
			return "."
		})
	}
	random := rand.New(rand.NewPCG(1, 2))
	pickCell := func() tilemap.Point { return tilemap.Pt(random.IntN(6), random.IntN(5)) }
	for _, orientation := range []string{
		`orientation="orthogonal" tilewidth="8" tileheight="8"`,
		`orientation="isometric" tilewidth="16" tileheight="8"`,
		`orientation="staggered" staggeraxis="y" staggerindex="odd" tilewidth="8" tileheight="16"`,
		`orientation="hexagonal" hexsidelength="4" staggeraxis="x" staggerindex="even" tilewidth="12" tileheight="8"`,
	} {
		file := importText(t, `<map width="6" height="5" `+orientation+`>`+fmt.Sprintf(hedgeObjects, polygon))
		for range 25 {
			edited := file.WithMap(file.Map.Clone())
			layer := edited.Map.Layer("o")
			layer.MoveCell(tilemap.Point{}, pickCell())
			layer.MoveCell(pickCell(), pickCell())
			layer.SetTile(pickCell(), getTileID(t, edited.Map, "collision_area"))
			must.Do(t, edited.Map.Resize(tilemap.Pt(7, 5), tilemap.Pt(random.IntN(3)-1, random.IntN(3)-1)))
			path, warnings := exportFile(t, edited, ".tmx")
			reimported, _ := importFile(t, path)
			assertEqual(t, "blocked cells with "+orientation, formatBlockedCells(reimported.Map), formatBlockedCells(edited.Map))
			assertEqual(t, "warnings", warnings, "")
		}
	}
}
