package yamldoc

import (
	"strings"

	"gopkg.in/yaml.v3"
)

// The functions in this file find token boundaries. They do not validate, so
// text must be valid YAML, with LF after every line.

// span is a half-open range of offsets.
type span struct{ start, end int }

// textRange is a span of a document's text. The zero value is empty.
type textRange struct {
	doc *Doc
	span
}

func (r textRange) String() string {
	if r.doc == nil {
		return ""
	}
	return r.doc.text[r.start:r.end]
}

func findLineStart(text string, offset int) int {
	return strings.LastIndexByte(text[:offset], '\n') + 1
}

// findLineEnd returns the offset just after the line that contains offset.
func findLineEnd(text string, offset int) int {
	if i := strings.IndexByte(text[offset:], '\n'); i >= 0 {
		return offset + i + 1
	}
	return len(text)
}

func measureIndent(line string) int { return len(line) - len(strings.TrimLeft(line, " ")) }

// isBlank is called for every row of a grid, where strings.TrimLeft would dominate the time.
func isBlank(text string) bool {
	for i := len(text) - 1; i >= 0; i-- {
		if char := text[i]; char != ' ' && char != '\t' && char != '\n' {
			return false
		}
	}
	return true
}

func isBlankOrComment(lines string) bool { return skipWhitespaceAndComments(lines, 0) == len(lines) }

func skipWhitespaceAndComments(text string, offset int) int {
	for offset < len(text) {
		switch text[offset] {
		case ' ', '\t', '\n':
			offset++
		case '#':
			offset = findLineEnd(text, offset)
		default:
			return offset
		}
	}
	return offset
}

// skipIndentedComments returns the end of the comment lines from offset on that
// are indented by more than parentIndent. It skips blank lines only between them.
func skipIndentedComments(text string, offset, parentIndent int) int {
	end := offset
	for offset < len(text) {
		indent := measureIndent(text[offset:])
		switch {
		case text[offset+indent] == '\n':
			offset += indent + 1
		case text[offset+indent] == '#' && indent > parentIndent:
			offset = findLineEnd(text, offset)
			end = offset
		default:
			return end
		}
	}
	return end
}

// skipIndentedLines returns the end of the lines from offset on that are blank
// or indented by more than parentIndent.
func skipIndentedLines(text string, offset, parentIndent int) int {
	for line := range strings.Lines(text[offset:]) {
		if !isBlank(line) && measureIndent(line) <= parentIndent {
			break
		}
		offset += len(line)
	}
	return offset
}

// skipSeparators skips from the last value of a flow collection to its closing bracket.
func skipSeparators(text string, offset int) int {
	offset = skipWhitespaceAndComments(text, offset)
	for offset < len(text) && (text[offset] == ',' || text[offset] == ':') {
		offset = skipWhitespaceAndComments(text, offset+1)
	}
	return offset
}

// skipProperties skips the anchor and the tag of node, which start at offset.
func skipProperties(text string, offset int, node *yaml.Node) int {
	expectsAnchor := node.Anchor != ""
	isEmptyScalar := node.Kind == yaml.ScalarNode && node.Value == "" && node.Style&^yaml.TaggedStyle == 0
	// After the anchor of an untagged block map or empty scalar, a tag belongs to the next key.
	allowsTag := !expectsAnchor || node.Style != 0 || node.Kind != yaml.MappingNode && !isEmptyScalar
	propertiesEnd := offset
	for offset < len(text) && (text[offset] == '&' && expectsAnchor || text[offset] == '!' && allowsTag) {
		if text[offset] == '&' {
			propertiesEnd = min(offset+1+len(node.Anchor), len(text))
			expectsAnchor = false
		} else {
			propertiesEnd = offset + strings.IndexAny(text[offset:], " \t\n")
			allowsTag = false
		}
		offset = skipWhitespaceAndComments(text, propertiesEnd)
	}
	if isEmptyScalar {
		return propertiesEnd
	}
	return offset
}

// findQuotedEnd returns the end of the scalar whose opening quote is at start.
func findQuotedEnd(text string, start int) int {
	quote := text[start]
	for offset := start + 1; offset < len(text)-1; offset++ {
		switch char := text[offset]; {
		case char == '\\' && quote == '"', char == '\'' && quote == '\'' && text[offset+1] == '\'':
			offset++
		case char == quote:
			return offset + 1
		}
	}
	return len(text) - 1
}

// findPlainEnd returns the end of the unquoted scalar at start, whose lines were folded into value.
func findPlainEnd(text string, start int, value string) int {
	if strings.HasPrefix(text[start:], value) {
		return start + len(value)
	}
	end := start
	for word := range strings.FieldsSeq(value) {
		if i := strings.Index(text[end:], word); i >= 0 {
			end += i + len(word)
		}
	}
	return end
}
