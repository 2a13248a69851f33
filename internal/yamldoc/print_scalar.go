package yamldoc

import (
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"
)

const flowIndicators = ",[]{}?:"

var plainSafePattern = regexp.MustCompile(`^(\.\./)*[\pL_]([\pL\pN_ ./'()!#-]*[\pL\pN_.')!])?$`)

// formatKey returns the text of key, with its anchor.
func formatKey(key *Node) string {
	if key.isAlias() {
		return "*" + key.anchor.name + " "
	}
	prefix := ""
	if name := key.anchorName(); name != "" {
		prefix = "&" + name + " "
	}
	switch {
	case key.doc != nil && key.style == plainStyle && key.sourceText() == key.Text && key.Text != "" && !strings.ContainsAny(key.Text, flowIndicators):
		return prefix + key.Text
	case key.Text == mergeKeyName && key.style == plainStyle:
		return prefix + key.Text
	case key.Kind == String:
		return prefix + formatScalar(key, true)
	}
	return prefix + quoteString(key.Text)
}

// formatScalar returns n as one line, in its original syntax if that is valid in this context.
func formatScalar(n *Node, isInFlow bool) string {
	if n.doc != nil && n.style != blockScalarStyle && !n.isMultiline() {
		source := n.sourceText()
		isValidPlain := source != "-" && !strings.HasSuffix(source, ":") // these are valid only in a flow collection
		if isInFlow {
			isValidPlain = source != "" && !strings.ContainsAny(source, flowIndicators)
		}
		if n.style == quotedStyle || isValidPlain && resolvePlainKind(source) == n.Kind {
			return source
		}
	}
	switch {
	case n.Kind == Null:
		return "null"
	case n.Kind != String, n.style != quotedStyle && isPlainSafe(n.Text):
		return n.Text
	}
	return quoteString(n.Text)
}

// isPlainSafe reports whether text is a string without quotes in both YAML 1.1 and 1.2.
func isPlainSafe(text string) bool {
	if !isIdentifier(text) && (!plainSafePattern.MatchString(text) || strings.Contains(text, " #")) {
		return false
	}
	if len(text) > len("false") {
		return true
	}
	switch strings.ToLower(text) {
	case "true", "false", "null", "yes", "no", "on", "off":
		return false
	}
	return true
}

// isIdentifier reports whether text is ASCII letters, digits and underscores, and starts with no digit.
// Most keys and names are, and plainSafePattern would dominate the time for them.
func isIdentifier(text string) bool {
	for i := range len(text) {
		if !isWordStart(text[i]) || text[i] >= utf8.RuneSelf {
			return false
		}
	}
	return text != "" && text[0] > '9'
}

// quoteString uses single quotes if that avoids all escapes. Go's escapes are valid in YAML.
func quoteString(text string) string {
	doubleQuoted := strconv.QuoteToGraphic(text)
	avoidableEscapeCount := strings.Count(text, `"`) + strings.Count(text, `\`)
	if avoidableEscapeCount > 0 && len(doubleQuoted) == len(text)+avoidableEscapeCount+2 && !strings.Contains(text, "'") {
		return "'" + text + "'"
	}
	return doubleQuoted
}

// prefersBlockScalar reports whether the string n should, and can, be printed as a literal block scalar.
func prefersBlockScalar(n *Node) bool {
	wasQuotedOnOneLine := n.style == quotedStyle && n.doc != nil && !n.isMultiline()
	if wasQuotedOnOneLine || n.style != blockScalarStyle && !strings.Contains(n.Text, "\n") {
		return false
	}
	return !isBlank(n.Text) && !strings.ContainsFunc(n.Text, func(r rune) bool { return !isPrintable(r) })
}

// printBlockScalar writes the grid or string of entry below a |. The library's encoder is no
// substitute: it loses text that starts with a space or a newline, and quotes text with an emoji.
func (p *printer) printBlockScalar(entry Entry, indent int, keepsSpacing bool, inlineComment string) {
	const maxIndentIndicator = 9
	value, original := entry.Value, entry.original
	innerIndent := indent + 2
	if keepsSpacing && int(original.indent)-indent <= maxIndentIndicator {
		innerIndent = int(original.indent)
	}
	header := formatBlockHeader(value, innerIndent-indent)
	if keepsSpacing && innerIndent == int(original.indent) && original.hasCompatibleHeader(header, value.Kind) && !entry.hasMergedInlineComments() {
		p.copySource(trimColon(entry.headerRange()))
	} else {
		p.writeText(" ", header)
		p.printLineEnd(entry, inlineComment)
	}
	lines := indentRows(value, innerIndent)
	if original != nil && original.resolveAlias().style == blockScalarStyle && p.tracksLineEndings(original.doc) {
		scalar := original.resolveAlias()
		originalLines := entry.makeRange(int32(findLineEnd(p.doc.text, int(scalar.start))), scalar.end)
		p.copiedRanges = append(p.copiedRanges, matchLines(originalLines, lines, p.currentOffset())...)
	}
	p.writeShared(lines, value.Kind == Grid)
	p.openScalar = openBlockScalar{innerIndent, strings.HasSuffix(header, "+")}
}

// formatBlockHeader returns the | and indicators for n, whose lines are indented by relativeIndent more than its key.
func formatBlockHeader(n *Node, relativeIndent int) string {
	header := "|"
	for _, row := range n.Rows() {
		if row == "" {
			continue
		}
		if row[0] == ' ' || row[0] == '\t' {
			header = "|" + strconv.Itoa(relativeIndent)
		}
		break
	}
	if n.Kind != String {
		return header
	}
	lastLine := n.Text[findLineStart(n.Text, max(len(n.Text)-1, 0)):]
	if !strings.HasSuffix(lastLine, "\n") {
		return header + "-"
	}
	if lastLine == "\n" {
		return header + "+"
	}
	return header
}

// hasCompatibleHeader reports whether the header of the parsed block scalar n can replace
// header, for a value of the given kind. For a grid, only the indentation indicator matters.
func (n *Node) hasCompatibleHeader(header string, kind Kind) bool {
	originalHeader := extractBlockHeader(n.sourceText())
	return originalHeader == header || kind == Grid && originalHeader[0] == '|' && strings.Contains(originalHeader, header[1:])
}

// indentRows returns the lines of the grid or string n, each indented and ending with LF.
func indentRows(n *Node, indent int) string {
	if n.Kind == Grid && int(n.indent) == indent {
		return n.Text
	}
	indentation := strings.Repeat(" ", indent)
	var lines strings.Builder
	lines.Grow(len(n.Text) + (strings.Count(n.Text, "\n")+1)*indent + 1)
	for _, row := range n.Rows() {
		if row != "" {
			lines.WriteString(indentation)
		}
		lines.WriteString(row)
		lines.WriteByte('\n')
	}
	return lines.String()
}
