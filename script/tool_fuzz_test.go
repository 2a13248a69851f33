package script

import (
	"strings"
	"testing"
)

// FuzzToolHeader checks that a header, which the editor lists without running the tool, has no control characters.
func FuzzToolHeader(f *testing.F) {
	f.Add(`return { title = "A\n\27[1m", help = [[b]], gesture = "rect", run = function() end }`)
	f.Add(`local tool = { ["title"] = "A" .. "B", 1 } tool.help = "c" return tool`)
	f.Fuzz(func(t *testing.T, text string) {
		header, _, err := ReadToolHeader("tool.lua", text)
		if err == nil && strings.ContainsAny(header.Title+header.Help, "\n\r\x1b") {
			t.Fatalf("the header is %#v", header)
		}
	})
}
