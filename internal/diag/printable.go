package diag

import (
	"strings"
	"unicode"
)

// SanitizeText returns text that is safe to write to a terminal. It replaces control characters,
// bidirectional controls and invalid bytes with U+FFFD, and keeps tabs and line feeds.
func SanitizeText(text string) string {
	return strings.Map(func(r rune) rune {
		if r != '\n' && r != '\t' && (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)) {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

// SanitizeLine is [SanitizeText], but replaces tabs and line feeds with spaces.
func SanitizeLine(text string) string {
	return strings.Map(func(r rune) rune {
		if r == '\n' || r == '\t' {
			return ' '
		}
		return r
	}, SanitizeText(text))
}
