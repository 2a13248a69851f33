package yamldoc

import (
	"iter"
	"slices"
	"strings"

	"tilery/internal/diag"
)

// bindTemplatedItems appends to a block list the templated items that directly follow
// its last entry. The entries of such an item are computed on demand, by materializeEntries.
func (b *binder) bindTemplatedItems(list *Node) {
	copier := &b.copier
	for len(b.pendingItems) > 0 && b.err == nil {
		item := &b.pendingItems[0]
		previousEnd := list.entries[len(list.entries)-1].end
		isNextItem := skipWhitespaceAndComments(b.text, int(previousEnd)) == item.start+int(list.indent)
		if !isNextItem || !item.template.bindTemplate(list) {
			return
		}
		b.seekOffset(item.start)
		item.line = b.line
		b.countValues(weighTemplatedValues(item.template.valueCount), diag.Pos{File: b.doc.name, Line: item.line})
		copier.selectItem(item)
		entry := copier.translateEntry(item.template.entry)
		value := new(Node)
		copier.copyNode(value, entry.original)
		if entry.original.hasEntries() {
			value.templated = item
		}
		entry.leadingStart, entry.Value, entry.original = previousEnd, value, value
		list.entries = append(list.entries, entry)
		b.pendingItems = b.pendingItems[1:]
	}
}

// bindTemplate finds the entry of list that the library parsed from t's text.
// It returns false if there is none, or if the entry cannot be used as a template.
func (t *template) bindTemplate(list *Node) bool {
	if t.list != nil {
		return t.list == list
	}
	i, found := findEntryAt(list.entries, int32(t.start)+list.indent)
	if !found || int(list.entries[i].end) > t.end {
		return false
	}
	t.entry = list.entries[i]
	t.words = appendWords(nil, list.doc.text, t.span)
	if !t.validateNode(t.entry.Value) {
		return false
	}
	t.list = list
	return true
}

// findEntryAt returns the index of the entry that starts at the offset start.
// entries must be parsed entries in file order.
func findEntryAt(entries []Entry, start int32) (index int, found bool) {
	return slices.BinarySearchFunc(entries, start, func(entry Entry, start int32) int { return int(entry.start - start) })
}

// validateNode adds the values of n to t.valueCount, and reports whether every copy
// of n is valid without a check. That needs fixed keys, which cannot become duplicates.
func (t *template) validateNode(n *Node) bool {
	t.valueCount++
	for _, entry := range n.entries {
		if key := entry.Key; key != nil {
			t.valueCount++
			isVariablePartOfKey := func(word span) bool {
				return word.start >= int(key.start) && word.end <= int(key.end) && !isKeyWord(n.doc.text, word)
			}
			if slices.ContainsFunc(t.words, isVariablePartOfKey) {
				return false
			}
		}
		if !t.validateNode(entry.Value) {
			return false
		}
	}
	// The lines of an empty block scalar may be comments.
	return n.Kind != Grid && n.mergeKey == nil && (n.style != blockScalarStyle || !isBlank(n.Text))
}

// IterateItems yields each of items with a view of it. The view is faster to read, but
// is valid only during its iteration, because its nodes are reused.
func IterateItems(items []Entry) iter.Seq2[Entry, Entry] {
	return func(yield func(item, view Entry) bool) {
		var copier templateCopier
		for _, item := range items {
			view := item
			if item.Value.templated != nil {
				view.Value = copier.copyItem(item.Value)
			}
			if !yield(item, view) {
				return
			}
		}
	}
}

// templateCopier builds the nodes of a templated item from those of its template.
type templateCopier struct {
	item      *templatedItem
	words     []span // of item
	wordIndex int    // the number of the template's words before the last translated offset
	nodes     []Node
	entries   []Entry
	cursor
}

func (c *templateCopier) selectItem(item *templatedItem) {
	c.item, c.wordIndex = item, 0
	c.cursor = cursor{text: item.template.list.doc.text, offset: item.start, line: item.line, column: 1}
	c.words = appendWords(slices.Grow(c.words[:0], len(item.template.words)), c.text, item.span)
}

// copyItem returns the full tree of the templated node n. It overwrites the previous result.
func (c *templateCopier) copyItem(n *Node) *Node {
	c.selectItem(n.templated)
	template := c.item.template
	c.nodes = slices.Grow(c.nodes[:0], template.valueCount)
	c.entries = slices.Grow(c.entries[:0], template.valueCount)
	return c.copyTree(template.entry.Value)
}

func (c *templateCopier) copyTree(source *Node) *Node {
	if source == nil {
		return nil
	}
	c.nodes = c.nodes[:len(c.nodes)+1]
	target := &c.nodes[len(c.nodes)-1]
	c.copyNode(target, source)
	if source.entries != nil {
		c.entries = append(c.entries, source.entries...)
		target.entries = slices.Clip(c.entries[len(c.entries)-len(source.entries):])
	}
	for i, entry := range source.entries {
		entry = c.translateEntry(entry)
		entry.Key = c.copyTree(entry.Key)
		entry.Value = c.copyTree(entry.Value)
		entry.original = entry.Value
		target.entries[i] = entry
	}
	return target
}

// translateOffset converts an offset in the template to the matching offset in the item.
func (c *templateCopier) translateOffset(offset int32) int32 {
	template := c.item.template
	for c.wordIndex < len(template.words) && template.words[c.wordIndex].start < int(offset) {
		c.wordIndex++
	}
	for ; c.wordIndex > 0; c.wordIndex-- {
		if word := template.words[c.wordIndex-1]; word.start < int(offset) {
			return offset + int32(c.words[c.wordIndex-1].end-word.end)
		}
	}
	return offset + int32(c.item.start-template.start)
}

func (c *templateCopier) translateEntry(entry Entry) Entry {
	entry.leadingStart = c.translateOffset(entry.leadingStart)
	entry.start = c.translateOffset(entry.start)
	entry.keyEnd = c.translateOffset(entry.keyEnd)
	entry.trailingStart = c.translateOffset(entry.trailingStart)
	entry.end = c.translateOffset(entry.end)
	return entry
}

// copyNode copies source to target, without its entries. Calls must be in text order.
func (c *templateCopier) copyNode(target, source *Node) {
	*target = *source
	target.entries = nil
	target.start = c.translateOffset(source.start)
	c.seekOffset(int(target.start))
	firstWord := c.wordIndex
	target.line, target.column = int32(c.line), int32(c.column)
	target.end = c.translateOffset(source.end)
	switch {
	case source.isCollection() || target.sourceText() == source.sourceText():
		return
	case source.Text == source.sourceText():
		target.Text = target.sourceText()
	default:
		target.Text = c.substituteWords(source.Text, firstWord, c.wordIndex)
	}
	if source.style == plainStyle {
		target.Kind = resolvePlainKind(target.Text)
	}
}

// substituteWords replaces, in text, the template's words from firstWord up to endWord with the item's.
func (c *templateCopier) substituteWords(text string, firstWord, endWord int) string {
	var result strings.Builder
	for i := firstWord; i < endWord; i++ {
		oldWord, newWord := c.item.template.words[i], c.words[i]
		before, after, _ := strings.Cut(text, c.text[oldWord.start:oldWord.end])
		result.WriteString(before)
		result.WriteString(c.text[newWord.start:newWord.end])
		text = after
	}
	result.WriteString(text)
	return result.String()
}
