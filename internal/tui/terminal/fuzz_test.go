package terminal

import (
	"image"
	"strings"
	"testing"
)

// FuzzInputFilter checks that no report prevents a later key from being passed on.
func FuzzInputFilter(f *testing.F) {
	f.Add(kittyReply+"\x1b[?62;4c\x1b[?1;0;16S\x1b[6;19", ";9t\x1b[?1016;2$y\x1b[?62;4c\x1b[<0;95;-40M")
	f.Add("\x1b", "[<35;99999999999999999999;1m\x1b[?c\x1b[?S\x1b[?$y")
	f.Fuzz(func(t *testing.T, firstChunk, secondChunk string) {
		const keys = "\x1b[A\x1b[B"
		filter := inputFilter{probe: newProbe(autoProtocol), mouseCellPixels: image.Pt(9, 19)}
		filter.filterInput([]byte(firstChunk))
		filter.filterInput([]byte(secondChunk))
		if input, _ := filter.filterInput([]byte(keys)); !strings.HasSuffix(string(input), keys) {
			t.Fatalf("the keys became %q", input)
		}
	})
}
