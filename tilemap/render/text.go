package render

import (
	"image/color"
	"slices"
	"strings"

	"tilery/tilemap"
)

// Style holds the colours and attributes of text. A colour with alpha 0 is unset.
type Style struct {
	FG, BG               color.RGBA
	Bold, Dim, Underline bool
	// Standout requests reverse video on a terminal with too few colours to show BG.
	Standout bool
}

// Cell is one map cell as text.
type Cell struct {
	Text string // printable, and exactly two columns wide
	Style
}

// AverageColor returns the colour that represents the cell when it is too small
// for its glyph to be legible.
func (c Cell) AverageColor() color.RGBA { return BlendColors(c.BG, c.FG, c.EstimateCoverage()) }

// EstimateCoverage returns the fraction of the cell that has the foreground colour.
func (c Cell) EstimateCoverage() float64 { return estimateCoverage(c.Text) }

const (
	// DimWeight is how far the colours of a dimmed tile move toward the background.
	DimWeight = 0.6
	// maxCachedTiles bounds the cache, because an editor keeps creating tiles.
	maxCachedTiles = 2 * tilemap.MaxTiles
)

// TextRenderer flattens the tiles and marks of each cell to a styled glyph. Its
// zero value is ready to use. It caches each tile's glyph, so keep one from frame
// to frame, and do not change its fields after the first use.
type TextRenderer struct {
	ASCII     bool // substitute ASCII for the other glyphs of tiles
	Colorless bool // colours may not be shown, so a tile with only a colour needs a glyph

	tileCells map[*tilemap.Tile]Cell
	cells     []Cell
}

// RenderGrid returns the cells of grid in row order, with both colours set. The
// result is valid until the next call.
func (r *TextRenderer) RenderGrid(grid *Grid) []Cell {
	cellCount := grid.size.X * grid.size.Y
	r.cells = slices.Grow(r.cells[:0], cellCount)[:cellCount]
	// Most cells have the same tiles as the previous one.
	var previousStack []StackEntry
	flattened := newEmptyCell()
	for index := range r.cells {
		if stack := grid.stackAtIndex(index); !slices.Equal(stack, previousStack) {
			flattened = r.RenderStack(stack)
			previousStack = stack
		}
		r.cells[index] = flattened
		for _, mark := range grid.marksAtIndex(index) {
			r.applyMark(&r.cells[index], mark, index)
		}
	}
	return r.cells
}

// RenderCell returns the cell of grid at the map position, which must be inside
// its window.
func (r *TextRenderer) RenderCell(grid *Grid, position tilemap.Point) Cell {
	return r.renderCellAtIndex(grid, grid.cellIndex(position))
}

func (r *TextRenderer) renderCellAtIndex(grid *Grid, index int) Cell {
	cell := r.RenderStack(grid.stackAtIndex(index))
	for _, mark := range grid.marksAtIndex(index) {
		r.applyMark(&cell, mark, index)
	}
	return cell
}

// RenderStack flattens stack, with both colours set. The background shows through
// a tile that has no bg, and the glyph through one that has no glyph either.
func (r *TextRenderer) RenderStack(stack []StackEntry) Cell {
	cell := newEmptyCell()
	for _, entry := range stack {
		top := r.RenderTileTransparent(entry.Appearance)
		if HasDerivedGlyph(entry.Appearance) && (entry.Layer.Style().Opacity < 1 || entry.Layer.Style().Tint != "") {
			cell.compositeStyledTile(top, entry.Layer.Style(), entry.Dimmed)
			continue
		}
		isColorEffect := entry.Appearance.Glyph == "" && top.Text == BlankGlyph && entry.Layer.Name() == tilemap.Effect
		if isColorEffect {
			top.Text = cell.Text
			top.FG = cell.FG
		}
		cell.compositeTile(top, entry.Dimmed)
	}
	return cell
}

// RenderTile returns tile on the default background, as for a palette. A nil tile
// gives an empty cell.
func (r *TextRenderer) RenderTile(tile *tilemap.Tile) Cell {
	cell := newEmptyCell()
	if tile != nil {
		cell.compositeTile(r.RenderTileTransparent(tile), false)
	}
	return cell
}

// RenderTileTransparent returns the glyph and colours of tile. BG is unset if the
// tile has no bg.
func (r *TextRenderer) RenderTileTransparent(tile *tilemap.Tile) Cell {
	if cell, ok := r.tileCells[tile]; ok {
		return cell
	}
	if r.tileCells == nil || len(r.tileCells) > maxCachedTiles {
		r.tileCells = map[*tilemap.Tile]Cell{}
	}
	textForm := DeriveTextForm(tile)
	cell := Cell{FitGlyph(r.selectGlyph(textForm)), Style{FG: DefaultForeground()}}
	if foreground, ok := textForm.FG.RGB(); ok {
		cell.FG = foreground
	}
	if background, ok := textForm.BG.RGB(); ok {
		cell.BG = background
	}
	r.tileCells[tile] = cell
	return cell
}

func newEmptyCell() Cell {
	return Cell{BlankGlyph, Style{FG: DefaultForeground(), BG: DefaultBackground()}}
}

// compositeTile draws top, whose BG may be unset, over the cell.
func (c *Cell) compositeTile(top Cell, dimmed bool) {
	hasBackground := top.BG.A != 0
	if top.Text == BlankGlyph && !hasBackground {
		return
	}
	c.Text = top.Text
	c.FG = top.FG
	c.Dim = dimmed
	if hasBackground {
		c.BG = top.BG
		if dimmed {
			c.BG = BlendColors(c.BG, DefaultBackground(), DimWeight)
		}
	}
	if dimmed {
		c.FG = BlendColors(c.FG, c.BG, DimWeight)
	}
}

// applyMark draws mark over cell, which has the given index in its grid.
func (r *TextRenderer) applyMark(cell *Cell, mark Mark, index int) {
	white := RGB(0xffffff)
	switch mark.Kind {
	case MarkTint:
		cell.BG = BlendColors(cell.BG, mark.Color, mark.Strength)
		cell.Underline = cell.Underline || mark.Underline || r.Colorless
	case MarkLabel:
		cell.Text = FitGlyph(mark.Glyph)
		cell.FG = mark.Color
		cell.BG = BlendColors(cell.BG, DefaultBackground(), DimWeight) // for contrast on any tile
		cell.Bold = true
	case MarkSelection:
		cell.FG = BlendColors(cell.FG, white, mark.Strength)
		cell.BG = BlendColors(cell.BG, mark.Color, mark.Strength)
		cell.Standout = cell.Standout || mark.IsSelection()
	case MarkHighlight:
		if cell.Text == BlankGlyph {
			cell.Text = FitGlyph(mark.Glyph)
		}
		cell.Text = strings.ReplaceAll(cell.Text, "█", "▒") // a full block would hide the background
		cell.FG = BlendColors(cell.FG, white, mark.Strength)
		cell.BG = BlendColors(cell.BG, mark.Color, mark.Strength)
		cell.Bold = true
		cell.Standout = !mark.Underline
		cell.Underline = cell.Underline || mark.Underline
	case MarkCursor:
		cell.FG = DefaultBackground()
		cell.BG = mark.Color
		if strings.ContainsAny(cell.Text, "█▓▒▀▄▌▐▙▟▛▜") { // a dark block would hide the cursor
			cell.FG = BlendColors(mark.Color, DefaultBackground(), 0.25)
		}
		cell.Bold = true
		cell.Standout = !cell.Standout
	case MarkPreview, MarkPreviewTint:
		r.applyPreview(cell, mark, r.renderCellAtIndex(mark.Preview, index))
	}
}

func (r *TextRenderer) applyPreview(cell *Cell, mark Mark, preview Cell) {
	switch {
	case preview == *cell: // the change is under an opaque tile
	case mark.Kind == MarkPreview:
		preview.FG = BlendColors(cell.BG, preview.FG, mark.Strength)
		preview.BG = BlendColors(cell.BG, preview.BG, mark.Strength)
		*cell = preview
	default:
		tint := BlendColors(preview.AverageColor(), DefaultForeground(), 0.1)
		cell.BG = BlendColors(cell.BG, tint, mark.Strength)
		cell.Underline = r.Colorless
	}
}
