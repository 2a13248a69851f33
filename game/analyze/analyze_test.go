package analyze_test

import (
	"context"
	"fmt"
	"math/big"
	"strings"
	"testing"

	"tilery/game"
	"tilery/game/analyze"
	"tilery/game/solve"
	"tilery/internal/must"
	"tilery/tilemap"
)

// makeWalkRules returns a ruleset in which the player walks to the goal, with extraCode added.
func makeWalkRules(extraCode string) string {
	return `
local rules = {}
function rules.on_move(dx, dy)
  local x, y = map.find("player")
  map.move("mob", x, y, x + dx, y + dy)
  if map.any("player", "goal") then game.win() end
end
` + extraCode + "\nreturn rules"
}

func TestSolutionCountExceedsSixtyFourBits(t *testing.T) {
	const side = 40
	emptyRow := strings.Repeat("-", side)
	board := "@" + emptyRow[1:] + "\n" + strings.Repeat(emptyRow+"\n", side-2) + emptyRow[1:] + "."
	report := analyzeBoard(t, makeWalkRules(""), board, analyze.Options{})
	assertEqual(t, "solutions", report.SolutionCount.Value.String(), new(big.Int).Binomial(2*(side-1), side-1).String())
	assertEqual(t, "description", report.DescribeSolutions(), "78 moves, about 2.7e+22 shortest solutions")
	assertEqual(t, "unvisited cells", report.UnvisitedCells.Value.Len(), 0)
}

func TestWallThatOnlyRulesOutAnEqualSolutionIsNotRedundant(t *testing.T) {
	const board = "#### #@-# ##.# ####"
	report := analyzeBoard(t, makeWalkRules(""), board, analyze.Options{})
	assertEqual(t, "redundant", report.DescribeRedundant(), "none")
	assertEqual(t, "tested elements", report.TestedElementCount, 2)

	g := startBoard(t, makeWalkRules(""), board)
	removeWall := func(m *tilemap.Map) {
		floor := m.Layer(tilemap.Floor)
		floor.SetTile(tilemap.Pt(1, 2), floor.At(tilemap.Pt(1, 1)))
	}
	isIdle, isDecided := analyze.IsIdle(t.Context(), g, report.Solution.Value, removeWall, analyze.Budget{})
	assertEqual(t, "the wall is idle", isIdle && isDecided, true)
}

func TestPieceThatForcesDetourIsNotIdle(t *testing.T) {
	g := startBoard(t, makeWalkRules(""), "@$. ---")
	solution := must.Get(game.ParseMoves("down right right up"))(t)
	removeBox := func(m *tilemap.Map) { m.Mobs().SetTile(tilemap.Pt(1, 0), tilemap.Empty) }
	isIdle, isDecided := analyze.IsIdle(t.Context(), g, solution, removeBox, analyze.Budget{})
	assertEqual(t, "the box is needed", !isIdle && isDecided, true)
}

func TestPieceThatScriptNeedsIsNotRedundant(t *testing.T) {
	rules := makeWalkRules(`function rules.on_start() assert(map.find("box")) end`)
	assertEqual(t, "with the script", analyzeBoard(t, rules, "$@-.", analyze.Options{}).DescribeRedundant(), "none")
	assertEqual(t, "without it", analyzeBoard(t, makeWalkRules(""), "$@-.", analyze.Options{}).DescribeRedundant(), "1 piece")
}

func TestWrongPruneHookDoesNotChangeFigures(t *testing.T) {
	for name, condition := range map[string]string{"one solution": "x == 1 and y == 0", "all solutions": "x + y == 1"} {
		t.Run(name, func(t *testing.T) {
			rules := makeWalkRules(`function rules.prune() return function() local x, y = map.find("player") return ` + condition + ` end end`)
			report := analyzeBoard(t, rules, "@-$ -.-", analyze.Options{})
			assertEqual(t, "solutions", report.DescribeSolutions(), "2 moves, 2 shortest solutions")
			assertEqual(t, "redundant", report.DescribeRedundant(), "1 piece")
			assertEqual(t, "accuracy", report.DescribeAccuracy(), "exact")
			assertEqual(t, "warnings", len(report.Warnings), 1)
		})
	}
}

func TestHiddenInformationIsUsedOnlyOnRequest(t *testing.T) {
	for name, code := range map[string]string{
		"at the start": `function rules.on_start() game.hide("doodad") end`,
		"after a move": `function rules.on_turn() game.hide("doodad") end`,
	} {
		t.Run(name, func(t *testing.T) {
			report := analyzeBoard(t, makeWalkRules(code), "@-.", analyze.Options{})
			assertEqual(t, "outcome", report.Outcome, solve.GaveUp)
			assertEqual(t, "the reason is given", strings.Contains(report.DescribeAccuracy(), "hides a part of the board"), true)
			report = analyzeBoard(t, makeWalkRules(code), "@-.", analyze.Options{SeesHidden: true})
			assertEqual(t, "solutions", report.DescribeSolutions(), "2 moves, 1 shortest solution")
		})
	}
}

func TestEndlessGraphKeepsExactSolutions(t *testing.T) {
	rules := makeWalkRules(`function rules.on_turn() state.turns = (state.turns or 0) + 1 end`)
	report := analyzeBoard(t, rules, "@-.", analyze.Options{MaxSteps: 2000})
	assertEqual(t, "solutions", report.DescribeSolutions(), "2 moves, 1 shortest solution")
	assertEqual(t, "difficulty", report.Difficulty.Accuracy, analyze.Exact)
	assertEqual(t, "redundant", report.Redundant.Accuracy, analyze.Exact)
	assertEqual(t, "positions", report.PositionCount.Accuracy, analyze.LowerBound)
	assertEqual(t, "dead ends", report.DeadEndCount, analyze.Figure[int]{Accuracy: analyze.LowerBound})
}

func TestCancellationKeepsEarlierFigures(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	options := analyze.Options{OnUpdate: func(analyze.Report) { cancel() }}
	report := must.Get(analyze.MeasureLevel(ctx, startBoard(t, "", "@$-."), options))(t)
	assertEqual(t, "solutions", report.DescribeSolutions(), "2 moves")
	assertEqual(t, "accuracy", strings.HasPrefix(report.DescribeAccuracy(), "partial, as it was stopped"), true)
}

func TestScriptErrorKeepsEarlierFigures(t *testing.T) {
	rules := makeWalkRules(`function rules.on_turn() assert(map.find("player") > 0, "off the end") end`)
	report, err := analyze.MeasureLevel(t.Context(), startBoard(t, rules, "---@."), analyze.Options{})
	assertEqual(t, "the error has its moves", strings.Contains(fmt.Sprint(err), "left*3"), true)
	assertEqual(t, "solutions", report.DescribeSolutions(), "1 move, 1 shortest solution")
}

func TestUntriedAnswersProveNoDeadEnd(t *testing.T) {
	const rules = `return { on_move = function()
  for _ = 1, 20 do if game.ask("Go on?", { "Yes", "No" }) == 2 then return end end
  game.win()
end }`
	report := analyzeBoard(t, rules, "@", analyze.Options{})
	assertEqual(t, "outcome", report.Outcome, solve.GaveUp)
	assertEqual(t, "dead ends", report.DeadEndCount.Value, 0)
}

func TestClosestPositionHasMostBoxesOnGoals(t *testing.T) {
	report := analyzeBoard(t, "", "####### #$-@$.# #----.# #######", analyze.Options{})
	assertEqual(t, "outcome", report.Outcome, solve.Unsolvable)
	assertEqual(t, "closest moves", game.FormatMoves(report.Closest.Moves), "right")
}

func TestDeepestPositionReplacesClosestWithoutGoalTest(t *testing.T) {
	report := analyzeBoard(t, `return require("walk")`, "@---", analyze.Options{})
	assertEqual(t, "closest", report.DescribeClosest(), "the deepest, after 3 moves")
}

func TestEmptyHiddenLayerDoesNotLimitAnalysis(t *testing.T) {
	report := analyzeBoard(t, makeWalkRules(`function rules.on_start() game.hide("effect") end`), "@-.", analyze.Options{})
	assertEqual(t, "accuracy", report.DescribeAccuracy(), "exact")
}

func BenchmarkMeasureLevel(b *testing.B) {
	g := startBoard(b, "", "########## #--###---# #----$$$@# ##-#----## ##-##.-### ##--..-### ##########")
	for _, workerCount := range []int{1, 2} {
		b.Run(fmt.Sprint("workers=", workerCount), func(b *testing.B) {
			for b.Loop() {
				report := must.Get(analyze.MeasureLevel(b.Context(), g, analyze.Options{Workers: workerCount}))(b)
				assertEqual(b, "solved and complete", report.Outcome == solve.Solved && report.IsComplete(), true)
			}
		})
	}
}
