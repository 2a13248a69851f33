package linemerge_test

import (
	"testing"

	"tilery/internal/linemerge"
)

// FuzzMergeText checks that a merge with an unchanged or an equal side gives the other side.
func FuzzMergeText(f *testing.F) {
	f.Add("a\nb\nc\n", "a\nX\nc", "b\nc\nY\n")
	f.Fuzz(func(t *testing.T, base, ours, theirs string) {
		linemerge.UniteText(base, ours, theirs)
		for _, sides := range [][2]string{{ours, base}, {base, ours}, {ours, ours}} {
			preferringOurs, preferringTheirs := linemerge.MergeText(base, sides[0], sides[1])
			if preferringOurs != ours || preferringTheirs != ours {
				t.Fatalf("merging %q gives %q and %q, expected %q", sides, preferringOurs, preferringTheirs, ours)
			}
		}
	})
}
