package tiled_test

import (
	"encoding/json/v2"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"

	"tilery/internal/must"
	"tilery/tilemap"
	"tilery/tilemap/convert/exchange"
)

// layout is the attributes of a map, with its tile size repeated for tilesets.
type layout struct{ attributes, tileSize string }

func listLayouts() []layout {
	const wide, tall = `tilewidth="32" tileheight="16"`, `tilewidth="28" tileheight="32"`
	layouts := []layout{{`orientation="orthogonal"`, wide}, {`orientation="isometric"`, wide}}
	for _, axis := range []string{"x", "y"} {
		for _, index := range []string{"odd", "even"} {
			stagger := fmt.Sprintf(`staggeraxis="%s" staggerindex="%s"`, axis, index)
			layouts = append(layouts, layout{`orientation="staggered" ` + stagger, wide}, layout{`orientation="hexagonal" hexsidelength="12" ` + stagger, tall})
		}
	}
	return layouts
}

var alignments = []string{"unspecified", "topleft", "top", "topright", "left", "center", "right", "bottomleft", "bottom", "bottomright"}

const randomMapLength = 40 // in cells

// formatRandomMap returns a map with named point objects and tile objects of every alignment at
// random positions, in a plain layer and in a layer with nested offsets.
func formatRandomMap(mapLayout layout, random *rand.Rand) string {
	var text strings.Builder
	fmt.Fprintf(&text, `<map version="1.8" width="%d" height="%[1]d" %s %s>`, randomMapLength, mapLayout.attributes, mapLayout.tileSize)
	for index, alignment := range alignments {
		fmt.Fprintf(&text, `<tileset firstgid="%d" name="%s" objectalignment="%[2]s" %s><tileoffset x="%d" y="%d"/><image source="sheet.png"/></tileset>`,
			1+100*index, alignment, mapLayout.tileSize, index%3*11, index%2*-9)
	}
	objectSize := strings.ReplaceAll(mapLayout.tileSize, "tile", "")
	objectID := 0
	for _, tags := range [][2]string{
		{`<objectgroup name="plain">`, `</objectgroup>`},
		{`<group offsetx="-40" offsety="7"><objectgroup name="offset" offsetx="13" offsety="30">`, `</objectgroup></group>`},
	} {
		text.WriteString(tags[0])
		for index := range 120 {
			objectID++
			x, y := 100+150*random.Float64(), 100+150*random.Float64()
			// These are often exactly on an edge, where Tiled's result for a staggered map is a rounding artifact.
			if index%2 == 0 && !strings.Contains(mapLayout.attributes, `"staggered"`) {
				x, y = float64(100+4*random.IntN(40)), float64(100+4*random.IntN(40))
			}
			fmt.Fprintf(&text, `<object id="%d" name="n%[1]d" x="%.3f" y="%.3f"`, objectID, x, y)
			if index%4 == 1 {
				fmt.Fprintf(&text, ` gid="%d" rotation="%d" %s/>`, 1+100*(index/4%len(alignments)), random.IntN(2)*random.IntN(360), objectSize)
			} else {
				text.WriteString(`><point/></object>`)
			}
		}
		text.WriteString(tags[1])
	}
	return text.String() + "</map>"
}

// findCellsWithTiled returns the cell of each named object according to Tiled.
func findCellsWithTiled(t *testing.T, path string) (cells map[string]tilemap.Point) {
	t.Helper()
	must.Do(t, json.Unmarshal([]byte(readFile(t, convertWithTiled(t, "cells", path))), &cells))
	return cells
}

// assertSameCells checks that every named object of m, stacked or not, is in its expected cell.
func assertSameCells(t *testing.T, m *tilemap.Map, expected map[string]tilemap.Point) {
	t.Helper()
	objectCount := 0
	for _, layer := range m.Layers() {
		for position, data := range layer.AllData() {
			names := []string{data.Name}
			for _, stacked := range exchange.GetMetadata(data.Foreign, "tiled").Records("stack") {
				names = append(names, stacked.Record("object").Text("name"))
			}
			for _, name := range names {
				if name != "" {
					objectCount++
					assertEqual(t, "cell of "+name, position, expected[name])
				}
			}
		}
	}
	assertEqual(t, "object count", objectCount, len(expected))
}

func TestObjectCellsMatchTiledInBothDirections(t *testing.T) {
	requireTiled(t)
	for index, mapLayout := range listLayouts() {
		t.Run(mapLayout.attributes, func(t *testing.T) {
			random := rand.New(rand.NewPCG(1, uint64(index)))
			sourcePath := filepath.Join(writeFiles(t, fileSet{"m.tmx": formatRandomMap(mapLayout, random), "sheet.png": encodeBlankImage(t, 32)}), "m.tmx")
			file, _ := importFile(t, sourcePath)
			m := file.Map
			assertSameCells(t, m, findCellsWithTiled(t, sourcePath))

			// An odd offset changes which lines of a staggered map are shifted.
			must.Do(t, m.Resize(m.Size(), tilemap.Pt(3, 1)))
			plain, offset := m.Layer("plain"), m.Layer("offset")
			moveCount := 0
			for position, data := range m.Clone().Layer("plain").AllData() {
				if target := position.Add(tilemap.Pt(1, 18)); moveCount < 30 && m.Contains(target) {
					offset.SetCell(target, tilemap.Cell{Tile: plain.At(position), Data: data})
					plain.SetTile(position, tilemap.Empty)
					moveCount++
				}
			}
			for row, alignment := range alignments {
				offset.SetCell(tilemap.Pt(row/3, row), tilemap.Cell{Tile: getTileID(t, m, alignment+"_0"), Data: &tilemap.Data{Name: "new " + alignment}})
			}
			exportPath, _ := exportFile(t, file, ".tmx")
			cells := findCellsWithTiled(t, exportPath)
			if index == 0 { // in an orthogonal map, a painted tile is drawn with its drawing offset, and a property has its cell
				reimported, _ := importFile(t, exportPath)
				for _, alignment := range alignments {
					_, cells["new "+alignment] = findNamedCell(t, reimported.Map, "new "+alignment)
				}
			}
			assertSameCells(t, m, cells)
		})
	}
}

func TestNewObjectsAndCellDataReturnToTheirCells(t *testing.T) {
	layouts := append(listLayouts(),
		layout{`orientation="oblique" skewx="6" skewy="-2"`, `tilewidth="16" tileheight="16"`},
		layout{`orientation="hexagonal" hexsidelength="7" staggeraxis="x"`, `tilewidth="17" tileheight="15"`})
	for _, mapLayout := range layouts {
		file := importText(t, `<map width="4" height="2" `+mapLayout.attributes+` `+mapLayout.tileSize+`>
			<tileset firstgid="1" name="big" tilewidth="40" tileheight="70"/>`+formatTileLayer(`name="g"`, "1111/1111")+`
			<objectgroup name="shapes" offsetx="9" offsety="-20"><object id="1" type="mark"/></objectgroup><objectgroup name="tiles" offsetx="-31"/></map>`)
		m := file.Map
		for layerName, tileName := range map[string]string{"floor": "big_0", "shapes": "mark", "tiles": "big_0"} {
			for position := range tilemap.IteratePoints(m.Bounds()) {
				m.Layer(layerName).SetCell(position, tilemap.Cell{Tile: getTileID(t, m, tileName), Data: &tilemap.Data{Name: fmt.Sprint(layerName, position)}})
			}
		}
		assertEqual(t, mapLayout.attributes, reimportFile(t, file, ".tmx").Map.Hash(), m.Hash())
		text, _ := exportText(t, file)
		assertEqual(t, "objects with their tile's size", strings.Count(text, `width="40" height="70"`), 8)
	}
}

func TestObjectsAreRelativeToTheFloorLayer(t *testing.T) {
	file := importText(t, `<map width="4" height="2" tilewidth="8" tileheight="8"><tileset firstgid="1" name="t"/><group offsetx="16" offsety="8">`+
		formatTileLayer(`name="g"`, "1111/1111")+`<objectgroup name="o"><object id="1" type="a" x="12" y="4"/></objectgroup></group></map>`)
	assertEqual(t, "objects", formatLayer(file.Map, "o"), "- a - - / - - - -")
}

func TestTallIsometricObjectStandsOnItsCell(t *testing.T) {
	for _, tileOffset := range []string{"", `<tileoffset x="0" y="16"/>`} {
		file := importText(t, `<map orientation="isometric" width="3" height="3" tilewidth="64" tileheight="32">
			<tileset firstgid="1" name="t" tilewidth="64" tileheight="96">`+tileOffset+`</tileset>
			<objectgroup name="o"><object id="1" name="tree" gid="1" x="64" y="96" width="64" height="96"/></objectgroup></map>`)
		_, position := findNamedCell(t, file.Map, "tree")
		assertEqual(t, "cell", position, tilemap.Pt(1, 2))
	}
}
