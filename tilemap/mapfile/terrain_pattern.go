package mapfile

import (
	"cmp"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"tilery/tilemap"
)

// A pattern is written as the symbols of its slots in reading order, with a slash between rows.
const (
	noTerrainSymbol     = '.'
	patternRowSeparator = '/'
)

// terrainNotation converts the patterns of one terrain set to and from text.
type terrainNotation struct {
	set *tilemap.TerrainSet
	// slotRows has the slots that the type of set uses, without the rows that have none.
	slotRows    [][]tilemap.TerrainSlot
	idsBySymbol map[rune][]tilemap.TerrainID
}

func newTerrainNotation(set *tilemap.TerrainSet) terrainNotation {
	notation := terrainNotation{set: set, idsBySymbol: map[rune][]tilemap.TerrainID{noTerrainSymbol: {tilemap.NoTerrain}}}
	for y := -1; y <= 1; y++ {
		var row []tilemap.TerrainSlot
		for x := -1; x <= 1; x++ {
			if slot, _ := tilemap.FindTerrainSlot(tilemap.Pt(x, y)); set.Type.HasSlot(slot) {
				row = append(row, slot)
			}
		}
		if row != nil {
			notation.slotRows = append(notation.slotRows, row)
		}
	}
	for index, terrain := range set.Terrains {
		symbol := getTerrainSymbol(terrain)
		notation.idsBySymbol[symbol] = append(notation.idsBySymbol[symbol], tilemap.TerrainID(index+1))
	}
	return notation
}

func getTerrainSymbol(terrain tilemap.Terrain) rune {
	initial, _ := utf8.DecodeRuneInString(terrain.Name)
	return cmp.Or(terrain.Symbol, initial)
}

func isTerrainSymbol(symbol rune) bool {
	return symbol != noTerrainSymbol && symbol != patternRowSeparator && unicode.IsGraphic(symbol) && !unicode.IsSpace(symbol)
}

func (n terrainNotation) formatPattern(pattern tilemap.TerrainPattern) string {
	var symbols []rune
	for _, row := range n.slotRows {
		symbols = append(symbols, patternRowSeparator)
		for _, slot := range row {
			symbol := noTerrainSymbol
			if id := pattern[slot]; id != tilemap.NoTerrain {
				symbol = getTerrainSymbol(n.set.Terrains[id-1])
			}
			symbols = append(symbols, symbol)
		}
	}
	return string(symbols[1:])
}

func (n terrainNotation) parsePattern(text string) (pattern tilemap.TerrainPattern, err error) {
	rows := strings.SplitN(strings.TrimSpace(text), string(patternRowSeparator), len(n.slotRows))
	for y, slots := range n.slotRows {
		if y >= len(rows) || utf8.RuneCountInString(rows[y]) != len(slots) {
			example := n.formatPattern(tilemap.TerrainPattern{1, 1, 1, 1, 1, 1, 1, 1, 1})
			return pattern, fmt.Errorf("in a set of type %s, a pattern has the form %s, not %.24q", n.set.Type, example, text)
		}
		for x, symbol := range []rune(rows[y]) {
			switch ids := n.idsBySymbol[symbol]; len(ids) {
			case 0:
				return pattern, fmt.Errorf("no terrain of this set has the symbol %q", string(symbol))
			case 1:
				pattern[slots[x]] = ids[0]
			default:
				return pattern, fmt.Errorf("the terrains %s and %s both have the symbol %q; give one of them another `symbol`",
					n.set.Terrains[ids[0]-1].Name, n.set.Terrains[ids[1]-1].Name, string(symbol))
			}
		}
	}
	return pattern, n.validatePattern(pattern)
}

func (n terrainNotation) validatePattern(pattern tilemap.TerrainPattern) error {
	centre, unlabelledCount := pattern[tilemap.CentreSlot], pattern.CountSlots(tilemap.NoTerrain)
	switch {
	case unlabelledCount == len(pattern):
		return fmt.Errorf("the pattern %s has no terrain; remove the tile from the set", n.formatPattern(pattern))
	case n.set.Type == tilemap.BlobTerrain && (centre == tilemap.NoTerrain || pattern.CountSlots(centre)+unlabelledCount < len(pattern)):
		return fmt.Errorf("the blob pattern %s needs a terrain in its centre, and only that terrain or dots around it", n.formatPattern(pattern))
	}
	return nil
}
