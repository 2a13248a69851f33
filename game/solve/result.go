package solve

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"tilery/game"
	"tilery/internal/diag"
)

// Outcome is what a search has proved. Its values appear in JSON output.
type Outcome string

// The values of [Outcome].
const (
	Solved     Outcome = "solved"
	Unsolvable Outcome = "unsolvable" // every position was tried
	GaveUp     Outcome = "gave_up"
)

// Hook is the name, in a ruleset, of an optional function or list that makes a
// search smaller. A wrong hook makes the search miss solutions.
type Hook string

// The values of [Hook].
const (
	PruneHook    Hook = "rules.prune"     // see [game.Pruner]
	IgnoreHook   Hook = "rules.ignore"    // see [game.StateCanonicalizer]
	EstimateHook Hook = "solver.estimate" // see [game.SearchHooks]
	MacrosHook   Hook = "solver.macros"   // see [game.SearchHooks]
)

// Progress measures the work of a search.
type Progress struct {
	Depth  int   // no solution has this many moves or fewer
	States int64 // distinct positions reached
	Steps  int64 // moves played
}

// Result is the verdict of a search.
type Result struct {
	Outcome Outcome
	Moves   []game.Move // the solution, if Outcome is Solved
	// Optimal is true if it is proved that no solution is shorter, provided that Hooks are correct.
	Optimal bool
	// IsAtLimit is true if a search gave up because of its context, or of a limit in its [Options].
	IsAtLimit bool
	// ClosestMoves lead to the position that came closest to a win, if there is no solution
	// and [Options.FindsClosest] is set. See [game.GoalDistance].
	ClosestMoves []game.Move
	// Note says why the search gave up, why the solution may not be a shortest
	// one, or what the outcome [Unsolvable] relies on. It may be empty.
	Note string
	// Hooks are the hooks that left positions out of the search.
	Hooks []Hook
	// Warnings describe faults that the solver found in the level: a hook that
	// rejects a winning replay, or the lack of any way to win when it gave up.
	Warnings []string
	Progress

	mapPaths []string // of the maps that the search reached
}

// noteMayBeLonger ends the note of a solution that is not optimal.
const noteMayBeLonger = ", so there may be shorter ways"

// Summary describes the result in one line, without its Moves and Warnings.
func (r Result) Summary() string {
	positions := diag.FormatCount(int(r.States), "position")
	switch {
	case r.Optimal:
		return fmt.Sprintf("solved in %s (%s)", diag.FormatCount(len(r.Moves), "move"), joinClauses(positions, describeShortestClaim(r.Hooks)))
	case r.Outcome == Solved:
		return fmt.Sprintf("solved in %s (%s)", diag.FormatCount(len(r.Moves), "move"), cmp.Or(r.Note, positions))
	case r.Outcome == Unsolvable && r.States == 0:
		return "unsolvable: " + r.Note
	case r.Outcome == Unsolvable:
		return joinClauses("unsolvable: no move wins from any of its "+positions, r.Note)
	case r.Depth > 0:
		return fmt.Sprintf("gave up, as %s: no win within %s (%s)", r.Note, diag.FormatCount(r.Depth, "move"), positions)
	}
	return "gave up, as " + r.Note
}

// describeShortestClaim says on which hooks it depends that a solution is the shortest.
func describeShortestClaim(hooks []Hook) string {
	if len(hooks) == 0 {
		return ""
	}
	return "the fewest, if " + describeCorrectHooks(hooks)
}

// describeHookReliance returns the note for an [Unsolvable] result in which hooks took part.
func describeHookReliance(hooks []Hook) string {
	if len(hooks) == 0 {
		return ""
	}
	return "this assumes that " + describeCorrectHooks(hooks)
}

func describeCorrectHooks(hooks []Hook) string {
	if len(hooks) == 1 {
		return string(hooks[0]) + " is correct"
	}
	names := make([]string, len(hooks))
	for i, hook := range hooks {
		names[i] = string(hook)
	}
	last := len(names) - 1
	return fmt.Sprintf("%s and %s are correct", strings.Join(names[:last], ", "), names[last])
}

// joinClauses joins the non-empty clauses with semicolons.
func joinClauses(clauses ...string) string {
	return strings.Join(slices.DeleteFunc(clauses, func(clause string) bool { return clause == "" }), "; ")
}
