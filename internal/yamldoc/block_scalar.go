package yamldoc

import "strings"

// blockScalar is the extent of a | or > value.
type blockScalar struct {
	span                // the lines after the header, including trailing blank lines
	contentEnd      int // the end of the last line that has more than indentation
	indent          int
	keepsBlankLines bool // the header has a +
}

// scanBlockScalar measures the block scalar whose | or > is at headerOffset, in
// a collection that is indented by parentIndent.
func scanBlockScalar(text string, headerOffset, parentIndent int) blockScalar {
	start := findLineEnd(text, headerOffset)
	header := extractBlockHeader(text[headerOffset:])
	scalar := blockScalar{span: span{start, start}, contentEnd: start, keepsBlankLines: strings.Contains(header, "+")}
	if i := strings.IndexAny(header, "123456789"); i >= 0 {
		scalar.indent = max(parentIndent, 0) + int(header[i]-'0')
	}
	for line := range strings.Lines(text[start:]) {
		indent, isBlankLine := measureIndent(line), isBlank(line)
		if scalar.indent == 0 && (!isBlankLine || indent > parentIndent && line[indent] == '\t') {
			scalar.indent = max(indent, parentIndent+1, 1)
		}
		if !isBlankLine && indent < scalar.indent {
			break
		}
		scalar.end += len(line)
		if scalar.indent > 0 && indent >= scalar.indent && len(line) > scalar.indent+1 {
			scalar.contentEnd = scalar.end
		}
	}
	if scalar.contentEnd == start {
		scalar.indent = max(scalar.indent, parentIndent+2)
	}
	return scalar
}

// extractBlockHeader returns the | or > that text starts with, and its indicators.
func extractBlockHeader(text string) string {
	return text[:len(text)-len(strings.TrimLeft(text[1:], "+-123456789"))]
}
