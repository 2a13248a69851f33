package analyze

import (
	"fmt"
	"math/big"
	"strings"

	"tilery/game/solve"
	"tilery/internal/diag"
)

// The Describe methods word the figures of a [Report] for the command line and the editor.
// A partial figure has "at least" or "at most". A figure that is missing gives "".

// qualifyCount returns the words that precede a number of this accuracy.
func (a Accuracy) qualifyCount() string {
	return [...]string{"", "", "at least ", "at most "}[a]
}

// DescribeSolutions gives the outcome, and the length and the number of the shortest solutions.
func (r Report) DescribeSolutions() string {
	moves := diag.FormatCount(len(r.Solution.Value), "move")
	switch {
	case r.Outcome == solve.Unsolvable:
		return "unsolvable"
	case r.Outcome != solve.Solved && r.MinMoveCount > 1:
		return "no win found, and none has under " + diag.FormatCount(r.MinMoveCount, "move")
	case r.Outcome != solve.Solved:
		return "no win found"
	case r.Solution.Accuracy != Exact && r.MinMoveCount > 1:
		return fmt.Sprintf("at least %d and at most %s", r.MinMoveCount, moves)
	case r.SolutionCount.Accuracy == Unknown:
		return r.Solution.Accuracy.qualifyCount() + moves
	case r.SolutionCount.Value.Cmp(big.NewInt(1)) == 0:
		return moves + ", 1 shortest solution"
	}
	return fmt.Sprintf("%s, %s shortest solutions", moves, formatLargeCount(r.SolutionCount.Value))
}

// formatLargeCount uses scientific notation for a count of over 12 digits.
func formatLargeCount(count *big.Int) string {
	if text := count.String(); len(text) <= 12 {
		return text
	}
	return "about " + new(big.Float).SetInt(count).Text('e', 1)
}

// DescribeDeadEnds gives the share of positions that are dead ends.
func (r Report) DescribeDeadEnds() string {
	deadEndCount, positionCount := r.DeadEndCount.Value, r.PositionCount.Value
	positions := diag.FormatCount(positionCount, "position")
	switch {
	case r.DeadEndCount.Accuracy == Unknown:
		return ""
	case r.DeadEndCount.Accuracy != Exact && deadEndCount == 0:
		return fmt.Sprintf("none proved among the first %s", positions)
	case r.DeadEndCount.Accuracy != Exact:
		return fmt.Sprintf("at least %d of the first %s", deadEndCount, positions)
	case deadEndCount == 0:
		return "none of " + positions
	}
	return fmt.Sprintf("%d of %s (%s)", deadEndCount, positions, r.FormatDeadEndShare())
}

// FormatDeadEndShare returns the dead ends as a percentage of the positions, which must be
// counted. It rounds to 0% or 100% only if that is exact.
func (r Report) FormatDeadEndShare() string {
	deadEndCount, positionCount := r.DeadEndCount.Value, r.PositionCount.Value
	percentage := 100 * float64(deadEndCount) / float64(positionCount)
	if deadEndCount == 0 || deadEndCount == positionCount {
		return fmt.Sprintf("%.0f%%", percentage)
	}
	return fmt.Sprintf("%.1f%%", min(max(percentage, 0.1), 99.9))
}

// DescribeFirstDeadEnd says how early a dead end can come.
func (r Report) DescribeFirstDeadEnd() string {
	if r.FirstDeadEnd.Value == nil || r.Outcome == solve.Unsolvable {
		return ""
	}
	return "after " + r.FirstDeadEnd.Accuracy.qualifyCount() + diag.FormatCount(len(r.FirstDeadEnd.Value.Moves), "move")
}

// DescribeRedundant counts the redundant pieces and walls.
func (r Report) DescribeRedundant() string {
	if r.Redundant.Accuracy == Unknown {
		return ""
	}
	countByNoun := map[string]int{}
	for _, element := range r.Redundant.Value {
		countByNoun[element.Kind()]++
	}
	var counts []string
	for _, noun := range []string{"piece", "wall"} {
		if countByNoun[noun] > 0 {
			counts = append(counts, diag.FormatCount(countByNoun[noun], noun))
		}
	}
	text := strings.Join(counts, " and ")
	if text == "" {
		text = "none"
	}
	if r.Redundant.Accuracy != Exact {
		text += fmt.Sprintf(" among the %d tested of %d", r.TestedElementCount, r.ElementCount)
	}
	return text
}

// DescribeUnvisitedCells counts the cells that no shortest solution visits.
func (r Report) DescribeUnvisitedCells() string {
	if r.UnvisitedCells.Accuracy == Unknown {
		return ""
	}
	return diag.FormatCount(r.UnvisitedCells.Value.Len(), "cell")
}

// DescribeDifficulty gives the difficulty estimate.
func (r Report) DescribeDifficulty() string {
	if r.Difficulty.Accuracy == Unknown {
		return ""
	}
	return fmt.Sprintf("%s%.1f", r.Difficulty.Accuracy.qualifyCount(), r.Difficulty.Value)
}

// DescribeAccuracy says whether all figures are exact or why not, and which hooks they rely on.
func (r Report) DescribeAccuracy() string {
	text := "exact"
	if !r.IsComplete() {
		text = "partial, as " + strings.Join(r.Notes, ", and ")
	}
	return text + describeHooks(r.Hooks)
}

// describeHooks returns a clause that names hooks, to append to a claim that relies on them.
func describeHooks(hooks []solve.Hook) string {
	if len(hooks) == 0 {
		return ""
	}
	names := make([]string, len(hooks))
	for i, hook := range hooks {
		names[i] = string(hook)
	}
	last := len(names) - 1
	if last == 0 {
		return "; this relies on " + names[0]
	}
	return "; this relies on " + strings.Join(names[:last], ", ") + " and " + names[last]
}

// DescribeClosest says when the closest position comes.
func (r Report) DescribeClosest() string {
	switch {
	case r.Closest == nil:
		return ""
	case len(r.Closest.Moves) == 0:
		return "the start"
	case r.IsClosestByDepth:
		return "the deepest, after " + diag.FormatCount(len(r.Closest.Moves), "move")
	}
	return "after " + diag.FormatCount(len(r.Closest.Moves), "move")
}
