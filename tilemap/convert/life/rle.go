package life

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"tilery/tilemap"
	"tilery/tilemap/convert/exchange"
)

var (
	// headerPattern captures the width, the height and any further settings.
	headerPattern = regexp.MustCompile(`(?i)^\s*x\s*=\s*(\d+)\s*,?\s*y\s*=\s*(\d+)(.*)`)
	// headerRulePattern captures the rule among those settings. A rule can contain a comma.
	headerRulePattern = regexp.MustCompile(`(?i)rule\s*=\s*(.*?)\s*(?:,\s*[a-z]+\s*=.*|,)?$`)
	// runPattern matches RLE data that is neither a plain text row nor a pair of coordinates.
	runPattern = regexp.MustCompile(`^[\d\sboA.$]*(?:\$|\d[boA.]|[boA.\d]!|bo|ob)`)
)

// isRLE reports whether text has an RLE header, or starts with RLE data that has none.
func isRLE(text string) bool {
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if line != "" && line[0] != '#' && line[0] != '!' {
			return runPattern.MatchString(line) || hasRLEHeader(text)
		}
	}
	return false
}

func hasRLEHeader(text string) bool {
	for line := range strings.Lines(text) {
		if headerPattern.MatchString(line) {
			return true
		}
	}
	return false
}

// rleCursor is the state of a decoder between lines of RLE data.
type rleCursor struct {
	position tilemap.Point
	runCount int  // the digits read since the last symbol
	isAtEnd  bool // ! has been read
}

// parseRLE reads Golly's extended RLE, in which the header and the final ! are optional.
// Text before the header and after the ! is a comment.
func (p *pattern) parseRLE(job *exchange.Job, text string) error {
	var cursor rleCursor
	isBeforeHeader := hasRLEHeader(text)
	lineNumber, declaredHeight := 0, 0
	for line := range strings.Lines(text) {
		lineNumber++
		line = strings.TrimSpace(line)
		switch {
		case line == "":
		case line[0] == '#':
			p.parseHashLine(line, lineNumber)
		case isBeforeHeader && headerPattern.MatchString(line):
			isBeforeHeader = false
			declaredHeight = p.parseHeader(line, lineNumber)
			// An unsupported rule explains the data that follows better than an invalid symbol would.
			if _, err := p.normalizeRule(job); err != nil {
				return err
			}
		case cursor.isAtEnd && headerPattern.MatchString(line):
			job.Warnf("only the first pattern is imported; another starts on line %d", lineNumber)
			return nil
		case isBeforeHeader || cursor.isAtEnd:
			p.comments = append(p.comments, line)
		default:
			if err := p.decodeRuns(&cursor, line); err != nil {
				return job.Errorf(lineNumber, "%v", err)
			}
		}
	}
	switch {
	case cursor.isAtEnd:
	case cursor.runCount > 0:
		return job.Errorf(lineNumber, "the pattern ends with a count and no symbol, so the file is truncated")
	case cursor.position == tilemap.Point{} && declaredHeight > 0:
		return job.Errorf(lineNumber, "the pattern has a header and no data, so the file is truncated")
	case cursor.position.Y+1 < declaredHeight:
		job.Warnf("the pattern has no ! at its end and only %d of its %d rows, so the file may be truncated", cursor.position.Y+1, declaredHeight)
	}
	return nil
}

// parseHeader reads a line that headerPattern matches, and returns the height that it declares.
// The declared size need not be accurate, so one that no map can have is ignored.
func (p *pattern) parseHeader(line string, lineNumber int) (height int) {
	match := headerPattern.FindStringSubmatch(line)
	// A number that is out of range is read as the largest int.
	width, _ := strconv.Atoi(match[1])
	height, _ = strconv.Atoi(match[2])
	if size := tilemap.Pt(width, height); tilemap.CheckSize(size) == nil {
		p.bounds.Max = size
	}
	if rule := headerRulePattern.FindStringSubmatch(match[3]); rule != nil && rule[1] != "" {
		p.rule, p.ruleLineNumber = rule[1], lineNumber
	}
	return height
}

// decodeRuns adds the cells of one line of data, and advances cursor.
func (p *pattern) decodeRuns(cursor *rleCursor, line string) error {
	for index, symbol := range line {
		if symbol >= '0' && symbol <= '9' {
			cursor.runCount = min(cursor.runCount*10+int(symbol-'0'), tilemap.MaxCells+1)
			continue
		}
		length := max(cursor.runCount, 1)
		switch symbol {
		case ' ', '\t':
			continue
		case '!':
			cursor.isAtEnd = true
			if comment := strings.TrimSpace(line[index+1:]); comment != "" {
				p.comments = append(p.comments, comment)
			}
			return nil
		case '$':
			cursor.position = tilemap.Pt(0, cursor.position.Y+length)
		case 'b', '.':
			cursor.position.X += length
		case 'o', 'A', 'x', 'y', 'z': // old patterns mark some live cells with x, y and z
			if err := p.addLiveRun(cursor.position, length); err != nil {
				return err
			}
			cursor.position.X += length
		default:
			return fmt.Errorf("%q is not valid in a two-state pattern, whose symbols are b, o, ! and $", symbol)
		}
		cursor.runCount = 0
	}
	return nil
}
