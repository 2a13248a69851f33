package tilemap

import (
	"fmt"
	"image"
	"image/color"
	"strconv"
	"time"
	"unicode/utf8"
)

// The limits and defaults of sprites.
const (
	MaxSpriteFrames      = 1024
	MaxTextSpriteSide    = 512 // in pixels
	DefaultCellSide      = 16  // in pixels; see [Tileset.CellSize]
	DefaultFrameDuration = 200 * time.Millisecond
)

// Sprite is the pixel art of a tile. It is drawn with its bottom left corner at that of
// its cell, so larger art extends up and to the right. A sprite in a [Tileset] must not be modified.
type Sprite struct {
	Frames  []Frame
	Palette Palette // the colours of the frames that have Rows
	Offset  Point   // moves the art when it is drawn, in pixels
	// MapCellSize is like [Sheet.MapCellSize], for the frames that have Rows.
	MapCellSize Point
	Pos         SourcePos
	Err         error // set if the definition is malformed; there are then no frames
}

// Frame is one image of a sprite: a cell of a sheet, or rows of text.
type Frame struct {
	// SheetCell selects the cell if Rows is nil. Its Flip also applies to Rows.
	SheetCell
	Sheet *Sheet // set by the tileset from SheetName; nil if there is no such sheet
	// Rows has a character of the sprite's palette for each pixel. A dot or a space is
	// transparent, and so is the part after the end of a short row.
	Rows     []string
	Duration time.Duration // 0 means DefaultFrameDuration
}

// Palette maps each character of a text sprite to a [Color], or to "#rrggbbaa".
type Palette map[rune]Color

// NRGBA is [Color.RGB] for a colour that may also have the form "#rrggbbaa".
func (c Color) NRGBA() (color.NRGBA, bool) {
	alpha := uint64(255)
	if len(c) == len("#rrggbbaa") && c[0] == '#' {
		var err error
		alpha, err = strconv.ParseUint(string(c[7:]), 16, 8)
		if err != nil {
			return color.NRGBA{}, false
		}
		c = c[:7]
	}
	rgb, ok := c.RGB()
	return color.NRGBA{R: rgb.R, G: rgb.G, B: rgb.B, A: uint8(alpha)}, ok
}

// IsTransparentSymbol reports whether symbol stands for a transparent pixel in [Frame.Rows].
func IsTransparentSymbol(symbol rune) bool { return symbol == '.' || symbol == ' ' }

// HasArt reports whether s is a sprite with at least one frame. s may be nil.
func (s *Sprite) HasArt() bool { return s != nil && len(s.Frames) > 0 }

// FindFrame returns the index of the frame that is shown when the looping animation
// has run for elapsed, and how much longer it is shown. s must have art.
func (s *Sprite) FindFrame(elapsed time.Duration) (index int, remaining time.Duration) {
	remaining = s.Frames[0].EffectiveDuration() - elapsed%s.LoopDuration()
	for remaining <= 0 {
		index++
		remaining += s.Frames[index].EffectiveDuration()
	}
	return index, remaining
}

// LoopDuration returns the sum of the durations of the frames.
func (s *Sprite) LoopDuration() (total time.Duration) {
	for i := range s.Frames {
		total += s.Frames[i].EffectiveDuration()
	}
	return total
}

// EffectiveDuration returns Duration, or its default.
func (f *Frame) EffectiveDuration() time.Duration {
	if f.Duration <= 0 {
		return DefaultFrameDuration
	}
	return f.Duration
}

// TextSize returns the size of Rows in pixels, before any flip.
func (f *Frame) TextSize() Point {
	size := Pt(0, len(f.Rows))
	for _, row := range f.Rows {
		size.X = max(size.X, utf8.RuneCountInString(row))
	}
	return size
}

// FrameImage is a decoded frame, with what is needed to place it.
type FrameImage struct {
	*image.NRGBA       // flipped, with its top left corner at 0,0
	Offset       Point // of the sprite and its sheet together
	MapCellSize  Point // see [Sheet.MapCellSize]
}

// FrameLayout is the geometry of a [FrameImage].
type FrameLayout struct{ Size, Offset, MapCellSize Point }

// ReadFrameLayout returns the geometry of the frame with that index, without decoding an image.
func (s *Sprite) ReadFrameLayout(index int) (FrameLayout, error) {
	frame := &s.Frames[index]
	if frame.Rows != nil {
		return FrameLayout{frame.Flip.TransformSize(frame.TextSize()), s.Offset, s.MapCellSize}, nil
	}
	if frame.Sheet == nil {
		return FrameLayout{}, fmt.Errorf("there is no sheet %q", frame.SheetName)
	}
	bounds, err := frame.Sheet.ReadCellBounds(frame.Index)
	return FrameLayout{frame.Flip.TransformSize(bounds.Size()), s.Offset.Add(frame.Sheet.Offset), frame.Sheet.MapCellSize}, err
}

// LoadFrame returns a new image of the frame with that index. It decodes the
// frame's sheet if necessary, so a caller that draws repeatedly should keep the result.
func (s *Sprite) LoadFrame(index int) (FrameImage, error) {
	layout, err := s.ReadFrameLayout(index)
	if err != nil {
		return FrameImage{}, err
	}
	frame := &s.Frames[index]
	var pixels *image.NRGBA
	if frame.Rows != nil {
		pixels = s.decodeRows(frame)
	} else {
		pixels, err = frame.Sheet.loadCell(frame.Index)
	}
	if err != nil {
		return FrameImage{}, err
	}
	return FrameImage{flipImage(pixels, frame.Flip), layout.Offset, layout.MapCellSize}, nil
}

func (s *Sprite) decodeRows(frame *Frame) *image.NRGBA {
	colors := make(map[rune]color.NRGBA, len(s.Palette))
	for symbol, name := range s.Palette {
		colors[symbol], _ = name.NRGBA()
	}
	result := image.NewNRGBA(Rect{Max: frame.TextSize()})
	for y, row := range frame.Rows {
		for x, symbol := range []rune(row) {
			result.SetNRGBA(x, y, colors[symbol])
		}
	}
	return result
}

// flipImage returns source itself if flip is zero, and otherwise a new image.
func flipImage(source *image.NRGBA, flip Flip) *image.NRGBA {
	if flip == 0 {
		return source
	}
	size := source.Rect.Size()
	result := image.NewNRGBA(Rect{Max: flip.TransformSize(size)})
	for p := range IteratePoints(source.Rect) {
		target := flip.TransformPoint(p, size)
		result.SetNRGBA(target.X, target.Y, source.NRGBAAt(p.X, p.Y))
	}
	return result
}

// mapFrames returns a copy of s in which update has been applied to each frame. s may be nil.
func (s *Sprite) mapFrames(update func(*Frame)) *Sprite {
	if s == nil {
		return nil
	}
	result := *s
	result.Frames = append([]Frame(nil), s.Frames...)
	for i := range result.Frames {
		update(&result.Frames[i])
	}
	return &result
}

// mapSprites returns a copy of t in which convert has replaced its sprite and those of its variants.
func (t *Tile) mapSprites(convert func(*Sprite) *Sprite) *Tile {
	result := *t
	result.Sprite = convert(t.Sprite)
	result.Over = append([]Tile(nil), t.Over...)
	for i := range result.Over {
		result.Over[i].Sprite = convert(result.Over[i].Sprite)
	}
	return &result
}
