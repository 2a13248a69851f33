package yamldoc

import (
	"iter"
	"strings"
)

// Kind is the type of a node's value.
type Kind uint8

// The kinds of node. A Grid is a literal block scalar that is read as rows, not as one string.
const (
	Null Kind = iota
	Bool
	Number
	String
	Grid
	List
	Map
)

// style is the syntax that a node was parsed from, or is to be printed in.
type style uint8

const (
	autoStyle style = iota // the printer chooses
	plainStyle
	quotedStyle
	blockScalarStyle // | or >
	flowStyle
	blockStyle
	aliasStyle
)

// Node is a YAML value. A nil *Node is an absent value.
type Node struct {
	Text string // the value of a scalar
	Kind Kind

	style         style
	hasLinks      bool  // the node is or contains an anchor, an alias or a merge key
	isOptionalKey bool  // see NewOptionalEntry
	isAlternative bool  // see Entry.MarkAlternative
	isInheriting  bool  // see SetInheriting
	isTrivial     bool  // the text of this lazy map, as it was last printed, satisfies isTrivialText
	indent        int32 // of a block collection's entries, or of a block scalar's lines
	line, column  int32
	start, end    int32 // offsets in doc.text, excluding any anchor or tag
	entries       []Entry
	doc           *Doc  // nil unless the node is exactly as it was parsed
	origin        *Node // the parsed collection that this one is a modified copy of
	anchor        *anchor
	mergeKey      *mergeKey
	templated     *templatedItem // if set, entries is empty, and materializeEntries computes it
	build         func() *Node   // likewise, for a map from [NewLazyMap]
	plainValues   map[string]any // the argument of [NewCompactNode], which also sets build
	// removedCommentStarts has the offsets of the detached comments that a three-way merge removed.
	removedCommentStarts *[]int
}

// anchor is shared by an anchored node and its aliases.
type anchor struct {
	name       string
	node       *Node
	valueCount int // the number of values that an alias expands to
	depth      int // the number of nesting levels below node
}

// Is reports whether n is present and has the given kind.
func (n *Node) Is(kind Kind) bool { return n != nil && n.Kind == kind }

// IsQuoted reports whether n is a quoted string, or an alias of one.
func (n *Node) IsQuoted() bool { return n.resolveAlias().style == quotedStyle }

// Entries returns the entries of a list or a map, and nil for any other node.
func (n *Node) Entries() []Entry {
	if n == nil {
		return nil
	}
	return n.materializeEntries().entries
}

// Entry returns a map's entry for key. Its Value is nil if there is none.
func (n *Node) Entry(key string) Entry {
	for _, entry := range n.Entries() {
		if entry.Key != nil && entry.Key.Text == key {
			return entry
		}
	}
	return Entry{}
}

// Get returns a map's value for key, or nil.
func (n *Node) Get(key string) *Node { return n.Entry(key).Value }

// Rows yields the lines of a grid or a string, with their indexes.
// The rows of a grid include the blank lines that follow it.
func (n *Node) Rows() iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		y := 0
		for line := range strings.Lines(n.Text) {
			line = strings.TrimSuffix(line, "\n")
			if n.Kind == Grid {
				line = line[min(int(n.indent), len(line)):]
			}
			if !yield(y, line) {
				return
			}
			y++
		}
	}
}

// TrailingComment returns the comment that directly follows an unquoted scalar, or "".
// The author may have intended it as part of the value.
func (n *Node) TrailingComment() string {
	if n == nil || n.doc == nil || n.style != plainStyle {
		return ""
	}
	rest := strings.TrimLeft(n.doc.text[n.end:], " \t")
	if !strings.HasPrefix(rest, "#") {
		return ""
	}
	return rest[:strings.IndexByte(rest, '\n')]
}

func (n *Node) isAlias() bool { return n.style == aliasStyle }

func (n *Node) isCollection() bool { return n.Kind >= List }

func (n *Node) hasEntries() bool { return n.templated != nil || n.build != nil || len(n.entries) > 0 }

func (n *Node) isMultiline() bool { return n.doc != nil && strings.Contains(n.sourceText(), "\n") }

func (n *Node) sourceText() string { return n.doc.text[n.start:n.end] }

// resolveAlias returns the node that an alias refers to, and any other node unchanged.
func (n *Node) resolveAlias() *Node {
	if n.isAlias() {
		return n.anchor.node
	}
	return n
}

// parsedNode returns the parsed node that n is or was derived from, or nil.
func (n *Node) parsedNode() *Node {
	if n.doc != nil {
		return n
	}
	return n.origin
}

// materializeEntries returns n with its entries. For a templated item or a lazy map,
// each call allocates new nodes.
func (n *Node) materializeEntries() *Node {
	if n == nil || n.templated == nil {
		return n.buildIfLazy()
	}
	return new(templateCopier).copyItem(n)
}

func (n *Node) buildIfLazy() *Node {
	if n == nil || n.build == nil {
		return n
	}
	return n.build()
}

// Entry is a list item, or a key and its value. It keeps its comments when its
// Key or Value is replaced, and when it is moved to another collection.
type Entry struct {
	Key, Value *Node

	original       *Node          // the value as it was parsed; nil in a new entry
	mergedComments *entryComments // if set, they replace those in the file
	indent         int32          // of the key or dash, or flowIndent

	// Ascending offsets in the text of original.doc.
	leadingStart  int32 // the comments and blank lines above the entry
	start         int32 // its key or dash
	keyEnd        int32 // the end of its key or dash
	trailingStart int32 // the comment lines below it that are indented more than its key or dash
	end           int32
}

// flowIndent is the indent of a flow collection and its entries.
const flowIndent = -1

// Name returns the entry's key, or "this item" for a list item.
func (e Entry) Name() string {
	if e.Key == nil {
		return "this item"
	}
	return e.Key.Text
}

// hasOriginalKey reports whether a parsed entry has the key that it was parsed with.
func (e Entry) hasOriginalKey() bool {
	return e.Key == nil || e.Key.doc == e.original.doc && e.Key.end == e.keyEnd
}

// isUnchanged reports whether e was parsed, and has its original key, value and comments.
func (e Entry) isUnchanged() bool {
	return e.Value == e.original && e.mergedComments == nil && e.hasOriginalKey()
}

// makeRange returns the text between two offsets of a parsed entry. It is empty if end < start.
func (e Entry) makeRange(start, end int32) textRange {
	return textRange{e.original.doc, span{int(start), int(max(start, end))}}
}
