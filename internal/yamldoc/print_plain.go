package yamldoc

import (
	"maps"
	"slices"
	"strconv"
)

// maxCompactWidth is maxLineWidth for a map from [NewCompactNode].
const maxCompactWidth = 400

// NewCompactNode is [NewNode] for data that people seldom read. A map is printed on one line even if
// that is long. It is printed directly from value, which is much faster than building its nodes.
func NewCompactNode(value any) *Node {
	values, _ := value.(map[string]any)
	if len(values) == 0 {
		return NewNode(value)
	}
	return &Node{Kind: Map, plainValues: values, build: func() *Node { return newSortedMap(values) }}
}

// printPlainData is printInline for NewNode(value) in a flow collection. It fails once the buffer
// is longer than maxBufferLength.
func (p *printer) printPlainData(value any, maxBufferLength int) bool {
	switch value := value.(type) {
	case map[string]any:
		return p.printPlainMap(value, maxBufferLength)
	case []any:
		p.writeText("[")
		for i, item := range value {
			if i > 0 {
				p.writeText(", ")
			}
			if !p.printPlainData(item, maxBufferLength) || len(p.buffer) > maxBufferLength {
				return false
			}
		}
		p.writeText("]")
		return true
	case float64:
		if integer := int32(value); integer > 0 && float64(integer) == value {
			p.buffer = strconv.AppendInt(p.buffer, int64(integer), 10)
			return true
		}
	case string:
		if isPlainSafe(value) {
			p.writeText(value)
			return true
		}
	}
	return p.printInline(NewNode(value), true, maxBufferLength-len(p.buffer))
}

func (p *printer) printPlainMap(values map[string]any, maxBufferLength int) bool {
	keys := slices.AppendSeq(make([]string, 0, 16), maps.Keys(values))
	slices.Sort(keys)
	p.writeText("{")
	for i, key := range keys {
		if i > 0 {
			p.writeText(", ")
		}
		p.writeText(formatKey(newString(key)), ": ")
		if len(p.buffer) > maxBufferLength || !p.printPlainData(values[key], maxBufferLength) {
			return false
		}
	}
	p.writeText("}")
	return len(p.buffer) <= maxBufferLength
}
