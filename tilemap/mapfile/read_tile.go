package mapfile

import (
	"strings"

	"github.com/rivo/uniseg"

	"tilery/internal/diag"
	"tilery/internal/yamldoc"
	"tilery/tilemap"
)

// tileSource is a tile as it was parsed. It is the tile's Origin.Source.
type tileSource struct {
	entry yamldoc.Entry
	tile  *tilemap.Tile
}

func (d *decoder) readTiles(entry yamldoc.Entry) []tilemap.Tile {
	definitions := d.ReadMap(entry)
	if len(definitions) > tilemap.MaxTiles {
		d.ReportErrorf(entry.Pos(), "a map can have at most %d different tiles", tilemap.MaxTiles)
	}
	if len(definitions) == 0 || d.Err != nil {
		return nil
	}
	tiles := make([]tilemap.Tile, len(definitions))
	for i, definition := range definitions {
		tiles[i] = d.readTile(definition)
		tiles[i].Origin = tilemap.Origin{Pos: definition.Pos(), Source: &tileSource{definition, &tiles[i]}}
	}
	return tiles
}

func (d *decoder) readTile(entry yamldoc.Entry) tilemap.Tile {
	record := d.ReadRecord(entry, "glyph", "ascii", "fg", "bg", "sprite", "solid", "layer", "tags", "props",
		"on_enter", "on_exit", "on_bump", "on_turn", "auto", "over", "foreign")
	if strings.TrimSpace(entry.Name()) == "" {
		d.ReportErrorf(entry.Pos(), "a tile needs a name")
	}
	tile := d.readAppearance(entry.Name(), record)
	tile.Solid = d.ReadBool(record.Entry("solid"))
	tile.Layer = d.ReadString(record.Entry("layer"))
	tile.Tags = d.ReadStrings(record.Entry("tags"))
	tile.Scripts = d.readScripts(record)
	tile.Auto = d.readAutotile(record.Entry("auto"))
	tile.Foreign = record.Get("foreign").Value()
	for _, variant := range d.ReadMap(record.Entry("over")) {
		tile.Over = append(tile.Over, d.readAppearance(variant.Name(), d.ReadRecord(variant, "glyph", "ascii", "fg", "bg", "sprite")))
	}
	for _, declaration := range d.ReadMap(record.Entry("props")) {
		tile.Props = append(tile.Props, d.readField(declaration))
	}
	return tile
}

// readAppearance returns a tile with only its name, glyphs, colours and sprite set.
func (d *decoder) readAppearance(tileName string, record *yamldoc.Node) tilemap.Tile {
	tile := tilemap.Tile{
		Name:   tileName,
		Glyph:  d.readGlyph(record.Entry("glyph")),
		ASCII:  d.readGlyph(record.Entry("ascii")),
		FG:     d.readColor(record.Entry("fg")),
		BG:     d.readColor(record.Entry("bg")),
		Sprite: d.readSprite(record.Entry("sprite")),
	}
	if strings.ContainsFunc(tile.ASCII, func(r rune) bool { return r > '~' }) {
		d.ReportTypeError(record.Entry("ascii"), "one or two ASCII characters")
	}
	return tile
}

func (d *decoder) readGlyph(entry yamldoc.Entry) string {
	const maxGlyphBytes = 64
	glyph := d.ReadString(entry)
	if len(glyph) > maxGlyphBytes || uniseg.StringWidth(glyph) > 2 || diag.SanitizeLine(glyph) != glyph {
		d.ReportTypeError(entry, "one or two columns of printable text")
	}
	return glyph
}

func (d *decoder) readColor(entry yamldoc.Entry) tilemap.Color {
	color := tilemap.Color(strings.TrimSpace(d.ReadString(entry)))
	if _, isValid := color.RGB(); !isValid && color != "" {
		d.ReportTypeError(entry, `a CSS colour name such as green, or "#rrggbb" in quotes`)
	}
	return color
}

// readField reads the declaration of a property: a map of attributes, or only a default value.
func (d *decoder) readField(entry yamldoc.Entry) tilemap.Field {
	if !entry.Value.Is(yamldoc.Map) {
		if entry.Value.Is(yamldoc.Null) {
			d.ReportTypeError(entry, "a default")
		}
		defaultValue := entry.Value.Value()
		return tilemap.Field{Name: entry.Name(), Type: tilemap.TypeOf(defaultValue), Default: defaultValue}
	}
	record := d.ReadRecord(entry, "type", "default", "help", "choices", "min", "max")
	field := tilemap.Field{
		Name:    entry.Name(),
		Default: record.Get("default").Value(),
		Help:    d.ReadString(record.Entry("help")),
		Choices: d.ReadStrings(record.Entry("choices")),
		Min:     d.readOptionalNumber(record.Entry("min")),
		Max:     d.readOptionalNumber(record.Entry("max")),
	}
	field.Type = inferFieldType(field)
	if typeEntry := record.Entry("type"); typeEntry.Value != nil {
		var err error
		field.Type, err = tilemap.ParseType(strings.ToLower(d.ReadString(typeEntry)))
		d.ReportError(typeEntry.Value.Pos(), err)
	}
	if field.Default != nil {
		d.ReportError(record.Get("default").Pos(), field.CheckValue(field.Default))
	} else if record.Get("default").TrailingComment() != "" {
		d.ReportTypeError(record.Entry("default"), "a value")
	}
	return field
}

// inferFieldType returns the type that field has if its declaration has no type key.
func inferFieldType(field tilemap.Field) tilemap.Type {
	if len(field.Choices) > 0 {
		return tilemap.TypeChoice
	}
	return tilemap.TypeOf(field.Default)
}

func (d *decoder) readOptionalNumber(entry yamldoc.Entry) *float64 {
	if entry.Value == nil {
		return nil
	}
	return new(d.ReadNumber(entry))
}

func (d *decoder) readAutotile(entry yamldoc.Entry) *tilemap.Auto {
	if entry.Value == nil {
		return nil
	}
	record := d.ReadRecord(entry, "joins", "tiles")
	auto := &tilemap.Auto{Joins: d.ReadStrings(record.Entry("joins")), Tiles: map[tilemap.Sides]string{}}
	for _, variant := range d.ReadMap(record.Entry("tiles")) {
		sides, isValid := parseSides(variant.Name())
		_, isDuplicate := auto.Tiles[sides]
		if !isValid {
			d.ReportErrorf(variant.Pos(), "%.40q is not a set of sides; use the letters n, e, s and w, or none", variant.Name())
		} else if isDuplicate {
			d.ReportErrorf(variant.Pos(), "the sides %s are already defined; remove one of them", variant.Name())
		}
		auto.Tiles[sides] = d.ReadString(variant)
	}
	return auto
}

// sideLetters has the letter for each bit of tilemap.Sides, from the lowest.
const sideLetters = "nesw"

func parseSides(text string) (sides tilemap.Sides, isValid bool) {
	text = strings.ToLower(text)
	if text == "none" {
		return 0, true
	}
	for _, letter := range text {
		bit := strings.IndexRune(sideLetters, letter)
		if bit < 0 {
			return 0, false
		}
		sides |= 1 << bit
	}
	return sides, sides != 0
}

func (d *decoder) readScripts(record *yamldoc.Node) (scripts tilemap.Scripts) {
	for hook := range scripts {
		entry := record.Entry(tilemap.Hook(hook).String())
		code := d.ReadString(entry)
		if code == "" {
			continue
		}
		if comment := entry.Value.TrailingComment(); comment != "" && !isIntendedComment(code, comment) {
			d.ReportErrorf(entry.Value.Pos(), "YAML ends this script at %.24q, which it reads as a comment; write `%s: |`, and the script on the lines below",
				comment, entry.Name())
		}
		scripts[hook] = tilemap.Script{Code: code, Pos: entry.Value.TextPos(), SourceLineCount: entry.Value.CountQuotedLines()}
	}
	return scripts
}

// isIntendedComment reports whether the YAML comment after the one-line script code cannot be
// Lua's length operator: the # is followed by a space, and code is a complete statement.
func isIntendedComment(code, comment string) bool {
	isBalanced := func(opening, closing string) bool {
		return strings.Count(code, opening) == strings.Count(code, closing)
	}
	endsStatement := strings.HasSuffix(code, ")") || strings.HasSuffix(code, " end")
	isOutsideString := strings.Count(code, `"`)%2 == 0 && strings.Count(code, "'")%2 == 0
	return strings.HasPrefix(comment, "# ") && endsStatement && isOutsideString && isBalanced("(", ")") && isBalanced("[", "]")
}
