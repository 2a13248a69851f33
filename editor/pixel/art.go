package pixel

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"maps"
	"time"

	"tilery/tilemap"
)

// maxPixelCount limits the total area of the frames, because some edits copy them all.
const maxPixelCount = 1 << 21

// Art is a sprite with its frames decoded.
type Art struct {
	Frames []ArtFrame
	Offset tilemap.Point
	// Palette is that of the sprite. It may have unused colours, and lack those of a sheet.
	Palette tilemap.Palette
}

// ArtFrame is one frame of an [Art].
type ArtFrame struct {
	Image    *image.NRGBA
	Duration time.Duration
	// rows is the text that the frame was decoded from, or nil. Where a palette has two symbols for
	// one colour, it tells which of them a pixel had.
	rows []string
}

// NewBlankArt returns one transparent frame of the given size, or of the largest size that text allows.
func NewBlankArt(size tilemap.Point) Art {
	bounds := image.Rect(0, 0, min(size.X, tilemap.MaxTextSpriteSide), min(size.Y, tilemap.MaxTextSpriteSide))
	return Art{Frames: []ArtFrame{{Image: image.NewNRGBA(bounds)}}}
}

// DecodeSprite returns the art of sprite, a sprite of tileset, for a file whose cell size is
// cellSize. Art that was drawn for another cell size is scaled, so that it covers the same cells.
func DecodeSprite(sprite *tilemap.Sprite, tileset *tilemap.Tileset, cellSize tilemap.Point) (Art, error) {
	if sprite.Err != nil {
		return Art{}, sprite.Err
	}
	art := Art{Palette: sprite.Palette}
	for i, frame := range sprite.Frames {
		decoded, err := sprite.LoadFrame(i)
		if err != nil {
			return Art{}, err
		}
		drawnCellSize := cmp.Or(decoded.MapCellSize, tileset.CellSize())
		scalePoint := func(p tilemap.Point) tilemap.Point {
			return tilemap.Pt(p.X*cellSize.X/drawnCellSize.X, p.Y*cellSize.Y/drawnCellSize.Y)
		}
		size := scalePoint(decoded.Rect.Size())
		size = tilemap.Pt(max(size.X, 1), max(size.Y, 1))
		if err := checkSize(size, len(sprite.Frames)); err != nil {
			return Art{}, err
		}
		if i == 0 {
			art.Offset = scalePoint(decoded.Offset)
		}
		art.Frames = append(art.Frames, ArtFrame{scaleImage(decoded.NRGBA, size), frame.Duration, frame.Rows})
	}
	return art, nil
}

// checkSize returns an error if a frame of that size cannot be stored as text, or if frameCount such frames are too large to edit.
func checkSize(size tilemap.Point, frameCount int) error {
	if min(size.X, size.Y) < 1 || max(size.X, size.Y) > tilemap.MaxTextSpriteSide {
		return fmt.Errorf("each side of a text sprite must be from 1 to %d pixels, not %d×%d", tilemap.MaxTextSpriteSide, size.X, size.Y)
	}
	if size.X*size.Y*frameCount > maxPixelCount {
		return fmt.Errorf("the frames can have at most %d pixels in total, not %d frames of %d×%d", maxPixelCount, frameCount, size.X, size.Y)
	}
	return nil
}

// scaleImage resamples source by nearest neighbour. The scalers of x/image/draw premultiply
// alpha, which would move a translucent colour off its palette entry.
func scaleImage(source *image.NRGBA, size tilemap.Point) *image.NRGBA {
	sourceSize := source.Rect.Size()
	if sourceSize == size {
		return source
	}
	scaled := image.NewNRGBA(tilemap.Rect{Max: size})
	for p := range tilemap.IteratePoints(scaled.Rect) {
		scaled.SetNRGBA(p.X, p.Y, source.NRGBAAt((2*p.X+1)*sourceSize.X/(2*size.X), (2*p.Y+1)*sourceSize.Y/(2*size.Y)))
	}
	return scaled
}

// EncodeSprite returns the art as a text sprite. Its palette has every symbol of [Art.Palette], so
// that one which is shared in the file stays shared, and the colours that this lacks.
func (a Art) EncodeSprite() *tilemap.Sprite { return a.encodeWithSymbols(invertPalette(a.Palette)) }

// encodeWithSymbols is EncodeSprite with the symbol to prefer for each colour. A symbol of
// [Art.Palette] that is preferred for another colour is redefined.
func (a Art) encodeWithSymbols(preferredSymbols map[color.NRGBA]rune) *tilemap.Sprite {
	encoder := rowEncoder{
		palette:          tilemap.Palette{},
		preferredSymbols: preferredSymbols,
		reservedSymbols:  newSymbolSet(a.Palette),
		colorsBySymbol:   map[rune]color.NRGBA{},
		symbolsByColor:   map[color.NRGBA]rune{},
	}
	maps.Copy(encoder.palette, a.Palette)
	for _, symbol := range preferredSymbols {
		encoder.reservedSymbols[symbol] = true
	}
	sprite := &tilemap.Sprite{Palette: encoder.palette, Offset: a.Offset}
	for _, frame := range a.Frames {
		sprite.Frames = append(sprite.Frames, tilemap.Frame{Rows: encoder.encodeRows(frame), Duration: frame.Duration})
	}
	return sprite
}

// rowEncoder converts images to rows of symbols, and adds their colours to palette.
type rowEncoder struct {
	palette          tilemap.Palette
	preferredSymbols map[color.NRGBA]rune
	reservedSymbols  symbolSet
	// These hold the symbols that the rows use so far.
	colorsBySymbol map[rune]color.NRGBA
	symbolsByColor map[color.NRGBA]rune
}

func (e *rowEncoder) encodeRows(frame ArtFrame) []string {
	size := frame.Image.Rect.Size()
	rows := make([]string, size.Y)
	for y := range rows {
		previousSymbols := make([]rune, size.X)
		if y < len(frame.rows) {
			copy(previousSymbols, []rune(frame.rows[y]))
		}
		symbols := make([]rune, size.X)
		for x := range symbols {
			symbols[x] = e.chooseSymbol(frame.Image.NRGBAAt(x, y), previousSymbols[x])
		}
		rows[y] = string(symbols)
	}
	return rows
}

// chooseSymbol returns previousSymbol, which may be 0, if that still represents c.
func (e *rowEncoder) chooseSymbol(c color.NRGBA, previousSymbol rune) rune {
	if c.A == 0 {
		return '.'
	}
	if e.colorsBySymbol[previousSymbol] == c {
		return previousSymbol
	}
	if previousSymbol != 0 && e.hasPaletteColor(previousSymbol, c) {
		e.colorsBySymbol[previousSymbol] = c
		return previousSymbol
	}
	if symbol, isChosen := e.symbolsByColor[c]; isChosen {
		return symbol
	}
	symbol := e.preferredSymbols[c]
	if usedColor, isUsed := e.colorsBySymbol[symbol]; symbol == 0 || isUsed && usedColor != c {
		symbol = e.reservedSymbols.claimSymbol(0)
	}
	if !e.hasPaletteColor(symbol, c) {
		e.palette[symbol] = tilemap.Color(FormatColor(c))
	}
	e.colorsBySymbol[symbol], e.symbolsByColor[c] = c, symbol
	return symbol
}

func (e *rowEncoder) hasPaletteColor(symbol rune, c color.NRGBA) bool {
	value, isDefined := e.palette[symbol].NRGBA()
	return isDefined && value == c
}

// RemoveUnusedColors returns the art without the palette entries whose colour no pixel has.
func (a Art) RemoveUnusedColors() Art {
	isUsed := map[color.NRGBA]bool{}
	a.visitPixels(func(c color.NRGBA) { isUsed[c] = true })
	a.Palette = maps.Clone(a.Palette)
	maps.DeleteFunc(a.Palette, func(_ rune, name tilemap.Color) bool {
		value, _ := name.NRGBA()
		return !isUsed[value]
	})
	return a
}

func (a Art) visitPixels(visit func(color.NRGBA)) {
	for _, frame := range a.Frames {
		for p := range tilemap.IteratePoints(frame.Image.Rect) {
			visit(frame.Image.NRGBAAt(p.X, p.Y))
		}
	}
}
