// Package pixel holds the state of the pixel editor. Each frame of a sprite is a small map whose
// tiles are colours, so the tools, the selection, the clipboard and the undo history of maps
// apply to it unchanged. A transparent pixel is an empty cell.
//
// It never prompts or sets a status message, and must not import the workspace, dialog or command packages.
package pixel

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"slices"
	"time"

	"tilery/editor/document"
	"tilery/tilemap"
	"tilery/tilemap/mapfile"
)

// Drawing is a sprite that is being edited. Its document shows the current frame, and has one
// undo history for all frames.
type Drawing struct {
	doc  *document.Document
	pack *mapfile.Pack
	frameList
	offset  tilemap.Point
	palette tilemap.Palette // of the sprite as it was opened
}

// frameList is the state that an undo step other than painting exchanges.
type frameList struct {
	frames       []frame
	currentIndex int
}

type frame struct {
	file     *mapfile.File
	duration time.Duration
	rows     []string // see ArtFrame.rows
}

// NewDrawing returns a drawing of art, whose palette also offers the colours of the art of tileset.
// It calls newDocument once, with a file of pack that must not be saved.
func NewDrawing(art Art, tileset *tilemap.Tileset, pack *mapfile.Pack, newDocument func(*mapfile.File) *document.Document) (*Drawing, error) {
	d := &Drawing{pack: pack, offset: art.Offset, palette: art.Palette}
	var err error
	d.frames, err = d.buildFrames(art, tileset)
	if err != nil {
		return nil, err
	}
	d.doc = newDocument(d.frames[0].file)
	return d, nil
}

func (d *Drawing) buildFrames(art Art, tileset *tilemap.Tileset) ([]frame, error) {
	colors := newColorList(d.palette)
	symbols := invertPalette(art.Palette)
	art.visitPixels(func(c color.NRGBA) {
		if len(colors.tiles) <= maxColorCount {
			colors.addColor(c, symbols[c], true)
		}
	})
	if len(colors.tiles) > maxColorCount {
		return nil, fmt.Errorf("the sprite has more than %d colours; edit its image in a paint program", maxColorCount)
	}
	sortIntoRamps(colors.tiles)
	colors.addSuggestions(d.palette, tileset)
	colorTiles, err := tilemap.NewTileset(colors.tiles, nil)
	if err != nil {
		return nil, err
	}
	frames := make([]frame, len(art.Frames))
	for i, source := range art.Frames {
		frames[i] = frame{d.newFile(source.Image, colorTiles), source.Duration, source.rows}
	}
	return frames, nil
}

// newFile returns a map of source. colorTiles must have its colours, and its size must satisfy checkSize.
func (d *Drawing) newFile(source *image.NRGBA, colorTiles *tilemap.Tileset) *mapfile.File {
	m, _ := tilemap.New(source.Rect.Size(), colorTiles) // far below the size limit of a map
	idsByColor := make(map[color.NRGBA]tilemap.ID, colorTiles.Len())
	for id, tile := range colorTiles.All() {
		idsByColor[GetTileColor(tile)] = id
	}
	var cells []tilemap.ID
	for p := range tilemap.IteratePoints(source.Rect) {
		cells = append(cells, idsByColor[source.NRGBAAt(p.X, p.Y)])
	}
	m.Layer(tilemap.Floor).LoadTiles(cells)
	return &mapfile.File{Map: m, Pack: d.pack, Path: "sprite"}
}

// Document returns the document that tools edit. Its map is the current frame.
func (d *Drawing) Document() *document.Document { return d.doc }

// Offset returns the distance by which the sprite is moved when it is drawn, in pixels.
func (d *Drawing) Offset() tilemap.Point { return d.offset }

// RenderFrame returns a new image of the frame at index.
func (d *Drawing) RenderFrame(index int) *image.NRGBA {
	layer := d.frames[index].file.Map.Layer(tilemap.Floor)
	colors := make([]color.NRGBA, layer.Tileset().Len()+1)
	for id, tile := range layer.Tileset().All() {
		colors[id] = GetTileColor(tile)
	}
	result := image.NewNRGBA(layer.Map().Bounds())
	for p := range tilemap.IteratePoints(result.Rect) {
		result.SetNRGBA(p.X, p.Y, colors[layer.At(p)])
	}
	return result
}

// EncodeSprite returns the drawing as a text sprite. See [Art.EncodeSprite] for its palette.
func (d *Drawing) EncodeSprite() *tilemap.Sprite {
	art := Art{Offset: d.offset, Palette: d.palette}
	for i, source := range d.frames {
		art.Frames = append(art.Frames, ArtFrame{d.RenderFrame(i), source.duration, source.rows})
	}
	symbols := map[color.NRGBA]rune{}
	for _, tile := range d.listColorTiles() {
		symbols[GetTileColor(&tile)] = getTileSymbol(&tile)
	}
	return art.encodeWithSymbols(symbols)
}

// ReplaceArt replaces all frames with those of art, as one undo step called label. tileset is as for [NewDrawing].
func (d *Drawing) ReplaceArt(label string, art Art, tileset *tilemap.Tileset) error {
	frames, err := d.buildFrames(art, tileset)
	if err != nil {
		return err
	}
	d.replaceFrames(label, frames, 0)
	return nil
}

// replaceFrames makes frames[currentIndex] the current frame, as one undo step called label. An edit
// of all frames gives them new maps, because the earlier steps refer to the old ones.
func (d *Drawing) replaceFrames(label string, frames []frame, currentIndex int) {
	other := frameList{frames, currentIndex}
	d.doc.SwapState(label, func() {
		d.frameList, other = other, d.frameList
		d.doc.File = d.frames[d.currentIndex].file
	})
}

// redrawFrames replaces each frame with the result of redraw for its image, which redraw may
// modify, as one undo step called label. The new frames have colorTiles.
func (d *Drawing) redrawFrames(label string, colorTiles []tilemap.Tile, redraw func(*image.NRGBA) *image.NRGBA) error {
	tileset, err := tilemap.NewTileset(colorTiles, nil)
	if err != nil {
		return err
	}
	frames := slices.Clone(d.frames)
	for i := range frames {
		frames[i].file = d.newFile(redraw(d.RenderFrame(i)), tileset)
	}
	d.replaceFrames(label, frames, d.currentIndex)
	return nil
}

// ResizeFrames sets the size of every frame, and keeps the part named by anchor fixed, as one undo step.
// anchor is as for [document.ComputeAnchoredFrame].
func (d *Drawing) ResizeFrames(size tilemap.Point, anchor string) error {
	if err := checkSize(size, len(d.frames)); err != nil {
		return err
	}
	return d.extractRectangles("resize", func(oldSize tilemap.Point) tilemap.Rect { return document.ComputeAnchoredFrame(oldSize, size, anchor) })
}

// CropFrames reduces every frame to bounds, which must not be empty, as one undo step.
func (d *Drawing) CropFrames(bounds tilemap.Rect) error {
	return d.extractRectangles("crop", func(tilemap.Point) tilemap.Rect { return bounds })
}

// FindPaintedBounds returns the smallest rectangle that holds the painted pixels of all frames.
func (d *Drawing) FindPaintedBounds() tilemap.Rect {
	var bounds tilemap.Rect
	for _, source := range d.frames {
		m := source.file.Map
		isPainted := m.Layer(tilemap.Floor).MatchMask(tilemap.NewMatch(tilemap.Empty)).Not()
		bounds = bounds.Union(tilemap.SelectRegion(m.Bounds(), isPainted).Bounds())
	}
	return bounds
}

// extractRectangles replaces each frame with the rectangle that getBounds returns for its size. That may extend past its edges.
func (d *Drawing) extractRectangles(label string, getBounds func(size tilemap.Point) tilemap.Rect) error {
	d.doc.SetSelection(nil)
	return d.redrawFrames(label, d.listColorTiles(), func(source *image.NRGBA) *image.NRGBA {
		bounds := getBounds(source.Rect.Size())
		cropped := image.NewNRGBA(tilemap.Rect{Max: bounds.Size()})
		for p := range tilemap.IteratePoints(cropped.Rect) {
			cropped.SetNRGBA(p.X, p.Y, source.NRGBAAt(bounds.Min.X+p.X, bounds.Min.Y+p.Y))
		}
		return cropped
	})
}

func (f frame) getDuration() time.Duration { return cmp.Or(f.duration, tilemap.DefaultFrameDuration) }
