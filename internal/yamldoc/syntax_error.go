package yamldoc

import (
	"regexp"
	"sort"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"

	"tilery/internal/diag"
)

var (
	libraryErrorFormat = regexp.MustCompile(`(?s)^yaml: (?:line (\d+): )?(.*)`)
	conflictMarker     = regexp.MustCompile(`^(<{7}|={7}|>{7})( |$)`)
	partlyQuotedValue  = regexp.MustCompile(`: +("[^"]*" *[^ #,}]|'[^']*'[a-z])`)
	unquotedHash       = regexp.MustCompile(`[{\[,:] *#`)
	unquotedSymbol     = regexp.MustCompile("(^ *|[{\\[,:] *)[@%`*&!|>,?-]+ *([:,}]|$)")
	unsupportedAnchor  = regexp.MustCompile(`[:-] +&[\w-]*[^\w\s,\]}-]`)
)

// checkConflictMarkers returns an error if a line of text is one of git's conflict markers.
func checkConflictMarkers(fileName, text string) error {
	lineNumber := 0
	for line := range strings.Lines(text) {
		lineNumber++
		if strings.IndexByte("<=>", line[0]) >= 0 && conflictMarker.MatchString(strings.TrimSuffix(line, "\n")) {
			return diag.Errorf(diag.Pos{File: fileName, Line: lineNumber, Column: 1}, "this is a conflict marker of git's line merge; "+
				"to merge by cell and key instead, run `tilery merge --install` and then `git checkout --merge` on this file")
		}
	}
	return nil
}

// newSyntaxError converts libraryErr, the result of parsing text, to an error
// with a position and a likely remedy.
func newSyntaxError(fileName, text string, libraryErr error) error {
	match := libraryErrorFormat.FindStringSubmatch(libraryErr.Error())
	if match == nil {
		return diag.Errorf(diag.Pos{File: fileName}, "%v", libraryErr)
	}
	reportedLine, _ := strconv.Atoi(match[1])
	problem := match[2]
	if strings.Contains(problem, "exceeded max depth") {
		return newTooDeepError(diag.Pos{File: fileName, Line: max(reportedLine, 1)})
	}
	lineStart := locateErrorLine(text, libraryErr, reportedLine)
	// If a comment hides a closing bracket, the library fails on the next line.
	previousLineStart := findLineStart(text, max(lineStart-1, 0))
	if strings.Contains(problem, "expected ','") && unquotedHash.MatchString(text[previousLineStart:lineStart]) {
		lineStart = previousLineStart
	}
	contentStart := len(text) - len(strings.TrimLeft(text[lineStart:], " \t"))
	remedy := suggestRemedy(text, lineStart, problem)
	return diag.Errorf(offsetToPos(fileName, text, contentStart), "this is not valid YAML (%s); %s", problem, remedy)
}

// suggestRemedy guesses the mistake that caused problem, the library's message, in the line at lineStart.
func suggestRemedy(text string, lineStart int, problem string) string {
	line := strings.TrimSuffix(text[lineStart:findLineEnd(text, lineStart)], "\n")
	previousLine := text[findLineStart(text, max(lineStart-1, 0)):lineStart]
	content := strings.TrimLeft(line, " \t")
	indentation := line[:len(line)-len(content)]
	switch {
	case strings.Contains(problem, "incompatible YAML document"):
		return "the %YAML directive must name version 1.1 or 1.2"
	case strings.HasPrefix(previousLine, "%") && !strings.HasPrefix(line, "---"):
		return "add a --- line after the % directives"
	case strings.Contains(indentation, "\t"):
		return "indent with spaces, not tabs"
	case strings.Contains(previousLine+line, "\u00a0"):
		return "replace the no-break space (U+00A0) on or just above this line with a plain space"
	case strings.HasPrefix(line, "```"):
		return "remove the ``` lines, which are Markdown"
	case strings.HasPrefix(content, "//"):
		return "a comment starts with #"
	case isUnindentedBlockContent(text, lineStart):
		return "indent the lines below a | more than its key"
	case strings.Contains(problem, "escape"):
		return `a backslash needs single quotes, as in '\'`
	case strings.Contains(problem, "end of stream"):
		return "close the quotes that open here"
	case unquotedHash.MatchString(line):
		return `an unquoted # starts a comment; write it in quotes, as in "#"`
	case unquotedSymbol.MatchString(line):
		return `write symbols in quotes, as in "@"`
	case unsupportedAnchor.MatchString(line):
		return "use only ASCII letters, digits, - and _ in the name of an anchor"
	case strings.Contains(problem, "expected ','"):
		return "close the bracket, or add a comma"
	case strings.Contains(line, "on_"):
		return "write | after the key, and the script on the lines below"
	case partlyQuotedValue.MatchString(line):
		return "for text that contains quotes, write | after the key, and the text on the lines below"
	}
	return "check the indentation, and put text that contains any of : # , [ ] { } in quotes"
}

// isUnindentedBlockContent reports whether the line at lineStart follows a line
// "key: |", ignoring comments, and is indented no more than that line.
func isUnindentedBlockContent(text string, lineStart int) bool {
	indent := measureIndent(text[lineStart:])
	for lineStart > 0 {
		previousLine := text[findLineStart(text, lineStart-1):lineStart]
		lineStart -= len(previousLine)
		if !strings.HasPrefix(strings.TrimLeft(previousLine, " "), "#") {
			return strings.HasSuffix(strings.TrimSpace(previousLine), ": |") && indent <= measureIndent(previousLine)
		}
	}
	return false
}

// locateErrorLine returns the offset of the line that causes libraryErr. reportedLine is where
// the enclosing block starts, which may be far above. So in a small file, this searches for
// the shortest prefix that gives the same error.
func locateErrorLine(text string, libraryErr error, reportedLine int) int {
	const maxSearchSize = 256 << 10
	offset := 0
	for line := 1; line < reportedLine && findLineEnd(text, offset) < len(text); line++ {
		offset = findLineEnd(text, offset)
	}
	if len(text) > maxSearchSize {
		return offset
	}
	candidateCount := len(text) - offset
	distance := sort.Search(candidateCount, func(i int) bool {
		prefix := text[:findLineEnd(text, offset+i)]
		err := yaml.Unmarshal([]byte(prefix), new(yaml.Node))
		return err != nil && err.Error() == libraryErr.Error()
	})
	if distance == candidateCount {
		return offset
	}
	return findLineStart(text, offset+distance)
}
