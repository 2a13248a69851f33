package mapfile_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"tilery/internal/must"
	"tilery/tilemap"
	"tilery/tilemap/mapfile"
)

const hallMap = `# The hall.
name: Hall
size: [7, 5]
tiles:
  altar: {glyph: "A",   solid: true}
layers:
  floor:
    legend: {"#": wall, ",": moss}
    rows: |
      #######
      #,,,,,#
      #,#,,,#
      #,,,#,#
      #######
  stains:
    cells:
      - {at: [5, 3], tile: moss}
  mob:
    cells:
      - {at: [1, 1], tile: player}
  trigger:
    cells:
      # Traps.

      - at: [3, 1]
        tile: plate
        props: {damage: 2, text: Ouch}
        on_enter: |
          first()
          second()
          third()
`

// applyReplacements replaces, for each pair in replacements, the first occurrence of one text by the other.
func applyReplacements(t testingT, text string, replacements ...string) string {
	t.Helper()
	for pair := range slices.Chunk(replacements, 2) {
		if !strings.Contains(text, pair[0]) {
			t.Fatalf("there is no %q in\n%s", pair[0], text)
		}
		text = strings.Replace(text, pair[0], pair[1], 1)
	}
	return text
}

func mergeTexts(t testingT, name, base, ours, theirs string) (merged string, conflicts []tilemap.Conflict) {
	t.Helper()
	result, err := mapfile.MergeFiles(name, []byte(base), []byte(ours), []byte(theirs))
	if err != nil {
		t.Fatalf("%v\nbase:\n%s\nours:\n%s\ntheirs:\n%s", err, base, ours, theirs)
	}
	return string(result.Data), result.Conflicts
}

func resolveAll(t testingT, text string, side tilemap.Side) string {
	t.Helper()
	data, err := mapfile.ResolveConflicts("a.yaml", []byte(text), side, func(int) bool { return true })
	if err != nil {
		t.Fatalf("%v in\n%s", err, text)
	}
	return string(data)
}

func assertSameText(t testingT, actual, expected string) {
	t.Helper()
	if actual != expected {
		t.Fatalf("the text differs from the expected one by\n%s\nin\n%s", diffLines(expected, actual), actual)
	}
}

// mergeCase has each version as replacements in the base. If expected is nil, it is those of ours and then of theirs.
type mergeCase struct{ ours, theirs, expected []string }

func runMergeCases(t *testing.T, name, base string, cases map[string]mergeCase) {
	for caseName, test := range cases {
		t.Run(caseName, func(t *testing.T) {
			if test.expected == nil {
				test.expected = slices.Concat(test.ours, test.theirs)
			}
			merged, _ := mergeTexts(t, name, base, applyReplacements(t, base, test.ours...), applyReplacements(t, base, test.theirs...))
			assertSameText(t, merged, applyReplacements(t, base, test.expected...))
		})
	}
}

func TestMergeOfMapsKeepsBothEditsAndOtherBytes(t *testing.T) {
	runMergeCases(t, "a.yaml", hallMap, map[string]mergeCase{
		"cells of one row": {[]string{"#,,,,,#", "##,,,,#"}, []string{"#,,,,,#", "#,,,,##"}, []string{"#,,,,,#", "##,,,##"}},
		"one symbol for two tiles": {
			[]string{"moss}", `moss, "~": water}`, "#,,,,,#", "#~,,,,#"},
			[]string{"moss}", `moss, "~": lava}`, "#,,,,,#", "#,,,,~#"},
			[]string{"moss}", `moss, "~": water, "l": lava}`, "#,,,,,#", "#~,,,l#"},
		},
		"two symbols for one tile": {
			[]string{"moss}", `moss, "~": water}`, "#,,,,,#", "#~,,,,#"},
			[]string{"moss}", `moss, "w": water}`, "#,,,,,#", "#,,,,w#"},
			[]string{"moss}", `moss, "~": water}`, "#,,,,,#", "#~,,,~#"},
		},
		"a tile that no tileset has": {ours: []string{"#,#,,,#", "#,##,,#"}, theirs: []string{"moss}", `moss, "💎": gem}`, "#,,,,,#", "#,,,,💎#"}},
		"items at the same index": {
			[]string{"player}\n", "player}\n      - {at: [4, 1], tile: box}\n"},
			[]string{"player}\n", "player}\n      # A pet.\n      - {at: [2, 1], tile: cat, mood: calm}\n"},
			[]string{"player}\n", "player}\n      # A pet.\n      - {at: [2, 1], tile: cat, mood: calm}\n      - {at: [4, 1], tile: box}\n"},
		},
		"properties of one cell":     {ours: []string{"damage: 2", "damage: 3"}, theirs: []string{"Ouch", "Oof"}},
		"a tile and a property":      {ours: []string{"damage: 2", "damage: 3"}, theirs: []string{"plate", "stairs"}},
		"lines of a script":          {ours: []string{"first()", "zeroth()"}, theirs: []string{"second()", "other()"}},
		"keys of a tile":             {ours: []string{`"A",   solid`, `"B", solid`}, theirs: []string{"true}", "true, fg: red}"}},
		"unknown keys":               {ours: []string{"Hall\n", "Hall\nmine: 1\n"}, theirs: []string{"[7, 5]\n", "[7, 5]\nyours:   [a]\n"}},
		"a comment on an edit":       {ours: []string{"damage: 2", "damage: 3"}, theirs: []string{"Ouch}", "Ouch} # why"}},
		"a comment on edited rows":   {ours: []string{"#,,,,,#", "##,,,,#"}, theirs: []string{"    rows: |", "    # Walls.\n    rows: | # top down"}},
		"a heading over edited item": {ours: []string{"damage: 2", "damage: 3"}, theirs: []string{"# Traps.", "# Hazards."}},
		"comments on one key": {
			[]string{"size:", "# Ours.\nsize:"}, []string{"size:", "# Theirs.\nsize:"}, []string{"size:", "# Ours.\n# Theirs.\nsize:"},
		},
		"comments around the root": {ours: []string{"name: Hall", "name: Inn"}, theirs: []string{"# The hall.", "# An inn.", "third()\n", "third()\n# The end.\n"}},
		"a renamed layer":          {ours: []string{"stains:", "puddles:"}, theirs: []string{"tile: moss}\n", "tile: moss, name: wet}\n"}},
		"an unknown key and an inserted row": {
			[]string{"tile: moss}", "tile: moss, mood: damp}"},
			[]string{"[7, 5]", "[7, 6]", "      #,#,,,#\n", "      .......\n      #,#,,,#\n", "[5, 3]", "[5, 4]"}, nil,
		},
		"an inserted row": {
			[]string{"#,,,#,#", "#,,,###"},
			[]string{"[7, 5]", "[7, 6]", "      #,#,,,#\n", "      .......\n      #,#,,,#\n", "[5, 3]", "[5, 4]"}, nil,
		},
	})
}

func TestCommentsInListsSurviveEditsOfTheOtherSide(t *testing.T) {
	base := hallMap + "notes:\n  - who: Ann\n    what: doors\n  - who: Bob\n    what: keys\nweights:\n  - 11\n  - 22\n"
	edit, insertion := []string{"doors", "gates"}, []string{"doors\n", "gates\n  - who: Cy\n"}
	commentedEdit := []string{"doors", "gates", "  - who: Ann", "  # Done.\n  - who: Ann"}
	cases := map[string]mergeCase{
		"inside another item":       {ours: edit, theirs: []string{"keys", "keys # brass"}},
		"above the edited item":     {ours: edit, theirs: []string{"  - who: Ann", "  # Urgent.\n  - who: Ann"}},
		"inside the edited item":    {ours: edit, theirs: []string{"Ann", "Ann # away"}},
		"an edit with an insertion": {ours: insertion, theirs: []string{"Ann", "Ann # away"}},
		"the same edit":             {edit, commentedEdit, commentedEdit},
		"a list of numbers":         {ours: []string{"- 11", "- 33"}, theirs: []string{"- 22", "- 22 # rare"}},
	}
	runMergeCases(t, "a.yaml", base, cases)
	for name, test := range cases {
		cases[name] = mergeCase{test.theirs, test.ours, test.expected}
	}
	runMergeCases(t, "a.yaml", base, cases)
}

func TestCellConflictKeepsTheirComments(t *testing.T) {
	ours := applyReplacements(t, hallMap, "plate", "stairs")
	theirs := applyReplacements(t, hallMap, "plate", "lever # stiff", "      - at: [3, 1]", "      # The exit.\n      - at: [3, 1]")
	merged, conflicts := mergeTexts(t, "a.yaml", hallMap, ours, theirs)
	if len(conflicts) != 1 || !strings.Contains(merged, "# stiff") || !strings.Contains(merged, "# The exit.") {
		t.Errorf("got %d conflicts in\n%s", len(conflicts), merged)
	}
}

func TestLayerThatBothSidesRenameKeepsErasures(t *testing.T) {
	const erased = "      - {at: [5, 3], tile: moss}\n"
	base := applyReplacements(t, hallMap, erased, "      - {at: [3, 3], tile: moss}\n      - {at: [4, 3], tile: moss}\n"+erased)
	runMergeCases(t, "a.yaml", base, map[string]mergeCase{
		"by ours": {[]string{"stains:", "puddles:", erased, ""}, []string{"stains:", "puddles:"}, []string{"stains:", "puddles:", erased, ""}},
	})
}

func TestRenamedLayerConflictsWithRemovalOrOtherName(t *testing.T) {
	ours := applyReplacements(t, hallMap, "stains:", "puddles:")
	for _, theirs := range []string{
		applyReplacements(t, hallMap, "  stains:\n    cells:\n      - {at: [5, 3], tile: moss}\n", ""),
		applyReplacements(t, hallMap, "stains:", "marks:"),
	} {
		merged, _ := mergeTexts(t, "a.yaml", hallMap, ours, theirs)
		assertSameText(t, resolveAll(t, merged, tilemap.Ours), ours)
		assertSameText(t, resolveAll(t, merged, tilemap.Theirs), theirs)
	}
}

func TestMergeOfTilesets(t *testing.T) {
	const gate = "  gate:\n    glyph: \"+\"\n    tags: [iron]\n    props:\n      n: {default: 5, min: 0, max: 9}\n"
	const base = "extends: dungeon\ntiles:\n" + gate
	runMergeCases(t, "tiles.yaml", base, map[string]mergeCase{
		"added tiles": {
			[]string{"tiles:\n", "tiles:\n  a: {glyph: a}\n"}, []string{"tiles:\n", "tiles:\n  b: {glyph: b} # new\n"},
			[]string{"tiles:\n", "tiles:\n  a: {glyph: a}\n  b: {glyph: b} # new\n"},
		},
		"added tags": {[]string{"iron", "iron, old"}, []string{"iron", "iron, tall"}, []string{"iron", "iron, old, tall"}},
		"a removed and edited tile": {
			[]string{gate, "  a: {glyph: a}\n"},
			[]string{gate, "  gate: {glyph: g}\n"},
			[]string{gate,
				"  a: {glyph: a}\n  gate: {glyph: g}\nmerge_conflicts:\n  - {key: [tiles, gate], theirs: {glyph: g}}\n"},
		},
		"one glyph": {
			[]string{`"+"`, `"a"`}, []string{`"+"`, `"b"`},
			[]string{`"+"`, `"a"`, "9}\n", "9}\nmerge_conflicts:\n  - {key: [tiles, gate, glyph], ours: \"a\", theirs: b}\n"},
		},
	})
	_, conflicts := mergeTexts(t, "tiles.yaml", base, applyReplacements(t, base, "default: 5", "default: 2"), applyReplacements(t, base, "min: 0", "min: 4"))
	if len(conflicts) != 1 || conflicts[0].FormatKey() != "tiles.gate" {
		t.Errorf("a default below the other side's minimum gives the conflicts %v, expected one for the tile", conflicts)
	}
}

func TestMergeOfManifests(t *testing.T) {
	runMergeCases(t, "pack.yaml", "name: Inn\nlevels:\n  - a.yaml\n  - b.yaml\n", map[string]mergeCase{
		"appended levels": {
			[]string{"b.yaml\n", "b.yaml\n  - c.yaml\n"}, []string{"b.yaml\n", "b.yaml\n  - d.yaml # hard\n"},
			[]string{"b.yaml\n", "b.yaml\n  - c.yaml\n  - d.yaml # hard\n"},
		},
		"a removal and an addition": {ours: []string{"  - a.yaml\n", ""}, theirs: []string{"b.yaml\n", "b.yaml\n  - c.yaml\n"}},
		"an addition and a new order": {
			[]string{"levels:\n", "levels:\n  - c.yaml\n"}, []string{"a.yaml\n  - b.yaml", "b.yaml\n  - a.yaml"}, nil,
		},
	})
}

func TestConflictHoldsBothValues(t *testing.T) {
	const trap = "      - at: [3, 1]\n        tile: plate\n        props: {damage: 2, text: Ouch}\n        on_enter: |\n          first()\n          second()\n          third()\n"
	for name, test := range map[string]struct {
		ours, theirs []string
		kind         tilemap.ConflictKind
	}{
		"tile":                {[]string{"#,,,,,#", "##,,,,#"}, []string{"#,,,,,#", "#.,,,,#"}, tilemap.CellConflict},
		"property":            {[]string{"damage: 2", "damage: 3"}, []string{"damage: 2", "damage: 4"}, tilemap.CellConflict},
		"script line":         {[]string{"second", "ours"}, []string{"second", "theirs"}, tilemap.CellConflict},
		"erased by ours":      {[]string{trap, ""}, []string{"damage: 2", "damage: 4"}, tilemap.CellConflict},
		"erased by theirs":    {[]string{"damage: 2", "damage: 4"}, []string{trap, ""}, tilemap.CellConflict},
		"setting":             {[]string{"Hall", "Inn"}, []string{"Hall", "Barn"}, tilemap.KeyConflict},
		"removed setting":     {[]string{"name: Hall\n", ""}, []string{"Hall", "Barn"}, tilemap.KeyConflict},
		"removed layer":       {[]string{"  stains:\n    cells:\n      - {at: [5, 3], tile: moss}\n", ""}, []string{"[5, 3]", "[4, 3]"}, tilemap.KeyConflict},
		"cropped edit":        {[]string{"[7, 5]", "[7, 4]", "      #######\n  stains", "  stains"}, []string{"#######\n  stains", "###,###\n  stains"}, tilemap.GridConflict},
		"cropped unknown key": {[]string{"[7, 5]", "[7, 3]", "      #,,,#,#\n      #######\n", "", "    cells:\n      - {at: [5, 3], tile: moss}\n", ""}, []string{"tile: moss}", "tile: moss, mood: damp}"}, tilemap.GridConflict},
		"two different sizes": {[]string{"[7, 5]", "[8, 5]"}, []string{"[7, 5]", "[9, 5]"}, tilemap.GridConflict},
	} {
		t.Run(name, func(t *testing.T) {
			versions := [2]string{applyReplacements(t, hallMap, test.ours...), applyReplacements(t, hallMap, test.theirs...)}
			merged, _ := mergeTexts(t, "a.yaml", hallMap, versions[tilemap.Ours], versions[tilemap.Theirs])
			file := loadText(t, merged)
			if conflicts := file.Map.Conflicts(); len(conflicts) != 1 || conflicts[0].Kind != test.kind {
				t.Fatalf("expected one conflict of kind %d in\n%s", test.kind, merged)
			}
			assertSameText(t, encodeFile(t, file), merged)
			for side, version := range versions {
				resolved := must.Get(file.ResolveConflict(0, tilemap.Side(side)))(t)
				assertSameMap(t, resolved.Map, loadText(t, version).Map)
				if strings.Contains(encodeFile(t, resolved), "merge_conflicts") {
					t.Errorf("taking %s leaves the conflict", tilemap.Side(side))
				}
			}
		})
	}
}

func TestRemovedTileThatTheOtherSidePaintsIsKept(t *testing.T) {
	ours := applyReplacements(t, hallMap, "tiles:\n  altar: {glyph: \"A\",   solid: true}\n", "")
	merged, conflicts := mergeTexts(t, "a.yaml", hallMap, ours, applyReplacements(t, hallMap, "moss}", "moss, A: altar}", "#,,,,,#", "#A,,,,#"))
	file := loadText(t, merged)
	if len(conflicts) != 1 || conflicts[0].FormatKey() != "tiles.altar" {
		t.Fatalf("expected a conflict for the tile in\n%s", merged)
	}
	if _, err := file.ResolveConflict(0, tilemap.Ours); err == nil || !strings.Contains(err.Error(), "would not load") {
		t.Errorf("removing a tile that is in use gives the error %v", err)
	}
	setTile(t, file.Map, "floor", 1, 1, "moss")
	assertSameText(t, encodeFile(t, must.Get(file.ResolveConflict(0, tilemap.Ours))(t)), ours)
}

func TestCellConflictFollowsResizeAndUndo(t *testing.T) {
	merged, _ := mergeTexts(t, "a.yaml", hallMap,
		applyReplacements(t, hallMap, "Ouch}\n", "Ouch}\n        mood: calm\n"), applyReplacements(t, hallMap, "Ouch}\n", "Ouch}\n        mood: angry\n"))
	file, journal := loadText(t, merged), new(tilemap.Journal)
	file.Map.SetJournal(journal)
	must.Do(t, file.Map.Resize(tilemap.Pt(9, 7), tilemap.Pt(2, 1)))
	if position := loadText(t, encodeFile(t, file)).Map.Conflicts()[0].Position; position != tilemap.Pt(5, 2) {
		t.Errorf("the conflict is at %v, expected 5,2", position)
	}
	must.Get(file.Map.ResolveCellConflicts(tilemap.Theirs, func(tilemap.Conflict) bool { return true }))(t)
	if saved := encodeFile(t, file); !strings.Contains(saved, "mood: angry") || strings.Contains(saved, "mood: calm") {
		t.Errorf("expected only their unknown key in\n%s", saved)
	}
	journal.Undo()
	assertSameText(t, encodeFile(t, file), merged)
}

func TestConflictThatTheSidesResolveDifferentlyReturns(t *testing.T) {
	editHall := func(row, glyph string) string { return applyReplacements(t, hallMap, "#,,,,,#", row, `"A"`, glyph) }
	base, _ := mergeTexts(t, "a.yaml", hallMap, editHall("##,,,,#", "B"), editHall("#.,,,,#", "C"))
	ours, theirs := resolveAll(t, base, tilemap.Ours), resolveAll(t, base, tilemap.Theirs)
	if merged, conflicts := mergeTexts(t, "a.yaml", base, ours, theirs); len(conflicts) != 2 {
		t.Errorf("expected both conflicts in\n%s", merged)
	}
	for _, other := range []string{base, theirs} {
		merged, _ := mergeTexts(t, "a.yaml", base, other+"# The end.\n", theirs)
		assertSameText(t, merged, theirs+"# The end.\n")
	}
}

func TestTooManyConflictsAreOneGridConflict(t *testing.T) {
	fillMap := func(tileName string) string {
		rows := strings.Repeat("      "+strings.Repeat("x", 300)+"\n", 200)
		return fmt.Sprintf("size: [300, 200]\nlayers:\n  floor:\n    legend: {x: %s}\n    rows: |\n%s", tileName, rows)
	}
	merged, conflicts := mergeTexts(t, "a.yaml", fillMap("moss"), fillMap("wall"), fillMap("water"))
	if len(conflicts) != 1 || conflicts[0].Kind != tilemap.GridConflict {
		t.Fatalf("got %d conflicts, expected one for the grid", len(conflicts))
	}
	assertSameText(t, resolveAll(t, merged, tilemap.Ours), fillMap("wall"))
	assertSameText(t, resolveAll(t, merged, tilemap.Theirs), fillMap("water"))
}

func TestMapThatBothSidesAdd(t *testing.T) {
	merged, conflicts := mergeTexts(t, "a.yaml", "", hallMap, applyReplacements(t, hallMap, "#,,,,,#", "##,,,,#"))
	if len(conflicts) != 1 || conflicts[0].Position != tilemap.Pt(1, 1) {
		t.Errorf("expected a conflict at 1,1 in\n%s", merged)
	}
}

func TestMergeRejectsOtherFormatsAndInvalidVersions(t *testing.T) {
	for name, text := range map[string]string{
		"volume.yaml":   "size: 10\nlayers: [a, b]\n",
		"lint.yaml":     "extends: default\nrules: {a: 1}\n",
		"pack.yaml":     "ref: tools\nname: Tools\n",
		"a.replay.yaml": "size: [1, 1]\n",
		"two.yaml":      "a: 1\n---\nb: 2\n",
	} {
		if _, err := mapfile.MergeFiles(name, []byte(text), []byte(text+"# a\n"), []byte(text)); !errors.Is(err, mapfile.ErrOtherFormat) {
			t.Errorf("%s gives the error %v, expected ErrOtherFormat", name, err)
		}
	}
	_, err := mapfile.MergeFiles("a.yaml", []byte(hallMap), []byte(hallMap), []byte(applyReplacements(t, hallMap, "#,,,,,#", "#?,,,,#")))
	if err == nil || !strings.HasPrefix(err.Error(), "a.yaml (theirs):11:8: unknown symbol") {
		t.Errorf("got the error %v, expected one that names their version", err)
	}
}

func TestRevisionHasPlaceholdersForUnknownTiles(t *testing.T) {
	text := applyReplacements(t, hallMap, "name: Hall", "tileset: gone.yaml")
	file := must.Get(loadText(t, hallMap).Pack.DecodeRevision("a.yaml", []byte(text)))(t)
	if tile := file.Map.Layer("floor").Tile(tilemap.Pt(0, 0)); tile.Name != "wall" || tile.Glyph != "?" {
		t.Errorf("got the tile %+v, expected a placeholder for wall", tile)
	}
}
