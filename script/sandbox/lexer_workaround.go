package sandbox

import "strings"

// normalizeSeparators replaces the text between tokens that Lua 5.1 accepts and
// gopher-lua's lexer rejects: form feeds, vertical tabs, and line comments that
// start like a long bracket, as in "--[=== title". Lines and columns stay the same.
func normalizeSeparators(text string) string {
	if !strings.ContainsAny(text, "\f\v") && !strings.Contains(text, "--[=") {
		return text
	}
	normalized := []byte(text)
	for i := 0; i < len(text); {
		rest := text[i:]
		length := 1
		switch {
		case rest[0] == '\f' || rest[0] == '\v':
			normalized[i] = ' '
		case rest[0] == '"' || rest[0] == '\'':
			length = measureQuotedString(rest)
		case rest[0] == '[':
			length = max(measureLongBracket(rest), 1)
		case strings.HasPrefix(rest, "--"):
			length = 2 + measureLongBracket(rest[2:])
			if length == 2 {
				length = measureLine(rest)
				if strings.HasPrefix(rest, "--[") {
					normalized[i+2] = ' '
				}
			}
		}
		i += length
	}
	return string(normalized)
}

// measureLine returns the length of the first line of text, without its line break.
func measureLine(text string) int {
	if length := strings.IndexAny(text, "\r\n"); length >= 0 {
		return length
	}
	return len(text)
}

// measureQuotedString returns the length of the string literal that starts text.
func measureQuotedString(text string) int {
	for i := 1; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case text[0]:
			return i + 1
		}
	}
	return len(text)
}

// measureLongBracket returns the length of the [[...]] or [=[...]=] that starts
// text, or 0 if none does.
func measureLongBracket(text string) int {
	afterBracket, hasBracket := strings.CutPrefix(text, "[")
	body, isOpened := strings.CutPrefix(strings.TrimLeft(afterBracket, "="), "[")
	if !hasBracket || !isOpened {
		return 0
	}
	level := len(afterBracket) - len(body) - 1
	_, afterClose, _ := strings.Cut(body, "]"+afterBracket[:level]+"]")
	return len(text) - len(afterClose)
}
