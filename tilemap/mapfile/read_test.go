package mapfile_test

import (
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"tilery/internal/must"
	"tilery/tilemap"
)

const (
	sizeLine      = "size: [3, 2]\n"
	floorPrefix   = sizeLine + "layers:\n  floor:\n    legend: {\"#\": wall}\n"                             // rows come on line 5
	triggerPrefix = sizeLine + "layers:\n  trigger:\n    cells:\n      - at: [0, 0]\n        tile: plate\n" // the next key is on line 7
)

func TestErrorsNamePositionAndCause(t *testing.T) {
	for _, test := range [][2]string{
		{"", "1:1: this is not a map"},
		{"- a\n", "1:1: this is not a map"},
		{"name: x\n", "1:1: size is missing"},
		{"Size: [1, 1]\nlayers: {}\n", `1:1: unknown key "Size"; did you mean "size"?`},
		{"version: 1\ntiles: {}\n", "1:1: this looks like a tileset"},
		{"version: 2\nsize: 7\n", "1:10: this file has version 2"},
		{"size: 7x4\n", `1:7: size must be [width, height], not "7x4"`},
		{"size: [1.9, 2]\n", `1:8: size must be a whole number, not "1.9"`},
		{"size: [0, 2]\n", "1:7: a map must be at least 1 by 1"},
		{"size: [4097, 4096]\n", "1:7: 4097 by 4096 is too large"},
		{sizeLine + "size: [1, 1]\n", `2:1: "size" is already defined on line 1`},
		{sizeLine + "---\nsize: [1, 1]\n", "2:1: a second document starts here"},
		{sizeLine + "foreign: &a [*a]\n", "2:14: the alias *a is inside the value that it refers to"},
		{sizeLine + "name: caf\xe9\n", "2:10: this file is not UTF-8"},
		{sizeLine + "name: a\x1b[2J\n", "2:8: the character U+001B is not allowed in a YAML file"},
		{sizeLine + "name: \"open\nrules: walk\n", "2:1: this is not valid YAML … close the quotes"},
		{sizeLine + "layers:\n\tfloor: {}\n", "3:2: this is not valid YAML … indent with spaces"},
		{sizeLine + "layers:\n  floor: {}\n  mob: {}\n  doodad: {}\n effect: {}\n", "6:2: this is not valid YAML … check the indentation"},
		{sizeLine + "name:\u00a0a\nrules: walk\n", "2:1: this is not valid YAML … no-break space"},
		{"```yaml\n" + sizeLine + "```\n", "1:1: this is not valid YAML … Markdown"},
		{sizeLine + "tileset: dungon\n", `2:10: unknown tileset "dungon"; did you mean "dungeon"?`},
		{sizeLine + "tileset: ../x.yaml\n", "2:10: cannot use this tileset … outside the pack"},
		{sizeLine + "tileset: C:\\x.yaml\n", "2:10: cannot use this tileset … outside the pack"},
		{sizeLine + "tiles:\n  a:\n    fg: #102010\n", "4:8: fg has no value, because # starts a comment"},
		{sizeLine + "tiles: {a: {glyph: ~}}\n", "2:20: glyph has no value, because YAML reads ~ as null"},
		{sizeLine + "tiles:\n  a: {glyph: @}\n", "3:3: this is not valid YAML … write symbols in quotes"},
		{sizeLine + "tiles: {a: {glyph: \"\\e[m\"}}\n", "2:20: glyph must be one or two columns"},
		{sizeLine + "tiles: {a: {glyph: abc}}\n", "2:20: glyph must be one or two columns"},
		{sizeLine + "tiles: {a: {fg: blurple}}\n", "2:17: fg must be a CSS colour name"},
		{sizeLine + "tiles: {a: {solid: maybe}}\n", "2:20: solid must be true or false"},
		{sizeLine + "tiles: {a: {props: {n: {type: intt}}}}\n", `2:31: unknown type "intt"; did you mean "int"?`},
		{sizeLine + "tiles: {a: {props: {n: {max: 1, default: 2}}}}\n", "2:42: n must be at most 1"},
		{sizeLine + "tiles: {a: {auto: {tiles: {up: a}}}}\n", `2:28: "up" is not a set of sides`},
		{sizeLine + "layers: {Floor: {}}\n", "2:10: there is already a layer … lower case"},
		{sizeLine + "layers:\n  floor:\n    legend: {#: wall}\n    rows: x\n", "4:5: this is not valid YAML … an unquoted # starts a comment"},
		{sizeLine + "layers:\n  floor:\n    legend:\n      #: wall\n    rows: |\n      ###\n      ###\n", `7:7: unknown symbol "#" … in quotes`},
		{sizeLine + "layers: {floor: {legend: {a: wal}}}\n", `2:30: unknown tile "wal"; did you mean "wall"?`},
		{sizeLine + "layers: {floor: {legend: {a: wall, bb: wall}}}\n", "2:36: \"bb\" has 2 characters"},
		{sizeLine + "layers: {floor: {legend: {' ': wall}}}\n", "2:27: a symbol cannot be empty or contain a space"},
		{sizeLine + "layers: {floor: {legend: {\"\\u0301\": wall}}}\n", "2:27: … combines with its neighbours"},
		{floorPrefix + "    rows: |\n      ###\n      ####\n", "7:10: this row is longer than the 3 cells"},
		{floorPrefix + "    rows: |\n      ###\n      #界#\n", `7:8: unknown symbol "界"`},
		{floorPrefix + "    rows: |\n      ###\n      ##\u0301#\n", "7:8: unknown symbol \"#\u0301\""},
		{floorPrefix + "    rows: |\n      ###\n      #\t#\n", "7:8: this row contains a tab"},
		{floorPrefix + "    rows: |\n      ###\n", "5:5: size says 2 rows, but this has 1"},
		{floorPrefix + "    rows: |\n      ###\n\n      ###\n", "8:7: there are 3 rows here"},
		{floorPrefix + "    rows: |\n       ##\n      ###\n", "7:7: this row is indented less than the first row … reads it as a comment"},
		{floorPrefix + "    rows: |\n       ##\n      .##\n", "7:7: this row is indented less than the first row"},
		{floorPrefix + "    rows:\n      ###\n      ###\n", "5:5: write `rows: |`"},
		{floorPrefix + "    rows: >\n      ###\n      ###\n", "5:5: write `rows: |`"},
		{sizeLine + "passability:\n  rows: |\n    .#.\n    ...\n", "4:6: … x blocks, o opens"},
		{triggerPrefix + "        on_enter: state.n = #state.list\n", "7:19: YAML ends this script at … write `on_enter: |`"},
		{triggerPrefix + "        on_enter: game.say(\"Room (a) # 3\")\n", "7:19: YAML ends this script at"},
		{triggerPrefix + "        on_enter: #state.list\n", "7:18: on_enter has no value … below a |"},
		{triggerPrefix + "        on_enter:\n", "7:9: on_enter has no value … below a |"},
		{triggerPrefix + "        on_enter: game.say(\"a: b\")\n", "7:9: this is not valid YAML … write | after the key"},
		{triggerPrefix + "        props: {a: null}\n", "7:20: a has no value"},
		{triggerPrefix + "      - {at: [3, 0], tile: plate}\n", "7:14: [3, 0] is outside the map, which runs from [0, 0] to [2, 1]"},
		{triggerPrefix + "      - {at: [0, 0], tile: plate}\n", "7:9: [0, 0] of trigger is already defined on line 5"},
		{triggerPrefix + "      - {at: [1, 0], name: x}\n", "7:9: tile is missing"},
		{triggerPrefix + "      - {tile: plate}\n", "7:9: at is missing"},
		{"size:[3,2]\n", "1:1: put a space after each colon"},
		{triggerPrefix + "      - {at: [1, 0], tile:plate}\n", "7:22: put a space after each colon"},
		{triggerPrefix + "        props: {text: Hello, world}\n", `7:30: "world" has no value; put text that contains a comma in quotes`},
		{triggerPrefix + "        props:\n          text: \"Hi,\" he said.\n", "8:11: … write | after the key, and the text"},
		{sizeLine + "name: 'Bob's cave'\n", "2:1: … text that contains quotes"},
		{sizeLine + "// A room.\nname: a\n", "2:1: … a comment starts with #"},
		{sizeLine + "<<<<<<< HEAD\nname: a\n=======\nname: b\n>>>>>>> x\n", "2:1: … run `tilery merge --install`"},
		{sizeLine + "layers: {mob: {cells: {at: [0, 0]}}}\n", "2:23: cells must be a list, with a - before each item"},
		{floorPrefix + "    rows: |\n    ###\n    ...\n", "7:5: … indent the lines below a | more than its key"},
		{sizeLine + "layers: {floor: {legend: {wall: \"#\"}}}\n", `2:27: a legend maps a symbol to a tile; write "#": wall`},
		{sizeLine + "layers: {floor: {legend: {“w”: wall}}}\n", `2:27: YAML accepts only straight quotes; write "w"`},
	} {
		f, err := decodeText(test[0])
		expected := "^a.yaml:" + strings.ReplaceAll(regexp.QuoteMeta(test[1]), " … ", ".*")
		if f != nil || !errors.As(err, new(*tilemap.SourceError)) || !regexp.MustCompile(expected).MatchString(err.Error()) {
			t.Errorf("%q gives\n  %v, expected\n  a.yaml:%s", test[0], err, test[1])
		}
	}
}

func TestInputAboveLimitIsRejected(t *testing.T) {
	repeatNumbered := func(count int, format string) string {
		var b strings.Builder
		for i := range count {
			fmt.Fprintf(&b, format, i, i+1)
		}
		return b.String()
	}
	for expected, text := range map[string]string{
		"at most 64 layers":                "layers:\n" + repeatNumbered(60, "  l%d-%d: {}\n"),
		"at most 65535 different tiles":    "tiles:\n" + repeatNumbered(65536, "  t%d-%d:\n"),
		"too many values: the limit":       "foreign: [" + strings.Repeat("1,", 5_000_000) + "]\n",
		"too many values":                  "a0: &a0 [1]\n" + repeatNumbered(40, "a%[2]d: &a%[2]d [*a%[1]d, *a%[1]d]\n"),
		"nested more than 100 levels deep": "foreign: " + strings.Repeat("[", 200) + strings.Repeat("]", 200) + "\n",
		"nested more than 100":             "foreign: " + strings.Repeat("[", 20_000) + "\n",
		"64 MiB, excluding rows":           "#" + strings.Repeat(" ", 64<<20) + "\n",
	} {
		if _, err := decodeText(sizeLine + text); err == nil || !strings.Contains(err.Error(), expected) {
			t.Errorf("got %v, expected %q", err, expected)
		}
	}
}

func TestEquivalentEncodingsAndSyntaxGiveSameMap(t *testing.T) {
	clean := readFile(t, "testdata/v1/cellar.yaml")
	encodeUTF16 := func(order unicode.Endianness) string {
		text, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(clean, "\n", "\r\n"))
		must.Do(t, err)
		return text
	}
	for name, text := range map[string]string{
		"CRLF": strings.ReplaceAll(clean, "\n", "\r\n"), "CR": strings.ReplaceAll(clean, "\n", "\r"), "BOM": "\ufeff" + clean,
		"mixed line ends": strings.Replace(clean, "\n", "\r\n", 20), "UTF-16LE": encodeUTF16(unicode.LittleEndian), "UTF-16BE": encodeUTF16(unicode.BigEndian),
		"spaces after rows": strings.NewReplacer("#\n", "#  \t\n", "..\n", "..    \n").Replace(clean),
		"numbers in quotes": strings.NewReplacer("version: 1", `version: "1"`, "[7, 4]", "['7', 4.0]").Replace(clean),
		"markers":           "---\n" + clean + "...\n---\n",
		"directives":        "%YAML 1.2\n%TAG !t! tag:example.com,2000:\n---\n" + strings.Replace(clean, "size: ", "size: !t!point ", 1) + "...\n",
		"capitals":          strings.NewReplacer("solid: true", "solid: Yes", ".x.", ".X.").Replace(clean),
		"blank lines":       strings.ReplaceAll(clean, "#######\n\n", "#######\n\n   \n\n") + "\n\n",
	} {
		t.Run(name, func(t *testing.T) {
			f := loadText(t, text)
			assertSameMap(t, f.Map, loadText(t, clean).Map)
			if encodeFile(t, f) != text || f.Warnings != nil {
				t.Errorf("saving changes it, or it has the warnings %v", f.Warnings)
			}
		})
	}
}

func TestShortRowWarningOnlyForDotFilledLayers(t *testing.T) {
	for rows, expected := range map[string]string{
		"      #.#\n      #\n":    "[a.yaml:7:8: this row has 1 of the map's 3 cells",
		"      #.#\n      #  \n":  "[a.yaml:7:8: this row has 1 of the map's 3 cells",
		"      ###\n\n":           "[a.yaml:7:7: this row has 0 of",
		"      # #\n      #\n":    "[]",
		"      # #\n\n":           "[]",
		"      ###\n      #  \n ": "[]",
	} {
		f := loadText(t, floorPrefix+"    rows: |\n"+rows)
		if actual := fmt.Sprint(f.Warnings); !strings.HasPrefix(actual, expected) || f.Map.Layer("floor").At(tilemap.Pt(2, 1)) != tilemap.Empty {
			t.Errorf("%q warns %s, expected %s", rows, actual, expected)
		}
	}
}

func TestScalarsFollowYAML12(t *testing.T) {
	f := loadText(t, "size: [010, 1]\nname: 007\nparams: {a: 010, b: 1e2, c: no, d: 2001-01-01, e: 0x10, f: '1', g: 1_0}\n"+
		"layers:\n  floor:\n    legend: {~: water, 1: wall, n: grass}\n    rows: |\n      ~1n.......\n")
	expected := tilemap.Info{Name: "007", Params: map[string]any{"a": 10.0, "b": 100.0, "c": "no", "d": "2001-01-01", "e": 16.0, "f": "1", "g": "1_0"}}
	if actual := f.Map.Info(); !reflect.DeepEqual(actual, expected) || f.Map.Size().X != 10 {
		t.Errorf("got %v and %#v", f.Map.Size(), actual)
	}
	if actual := describeMap(f.Map); !strings.Contains(actual, "(0,0)water (1,0)wall (2,0)grass\n") {
		t.Error(actual)
	}
}

func TestScriptPositionInEveryScalarStyle(t *testing.T) {
	for value, line := range map[string]int{
		"go()": 7, "go()  # a real comment": 7, "'go()'": 7, `"go()\nstop()"`: 7, "\n          go()": 8, "\"\n          go()\"": 8,
		"|\n          go()": 8, ">-  # comment\n          go()": 8, "&a |\n\n          go()": 9, "\n          |2\n           go()": 9,
		"|\n          go()\n          rows: |\n            stop()": 8,
	} {
		script := loadText(t, triggerPrefix+"        on_enter: "+value+"\n").Map.Layer("trigger").Script(tilemap.Pt(0, 0), tilemap.OnEnter)
		before, _, _ := strings.Cut(script.Code, "go()")
		if actual := script.Pos.Line + strings.Count(before, "\n"); actual != line || strings.Contains(value, "stop") != strings.Contains(script.Code, "stop") {
			t.Errorf("%q: go() of %q is on line %d, expected %d", value, script.Code, actual, line)
		}
	}
}

func TestPositionsAndUnknownKeys(t *testing.T) {
	f := loadText(t, "size: [3, 1]\nnamr: x\nparams:\n  width: 9\n  title: Room #3\nlayers:\n  mobs: {}\n  floor:\n"+
		"    legend: {☺️: wall}\n    rows: |\n      ☺️☺️☺️\n    cells:\n      - {at: [0, 0], name: a, on_entre: x}\n")
	floor := f.Map.Layer("floor")
	actual := fmt.Sprintln(f.Pos("params", "width"), f.Pos("params", "height"), f.Pos("size", "1"), f.Pos("rules"),
		f.CellPos(floor, tilemap.Pt(2, 0)), f.CellPos(floor, tilemap.Pt(0, 0)))
	if expected := "a.yaml:4:10 a.yaml:3:1 a.yaml:1:11 a.yaml a.yaml:11:11 a.yaml:13:9\n"; actual != expected {
		t.Errorf("got %swant %s", actual, expected)
	}
	actual = fmt.Sprint(f.UnknownKeys, f.Warnings)
	for _, expected := range []string{`2:1: unknown key "namr"; did you mean "name"?`, `did you mean "mob"?`, `did you mean "on_enter"?`, `5:10: YAML reads "#3" as a comment`} {
		if !strings.Contains(actual, expected) {
			t.Errorf("%s lacks %s", actual, expected)
		}
	}
}

func TestExtraLayerIsAbovePrecedingLayer(t *testing.T) {
	var names []string
	for _, l := range loadText(t, sizeLine+"layers: {under: {}, mob: {}, hat: {}, plume: {}, floor: {}, rug: {}}\n").Map.Layers() {
		names = append(names, l.Name())
	}
	if actual := strings.Join(names, " "); actual != "under floor rug doodad mob hat plume effect trigger" {
		t.Error(actual)
	}
}

func TestVersion1FilesLoad(t *testing.T) {
	f := openLevel(t, "testdata/v1/cellar")
	m := f.Map
	id, err := m.Tileset().FindID("fence")
	must.Do(t, err)
	fence, trap := m.Tileset().Tile(id), m.Layer("trigger").Data(tilemap.Pt(3, 1))
	actual := fmt.Sprintf("%s %v %s %s %v %v %v %s %v %v %v %v", f.Pack.Name, f.Pack.Levels, m.Info().Name, m.Mobs().Tile(tilemap.Pt(1, 1)).Name,
		m.IsPassable(tilemap.Pt(4, 1)), m.IsPassable(tilemap.Pt(5, 1)), m.IsPassable(tilemap.Pt(3, 3)), trap.Name, trap.Props, fence.Props[:2], *fence.Props[2].Min, *fence.Auto)
	expected := "First version [cellar.yaml] Cellar player true false true trap map[damage:2] " +
		"[{strength int 2  [] <nil> <nil>} {wood choice ash What it is made of [oak ash] <nil> <nil>}] 0.5 {[door] map[0:pillar 10:fence]}"
	if actual != expected {
		t.Errorf("got  %s\nwant %s", actual, expected)
	}
}
