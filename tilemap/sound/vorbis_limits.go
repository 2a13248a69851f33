package sound

import (
	"bytes"
	"encoding/binary"
	"errors"
	"math"
	"math/bits"
)

// maxCodebookValues limits the entries times the dimensions of all codebooks of a file.
const maxCodebookValues = 1 << 22

var errCorruptVorbis = errors.New("its Vorbis data is corrupt")

// checkVorbisLimits validates the counts in the headers of the Ogg file data. The decoder allocates
// whatever they declare, and a program cannot recover from running out of memory.
func checkVorbisLimits(data []byte) error {
	const packetPrefixSize = len("\x01vorbis")
	packets := readHeaderPackets(data)
	if len(packets) < 3 {
		return errors.New("it has no complete Ogg headers")
	}
	for i, prefix := range []string{"\x01vorbis", "\x03vorbis", "\x05vorbis"} {
		if !bytes.HasPrefix(packets[i], []byte(prefix)) {
			return errors.New("its codec is not Vorbis")
		}
	}
	if !hasValidComments(packets[1][packetPrefixSize:]) || !hasValidCodebooks(packets[2][packetPrefixSize:]) {
		return errCorruptVorbis
	}
	return nil
}

// readHeaderPackets returns the first three packets of the Ogg file data, or fewer if its pages are invalid.
func readHeaderPackets(data []byte) [][]byte {
	const pageHeaderSize, flagsOffset, continuedFlag, fullSegmentSize = 27, 5, 1, 255
	var packets [][]byte
	var packet []byte
	for len(data) >= pageHeaderSize && bytes.HasPrefix(data, []byte("OggS")) {
		bodyOffset := pageHeaderSize + int(data[pageHeaderSize-1])
		isContinued := data[flagsOffset]&continuedFlag != 0
		if bodyOffset > len(data) || isContinued != (len(packet) > 0) {
			return nil
		}
		segmentSizes := data[pageHeaderSize:bodyOffset]
		data = data[bodyOffset:]
		for _, size := range segmentSizes {
			if int(size) > len(data) {
				return nil
			}
			packet = append(packet, data[:size]...)
			data = data[size:]
			if size == fullSegmentSize {
				continue
			}
			packets = append(packets, packet)
			packet = nil
			if len(packets) == 3 {
				return packets
			}
		}
	}
	return nil
}

// hasValidComments reports whether the comment header is long enough for the number of comments that it declares.
func hasValidComments(header []byte) bool {
	const lengthSize = 4
	if len(header) < lengthSize {
		return false
	}
	countOffset := lengthSize + int64(binary.LittleEndian.Uint32(header)) // after the vendor string
	if countOffset+lengthSize > int64(len(header)) {
		return false
	}
	return int64(binary.LittleEndian.Uint32(header[countOffset:])) <= int64(len(header)/lengthSize)
}

// hasValidCodebooks reports whether the codebooks at the start of the setup header are complete and
// within maxCodebookValues. Their layout is in section 3.2.1 of the Vorbis I specification.
func hasValidCodebooks(header []byte) bool {
	const syncPattern = 0x564342
	reader := bitReader{data: header}
	remainingValues := maxCodebookValues
	for range reader.readBits(8) + 1 {
		pattern := reader.readBits(24)
		dimensionCount := reader.readBits(16)
		entryCount := reader.readBits(24)
		if pattern != syncPattern || dimensionCount == 0 || entryCount == 0 || entryCount > remainingValues/dimensionCount {
			return false
		}
		remainingValues -= entryCount * dimensionCount
		if !skipCodewordLengths(&reader, entryCount) {
			return false
		}
		skipLookupTable(&reader, entryCount, dimensionCount)
	}
	return !reader.isPastEnd()
}

// skipCodewordLengths skips the codeword lengths of entryCount entries, and reports whether they are valid.
func skipCodewordLengths(reader *bitReader, entryCount int) bool {
	const lengthBits = 5
	if isOrdered := reader.readBits(1) == 1; isOrdered {
		reader.offset += lengthBits
		for entryCount > 0 && !reader.isPastEnd() {
			entryCount -= reader.readBits(bits.Len(uint(entryCount)))
		}
		return entryCount == 0
	}
	isSparse := reader.readBits(1) == 1
	hasCodeword := false
	for range entryCount {
		if !isSparse || reader.readBits(1) == 1 {
			reader.offset += lengthBits
			hasCodeword = true
		}
	}
	return hasCodeword // a lookup in an empty codebook does not terminate
}

func skipLookupTable(reader *bitReader, entryCount, dimensionCount int) {
	const noLookup, latticeLookup = 0, 1
	lookupType := reader.readBits(4)
	if lookupType == noLookup {
		return
	}
	reader.offset += 64 // the minimum and the delta
	valueBits := reader.readBits(4) + 1
	reader.offset++ // the sequence flag
	valueCount := entryCount * dimensionCount
	if lookupType == latticeLookup { // the integer root of entryCount
		valueCount = 1
		for math.Pow(float64(valueCount+1), float64(dimensionCount)) <= float64(entryCount) {
			valueCount++
		}
	}
	reader.offset += valueCount * valueBits
}

// bitReader reads the least significant bit of each byte first, and zeros past the end of data.
type bitReader struct {
	data   []byte
	offset int // in bits
}

func (r *bitReader) isPastEnd() bool { return r.offset > 8*len(r.data) }

func (r *bitReader) readBits(bitCount int) int {
	value := 0
	for i := range bitCount {
		if byteIndex := r.offset / 8; byteIndex < len(r.data) {
			value |= int(r.data[byteIndex]>>(r.offset%8)&1) << i
		}
		r.offset++
	}
	return value
}
