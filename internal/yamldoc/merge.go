package yamldoc

import (
	"cmp"
	"slices"
)

// Merge applies the difference between before and after to source, a parsed node.
// before is the value that the program read from source, and after is its new value,
// both as the program would write them. Whatever is equal in both, or absent from both,
// keeps its form in source.
func Merge(source, before, after *Node) *Node {
	if source == before {
		return after
	}
	materialized := source.materializeEntries()
	merged := mergeNodes(materialized, before.materializeEntries(), after.materializeEntries())
	if merged == materialized {
		return source
	}
	return merged
}

// ApplyChange is [Merge] for whole files. It returns source, the bytes of the file name, with
// the difference between the YAML texts before and after applied. All three must be maps.
func ApplyChange(name string, source, before, after []byte) ([]byte, error) {
	var docs [3]*Doc
	for i, data := range [...][]byte{source, before, after} {
		doc, err := Parse(name, string(data), nil)
		if err != nil {
			return nil, err
		}
		docs[i] = doc
	}
	output, err := docs[0].Rewrite(Merge(docs[0].Root, docs[1].Root, docs[2].Root))
	if err != nil {
		return nil, err
	}
	return output.Bytes(), nil
}

func mergeNodes(source, before, after *Node) *Node {
	areMaps := source.Is(Map) && before.Is(Map) && after.Is(Map)
	switch {
	case areMaps && after.isInheriting:
		return inheritFromAnchor(source, mergeMaps(source, before, after))
	case areMaps:
		return mergeMaps(source, before, after)
	case Equal(before, after):
		return source
	case source.Is(List) && before.Is(List) && after.Is(List) && len(source.entries) == len(before.entries):
		return mergeLists(source, before, after)
	case source.Is(String) && after.Is(String) && source.resolveAlias().style == blockScalarStyle:
		return &Node{Kind: String, Text: after.Text, style: blockScalarStyle}
	}
	return after
}

// indexKeys returns the ordinal of each key of a map: its index plus 1, so that an absent key gives 0.
func (n *Node) indexKeys() map[string]int {
	ordinals := make(map[string]int, len(n.entries))
	for i, entry := range n.entries {
		ordinals[entry.Key.Text] = i + 1
	}
	return ordinals
}

// entryAtOrdinal returns the zero Entry for the ordinal 0.
func (n *Node) entryAtOrdinal(ordinal int) Entry {
	if ordinal == 0 {
		return Entry{}
	}
	return n.entries[ordinal-1]
}

func mergeMaps(source, before, after *Node) *Node {
	sourceOrdinals, beforeOrdinals, afterOrdinals := source.indexKeys(), before.indexKeys(), after.indexKeys()
	insertions := map[int][]Entry{} // by the ordinal in source of the key that they follow
	previousSourceOrdinal, maxBeforeOrdinal := 0, 0
	isReordered := false
	replacedOrdinal, replacement := findAlternative(before, after, sourceOrdinals)
	for _, entry := range after.entries {
		sourceOrdinal, beforeOrdinal := sourceOrdinals[entry.Key.Text], beforeOrdinals[entry.Key.Text]
		isReordered = isReordered || beforeOrdinal > 0 && beforeOrdinal < maxBeforeOrdinal
		maxBeforeOrdinal = max(maxBeforeOrdinal, beforeOrdinal)
		switch {
		case sourceOrdinal > 0:
			previousSourceOrdinal = sourceOrdinal
		case entry == replacement:
			previousSourceOrdinal = replacedOrdinal
		case !Equal(before.entryAtOrdinal(beforeOrdinal).Value, entry.Value):
			insertions[previousSourceOrdinal] = append(insertions[previousSourceOrdinal], entry)
		}
	}
	entries := insertions[0]
	for i, entry := range source.entries {
		key := entry.Key.Text
		if i+1 == replacedOrdinal {
			entry.Key, entry.Value = replacement.Key, replacement.Value
		} else {
			entry.Value = mergeEntryValue(entry, before.entryAtOrdinal(beforeOrdinals[key]), after.entryAtOrdinal(afterOrdinals[key]))
		}
		entries = append(entries, entry)
		entries = append(entries, insertions[i+1]...)
	}
	if isReordered {
		// Keys that are absent from after go last.
		sortKey := func(entry Entry) int { return cmp.Or(afterOrdinals[entry.Key.Text], len(afterOrdinals)+1) }
		slices.SortStableFunc(entries, func(a, b Entry) int { return sortKey(a) - sortKey(b) })
	}
	return source.WithEntries(NewMap(entries...))
}

// MarkAlternative returns e, marked as one of several keys that exclude each other in their map.
// If [Merge] replaces one such key by another, the new entry gets the comments of the old one.
func (e Entry) MarkAlternative() Entry {
	key := *e.Key
	key.isAlternative = true
	e.Key = &key
	return e
}

// findAlternative returns the entry of after that replaces an alternative key of before, and
// the value of sourceOrdinals for that key. The results are zero if there is no such entry.
func findAlternative(before, after *Node, sourceOrdinals map[string]int) (replacedOrdinal int, replacement Entry) {
	isAlternative := func(entry Entry) bool { return entry.Key.isAlternative }
	beforeIndex, afterIndex := slices.IndexFunc(before.entries, isAlternative), slices.IndexFunc(after.entries, isAlternative)
	if beforeIndex < 0 || afterIndex < 0 {
		return 0, Entry{}
	}
	replacedOrdinal, replacement = sourceOrdinals[before.entries[beforeIndex].Key.Text], after.entries[afterIndex]
	if replacedOrdinal == 0 || sourceOrdinals[replacement.Key.Text] > 0 {
		return 0, Entry{}
	}
	return replacedOrdinal, replacement
}

// mergeEntryValue returns the new value of source, or nil if the entry is removed.
func mergeEntryValue(source, before, after Entry) *Node {
	merged := Merge(source.Value, before.Value, after.Value)
	if merged != nil || before.Key == nil || !before.Key.isOptionalKey || !source.Value.isCollection() {
		return merged
	}
	source.Value = source.Value.WithEntries(&Node{Kind: source.Value.Kind})
	if source.hasComments() || source.Value.hasDetachedComments() {
		return source.Value
	}
	return nil
}

// mergeLists matches each item of after with an equal item of before, at the same index if
// possible. If the length is unchanged, the remaining items are matched by index. Numbers,
// such as the coordinates of a point, are then matched only by index. If the length changes,
// each remaining map is matched with the most similar remaining item.
func mergeLists(source, before, after *Node) *Node {
	hasSameLength := len(before.entries) == len(after.entries)
	isPositional := hasSameLength && hasOnlyNumbers(before.entries)
	entries := slices.Clone(after.entries)
	isMatched := make([]bool, len(before.entries))
	unmatchedIndexes := map[string][]int{} // in before, by the item's text
	for i, entry := range before.entries {
		if hasSameLength && Equal(entry.Value, after.entries[i].Value) {
			entries[i], isMatched[i] = source.entries[i], true
		} else if !isPositional {
			text := FormatLine(entry.Value)
			unmatchedIndexes[text] = append(unmatchedIndexes[text], i)
		}
	}
	for i, entry := range after.entries {
		if entries[i] != entry {
			continue
		}
		text := FormatLine(entry.Value)
		candidates := unmatchedIndexes[text]
		if len(candidates) > 0 && Equal(before.entries[candidates[0]].Value, entry.Value) {
			entries[i], isMatched[candidates[0]] = source.entries[candidates[0]], true
			unmatchedIndexes[text] = candidates[1:]
		}
	}
	for i, entry := range after.entries {
		if entries[i] == entry && hasSameLength && !isMatched[i] {
			entries[i] = source.entries[i]
			entries[i].Value = Merge(entries[i].Value, before.entries[i].Value, entry.Value)
		}
	}
	if !hasSameLength {
		for _, pair := range matchEditedItems(before, after, entries, isMatched) {
			entry := source.entries[pair.oldIndex]
			entry.Value = Merge(entry.Value, before.entries[pair.oldIndex].Value, after.entries[pair.newIndex].Value)
			entries[pair.newIndex] = entry
		}
	}
	return source.WithEntries(NewList(entries...))
}

// matchEditedItems pairs the items of before for which isMatched is false with the maps of after that are
// still in entries, most similar first. It skips a map that is a copy of an item of before.
func matchEditedItems(before, after *Node, entries []Entry, isMatched []bool) []indexPair {
	const maxComparedPairCount = 1 << 12 // beyond it, the list was replaced and not edited
	var oldIndexes, newIndexes []int
	for i := range before.entries {
		if !isMatched[i] {
			oldIndexes = append(oldIndexes, i)
		}
	}
	for i, entry := range after.entries {
		if entries[i] == entry && entry.Value.Is(Map) {
			newIndexes = append(newIndexes, i)
		}
	}
	if pairCount := len(oldIndexes) * len(newIndexes); pairCount == 0 || pairCount > maxComparedPairCount {
		return nil
	}
	oldTexts := make([]string, len(before.entries))
	for i, entry := range before.entries {
		oldTexts[i] = FormatLine(entry.Value)
	}
	var pairs []indexPair
	similarities := map[indexPair]int{}
	for _, newIndex := range newIndexes {
		text := FormatLine(after.entries[newIndex].Value)
		if slices.Contains(oldTexts, text) {
			continue
		}
		for _, oldIndex := range oldIndexes {
			pair := indexPair{oldIndex, newIndex}
			similarities[pair] = countEqualBytes(oldTexts[oldIndex], text)
			pairs = append(pairs, pair)
		}
	}
	slices.SortStableFunc(pairs, func(a, b indexPair) int { return similarities[b] - similarities[a] })
	isOldPaired, isNewPaired := map[int]bool{}, map[int]bool{}
	var matches []indexPair
	for _, pair := range pairs {
		if !isOldPaired[pair.oldIndex] && !isNewPaired[pair.newIndex] {
			isOldPaired[pair.oldIndex], isNewPaired[pair.newIndex] = true, true
			matches = append(matches, pair)
		}
	}
	return matches
}

// countEqualBytes returns the number of offsets at which a and b have the same byte.
func countEqualBytes(a, b string) (count int) {
	for i := range min(len(a), len(b)) {
		if a[i] == b[i] {
			count++
		}
	}
	return count
}

func hasOnlyNumbers(entries []Entry) bool {
	return !slices.ContainsFunc(entries, func(entry Entry) bool { return entry.Value.Kind != Number })
}
