package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff/lcs"

	"tilery/internal/diag"
	"tilery/tilemap"
	"tilery/tilemap/diff"
	"tilery/tilemap/mapfile"
)

// The most items of each kind that the listing of one layer has.
const (
	maxRepaintCount   = 20
	maxRectangleCount = 8 // for each repaint
	maxDataCellCount  = 40
)

// FormatListing returns the changes as lines of text. It abbreviates long lists of cells.
func (r *Report) FormatListing() string {
	var text strings.Builder
	if r.isResized() {
		oldSize, newSize := r.oldMap.Size(), r.newMap.Size()
		columns, rows := r.findResize()
		descriptions := slices.Concat(describeLines("column", columns), describeLines("row", rows))
		fmt.Fprintf(&text, "size: %dx%d -> %dx%d (%s)\n", oldSize.X, oldSize.Y, newSize.X, newSize.Y, strings.Join(descriptions, "; "))
	}
	for _, change := range r.values {
		writeValueChange(&text, "", change)
	}
	for _, change := range r.cells.Layers {
		writeLayerChange(&text, change)
	}
	return text.String()
}

func describeLines(noun string, changes lineChanges) (descriptions []string) {
	for _, group := range []struct {
		verb   string
		ranges []lineRange
	}{{"removed", changes.Removed}, {"added", changes.Added}} {
		var texts []string
		for _, lines := range group.ranges {
			texts = append(texts, formatRange(lines[0], lines[1]))
		}
		if len(texts) == 1 && group.ranges[0][0] == group.ranges[0][1] {
			descriptions = append(descriptions, fmt.Sprintf("%s %s %s", group.verb, noun, texts[0]))
		} else if texts != nil {
			descriptions = append(descriptions, fmt.Sprintf("%s %ss %s", group.verb, noun, strings.Join(texts, ", ")))
		}
	}
	return descriptions
}

func formatRange(first, last int) string {
	if first == last {
		return fmt.Sprint(first)
	}
	return fmt.Sprintf("%d-%d", first, last)
}

// writeValueChange writes change after prefix. For a text of several lines, or a list of texts, it writes the lines that differ.
func writeValueChange(text *strings.Builder, prefix string, change diff.ValueChange) {
	fmt.Fprintf(text, "%s%s:", prefix, diag.SanitizeLine(strings.Join(change.Key, ".")))
	oldLines, newLines := splitValue(change.Old), splitValue(change.New)
	oldText, newText := mapfile.SummarizeValue(change.Old), mapfile.SummarizeValue(change.New)
	isAbbreviated := oldText != mapfile.FormatValue(change.Old) && change.Old != nil || newText != mapfile.FormatValue(change.New) && change.New != nil
	hunks := lcs.DiffLines(oldLines, newLines)
	if hunks == nil || !isAbbreviated && !strings.Contains(oldText+newText, `\n`) {
		fmt.Fprintf(text, " %s -> %s\n", oldText, newText)
		return
	}
	text.WriteString("\n")
	indentation := strings.Repeat(" ", len(prefix)-len(strings.TrimLeft(prefix, " "))+2)
	for _, hunk := range hunks {
		for _, line := range oldLines[hunk.Start:hunk.End] {
			fmt.Fprintf(text, "%s- %s\n", indentation, line)
		}
		for _, line := range newLines[hunk.ReplStart:hunk.ReplEnd] {
			fmt.Fprintf(text, "%s+ %s\n", indentation, line)
		}
	}
}

// splitValue returns the lines of a string, or a summary of each item of a list, and otherwise nil.
func splitValue(value any) (lines []string) {
	switch value := value.(type) {
	case string:
		return strings.Split(strings.TrimSuffix(value, "\n"), "\n")
	case []any:
		for _, item := range value {
			lines = append(lines, mapfile.SummarizeValue(item))
		}
	}
	return lines
}

// repaint is the cells of a layer that changed from one tile to another.
type repaint struct {
	oldName, newName string
	cellCount        int
	rectangles       []tilemap.Rect // the first maxRectangleCount, in row order
	pendingRun       tilemap.Rect   // the latest cells, which are in one row
}

// addCell adds position, which follows all earlier ones in row order.
func (r *repaint) addCell(position tilemap.Point) {
	r.cellCount++
	if position.X == r.pendingRun.Max.X && position.Y == r.pendingRun.Min.Y && !r.pendingRun.Empty() {
		r.pendingRun.Max.X++
		return
	}
	r.flushRun()
	r.pendingRun = tilemap.RectOf(position, position)
}

func (r *repaint) flushRun() {
	run := r.pendingRun
	index := slices.IndexFunc(r.rectangles, func(above tilemap.Rect) bool {
		return above.Min.X == run.Min.X && above.Max.X == run.Max.X && above.Max.Y == run.Min.Y
	})
	if index >= 0 {
		r.rectangles[index].Max.Y++
	} else if !run.Empty() && len(r.rectangles) < maxRectangleCount {
		r.rectangles = append(r.rectangles, run)
	}
	r.pendingRun = tilemap.Rect{}
}

func (r *repaint) String() string {
	text, omittedCount := fmt.Sprintf("%s -> %s:", cmp.Or(r.oldName, "(none)"), cmp.Or(r.newName, "(none)")), r.cellCount
	for _, rectangle := range r.rectangles {
		text += fmt.Sprintf(" %s,%s", formatRange(rectangle.Min.X, rectangle.Max.X-1), formatRange(rectangle.Min.Y, rectangle.Max.Y-1))
		omittedCount -= rectangle.Dx() * rectangle.Dy()
	}
	if omittedCount > 0 {
		text += fmt.Sprintf(" and %d more", omittedCount)
	}
	return diag.SanitizeLine(text)
}

func writeLayerChange(text *strings.Builder, change diff.LayerChange) {
	fmt.Fprintf(text, "%s: ", diag.SanitizeLine(change.Name))
	if change.Old == nil || change.New == nil {
		fmt.Fprintf(text, "%s layer, ", getLayerStatus(change))
	}
	fmt.Fprintln(text, diag.FormatCount(change.Cells.Len(), "cell"))
	var repaints []*repaint
	repaintsByNames := map[[2]string]*repaint{}
	var dataLines strings.Builder
	omittedCount, dataCellCount := 0, 0
	for position := range change.Cells.Points() {
		names := [2]string{diff.GetTileName(change.Old, position), diff.GetTileName(change.New, position)}
		isOmitted := false
		if names[0] != names[1] {
			if repaintsByNames[names] == nil && len(repaints) < maxRepaintCount {
				repaintsByNames[names] = &repaint{oldName: names[0], newName: names[1]}
				repaints = append(repaints, repaintsByNames[names])
			}
			group := repaintsByNames[names]
			isOmitted = group == nil
			if group != nil {
				group.addCell(position)
			}
		}
		if oldData, newData := getData(change.Old, position), getData(change.New, position); oldData != newData {
			dataCellCount++
			if dataCellCount > maxDataCellCount {
				isOmitted = true
			} else {
				for _, valueChange := range mapfile.CompareCellData(oldData, newData) {
					writeValueChange(&dataLines, fmt.Sprintf("  %d,%d ", position.X, position.Y), valueChange)
				}
			}
		}
		if isOmitted {
			omittedCount++
		}
	}
	for _, group := range repaints {
		group.flushRun()
		fmt.Fprintf(text, "  %s\n", group)
	}
	text.WriteString(dataLines.String())
	if omittedCount > 0 {
		fmt.Fprintf(text, "  and other changes in %s\n", diag.FormatCount(omittedCount, "cell"))
	}
}
