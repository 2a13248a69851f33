package yamldoc

import (
	"math"
	"strings"
)

const (
	maxLineWidth   = 110 // above which a new list or map is printed in block style
	unlimitedWidth = math.MaxInt / 2
)

// printInline writes n on the current line. If n needs more lines or more than maxWidth
// bytes, it returns false, and the caller must truncate the buffer.
func (p *printer) printInline(n *Node, isInFlow bool, maxWidth int) bool {
	if n.plainValues != nil {
		if !isInFlow {
			maxWidth = max(maxWidth, maxCompactWidth)
		}
		return p.printPlainMap(n.plainValues, len(p.buffer)+maxWidth)
	}
	n = n.buildIfLazy()
	if n.isAlias() {
		p.writeText("*", n.anchor.name)
		return true
	}
	needsBlockScalar := n.Kind == Grid || n.Kind == String && !p.isSingleLine && prefersBlockScalar(n)
	if needsBlockScalar || n.style == blockStyle && n.hasEntries() && !p.isSingleLine {
		return false
	}
	anchorName := n.anchorName()
	if anchorName != "" {
		p.writeText("&", anchorName, " ")
	}
	switch {
	case n.Kind == Null && n.Text == "" && anchorName != "":
		p.writeText("null")
	case !n.isCollection():
		p.writeText(formatScalar(n, isInFlow))
	case !p.isStandardForm && n.doc != nil && !n.hasLinks && !n.isMultiline() && strings.ContainsAny(n.sourceText()[:1], "[{"):
		p.writeText(n.sourceText())
	case (isInFlow || n.hasEntries() || n.mergeKey != nil) && n.hasDetachedComments():
		return false
	default:
		return p.printFlowCollection(n, maxWidth)
	}
	return true
}

func (p *printer) printFlowCollection(n *Node, maxWidth int) bool {
	entries, brackets := n.entriesAsWritten(), "{}"
	if n.Kind == List {
		brackets = "[]"
	}
	if n.Kind == List && hasOnlyNumbers(entries) || n.style == flowStyle && !n.isMultiline() {
		maxWidth = unlimitedWidth
	}
	maxBufferLength := len(p.buffer) + maxWidth
	p.writeText(brackets[:1])
	for i, entry := range entries {
		if i > 0 {
			p.writeText(", ")
		}
		if entry.Key != nil {
			p.writeText(formatKey(entry.Key), ": ")
		}
		if (entry.original != nil || entry.mergedComments != nil) && entry.hasComments() {
			return false
		}
		if !p.printInline(entry.Value, true, maxBufferLength-len(p.buffer)) || len(p.buffer) > maxBufferLength {
			return false
		}
	}
	p.writeText(brackets[1:])
	return true
}
