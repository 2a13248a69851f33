package sokoban

import (
	"regexp"
	"slices"
	"strings"
)

var (
	propertyPattern = regexp.MustCompile(`(?i)^(title|author|copyright|collection|set|comment|comment[-_]end|solution|date[a-z ]*|difficulty|e-?mail|url|web ?site)\s*:\s*(.*)$`)
	// emptyRowPattern matches a board row of floor only, such as "-" or "5-".
	emptyRowPattern = regexp.MustCompile(`^[ \d()|]*[-_][-_ \d()|]*$`)
)

// textLine is a line of a collection that is not part of a board.
type textLine struct {
	raw     string
	content string // raw without a leading ";" and surrounding spaces
	// key and value are set for a property such as "Author: Name". key is in lower case.
	key, value string
	isInBlock  bool // the line follows "Comment:", up to and including "Comment-End:"
}

func parseTextLine(raw string) textLine {
	line := textLine{raw: raw, content: strings.TrimSpace(strings.TrimLeft(raw, "; \t"))}
	if !strings.Contains(raw, ":") {
		return line
	}
	if match := propertyPattern.FindStringSubmatch(line.content); match != nil {
		line.key, line.value = strings.ToLower(match[1]), match[2]
	}
	return line
}

func (l textLine) endsBlock() bool { return l.key == "comment-end" || l.key == "comment_end" }

// splitBoards returns the first maxPuzzleCount boards of text, and the sections of text
// around them: sections[i] precedes puzzles[i], and the last section follows the last board.
func splitBoards(text string, maxPuzzleCount int) (puzzles []*puzzle, sections []section) {
	lines := strings.Split(strings.ReplaceAll(text, "\u00a0", " "), "\n")
	for i, line := range lines {
		// Concatenated files have a byte order mark at the start of a line.
		lines[i] = strings.TrimRight(strings.TrimPrefix(line, "\ufeff"), " \t")
	}
	for len(lines) > 0 && lines[len(lines)-1] == "" {
		lines = lines[:len(lines)-1]
	}
	var current section
	for index := 0; index < len(lines) && len(puzzles) < maxPuzzleCount; {
		boardLength := measureBoard(lines[index:])
		boardLines := lines[index : index+boardLength]
		endsFile := index+boardLength == len(lines)
		if boardLength > 0 && !isDecoration(boardLines, endsFile) {
			puzzles = append(puzzles, &puzzle{lineNumber: index + 1, boardLines: boardLines, endsFile: endsFile})
			sections = append(sections, current)
			current = nil
			index += boardLength
			continue
		}
		textLength := max(boardLength, 1)
		for _, raw := range lines[index : index+textLength] {
			current = append(current, parseTextLine(raw))
		}
		index += textLength
		if current[len(current)-1].key == "comment" {
			block := readCommentBlock(current[len(current)-1], lines[index:])
			current = append(current, block...)
			index += len(block)
		}
	}
	return puzzles, append(sections, current)
}

// readCommentBlock returns the start of lines up to "Comment-End:", or nil if the "Comment:"
// property opener has no matching end. A block can hold text that looks like a board.
func readCommentBlock(opener textLine, lines []string) (block section) {
	for _, raw := range lines {
		line := parseTextLine(raw)
		if line.key == "comment" || opener.value != "" && isBoardLine(raw) {
			return nil
		}
		block = append(block, textLine{raw: raw, content: line.content, isInBlock: true})
		if line.endsBlock() {
			return block
		}
	}
	return nil
}

// measureBoard returns how many of lines, from the first, belong to one board.
func measureBoard(lines []string) int {
	if strings.TrimSpace(lines[0]) == "B" { // a title, although B is also a box on a goal
		return 0
	}
	length := countLeading(lines, isBoardLine)
	hasPlayer := containsPlayer(lines[:length])
	for length > 0 {
		emptyRowCount := countLeading(lines[length:], emptyRowPattern.MatchString)
		nextStart := length + emptyRowCount
		nextRows := lines[nextStart : nextStart+countLeading(lines[nextStart:], isBoardLine)]
		// Dashes between two parts that each have a player separate two boards.
		if len(nextRows) == 0 || hasPlayer && containsPlayer(nextRows) {
			break
		}
		hasPlayer = hasPlayer || containsPlayer(nextRows)
		length = nextStart + len(nextRows)
	}
	return length
}

// countLeading returns how many consecutive lines, from the first, satisfy matches.
func countLeading(lines []string, matches func(string) bool) int {
	count := 0
	for count < len(lines) && matches(lines[count]) {
		count++
	}
	return count
}

func containsPlayer(lines []string) bool {
	return slices.ContainsFunc(lines, func(line string) bool { return strings.ContainsAny(line, playerSymbols) })
}

// isDecoration reports whether boardLines are only horizontal rules of # or * in the notes.
// Walls at the end of the file are taken for a truncated board.
func isDecoration(boardLines []string, endsFile bool) bool {
	ruleSymbols := "#*"
	if endsFile {
		ruleSymbols = "*"
	}
	if len(boardLines) == 1 {
		ruleSymbols += " "
	}
	return !slices.ContainsFunc(boardLines, func(line string) bool { return strings.Trim(strings.TrimSpace(line), ruleSymbols) != "" })
}

// isBoardLine distinguishes a row, plain or run-length encoded, from a title or a note.
func isBoardLine(line string) bool {
	row := strings.Trim(line, floorSymbols+runLengthSymbols)
	if row == "" || strings.Trim(line, boardSymbols+runLengthSymbols) != "" {
		return false
	}
	if strings.Contains(line, "#") && !strings.ContainsAny(line, runLengthSymbols) {
		return true
	}
	// SOK requires a wall or a box on a goal at both ends. That excludes titles such as "#12".
	const endSymbols = "#*B"
	trimmed := strings.TrimRight(line, floorSymbols+"|)")
	return strings.ContainsAny(row[:1], endSymbols) && strings.ContainsAny(trimmed[len(trimmed)-1:], endSymbols)
}
