package web

import (
	"cmp"
	"fmt"
	"image/color"
	"math"

	"tilery/tilemap"
	"tilery/tilemap/render"
)

const (
	// noArt is the art index of a tile that draws nothing.
	noArt = -1
	// maxAtlasArt is the amount of art after which an atlas is replaced.
	maxAtlasArt = 1 << 17
	// maxAtlasPixels bounds the page's memory. Further sprites are drawn as their glyphs.
	maxAtlasPixels = 64 << 20
	// maxOverhangCells is how far outside the window the tiles with large art are searched for.
	maxOverhangCells = 24
)

// AtlasChanges are the art and the images that the page does not have yet. Each gets the next free index.
type AtlasChanges struct {
	// IsReset is true if the page must first discard those that it has.
	IsReset bool
	Art     []Art
	Images  []Image
}

// Art is how one tile is drawn: as the frames of a sprite, or else as a glyph.
type Art struct {
	Frames []Frame
	// Glyph is two columns of text. Foreground and Background are CSS colours.
	Glyph, Foreground, Background string
	// Offset moves a glyph, in cells.
	Offset             render.Vector
	Opacity            float64
	RepeatsX, RepeatsY bool
}

// Frame is one image of an animation. Transform maps its pixels to cells.
type Frame struct {
	ImageIndex   int
	Milliseconds float64
	Transform    render.Transform
}

// Image has four bytes for each pixel, as [image.NRGBA] does.
type Image struct {
	Width, Height int
	Pixels        []byte
}

// atlas numbers the art and the images that have been sent to the page.
type atlas struct {
	renderer render.TextRenderer
	changes  AtlasChanges

	spriteIndexes map[spriteKey]int32 // noArt for a sprite that cannot be loaded
	glyphIndexes  map[glyphKey]int32
	imageIndexes  map[imageKey]int
	artCount      int32
	pixelCount    int

	// overhang is that of the first measuredTileCount tiles of the map's tileset, in cells.
	overhang, measuredTileCount int
}

type spriteKey struct {
	sprite    *tilemap.Sprite
	placement *tilemap.Placement
	style     tilemap.LayerStyle
	isDimmed  bool
}

type glyphKey struct {
	cell  render.Cell
	style tilemap.LayerStyle
}

// imageKey identifies a frame by its text, or else by its sheet and cell.
type imageKey struct {
	textFrame *tilemap.Frame
	sheet     *tilemap.Sheet
	cell      tilemap.SheetCell
	tint      tilemap.Color
	isDimmed  bool
}

func newAtlas() *atlas {
	return &atlas{
		changes:       AtlasChanges{IsReset: true},
		spriteIndexes: map[spriteKey]int32{},
		glyphIndexes:  map[glyphKey]int32{},
		imageIndexes:  map[imageKey]int{},
	}
}

func (a *atlas) isFull() bool { return a.artCount > maxAtlasArt }

// takeChanges returns what has been added since the previous call.
func (a *atlas) takeChanges() AtlasChanges {
	changes := a.changes
	a.changes = AtlasChanges{}
	return changes
}

func (a *atlas) addArt(art Art) int32 {
	a.changes.Art = append(a.changes.Art, art)
	a.artCount++
	return a.artCount - 1
}

// getEntryArt returns the art index of stack[depth], or noArt.
func (a *atlas) getEntryArt(stack []render.StackEntry, depth int) int32 {
	if index := a.getSpriteArt(&stack[depth]); index != noArt {
		return index
	}
	layer := stack[depth].Layer
	cell := a.renderer.RenderGlyphEntry(stack, depth, func(index int) bool {
		return a.getSpriteArt(&stack[index]) == noArt && stack[index].Layer.Style().Opacity > 0
	})
	if cell.BG.A == 0 && cell.Text == render.BlankGlyph {
		return noArt
	}
	key := glyphKey{cell, layer.Style()}
	index, isKnown := a.glyphIndexes[key]
	if !isKnown {
		index = a.addArt(Art{
			Glyph:      cell.Text,
			Foreground: formatColor(applyTint(color.NRGBA(cell.FG), key.style.Tint)),
			Background: formatColor(applyTint(color.NRGBA(cell.BG), key.style.Tint)),
			Offset:     measureLayerOffset(layer),
			Opacity:    key.style.Opacity,
		})
		a.glyphIndexes[key] = index
	}
	return index
}

// getSpriteArt returns the art index of the sprite of entry, or noArt if it has none that can be loaded.
func (a *atlas) getSpriteArt(entry *render.StackEntry) int32 {
	if !entry.Appearance.Sprite.HasArt() {
		return noArt
	}
	key := spriteKey{entry.Appearance.Sprite, entry.Placement, entry.Layer.Style(), entry.Dimmed}
	index, isKnown := a.spriteIndexes[key]
	if !isKnown {
		index = a.addSprite(key, entry.Layer)
		a.spriteIndexes[key] = index
	}
	return index
}

func (a *atlas) addSprite(key spriteKey, layer *tilemap.Layer) int32 {
	placement := cmp.Or(key.placement, &tilemap.Placement{})
	art := Art{Opacity: key.style.Opacity, RepeatsX: placement.RepeatsX, RepeatsY: placement.RepeatsY}
	offset := measureLayerOffset(layer)
	for index, frame := range key.sprite.Frames {
		layout, err := key.sprite.ReadFrameLayout(index)
		if err != nil {
			return noArt
		}
		imageIndex, isLoaded := a.getImage(key, index)
		if !isLoaded {
			return noArt
		}
		transform := render.PlaceFrame(layout, placement, layer.Tileset().CellSize(), tilemap.Pt(1, 1))
		transform.Origin.X += offset.X
		transform.Origin.Y += offset.Y
		art.Frames = append(art.Frames, Frame{imageIndex, float64(frame.EffectiveDuration().Microseconds()) / 1000, transform})
	}
	return a.addArt(art)
}

// getImage returns the image index of the frame at frameIndex of sprite, unless it cannot be loaded.
func (a *atlas) getImage(sprite spriteKey, frameIndex int) (index int, isLoaded bool) {
	frame := &sprite.sprite.Frames[frameIndex]
	key := imageKey{sheet: frame.Sheet, cell: frame.SheetCell, tint: sprite.style.Tint, isDimmed: sprite.isDimmed}
	if frame.Rows != nil {
		key.textFrame = frame
	}
	if index, isKnown := a.imageIndexes[key]; isKnown {
		return index, true
	}
	if a.pixelCount > maxAtlasPixels {
		return 0, false
	}
	loaded, err := sprite.sprite.LoadFrame(frameIndex)
	if err != nil || loaded.Rect.Empty() {
		return 0, false
	}
	if key.tint != "" || key.isDimmed {
		recolorImage(loaded, key.tint, key.isDimmed)
	}
	size := loaded.Rect.Size()
	a.pixelCount += size.X * size.Y
	a.changes.Images = append(a.changes.Images, Image{size.X, size.Y, loaded.Pix})
	index = len(a.imageIndexes)
	a.imageIndexes[key] = index
	return index, true
}

// measureOverhang returns how many cells the art of a tile of tileset can extend beyond its own. It decodes no image.
func (a *atlas) measureOverhang(tileset *tilemap.Tileset) int {
	for a.measuredTileCount < tileset.Len() {
		a.measuredTileCount++
		sprite := tileset.Tile(tilemap.ID(a.measuredTileCount)).Sprite
		if !sprite.HasArt() {
			continue
		}
		if layout, err := sprite.ReadFrameLayout(0); err == nil {
			transform := render.PlaceFrame(layout, &tilemap.Placement{}, tileset.CellSize(), tilemap.Pt(1, 1))
			left, top := transform.Origin.X, transform.Origin.Y
			right, bottom := left+transform.XAxis.X*float64(layout.Size.X), top+transform.YAxis.Y*float64(layout.Size.Y)
			a.overhang = max(a.overhang, int(math.Ceil(max(-left, -top, right-1, bottom-1))))
		}
	}
	return min(a.overhang, maxOverhangCells)
}

// measureLayerOffset returns the offset of layer in cells.
func measureLayerOffset(layer *tilemap.Layer) render.Vector {
	offset, cellSize := layer.Style().Offset, layer.Tileset().CellSize()
	return render.Vector{X: float64(offset.X) / float64(cellSize.X), Y: float64(offset.Y) / float64(cellSize.Y)}
}

func recolorImage(target tilemap.FrameImage, tint tilemap.Color, isDimmed bool) {
	for position := range tilemap.IteratePoints(target.Rect) {
		pixel := applyTint(target.NRGBAAt(position.X, position.Y), tint)
		if isDimmed {
			dimmed := render.BlendColors(color.RGBA(pixel), render.DefaultBackground(), render.DimWeight)
			pixel = color.NRGBA{dimmed.R, dimmed.G, dimmed.B, pixel.A}
		}
		target.SetNRGBA(position.X, position.Y, pixel)
	}
}

// applyTint multiplies pixel by tint, unless that is "".
func applyTint(pixel color.NRGBA, tint tilemap.Color) color.NRGBA {
	factor, hasTint := tint.NRGBA()
	if !hasTint {
		return pixel
	}
	multiplyChannels := func(a, b uint8) uint8 { return uint8(int(a) * int(b) / 255) }
	return color.NRGBA{
		multiplyChannels(pixel.R, factor.R), multiplyChannels(pixel.G, factor.G),
		multiplyChannels(pixel.B, factor.B), multiplyChannels(pixel.A, factor.A),
	}
}

func formatColor(c color.NRGBA) string { return fmt.Sprintf("#%02x%02x%02x%02x", c.R, c.G, c.B, c.A) }
