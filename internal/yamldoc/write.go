package yamldoc

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Rewrite returns the file with root, a map, instead of d.Root. Every node that root shares
// with d.Root keeps its bytes, and the file keeps its encoding and line endings.
func (d *Doc) Rewrite(root *Node) (Output, error) {
	if root == d.Root && d.mergedOuterRanges == nil {
		return Output{d.data}, nil
	}
	printed, err := d.printVerified(root, false)
	if err != nil {
		// The layout is so unusual that the original text does not fit the new text.
		printed, err = d.printVerified(root, true)
	}
	if err != nil {
		return nil, err
	}
	if d.text == d.data {
		return printed.parts, nil
	}
	data, err := d.restoreEncoding(d.restoreLineEndings(printed.parts.Bytes(), printed.copiedRanges))
	if len(data) > MaxBytes {
		return nil, newTooLargeError(d.name)
	}
	return Output{string(data)}, err
}

// Reparse returns the document of the result of [Doc.Rewrite].
func (d *Doc) Reparse(root *Node) (*Doc, error) {
	if root == d.Root {
		return d, nil
	}
	output, err := d.Rewrite(root)
	if err != nil {
		return nil, err
	}
	return Parse(d.name, strings.Join(output, ""), d.isGrid)
}

// Format is [Doc.Rewrite] in the standard form: UTF-8, LF, two spaces of indentation
// for each level, and no consecutive blank lines. It keeps comments and anchors.
func (d *Doc) Format(root *Node) (Output, error) {
	printed, err := d.printVerified(root, true)
	if err != nil {
		return nil, err
	}
	return printed.parts, nil
}

// FormatLine returns n, which contains no grid, as one line of YAML.
func FormatLine(n *Node) string {
	p := printer{isStandardForm: true, isSingleLine: true}
	p.printInline(n, false, unlimitedWidth)
	return string(p.buffer)
}

// printVerified prints root, and fails unless the output parses to the same value.
func (d *Doc) printVerified(root *Node, isStandardForm bool) (*printer, error) {
	printed := printDocument(d, root, isStandardForm)
	if err := d.verifyOutput(printed, root); err != nil {
		return nil, fmt.Errorf("cannot save a file that would fail to load: %w", err)
	}
	return printed, nil
}

// verifyOutput checks the output of printed against the limits, parses it, and compares it with root.
func (d *Doc) verifyOutput(printed *printer, root *Node) error {
	size := printed.parts.Size()
	if size > MaxBytes {
		return newTooLargeError(d.name)
	}
	var estimate sizeEstimate
	for i, part := range printed.parts {
		if !slices.Contains(printed.gridPartIndexes, i) {
			estimate.addText(blankOutSpans(part, d.findGrids(part)))
		}
	}
	if err := estimate.checkLimits(d.name, maxValuesWithTemplates); err != nil {
		return err
	}
	if estimate.valueCount > maxValues { // only a parse tells how many are in templated items
		if _, err := parseWithReserve(d.name, strings.Join(printed.parts, ""), d.isGrid, 0); err != nil {
			return err
		}
	}
	// Eliding needs a second print, which costs more than it saves if much of the file is new.
	if size > max(4*largePartSize, 1000*printed.lazyMapCount) {
		if elided := elideUnchanged(root); elided != root {
			root = elided
			printed = printDocument(d, elided, printed.isStandardForm)
		}
	}
	reparsed, err := parseWithReserve(d.name, strings.Join(printed.parts, ""), d.isGrid, 0)
	if err != nil {
		return err
	}
	if !Equal(reparsed.Root, root) {
		return errors.New("the output does not parse to the same values")
	}
	return nil
}

// isTrivialText reports whether text, a printed list item, certainly parses to the values that it was
// printed from: it has only unquoted scalars, and is too short for a limit on keys or on depth.
func isTrivialText(text []byte) bool {
	if len(text) > maxTemplatedItemLength {
		return false
	}
	maxLevelCount := 0
	for _, char := range text {
		switch char {
		case '"', '\'', '|':
			return false
		case '[', '{', '\n', '-':
			maxLevelCount++
		}
	}
	return maxLevelCount < maxDepth/2
}

// largeCollectionLength is the entry count above which elideUnchanged omits entries.
const largeCollectionLength = 100

func hasLargePart(n *Node) bool {
	if n.Kind == Grid && len(n.Text) > largePartSize || len(n.entries) > largeCollectionLength {
		return true
	}
	return slices.ContainsFunc(n.entries, func(entry Entry) bool { return !entry.Value.hasLinks && hasLargePart(entry.Value) })
}

// elideUnchanged returns n with only the first row of each large grid, and without the entries
// of large collections that are unchanged and have the same neighbours as in the file, or that
// are trivial, like their neighbours.
// The cost of verifying an edit then depends on the size of the edit, not of the file.
func elideUnchanged(n *Node) *Node {
	if !hasLargePart(n) {
		return n
	}
	if n.Kind == Grid {
		firstSymbol := len(n.Text) - len(strings.TrimLeft(n.Text, " \t\n"))
		return &Node{Kind: Grid, style: blockScalarStyle, indent: n.indent, Text: n.Text[:findLineEnd(n.Text, firstSymbol)]}
	}
	var entries []Entry
	for i, entry := range n.entries {
		isInterior := len(n.entries) > largeCollectionLength && i > 0 && i+1 < len(n.entries)
		if isInterior && isUnchangedPair(n.entries[i-1], entry) && isUnchangedPair(entry, n.entries[i+1]) {
			continue
		}
		if isInterior && isNewTrivialEntry(n.entries[i-1]) && isNewTrivialEntry(entry) && isNewTrivialEntry(n.entries[i+1]) {
			continue
		}
		if !entry.Value.hasLinks {
			entry.Value = elideUnchanged(entry.Value)
		}
		entries = append(entries, entry)
	}
	return n.WithEntries(&Node{Kind: n.Kind, entries: entries, style: n.style})
}

// isUnchangedPair reports whether first and second are unchanged, and adjacent in their file.
func isUnchangedPair(first, second Entry) bool {
	return first.isUnchanged() && second.isUnchanged() && !first.Value.hasLinks && !second.Value.hasLinks &&
		first.original.doc == second.original.doc && first.end == second.leadingStart
}

func isNewTrivialEntry(entry Entry) bool { return entry.original == nil && entry.Value.isTrivial }
