package linemerge_test

import (
	"strings"
	"testing"

	"tilery/internal/linemerge"
)

// splitLetters returns a text with a line for each of letters.
func splitLetters(letters string) string {
	return strings.TrimPrefix(strings.ReplaceAll(letters, "", "\n"), "\n")
}

func TestMergeText(t *testing.T) {
	for name, test := range map[string]struct{ ours, theirs, preferringOurs, preferringTheirs, united string }{
		"separate changes":          {"Xabcd", "abc", "Xabc", "Xabc", "Xabc"},
		"adjacent replacements":     {"aXcd", "abYd", "aXYd", "aXYd", "aXYd"},
		"the same change":           {"aXcd", "aXcdY", "aXcdY", "aXcdY", "aXcdY"},
		"one line":                  {"aXcd", "aYcZ", "aXcZ", "aYcZ", "aXYcZ"},
		"insertions at one index":   {"abXcd", "abYcd", "abXcd", "abYcd", "abXYcd"},
		"an insertion at a removal": {"abXcd", "abd", "abXcd", "abd", "abXcd"},
		"a removal of everything":   {"", "abcX", "", "abcX", "abcX"},
	} {
		t.Run(name, func(t *testing.T) {
			base, ours, theirs := splitLetters("abcd"), splitLetters(test.ours), splitLetters(test.theirs)
			preferringOurs, preferringTheirs := linemerge.MergeText(base, ours, theirs)
			actual := [3]string{preferringOurs, preferringTheirs, linemerge.UniteText(base, ours, theirs)}
			expected := [3]string{splitLetters(test.preferringOurs), splitLetters(test.preferringTheirs), splitLetters(test.united)}
			if actual != expected {
				t.Errorf("got %q, expected %q", actual, expected)
			}
		})
	}
}
