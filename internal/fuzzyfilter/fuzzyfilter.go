// Package fuzzyfilter selects and ranks the items of a list that match a typed
// query. It imports no other package of this module.
package fuzzyfilter

import (
	"cmp"
	"slices"
	"strings"

	"github.com/sahilm/fuzzy"
)

// Filter returns a new slice of the items that match query, ignoring letter case.
// getText returns the two texts of an item. The result has, in this order, the
// items whose label
//   - equals query,
//   - starts with query,
//   - contains query,
//   - has the characters of query as a subsequence,
//
// and then those that have each word of query in their label or detail. Ties keep
// their order. A blank query matches all items.
func Filter[T any](items []T, query string, getText func(T) (label, detail string)) []T {
	query = strings.ToLower(strings.TrimSpace(query))
	if query == "" {
		return slices.Clone(items)
	}
	labels := make([]string, len(items))
	for i, item := range items {
		label, _ := getText(item)
		labels[i] = strings.ToLower(label)
	}
	var matches []T
	isMatched := make([]bool, len(items))
	for _, match := range rankLabels(labels, query) {
		matches = append(matches, items[match.index])
		isMatched[match.index] = true
	}
	words := strings.Fields(query)
	for i, item := range items {
		if isMatched[i] {
			continue
		}
		_, detail := getText(item)
		detail = strings.ToLower(detail)
		isMissing := func(word string) bool { return !strings.Contains(labels[i], word) && !strings.Contains(detail, word) }
		if !slices.ContainsFunc(words, isMissing) {
			matches = append(matches, item)
		}
	}
	return matches
}

// matchKind is how a label matches a query. A lower value ranks higher.
type matchKind int

const (
	exactMatch matchKind = iota
	prefixMatch
	substringMatch
	subsequenceMatch
)

type labelMatch struct {
	kind         matchKind
	score, index int
}

// rankLabels returns the labels that have query as a subsequence, best first.
func rankLabels(labels []string, query string) []labelMatch {
	var matches []labelMatch
	for _, match := range fuzzy.FindNoSort(strings.ReplaceAll(query, " ", ""), labels) {
		matches = append(matches, labelMatch{classifyMatch(match.Str, query), match.Score, match.Index})
	}
	slices.SortFunc(matches, func(a, b labelMatch) int {
		return cmp.Or(cmp.Compare(a.kind, b.kind), cmp.Compare(b.score, a.score), cmp.Compare(a.index, b.index))
	})
	return matches
}

func classifyMatch(label, query string) matchKind {
	switch {
	case label == query:
		return exactMatch
	case strings.HasPrefix(label, query):
		return prefixMatch
	case strings.Contains(label, query):
		return substringMatch
	}
	return subsequenceMatch
}
