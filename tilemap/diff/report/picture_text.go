package report

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"tilery/internal/diag"
	"tilery/tilemap"
	"tilery/tilemap/render"
)

// The limits of a picture in text.
const (
	maxWindowHeight = 24
	maxWindowCount  = 4
)

// TextStyle describes the terminal that a picture is for.
type TextStyle struct {
	Width           int // in columns
	HasColor, ASCII bool
}

// FormatPicture returns the old and the new map side by side, with a * before each row that has a change. With
// colour, the changed cells are tinted. Of a large map it shows up to maxWindowCount parts that have changes.
// It is "" if no cell changed. It contains no control character from the maps.
func (r *Report) FormatPicture(style TextStyle) string {
	if r.cells.Layers == nil && !r.isResized() {
		return ""
	}
	panels := r.newPanels()
	labelWidth := len(strconv.Itoa(max(r.oldMap.Size().Y, r.newMap.Size().Y)-1)) + 2
	const gap = "  "
	maxSize := tilemap.Pt(max(((style.Width-len(gap))/2-labelWidth)/2, 2*contextMargin+1), maxWindowHeight)
	renderer := &render.TextRenderer{ASCII: style.ASCII, Colorless: !style.HasColor}
	windowPairs, omittedCount := r.chooseWindows(maxSize)
	var text strings.Builder
	for _, windows := range windowPairs {
		oldHeading := "old, x=" + formatRange(max(windows[0].Min.X, 0), min(windows[0].Max.X, r.oldMap.Size().X)-1)
		oldWidth := labelWidth + 2*windows[0].Dx()
		padding := strings.Repeat(" ", max(len(oldHeading)-oldWidth, 0)) + gap
		fmt.Fprintf(&text, "\n%-*s%snew, x=%s\n", max(oldWidth, len(oldHeading)), oldHeading, gap, formatRange(windows[1].Min.X, windows[1].Max.X-1))
		oldRows := panels[0].formatRows(renderer, windows[0], labelWidth)
		newRows := panels[1].formatRows(renderer, windows[1], labelWidth)
		for i := range max(len(oldRows), len(newRows)) {
			line := strings.Repeat(" ", oldWidth)
			if i < len(oldRows) {
				line = oldRows[i]
			}
			if i < len(newRows) {
				line += padding + newRows[i]
			}
			fmt.Fprintln(&text, strings.TrimRight(line, " "))
		}
	}
	if omittedCount > 0 {
		fmt.Fprintf(&text, "Not shown: %s.\n", diag.FormatCount(omittedCount, "changed cell"))
	}
	return text.String()
}

// chooseWindows returns pairs of windows of at most maxSize, in the old and the new map, that cover
// the first changed cells, and the number of the others. Maps that fit are shown whole.
func (r *Report) chooseWindows(maxSize tilemap.Point) (windows [][2]tilemap.Rect, omittedCount int) {
	if r.oldMap.Bounds().Union(r.newMap.Bounds()).In(tilemap.Rect{Max: maxSize}) {
		return [][2]tilemap.Rect{{r.oldMap.Bounds(), r.newMap.Bounds()}}, 0
	}
	maxInnerSize := maxSize.Sub(tilemap.Pt(2*contextMargin, 2*contextMargin))
	var innerWindows []tilemap.Rect
	for position := range r.collectChangedCells().Points() {
		cell := tilemap.RectOf(position, position)
		index := slices.IndexFunc(innerWindows, func(window tilemap.Rect) bool {
			size := window.Union(cell).Size()
			return size.X <= maxInnerSize.X && size.Y <= maxInnerSize.Y
		})
		switch {
		case index >= 0:
			innerWindows[index] = innerWindows[index].Union(cell)
		case len(innerWindows) < maxWindowCount:
			innerWindows = append(innerWindows, cell)
		default:
			omittedCount++
		}
	}
	for _, inner := range innerWindows {
		window := inner.Inset(-contextMargin).Intersect(r.newMap.Bounds())
		windows = append(windows, [2]tilemap.Rect{r.findOldWindow(window), window})
	}
	return windows, omittedCount
}

// formatRows returns each row of window after a label of labelWidth columns.
func (p panel) formatRows(renderer *render.TextRenderer, window tilemap.Rect, labelWidth int) (rows []string) {
	var grid render.Grid
	grid.Load(p.newScene(), window)
	p.addMarks(&grid)
	y := window.Min.Y
	for cells := range slices.Chunk(renderer.RenderGrid(&grid), window.Dx()) {
		var row strings.Builder
		marker := " "
		for i, cell := range cells {
			if p.changed.Has(tilemap.Pt(window.Min.X+i, y)) {
				marker = "*"
			}
			if !renderer.Colorless {
				fmt.Fprintf(&row, "\x1b[38;2;%d;%d;%d;48;2;%d;%d;%dm", cell.FG.R, cell.FG.G, cell.FG.B, cell.BG.R, cell.BG.G, cell.BG.B)
			}
			row.WriteString(cell.Text)
		}
		if !renderer.Colorless {
			row.WriteString("\x1b[0m")
		}
		label := ""
		if y >= 0 && y < p.m.Size().Y {
			label = strconv.Itoa(y)
		}
		rows = append(rows, fmt.Sprintf("%*s%s %s", labelWidth-2, label, marker, row.String()))
		y++
	}
	return rows
}
