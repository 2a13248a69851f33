// Package linemerge is the three-way merge of sequences of lines. It imports no other package of this module.
package linemerge

import (
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff/lcs"
)

// Range is the lines from Start up to, but not including, End.
type Range struct{ Start, End int }

// Region is a part of the base, with its lines in each of the two versions.
type Region struct {
	Base, Ours, Theirs Range
	// IsChangedByOurs and IsChangedByTheirs are both set only for a conflict.
	// An equal change on both sides counts as ours.
	IsChangedByOurs, IsChangedByTheirs bool
}

// IsConflict reports whether the two sides changed the region differently.
func (r Region) IsConflict() bool { return r.IsChangedByOurs && r.IsChangedByTheirs }

// side is the state of FindRegions for one version.
type side struct {
	hunks  []lcs.Diff // those that are in no region yet
	offset int        // from a line of the base that follows the consumed hunks to that line in this version
}

// FindRegions divides the versions into consecutive regions. Changes to adjacent lines are
// in separate regions only if neither changes the number of lines.
func FindRegions(base, ours, theirs []string) (regions []Region) {
	ourSide, theirSide := &side{hunks: lcs.DiffLines(base, ours)}, &side{hunks: lcs.DiffLines(base, theirs)}
	findNextSide := func() *side {
		if len(theirSide.hunks) == 0 || len(ourSide.hunks) > 0 && ourSide.hunks[0].Start <= theirSide.hunks[0].Start {
			return ourSide
		}
		return theirSide
	}
	for end := 0; ; {
		next, start := findNextSide(), len(base)
		if len(next.hunks) > 0 {
			start = next.hunks[0].Start
		}
		regions = append(regions, Region{Base: Range{end, start}, Ours: ourSide.translateRange(end, start), Theirs: theirSide.translateRange(end, start)})
		if len(next.hunks) == 0 {
			return regions
		}
		region := Region{Ours: ourSide.translateRange(start, start), Theirs: theirSide.translateRange(start, start)}
		end = start
		for isLengthChanged := true; len(next.hunks) > 0; next = findNextSide() {
			hunk := next.hunks[0]
			changesLength := hunk.End-hunk.Start != hunk.ReplEnd-hunk.ReplStart
			if hunk.Start > end || hunk.Start == end && !isLengthChanged && !changesLength {
				break
			}
			end, isLengthChanged = max(end, hunk.End), changesLength
			next.hunks, next.offset = next.hunks[1:], hunk.ReplEnd-hunk.End
		}
		region.Base = Range{start, end}
		region.Ours.End, region.Theirs.End = end+ourSide.offset, end+theirSide.offset
		ourLines, theirLines := SelectRange(ours, region.Ours), SelectRange(theirs, region.Theirs)
		region.IsChangedByOurs = !slices.Equal(ourLines, base[start:end])
		region.IsChangedByTheirs = !slices.Equal(theirLines, base[start:end]) && !slices.Equal(theirLines, ourLines)
		regions = append(regions, region)
	}
}

func (s *side) translateRange(start, end int) Range { return Range{start + s.offset, end + s.offset} }

// SelectRange returns the elements of lines that are in r.
func SelectRange[T any](lines []T, r Range) []T { return lines[r.Start:r.End] }

// MergeText merges the changes from base to ours and to theirs. The results differ only
// where the changes conflict: there the first has our lines, and the second has theirs.
func MergeText(base, ours, theirs string) (preferringOurs, preferringTheirs string) {
	return mergeLines(base, ours, theirs, func(ourLines, _ []string) []string { return ourLines }),
		mergeLines(base, ours, theirs, func(_, theirLines []string) []string { return theirLines })
}

// UniteText is like [MergeText], but resolves a conflict with our lines, followed by the other lines of theirs.
func UniteText(base, ours, theirs string) string {
	return mergeLines(base, ours, theirs, func(ourLines, theirLines []string) []string {
		isOurs := make(map[string]bool, len(ourLines))
		for _, line := range ourLines {
			isOurs[line] = true
		}
		return slices.Concat(ourLines, slices.DeleteFunc(slices.Clone(theirLines), func(line string) bool { return isOurs[line] }))
	})
}

func mergeLines(base, ours, theirs string, resolveConflict func(ourLines, theirLines []string) []string) string {
	ourLines, theirLines := slices.Collect(strings.Lines(ours)), slices.Collect(strings.Lines(theirs))
	var merged []string
	for _, region := range FindRegions(slices.Collect(strings.Lines(base)), ourLines, theirLines) {
		lines := SelectRange(ourLines, region.Ours)
		if region.IsConflict() {
			lines = resolveConflict(lines, SelectRange(theirLines, region.Theirs))
		} else if region.IsChangedByTheirs {
			lines = SelectRange(theirLines, region.Theirs)
		}
		merged = append(merged, lines...)
	}
	return strings.Join(merged, "")
}
