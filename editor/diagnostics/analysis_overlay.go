package diagnostics

import (
	"cmp"
	"slices"
	"strings"

	"tilery/game"
	"tilery/game/analyze"
	"tilery/game/solve"
	"tilery/tilemap"
)

// The colours of an analysis on the map.
const (
	unvisitedColor tilemap.Color = "#3fb8e8"
	redundantColor tilemap.Color = "#f050e0"
	deadEndColor   tilemap.Color = "#ff8a2a"
	closestColor   tilemap.Color = "#7be08a"
)

// A tint alone can look like a tile's own colour, so these glyphs are added where they hide no piece.
const (
	unvisitedGlyph = "//"
	redundantGlyph = "><"
)

// BuildOverlay returns the marks of the analysis on m, the current map, and a summary of two lines.
func (a Analysis) BuildOverlay(m *tilemap.Map) *game.Overlay {
	overlay := &game.Overlay{Summary: a.formatHeadline() + "\n" + a.formatDetail()}
	report := a.Report
	if report == nil {
		return overlay
	}
	addTint := func(cells *tilemap.Region, color tilemap.Color, label string) {
		overlay.Marks = append(overlay.Marks, game.OverlayMark{Cells: cells, Color: color, Label: label})
	}
	addGlyphs := func(cells *tilemap.Region, color tilemap.Color, glyph string) {
		bareCells := tilemap.SelectRegion(m.Bounds(), cells.Mask().And(selectBareFloor(m)))
		overlay.Marks = append(overlay.Marks, game.OverlayMark{Cells: bareCells, Color: color, Glyph: glyph})
	}
	if cells := report.UnvisitedCells.Value; cells != nil {
		addTint(cells, unvisitedColor, unvisitedGlyph+" unvisited")
		addGlyphs(cells, unvisitedColor, unvisitedGlyph)
	}
	if report.DescribeFirstDeadEnd() != "" {
		addTint(report.FirstDeadEnd.Value.ChangedCells, deadEndColor, "first dead end")
	}
	if report.Redundant.Accuracy != analyze.Unknown {
		cells := tilemap.NewRegion(m.Bounds())
		for _, element := range report.Redundant.Value {
			cells.Add(element.At)
		}
		addTint(cells, redundantColor, redundantGlyph+" redundant: "+report.DescribeRedundant())
		addGlyphs(cells, redundantColor, redundantGlyph)
	}
	if report.Closest != nil {
		addTint(report.Closest.ChangedCells, closestColor, "closest position: "+report.DescribeClosest())
		overlay.Marks = append(overlay.Marks, listGlyphMarks(report.Closest, closestColor)...)
	}
	return overlay
}

// selectBareFloor returns the mask of the cells of m that have no tile on any layer but the floor.
func selectBareFloor(m *tilemap.Map) tilemap.Mask {
	mask := tilemap.Mask(tilemap.AllCells)
	for _, layer := range m.Layers() {
		if layer.Name() != tilemap.Floor {
			mask = mask.And(layer.MatchMask(tilemap.NewMatch(tilemap.Empty)))
		}
	}
	return mask
}

// formatHeadline gives the solutions, the difficulty, and how far the analysis has got.
func (a Analysis) formatHeadline() string {
	var parts []string
	if a.Report != nil {
		parts = append(parts, a.Report.DescribeSolutions())
		if a.Report.Difficulty.Accuracy == analyze.Exact {
			parts = append(parts, "difficulty "+a.Report.DescribeDifficulty())
		}
	}
	switch {
	case a.Activity != "":
		parts = append(parts, "analyzing…")
	case a.Err != nil:
		parts = append(parts, "failed")
	case a.Report.IsComplete():
		parts = append(parts, "exact")
	default:
		parts = append(parts, "partial")
	}
	return "Analysis: " + strings.Join(parts, " · ")
}

// formatDetail gives the first of these that exists: the error, a warning, the dead ends, the activity, a note.
func (a Analysis) formatDetail() string {
	report := a.Report
	switch {
	case a.Err != nil:
		return a.Err.Error()
	case report == nil:
		return a.Activity
	case len(report.Warnings) > 0:
		return "Warning: " + report.Warnings[0]
	case report.Outcome == solve.Solved && report.DescribeFirstDeadEnd() != "":
		return "Dead ends: " + report.DescribeDeadEnds() + ", the first " + report.DescribeFirstDeadEnd()
	case report.DescribeDeadEnds() != "":
		return "Dead ends: " + report.DescribeDeadEnds()
	}
	return cmp.Or(a.Activity, report.DescribeAccuracy())
}

// listGlyphMarks returns marks that show the top tile of each cell that route has changed.
func listGlyphMarks(route *analyze.Route, color tilemap.Color) []game.OverlayMark {
	var marks []game.OverlayMark
	for at := range route.ChangedCells.Points() {
		for _, layer := range slices.Backward(route.Board.Layers()) {
			if tile := layer.Tile(at); tile != nil {
				marks = append(marks, game.OverlayMark{Cells: tilemap.RegionOf(at), Color: color, Glyph: cmp.Or(tile.ASCII, tile.Glyph)})
				break
			}
		}
	}
	return marks
}
