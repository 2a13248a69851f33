package yamldoc

import (
	"slices"

	"tilery/internal/diag"
)

const mergeKeyName = "<<"

// mergeKey is the << entry of a map, which adds the entries of other maps to it.
type mergeKey struct {
	entry   Entry
	index   int     // of entry among the map's entries in the file
	entries []Entry // what replaces entry in Node.entries
}

// bindKeys rejects a duplicate key in the map n, and expands its merge key.
func (b *binder) bindKeys(n *Node) {
	firstKeys := make(map[string]*Node, len(n.entries))
	for i, entry := range n.entries {
		key := entry.Key
		if first := firstKeys[key.Text]; first != nil {
			b.reportError(diag.Errorf(key.Pos(), "%.64q is already defined on line %d; remove one of them", key.Text, first.line))
			return
		}
		firstKeys[key.Text] = key
		if key.Text == mergeKeyName && key.style == plainStyle && entry.Value.isCollection() {
			n.mergeKey = &mergeKey{entry: entry, index: i}
		}
	}
	if merge := n.mergeKey; merge != nil {
		merge.entries = merge.collectEntries(n.entries)
		n.entries = slices.Concat(n.entries[:merge.index], merge.entries, n.entries[merge.index+1:])
		n.hasLinks = true
	}
}

// collectEntries returns the entries of the merged maps whose keys are not in explicitEntries.
func (m *mergeKey) collectEntries(explicitEntries []Entry) (entries []Entry) {
	isDefined := map[string]bool{mergeKeyName: true}
	for _, entry := range explicitEntries {
		isDefined[entry.Key.Text] = true
	}
	sources := []Entry{m.entry}
	if m.entry.Value.Kind == List {
		sources = m.entry.Value.Entries()
	}
	for _, source := range sources {
		for _, entry := range source.Value.Entries() {
			if entry.Key != nil && !isDefined[entry.Key.Text] {
				isDefined[entry.Key.Text] = true
				entries = append(entries, Entry{Key: entry.Key, Value: entry.Value})
			}
		}
	}
	return entries
}

// entriesAsWritten returns the entries of n as they appear in a file: with the merge
// key instead of its expansion, provided that it still expands to the same entries.
func (n *Node) entriesAsWritten() []Entry {
	entries, merge := n.Entries(), n.mergeKey
	if merge == nil {
		return entries
	}
	start := min(merge.index, len(entries))
	if len(merge.entries) > 0 {
		start = slices.Index(entries, merge.entries[0])
	}
	end := start + len(merge.entries)
	if start >= 0 && end <= len(entries) && slices.Equal(entries[start:end], merge.entries) {
		explicitEntries := slices.Concat(entries[:start], entries[end:])
		if len(merge.collectEntries(explicitEntries)) == len(merge.entries) {
			return slices.Insert(explicitEntries, start, merge.entry)
		}
	}
	return n.expandMergeKey()
}

// expandMergeKey returns the entries of n without its merge key, whose comments go to the first new entry.
func (n *Node) expandMergeKey() []Entry {
	entries := slices.Clone(n.Entries())
	if i := slices.IndexFunc(entries, func(entry Entry) bool { return entry.original == nil }); i >= 0 {
		replacement := n.mergeKey.entry
		replacement.Key, replacement.Value = entries[i].Key, entries[i].Value
		entries[i] = replacement
	}
	return entries
}
