package yamldoc

import (
	"cmp"
	"strings"

	"gopkg.in/yaml.v3"

	"tilery/internal/diag"
)

// Doc is a parsed file.
type Doc struct {
	Root *Node // nil if the file has only comments

	name              string
	data              string // the file's bytes
	text              string // data in UTF-8, with LF after every line
	lineEndings       lineEndingStyle
	lacksFinalNewline bool
	isGrid            GridFunc
	bytesPerValue     int64         // see parseWithReserve
	mergedOuterRanges *[2]textRange // if set, the result of outerRanges
}

// GridFunc reports whether the literal block scalar at the path keys is a grid.
// A grid under the key "rows" bypasses the YAML library, which makes it much faster to parse.
type GridFunc func(keys []string) bool

// NewEmptyDoc returns the document of a file that does not exist yet.
func NewEmptyDoc(name string, isGrid GridFunc) *Doc { return &Doc{name: name, isGrid: isGrid} }

// Parse parses data, the bytes of a file that errors refer to by name. It rejects
// input from which YAML would silently drop data, such as a duplicate key or a
// second document. isGrid may be nil.
func Parse(name, data string, isGrid GridFunc) (*Doc, error) {
	return parseWithReserve(name, data, isGrid, bytesPerPlainValue)
}

// parseWithReserve is [Parse] for a caller that will allocate bytesPerValue for each value of the result.
func parseWithReserve(name, data string, isGrid GridFunc, bytesPerValue int64) (*Doc, error) {
	if len(data) > MaxBytes {
		return nil, newTooLargeError(name)
	}
	text, lineEndings, err := decodeText(name, data, convertFileHint)
	if err != nil {
		return nil, err
	}
	doc := &Doc{name: name, data: data, text: text, lineEndings: lineEndings, isGrid: isGrid, bytesPerValue: bytesPerValue}
	if !strings.HasSuffix(text, "\n") {
		doc.lacksFinalNewline = true
		doc.text += "\n"
	}
	candidateGrids := doc.findGrids(doc.text)
	actualGrids, err := doc.parseOutsideGrids(candidateGrids)
	if err == nil && !containsAllSpans(actualGrids, candidateGrids) {
		// Another value, such as a script, has a line that looks like the header of a grid.
		_, err = doc.parseOutsideGrids(actualGrids)
	}
	if err != nil {
		return nil, cmp.Or(checkConflictMarkers(name, text), err)
	}
	return doc, nil
}

// parseOutsideGrids sets d.Root by parsing the text with candidateGrids blanked
// out, and returns the spans of the grids that it found.
func (d *Doc) parseOutsideGrids(candidateGrids []span) ([]span, error) {
	outline, blankedLineCount := blankOutSpans(d.text, candidateGrids)
	var estimate sizeEstimate
	estimate.addText(outline, blankedLineCount)
	if err := estimate.checkLimits(d.name, maxValuesWithTemplates); err != nil {
		return nil, err
	}
	for offset, r := range outline {
		if !isPrintable(r) {
			return nil, diag.Errorf(offsetToPos(d.name, outline, offset),
				`the character %U is not allowed in a YAML file; remove it, or write "\u%04X" in double quotes`, r, r)
		}
	}
	if err := checkMemory(d.name, int64(estimate.valueCount)*bytesPerTemplatedValue); err != nil {
		return nil, err
	}
	// An attempt with templates is wasted if it fails, so make it only if it is much cheaper.
	items := findTemplatedItems(d.text, candidateGrids)
	shortOutline := blankOutTemplatedItems(d.text, candidateGrids, items)
	limitErr := estimate.checkLimits(d.name, maxValues)
	if len(shortOutline) < len(outline)/2 || limitErr != nil {
		b, err := d.bindRoot(shortOutline, items)
		if err == nil && len(b.pendingItems) == 0 {
			return b.grids, nil
		}
		if limitErr != nil || b.isOverLimit {
			return nil, cmp.Or(err, limitErr)
		}
	}
	b, err := d.bindRoot(outline, nil)
	return b.grids, err
}

// bindRoot parses outline, which is d.text with grids and items blanked out, and sets d.Root.
func (d *Doc) bindRoot(outline string, items []templatedItem) (*binder, error) {
	d.Root = nil
	b := &binder{
		doc:          d,
		pendingItems: items,
		text:         d.text,
		line:         1,
		column:       1,
		anchors:      map[*yaml.Node]*anchor{},
	}
	var estimate sizeEstimate
	estimate.addText(outline, len(outline))
	if err := estimate.checkLimits(d.name, maxValues); err != nil {
		return b, err
	}
	if err := checkMemory(d.name, int64(estimate.valueCount)*bytesPerParsedValue+3*int64(len(outline))); err != nil {
		return b, err
	}
	root, err := decodeYAML(d.name, outline)
	if err != nil || root == nil {
		return b, err
	}
	d.Root = b.bindNode(root, -1, -1)
	return b, b.err
}

// isPrintable excludes the characters that YAML forbids, and those that the
// library takes for line breaks.
func isPrintable(r rune) bool {
	if r < 0xa0 {
		return r >= ' ' && r < 0x7f || r == '\n' || r == '\t'
	}
	return r != 0x2028 && r != 0x2029 && r != 0xfeff && r != 0xfffe && r != 0xffff
}
