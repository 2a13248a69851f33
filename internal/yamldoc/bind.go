package yamldoc

import (
	"strings"

	"gopkg.in/yaml.v3"

	"tilery/internal/diag"
)

// binder converts the library's nodes to [Node] values. The library reports only
// where a node starts, so the binder scans the text to find where it ends.
type binder struct {
	doc          *Doc
	path         []string // the keys from the root to the current node
	anchors      map[*yaml.Node]*anchor
	grids        []span
	pendingItems []templatedItem // those that are not bound yet
	isOverLimit  bool            // err is about a limit, which a parse without templates would exceed too
	valueCount   int             // with aliases expanded
	isInFlow     bool
	err          error // the first error
	copier       templateCopier
	cursor
}

func (b *binder) reportError(err error) {
	if b.err == nil {
		b.err = err
	}
}

// bindNode converts source. Its key or dash ends at the offset keyEnd, in a block
// collection that is indented by parentIndent. Both are -1 for the root.
func (b *binder) bindNode(source *yaml.Node, parentIndent, keyEnd int) *Node {
	b.seekPosition(source.Line, source.Column, len(b.text))
	if b.isAtProperties(source) {
		b.seekOffset(skipProperties(b.text, b.offset, source))
	}
	n := &Node{doc: b.doc, line: int32(b.line), column: int32(b.column), start: int32(b.offset), end: int32(b.offset)}
	previousValueCount := b.valueCount
	b.valueCount++
	if len(b.path) > maxDepth {
		b.reportError(newTooDeepError(n.Pos()))
	}
	switch {
	case b.err != nil:
	case source.Kind == yaml.AliasNode:
		b.bindAlias(n, source)
	case source.Kind == yaml.ScalarNode:
		b.bindScalar(n, source, parentIndent)
	default:
		b.bindCollection(n, source, parentIndent, keyEnd)
	}
	if source.Anchor != "" && b.err == nil {
		n.anchor = &anchor{name: source.Anchor, node: n, valueCount: b.valueCount - previousValueCount, depth: n.measureDepth()}
		n.hasLinks = true
		b.anchors[source] = n.anchor
	}
	return n
}

// isAtProperties reports whether the cursor is at an anchor or a tag that belongs to source.
func (b *binder) isAtProperties(source *yaml.Node) bool {
	if source.Anchor != "" || source.Style&yaml.TaggedStyle != 0 {
		return true
	}
	// The library does not report the non-specific tag "!". A map that starts on
	// the line of its first key leaves a tag there to that key.
	return b.text[b.offset] == '!' && (source.Kind != yaml.MappingNode || source.Style&yaml.FlowStyle != 0 || source.Content[0].Line != source.Line)
}

func (b *binder) bindAlias(n *Node, source *yaml.Node) {
	target := b.anchors[source.Alias]
	if target == nil {
		b.reportError(diag.Errorf(n.Pos(), "the alias *%s is inside the value that it refers to", source.Value))
		return
	}
	n.makeAliasOf(target)
	n.end = min(n.start+1+int32(len(source.Value)), int32(len(b.text)-1))
	b.countValues(target.valueCount+target.node.estimateTextCost(), n.Pos())
	depth := len(b.path) + target.depth
	if len(b.path) > 0 && b.path[len(b.path)-1] == mergeKeyName {
		depth-- // the entries become siblings of the merge key
	}
	if depth > maxDepth {
		b.reportError(newTooDeepError(n.Pos()))
	}
}

func (n *Node) makeAliasOf(target *anchor) {
	value := target.node
	n.Kind, n.Text, n.entries, n.indent = value.Kind, value.Text, value.entries, value.indent
	n.anchor, n.hasLinks, n.style = target, true, aliasStyle
}

func (b *binder) bindScalar(n *Node, source *yaml.Node, parentIndent int) {
	start := int(n.start)
	n.Kind, n.Text = String, source.Value
	switch {
	case source.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0:
		scalar := scanBlockScalar(b.text, start, parentIndent)
		n.style, n.indent, n.end = blockScalarStyle, int32(scalar.indent), int32(scalar.contentEnd)
		if scalar.keepsBlankLines {
			n.end = int32(scalar.end)
		}
		if source.Style&yaml.LiteralStyle != 0 && b.doc.isGrid != nil && b.doc.isGrid(b.path) {
			b.bindGrid(n, scalar, parentIndent)
		}
	case source.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0:
		n.style, n.end = quotedStyle, int32(findQuotedEnd(b.text, start))
	default:
		n.style, n.end = plainStyle, int32(findPlainEnd(b.text, start, source.Value))
		if source.Style&yaml.TaggedStyle == 0 || source.Tag != "!!str" {
			n.Kind = resolvePlainKind(source.Value)
		}
	}
}

func (b *binder) bindCollection(n *Node, source *yaml.Node, parentIndent, keyEnd int) {
	text, wasInFlow := b.text, b.isInFlow
	n.Kind, n.style, n.indent = List, blockStyle, n.column-1
	nodesPerEntry := 1
	if source.Kind == yaml.MappingNode {
		n.Kind, nodesPerEntry = Map, 2
	}
	offset := int(n.start)
	b.isInFlow = source.Style&yaml.FlowStyle != 0
	// The map in [key: value] has no brackets.
	hasBrackets := b.isInFlow && (text[offset] == '{' || text[offset] == '[' && n.Kind == List)
	if b.isInFlow {
		n.style, n.indent = flowStyle, flowIndent
		if hasBrackets {
			offset++
		}
	} else {
		parentIndent = int(n.indent)
		lineStart := findLineStart(text, offset)
		if keyEnd < 0 {
			offset = lineStart
		} else if keyEnd < lineStart {
			offset = findLineEnd(text, keyEnd)
		}
	}
	n.entries = make([]Entry, 0, len(source.Content)/nodesPerEntry)
	for i := 0; i < len(source.Content) && b.err == nil; i += nodesPerEntry {
		children := source.Content[i : i+nodesPerEntry]
		entry := b.bindEntry(n, children, parentIndent, offset)
		n.entries = append(n.entries, entry)
		if n.Kind == List && !b.isInFlow {
			b.bindTemplatedItems(n)
		}
		offset = int(n.entries[len(n.entries)-1].end)
		n.hasLinks = n.hasLinks || entry.Value.hasLinks || entry.Key != nil && entry.Key.hasLinks
		clear(children) // lets the garbage collector free the library's nodes early
	}
	if hasBrackets {
		offset = min(skipSeparators(text, offset)+1, len(text)-1)
	}
	n.end = int32(offset)
	b.isInFlow = wasInFlow
	if n.Kind == Map && b.err == nil {
		b.bindKeys(n)
	}
}

// bindEntry converts children, which is a list item or a key and its value.
// The previous entry of parent ends at leadingStart.
func (b *binder) bindEntry(parent *Node, children []*yaml.Node, parentIndent, leadingStart int) Entry {
	text := b.text
	entry := Entry{indent: parent.indent, leadingStart: int32(leadingStart)}
	sourceValue := children[len(children)-1]
	if len(children) == 2 {
		b.bindKey(&entry, children[0], parentIndent)
		if !strings.HasPrefix(text[skipWhitespaceAndComments(text, int(entry.keyEnd)):], ":") {
			b.seekOffset(int(entry.keyEnd))
			sourceValue.Line = 0 // the library gives a missing value the position of the next token
		}
	} else if !b.isInFlow {
		entry.start = int32(min(skipWhitespaceAndComments(text, leadingStart), len(text)-1))
		entry.keyEnd = entry.start + 1
	}
	b.path = append(b.path, entry.Name())
	entry.Value = b.bindNode(sourceValue, parentIndent, int(entry.keyEnd))
	b.path = b.path[:len(b.path)-1]
	if entry.Key == nil && b.isInFlow {
		entry.start, entry.keyEnd = entry.Value.start, entry.Value.start
	}
	entry.original = entry.Value
	entry.start = max(entry.start, entry.leadingStart)
	b.findEntryEnd(&entry)
	return entry
}

func (b *binder) bindKey(entry *Entry, source *yaml.Node, parentIndent int) {
	key := b.bindNode(source, parentIndent, int(entry.leadingStart))
	if key.Kind > String {
		b.reportError(diag.Errorf(key.Pos(), "a key must be a scalar, such as a word or quoted text"))
	}
	entry.Key, entry.start, entry.keyEnd = key, key.start, key.end
	if !b.isInFlow && key.column-1 > entry.indent {
		// An anchor, a tag or a ? precedes the key.
		entry.start = int32(findLineStart(b.text, int(key.start))) + entry.indent
	}
}

// findEntryEnd extends entry over the comments that follow its value.
func (b *binder) findEntryEnd(entry *Entry) {
	text := b.text
	end := int(max(entry.Value.end, entry.keyEnd, entry.leadingStart))
	endsWithinLine := entry.Value.style != blockStyle && entry.Value.style != blockScalarStyle
	if endsWithinLine && (!b.isInFlow || strings.HasPrefix(strings.TrimLeft(text[end:], " \t,"), "#")) {
		end = findLineEnd(text, end)
	}
	entry.trailingStart = int32(end)
	if !b.isInFlow {
		end = skipIndentedComments(text, end, int(entry.indent))
	}
	entry.end = int32(end)
}
