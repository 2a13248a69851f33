package pixel

import (
	"fmt"
	"image/color"
	"maps"
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/lucasb-eyer/go-colorful"

	"tilery/tilemap"
)

const (
	// maxColorCount is the number of colours that a sprite may have when it is opened.
	maxColorCount = 4096
	// maxSuggestedColorCount limits the colours that are taken from the other art of a tileset.
	maxSuggestedColorCount = 256
	// ownColorTag marks a colour tile that belongs to the sprite, and is not a suggestion.
	ownColorTag = "own"
)

// FormatColor returns c as "#rrggbb" or, if it is not opaque, "#rrggbbaa". That is the name of its colour tile.
func FormatColor(c color.NRGBA) string {
	if c.A == 255 {
		return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B)
	}
	return fmt.Sprintf("#%02x%02x%02x%02x", c.R, c.G, c.B, c.A)
}

// ParseColor parses a CSS colour name, "#rgb", "#rrggbb" or "#rrggbbaa". The "#" is optional.
// It rejects an alpha of 0, because a transparent pixel is an empty cell.
func ParseColor(text string) (color.NRGBA, error) {
	parsed, ok := tilemap.Color(text).NRGBA()
	if !ok {
		parsed, ok = tilemap.Color("#" + text).NRGBA()
	}
	switch {
	case !ok:
		return parsed, fmt.Errorf("%q is not a colour; type a name such as teal, #rrggbb, or #rrggbbaa with alpha", text)
	case parsed.A == 0:
		return parsed, fmt.Errorf("%s is fully transparent; use the eraser for transparent pixels", text)
	}
	return parsed, nil
}

// GetTileColor returns the colour that tile represents. A nil tile is transparent.
func GetTileColor(tile *tilemap.Tile) color.NRGBA {
	if tile == nil {
		return color.NRGBA{}
	}
	value, _ := tilemap.Color(tile.Name).NRGBA()
	return value
}

// isOwnColor reports whether the colour tile was in the sprite when it was opened, or has been added since.
func isOwnColor(tile *tilemap.Tile) bool { return slices.Contains(tile.Tags, ownColorTag) }

// NewColorTile returns the tile for c. Its glyph is symbol, the character that represents c in the sprite's text.
func NewColorTile(c color.NRGBA, symbol rune, isOwn bool) tilemap.Tile {
	opaque := c
	opaque.A = 255
	tile := tilemap.Tile{Name: FormatColor(c), Glyph: string(symbol), FG: "white", BG: tilemap.Color(FormatColor(opaque))}
	if IsLight(c) {
		tile.FG = "black"
	}
	if isOwn {
		tile.Tags = []string{ownColorTag}
	}
	return tile
}

// IsLight reports whether black text has more contrast on c than white text. It ignores alpha.
func IsLight(c color.NRGBA) bool { return computeLuma(c) > 140 }

// computeLuma returns the brightness of c, from 0 to 255.
func computeLuma(c color.NRGBA) int { return (299*int(c.R) + 587*int(c.G) + 114*int(c.B)) / 1000 }

func getTileSymbol(tile *tilemap.Tile) rune {
	symbol, _ := utf8.DecodeRuneInString(tile.Glyph)
	return symbol
}

// symbolSet holds the symbols that are taken. The zero value is not usable.
type symbolSet map[rune]bool

func newSymbolSet(palette tilemap.Palette) symbolSet {
	taken := symbolSet{}
	for symbol := range palette {
		taken[symbol] = true
	}
	return taken
}

// claimSymbol takes and returns preferred or, if that is 0 or taken, the first free letter or digit.
func (taken symbolSet) claimSymbol(preferred rune) rune {
	const asciiSymbols = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
	const firstAccented, endOfAccented, firstIdeograph = 'À', 'ɐ', 0x4e00
	symbol := preferred
	for i := 0; i < len(asciiSymbols) && (symbol == 0 || taken[symbol]); i++ {
		symbol = rune(asciiSymbols[i])
	}
	for next := firstAccented; taken[symbol]; next++ {
		if next == endOfAccented { // combining marks and right-to-left scripts follow
			next = firstIdeograph
		}
		if unicode.IsLetter(next) {
			symbol = next
		}
	}
	taken[symbol] = true
	return symbol
}

// colorList builds a list of colour tiles with distinct colours and symbols.
type colorList struct {
	tiles []tilemap.Tile
	// paletteSymbols holds the symbols of the sprite's palette, which are reserved for their colours.
	paletteSymbols map[color.NRGBA]rune
	takenSymbols   symbolSet
	isListed       map[color.NRGBA]bool
}

func newColorList(palette tilemap.Palette) *colorList {
	return &colorList{paletteSymbols: invertPalette(palette), takenSymbols: newSymbolSet(palette), isListed: map[color.NRGBA]bool{}}
}

// invertPalette returns the lowest symbol of each colour of palette.
func invertPalette(palette tilemap.Palette) map[color.NRGBA]rune {
	symbols := map[color.NRGBA]rune{}
	for _, symbol := range slices.Backward(slices.Sorted(maps.Keys(palette))) {
		value, _ := palette[symbol].NRGBA()
		symbols[value] = symbol
	}
	return symbols
}

// addColor does nothing if c is transparent or listed. preferredSymbol may be 0.
func (l *colorList) addColor(c color.NRGBA, preferredSymbol rune, isOwn bool) {
	if c.A == 0 || l.isListed[c] {
		return
	}
	l.isListed[c] = true
	symbol, isInPalette := l.paletteSymbols[c]
	if !isInPalette {
		symbol = l.takenSymbols.claimSymbol(preferredSymbol)
	}
	l.tiles = append(l.tiles, NewColorTile(c, symbol, isOwn))
}

// addSuggestions adds the colours of palette, then those of the text sprites and the sheets of
// tileset. If that gives few colours, it adds a basic set.
func (l *colorList) addSuggestions(palette tilemap.Palette, tileset *tilemap.Tileset) {
	const minColorCount = 16
	ownCount := len(l.tiles)
	limit := ownCount + maxSuggestedColorCount
	addPalette := func(palette tilemap.Palette) {
		for _, symbol := range slices.Sorted(maps.Keys(palette)) {
			if value, _ := palette[symbol].NRGBA(); len(l.tiles) < limit {
				l.addColor(value, symbol, false)
			}
		}
	}
	addPalette(palette)
	for _, tile := range tileset.All() {
		for _, appearance := range append([]tilemap.Tile{*tile}, tile.Over...) {
			if appearance.Sprite != nil && len(l.tiles) < limit {
				addPalette(appearance.Sprite.Palette)
			}
		}
	}
	l.addSheetColors(tileset.Sheets(), limit)
	if len(l.tiles) < minColorCount {
		addPalette(tilemap.Palette{
			'k': "#14121c", 'd': "#4b4f63", 'l': "#a4abbd", 'w': "#ffffff", 'r': "#d93f3f", 'o': "#f08a33", 'y': "#ffd84d", 'g': "#4fb548",
			'G': "#1f6b3c", 'c': "#5fd3e0", 'b': "#3b7fe0", 'B': "#27377f", 'v': "#8a4fc7", 'p': "#f58fb8", 'n': "#7a4a2b", 's': "#f2c79b",
		})
	}
	sortIntoRamps(l.tiles[ownCount:])
}

func sortIntoRamps(colorTiles []tilemap.Tile) {
	slices.SortStableFunc(colorTiles, func(a, b tilemap.Tile) int {
		return slices.Compare(computeSortKey(GetTileColor(&a)), computeSortKey(GetTileColor(&b)))
	})
}

// computeSortKey arranges colours in ramps from dark to light: the greys, then each range of hues,
// then the translucent colours.
func computeSortKey(c color.NRGBA) []int {
	const degreesPerRamp, maxGreyChroma = 60, 40
	hue, _, _ := colorful.Color{R: float64(c.R) / 255, G: float64(c.G) / 255, B: float64(c.B) / 255}.Hsv()
	ramp := (int(hue) + degreesPerRamp/3) % 360 / degreesPerRamp
	if max(c.R, c.G, c.B)-min(c.R, c.G, c.B) <= maxGreyChroma {
		ramp = -1
	}
	return []int{255 - int(c.A), ramp, computeLuma(c)}
}

// addSheetColors stops when the list has limit colours, or when the next image would make the scan slow.
func (l *colorList) addSheetColors(sheets []*tilemap.Sheet, limit int) {
	remainingPixelCount := 1 << 20
	for _, sheet := range sheets {
		if sheet.Image == nil || len(l.tiles) >= limit {
			continue
		}
		size, err := sheet.Image.ReadSize()
		if err != nil || size.X*size.Y > remainingPixelCount {
			continue
		}
		remainingPixelCount -= size.X * size.Y
		source, err := sheet.Image.LoadImage()
		if err != nil {
			continue // the check reports it
		}
		for position := range tilemap.IteratePoints(source.Rect) {
			if len(l.tiles) >= limit {
				break
			}
			l.addColor(source.NRGBAAt(position.X, position.Y), 0, false)
		}
	}
}
