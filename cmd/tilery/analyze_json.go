package main

import (
	"math"
	"math/big"
	"slices"

	"tilery/game"
	"tilery/game/analyze"
	"tilery/game/solve"
	"tilery/tilemap"
)

// analysisJSON is a line of `analyze --json`. A number that is not known is null, and a list is empty.
type analysisJSON struct {
	Level                 string        `json:"level"`
	Result                solve.Outcome `json:"result"`
	Complete              bool          `json:"complete"`
	ShortestMoves         *int          `json:"shortest_moves"`
	ShortestSolutionCount *big.Int      `json:"shortest_solution_count"`
	States                *int          `json:"states"`
	DeadEndStates         *int          `json:"dead_end_states"`
	FirstDeadEndDepth     *int          `json:"first_dead_end_depth"`
	Difficulty            *float64      `json:"difficulty"`
	RedundantCells        []cellJSON    `json:"redundant_cells"`
	RedundantTiles        []elementJSON `json:"redundant_tiles"`
	UnvisitedCells        []cellJSON    `json:"unvisited_cells"`
	Moves                 []string      `json:"moves"`
	MinMoves              int           `json:"min_moves,omitzero"`
	FirstDeadEndMoves     []string      `json:"first_dead_end_moves,omitzero"`
	ClosestMoves          []string      `json:"closest_moves,omitzero"`
	ClosestIsDeepest      bool          `json:"closest_is_deepest,omitzero"`
	// Accuracy has the [analyze.Accuracy] of each figure, by its key.
	Accuracy         map[string]string `json:"accuracy"`
	DifficultyMethod string            `json:"difficulty_method"`
	Notes            []string          `json:"notes,omitempty"`
	Hooks            []solve.Hook      `json:"hooks,omitempty"`
	Warnings         []string          `json:"warnings,omitempty"`
}

// cellJSON is [x, y].
type cellJSON [2]int

type elementJSON struct {
	Cell  cellJSON `json:"cell"`
	Layer string   `json:"layer"`
	Tile  string   `json:"tile"`
	Kind  string   `json:"kind"`
}

func convertAnalysisToJSON(level *analyzedLevel) analysisJSON {
	result := analysisJSON{
		Level:                 level.ref.String(),
		Result:                level.Outcome,
		Complete:              level.IsComplete(),
		ShortestSolutionCount: level.SolutionCount.Value,
		States:                getKnownValue(level.PositionCount),
		DeadEndStates:         getKnownValue(level.DeadEndCount),
		Difficulty:            getKnownValue(level.Difficulty),
		RedundantCells:        []cellJSON{},
		RedundantTiles:        []elementJSON{},
		UnvisitedCells:        []cellJSON{},
		Moves:                 formatEachMove(level.Solution.Value),
		DifficultyMethod:      analyze.DifficultyMethod,
		Notes:                 level.Notes,
		Hooks:                 level.Hooks,
		Warnings:              level.Warnings,
		Accuracy: map[string]string{
			"moves":                   level.Solution.Accuracy.String(),
			"shortest_solution_count": level.SolutionCount.Accuracy.String(),
			"states":                  level.PositionCount.Accuracy.String(),
			"dead_end_states":         level.DeadEndCount.Accuracy.String(),
			"first_dead_end_depth":    level.FirstDeadEnd.Accuracy.String(),
			"difficulty":              level.Difficulty.Accuracy.String(),
			"redundant_cells":         level.Redundant.Accuracy.String(),
			"unvisited_cells":         level.UnvisitedCells.Accuracy.String(),
		},
	}
	if level.Solution.Accuracy == analyze.Exact {
		result.ShortestMoves = new(len(level.Solution.Value))
	} else if level.Outcome != solve.Unsolvable {
		result.MinMoves = level.MinMoveCount
	}
	if result.Difficulty != nil {
		*result.Difficulty = math.Round(*result.Difficulty*100) / 100
	}
	if route := level.FirstDeadEnd.Value; route != nil {
		result.FirstDeadEndDepth = new(len(route.Moves))
		result.FirstDeadEndMoves = formatEachMove(route.Moves)
	}
	if level.Closest != nil {
		result.ClosestMoves = formatEachMove(level.Closest.Moves)
		result.ClosestIsDeepest = level.IsClosestByDepth
	}
	var redundantCells []tilemap.Point
	for _, element := range level.Redundant.Value {
		redundantCells = append(redundantCells, element.At)
		result.RedundantTiles = append(result.RedundantTiles, elementJSON{convertCellToJSON(element.At), element.Layer, element.Tile, element.Kind()})
	}
	slices.SortFunc(redundantCells, tilemap.CompareRowOrder)
	for _, at := range slices.Compact(redundantCells) {
		result.RedundantCells = append(result.RedundantCells, convertCellToJSON(at))
	}
	if cells := level.UnvisitedCells.Value; cells != nil {
		for at := range cells.Points() {
			result.UnvisitedCells = append(result.UnvisitedCells, convertCellToJSON(at))
		}
	}
	return result
}

// getKnownValue returns nil for a figure that has no value.
func getKnownValue[T any](figure analyze.Figure[T]) *T {
	if figure.Accuracy == analyze.Unknown {
		return nil
	}
	return &figure.Value
}

func convertCellToJSON(at tilemap.Point) cellJSON { return cellJSON{at.X, at.Y} }

func formatEachMove(moves []game.Move) []string {
	texts := make([]string, len(moves))
	for i, move := range moves {
		texts[i] = move.String()
	}
	return texts
}
