package sokoban

import (
	"regexp"
	"slices"
	"strings"
)

var (
	// movesPattern matches a line of a saved game, which needs at least one direction.
	movesPattern = regexp.MustCompile(`(?i)^[\d()\[\]{}* ]*[lurd][lurd\d()\[\]{}* ]*$`)
	// headingPattern matches a line that starts a numbered level, such as "Level 3" or "#12 'Name'".
	headingPattern = regexp.MustCompile(`(?i)^(?:(?:level|puzzle|maze|screen|no\.?)\s*#?\s*\d+\b.*|#?\s*\d+\.?(?:\s+['"].*)?)$`)
)

// isSeparator reports whether the line ends a paragraph: it is blank, a horizontal rule,
// or a "::" comment.
func (l textLine) isSeparator() bool {
	return !l.isInBlock && (strings.Trim(l.content, "-_=*#~ ") == "" || l.isFileComment())
}

func (l textLine) isFileComment() bool { return strings.HasPrefix(l.raw, "::") }
func (l textLine) isComment() bool     { return strings.HasPrefix(strings.TrimSpace(l.raw), ";") }
func (l textLine) isQuoted() bool      { return strings.HasPrefix(l.content, "'") }
func (l textLine) isHeading() bool     { return !l.isInBlock && headingPattern.MatchString(l.content) }
func (l textLine) isMoves() bool       { return !l.isInBlock && movesPattern.MatchString(l.raw) }

// isPlainText reports whether the line is free text, which can be a title.
func (l textLine) isPlainText() bool { return l.key == "" && !l.isInBlock && !l.isSeparator() }

// section is consecutive lines of text, such as those between two boards.
type section []textLine

// paragraph is a run of lines with no separator, as a half-open range of a section.
type paragraph struct{ start, end int }

func (s section) listParagraphs() (paragraphs []paragraph) {
	for index, line := range s {
		switch {
		case line.isSeparator():
		case index > 0 && !s[index-1].isSeparator():
			paragraphs[len(paragraphs)-1].end++
		default:
			paragraphs = append(paragraphs, paragraph{index, index + 1})
		}
	}
	return paragraphs
}

// findLastParagraph returns the last paragraph and its lines, which are nil if there is none.
func (s section) findLastParagraph() (paragraph, section) {
	paragraphs := s.listParagraphs()
	if len(paragraphs) == 0 {
		return paragraph{}, nil
	}
	last := paragraphs[len(paragraphs)-1]
	return last, s[last.start:last.end]
}

// isTitleLine reports whether s is a single line of free text.
func (s section) isTitleLine() bool { return len(s) == 1 && s[0].isPlainText() }

// trimSavedGames returns the lines before the first saved game. The properties after its
// moves describe that game, not the puzzle.
func (s section) trimSavedGames() section {
	if index := slices.IndexFunc(s, textLine.isMoves); index >= 0 {
		return s[:index]
	}
	return s
}

// findProperty returns the index of the first property with key and a value, or -1.
func (s section) findProperty(key string) int {
	return slices.IndexFunc(s, func(line textLine) bool { return line.key == key && line.value != "" })
}

func (s section) hasProperty(key string) bool { return s.findProperty(key) >= 0 }

// takeLine removes the line at index from s, and returns it.
func (s *section) takeLine(index int) textLine {
	line := (*s)[index]
	*s = slices.Concat((*s)[:index], (*s)[index+1:])
	return line
}

// takeProperty removes the property with the first of keys that s has, and returns its value.
func (s *section) takeProperty(keys ...string) string {
	for _, key := range keys {
		if index := s.findProperty(key); index >= 0 {
			return s.takeLine(index).value
		}
	}
	return ""
}

// trimBlankLines returns s without the blank lines at its start and end.
func (s section) trimBlankLines() section {
	for len(s) > 0 && s[0].content == "" {
		s = s[1:]
	}
	for len(s) > 0 && s[len(s)-1].content == "" {
		s = s[:len(s)-1]
	}
	return s
}

// joinLines returns the lines as they are in the file.
func (s section) joinLines() string {
	var lines []string
	for _, line := range s {
		lines = append(lines, line.raw)
	}
	return strings.TrimSpace(strings.Join(lines, "\n"))
}
