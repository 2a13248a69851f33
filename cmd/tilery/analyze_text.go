package main

import (
	"fmt"
	"math"
	"strings"
	"text/tabwriter"

	"tilery/game"
	"tilery/game/analyze"
	"tilery/game/solve"
	"tilery/internal/tui"
	"tilery/tilemap"
	"tilery/tilemap/render"
)

// maxListedElements limits the redundant elements that a line of text names.
const maxListedElements = 12

// The columns of a figure's label and of its value, which wraps.
const (
	labelIndent = 2
	labelWidth  = 16
	valueWidth  = 80 - labelIndent - labelWidth
)

// formatAnalysis returns a line for each figure that level has, and its solution if showsSolution is true.
func formatAnalysis(level *analyzedLevel, showsSolution bool) string {
	var text strings.Builder
	fmt.Fprintf(&text, "%s: %s\n", level.ref, level.DescribeSolutions())
	addLine := func(label, value string) {
		if value == "" {
			return
		}
		for _, line := range tui.WrapText(value, valueWidth) {
			fmt.Fprintf(&text, "%*s%-*s%s\n", labelIndent, "", labelWidth, label, line)
			label = ""
		}
	}
	if showsSolution {
		addLine("solution", game.FormatMoves(level.Solution.Value))
	}
	addLine("closest", level.DescribeClosest()+formatRouteMoves(level.Closest))
	addLine("dead ends", level.DescribeDeadEnds())
	addLine("first dead end", level.DescribeFirstDeadEnd()+formatRouteMoves(level.FirstDeadEnd.Value))
	addLine("redundant", level.DescribeRedundant()+formatElements(level.Redundant.Value))
	addLine("unvisited", level.DescribeUnvisitedCells())
	addLine("difficulty", level.DescribeDifficulty())
	addLine("figures", level.DescribeAccuracy())
	return text.String()
}

// formatRouteMoves returns a colon and the moves of route, or "" if it is nil or has none.
func formatRouteMoves(route *analyze.Route) string {
	if route == nil || len(route.Moves) == 0 {
		return ""
	}
	return ": " + game.FormatMoves(route.Moves)
}

// formatElements returns a colon and the first of elements, or "" if there are none.
func formatElements(elements []analyze.Element) string {
	var text strings.Builder
	previousTile := ""
	for i, element := range elements {
		switch {
		case i == maxListedElements:
			return text.String() + " ..."
		case i == 0:
			text.WriteString(": " + element.Tile + " at")
		case element.Tile != previousTile:
			text.WriteString("; " + element.Tile + " at")
		}
		fmt.Fprintf(&text, " %d,%d", element.At.X, element.At.Y)
		previousTile = element.Tile
	}
	return text.String()
}

// formatAnalysisInFull is formatAnalysis with the method of the difficulty, and a picture of
// the closest position or else of the redundant and unvisited cells.
func formatAnalysisInFull(level *analyzedLevel) string {
	text := formatAnalysis(level, true)
	if level.Difficulty.Accuracy != analyze.Unknown {
		text += "\nDifficulty is " + analyze.DifficultyMethod + ".\n"
	}
	switch {
	case level.Closest != nil && isPrintable(level.Closest.Board):
		board := level.Closest.Board
		text += "\nThe closest position, in " + level.Closest.Path + ":\n"
		text += new(render.TextRenderer).FormatNumbered(render.Scene{Layers: board.Layers()}, board.Bounds())
	case level.UnvisitedCells.Value != nil && isPrintable(level.file.Map):
		text += "\n" + formatCellDiagram(level)
	}
	return text
}

func isPrintable(m *tilemap.Map) bool { return max(m.Size().X, m.Size().Y) <= maxPrintedSide }

// formatCellDiagram draws the level with a symbol for what the analysis says of each cell.
func formatCellDiagram(level *analyzedLevel) string {
	const visited, unvisited, wall, redundantWall, redundantPiece = 1, 2, 3, 4, 5
	tiles := []tilemap.Tile{{Name: "visited", Glyph: "o"}, {Name: "unvisited", Glyph: "."}, {Name: "wall", Glyph: "#"},
		{Name: "redundant_wall", Glyph: "W"}, {Name: "redundant_piece", Glyph: "P"}}
	m := level.file.Map
	tileset, _ := tilemap.NewTileset(tiles, nil) // the tiles are valid
	diagram, _ := tilemap.New(m.Size(), tileset) // and so is the size
	layer := diagram.Layer(tilemap.Floor)
	for at := range tilemap.IteratePoints(m.Bounds()) {
		switch {
		case level.UnvisitedCells.Value.Has(at):
			layer.SetTile(at, unvisited)
		case m.IsPassable(at):
			layer.SetTile(at, visited)
		case m.Layer(tilemap.Floor).At(at) != tilemap.Empty:
			layer.SetTile(at, wall)
		}
	}
	for _, element := range level.Redundant.Value {
		if element.IsWall {
			layer.SetTile(element.At, redundantWall)
		} else {
			layer.SetTile(element.At, redundantPiece)
		}
	}
	return new(render.TextRenderer).FormatNumbered(render.Scene{Layers: diagram.Layers()}, m.Bounds()) +
		"o visited   . unvisited   # blocked   W redundant wall   P redundant piece\n"
}

// curvePoint is a level's row in the difficulty curve.
type curvePoint struct {
	name, moves, deadEndShare string
	difficulty                analyze.Figure[float64]
	outcome                   solve.Outcome
}

func newCurvePoint(level *analyzedLevel) curvePoint {
	point := curvePoint{name: level.ref.Path, moves: "-", deadEndShare: "-", difficulty: level.Difficulty, outcome: level.Outcome}
	switch level.Solution.Accuracy {
	case analyze.Exact:
		point.moves = fmt.Sprint(len(level.Solution.Value))
	case analyze.UpperBound:
		point.moves = fmt.Sprint("<=", len(level.Solution.Value))
	}
	if level.DeadEndCount.Accuracy == analyze.Exact {
		point.deadEndShare = level.FormatDeadEndShare()
	}
	return point
}

// formatDifficultyCurve returns a table of points with a bar for each, scaled to the most difficult.
func formatDifficultyCurve(points []curvePoint) string {
	const maxBarWidth = 30
	maxDifficulty := 1.0
	for _, point := range points {
		maxDifficulty = max(maxDifficulty, point.difficulty.Value)
	}
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	_, _ = fmt.Fprintln(table, "level\tmoves\tdead ends\tdifficulty")
	for _, point := range points {
		bar := strings.Repeat("#", int(math.Ceil(point.difficulty.Value/maxDifficulty*maxBarWidth)))
		rating := "-"
		switch {
		case point.difficulty.Accuracy == analyze.Exact:
			rating = fmt.Sprintf("%4.1f  %s", point.difficulty.Value, bar)
		case point.difficulty.Accuracy == analyze.LowerBound:
			rating = fmt.Sprintf("%4.1f+ %s", point.difficulty.Value, bar)
		case point.outcome == solve.Unsolvable:
			rating = "unsolvable"
		}
		_, _ = fmt.Fprintf(table, "%s\t%s\t%s\t%s\n", point.name, point.moves, point.deadEndShare, rating)
	}
	_ = table.Flush() // a strings.Builder cannot fail
	return text.String() + "\nDifficulty is " + analyze.DifficultyMethod + ".\nA + marks a lower bound, and a - marks a figure that is not known.\n"
}
