//go:build unix

package main

import "testing"

func TestLongGeneratingShowsProgress(t *testing.T) {
	startOnTerminal(t, t.TempDir(), "generate", "caves", "--size", "1024x1024", "--count", "9999", "--force", "-o", "cave.yaml").waitForText(" of 9999, ")
}
