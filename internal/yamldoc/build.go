package yamldoc

import (
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// NewNode returns a node for plain data. The keys of a map are sorted.
func NewNode(value any) *Node {
	switch reflected := reflect.ValueOf(value); {
	case value == nil:
		return &Node{Kind: Null, Text: "null"}
	case reflected.Kind() == reflect.String:
		return newString(reflected.String())
	case reflected.Kind() == reflect.Bool:
		return &Node{Kind: Bool, Text: strconv.FormatBool(reflected.Bool())}
	case reflected.CanInt():
		return &Node{Kind: Number, Text: strconv.FormatInt(reflected.Int(), 10)}
	case reflected.CanUint():
		return &Node{Kind: Number, Text: strconv.FormatUint(reflected.Uint(), 10)}
	case reflected.CanFloat():
		return &Node{Kind: Number, Text: formatFloat(reflected.Float())}
	case reflected.Kind() == reflect.Slice || reflected.Kind() == reflect.Array:
		list := &Node{Kind: List, entries: make([]Entry, reflected.Len())}
		for i := range list.entries {
			list.entries[i].Value = NewNode(reflected.Index(i).Interface())
		}
		return list
	case reflected.Type() == reflect.TypeFor[map[string]any]():
		return newSortedMap(value.(map[string]any))
	case reflected.Kind() == reflect.Map:
		values := map[string]any{}
		for key, item := range reflected.Seq2() {
			values[fmt.Sprint(key)] = item.Interface()
		}
		return newSortedMap(values)
	}
	return newString(fmt.Sprint(value))
}

func newSortedMap(values map[string]any) *Node {
	keys := slices.AppendSeq(make([]string, 0, 16), maps.Keys(values))
	slices.Sort(keys)
	n := &Node{Kind: Map, entries: make([]Entry, len(keys))}
	for i, key := range keys {
		n.entries[i] = NewEntry(key, NewNode(values[key]))
	}
	return n
}

func newString(text string) *Node {
	return &Node{Kind: String, Text: strings.ToValidUTF8(text, "\ufffd")}
}

// formatFloat uses an exponent above maxExactInteger, so that the result is not parsed as an int64.
func formatFloat(number float64) string {
	switch magnitude := math.Abs(number); {
	case math.IsNaN(number):
		return ".nan"
	case math.IsInf(number, 1):
		return ".inf"
	case math.IsInf(number, -1):
		return "-.inf"
	case magnitude != 0 && (magnitude < 1e-6 || magnitude > maxExactInteger):
		return strconv.FormatFloat(number, 'e', -1, 64)
	}
	return strconv.FormatFloat(number, 'f', -1, 64)
}

// NewOptionalNode is [NewNode], but returns nil for a zero value, an empty slice or an empty map.
func NewOptionalNode(value any) *Node {
	reflected := reflect.ValueOf(value)
	if value == nil || reflected.IsZero() {
		return nil
	}
	if (reflected.Kind() == reflect.Slice || reflected.Kind() == reflect.Map) && reflected.Len() == 0 {
		return nil
	}
	return NewNode(value)
}

// NewQuotedString returns a string node that is printed in quotes.
func NewQuotedString(text string) *Node { return &Node{Kind: String, Text: text, style: quotedStyle} }

// NewEntry returns an entry for a map.
func NewEntry(key string, value *Node) Entry { return Entry{Key: newString(key), Value: value} }

// NewOptionalEntry is [NewEntry] for a key whose absence means the same as an empty list or map.
// Instead of removing such a key, [Merge] empties its value if that preserves a comment.
func NewOptionalEntry(key string, value *Node) Entry {
	entry := NewEntry(key, value)
	entry.Key.isOptionalKey = true
	return entry
}

// WithKey returns e with the given key.
func (e Entry) WithKey(key string) Entry {
	if e.Key == nil || e.Key.Text != key {
		e.Key = newString(key)
	}
	return e
}

// NewMap returns a map of those entries whose Value is not nil. It is printed on one line if it is short.
func NewMap(entries ...Entry) *Node {
	return &Node{Kind: Map, entries: slices.DeleteFunc(entries, func(entry Entry) bool { return entry.Value == nil })}
}

// NewList returns a list of entries. It is printed on one line if it is short.
func NewList(entries ...Entry) *Node { return &Node{Kind: List, entries: entries} }

// NewLazyMap returns a map that calls build whenever its entries are needed. build must return a
// non-empty map without parsed nodes. The full tree of a long list would take about fifty
// times the memory of its text.
func NewLazyMap(build func() *Node) *Node { return &Node{Kind: Map, build: build} }

// SetBlockStyle makes a new list or map print with one line for each entry, and returns it.
func (n *Node) SetBlockStyle() *Node {
	n.style = blockStyle
	return n
}

// WithEntries returns the list or map replacement, with the style of n and the comments of n
// that belong to none of its entries. It returns n itself if the entries are identical.
func (n *Node) WithEntries(replacement *Node) *Node {
	if n == nil {
		return replacement
	}
	if slices.Equal(n.Entries(), replacement.Entries()) && (n.Kind == replacement.Kind || n.Kind == Null) {
		return n
	}
	if !n.hasEntries() {
		return replacement
	}
	return n.resolveAlias().copyWithEntries(replacement.Kind, replacement.Entries())
}

func (n *Node) copyWithEntries(kind Kind, entries []Entry) *Node {
	modified := &Node{Kind: kind, entries: entries, style: n.style, mergeKey: n.mergeKey, origin: n.parsedNode()}
	if n.isMultiline() {
		modified.style = blockStyle
	}
	return modified
}
