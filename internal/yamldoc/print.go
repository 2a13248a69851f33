package yamldoc

import (
	"strings"
)

// printer prints nodes. An entry is "in place" if it was parsed at the indentation
// that it is printed at, and the output is not in the standard form. Such an entry keeps
// its spacing, and is copied verbatim if it is unchanged.
type printer struct {
	outputBuilder
	doc            *Doc
	isStandardForm bool          // keep only the comments and the scalar syntax of parsed nodes
	isSingleLine   bool          // quote multi-line strings
	lazyMapCount   int           // the number of maps from [NewLazyMap] that were printed and are not trivial
	copiedRanges   []copiedRange // recorded only if doc has mixed line endings
	openScalar     openBlockScalar
}

// openBlockScalar describes the lines that would become part of the block scalar
// that the output ends with. It is zero if there is none.
type openBlockScalar struct {
	indent          int // lines with at least this indentation
	keepsBlankLines bool
}

func printDocument(doc *Doc, root *Node, isStandardForm bool) *printer {
	p := &printer{doc: doc, isStandardForm: isStandardForm}
	root = resolveAnchors(root)
	head, tail := doc.outerRanges()
	isInPlace := !isStandardForm && doc.Root != nil && doc.Root.style == blockStyle
	indent := 0
	if isInPlace {
		indent = int(doc.Root.indent)
		p.copySource(head)
	} else {
		p.printComments(extractComments(head.String()), 0)
	}
	if !root.hasEntries() && root.mergeKey == nil {
		p.writeText("{}\n")
	}
	p.printEntries(root, indent, false)
	if isInPlace && !p.extendsOpenScalar(tail.String()) {
		p.copySource(tail)
	} else if tail.hasComment() {
		p.printComments(extractComments(strings.TrimLeft(tail.trimAfterLastComment().String(), " ")), 0)
	}
	p.parts = append(p.parts, string(p.buffer))
	return p
}

// copySource writes source verbatim.
func (p *printer) copySource(source textRange) {
	if source.start == source.end {
		return
	}
	if p.tracksLineEndings(source.doc) {
		p.copiedRanges = append(p.copiedRanges, copiedRange{p.currentOffset(), source.span})
	}
	p.writeShared(source.String(), false)
}

func (p *printer) tracksLineEndings(doc *Doc) bool {
	return doc == p.doc && doc.lineEndings.isMixed && !p.isStandardForm
}

// printCommentLines writes the comments and blank lines in lines: verbatim if isInPlace
// is set and that is safe, and otherwise at the given indent.
func (p *printer) printCommentLines(lines textRange, isInPlace bool, indent int) {
	text := lines.String()
	if text == "" {
		return
	}
	if isInPlace && isBlankOrComment(text) && !p.extendsOpenScalar(text) {
		p.copySource(lines)
		if lines.hasComment() {
			p.openScalar = openBlockScalar{}
		}
		return
	}
	var buffer [1]string
	lineEnd := lines.start
	for line := range strings.Lines(text) {
		lineEnd += len(line)
		previousOffset := p.currentOffset()
		p.printComments(appendLineComment(buffer[:0], line), indent)
		if p.currentOffset() > previousOffset && p.tracksLineEndings(lines.doc) {
			p.copiedRanges = append(p.copiedRanges, copiedRange{p.currentOffset() - 1, span{lineEnd - 1, lineEnd}})
		}
	}
}

// extendsOpenScalar reports whether the start of text would become part of the preceding block scalar.
func (p *printer) extendsOpenScalar(text string) bool {
	scalar := p.openScalar
	for line := range strings.Lines(text) {
		isContent := scalar.indent > 0 && measureIndent(line) >= scalar.indent && len(line) > scalar.indent+1
		if isContent || scalar.keepsBlankLines && isBlank(line) {
			return true
		}
		if !isBlank(line) {
			break
		}
	}
	return false
}

// printComments writes a line for each of comments, and a blank line for "".
func (p *printer) printComments(comments []string, indent int) {
	if p.openScalar.indent > 0 {
		indent = min(indent, p.openScalar.indent-1)
	}
	for _, comment := range comments {
		if comment != "" {
			p.writeSpaces(indent)
			p.writeText(comment, "\n")
			p.openScalar = openBlockScalar{}
		} else if !p.openScalar.keepsBlankLines && len(p.buffer) > 0 && !p.hasSuffix("\n\n") {
			p.writeText("\n")
		}
	}
}

// printDetachedComment writes comment in a collection at indent. isLast is set if nothing follows it there.
func (p *printer) printDetachedComment(comment detachedComment, indent int, isLast bool) {
	lines := comment.textRange
	if p.hasSuffix("\n\n") || comment.indent == flowIndent {
		text := lines.String()
		lines.start += findLineStart(text, len(text)-len(strings.TrimLeft(text, " \t\n")))
	}
	if isLast {
		lines = lines.trimAfterLastComment()
	}
	p.printCommentLines(lines, !p.isStandardForm && comment.indent == indent, indent)
	if comment.indent == flowIndent && !isLast {
		p.printComments([]string{""}, indent) // keeps the comment detached from the next entry
	}
}

// printEntries writes the collection n in block style. If isCompact is set,
// the first entry continues the current line, which ends with a dash.
func (p *printer) printEntries(n *Node, indent int, isCompact bool) {
	entries := n.entriesAsWritten()
	detachedComments := n.positionDetachedComments(entries)
	for i, entry := range entries {
		for len(detachedComments) > 0 && detachedComments[0].index == i {
			p.printDetachedComment(detachedComments[0], indent, false)
			detachedComments = detachedComments[1:]
		}
		p.printEntry(entry, indent, isCompact && i == 0)
		p.flushLargeBuffer()
	}
	for i, comment := range detachedComments {
		p.printDetachedComment(comment, indent, i == len(detachedComments)-1)
	}
}

// printEntry writes entry with its comments. If followsDash is set, it continues the current line.
func (p *printer) printEntry(entry Entry, indent int, followsDash bool) {
	isInPlace := !p.isStandardForm && entry.original != nil && int(entry.indent) == indent
	isVerbatim := isInPlace && entry.isUnchanged()
	var inlineComments []string
	if !isVerbatim {
		inlineComments = entry.collectInlineComments()
	}
	if !followsDash {
		_, attached := entry.splitLeadingLines()
		p.printCommentLines(attached, isInPlace, indent)
		if len(inlineComments) > 1 { // only the first fits on the line of the key
			p.printComments(inlineComments[1:], indent)
		}
		p.writeSpaces(indent)
	}
	p.openScalar = openBlockScalar{}
	if isVerbatim {
		p.copySource(entry.makeRange(entry.start, entry.end))
		p.openScalar = findOpenScalar(entry)
		return
	}
	inlineComment := ""
	if len(inlineComments) > 0 {
		inlineComment = " " + inlineComments[0]
	}
	keepsSpacing := isInPlace && len(inlineComments) <= 1 && entry.canKeepSpacing(inlineComment != "")
	startOffset := p.currentOffset()
	p.printKeyAndValue(entry, indent, keepsSpacing, inlineComment)
	if entry.Value.build != nil && entry.Key == nil {
		entry.Value.isTrivial = startOffset >= p.partsSize && isTrivialText(p.buffer[startOffset-p.partsSize:])
		if !entry.Value.isTrivial {
			p.lazyMapCount++
		}
	}
	p.printCommentLines(entry.trailingRange(), isInPlace, indent+2)
}

// canKeepSpacing reports whether the original text around the value of e can surround a new value.
func (e Entry) canKeepSpacing(hasInlineComment bool) bool {
	original := e.original
	isMultilineEmptyFlow := original.style == flowStyle && !original.hasEntries() && original.isMultiline()
	if original.Kind == Null || isMultilineEmptyFlow || hasInlineComment && e.replacesCollection() && original.isMultiline() {
		return false
	}
	return original.style == blockStyle || !e.hasProperties()
}

// printKeyAndValue writes entry from its key or dash to the end of its value.
// inlineComment is "", or a space and a comment.
func (p *printer) printKeyAndValue(entry Entry, indent int, keepsSpacing bool, inlineComment string) {
	if entry.Value.plainValues == nil {
		entry.Value = entry.Value.materializeEntries()
	}
	value := entry.Value
	if inlineComment != "" && value == entry.original && value.Kind == String && value.style == plainStyle && value.TrailingComment() == "" && value.anchor == nil {
		// A comment that is moved next to an unquoted string would look like a truncated part of it.
		value = NewQuotedString(value.Text)
		entry.Value = value
	}
	if entry.Key == nil {
		p.writeText("-")
	} else {
		p.writeText(formatKey(entry.Key), ":")
	}
	keyEnd := len(p.buffer)
	if p.printInlineValue(entry, indent, keepsSpacing, inlineComment) {
		if value.isCollection() && !value.isAlias() && !value.hasEntries() && value.mergeKey == nil {
			p.printEntries(value, indent+2, false) // only its detached comments remain
		}
		return
	}
	p.buffer = p.buffer[:keyEnd]
	if name := value.anchorName(); name != "" {
		p.writeText(" &", name)
	}
	if value.isCollection() {
		entry.Value = value.buildIfLazy()
		p.printBlockCollection(entry, indent, keepsSpacing && entry.original.style == blockStyle && entry.original.Kind == value.Kind, inlineComment)
	} else {
		p.printBlockScalar(entry, indent, keepsSpacing && entry.original.style == blockScalarStyle, inlineComment)
	}
}

// printInlineValue writes the value of entry and the rest of the line, with the result of printInline.
func (p *printer) printInlineValue(entry Entry, indent int, keepsSpacing bool, inlineComment string) bool {
	if keepsSpacing && entry.original.style != blockStyle && entry.original.style != blockScalarStyle {
		separator := trimColon(entry.makeRange(entry.keyEnd, entry.original.start)).String()
		if !strings.Contains(separator, "\n") {
			p.writeText(separator)
			if !p.printInline(entry.Value, false, maxLineWidth) {
				return false
			}
			if entry.hasMergedInlineComments() {
				p.printLineEnd(entry, inlineComment)
			} else {
				p.copySource(entry.lineRemainderRange())
			}
			return true
		}
	}
	p.writeText(" ")
	if !p.printInline(entry.Value, false, maxLineWidth-indent) {
		return false
	}
	if p.hasSuffix(" ") { // an empty null
		p.buffer = p.buffer[:len(p.buffer)-1]
	}
	p.printLineEnd(entry, inlineComment)
	return true
}

// printLineEnd writes inlineComment and ends the line, with the line ending of entry's first line.
func (p *printer) printLineEnd(entry Entry, inlineComment string) {
	p.writeText(inlineComment)
	if entry.original == nil || !p.tracksLineEndings(entry.original.doc) || entry.indent == flowIndent {
		p.writeText("\n")
		return
	}
	lineEnd := int32(findLineEnd(p.doc.text, int(entry.start)))
	p.copySource(entry.makeRange(lineEnd-1, lineEnd))
}

func (p *printer) printBlockCollection(entry Entry, indent int, keepsSpacing bool, inlineComment string) {
	value := entry.Value
	innerIndent := indent + 2
	if keepsSpacing {
		innerIndent = int(entry.original.indent)
	}
	isCompact := false
	switch {
	case keepsSpacing && strings.HasSuffix(entry.headerRange().String(), "\n") && !entry.hasProperties() && !entry.hasMergedInlineComments():
		p.copySource(trimColon(entry.headerRange()))
	case entry.Key == nil && inlineComment == "" && value.anchorName() == "" && !value.startsWithComment():
		p.writeSpaces(innerIndent - indent - 1)
		isCompact = true
	default:
		p.printLineEnd(entry, inlineComment)
	}
	p.printEntries(value, innerIndent, isCompact)
}

// startsWithComment reports whether a comment is printed above the first entry of the collection n.
func (n *Node) startsWithComment() bool {
	entries := n.entriesAsWritten()
	_, attached := entries[0].splitLeadingLines()
	if attached.hasComment() || len(entries[0].collectInlineComments()) > 1 {
		return true
	}
	detachedComments := n.positionDetachedComments(entries)
	return len(detachedComments) > 0 && detachedComments[0].index == 0
}

// findOpenScalar describes the block scalar, if any, that the text of the parsed entry ends with.
func findOpenScalar(entry Entry) openBlockScalar {
	for entry.end == entry.trailingStart {
		value := entry.original
		switch {
		case value.style == blockScalarStyle:
			keepsBlankLines := value.Kind == String && strings.Contains(extractBlockHeader(value.sourceText()), "+")
			return openBlockScalar{int(value.indent), keepsBlankLines}
		case value.style != blockStyle:
			return openBlockScalar{}
		case value.templated != nil:
			entry = value.templated.template.entry
		default:
			entries := value.entriesAsWritten()
			entry = entries[len(entries)-1]
		}
	}
	return openBlockScalar{}
}

// trimColon removes the leading colon, if any, from the text that follows a key or a dash.
func trimColon(header textRange) textRange {
	if rest, hasColon := strings.CutPrefix(strings.TrimLeft(header.String(), " \t"), ":"); hasColon {
		header.start = header.end - len(rest)
	}
	return header
}
