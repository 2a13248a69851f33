package render

import (
	"bufio"
	"fmt"
	"io"
	"iter"
	"slices"
	"strconv"
	"strings"

	"tilery/tilemap"
)

// FormatText returns the glyphs of scene inside window, one line per row, without
// trailing spaces.
func (r *TextRenderer) FormatText(scene Scene, window tilemap.Rect) string {
	var text strings.Builder
	for _, row := range r.renderRows(scene, window) {
		writeTrimmedLine(&text, joinGlyphs(row, ""))
	}
	return text.String()
}

// FormatNumbered is FormatText with the x coordinate above each column, and the y
// coordinate before each row.
func (r *TextRenderer) FormatNumbered(scene Scene, window tilemap.Rect) string {
	rowLabelWidth := len(strconv.Itoa(window.Max.Y - 1))
	columnLabelWidth := len(strconv.Itoa(window.Max.X - 1))
	header := []string{strings.Repeat(" ", rowLabelWidth)}
	for x := window.Min.X; x < window.Max.X; x++ {
		header = append(header, fmt.Sprintf("%-*d", columnLabelWidth, x))
	}
	var text strings.Builder
	writeTrimmedLine(&text, strings.Join(header, " "))
	padding := strings.Repeat(" ", columnLabelWidth-1)
	for y, row := range r.renderRows(scene, window) {
		writeTrimmedLine(&text, fmt.Sprintf("%*d %s", rowLabelWidth, y, joinGlyphs(row, padding)))
	}
	return text.String()
}

// WriteANSI writes the cells of scene inside window to output, as text with
// 24-bit colour escape sequences.
func (r *TextRenderer) WriteANSI(output io.Writer, scene Scene, window tilemap.Rect) error {
	writer := bufio.NewWriterSize(output, 1<<16)
	for _, row := range r.renderRows(scene, window) {
		var current Style
		for _, cell := range row {
			if cell.FG != current.FG && cell.Text != BlankGlyph {
				current.FG = cell.FG
				fmt.Fprintf(writer, "\x1b[38;2;%d;%d;%dm", cell.FG.R, cell.FG.G, cell.FG.B)
			}
			if cell.BG != current.BG {
				current.BG = cell.BG
				fmt.Fprintf(writer, "\x1b[48;2;%d;%d;%dm", cell.BG.R, cell.BG.G, cell.BG.B)
			}
			_, _ = writer.WriteString(cell.Text) // the next write repeats the error
		}
		if _, err := writer.WriteString("\x1b[0m\n"); err != nil {
			return err
		}
	}
	return writer.Flush()
}

// renderRows yields the y coordinate and the cells of each row of window.
func (r *TextRenderer) renderRows(scene Scene, window tilemap.Rect) iter.Seq2[int, []Cell] {
	return func(yield func(int, []Cell) bool) {
		y := window.Min.Y
		for grid := range scene.LoadBands(window) {
			for row := range slices.Chunk(r.RenderGrid(grid), max(window.Dx(), 1)) {
				if !yield(y, row) {
					return
				}
				y++
			}
		}
	}
}

// joinGlyphs concatenates the text of cells, with padding after each.
func joinGlyphs(cells []Cell, padding string) string {
	var text strings.Builder
	for _, cell := range cells {
		text.WriteString(cell.Text)
		text.WriteString(padding)
	}
	return text.String()
}

func writeTrimmedLine(text *strings.Builder, line string) {
	text.WriteString(strings.TrimRight(line, " "))
	text.WriteByte('\n')
}
