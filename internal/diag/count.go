package diag

import "fmt"

// FormatCount returns count and noun, with a plural "s" unless count is 1: "1 turn", "2 turns".
func FormatCount(count int, noun string) string {
	if count == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", count, noun)
}
