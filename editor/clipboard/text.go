package clipboard

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/rivo/uniseg"

	"tilery/internal/diag"
	"tilery/tilemap"
)

// legend relates tiles to the symbols, of one grapheme cluster each, that represent them in text.
type legend struct {
	symbolsByID []string
	idsBySymbol map[string]tilemap.ID
}

// newLegend gives each tile a unique symbol: the first character of its ASCII form or of its
// glyph if that is free, or else an arbitrary letter. The map's own tiles have priority.
// An implicit tile gets a letter only if paintedMap, which may be nil, has it.
func newLegend(tiles *tilemap.Tileset, paintedMap *tilemap.Map) legend {
	l := legend{make([]string, tiles.Len()+1), map[string]tilemap.ID{}}
	l.assignSymbol(tilemap.Empty, " ")
	for _, tile := range slices.Concat(tiles.LocalTiles(), tiles.SharedTiles()) {
		id, _ := tiles.FindID(tile.Name)
		l.assignSymbol(id, tiles.Tile(id).ASCII)
		l.assignSymbol(id, tiles.Tile(id).Glyph)
	}
	const firstLetter, endOfLetters, firstIdeograph = 'À', 'ɐ', 0x20000
	fallback := firstLetter
	for id, tile := range tiles.AllInStableOrder() {
		if tile.IsImplicit && (paintedMap == nil || paintedMap.CountTiles(tilemap.Match{id}) == 0) {
			continue
		}
		for ; l.symbolsByID[id] == ""; fallback++ {
			if fallback == endOfLetters { // combining marks follow
				fallback = firstIdeograph
			}
			l.assignSymbol(id, string(fallback))
		}
	}
	return l
}

// assignSymbol makes the first character of text denote id, if it is printable and unassigned.
// A tile is written with the first symbol that is assigned to it.
func (l legend) assignSymbol(id tilemap.ID, text string) {
	symbol, _, _, _ := uniseg.FirstGraphemeClusterInString(text, -1)
	if _, isAssigned := l.idsBySymbol[symbol]; !isAssigned && symbol != "" && diag.SanitizeLine(symbol) == symbol {
		l.idsBySymbol[symbol] = id
		l.symbolsByID[id] = cmp.Or(l.symbolsByID[id], symbol)
	}
}

// FormatText returns one character for the top tile of each cell, and one line per row. [ParseText] parses it.
func (c *Clip) FormatText() string {
	symbols := newLegend(c.Map.Tileset(), c.Map).symbolsByID
	var text strings.Builder
	for position := range tilemap.IteratePoints(c.Map.Bounds()) {
		var topTile tilemap.ID
		for _, layer := range c.Map.Layers() {
			topTile = cmp.Or(layer.At(position), topTile)
		}
		text.WriteString(symbols[topTile])
		if position.X == c.Size().X-1 {
			text.WriteByte('\n')
		}
	}
	return text.String()
}

// ParseText converts text, with one character per cell, to a clip. A character becomes the tile
// of tiles that it is the symbol of, on that tile's layer, or else a new floor tile. Cells of
// other layers get the most common non-solid floor tile under them.
func ParseText(text string, tiles *tilemap.Tileset) (*Clip, error) {
	rows, newTiles := parseRows(text, tiles)
	if rows == nil {
		return nil, errors.New("there is nothing to paste")
	}
	tiles, err := tiles.WithLocalTiles(slices.Concat(tiles.LocalTiles(), newTiles))
	if err != nil {
		return nil, err
	}
	width := 0
	for _, row := range rows {
		width = max(width, len(row))
	}
	m, err := tilemap.New(tilemap.Pt(width, len(rows)), tiles)
	if err != nil {
		return nil, err
	}
	paintRows(m, rows)
	return &Clip{Map: m}, nil
}

// parseRows returns the tile IDs of text, without leading and trailing blank lines. IDs above
// those of the defined tiles refer to newTiles, in order.
func parseRows(text string, tiles *tilemap.Tileset) (rows [][]tilemap.ID, newTiles []tilemap.Tile) {
	ids := newLegend(tiles, nil).idsBySymbol
	ids["\t"], ids["\u00a0"] = tilemap.Empty, tilemap.Empty
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\ufeff", "").Replace(text)
	for line := range strings.Lines(strings.TrimRight(text, " \t\n")) {
		var row []tilemap.ID
		graphemes := uniseg.NewGraphemes(diag.SanitizeText(strings.TrimRight(line, " \t\n")))
		for graphemes.Next() {
			symbol := graphemes.Str()
			if _, isKnown := ids[symbol]; !isKnown {
				newTiles = append(newTiles, tilemap.Tile{Name: generateTileName(symbol, tiles), Glyph: symbol})
				ids[symbol] = tilemap.ID(tiles.DefinedCount() + len(newTiles))
			}
			row = append(row, ids[symbol])
		}
		if row != nil || rows != nil {
			rows = append(rows, row)
		}
	}
	return rows, newTiles
}

// generateTileName returns a name that tiles lacks, from the code points of symbol.
func generateTileName(symbol string, tiles *tilemap.Tileset) string {
	name := "char"
	for _, codePoint := range symbol {
		name += fmt.Sprintf("_%x", codePoint)
	}
	for tiles.Has(name) {
		name += "_"
	}
	return name
}

// paintRows puts each tile of rows on its own layer of m, with a floor under it.
func paintRows(m *tilemap.Map, rows [][]tilemap.ID) {
	floor, needsFloor := m.Layer(tilemap.Floor), tilemap.NewRegion(m.Bounds())
	for y, row := range rows {
		for x, id := range row {
			if id == tilemap.Empty {
				continue
			}
			layer := cmp.Or(m.Layer(m.Tileset().Tile(id).Layer), floor)
			layer.SetTile(tilemap.Pt(x, y), id)
			if layer != floor {
				needsFloor.Add(tilemap.Pt(x, y))
			}
		}
	}
	commonestFloor, maxCount := tilemap.Empty, 0
	for id, tile := range m.Tileset().All() {
		if count := floor.CountTiles(tilemap.NewMatch(id)); count > maxCount && !tile.Solid {
			commonestFloor, maxCount = id, count
		}
	}
	floor.FillRegion(needsFloor, commonestFloor)
}
