package mapfile

import (
	"slices"
	"strings"

	"tilery/internal/yamldoc"
	"tilery/tilemap"
)

// symbolAlphabet has the characters of generated symbols: printable ASCII, except the dot and the space.
const symbolAlphabet = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789#%&*+=@$^~!?/<>()[]{}|;:,-_'\"`\\"

func isInAlphabet(symbol string) bool { return strings.Trim(symbol, symbolAlphabet) == "" }

// indexSymbols returns the first symbol of each tile of tileset, or "", by tile ID.
func (l legend) indexSymbols(tileset *tilemap.Tileset) []string {
	symbolsByName := map[string]string{}
	for _, symbol := range slices.Backward(l.symbols) {
		symbolsByName[symbol.tileName] = symbol.text
	}
	// FindID would give an ID to a sheet cell that the legend has and no cell uses, which makes the tileset grow.
	symbolsByID := make([]string, tileset.Len()+1)
	for id, tile := range tileset.All() {
		symbolsByID[id] = symbolsByName[tile.Name]
	}
	return symbolsByID
}

// updateLegend returns the legend of source without undefined tiles, and with a symbol for every tile in the rows of layer.
func (e *encoder) updateLegend(layer *tilemap.Layer, source *layerSource, items []cellItem, format layerFormat) legend {
	updated := source.legend
	updated.symbols = slices.DeleteFunc(slices.Clone(updated.symbols), func(symbol legendSymbol) bool { return !e.isTileDefined(symbol.tileName) })
	if !format.hasRows {
		return updated
	}
	countsOutsideRows := map[string]int{}
	for _, item := range items {
		if item.hasTileKey && source.canKeepCoveredSymbols(layer) {
			countsOutsideRows[item.tileName]++
		}
	}
	var missingTiles []*tilemap.Tile
	symbolsByID := updated.indexSymbols(layer.Tileset())
	for id, tile := range layer.Tileset().AllInStableOrder() {
		if symbolsByID[id] == "" && layer.CountTiles(tilemap.Match{id}) > countsOutsideRows[tile.Name] {
			missingTiles = append(missingTiles, tile)
		}
	}
	if missingTiles != nil {
		updated.addSymbols(missingTiles, format.legend)
	}
	return updated
}

// addSymbols adds a symbol for each of tiles. It prefers the tile's symbol in previous, then
// its glyph, then its name. It widens the symbols only if there are too few unused ones.
func (l *legend) addSymbols(tiles []*tilemap.Tile, previous legend) {
	for l.countUnusedSymbols() < len(tiles) {
		l.symbolWidth++
		for i, symbol := range l.symbols {
			l.symbols[i].text += takeClusters(symbol.text, 1)
		}
	}
	width := l.symbolWidth
	isUsed := map[string]bool{}
	for _, symbol := range l.symbols {
		isUsed[symbol.text] = true
	}
	assigned := map[string]string{} // symbols by tile name
	tryAssign := func(tile *tilemap.Tile, symbol string) {
		if assigned[tile.Name] == "" && len(symbol) == width && isInAlphabet(symbol) && !isUsed[symbol] {
			assigned[tile.Name], isUsed[symbol] = symbol, true
		}
	}
	previousSymbols := map[string]legendSymbol{}
	for _, symbol := range previous.symbols {
		previousSymbols[symbol.tileName] = symbol
	}
	for _, tile := range tiles {
		tryAssign(tile, previousSymbols[tile.Name].text)
	}
	for _, tile := range tiles {
		tryAssign(tile, repeatToWidth(strings.ReplaceAll(tile.ASCII, ".", ","), width))
		tryAssign(tile, repeatToWidth(strings.ReplaceAll(tile.Glyph, ".", ","), width))
	}
	nextNumber := 0
	for _, tile := range tiles {
		tryAssign(tile, repeatToWidth(tile.Name, width))
		tryAssign(tile, repeatToWidth(strings.ToUpper(tile.Name), width))
		for ; assigned[tile.Name] == ""; nextNumber++ {
			tryAssign(tile, encodeSymbolNumber(nextNumber, width))
		}
		l.symbols = append(l.symbols, legendSymbol{text: assigned[tile.Name], tileName: tile.Name, entry: previousSymbols[tile.Name].entry})
	}
}

// repeatToWidth repeats or truncates text to width bytes. An empty text stays empty.
func repeatToWidth(text string, width int) string {
	repeated := strings.Repeat(text, width)
	return repeated[:min(width, len(repeated))]
}

// countUnusedSymbols returns the number of symbols that can be added at the current width.
func (l legend) countUnusedSymbols() int {
	const maxCountedWidth = 4 // which allows more symbols than a map has tiles
	count := 1
	for range min(l.symbolWidth, maxCountedWidth) {
		count *= len(symbolAlphabet)
	}
	for _, symbol := range l.symbols {
		if isInAlphabet(symbol.text) {
			count--
		}
	}
	return count
}

// encodeSymbolNumber returns number as width digits of symbolAlphabet.
func encodeSymbolNumber(number, width int) string {
	digits := make([]byte, width)
	for i := range slices.Backward(digits) {
		digits[i] = symbolAlphabet[number%len(symbolAlphabet)]
		number /= len(symbolAlphabet)
	}
	return string(digits)
}

func (l legend) buildNode(source *yamldoc.Node, isStandardForm bool) *yamldoc.Node {
	entries := make([]yamldoc.Entry, len(l.symbols))
	for i, symbol := range l.symbols {
		entry := symbol.entry
		if entry.Value == nil {
			entry.Value = yamldoc.NewNode(symbol.tileName)
		}
		if entry.Key == nil || entry.Key.Text != symbol.text || isStandardForm && !entry.Key.IsQuoted() {
			entry.Key = yamldoc.NewQuotedString(symbol.text)
		}
		entries[i] = entry
	}
	return replaceOrOmit(source, yamldoc.NewMap(entries...))
}
