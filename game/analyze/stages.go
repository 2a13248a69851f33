package analyze

import (
	"context"
	"fmt"
	"math/big"
	"slices"

	"tilery/game"
	"tilery/game/solve"
)

// The share of the remaining time that each stage may use. The last stage gets all of it.
const (
	shortestWinShare = 0.6
	laterStageShare  = 0.5
)

func (a *analysis) findShortestWin(ctx context.Context) error {
	return a.runSolver(ctx, shortestWinShare, a.buildSolveOptions("solving"))
}

// findAnyWin gives an upper bound for a level whose shortest solution is out of reach.
func (a *analysis) findAnyWin(ctx context.Context) error {
	if a.report.Outcome != solve.GaveUp {
		return nil
	}
	options := a.buildSolveOptions("searching for any win")
	options.Any = true
	return a.runSolver(ctx, laterStageShare, options)
}

func (a *analysis) runSolver(ctx context.Context, timeShare float64, options solve.Options) error {
	ctx, cancel := limitToShare(ctx, timeShare)
	defer cancel()
	options.Replays = a.options.Replays
	options.FindsClosest = true
	options.SeesHidden = a.options.SeesHidden
	result, err := solve.Solve(ctx, a.start, options)
	if err != nil {
		return err
	}
	report := &a.report
	report.Outcome = result.Outcome
	report.Warnings = appendUnique(report.Warnings, result.Warnings...)
	report.MinMoveCount = max(report.MinMoveCount, result.Depth+1)
	if result.Outcome == solve.Unsolvable || result.Optimal {
		report.Hooks = result.Hooks
	} else if result.Outcome == solve.GaveUp && !options.Any {
		a.addNote(result.Note)
	}
	if result.Outcome == solve.Solved {
		a.setSolution(result.Moves, result.Optimal)
		return nil
	}
	if result.Outcome == solve.Unsolvable {
		a.setUnsolvable()
	}
	return a.recordClosest(result.ClosestMoves)
}

// recordClosest sets the closest position to the one after moves, unless there are none.
func (a *analysis) recordClosest(moves []game.Move) (err error) {
	if len(moves) > 0 {
		a.report.Closest, _, err = playRoute(a.start, moves)
	}
	return err
}

// refineClosest takes the closest position of an unsolvable level from graph, which unlike the
// solver's search goes beyond pruned positions.
func (a *analysis) refineClosest(graph *solve.Graph) error {
	switch {
	case a.report.Outcome != solve.Unsolvable:
		return nil
	case len(graph.ClosestMoves) > 0 && (graph.IsComplete || a.report.Closest == nil):
		return a.recordClosest(graph.ClosestMoves)
	case a.report.Closest != nil:
		return nil
	}
	a.report.IsClosestByDepth = true
	var err error
	a.report.Closest, _, err = playRoute(a.start, graph.MovesTo(graph.Len()-1))
	return err
}

func (a *analysis) setSolution(moves []game.Move, isShortest bool) {
	a.report.Outcome = solve.Solved
	a.report.Solution = newFigure(moves, isShortest, UpperBound)
	a.report.Closest = nil
	if isShortest {
		a.report.MinMoveCount = len(moves)
	}
}

func (a *analysis) setUnsolvable() {
	a.report.Outcome = solve.Unsolvable
	a.report.SolutionCount = Figure[*big.Int]{new(big.Int), Exact}
}

// buildGraph enumerates the positions of g. It keeps a part of the memory for the tables that are derived from the graph.
func buildGraph(ctx context.Context, g *game.Game, options solve.Options) (*solve.Graph, error) {
	options.Memory = options.Memory / 3 * 2
	return solve.BuildGraph(ctx, g, options)
}

// buildSolutionGraph enumerates the positions that can be on a win of g as short as the known solution.
func (a *analysis) buildSolutionGraph(ctx context.Context, g *game.Game, options solve.Options) (*solve.Graph, error) {
	options.MaxDepth = len(a.report.Solution.Value)
	options.PrunesGraph = !a.isPruneWrong
	return buildGraph(ctx, g, options)
}

// enumerateSolutions finds all shortest solutions with the help of rules.prune, which often
// succeeds where [analysis.enumeratePositions] cannot reach their depth.
func (a *analysis) enumerateSolutions(ctx context.Context) error {
	if a.report.Solution.Accuracy != Exact {
		return nil
	}
	searchCtx, cancel := limitToShare(ctx, shortestWinShare)
	defer cancel()
	graph, err := a.buildSolutionGraph(searchCtx, a.start, a.buildSolveOptions("counting solutions"))
	if err != nil {
		return err
	}
	a.estimateDifficulty(graph)
	if graph.Progress.Depth < a.report.MinMoveCount {
		a.addNote(graph.Note)
	}
	return a.recordSolutions(ctx, graph)
}

// recordSolutions sets the figures of the shortest solutions, if graph has all of them and they are not yet known.
func (a *analysis) recordSolutions(ctx context.Context, graph *solve.Graph) error {
	solutions := findShortestSolutions(graph)
	if solutions == nil || a.solutions.count != nil && solutions.getWholeSet().hash == a.solutions.hash {
		return nil
	}
	moves := solutions.listFirstSolution()
	_, usesHiddenState, err := playRoute(a.start, moves)
	if err != nil {
		return err
	}
	if usesHiddenState && !a.options.SeesHidden {
		a.addNote(noteHiddenInformation)
		return nil
	}
	if a.solutions.count != nil || a.report.Outcome == solve.Unsolvable || len(moves) < a.report.MinMoveCount {
		a.isPruneWrong = true
		a.report.Warnings = appendUnique(a.report.Warnings, "a search hook is wrong: a search without hooks finds shortest solutions that it rejects")
	}
	a.solutions = solutions.getWholeSet()
	a.report.Hooks = graph.Hooks
	a.setSolution(moves, true)
	a.report.SolutionCount = Figure[*big.Int]{a.solutions.count, Exact}

	g, err := game.NewQuiet(a.start.Level(), a.start.Seed())
	if err != nil {
		return err
	}
	unvisited, err := solutions.findUnvisitedCells(ctx, g)
	a.report.UnvisitedCells = newFigure(unvisited, unvisited != nil, Unknown)
	return err
}

// estimateDifficulty rates a solved level from the positions of graph. The rating is exact if graph
// has every position that is nearer to the start than a win is.
func (a *analysis) estimateDifficulty(graph *solve.Graph) {
	report := &a.report
	if report.Outcome != solve.Solved {
		return
	}
	isPruned := slices.ContainsFunc(graph.Hooks, func(hook solve.Hook) bool { return hook != solve.IgnoreHook })
	hasAllPositions := graph.Progress.Depth >= report.MinMoveCount-1 && !isPruned
	difficulty := EstimateDifficulty(report.MinMoveCount, int64(countPositionsBefore(graph, report.MinMoveCount)))
	if hasAllPositions && report.Solution.Accuracy == Exact {
		report.Difficulty = Figure[float64]{difficulty, Exact}
	} else if report.Difficulty.Accuracy != Exact {
		report.Difficulty = Figure[float64]{max(difficulty, report.Difficulty.Value), LowerBound}
	}
}

// enumeratePositions searches without pruning, to count all positions and the dead ends among them.
func (a *analysis) enumeratePositions(ctx context.Context) error {
	timeShare := 1.0
	if a.solutions.count != nil {
		timeShare = laterStageShare
	}
	searchCtx, cancel := limitToShare(ctx, timeShare)
	defer cancel()
	options := a.buildSolveOptions("enumerating positions")
	options.FindsClosest = a.report.Outcome != solve.Solved
	graph, err := buildGraph(searchCtx, a.start, options)
	if err != nil {
		return err
	}
	report := &a.report
	if err := a.recordSolutions(ctx, graph); err != nil {
		return err
	}
	a.estimateDifficulty(graph)
	report.Hooks = appendUnique(report.Hooks, graph.Hooks...)
	a.addNote(graph.Note)
	if graph.IsComplete && findFirstWin(graph) < 0 && report.Outcome != solve.Solved {
		a.setUnsolvable()
		report.Hooks = graph.Hooks
	}
	if err := a.refineClosest(graph); err != nil {
		return err
	}
	report.PositionCount = newFigure(graph.Len(), graph.IsComplete, LowerBound)
	return a.recordDeadEnds(graph)
}

func (a *analysis) recordDeadEnds(graph *solve.Graph) error {
	prospects := classifyPositions(graph)
	if a.report.Outcome == solve.Unsolvable {
		clear(prospects) // the solver has proved that all are dead ends
	}
	deadEndCount := 0
	for _, value := range prospects {
		if value == deadEnd {
			deadEndCount++
		}
	}
	a.report.DeadEndCount = newFigure(deadEndCount, graph.IsComplete, LowerBound)
	index, isExact := findFirstDeadEnd(graph, prospects)
	if index < 0 {
		a.report.FirstDeadEnd = newFigure[*Route](nil, isExact, Unknown)
		return nil
	}
	route, _, err := playRoute(a.start, graph.MovesTo(index))
	if err == nil {
		a.report.FirstDeadEnd = newFigure(route, isExact, UpperBound)
	}
	return err
}

// testRemovals compares the shortest solutions of the level with those of each variant that lacks one element.
func (a *analysis) testRemovals(ctx context.Context) error {
	if a.solutions.count == nil {
		return nil
	}
	m, err := a.start.Level().Load(a.start.Level().Path)
	if err != nil {
		return err
	}
	report := &a.report
	elements := append(listPieces(m), listInnerWalls(m)...)
	test := removalTest{start: a.start, solution: report.Solution.Value}
	test.searchVariant = func(variant *game.Game, options solve.Options) (removalVerdict, error) {
		graph, err := a.buildSolutionGraph(ctx, variant, options)
		if err != nil {
			return undecided, err
		}
		return a.compareSolutions(graph), nil
	}
	report.ElementCount = len(elements)
	var redundant []Element
	test.testElements(ctx, elements, a.options.Budget, func(element Element, verdict removalVerdict) {
		if verdict != undecided {
			report.TestedElementCount++
		}
		if verdict == changesNothing {
			redundant = append(redundant, element)
		}
		report.Redundant = Figure[[]Element]{redundant, LowerBound}
		a.reportProgress(fmt.Sprintf("testing pieces and walls, %d of %d", report.TestedElementCount, len(elements)))
		a.publishReport()
	})
	report.Redundant = newFigure(slices.SortedFunc(slices.Values(redundant), compareElements), report.TestedElementCount == len(elements), LowerBound)
	return nil
}

// compareSolutions compares the shortest solutions in graph, which is that of a variant, with the level's.
func (a *analysis) compareSolutions(graph *solve.Graph) removalVerdict {
	solutions := findShortestSolutions(graph)
	switch {
	case solutions == nil:
		return undecided
	case solutions.getWholeSet().hash == a.solutions.hash:
		return changesNothing
	}
	return changesLevel
}
