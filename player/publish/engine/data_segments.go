//go:build !prebuilt

package engine

import (
	"cmp"
	"encoding/binary"
	"errors"
	"slices"
)

// These values are from the binary format of WebAssembly.
const (
	moduleHeaderSize = 8
	dataSectionID    = 11
	opcodeI32Const   = 0x41
	opcodeEnd        = 0x0b
)

// maxMergedGap is the longest run of zeros that is stored instead of starting a new data segment.
const maxMergedGap = 32

var errUnexpectedModule = errors.New("cannot build the web engine: the Go linker wrote a module of an unexpected form")

// dataSegment is the initial content of the module's memory at an address.
type dataSegment struct {
	address int
	data    []byte
}

// mergeDataSegments returns a module that is equivalent to module, and compresses better. Go's linker
// omits every short run of zeros by starting a new segment, and the 100,000 addresses are incompressible.
func mergeDataSegments(module []byte) ([]byte, error) {
	r := &moduleReader{remaining: module}
	result := slices.Clone(r.readBytes(moduleHeaderSize))
	for len(r.remaining) > 0 && r.err == nil {
		sectionID := r.readNumber()
		content := r.readBytes(r.readNumber())
		if sectionID == dataSectionID {
			var segments []dataSegment
			segments, r.err = readSegments(content)
			content = encodeSegments(joinSegments(segments))
		}
		result = append(result, byte(sectionID))
		result = appendVector(result, content)
	}
	return result, r.err
}

// readSegments parses the content of a data section.
func readSegments(content []byte) ([]dataSegment, error) {
	r := &moduleReader{remaining: content}
	var segments []dataSegment
	for range r.readNumber() {
		prefix := r.readBytes(2)
		address := r.readNumber() // a signed number that is not negative can be read as an unsigned one
		suffix := r.readBytes(1)
		data := r.readBytes(r.readNumber())
		if r.err != nil || prefix[0] != 0 || prefix[1] != opcodeI32Const || suffix[0] != opcodeEnd {
			return nil, errUnexpectedModule
		}
		segments = append(segments, dataSegment{address, data})
	}
	return segments, r.err
}

// joinSegments sorts segments, which must not overlap, and returns them with the close ones joined.
func joinSegments(segments []dataSegment) []dataSegment {
	slices.SortFunc(segments, func(a, b dataSegment) int { return cmp.Compare(a.address, b.address) })
	var joined []dataSegment
	previousEnd := 0
	for _, segment := range segments {
		gap := segment.address - previousEnd
		if len(joined) == 0 || gap > maxMergedGap {
			joined = append(joined, dataSegment{address: segment.address})
			gap = 0
		}
		last := &joined[len(joined)-1]
		last.data = append(last.data, make([]byte, gap)...)
		last.data = append(last.data, segment.data...)
		previousEnd = segment.address + len(segment.data)
	}
	return joined
}

func encodeSegments(segments []dataSegment) []byte {
	content := binary.AppendUvarint(nil, uint64(len(segments)))
	for _, segment := range segments {
		content = append(content, 0, opcodeI32Const)
		// Signed LEB128 ends with a byte whose sign bit, 0x40, is clear.
		address := segment.address
		for ; address >= 0x40; address >>= 7 {
			content = append(content, byte(address)|0x80)
		}
		content = append(content, byte(address), opcodeEnd)
		content = appendVector(content, segment.data)
	}
	return content
}

func appendVector(output, data []byte) []byte {
	return append(binary.AppendUvarint(output, uint64(len(data))), data...)
}

// moduleReader reads the values of a module in order. After it sets err, every value is empty.
type moduleReader struct {
	remaining []byte
	err       error
}

// readNumber reads an unsigned LEB128 number.
func (r *moduleReader) readNumber() int {
	value, size := binary.Uvarint(r.remaining)
	if size <= 0 || r.err != nil {
		r.err = errUnexpectedModule
		return 0
	}
	r.remaining = r.remaining[size:]
	return int(value)
}

func (r *moduleReader) readBytes(count int) []byte {
	if count > len(r.remaining) || r.err != nil {
		r.err = errUnexpectedModule
		return nil
	}
	data := r.remaining[:count]
	r.remaining = r.remaining[count:]
	return data
}
