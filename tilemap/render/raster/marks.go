package raster

import (
	"image"
	"image/color"
	"math"
	"slices"

	"tilery/tilemap"
	"tilery/tilemap/render"
)

const (
	// washWeight scales the strength of a mark that colours a whole cell. In text the mark
	// changes only the background, so at its full strength it would hide the art.
	washWeight = 0.6
	// labelShadeStrength is how much a label darkens its cell, for contrast on any art.
	labelShadeStrength = 0.55
	// minDoubleOutlineSize is the smallest cell, in pixels, that has room for a two-colour outline.
	minDoubleOutlineSize = 10

	allSides tilemap.Sides = 1<<tilemap.Up | 1<<tilemap.Right | 1<<tilemap.Down | 1<<tilemap.Left
)

// resolvedMark is a mark with everything that is needed to draw it in its cell.
type resolvedMark struct {
	render.Mark
	glyph    *bitmap       // nil if none is shown
	outlined tilemap.Sides // the sides of a selected cell that border an unselected one
	preview  *Picture
}

// composeMarks adds the marks of grid to picture, whose tiles are composed.
func (r *Rasterizer) composeMarks(picture *Picture, grid *render.Grid) {
	if !grid.HasMarks() {
		return
	}
	previews := r.composePreviews(picture, grid)
	for offset, position := range grid.Positions() {
		index := offset.Y*picture.size.X + offset.X
		cell := &picture.cells[index]
		cell.markStart = int32(len(picture.marks))
		marks := grid.Marks(position)
		// The art of a previewed tile may extend into cells that have no preview mark.
		for _, preview := range previews {
			hasMark := slices.ContainsFunc(marks, func(mark render.Mark) bool { return mark.Preview == preview.Preview })
			if !hasMark && preview.preview.cells[index].tileKey != cell.tileKey {
				picture.addMark(index, preview)
			}
		}
		for _, mark := range marks {
			picture.addMark(index, r.resolveMark(mark, grid, position, previews))
		}
		cell.markLimit = int32(len(picture.marks))
	}
}

// composePreviews returns a mark for each preview grid that a mark of grid refers to.
func (r *Rasterizer) composePreviews(picture *Picture, grid *render.Grid) (previews []resolvedMark) {
	for _, position := range grid.Positions() {
		for _, mark := range grid.Marks(position) {
			if mark.Preview == nil || findPreview(previews, mark.Preview) != nil {
				continue
			}
			preview := new(Picture)
			r.composeTiles(preview, mark.Preview)
			r.composeMarks(preview, mark.Preview)
			picture.timing.addAnimations(preview.timing)
			previews = append(previews, resolvedMark{Mark: mark, preview: preview})
		}
	}
	return previews
}

func findPreview(previews []resolvedMark, grid *render.Grid) *Picture {
	for i := range previews {
		if previews[i].Preview == grid {
			return previews[i].preview
		}
	}
	return nil
}

func (r *Rasterizer) resolveMark(mark render.Mark, grid *render.Grid, position tilemap.Point, previews []resolvedMark) resolvedMark {
	resolved := resolvedMark{Mark: mark, preview: findPreview(previews, mark.Preview)}
	isBareFloor := len(grid.Stack(position)) <= 1
	switch {
	case mark.Kind == render.MarkLabel:
		resolved.glyph = r.getMarkGlyph(mark.Glyph, mark.Color)
	case mark.Kind == render.MarkHighlight && isBareFloor && mark.Glyph != "":
		resolved.glyph = r.getMarkGlyph(mark.Glyph, render.RGB(0xffffff))
	case mark.IsSelection():
		for _, direction := range []tilemap.Direction{tilemap.Up, tilemap.Right, tilemap.Down, tilemap.Left} {
			neighbor := position.Add(direction.Step().Mul(grid.Step()))
			if neighbor.In(grid.Window()) && !slices.ContainsFunc(grid.Marks(neighbor), render.Mark.IsSelection) {
				resolved.outlined |= 1 << direction
			}
		}
	}
	return resolved
}

func (r *Rasterizer) getMarkGlyph(glyph string, foreground color.RGBA) *bitmap {
	cell := render.Cell{Text: render.FitGlyph(glyph), FG: foreground}
	if !r.checkGlyph(cell.Text) {
		cell.Text = render.FitGlyph("?")
	}
	return r.getGlyphBitmap(cell, "")
}

func (p *Picture) addMark(index int, mark resolvedMark) {
	p.marks = append(p.marks, mark)
	key := mixKey(p.cells[index].markKey, uint64(mark.Kind)<<48|uint64(mark.outlined)<<32|packColor(mark.Color))
	key = mixKey(key, math.Float64bits(mark.Strength))
	if mark.Underline {
		key = mixKey(key, 1)
	}
	if mark.glyph != nil {
		key = mixKey(key, mark.glyph.id)
	}
	if mark.preview != nil {
		key = mixKey(key, mark.preview.cells[index].computeKey())
	}
	p.cells[index].markKey = key
}

// drawOverCell draws the mark over the cell that has those bounds in target, and that index in its picture.
func (m *resolvedMark) drawOverCell(target *image.NRGBA, bounds image.Rectangle, index int) {
	side := min(bounds.Dx(), bounds.Dy())
	thickness := max((side+8)/20, 1)
	switch m.Kind {
	case render.MarkTint:
		blendRect(target, bounds, m.Color, m.Strength*washWeight)
		if m.Underline {
			drawOutline(target, bounds, 1<<tilemap.Down, thickness, m.Color)
		}
	case render.MarkLabel:
		blendRect(target, bounds, render.DefaultBackground(), labelShadeStrength)
	case render.MarkSelection:
		blendRect(target, bounds, m.Color, m.Strength*washWeight)
		drawOutline(target, bounds, m.outlined, thickness, render.BlendColors(m.Color, render.RGB(0xffffff), 0.7))
	case render.MarkHighlight:
		blendRect(target, bounds, m.Color, m.Strength*washWeight*washWeight)
		if m.Underline {
			drawCorners(target, bounds, thickness+1, m.Color)
		} else {
			drawOutline(target, bounds, allSides, thickness+side/minDoubleOutlineSize/2, m.Color)
		}
	case render.MarkCursor:
		thickness = max((side+8)/12, 1)
		if side >= minDoubleOutlineSize { // a dark inner line keeps the cursor visible on art of its own colour
			drawOutline(target, bounds.Inset(thickness), allSides, max(thickness/3, 1), render.DefaultBackground())
		}
		drawOutline(target, bounds, allSides, thickness, m.Color)
	case render.MarkPreview, render.MarkPreviewTint:
		m.drawPreview(target, bounds, index)
	}
	if m.glyph != nil {
		m.glyph.blendOnto(target, bounds.Intersect(target.Rect), bounds.Min, fullOpacity)
	}
}

// drawPreview fades the cell toward the same cell of the preview.
func (m *resolvedMark) drawPreview(target *image.NRGBA, bounds image.Rectangle, index int) {
	preview := image.NewNRGBA(bounds.Intersect(target.Rect))
	m.preview.drawCellAtIndex(preview, bounds.Min, index)
	weight := convertOpacity(m.Strength)
	for y := preview.Rect.Min.Y; y < preview.Rect.Max.Y; y++ {
		row := getRow(target, preview.Rect, y)
		for i, value := range getRow(preview, preview.Rect, y) {
			row[i] = interpolateChannel(row[i], value, weight)
		}
	}
}

// drawOutline draws a line along each of the given sides, inside bounds.
func drawOutline(target *image.NRGBA, bounds image.Rectangle, sides tilemap.Sides, thickness int, lineColor color.RGBA) {
	lines := [...]image.Rectangle{
		tilemap.Up:    image.Rect(bounds.Min.X, bounds.Min.Y, bounds.Max.X, bounds.Min.Y+thickness),
		tilemap.Right: image.Rect(bounds.Max.X-thickness, bounds.Min.Y, bounds.Max.X, bounds.Max.Y),
		tilemap.Down:  image.Rect(bounds.Min.X, bounds.Max.Y-thickness, bounds.Max.X, bounds.Max.Y),
		tilemap.Left:  image.Rect(bounds.Min.X, bounds.Min.Y, bounds.Min.X+thickness, bounds.Max.Y),
	}
	for direction, line := range lines {
		if sides&(1<<direction) != 0 {
			fillRect(target, line.Intersect(bounds), lineColor)
		}
	}
}

// drawCorners draws an angle in each corner of bounds.
func drawCorners(target *image.NRGBA, bounds image.Rectangle, thickness int, lineColor color.RGBA) {
	size := image.Pt(max(bounds.Dx()/3, 1), max(bounds.Dy()/3, 1))
	topLeft := image.Rectangle{Max: size}.Add(bounds.Min)
	distance := bounds.Size().Sub(size)
	drawOutline(target, topLeft, 1<<tilemap.Up|1<<tilemap.Left, thickness, lineColor)
	drawOutline(target, topLeft.Add(image.Pt(distance.X, 0)), 1<<tilemap.Up|1<<tilemap.Right, thickness, lineColor)
	drawOutline(target, topLeft.Add(image.Pt(0, distance.Y)), 1<<tilemap.Down|1<<tilemap.Left, thickness, lineColor)
	drawOutline(target, topLeft.Add(distance), 1<<tilemap.Down|1<<tilemap.Right, thickness, lineColor)
}
