package yamldoc

import (
	"io"
	"strings"
)

// Output is the content of a file, in parts. Large parts share memory with the
// parsed file, so that saving does not copy them.
type Output []string

// Size returns the total length of the parts.
func (o Output) Size() (size int) {
	for _, part := range o {
		size += len(part)
	}
	return size
}

// Bytes returns the concatenation of the parts.
func (o Output) Bytes() []byte {
	data := make([]byte, 0, o.Size())
	for _, part := range o {
		data = append(data, part...)
	}
	return data
}

// Reader returns a reader of the concatenation of the parts.
func (o Output) Reader() io.Reader {
	readers := make([]io.Reader, len(o))
	for i, part := range o {
		readers[i] = strings.NewReader(part)
	}
	return io.MultiReader(readers...)
}

// FindFirstDifference returns the number of the first line of text that differs from o, or 0 if they are equal.
func (o Output) FindFirstDifference(text string) int {
	commonLength := 0
	for _, part := range o {
		if !strings.HasPrefix(text[commonLength:], part) {
			for i := 0; commonLength < len(text) && text[commonLength] == part[i]; i++ {
				commonLength++
			}
			break
		}
		commonLength += len(part)
	}
	if commonLength == len(text) && commonLength == o.Size() {
		return 0
	}
	return strings.Count(text[:commonLength], "\n") + 1
}

// largePartSize is the size above which text is shared instead of copied.
const largePartSize = 32 << 10

// outputBuilder accumulates an Output.
type outputBuilder struct {
	parts           Output
	partsSize       int
	gridPartIndexes []int  // the parts that are rows of a grid
	buffer          []byte // the text after parts, which a caller may truncate
}

func (b *outputBuilder) currentOffset() int { return b.partsSize + len(b.buffer) }

func (b *outputBuilder) writeText(texts ...string) {
	for _, text := range texts {
		b.buffer = append(b.buffer, text...)
	}
}

func (b *outputBuilder) writeSpaces(count int) {
	for range count {
		b.buffer = append(b.buffer, ' ')
	}
}

// writeShared writes text that will not be truncated. A large text becomes a separate
// part, except for its last bytes, which hasSuffix needs in the buffer.
func (b *outputBuilder) writeShared(text string, isGrid bool) {
	if sharedLength := len(text) - len("\n\n"); sharedLength > largePartSize {
		b.parts = append(b.parts, string(b.buffer), text[:sharedLength])
		b.partsSize += len(b.buffer) + sharedLength
		b.buffer = b.buffer[:0]
		text = text[sharedLength:]
		if isGrid {
			b.gridPartIndexes = append(b.gridPartIndexes, len(b.parts)-1)
		}
	}
	b.writeText(text)
}

// flushLargeBuffer moves a large buffer into parts, because growing it would copy it repeatedly.
func (b *outputBuilder) flushLargeBuffer() {
	if len(b.buffer) > 2*largePartSize {
		text := string(b.buffer)
		b.buffer = b.buffer[:0]
		b.writeShared(text, false)
	}
}

func (b *outputBuilder) hasSuffix(suffix string) bool {
	return len(b.buffer) >= len(suffix) && string(b.buffer[len(b.buffer)-len(suffix):]) == suffix
}
