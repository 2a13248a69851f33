package sokoban

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

// The SOK format gives all text between two boards to the first, except a title line:
// the last line, if it stands alone. Many collections instead put all of a puzzle's text
// above its board, or its title below. Where the spacing does not decide, the text before
// the first board and after the last one shows which convention a file follows.

// savedGameTitlePattern matches the usual titles of saved games.
var savedGameTitlePattern = regexp.MustCompile(`(?i)solution|saved|snapshot|best|moves`)

// layout is the convention that a collection follows.
type layout struct {
	titlesBelow     bool // the first line after each board is its title
	notesAbove      bool // the paragraph before each board belongs to it
	endsWithNotes   bool // the last board is followed by notes
	firstHasHeading bool // the first board is preceded by a title line
}

// assignText distributes sections, as splitBoards returns them, to puzzles and their collection.
// Every line that does not become a title or an author is kept in the notes or the credits.
func assignText(puzzles []*puzzle, sections []section) *collection {
	fileLayout := detectLayout(sections)
	// starts[i] is the index in sections[i] at which the text above puzzles[i] starts.
	starts := make([]int, len(sections))
	starts[len(puzzles)] = len(sections[len(puzzles)])
	hasNotesAbove := false
	for i := 1; i < len(puzzles); i++ {
		starts[i] = fileLayout.findPuzzleStart(sections[i])
		_, lines := sections[i][starts[i]:].findLastParagraph()
		hasNotesAbove = hasNotesAbove || lines != nil && !lines.isTitleLine()
	}
	starts[0] = fileLayout.findFirstPuzzleStart(sections, hasNotesAbove)
	for i, p := range puzzles {
		p.assignNotes(sections[i][starts[i]:], sections[i+1][:starts[i+1]], fileLayout.titlesBelow)
	}
	c := parseHeader(sections[0][:starts[0]])
	c.puzzles = puzzles
	if len(puzzles) == 1 && sections[0].findProperty("title") >= starts[0] {
		// The properties at the top of a file of one puzzle describe both.
		c.name, c.author = cmp.Or(c.name, puzzles[0].title), cmp.Or(c.author, puzzles[0].author)
	}
	return c
}

func detectLayout(sections []section) layout {
	last := len(sections) - 1
	_, firstAbove := sections[0].findLastParagraph()
	finalNotes := sections[last].trimSavedGames()
	result := layout{
		titlesBelow:     hasTitlesBelow(sections),
		firstHasHeading: firstAbove.isTitleLine(),
		endsWithNotes:   finalNotes.hasProperty("title") || finalNotes.hasProperty("author"),
	}
	if len(finalNotes) == len(sections[last]) && len(finalNotes.listParagraphs()) > 0 {
		// Free text that is set apart from the board may be the file's footer.
		result.endsWithNotes = result.endsWithNotes || !finalNotes[0].isSeparator()
	}
	if result.endsWithNotes || firstAbove == nil || result.firstHasHeading {
		return result
	}
	allHaveNotes, anyHasTitle := true, false
	for _, s := range sections[1:last] {
		position, lines := s.findLastParagraph()
		adjoinsOnlyPrevious := position.start == 0 && position.end < len(s)
		allHaveNotes = allHaveNotes && lines != nil && !lines.isTitleLine() && !adjoinsOnlyPrevious
		anyHasTitle = anyHasTitle || lines.hasProperty("title") && !adjoinsOnlyPrevious
	}
	result.notesAbove = last > 1 && (allHaveNotes || anyHasTitle && firstAbove.hasProperty("title"))
	return result
}

// hasTitlesBelow reports whether every board is followed by a title line, all spaced alike,
// and the line before the first board is not a better title for it.
func hasTitlesBelow(sections []section) bool {
	finalSection := sections[len(sections)-1]
	finalPosition, finalLines := finalSection.findLastParagraph()
	for _, s := range sections[1:] {
		paragraphs := s.listParagraphs()
		if len(paragraphs) != 1 || (paragraphs[0].start == 0) != (finalPosition.start == 0) {
			return false
		}
		lines := s[paragraphs[0].start:paragraphs[0].end]
		if !lines[0].isPlainText() || lines[0].isMoves() || len(lines) > 1 && !lines[0].isHeading() {
			return false
		}
	}
	finalTitle, hasSeveralBoards := finalLines[0], len(sections) > 2
	position, above := sections[0].findLastParagraph()
	switch {
	case above == nil:
		return hasSeveralBoards || finalTitle.isHeading() || finalTitle.isComment() || finalTitle.isQuoted()
	case above[0].isHeading() || above.hasProperty("title") && !hasSeveralBoards:
		return false
	default:
		return finalTitle.isHeading() || hasSeveralBoards && finalPosition.start == 0 && position.end < len(sections[0])
	}
}

// findPuzzleStart returns the index at which the text of the next puzzle starts in s,
// a section between two boards.
func (l layout) findPuzzleStart(s section) int {
	position, lines := s.findLastParagraph()
	if lines == nil || l.titlesBelow {
		return len(s)
	}
	adjoinsPrevious, adjoinsNext := position.start == 0, position.end == len(s)
	if lines.isTitleLine() {
		isNote := adjoinsPrevious && !adjoinsNext && l.endsWithNotes
		if isNote || l.isSavedGame(s, position.start) {
			return len(s)
		}
		return position.start
	}
	if !slices.ContainsFunc(lines, textLine.isMoves) {
		isComment := lines[0].isComment() && !l.endsWithNotes
		if !adjoinsPrevious && (adjoinsNext || lines[0].isHeading() || l.notesAbove || isComment) {
			return includeHeading(s, position.start, 1)
		}
		if adjoinsPrevious && adjoinsNext && l.notesAbove {
			return 0
		}
	}
	return findTrailingTitle(s, position)
}

// isSavedGame reports whether the single line at index, the last paragraph of s, is the
// moves of a saved game. A short line such as "D" or "Lull" can also be a title.
func (l layout) isSavedGame(s section, index int) bool {
	const minUnambiguousLength = 8
	if !s[index].isMoves() {
		return false
	}
	_, previous := s[:index].findLastParagraph()
	followsTitle := previous.isTitleLine() && savedGameTitlePattern.MatchString(previous[0].content)
	return len(s[index].content) >= minUnambiguousLength || followsTitle || !l.firstHasHeading
}

// findFirstPuzzleStart returns the index in sections[0] at which the file's header ends.
// hasNotesAbove is true if a later puzzle has more than a title line above its board.
func (l layout) findFirstPuzzleStart(sections []section, hasNotesAbove bool) int {
	s := sections[0]
	position, lines := s.findLastParagraph()
	if lines == nil || l.titlesBelow {
		return len(s)
	}
	if lines.isTitleLine() || lines[0].isHeading() {
		return position.start
	}
	// A paragraph can hold the collection's properties and then the puzzle's.
	isCollectionName := func(line textLine) bool { return line.key == "collection" || line.key == "set" || line.key == "title" }
	nameIndex := slices.IndexFunc(lines, isCollectionName)
	titleIndex := lines[nameIndex+1:].findProperty("title")
	namesCollection := nameIndex >= 0 && (lines[nameIndex].key != "title" || titleIndex >= 0)

	isOnlyPuzzle := len(sections) == 2
	adjoinsBoard, hasTitle := position.end == len(s), lines.hasProperty("title")
	var belongsToPuzzle bool
	switch {
	case l.notesAbove:
		belongsToPuzzle = true
	case hasNotesAbove:
		belongsToPuzzle = adjoinsBoard || hasTitle
	case hasTitle:
		isTitledBelow := sections[1].trimSavedGames().hasProperty("title")
		belongsToPuzzle = !isTitledBelow && (isOnlyPuzzle || adjoinsBoard && position.start > 0)
	}
	switch {
	case belongsToPuzzle && !namesCollection:
		return includeHeading(s, position.start, 0)
	case belongsToPuzzle && titleIndex >= 0:
		return position.start + nameIndex + 1 + titleIndex
	default:
		return findTrailingTitle(s, position)
	}
}

// includeHeading returns the index of a heading that stands alone before the paragraph at
// start, if that index is at least minIndex. Otherwise it returns start.
func includeHeading(s section, start, minIndex int) int {
	position, lines := s[:start].findLastParagraph()
	if lines.isTitleLine() && lines[0].isHeading() && position.start >= minIndex && !s[start].isHeading() {
		return position.start
	}
	return start
}

// findTrailingTitle returns the index of a title at the end of the last paragraph of s,
// whose other lines belong to the preceding text, or len(s) if there is none.
func findTrailingTitle(s section, last paragraph) int {
	index := last.end - 1
	if index > last.start && s[index].isQuoted() && s[index-1].isHeading() {
		return index - 1
	}
	if index == last.start || !s[index].isPlainText() {
		return len(s)
	}
	startsComment := s[index].isComment() && !s[index-1].isComment()
	if startsComment || s[index].isHeading() && !s[index-1].isMoves() {
		return index
	}
	return len(s)
}

// assignNotes sets the puzzle's title, author and notes from the text above and below its board.
func (p *puzzle) assignNotes(above, below section, isTitleBelow bool) {
	notes := below.trimSavedGames()
	savedGames := below[len(notes):]
	titleSource := &above
	if isTitleBelow {
		titleSource = &notes
	}
	titleIndex := slices.IndexFunc(*titleSource, textLine.isPlainText)
	hasTitleProperty := above.hasProperty("title") || notes.hasProperty("title")
	if titleIndex >= 0 {
		p.heading = titleSource.takeLine(titleIndex).content
		// Some collections have a number, and then a name in quotes.
		quotedIndex := slices.IndexFunc(*titleSource, func(line textLine) bool { return line.isPlainText() && line.isQuoted() })
		if quotedIndex >= 0 && !hasTitleProperty {
			p.heading += " " + titleSource.takeLine(quotedIndex).content
		}
	}
	notes = slices.Concat(above.trimBlankLines(), notes)
	p.title = notes.takeProperty("title")
	p.author = notes.takeProperty("author")
	if p.title == "" {
		p.title, p.heading = p.heading, ""
	}
	p.notes = slices.Concat(notes, savedGames).trimBlankLines().joinLines()
}

// parseHeader returns a collection with the text that precedes the first puzzle.
func parseHeader(header section) *collection {
	c := &collection{}
	c.name = header.takeProperty("collection", "set", "title")
	c.author = header.takeProperty("author")
	if index := header.findProperty("copyright"); c.author == "" && index >= 0 {
		c.author = header[index].value
	}
	var credits, fileComments []string
	for _, line := range header {
		if line.isFileComment() {
			fileComments = append(fileComments, line.raw)
		} else {
			credits = append(credits, line.content)
		}
	}
	c.credits = strings.TrimSpace(strings.Join(credits, "\n"))
	c.fileComments = strings.Join(fileComments, "\n")
	return c
}
