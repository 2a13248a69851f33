package mapfile_test

import (
	"errors"
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"gopkg.in/yaml.v3"
	"pgregory.net/rapid"

	"tilery/internal/must"
	"tilery/tilemap"
	"tilery/tilemap/mapfile"
)

// TestMain sets a fixed seed for the property tests. The -rapid.seed flag overrides it.
func TestMain(m *testing.M) {
	if err := errors.Join(flag.Set("rapid.seed", "1"), flag.Set("rapid.checks", "25")); err != nil {
		panic(err)
	}
	m.Run()
}

// trickyText generates strings from fragments that have a special meaning in YAML.
var trickyText = rapid.Map(rapid.SliceOfN(rapid.SampledFrom([]string{
	"a", "word", " ", "  ", "\n", "\n", "\t", "#", " #", ": ", "-", "- ", "'", `"`, `\`, "💣", "日本語", "null", "~", "010", "1e3", "yes",
	"|", ">", "*", "&", "!", "{", "]", ",", "?", "\r", "\x1b", "\u2028", "\u0085", "\ufeff", "\u00a0", "---", "<<", "rows: |\n", "2001-01-01",
}), 0, 5), func(pieces []string) string { return strings.Join(pieces, "") })

func drawValue(t *rapid.T, depth int) any {
	switch rapid.IntRange(0, 3+min(depth, 2)).Draw(t, "kind") {
	case 0:
		return rapid.Bool().Draw(t, "bool")
	case 1:
		if rapid.Bool().Draw(t, "isLargeInteger") {
			return rapid.Int64Min(1<<53+1).Draw(t, "integer")
		}
		return rapid.Float64().Draw(t, "number")
	case 4:
		list := []any{}
		for range rapid.IntRange(0, 3).Draw(t, "items") {
			list = append(list, drawValue(t, depth-1))
		}
		return list
	case 5:
		return drawProperties(t, depth-1)
	}
	return trickyText.Draw(t, "text")
}

func drawProperties(t *rapid.T, depth int) map[string]any {
	values := map[string]any{}
	for range rapid.IntRange(1, 3).Draw(t, "keys") {
		values[rapid.OneOf(trickyText, rapid.Just("damage"), rapid.Just("rows")).Draw(t, "key")] = drawValue(t, depth)
	}
	return values
}

// applyRandomEdit makes one of the changes that the editor can make.
func applyRandomEdit(t *rapid.T, m *tilemap.Map) {
	drawPoint := func() tilemap.Point {
		return tilemap.Pt(rapid.IntRange(0, m.Size().X-1).Draw(t, "x"), rapid.IntRange(0, m.Size().Y-1).Draw(t, "y"))
	}
	drawLayer := func() *tilemap.Layer { return m.Layers()[rapid.IntRange(0, len(m.Layers())-1).Draw(t, "layer")] }
	l, p := drawLayer(), drawPoint()
	id := tilemap.ID(rapid.IntRange(0, m.Tileset().Len()).Draw(t, "tile"))
	points := slices.DeleteFunc(slices.Collect(tilemap.IteratePoints(m.Bounds())), func(p tilemap.Point) bool { return l.At(p) == tilemap.Empty })
	if len(points) > 0 && rapid.Bool().Draw(t, "painted") {
		p = rapid.SampledFrom(points).Draw(t, "at")
	}
	switch rapid.IntRange(0, 12).Draw(t, "edit") {
	case 0:
		l.SetTile(p, id)
	case 1:
		l.SetTile(p, tilemap.Empty)
	case 2:
		l.MoveCell(p, drawPoint())
	case 3:
		drawLayer().SetCell(drawPoint(), l.Cell(p))
	case 4:
		editData(l, p, func(d *tilemap.Data) { d.Props = drawProperties(t, 2) })
	case 5:
		editData(l, p, func(d *tilemap.Data) {
			d.Name, d.Scripts[rapid.IntRange(0, 3).Draw(t, "hook")].Code = "n"+trickyText.Draw(t, "name"), trickyText.Draw(t, "code")
		})
	case 6:
		l.SetData(p, nil)
	case 7:
		for q := range tilemap.IteratePoints(tilemap.RectOf(p, drawPoint())) {
			l.SetTile(q, id)
		}
	case 8:
		must.Do(t, m.Resize(drawPoint().Add(tilemap.Pt(3, 2)), drawPoint().Sub(p)))
	case 9:
		m.Overrides().SetTile(p, id%3)
	case 10:
		// These calls reject an invalid name or a standard layer, and then change nothing.
		switch name := trickyText.Draw(t, "name"); id % 4 {
		case 0:
			_, _ = m.AddLayer(name, l)
		case 1:
			_, _ = m.AddLayer(name, nil)
		case 2:
			_ = m.RenameLayer(l, name)
		default:
			_ = m.RemoveLayer(l)
		}
	case 11:
		info := m.Info()
		info.Name, info.Params, info.Foreign = trickyText.Draw(t, "name"), drawProperties(t, 1), drawValue(t, 2)
		m.SetInfo(info)
	default:
		own := slices.Clone(m.Tileset().LocalTiles())
		if int(id) >= len(own) {
			own = append(own, tilemap.Tile{Name: fmt.Sprint(len(own), trickyText.Draw(t, "name")), Glyph: "💣"})
		}
		tile, value := &own[min(int(id), len(own)-1)], drawValue(t, 1)
		tile.Props = []tilemap.Field{{Name: "p", Type: tilemap.TypeOf(value), Default: value, Help: trickyText.Draw(t, "help")}}
		tile.Scripts[tilemap.OnBump].Code = trickyText.Draw(t, "code")
		tiles, err := tilemap.NewTileset(m.Tileset().SharedTiles(), own)
		must.Do(t, err)
		must.Do(t, m.SetTileset(tiles))
	}
}

// loadLayoutSamples returns maps in the layouts and encodings that people and other programs produce.
func loadLayoutSamples(t *testing.T) map[string]string {
	cellar := readFile(t, "testdata/v1/cellar.yaml")
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(cellar)
	must.Do(t, err)
	templated := "size: [6, 4]\nlayers:\n  trigger:\n    cells:\n"
	for i := range 12 {
		templated += fmt.Sprintf("      - {at: [%d, %d], tile: plate,  props: {damage: %d}}  # number %[3]d\n", i%6, i/6, i)
		templated += fmt.Sprintf("      # Above %d.\n      - at: [%d, %d]\n        tile: plate\n        on_enter: |\n          game.say(\"Cell %[1]d\")\n", i, i%6, 2+i/6)
	}
	return map[string]string{
		"templated cells": templated,
		"clean":           cellar, "UTF-16": utf16, "BOM and CRLF": "\ufeff" + strings.ReplaceAll(cellar, "\n", "\r\n"),
		"no last line end": strings.TrimSuffix(cellar, "\n# The end.\n"),
		"odd":              readFile(t, "testdata/odd.yaml"),
		"aliases":          readFile(t, "testdata/aliases.yaml"),
		"JSON":             readFile(t, "testdata/json.yaml"),
	}
}

func TestRandomEditsRoundTripAndUndoRestoresBytes(t *testing.T) {
	for name, text := range loadLayoutSamples(t) {
		t.Run(name, func(t *testing.T) {
			rapid.Check(t, func(t *rapid.T) {
				f := loadText(t, text)
				var journal tilemap.Journal
				f.Map.SetJournal(&journal)
				for range rapid.IntRange(1, 6).Draw(t, "edits") {
					applyRandomEdit(t, f.Map)
				}
				saved, standard := encodeFile(t, f), formatFile(t, f)
				marshalled, err := mapfile.Marshal(f.Map)
				must.Do(t, err)
				for _, written := range []string{saved, standard, string(marshalled)} {
					again := loadText(t, written)
					assertSameMap(t, again.Map, f.Map)
					must.Do(t, yaml.Unmarshal([]byte(written), new(yaml.Node)))
					if len(again.Warnings) > 0 && (name != "odd" || written != saved) { // in that sample, painting may remove the space that suppresses the short-row warning
						t.Fatalf("%v in\n%s", again.Warnings, written)
					}
				}
				if twice := formatFile(t, loadText(t, standard)); twice != standard {
					t.Fatalf("formatting again turns\n%s\ninto\n%s", standard, twice)
				}
				const untouchedText = "  # Tilery does not"
				if strings.Contains(text, untouchedText) && !strings.Contains(saved, untouchedText) {
					t.Fatalf("an untouched line has changed in\n%s", saved)
				}
				journal.Undo()
				if encodeFile(t, f) != text {
					t.Fatalf("undoing leaves\n%s", diffLines(text, encodeFile(t, f)))
				}
			})
		})
	}
}

func TestFormatKeepsCommentsAndUnknownKeys(t *testing.T) {
	for name, text := range loadLayoutSamples(t) {
		f := loadText(t, text)
		standard := formatFile(t, f)
		text, _ = mapfile.DecodeText(name, []byte(text))
		for line := range strings.Lines(text) {
			if _, comment, ok := strings.Cut(line, "# "); ok && strings.ContainsAny(comment, "aeiou") && !strings.Contains(standard, "# "+comment) {
				t.Errorf("%s: lost the comment %q in\n%s", name, comment, standard)
			}
		}
		if again := loadText(t, standard); len(again.UnknownKeys) != len(f.UnknownKeys) {
			t.Errorf("%s: unknown keys %v became %v", name, f.UnknownKeys, again.UnknownKeys)
		}
	}
}

func TestParseValueInvertsFormatValue(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		value := drawValue(t, 2)
		text := mapfile.FormatValue(value)
		again, err := mapfile.ParseValue(text)
		if err != nil || strings.Contains(text, "\n") || fmt.Sprintf("%#v", again) != fmt.Sprintf("%#v", value) {
			t.Fatalf("%#v is written %q and read as %#v, %v", value, text, again, err)
		}
	})
}
