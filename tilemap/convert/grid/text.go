package grid

import (
	"bytes"
	"cmp"
	"iter"
	"slices"
	"strings"
	"unicode"

	"github.com/rivo/uniseg"

	"tilery/internal/diag"
	"tilery/tilemap"
	"tilery/tilemap/convert/exchange"
)

// ReadText reads each character of text as a cell. A space is an empty cell. Blank lines
// above and below the grid are ignored.
func ReadText(job *exchange.Job, text string) (*exchange.Pack, error) {
	text = strings.ReplaceAll(text, "\ufeff", "") // concatenated files have inner byte order marks
	text = strings.TrimRightFunc(text, unicode.IsSpace)
	if text == "" {
		return nil, job.Errorf(0, "the file is empty")
	}
	leadingSpace := text[:len(text)-len(strings.TrimLeftFunc(text, unicode.IsSpace))]
	skippedLineCount := strings.Count(leadingSpace, "\n")
	text = text[strings.LastIndexByte(leadingSpace, '\n')+1:]

	var size tilemap.Point
	for row := range iterateRows(text) {
		size.Y++
		lineNumber := skippedLineCount + size.Y
		if diag.SanitizeLine(row) != row {
			return nil, job.Errorf(lineNumber, "this row has a tab or a control character, whose width is unknown; use spaces, or save tab-separated cells as .csv")
		}
		width := 0
		for range iterateGraphemes(row) {
			width++
		}
		size.X = max(size.X, width)
		if err := tilemap.CheckSize(size); err != nil {
			return nil, job.Errorf(lineNumber, "%v", err)
		}
	}
	r, err := newReader(job, size, textFormatKey)
	if err != nil {
		return nil, err
	}
	isSpaceDefined := len(r.placements[" "]) > 0
	y := 0
	for row := range iterateRows(text) {
		x := 0
		for symbol := range iterateGraphemes(row) {
			r.setCell(tilemap.Pt(x, y), symbol)
			x++
		}
		for ; isSpaceDefined && x < size.X; x++ {
			r.setCell(tilemap.Pt(x, y), " ")
		}
		y++
	}
	return r.buildPack()
}

// iterateRows yields the lines of text without trailing white space.
func iterateRows(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for line := range strings.Lines(text) {
			if !yield(strings.TrimRightFunc(line, unicode.IsSpace)) {
				return
			}
		}
	}
}

// iterateGraphemes yields the grapheme clusters of row, with a fast path for ASCII.
func iterateGraphemes(row string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for remaining := row; remaining != ""; {
			cluster := remaining[:1]
			if remaining[0] > '~' || len(remaining) > 1 && remaining[1] > '~' {
				cluster, _, _, _ = uniseg.FirstGraphemeClusterInString(remaining, -1)
			}
			if !yield(cluster) {
				return
			}
			remaining = remaining[len(cluster):]
		}
	}
}

// WriteText writes m with a distinct character for each tile in use.
func WriteText(job *exchange.Job, m *tilemap.Map) ([]byte, error) {
	symbolsByName, err := resolveSymbols(job, m, textFormatKey)
	if err != nil {
		return nil, err
	}
	topTiles, err := flattenLayers(job, m, "text")
	if err != nil {
		return nil, err
	}
	symbolsByID, err := assignCharacters(job, m.Tileset(), topTiles, symbolsByName)
	if err != nil {
		return nil, err
	}
	var output bytes.Buffer
	for row := range slices.Chunk(topTiles, m.Size().X) {
		for _, id := range row {
			output.WriteString(symbolsByID[id])
		}
		output.WriteByte('\n')
	}
	return output.Bytes(), nil
}

// assignCharacters returns a character for each tile ID in cells. A tile that symbolsByName
// lacks gets an unused one, and a warning lists those as a legend.
func assignCharacters(job *exchange.Job, tileset *tilemap.Tileset, cells []tilemap.ID, symbolsByName map[string]string) ([]string, error) {
	isTaken := map[string]bool{" ": true, "": true}
	for _, symbol := range symbolsByName {
		if uniseg.GraphemeClusterCount(symbol) != 1 || diag.SanitizeLine(symbol) != symbol {
			return nil, job.Errorf(0, "the legend's symbol %q must be one character", symbol)
		}
		isTaken[symbol] = true
	}
	isUsed := make([]bool, tileset.Len()+1)
	for _, id := range cells {
		isUsed[id] = true
	}
	symbolsByID := make([]string, tileset.Len()+1)
	symbolsByID[tilemap.Empty] = cmp.Or(symbolsByName[""], " ")
	var generatedLegend []string
	fallbackIndex := 0
	for id, tile := range tileset.AllInStableOrder() {
		symbolsByID[id] = symbolsByName[tile.Name]
		if symbolsByID[id] != "" || !isUsed[id] {
			continue
		}
		firstOfGlyph, _, _, _ := uniseg.FirstGraphemeClusterInString(tile.Glyph, -1)
		candidates := []string{tile.ASCII[:min(len(tile.ASCII), 1)], firstOfGlyph, exchange.PlaceholderGlyph(tile.Name)}
		symbol := ""
		if index := slices.IndexFunc(candidates, func(candidate string) bool { return !isTaken[candidate] }); index >= 0 {
			symbol = candidates[index]
		}
		for ; isTaken[symbol]; fallbackIndex++ {
			symbol = getFallbackSymbol(fallbackIndex)
		}
		isTaken[symbol] = true
		symbolsByID[id] = symbol
		generatedLegend = append(generatedLegend, symbol+"="+tile.Name)
	}
	if generatedLegend != nil {
		job.Warnf("text cannot store a legend; the legend of this file is %.2000s", strings.Join(generatedLegend, ","))
	}
	return symbolsByID, nil
}

// getFallbackSymbol returns the symbol at index in a sequence of ASCII letters and digits and
// then CJK ideographs, which never combine with a neighbour and outnumber the tiles.
func getFallbackSymbol(index int) string {
	type runeRange struct{ first, last int }
	for _, block := range []runeRange{{'A', 'Z'}, {'a', 'z'}, {'0', '9'}, {0x4e00, 0x9fff}, {0x3400, 0x4dbf}} {
		if index <= block.last-block.first {
			return string(rune(block.first + index))
		}
		index -= block.last - block.first + 1
	}
	return string(rune(0x20000 + index))
}
