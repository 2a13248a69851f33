//go:build !prebuilt

package engine

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"errors"
	"math"
)

const (
	minMatchLength   = 8 // gzip finds the shorter matches
	maxMatchDistance = 1<<24 - 1
	maxCandidates    = 24
	hashBitCount     = 22
)

// compressModule returns module in the format of [Engine.CompressedModule]. Gzip is the best format
// that all browsers decode, but its window is 32 KB. Replacing distant repeats first saves a tenth.
func compressModule(module []byte) ([]byte, error) {
	var buffer bytes.Buffer
	writer, err := gzip.NewWriterLevel(&buffer, gzip.BestCompression)
	if err != nil {
		return nil, err
	}
	for _, part := range encodeMatches(module) {
		_, writeErr := writer.Write(part)
		err = errors.Join(err, writeErr, writer.Flush()) // each part gets Huffman codes of its own
	}
	err = errors.Join(err, writer.Close())
	return buffer.Bytes(), err
}

// encodeMatches returns the parts of the LZ77 encoding of data: a header, the five columns of its tokens, and its literals.
func encodeMatches(data []byte) [][]byte {
	var columns [5][]byte
	var literals []byte
	appendToken := func(literal []byte, found match) {
		literals = append(literals, literal...)
		for i, value := range [...]int{len(literal), found.length, found.distance, found.distance >> 8, found.distance >> 16} {
			columns[i] = append(columns[i], byte(value))
		}
	}
	finder := &matchFinder{data: data, heads: make([]int32, 1<<hashBitCount), links: make([]int32, len(data))}
	literalStart := 0
	for position := 0; position < len(data); {
		found := finder.findMatch(position)
		isWorthwhile := found.length >= minMatchLength && finder.findMatch(position+1).length <= found.length+1
		if !isWorthwhile {
			found = match{}
			position++
		}
		if isWorthwhile || position-literalStart == math.MaxUint8 || position == len(data) {
			appendToken(data[literalStart:position], found)
			position += found.length
			literalStart = position
		}
	}
	header := binary.LittleEndian.AppendUint32(nil, uint32(len(data)))
	header = binary.LittleEndian.AppendUint32(header, uint32(len(columns[0])))
	return append(append([][]byte{header}, columns[:]...), literals)
}

// match is a repeat of the length bytes that start distance bytes earlier.
type match struct{ length, distance int }

// matchFinder finds repeats in data through chains of the positions whose next minMatchLength bytes have one hash.
type matchFinder struct {
	data         []byte
	heads, links []int32 // the last position for each hash, and the previous one for each position; 0 ends a chain
	indexedCount int
}

// findMatch returns the longest match at position among the nearest candidates, preferring a near one.
func (f *matchFinder) findMatch(position int) (best match) {
	if position+minMatchLength > len(f.data) {
		return best
	}
	for ; f.indexedCount <= position; f.indexedCount++ {
		const multiplier = 0x9e3779b97f4a7c15 // for Fibonacci hashing
		hash := binary.LittleEndian.Uint64(f.data[f.indexedCount:]) * multiplier >> (64 - hashBitCount)
		f.links[f.indexedCount] = f.heads[hash]
		f.heads[hash] = int32(f.indexedCount)
	}
	target := f.data[position:min(len(f.data), position+math.MaxUint8)]
	candidate := int(f.links[position])
	for range maxCandidates {
		if candidate == 0 || position-candidate > maxMatchDistance {
			break
		}
		length := 0
		for length < len(target) && f.data[candidate+length] == target[length] {
			length++
		}
		if length > best.length+1 {
			best = match{length: length, distance: position - candidate}
		}
		candidate = int(f.links[candidate])
	}
	return best
}
