package yamldoc

import (
	"slices"
	"strings"

	"tilery/internal/linemerge"
)

// Comments never conflict: where both sides changed them, the result has the lines of both.

// entryComments is the comments that an entry owns, outside its value. Each line ends with LF.
type entryComments struct {
	attached, inline, trailing string
}

func newTextRange(text string) textRange { return textRange{&Doc{text: text}, span{0, len(text)}} }

func (e Entry) collectComments() entryComments {
	if e.mergedComments != nil {
		return *e.mergedComments
	}
	if e.original == nil {
		return entryComments{}
	}
	_, attached := e.splitLeadingLines()
	comments := entryComments{attached: attached.String(), trailing: e.trailingRange().String()}
	for _, comment := range appendComments(appendComments(nil, e.headerRange()), e.lineRemainderRange()) {
		comments.inline += comment + "\n"
	}
	if e.indent == flowIndent { // the lines may have brackets and commas
		comments.attached = strings.Join(append(appendComments(nil, attached), ""), "\n")
	}
	return comments
}

// hasMergedInlineComments reports whether the inline comments of e differ from those in its file.
func (e Entry) hasMergedInlineComments() bool {
	if e.mergedComments == nil {
		return false
	}
	parsed := e
	parsed.mergedComments = nil
	return e.mergedComments.inline != parsed.collectComments().inline
}

// MergeComments returns ours with the changes that theirs made to the comments of base.
// If one side is absent, it returns the other.
func MergeComments(base, ours, theirs Entry) Entry {
	if ours.Value == nil {
		return theirs
	}
	baseComments, ourComments, theirComments := base.collectComments(), ours.collectComments(), theirs.collectComments()
	if theirs.Value == nil || theirComments == baseComments || theirComments == ourComments {
		return ours
	}
	ours.mergedComments = &entryComments{
		attached: linemerge.UniteText(baseComments.attached, ourComments.attached, theirComments.attached),
		inline:   linemerge.UniteText(baseComments.inline, ourComments.inline, theirComments.inline),
		trailing: linemerge.UniteText(baseComments.trailing, ourComments.trailing, theirComments.trailing),
	}
	return ours
}

// mergeDetachedComments returns ours with the entries of merged, and with the changes that theirs made
// to the detached comments of base. translateIndex converts an index in theirs to one in merged.
func mergeDetachedComments(base, ours, theirs, merged *Node, translateIndex func(theirIndex int) int) *Node {
	findComments := func(n *Node) []detachedComment {
		if n == nil || !n.isCollection() || n.isAlias() {
			return nil
		}
		return n.materializeEntries().findDetachedComments()
	}
	formatComment := func(comment detachedComment) string {
		return strings.Join(appendComments(nil, comment.textRange), "\n")
	}
	collectTexts := func(n *Node) map[string]bool {
		texts := map[string]bool{}
		for _, comment := range findComments(n) {
			texts[formatComment(comment)] = true
		}
		return texts
	}
	isInBase, isInOurs, isInTheirs := collectTexts(base), collectTexts(ours), collectTexts(theirs)
	for _, comment := range slices.Backward(findComments(theirs)) {
		text := formatComment(comment)
		if isInOurs[text] || isInBase[text] || len(merged.entries) == 0 {
			continue
		}
		entry := &merged.entries[min(translateIndex(comment.index), len(merged.entries)-1)]
		comments := entry.collectComments()
		if comment.indent == flowIndent {
			comments.attached = text + "\n\n" + comments.attached
		} else {
			comments.attached = comment.String() + comments.attached
		}
		entry.mergedComments = &comments
	}
	var removedStarts []int
	for _, comment := range findComments(ours) {
		if text := formatComment(comment); isInBase[text] && !isInTheirs[text] {
			removedStarts = append(removedStarts, comment.start)
		}
	}
	if removedStarts == nil {
		return ours.WithEntries(merged)
	}
	result := ours.materializeEntries().copyWithEntries(merged.Kind, merged.entries)
	result.origin = new(*result.origin)
	result.origin.removedCommentStarts = &removedStarts
	return result
}

// MergeOuterComments applies to d the changes that theirs made to the text before and after the root of base.
func (d *Doc) MergeOuterComments(base, theirs *Doc) {
	baseHead, baseTail := base.outerRanges()
	ourHead, ourTail := d.outerRanges()
	theirHead, theirTail := theirs.outerRanges()
	head := linemerge.UniteText(baseHead.String(), ourHead.String(), theirHead.String())
	tail := linemerge.UniteText(baseTail.String(), ourTail.String(), theirTail.String())
	if head != ourHead.String() || tail != ourTail.String() {
		d.mergedOuterRanges = &[2]textRange{newTextRange(head), newTextRange(tail)}
	}
}
