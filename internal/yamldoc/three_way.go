package yamldoc

import (
	"slices"
	"strconv"

	"tilery/internal/linemerge"
)

// Merger merges two parsed versions of a tree, ours and theirs, that derive from a third, the base.
// Maps merge by key, lists by item, and strings by line. The result is to be written with the
// Rewrite method of our document. In its methods, an absent entry is one whose Value is nil.
type Merger struct {
	// Override, if not nil, is called for each key of a map that is merged. If it returns
	// true, its entry replaces that of [Merger.MergeEntries].
	Override func(path []string, base, ours, theirs Entry) (Entry, bool)
	// Conflicts lists the values that the sides changed differently. The result has ours.
	Conflicts []MergeConflict
}

// MergeConflict is the two values for the keys in Path. A value is nil if its side removed it.
type MergeConflict struct {
	Path         []string
	Ours, Theirs *Node
}

// AddConflict records a conflict, and returns ours.
func (m *Merger) AddConflict(path []string, ours, theirs *Node) *Node {
	m.Conflicts = append(m.Conflicts, MergeConflict{slices.Clone(path), ours, theirs})
	return ours
}

// PickChangedEntry returns the result of a merge in which at most one side differs from base, in
// value or in text. It returns false if both do.
func PickChangedEntry(base, ours, theirs Entry) (Entry, bool) {
	switch {
	case haveSameText(base, theirs) || haveSameText(ours, theirs):
		return ours, true
	case haveSameText(base, ours):
		return theirs, true
	}
	return Entry{}, false
}

// haveSameText reports whether a and b are both absent, or have the same value and the same bytes.
func haveSameText(a, b Entry) bool {
	if a.original == nil || b.original == nil {
		return a.original == b.original && Equal(a.Value, b.Value)
	}
	if !a.isUnchanged() || !b.isUnchanged() {
		return false
	}
	if a.makeRange(a.leadingStart, a.end).String() != b.makeRange(b.leadingStart, b.end).String() {
		return false
	}
	return !a.Value.hasLinks || Equal(a.Value, b.Value)
}

// MergeEntries merges the entry at path, with its comments.
func (m *Merger) MergeEntries(path []string, base, ours, theirs Entry) Entry {
	if changed, ok := PickChangedEntry(base, ours, theirs); ok {
		return changed
	}
	merged := MergeComments(base, ours, theirs)
	merged.Value = m.MergeValues(path, base.Value, ours.Value, theirs.Value)
	return merged
}

// MergeValues merges the value at path. It returns nil if the value is removed.
func (m *Merger) MergeValues(path []string, base, ours, theirs *Node) *Node {
	haveKind := func(kind Kind) bool { return ours.Is(kind) && theirs.Is(kind) && (base == nil || base.Is(kind)) }
	isChangedDifferently := func() bool { return !Equal(base, ours) && !Equal(base, theirs) && !Equal(ours, theirs) }
	switch {
	case haveKind(Map):
		return m.MergeMaps(path, base, ours, theirs)
	case haveKind(List) && (base == nil || hasOnlyNumbers(base.Entries())) && isChangedDifferently(): // numbers are a point or a colour
		return m.AddConflict(path, ours, theirs)
	case haveKind(List):
		return m.mergeSequences(path, base, ours, theirs)
	case Equal(base, theirs) || Equal(ours, theirs):
		return ours
	case Equal(base, ours):
		return theirs
	case haveKind(String) && base != nil:
		ourText, theirText := linemerge.MergeText(base.Text, ours.Text, theirs.Text)
		merged := Merge(ours, newString(ours.Text), newString(ourText))
		if ourText != theirText {
			m.AddConflict(path, merged, newString(theirText))
		}
		return merged
	}
	return m.AddConflict(path, ours, theirs)
}

// MergeMaps merges the maps at path by key. An absent or null value counts as an empty map.
func (m *Merger) MergeMaps(path []string, base, ours, theirs *Node) *Node {
	baseKeys, ourKeys, theirKeys := KeyEntries(base, Entry.Name), KeyEntries(ours, Entry.Name), KeyEntries(theirs, Entry.Name)
	order, _ := MergeOrder(baseKeys.Keys, ourKeys.Keys, theirKeys.Keys)
	return MergeKeyed(Map, baseKeys, ourKeys, theirKeys, order, func(key string, base, ours, theirs Entry) Entry {
		keyPath := append(slices.Clip(path), key)
		if m.Override != nil {
			if merged, ok := m.Override(keyPath, base, ours, theirs); ok {
				return merged
			}
		}
		return m.MergeEntries(keyPath, base, ours, theirs)
	})
}

// MergeSets merges the lists at path as ordered sets, so that both sides can add items at the
// same index. An absent or null value counts as an empty list.
func (m *Merger) MergeSets(path []string, base, ours, theirs *Node) *Node {
	baseKeys, ourKeys, theirKeys := KeyEntries(base, formatItem), KeyEntries(ours, formatItem), KeyEntries(theirs, formatItem)
	order, isConflict := MergeOrder(baseKeys.Keys, ourKeys.Keys, theirKeys.Keys)
	mergeItem := func(_ string, base, ours, theirs Entry) Entry {
		if base.Value != nil && (ours.Value == nil || theirs.Value == nil) {
			return Entry{}
		}
		return MergeComments(base, ours, theirs)
	}
	merged := MergeKeyed(List, baseKeys, ourKeys, theirKeys, order, mergeItem)
	if isConflict {
		theirOrder, _ := MergeOrder(baseKeys.Keys, theirKeys.Keys, ourKeys.Keys)
		m.AddConflict(path, merged, MergeKeyed(List, baseKeys, theirKeys, ourKeys, theirOrder, mergeItem))
	}
	return merged
}

// formatItem returns a text that is the same for equal values, however they are quoted.
func formatItem(item Entry) string { return FormatLine(NewNode(item.Value.Value())) }

// mergeSequences merges lists as text is merged, with an item for a line.
func (m *Merger) mergeSequences(path []string, base, ours, theirs *Node) *Node {
	formatItems := func(list *Node) (texts []string) {
		for _, item := range list.Entries() {
			texts = append(texts, formatItem(item))
		}
		return texts
	}
	var entries []Entry
	for _, region := range linemerge.FindRegions(formatItems(base), formatItems(ours), formatItems(theirs)) {
		if region.IsConflict() {
			return m.AddConflict(path, ours, theirs)
		}
		entries = append(entries, mergeRegionItems(region, base, ours, theirs)...)
	}
	return mergeDetachedComments(base, ours, theirs, NewList(entries...), func(int) int { return len(entries) - 1 })
}

// mergeRegionItems returns the items of the side that changed region, which must not be a conflict.
// Each gets the comments of the other side's item with the same index in region.
func mergeRegionItems(region linemerge.Region, base, ours, theirs *Node) []Entry {
	baseItems := linemerge.SelectRange(base.Entries(), region.Base)
	ourItems, theirItems := linemerge.SelectRange(ours.Entries(), region.Ours), linemerge.SelectRange(theirs.Entries(), region.Theirs)
	items, otherItems := ourItems, theirItems
	if region.IsChangedByTheirs {
		items, otherItems = theirItems, ourItems
	}
	if len(baseItems) != len(otherItems) { // both sides made the same change
		baseItems = make([]Entry, len(otherItems))
	}
	items = slices.Clone(items)
	for i := range min(len(items), len(otherItems)) {
		items[i] = new(Merger).MergeEntries(nil, baseItems[i], ourItems[i], theirItems[i]) // two of the three are equal
	}
	return items
}

// Keyed is a list or a map, or nil, with a distinct key for each of its entries.
type Keyed[K comparable] struct {
	Node *Node
	Keys []K
}

// KeyEntries returns n with the results of getKey as keys. A repeated key gets a suffix.
func KeyEntries(n *Node, getKey func(Entry) string) Keyed[string] {
	keyed := Keyed[string]{Node: n}
	counts := map[string]int{}
	for _, entry := range n.Entries() {
		key := getKey(entry)
		counts[key]++
		if counts[key] > 1 {
			key += "\x00" + strconv.Itoa(counts[key])
		}
		keyed.Keys = append(keyed.Keys, key)
	}
	return keyed
}

func (k Keyed[K]) indexEntries() map[K]Entry {
	entries := make(map[K]Entry, len(k.Keys))
	for i, entry := range k.Node.Entries() {
		entries[k.Keys[i]] = entry
	}
	return entries
}

// MergeKeyed returns a collection of the given kind, with the result of mergeEntry for each key
// in order, unless that is absent. It returns nil if that is empty and a side has no collection.
func MergeKeyed[K comparable](kind Kind, base, ours, theirs Keyed[K], order []K, mergeEntry func(key K, base, ours, theirs Entry) Entry) *Node {
	baseEntries, ourEntries, theirEntries := base.indexEntries(), ours.indexEntries(), theirs.indexEntries()
	entries := make([]Entry, 0, len(order))
	indexes := make(map[K]int, len(order)) // of the entry with that key, or else of the next one
	for _, key := range order {
		indexes[key] = len(entries)
		if merged := mergeEntry(key, baseEntries[key], ourEntries[key], theirEntries[key]); merged.Value != nil {
			entries = append(entries, merged)
		}
	}
	if len(entries) == 0 && (ours.Node == nil || theirs.Node == nil && base.Node != nil) {
		return nil
	}
	merged := &Node{Kind: kind, entries: entries}
	if len(ourEntries) == 0 && theirs.Node != nil && theirs.Node.style == blockStyle {
		merged.style = blockStyle
	}
	return mergeDetachedComments(base.Node, ours.Node, theirs.Node, merged, func(theirIndex int) int {
		if theirIndex >= len(theirs.Keys) {
			return len(entries)
		}
		return indexes[theirs.Keys[theirIndex]]
	})
}

// MergeOrder returns the keys of ours and theirs. The keys of base are in the order of the side that
// reordered them, and each other key follows its predecessor. If both sides reordered the keys
// differently, the order is ours and isConflict is set.
func MergeOrder[K comparable](base, ours, theirs []K) (order []K, isConflict bool) {
	const inBase, inOurs, inTheirs = 1, 2, 4
	memberships := make(map[K]int, len(ours))
	for i, keys := range [][]K{base, ours, theirs} {
		for _, key := range keys {
			memberships[key] |= inBase << i
		}
	}
	selectCommon := func(keys []K) []K {
		return slices.DeleteFunc(slices.Clone(keys), func(key K) bool { return memberships[key] != inBase|inOurs|inTheirs })
	}
	baseOrder, ourOrder, theirOrder := selectCommon(base), selectCommon(ours), selectCommon(theirs)
	isReorderedByTheirs := !slices.Equal(theirOrder, baseOrder) && !slices.Equal(theirOrder, ourOrder)
	isConflict = isReorderedByTheirs && !slices.Equal(ourOrder, baseOrder)
	primary, secondary := ours, theirs
	if isReorderedByTheirs && !isConflict {
		primary, secondary = theirs, ours
	}
	isShared := func(key K) bool { return memberships[key]&(inOurs|inTheirs) == inOurs|inTheirs }
	var pending []K           // the keys of secondary alone that are next in the order
	successors := map[K][]K{} // likewise, by the shared key that precedes them
	for _, key := range slices.Backward(secondary) {
		if !isShared(key) {
			pending = append(pending, key)
		} else if pending != nil {
			slices.Reverse(pending)
			successors[key], pending = pending, nil
		}
	}
	slices.Reverse(pending)
	for _, key := range primary {
		if isShared(key) {
			order = append(order, pending...)
			pending = successors[key]
		}
		order = append(order, key)
	}
	return append(order, pending...), isConflict
}
