package mapfile_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"tilery/tilemap"
	"tilery/tilemap/diff"
	"tilery/tilemap/mapfile"
)

// checkLayouts checks property with each sample of a file's layout as the base.
func checkLayouts(t *testing.T, property func(t *rapid.T, base string)) {
	for name, base := range loadLayoutSamples(t) {
		t.Run(name, rapid.MakeCheck(func(t *rapid.T) { property(t, base) }))
	}
}

// drawVersion returns base after random edits of any kind.
func drawVersion(t *rapid.T, base string) string {
	file := loadText(t, base)
	for range rapid.IntRange(1, 5).Draw(t, "editCount") {
		applyRandomEdit(t, file.Map)
	}
	return encodeFile(t, file)
}

func TestMergeWithBaseChangesNothing(t *testing.T) {
	checkLayouts(t, func(t *rapid.T, base string) {
		edited := drawVersion(t, base)
		for _, pair := range [][2]string{{edited, base}, {base, edited}, {edited, edited}} {
			merged, _ := mergeTexts(t, "a.yaml", base, pair[0], pair[1])
			assertSameText(t, merged, edited)
		}
	})
}

func TestDisjointEditsCommute(t *testing.T) {
	checkLayouts(t, func(t *rapid.T, base string) {
		files, expected := [2]*mapfile.File{loadText(t, base), loadText(t, base)}, loadText(t, base).Map
		for position := range tilemap.IteratePoints(expected.Bounds()) {
			side := rapid.IntRange(0, 3).Draw(t, "side")
			if side >= len(files) {
				continue
			}
			layerName := rapid.SampledFrom(tilemap.StandardLayerNames()).Draw(t, "layer")
			cell := tilemap.Cell{Tile: tilemap.ID(rapid.IntRange(0, expected.Tileset().Len()).Draw(t, "tile"))}
			if rapid.Bool().Draw(t, "hasData") {
				cell.Data = &tilemap.Data{Props: drawProperties(t, 1)}
			}
			files[side].Map.Layer(layerName).SetCell(position, cell)
			expected.Layer(layerName).SetCell(position, cell)
		}
		versions := [2]string{encodeFile(t, files[0]), encodeFile(t, files[1])}
		for side := range versions {
			merged, conflicts := mergeTexts(t, "a.yaml", base, versions[side], versions[1-side])
			if conflicts != nil {
				t.Fatalf("there are conflicts in\n%s", merged)
			}
			assertSameMap(t, loadText(t, merged).Map, expected)
		}
	})
}

// listFacts returns the values of m that merge independently, by a description of where they are.
func listFacts(m *tilemap.Map) map[string]string {
	facts := map[string]string{"name": m.Info().Name}
	for _, tile := range m.Tileset().LocalTiles() {
		facts["tile "+tile.Name] = tile.Glyph
	}
	for _, layer := range append(slices.Clone(m.Layers()), m.Overrides()) {
		for position := range tilemap.IteratePoints(m.Bounds()) {
			key, content := fmt.Sprintf("%q %v", layer.Name(), position), diff.NewCellContent(layer.Data(position))
			facts[key], facts[key+" name"] = diff.GetTileName(layer, position), content.Name
			for name, value := range content.Props {
				facts[key+" property "+name] = fmt.Sprintf("%#v", value)
			}
			for hook, code := range content.Scripts {
				facts[fmt.Sprint(key, " script ", hook)] = code
			}
		}
	}
	return facts
}

func TestNoEditVanishesWithoutConflict(t *testing.T) {
	checkLayouts(t, func(t *rapid.T, base string) {
		versions := [2]string{drawVersion(t, base), drawVersion(t, base)}
		merged, _ := mergeTexts(t, "a.yaml", base, versions[tilemap.Ours], versions[tilemap.Theirs])
		loadText(t, merged)
		baseMap := loadText(t, base).Map
		versionMaps := [2]*tilemap.Map{loadText(t, versions[0]).Map, loadText(t, versions[1]).Map}
		baseFacts, versionFacts := listFacts(baseMap), [2]map[string]string{listFacts(versionMaps[0]), listFacts(versionMaps[1])}
		for side, facts := range versionFacts {
			resolvedText := resolveAll(t, merged, tilemap.Side(side))
			resolved, other := loadText(t, resolvedText).Map, versionMaps[1-side]
			if other.Size() != baseMap.Size() || versionMaps[side].Size() != resolved.Size() || len(diff.FindRenamedLayers(baseMap, other)) > 0 {
				continue // the edits have moved; the tests of package diff cover that
			}
			resolvedFacts := listFacts(resolved)
			for key, value := range facts {
				otherValue := versionFacts[1-side][key]
				isCombined := otherValue != baseFacts[key] && (strings.Contains(value+otherValue, "\n") || strings.Contains(value, "interface"))
				if versionMaps[side].Size() == baseMap.Size() && value != baseFacts[key] && resolvedFacts[key] != value && !isCombined {
					t.Fatalf("%s is %q after taking %s, expected %q\nours:\n%s\ntheirs:\n%s\nmerged:\n%s",
						key, resolvedFacts[key], tilemap.Side(side), value, versions[0], versions[1], merged)
				}
			}
		}
	})
}

func TestCommentsOfBothSidesSurvive(t *testing.T) {
	base := readFile(t, "testdata/v1/cellar.yaml")
	rapid.Check(t, func(t *rapid.T) {
		var versions, comments []string
		for side := range 2 {
			file := loadText(t, base)
			setTile(t, file.Map, rapid.SampledFrom(tilemap.StandardLayerNames()).Draw(t, "layer"), 4+side, 2, "water")
			lines := slices.Collect(strings.Lines(encodeFile(t, file)))
			for range 4 {
				comment, index := fmt.Sprintf("# remark %d.", len(comments)), rapid.IntRange(0, len(lines)-1).Draw(t, "line")
				line := lines[index]
				indentation := line[:len(line)-len(strings.TrimLeft(line, " "))]
				edits := []string{indentation + comment + "\n" + line, indentation + comment + "\n\n" + line, strings.TrimSuffix(line, "\n") + " " + comment + "\n"}
				lines[index] = rapid.SampledFrom(edits).Draw(t, "edit")
				if edited, err := decodeText(strings.Join(lines, "")); err != nil || describeMap(edited.Map) != describeMap(file.Map) {
					lines[index] = line // it is within rows or a script
					continue
				}
				comments = append(comments, comment)
			}
			versions = append(versions, strings.Join(lines, ""))
		}
		merged, _ := mergeTexts(t, "a.yaml", base, versions[0], versions[1])
		for _, comment := range comments {
			if strings.Count(merged, comment) != 1 {
				t.Fatalf("expected %q once\nours:\n%s\ntheirs:\n%s\nmerged:\n%s", comment, versions[0], versions[1], merged)
			}
		}
	})
}

// FuzzMerge checks that a merge of valid versions succeeds, and that its result is valid however it is resolved.
func FuzzMerge(f *testing.F) {
	f.Add(hallMap, applyReplacements(f, hallMap, "damage: 2", "damage: 3", "Hall", "Inn"), applyReplacements(f, hallMap, "damage: 2", "damage: 4", "[7, 5]", "[8, 5]"))
	f.Add("size: [2, 1]\n", "size: [2, 1]\nlayers: {floor: {legend: {a: wall}, rows: \"aa\"}}\n", "size: [2, 1]\nlayers:\n  floor:\n    cells: [{at: [0, 0], tile: moss}] # c\n")
	f.Add("tiles: {a: &a {glyph: x}, b: {<<: *a}}\n", "tiles: {a: &a {glyph: y}, b: {<<: *a}}\n", "tiles: {a: &a {glyph: x}, b: {<<: *a, tags: [t]}, c: *a}\n")
	f.Add("levels: [a]\n", "levels:\n- a # b\n- c\n", "levels: [d, a]\nmerge_conflicts: [{key: [name], ours: a}]\n")
	f.Fuzz(func(t *testing.T, base, ours, theirs string) {
		areMaps := true
		for _, text := range []string{base, ours, theirs} {
			if strings.Contains(text, "000") {
				return // the map may be too large to be fast
			}
			file, err := decodeText(text)
			areMaps = areMaps && err == nil && len(file.Map.Conflicts()) == 0 && file.UnknownKeys == nil
		}
		result, err := mapfile.MergeFiles("file", []byte(base), []byte(ours), []byte(theirs))
		if err != nil && areMaps {
			t.Fatal(err)
		}
		if err == nil && areMaps {
			loadText(t, string(result.Data))
			resolveAll(t, string(result.Data), tilemap.Ours)
			resolveAll(t, string(result.Data), tilemap.Theirs)
		}
	})
}
