// Package render converts a window of a map to a [Grid], from which every back
// end draws. A grid holds, for each cell, the stack of visible tiles and the
// marks on top of them, such as the cursor.
//
// [TextRenderer] is the back end for text, and package raster is the one for
// pixels. Their cost depends on the size of the window, not of the map.
//
// The package must not import game or a terminal library. A caller that hides
// part of a map passes a [VisibilityFunc].
package render

import (
	"iter"
	"slices"

	"tilery/tilemap"
)

// Visibility is how a tile is drawn.
type Visibility uint8

// The visibilities.
const (
	Visible Visibility = iota
	Dimmed             // faded toward the background
	Hidden
)

// VisibilityFunc returns the visibility of the tile that layer has at position.
type VisibilityFunc func(layer *tilemap.Layer, position tilemap.Point) Visibility

// Scene selects the tiles to draw.
type Scene struct {
	Layers     []*tilemap.Layer // from bottom to top
	Visibility VisibilityFunc   // nil makes every tile visible
}

// NewScene returns the scene in which all tiles of m are visible.
func NewScene(m *tilemap.Map) Scene { return Scene{Layers: m.Layers()} }

// StackEntry is one visible tile of a cell.
type StackEntry struct {
	Layer *tilemap.Layer
	Tile  *tilemap.Tile
	// Appearance supplies the art: Tile itself, or the variant in Tile.Over that
	// matches a visible tile below it.
	Appearance *tilemap.Tile
	Placement  *tilemap.Placement // nil unless the cell has one and Appearance has a sprite
	Dimmed     bool
}

// Grid is a snapshot of a window of a scene. Its zero value is empty. Loading a
// grid reuses its memory, so keep one from frame to frame.
type Grid struct {
	window tilemap.Rect
	step   int
	size   tilemap.Point
	scene  Scene // without its empty layers

	entries []StackEntry // the stacks of all cells, in row order
	offsets []int32      // the stack of cell i is entries[offsets[i]:offsets[i+1]]
	marks   [][]Mark     // by cell index; empty until the first mark is added
	shifts  map[shiftedTile]Shift
}

// Load replaces the contents of the grid with the cells of scene inside window,
// with no marks. The cells of window that are outside the map are empty.
func (g *Grid) Load(scene Scene, window tilemap.Rect) { g.LoadSampled(scene, window, 1) }

// LoadSampled is Load for a zoomed-out view. Each cell of the grid represents a
// square of step by step map cells, and has the stack of the top left one.
func (g *Grid) LoadSampled(scene Scene, window tilemap.Rect, step int) {
	g.window = window
	g.step = step
	g.size = window.Size().Add(tilemap.Pt(step-1, step-1)).Div(step)
	cellCount := g.size.X * g.size.Y
	g.entries = slices.Grow(g.entries[:0], cellCount)
	g.offsets = append(slices.Grow(g.offsets[:0], cellCount+1), 0)
	g.clearMarks()
	clear(g.shifts)

	scene.Layers = slices.DeleteFunc(slices.Clone(scene.Layers), (*tilemap.Layer).IsEmpty)
	g.scene = scene
	for y := window.Min.Y; y < window.Max.Y; y += step {
		for x := window.Min.X; x < window.Max.X; x += step {
			g.entries = scene.AppendStack(g.entries, tilemap.Pt(x, y))
			g.offsets = append(g.offsets, int32(len(g.entries)))
		}
	}
}

// AppendStack appends the visible tiles at position to entries, from bottom to top.
func (s Scene) AppendStack(entries []StackEntry, position tilemap.Point) []StackEntry {
	stackStart := len(entries)
	for _, layer := range s.Layers {
		tile := layer.Tile(position)
		if tile == nil {
			continue
		}
		visibility := Visible
		if s.Visibility != nil {
			visibility = s.Visibility(layer, position)
		}
		if visibility == Hidden {
			continue
		}
		appearance := tile
		if len(tile.Over) > 0 {
			appearance = findVariant(tile, entries[stackStart:])
		}
		var placement *tilemap.Placement
		if appearance.Sprite != nil {
			placement = layer.Placement(position)
		}
		entries = append(entries, StackEntry{layer, tile, appearance, placement, visibility == Dimmed})
	}
	return entries
}

// findVariant returns the variant of tile for the topmost entry of below that has
// one, or else tile. A variant is named after the tile that it applies over.
func findVariant(tile *tilemap.Tile, below []StackEntry) *tilemap.Tile {
	for _, entry := range slices.Backward(below) {
		for i := range tile.Over {
			if tile.Over[i].Name == entry.Tile.Name {
				return &tile.Over[i]
			}
		}
	}
	return tile
}

// Scene returns the scene that was loaded, without its empty layers.
func (g *Grid) Scene() Scene { return g.scene }

// Step returns how many map cells each way a cell of the grid represents.
func (g *Grid) Step() int { return g.step }

// Window returns the rectangle of map cells that was loaded.
func (g *Grid) Window() tilemap.Rect { return g.window }

// Size returns the number of columns and rows of the grid. That is the size of
// the window, unless the grid is sampled.
func (g *Grid) Size() tilemap.Point { return g.size }

// Positions yields the column and row of each cell of the grid with its map
// position, in row order.
func (g *Grid) Positions() iter.Seq2[tilemap.Point, tilemap.Point] {
	return func(yield func(offset, position tilemap.Point) bool) {
		for offset := range tilemap.IteratePoints(tilemap.Rect{Max: g.size}) {
			if !yield(offset, g.window.Min.Add(offset.Mul(g.step))) {
				return
			}
		}
	}
}

// Stack returns the visible tiles at the map position, from bottom to top. The
// result is nil outside the window, and is valid until the grid is loaded again.
func (g *Grid) Stack(position tilemap.Point) []StackEntry {
	if !position.In(g.window) {
		return nil
	}
	return g.stackAtIndex(g.cellIndex(position))
}

func (g *Grid) stackAtIndex(index int) []StackEntry {
	return g.entries[g.offsets[index]:g.offsets[index+1]:g.offsets[index+1]]
}

func (g *Grid) cellIndex(position tilemap.Point) int {
	offset := position.Sub(g.window.Min)
	if g.step > 1 {
		offset = offset.Div(g.step)
	}
	return offset.Y*g.size.X + offset.X
}

// maxBandCells bounds the memory that drawing a whole map needs for its grid.
const maxBandCells = 1 << 16

// LoadBands splits window into bands of whole rows, and yields a grid for each,
// from top to bottom. A grid is valid until the next one is yielded.
func (s Scene) LoadBands(window tilemap.Rect) iter.Seq[*Grid] {
	return func(yield func(*Grid) bool) {
		var grid Grid
		rowsPerBand := max(maxBandCells/max(window.Dx(), 1), 1)
		for top := window.Min.Y; top < window.Max.Y; top += rowsPerBand {
			band := window
			band.Min.Y = top
			band.Max.Y = min(top+rowsPerBand, window.Max.Y)
			grid.Load(s, band)
			if !yield(&grid) {
				return
			}
		}
	}
}
