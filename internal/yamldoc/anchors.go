package yamldoc

import (
	"slices"
	"strconv"
)

// An edit can remove the definition of an anchor, change it, or move it below an alias.
// resolveAnchors repairs the tree before it is printed: the first remaining use of each
// shared value defines the anchor, and the later uses are aliases.

// definition is an anchored value in the output.
type definition struct {
	anchor       *anchor
	isRequired   bool // print the anchor even if it has no alias
	isReferenced bool
	needsNewName bool // its name is chosen last, when all other names are known
}

type anchorResolver struct {
	definitions    []*definition
	byName         map[string]*definition  // what an alias at the current position refers to
	originalValues map[*anchor]*definition // by parsed anchor
	editedValues   map[*anchor]*definition // the most recent other value at a use of each parsed anchor
	movedMerges    []*anchor               // those whose definition has moved to a merge key
	expandedMerges map[*anchor]bool        // those whose merge key is replaced by its entries
}

// resolveAnchors returns a tree that is equivalent to root, and in which every alias follows its
// anchor. Subtrees that need no repair are shared with root, so they are printed verbatim.
func resolveAnchors(root *Node) *Node {
	resolver := newAnchorResolver(nil)
	resolved := resolver.resolveChildren(root)
	// A merge key with a value that nothing shares is more readable as plain entries.
	unsharedMerges := map[*anchor]bool{}
	for _, source := range resolver.movedMerges {
		if moved := resolver.originalValues[source]; !moved.isReferenced {
			unsharedMerges[source] = true
		}
	}
	if len(unsharedMerges) > 0 {
		resolver = newAnchorResolver(unsharedMerges)
		resolved = resolver.resolveChildren(root)
	}
	resolver.assignNames()
	return resolved
}

func newAnchorResolver(expandedMerges map[*anchor]bool) *anchorResolver {
	return &anchorResolver{
		byName:         map[string]*definition{},
		originalValues: map[*anchor]*definition{},
		editedValues:   map[*anchor]*definition{},
		expandedMerges: expandedMerges,
	}
}

// resolveValue resolves n, which replaces the parsed node original. Either may be nil.
func (r *anchorResolver) resolveValue(n, original *Node) *Node {
	switch {
	case n == nil:
		return nil
	case n.anchor != nil:
		return r.resolveOriginalValue(n, n.anchor, !n.isAlias())
	case original == nil || original.anchor == nil:
		return r.resolveChildren(n)
	case Equal(n, original):
		return r.resolveOriginalValue(n, original.anchor, !original.isAlias())
	}
	return r.resolveEditedValue(n, original.anchor)
}

// resolveOriginalValue resolves n, a use of source with its original value.
// isDefinitionSite reports whether this use defined source in the file.
func (r *anchorResolver) resolveOriginalValue(n *Node, source *anchor, isDefinitionSite bool) *Node {
	if existing := r.findDefinition(source); existing != nil {
		existing.isReferenced = true
		if n.isAlias() && !existing.needsNewName {
			return n
		}
		return newAlias(existing.anchor)
	}
	created := &definition{isRequired: isDefinitionSite, needsNewName: !isDefinitionSite && r.byName[source.name] != nil}
	r.originalValues[source] = created
	if !created.needsNewName {
		r.byName[source.name] = created
	}
	resolved := r.defineAnchor(created, n.resolveAlias(), source.name)
	if n == source.node && resolved.doc != nil {
		return n
	}
	return resolved
}

// findDefinition returns the definition of source's original value, if an alias can refer to it.
func (r *anchorResolver) findDefinition(source *anchor) *definition {
	existing := r.originalValues[source]
	if existing == nil || !existing.needsNewName && r.byName[source.name] != existing {
		return nil
	}
	return existing
}

// resolveEditedValue resolves n, a use of source with a new value. Uses that got the same edit stay shared.
func (r *anchorResolver) resolveEditedValue(n *Node, source *anchor) *Node {
	if existing := r.editedValues[source]; existing != nil && Equal(existing.anchor.node, n) {
		existing.isReferenced = true
		return newAlias(existing.anchor)
	}
	created := &definition{needsNewName: true}
	resolved := r.defineAnchor(created, n, source.name)
	r.editedValues[source] = created
	return resolved
}

// defineAnchor returns a resolved copy of value with a new anchor, which it stores in created.
func (r *anchorResolver) defineAnchor(created *definition, value *Node, name string) *Node {
	created.anchor = &anchor{name: name, node: value}
	r.definitions = append(r.definitions, created)
	anchored := *r.resolveChildren(value)
	anchored.anchor = created.anchor
	return &anchored
}

func newAlias(target *anchor) *Node {
	alias := new(Node)
	alias.makeAliasOf(target)
	return alias
}

// resolveChildren resolves the keys and values of n. It returns n itself if none changes.
func (r *anchorResolver) resolveChildren(n *Node) *Node {
	if !n.isCollection() || n.build != nil || n.doc != nil && !n.hasLinks {
		return n
	}
	entries, isModified := r.selectEntries(n)
	for i := range entries {
		key := r.resolveValue(entries[i].Key, nil)
		value := r.resolveValue(entries[i].Value, entries[i].original)
		if key == entries[i].Key && value == entries[i].Value {
			continue
		}
		if !isModified {
			entries, isModified = slices.Clone(entries), true
		}
		entries[i].Key, entries[i].Value = key, value
	}
	if !isModified {
		return n
	}
	modified := n.copyWithEntries(n.Kind, entries)
	modified.mergeKey = nil
	return modified
}

// selectEntries returns the entries of n to print, and whether they are a modified copy.
func (r *anchorResolver) selectEntries(n *Node) (entries []Entry, isModified bool) {
	if n.mergeKey == nil || !n.mergeKey.entry.Value.isAlias() || r.findDefinition(n.mergeKey.entry.Value.anchor) != nil {
		return n.entriesAsWritten(), false
	}
	source := n.mergeKey.entry.Value.anchor
	if r.expandedMerges[source] {
		return n.expandMergeKey(), true
	}
	entries = n.entriesAsWritten()
	if slices.Contains(entries, n.mergeKey.entry) {
		r.movedMerges = append(r.movedMerges, source)
	}
	return entries, false
}

// assignNames clears the names of unused anchors, and gives a unique name to each that needs one.
func (r *anchorResolver) assignNames() {
	isTaken := map[string]bool{}
	for _, d := range r.definitions {
		if !d.isRequired && !d.isReferenced {
			d.anchor.name = ""
		} else if !d.needsNewName {
			isTaken[d.anchor.name] = true
		}
	}
	suffixCounts := map[string]int{}
	for _, d := range r.definitions {
		if !d.needsNewName || !d.isReferenced {
			continue
		}
		baseName := d.anchor.name
		for isTaken[d.anchor.name] {
			suffixCounts[baseName]++
			d.anchor.name = baseName + "-" + strconv.Itoa(suffixCounts[baseName]+1)
		}
		isTaken[d.anchor.name] = true
	}
}

// anchorName returns the name of the anchor that n defines, or "".
func (n *Node) anchorName() string {
	if n.anchor == nil || n.isAlias() {
		return ""
	}
	return n.anchor.name
}
