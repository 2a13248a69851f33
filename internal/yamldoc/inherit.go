package yamldoc

import "slices"

// SetInheriting marks the new map n, and returns it. If n is the after operand of [Merge] for a
// map that has an anchor, the result inherits from that map through a merge key and lists only
// the entries that differ. The anchor then stays where it is, and no alias of it changes.
func (n *Node) SetInheriting() *Node {
	n.isInheriting = true
	return n
}

// inheritFromAnchor returns merged, an edited copy of the map source, with a merge key for the
// anchored map that source is or inherits from. It returns merged itself if there is no such
// map, or if merged lacks one of its keys, which a merge key cannot express.
func inheritFromAnchor(source, merged *Node) *Node {
	inherited := Entry{Key: &Node{Kind: String, Text: mergeKeyName, style: plainStyle}, Value: source}
	if source.anchor == nil && source.mergeKey != nil {
		inherited = source.mergeKey.entry
	}
	base := inherited.Value
	if merged == source || base.anchor == nil || !base.Is(Map) {
		return merged
	}
	mergedOrdinals, baseOrdinals := merged.indexKeys(), base.indexKeys()
	if slices.ContainsFunc(base.entries, func(entry Entry) bool { return mergedOrdinals[entry.Key.Text] == 0 }) {
		return merged
	}
	var explicitEntries []Entry
	for _, entry := range merged.entries {
		if Equal(base.entryAtOrdinal(baseOrdinals[entry.Key.Text]).Value, entry.Value) {
			continue
		}
		if base == source || entry.original == nil {
			entry = Entry{Key: entry.Key, Value: entry.Value} // its comments stay in base
		}
		explicitEntries = append(explicitEntries, entry)
	}
	merge := &mergeKey{entry: inherited}
	merge.entries = merge.collectEntries(explicitEntries)
	result := NewMap(slices.Concat(merge.entries, explicitEntries)...).SetBlockStyle()
	if base != source {
		result = source.copyWithEntries(Map, result.entries)
	}
	result.mergeKey = merge
	return result
}
