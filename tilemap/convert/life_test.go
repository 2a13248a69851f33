package convert_test

import (
	"testing"

	"tilery/tilemap/convert"
)

func TestLifeFormats(t *testing.T) {
	options := convert.Options{Margin: 1}
	for name, text := range map[string]string{
		"wrapped.rle":        "#N Hook\r\n#C x = 9\r\nx=2,y=2\r\n2\r\no$\r\nbo! and more",
		"no-header.rle":      "#N Hook\n2o$bo!\n",
		"no-end.rle":         "x = 2, y = 2\n2o$bo\n",
		"wrong-size.rle":     "x = 0, y = 0\n2A$.A!",
		"oversized.rle":      "x = 900000, y = 900000\n2o$bo!",
		"extra-settings.rle": "  x = 2, y = 2, rule = B3/S23, h = 0\n2o$bo!",
		"rows.cells":         "!Name: Hook\nOO\n.O\n",
		"blocks.lif":         "#Life 1.05\n#P -5 7\n**\n#P -4 8\n*\n",
		"bare-position.lif":  "#Life 1.05\n#N\n#P\n**\n.*\n",
		"coordinates.life":   "#Life 1.06\n-1 -1\n0 -1\n0 0\n",
	} {
		file, warnings := importAsMap(t, createFile(t, name, text), options)
		assertEqual(t, name, formatLayer(file.Map, "mob"), "- - - - / - cell cell - / - - cell - / - - - -")
		assertEqual(t, "warnings for "+name, warnings, "")
	}
}

func TestLifeRuleNotations(t *testing.T) {
	for rule, expected := range map[string]string{"b63/s32": "B36/S23", "23/36": "B36/S23", "S23/B3": "B3/S23", "B2S": "B2/S", "Life": "B3/S23"} {
		file := importContent(t, "a.rle", "x = 1, y = 1, rule = "+rule+"\no!", convert.Options{})
		assertEqual(t, rule, file.Map.Info().Params["rule"], any(expected))
	}
	file := importContent(t, "a.rle", "x = 1, y = 1, rule = B2/S\n#r 23/3\no!", convert.Options{})
	assertEqual(t, "#r after the header's rule", file.Map.Info().Params["rule"], any("B2/S"))
}

func TestLifeCommentsAreKept(t *testing.T) {
	const text = "#CXRLE Pos=0,0\n#N Dot\n#O Al\n#O Bo\n#Plain remark\n#R -1 -1\nx = 1, y = 1\no! after\n#C below\nprose\n"
	info := importContent(t, "a.rle", text, convert.Options{}).Map.Info()
	assertEqual(t, "name and author", info.Name+"/"+info.Author, "Dot/Al")
	assertEqual(t, "credits", info.Credits, "Bo\nPlain remark\nafter\nbelow\nprose")
}

func TestLifeImportWarnsOfMissingData(t *testing.T) {
	_, warnings := importAsMap(t, createFile(t, "a.rle", "x = 2, y = 3\n2o$o"), convert.Options{})
	assertContains(t, warnings, "only 2 of its 3 rows")
	_, warnings = importAsMap(t, createFile(t, "a.rle", "x = 1, y = 1\no!\nx = 1, y = 1\no!"), convert.Options{})
	assertContains(t, warnings, "another starts on line 3")
}
