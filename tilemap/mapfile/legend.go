package mapfile

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"

	"tilery/internal/diag"
	"tilery/internal/yamldoc"
	"tilery/tilemap"
)

// legend maps the symbols in a layer's rows to tiles.
type legend struct {
	symbols     []legendSymbol
	symbolWidth int // in grapheme clusters
}

type legendSymbol struct {
	text, tileName string
	entry          yamldoc.Entry // zero unless the symbol was parsed
}

const maxSymbolWidth = 8

func newPassabilityLegend() legend {
	return legend{symbolWidth: 1, symbols: []legendSymbol{
		{text: "x", tileName: "blocked"},
		{text: "o", tileName: "open"},
		{text: "X", tileName: "blocked"},
		{text: "O", tileName: "open"},
	}}
}

// makeEmptySymbol returns the symbol of an empty cell that consists of fill, a dot or a space.
func (l legend) makeEmptySymbol(fill byte) string { return strings.Repeat(string(fill), l.symbolWidth) }

// definesDots reports whether the symbol of all dots is a tile instead of an empty cell.
func (l legend) definesDots() bool {
	dots := l.makeEmptySymbol('.')
	return slices.ContainsFunc(l.symbols, func(symbol legendSymbol) bool { return symbol.text == dots })
}

func (d *decoder) readLegend(entry yamldoc.Entry, tileset *tilemap.Tileset) legend {
	result := legend{symbolWidth: 1}
	for i, symbol := range d.ReadMap(entry) {
		if i == 0 {
			result.symbolWidth = uniseg.GraphemeClusterCount(symbol.Name())
		}
		d.validateSymbol(symbol, result, tileset)
		d.checkTileName(symbol, tileset)
		if d.Err != nil {
			break
		}
		result.symbols = append(result.symbols, legendSymbol{symbol.Name(), symbol.Value.Text, symbol})
	}
	return result
}

// validateSymbol checks the key of entry, which is to be added to partial.
func (d *decoder) validateSymbol(entry yamldoc.Entry, partial legend, tileset *tilemap.Tileset) {
	symbol, tileName, pos := entry.Name(), entry.Value.Text, entry.Pos()
	width := uniseg.GraphemeClusterCount(symbol)
	switch {
	case symbol == "" || strings.ContainsFunc(symbol, unicode.IsSpace):
		d.ReportErrorf(pos, "a symbol cannot be empty or contain a space, since spaces are empty cells; choose another")
	case tileset.Has(symbol) && !tileset.Has(tileName) && entry.Value.Is(yamldoc.String) && len(tileName) < len(symbol):
		d.ReportErrorf(pos, "a legend maps a symbol to a tile; write %q: %s", tileName, symbol)
	case width == 3 && strings.HasPrefix(symbol, "“") && strings.HasSuffix(symbol, "”"):
		d.ReportErrorf(pos, `YAML accepts only straight quotes; write "%s"`, strings.Trim(symbol, "“”"))
	case width > maxSymbolWidth:
		d.ReportErrorf(pos, `a symbol can have at most %d characters; a legend maps a symbol to a tile, as in {"#": wall}`, maxSymbolWidth)
	case width != partial.symbolWidth:
		d.ReportErrorf(pos, "%q has %d characters and %q has %d; all symbols of a legend must have the same length",
			symbol, width, partial.symbols[0].text, partial.symbolWidth)
	case diag.SanitizeText(symbol) != symbol || uniseg.GraphemeClusterCount("."+symbol+symbol+".") != 2*width+2:
		d.ReportErrorf(pos, "%+q cannot be a symbol, since it is not printable or combines with its neighbours; choose another", symbol)
	}
}

// rowDecoder converts rows to tile IDs.
type rowDecoder struct {
	symbolWidth   int
	ids           map[string]tilemap.ID // by symbol
	singleByteIDs [256]int32            // the ID of each one-byte symbol, or -1
}

func (l legend) newRowDecoder(tileset *tilemap.Tileset) *rowDecoder {
	r := &rowDecoder{symbolWidth: l.symbolWidth}
	r.ids = map[string]tilemap.ID{l.makeEmptySymbol(' '): tilemap.Empty, l.makeEmptySymbol('.'): tilemap.Empty}
	for _, symbol := range l.symbols {
		delete(r.ids, symbol.text)
		if tileset.Has(symbol.tileName) {
			r.ids[symbol.text], _ = tileset.FindID(symbol.tileName)
		}
	}
	for i := range r.singleByteIDs {
		r.singleByteIDs[i] = -1
	}
	for symbol, id := range r.ids {
		if len(symbol) == 1 {
			r.singleByteIDs[symbol[0]] = int32(id)
		}
	}
	return r
}

// decodeRow fills cells from row, until either ends or a symbol is unknown.
// It returns the number of cells filled, and the undecoded end of row.
func (r *rowDecoder) decodeRow(row string, cells []tilemap.ID) (cellCount int, rest string) {
	for prefix := row[:min(len(row), len(cells))]; cellCount < len(prefix); cellCount++ {
		id := r.singleByteIDs[prefix[cellCount]]
		if id < 0 {
			break
		}
		cells[cellCount] = tilemap.ID(id)
	}
	if cellCount == len(row) {
		return cellCount, ""
	}
	cellCount = max(cellCount-1, 0) // the last decoded byte may start a longer cluster
	previousSymbol, id := "", tilemap.Empty
	for rest = row[cellCount:]; rest != "" && cellCount < len(cells); cellCount++ {
		symbol := takeClusters(rest, r.symbolWidth)
		if symbol != previousSymbol {
			var isKnown bool
			id, isKnown = r.ids[symbol]
			if !isKnown {
				break
			}
			previousSymbol = symbol
		}
		cells[cellCount] = id
		rest = rest[len(symbol):]
	}
	return cellCount, rest
}

// takeClusters returns the first count grapheme clusters of text.
func takeClusters(text string, count int) string {
	end := 0
	for ; count > 0 && end < len(text); count-- {
		if text[end] < utf8.RuneSelf && (end+1 == len(text) || text[end+1] < utf8.RuneSelf) {
			end++
			continue
		}
		cluster, _, _, _ := uniseg.FirstGraphemeClusterInString(text[end:], -1)
		end += len(cluster)
	}
	return text[:end]
}
