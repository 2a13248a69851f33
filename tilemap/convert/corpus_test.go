package convert_test

import (
	"encoding/csv"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"tilery/game"
	"tilery/internal/must"
	"tilery/tilemap"
	"tilery/tilemap/convert"
	"tilery/tilemap/convert/exchange"
	"tilery/tilemap/mapfile"
)

// getCorpusPath returns the path of a file from another project, or skips the test.
func getCorpusPath(t testing.TB, name string) string {
	t.Helper()
	root := os.Getenv("TILERY_CORPUS")
	if root == "" {
		t.Skip("TILERY_CORPUS is not set")
	}
	return filepath.Join(root, name)
}

// expectedRow is a row of a table of expected values, by column name.
type expectedRow map[string]string

func (row expectedRow) getInt(column string) int {
	value, _ := strconv.Atoi(row[column])
	return value
}

func readExpectedRows(t *testing.T, tableName string) (rows []expectedRow) {
	t.Helper()
	reader := csv.NewReader(strings.NewReader(readFile(t, getCorpusPath(t, "answers/"+tableName+".tsv"))))
	reader.Comma = '\t'
	records := must.Get(reader.ReadAll())(t)
	for _, record := range records[1:] {
		row := expectedRow{}
		for i, column := range records[0] {
			row[column] = record[i]
		}
		rows = append(rows, row)
	}
	return rows
}

// importCollectionWithRoundTrip also asserts that an export imports as the same pack.
func importCollectionWithRoundTrip(t *testing.T, source string) []*mapfile.File {
	t.Helper()
	pack, levels := importAsPack(t, source)
	exportPath, _ := exportLevel(t, convert.Level{File: levels[0], IsWholePack: true}, ".sok")
	reimportedPack, reimportedLevels := importAsPack(t, exportPath)
	assertEqual(t, "credits", reimportedPack.Name+reimportedPack.Author+reimportedPack.Credits, pack.Name+pack.Author+pack.Credits)
	for i, level := range levels {
		assertEqual(t, level.Path+" after a round trip", readFile(t, reimportedLevels[i].OSPath()), readFile(t, level.OSPath()))
	}
	return levels
}

func TestSokobanCorpus(t *testing.T) {
	levelsByFile := map[string][]*mapfile.File{}
	levelCount := 0
	rows := readExpectedRows(t, "sokoban-levels")
	for _, row := range rows {
		name := row["file"]
		if levelsByFile[name] == nil {
			levelsByFile[name] = importCollectionWithRoundTrip(t, getCorpusPath(t, name))
			levelCount += len(levelsByFile[name])
		}
		m := levelsByFile[name][row.getInt("level")-1].Map
		assertEqual(t, name+" "+row["level"], fmt.Sprint(m.Size().X, m.Size().Y, countTiles(m, "box"), countTiles(m, "goal")),
			strings.Join([]string{row["width"], row["height"], row["boxes"], row["goals"]}, " "))
	}
	assertEqual(t, "level count", levelCount, len(rows))
	assertEqual(t, "a title above", levelsByFile["sokoban/skinner/Microban III.txt"][59].Map.Info().Name, "60 'LOMA 1a'")
	assertEqual(t, "a title below", levelsByFile["sokoban/soukoban/Grigr2002_40.xsb"][0].Map.Info().Name, "Double choice #101")
	microban := levelsByFile["sokoban/skinner/Microban.txt"]
	assertEqual(t, "author", microban[0].Pack.Author, "David W. Skinner")

	directionNames := strings.NewReplacer("l", "left ", "u", "up ", "r", "right ", "d", "down ")
	for _, row := range readExpectedRows(t, "sokoban-solutions") {
		// A move after the win is an error, so the solution must win on its last move.
		g := playMoves(t, microban[row.getInt("level")-1], directionNames.Replace(strings.ToLower(row["lurd"])))
		assertEqual(t, "level "+row["level"], g.Status(), game.Won)
	}
}

func TestLifeCorpus(t *testing.T) {
	const maxMargin, maxSimulatedGenerations = 320, 1103
	for _, row := range readExpectedRows(t, "life") {
		t.Run(row["file"], func(t *testing.T) {
			source := getCorpusPath(t, row["file"])
			if row["population"] == "-" {
				_, err := convert.Formats().Import(source, filepath.Join(t.TempDir(), "map.yaml"), convert.Options{})
				assertErrorContains(t, err, row["rule"], "cannot be run")
				return
			}
			generationCount := row.getInt("generation")
			margin := min(generationCount, maxMargin) + 1
			file, _ := importAsMap(t, source, convert.Options{Margin: margin})
			assertEqual(t, "size", file.Map.Size(), tilemap.Pt(row.getInt("width")+2*margin, row.getInt("height")+2*margin))
			assertEqual(t, "initial population", countTiles(file.Map, "cell"), row.getInt("population_0"))
			if generationCount <= maxSimulatedGenerations {
				g := playMoves(t, file, "step*"+row["generation"])
				assertEqual(t, "population", countTiles(g.Map(), "cell"), row.getInt("population"))
			}
		})
	}
}

// countREXPaintCells returns how many cells of layer have a glyph, and how many are transparent.
func countREXPaintCells(m *tilemap.Map, layer *tilemap.Layer) (glyphCount, transparentCount int) {
	const noBreakSpaceCode = 255
	for position := range tilemap.IteratePoints(m.Bounds()) {
		tile := layer.Tile(position)
		if tile != nil && (tile.Glyph != " " || exchange.GetMetadata(tile.Foreign, "rexpaint").Int("code") == noBreakSpaceCode) {
			glyphCount++
		}
		if tile == nil || tile.BG == "" {
			transparentCount++
		}
	}
	return glyphCount, transparentCount
}

func TestREXPaintCorpus(t *testing.T) {
	for _, row := range readExpectedRows(t, "rexpaint") {
		source := getCorpusPath(t, row["file"])
		file, _ := importAsMap(t, source, convert.Options{})
		var glyphCounts, transparentCounts []string
		for _, layer := range file.Map.Layers() {
			if layer.Foreign != nil {
				glyphCount, transparentCount := countREXPaintCells(file.Map, layer)
				glyphCounts = append(glyphCounts, strconv.Itoa(glyphCount))
				transparentCounts = append(transparentCounts, strconv.Itoa(transparentCount))
			}
		}
		assertEqual(t, source+" size", file.Map.Size(), tilemap.Pt(row.getInt("width"), row.getInt("height")))
		assertEqual(t, source+" glyphs", strings.Join(glyphCounts, ","), row["glyphs_not_0_or_32"])
		assertEqual(t, source+" transparent cells", strings.Join(transparentCounts, ","), row["magenta_background_cells"])
		assertEqual(t, source+" players", countTiles(file.Map, "player"), 1)
		exportPath, _ := exportMap(t, file, ".xp")
		if readGzipFile(t, exportPath) != readGzipFile(t, source) {
			t.Errorf("%s differs after a round trip", source)
		}
	}
}
