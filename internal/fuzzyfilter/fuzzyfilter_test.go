package fuzzyfilter_test

import (
	"strings"
	"testing"

	"tilery/internal/fuzzyfilter"
)

func splitItem(item string) (label, detail string) {
	label, detail, _ = strings.Cut(item, ": ")
	return label, detail
}

func TestFilterRanksMatches(t *testing.T) {
	items := []string{
		"w_a_l_l", "seawall", "Wallflower", "wall", "rampart: a wall that joins", "water: blue all over",
		"level-1", "level-2", "level-3", "tile-new: Make one",
	}
	for query, expected := range map[string]string{
		" WALL ":     "wall Wallflower seawall w_a_l_l rampart",
		"lvl":        "level-1 level-2 level-3",
		"tile new":   "tile-new",
		"joins wall": "rampart",
		"make tile":  "tile-new",
		"blr":        "",
		"界\x00":      "",
	} {
		var labels []string
		for _, item := range fuzzyfilter.Filter(items, query, splitItem) {
			label, _ := splitItem(item)
			labels = append(labels, label)
		}
		if actual := strings.Join(labels, " "); actual != expected {
			t.Errorf("query %q matches %q, expected %q", query, actual, expected)
		}
	}
}

func TestFilterAcceptsControlCharactersAndInvalidUTF8(t *testing.T) {
	items := []string{"a", "a\x00", "\x00a", "aa\x00a", "İ", "\xff", "界a", ""}
	for _, query := range items {
		if len(fuzzyfilter.Filter(items, query, splitItem)) == 0 {
			t.Errorf("query %q does not match the identical label", query)
		}
	}
}
