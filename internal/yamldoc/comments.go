package yamldoc

import (
	"regexp"
	"slices"
	"sort"
	"strings"
)

// An entry owns these comments, which move with it and are removed with it:
//   - attached comments: the lines directly above it;
//   - inline comments: those on its own lines;
//   - trailing comments: the lines below it that are indented more than its key or dash.
//
// Any other comment in a collection is detached, and stays where it is. That includes a
// comment that a blank line separates from the next entry, and a commented-out entry.

var (
	commentedOutItem = regexp.MustCompile(`^[ \t]*#+[ \t]*- +([{\[&*]|[\w"']+:\s|\S+\s*(#.*)?\n)`)
	commentedOutKey  = regexp.MustCompile(`^[ \t]*#+[ \t]*([a-z_]\w*|"[^"]+"|'[^']+'):\s`)
)

// extractComments returns the comments in text, which contains no scalars, with one "" for each run of blank lines.
func extractComments(text string) (comments []string) {
	for line := range strings.Lines(text) {
		comments = appendLineComment(comments, line)
	}
	return comments
}

// appendLineComment is extractComments for one line.
func appendLineComment(comments []string, line string) []string {
	if line[0] == '%' { // the URI in a %TAG directive may contain #
		_, comment, hasComment := strings.Cut(strings.ReplaceAll(line, "\t", " "), " #")
		if !hasComment {
			return comments
		}
		line = "#" + comment
	}
	if i := strings.IndexByte(line, '#'); i >= 0 {
		return append(comments, strings.TrimRight(line[i:], " \t\n"))
	}
	if isBlank(line) && strings.HasSuffix(line, "\n") && (len(comments) == 0 || comments[len(comments)-1] != "") {
		return append(comments, "")
	}
	return comments
}

func (r textRange) hasComment() bool { return strings.Contains(r.String(), "#") }

// trimAfterLastComment returns r, which has a comment, without the lines after its last one.
func (r textRange) trimAfterLastComment() textRange {
	text := r.String()
	r.end = r.start + findLineEnd(text, strings.LastIndexByte(text, '#'))
	return r
}

// splitLeadingLines divides the lines above e into its collection's detached comments and e's
// attached comments. If there is no detached comment, attached includes the blank lines.
func (e Entry) splitLeadingLines() (detached, attached textRange) {
	if e.mergedComments != nil {
		return textRange{}, newTextRange(e.mergedComments.attached)
	}
	if e.original == nil {
		return textRange{}, textRange{}
	}
	leading := e.makeRange(e.leadingStart, e.start)
	leading.end = leading.start + findLineStart(leading.String(), leading.end-leading.start)
	if !leading.hasComment() {
		if e.indent == flowIndent {
			return textRange{}, textRange{}
		}
		return textRange{}, leading
	}
	detached, attached = leading, leading
	detached.end = e.findAttachedStart(leading)
	if !detached.hasComment() && e.indent != flowIndent {
		return textRange{}, leading
	}
	attached.start = detached.end
	return detached, attached
}

// findAttachedStart returns the offset in leading, the lines above e, of e's first attached comment.
func (e Entry) findAttachedStart(leading textRange) int {
	commentedOutEntry := commentedOutKey
	if e.Key == nil {
		commentedOutEntry = commentedOutItem
	}
	attachedStart, lineEnd := leading.start, leading.start
	commentedOutColumn := -1 // of the commented-out entry that the next line may continue, or -1
	for line := range strings.Lines(leading.String()) {
		followsBracket := lineEnd > 0 && leading.doc.text[lineEnd-1] != '\n'
		lineEnd += len(line)
		column := len(line) - len(strings.TrimLeft(line, " \t#"))
		switch {
		case followsBracket || !strings.Contains(line, "#"):
			attachedStart, commentedOutColumn = lineEnd, -1
		case commentedOutColumn >= 0 && column > commentedOutColumn:
			attachedStart = lineEnd
		case strings.ContainsAny(line, "-:") && commentedOutEntry.MatchString(line): // the pattern is slow
			attachedStart, commentedOutColumn = lineEnd, column
		default:
			commentedOutColumn = -1
		}
	}
	return attachedStart
}

// headerRange returns the text between the key or dash of a parsed entry and the first entry or line of its value.
func (e Entry) headerRange() textRange {
	value := e.original
	switch {
	case value.style == blockScalarStyle:
		return e.makeRange(e.keyEnd, int32(findLineEnd(value.doc.text, int(value.start))))
	case value.style == blockStyle:
		return e.makeRange(e.keyEnd, min(int32(findLineEnd(value.doc.text, int(e.keyEnd))), value.start))
	case value.style == flowStyle && !value.hasEntries():
		return e.makeRange(e.keyEnd, value.end)
	}
	return e.makeRange(e.keyEnd, value.start)
}

// lineRemainderRange returns the text after the value of a parsed entry, on the value's last line.
func (e Entry) lineRemainderRange() textRange { return e.makeRange(e.original.end, e.trailingStart) }

func (e Entry) trailingRange() textRange {
	if e.mergedComments != nil {
		return newTextRange(e.mergedComments.trailing)
	}
	if e.original == nil {
		return textRange{}
	}
	return e.makeRange(e.trailingStart, e.end)
}

// footerRange returns the text between the last entry of a parsed collection and its closing bracket.
func (n *Node) footerRange(entries []Entry) textRange {
	if n.style != flowStyle || len(entries) == 0 {
		return textRange{}
	}
	start := entries[len(entries)-1].end
	return textRange{n.doc, span{int(start), int(max(start, n.end))}}
}

// hasProperties reports whether the value of a parsed entry had an anchor or a tag.
func (e Entry) hasProperties() bool {
	header, _, _ := strings.Cut(e.headerRange().String(), "#")
	return strings.ContainsAny(header, "&!")
}

// hasComments reports whether e owns a comment outside its value.
func (e Entry) hasComments() bool {
	_, attached := e.splitLeadingLines()
	return attached.hasComment() || e.trailingRange().hasComment() || e.collectInlineComments() != nil
}

// collectInlineComments returns the comments next to e's value. If that value was a
// collection and is replaced by an unrelated value, they include the comments inside it.
func (e Entry) collectInlineComments() (comments []string) {
	if e.hasMergedInlineComments() {
		return extractComments(e.mergedComments.inline)
	}
	if e.original == nil {
		return nil
	}
	comments = appendComments(comments, e.headerRange())
	if e.replacesCollection() {
		comments = e.original.appendInnerComments(comments)
	}
	return appendComments(comments, e.lineRemainderRange())
}

func (e Entry) replacesCollection() bool {
	if e.Value == e.original || !e.original.isCollection() || e.original.isAlias() || e.Value.isAlias() {
		return false
	}
	parsed := e.Value.parsedNode()
	if parsed == nil && e.Value.mergeKey != nil { // it inherits from the original, which keeps its comments
		parsed = e.Value.mergeKey.entry.Value.parsedNode()
	}
	return parsed == nil || parsed.doc != e.original.doc || parsed.start != e.original.start
}

// appendInnerComments appends all comments inside the parsed node n, at any depth.
func (n *Node) appendInnerComments(comments []string) []string {
	if n.isAlias() || !n.isMultiline() {
		return comments
	}
	entries := n.entriesAsWritten()
	for _, entry := range entries {
		comments = appendComments(comments, entry.makeRange(entry.leadingStart, entry.start))
		comments = appendComments(comments, entry.headerRange())
		comments = entry.original.appendInnerComments(comments)
		comments = appendComments(comments, entry.makeRange(entry.original.end, entry.end))
	}
	return appendComments(comments, n.footerRange(entries))
}

func appendComments(comments []string, source textRange) []string {
	if !source.hasComment() {
		return comments
	}
	for _, comment := range extractComments(source.String()) {
		if comment != "" {
			comments = append(comments, comment)
		}
	}
	return comments
}

// detachedComment is a run of detached comment lines.
type detachedComment struct {
	textRange
	indent int // of the collection that it was parsed in
	index  int // of the entry that it precedes; the entry count for one after the last entry
}

func (n *Node) hasDetachedComments() bool { return len(n.findDetachedComments()) > 0 }

// mayHaveDetachedComments is a fast, conservative test for the parsed collection n.
// It lets most items of a long list skip the full search.
func (n *Node) mayHaveDetachedComments() bool {
	if n.mergeKey != nil || len(n.entries) == 0 {
		return true
	}
	return n.entries[0].makeRange(n.entries[0].leadingStart, n.end).hasComment()
}

// findDetachedComments returns the detached comments of the parsed collection that n derives from.
func (n *Node) findDetachedComments() (comments []detachedComment) {
	parsed := n.parsedNode()
	if parsed == nil || !parsed.isMultiline() || !parsed.mayHaveDetachedComments() {
		return nil
	}
	entries := parsed.entriesAsWritten()
	for i, entry := range entries {
		if detached, _ := entry.splitLeadingLines(); detached.hasComment() {
			comments = append(comments, detachedComment{detached, int(parsed.indent), i})
		}
	}
	if footer := parsed.footerRange(entries); footer.hasComment() {
		comments = append(comments, detachedComment{footer, flowIndent, len(entries)})
	}
	if removedStarts := parsed.removedCommentStarts; removedStarts != nil {
		return slices.DeleteFunc(comments, func(comment detachedComment) bool {
			_, isRemoved := slices.BinarySearch(*removedStarts, comment.start)
			return isRemoved
		})
	}
	return comments
}

// positionDetachedComments returns n's detached comments, with indexes into entries, the new
// entries of n. A comment goes above the next entry that was neither moved nor removed.
func (n *Node) positionDetachedComments(entries []Entry) []detachedComment {
	comments := n.findDetachedComments()
	if comments == nil {
		return nil
	}
	parsed := n.parsedNode()
	oldEntries := parsed.entriesAsWritten()
	var survivors []indexPair
	for newIndex, entry := range entries {
		if oldIndex, found := findEntryAt(oldEntries, entry.start); found && entry.original != nil && entry.original.doc == parsed.doc {
			survivors = append(survivors, indexPair{oldIndex, newIndex})
		}
	}
	unmoved := findLongestIncreasingSubsequence(survivors)
	for i := range comments {
		oldIndex := comments[i].index
		for len(unmoved) > 0 && unmoved[0].oldIndex < oldIndex {
			unmoved = unmoved[1:]
		}
		switch {
		case oldIndex == 0: // a heading of the whole collection
		case len(unmoved) > 0:
			comments[i].index = unmoved[0].newIndex
		default:
			comments[i].index = len(entries)
		}
	}
	return comments
}

// indexPair is the index of an entry before and after an edit.
type indexPair struct{ oldIndex, newIndex int }

// findLongestIncreasingSubsequence returns a longest subsequence of pairs with increasing oldIndex.
// It prefers earlier elements, so that two swapped entries both stay below a comment above them.
func findLongestIncreasingSubsequence(pairs []indexPair) (subsequence []indexPair) {
	var heads []int // heads[k] is the first element of the best subsequence of length k+1
	successors := make([]int, len(pairs))
	for i, pair := range slices.Backward(pairs) {
		tailLength := sort.Search(len(heads), func(k int) bool { return pairs[heads[k]].oldIndex <= pair.oldIndex })
		if tailLength > 0 {
			successors[i] = heads[tailLength-1]
		}
		if tailLength == len(heads) {
			heads = append(heads, i)
		}
		heads[tailLength] = i
	}
	if len(heads) == 0 {
		return nil
	}
	for i := heads[len(heads)-1]; len(subsequence) < len(heads); i = successors[i] {
		subsequence = append(subsequence, pairs[i])
	}
	return subsequence
}

// outerRanges returns the text before and after the entries of the root.
func (d *Doc) outerRanges() (head, tail textRange) {
	if merged := d.mergedOuterRanges; merged != nil {
		return merged[0], merged[1]
	}
	if d.Root == nil {
		return textRange{d, span{0, len(d.text)}}, textRange{}
	}
	return textRange{d, span{0, findLineStart(d.text, int(d.Root.start))}}, textRange{d, span{int(d.Root.end), len(d.text)}}
}
