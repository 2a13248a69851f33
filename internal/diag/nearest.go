package diag

import (
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// maxWordLength bounds the cost of the edit distance. Longer words get no suggestion.
const maxWordLength = 64

// ClosestMatch returns the known word with the smallest edit distance to word, or ""
// if none is close. The order of known does not matter.
func ClosestMatch(word string, known []string) string {
	if len(word) > maxWordLength {
		return ""
	}
	best, limit := "", min(max((len(word)+1)/3, 1), 3)
	for _, candidate := range known {
		if len(candidate) > maxWordLength {
			continue
		}
		distance := levenshtein.ComputeDistance(strings.ToLower(word), strings.ToLower(candidate))
		if distance == 2 && IsAnagram(word, candidate) {
			distance = 1 // a transposition counts as one edit
		}
		if distance < len(candidate) && (distance < limit || distance == limit && (best == "" || candidate < best)) {
			best, limit = candidate, distance
		}
	}
	return best
}

// IsAnagram reports whether two words differ at most in case and in the order of their letters.
func IsAnagram(a, b string) bool {
	sorted := func(word string) []byte { return slices.Sorted(slices.Values([]byte(strings.ToLower(word)))) }
	return slices.Equal(sorted(a), sorted(b))
}

// FormatUnknownName returns the message for an unknown name, such as `unknown tile "wal"; did you
// mean "wall"?`. If no known name is close and there are at most 12, it lists them.
func FormatUnknownName(kind, word string, known []string) string {
	s := fmt.Sprintf("unknown %s %.64q", kind, word)
	if closest := ClosestMatch(word, known); closest != "" {
		return fmt.Sprintf("%s; did you mean %q?", s, closest)
	}
	if len(known) == 0 || len(known) > 12 {
		return s
	}
	return s + "; expected one of " + strings.Join(slices.Sorted(slices.Values(known)), ", ")
}
