package replay

import (
	"encoding/binary"
	"errors"
	"maps"
	"math"
	"slices"

	"tilery/tilemap"
)

// The tags that precede a value of plain data in a snapshot.
const (
	tagNil    = 0
	tagFalse  = 'f'
	tagTrue   = 't'
	tagNumber = 'n'
	tagString = 's'
	tagList   = '['
	tagMap    = '{'
)

const maxValueDepth = 1000

var errCorruptSnapshot = errors.New("the snapshot is damaged")

// encoder builds the binary form of a snapshot. Unlike JSON and YAML, that
// preserves every string and number that Lua can produce.
type encoder struct {
	data []byte
}

// writeInts writes each of numbers, which must not be negative, as a uvarint.
func (e *encoder) writeInts(numbers ...int) {
	for _, number := range numbers {
		e.data = binary.AppendUvarint(e.data, uint64(number))
	}
}

func (e *encoder) writeStrings(texts ...string) {
	for _, text := range texts {
		e.writeInts(len(text))
		e.data = append(e.data, text...)
	}
}

func (e *encoder) writeFloat(number float64) {
	e.data = binary.LittleEndian.AppendUint64(e.data, math.Float64bits(number))
}

// writeValue writes plain data: a tag, and then the contents.
func (e *encoder) writeValue(value any) {
	if number, isNumber := tilemap.ToFloat(value); isNumber {
		e.writeInts(tagNumber)
		e.writeFloat(number)
		return
	}
	switch value := value.(type) {
	case bool:
		if value {
			e.writeInts(tagTrue)
		} else {
			e.writeInts(tagFalse)
		}
	case string:
		e.writeInts(tagString)
		e.writeStrings(value)
	case []any:
		e.writeInts(tagList, len(value))
		for _, item := range value {
			e.writeValue(item)
		}
	case map[string]any:
		e.writeInts(tagMap, len(value))
		for _, key := range slices.Sorted(maps.Keys(value)) {
			e.writeStrings(key)
			e.writeValue(value[key])
		}
	default:
		e.writeInts(tagNil)
	}
}

// writeRegion writes 0 for nil. Otherwise it writes 1, the width and the height,
// the length, x and y of each run of cells, and a length of 0.
func (e *encoder) writeRegion(region *tilemap.Region) {
	if region == nil {
		e.writeInts(0)
		return
	}
	corner := region.Frame().Max
	e.writeInts(1, max(corner.X, 0), max(corner.Y, 0))
	for start, length := range region.Runs() {
		e.writeInts(length, start.X, start.Y)
	}
	e.writeInts(0)
}

// decoder reads what an encoder wrote. Once err is set, every read returns a zero value.
type decoder struct {
	remaining []byte
	err       error
}

// recordError sets d.err, unless err is nil or there is an earlier error.
func (d *decoder) recordError(err error) {
	if d.err == nil && err != nil {
		d.remaining = nil
		d.err = err
	}
}

// readBoundedInt reads a number from 0 to maxValue.
func (d *decoder) readBoundedInt(maxValue int) int {
	number, byteCount := binary.Uvarint(d.remaining)
	if byteCount <= 0 || maxValue < 0 || number > uint64(maxValue) {
		d.recordError(errCorruptSnapshot)
		return 0
	}
	d.remaining = d.remaining[byteCount:]
	return int(number)
}

func (d *decoder) readInt() int { return d.readBoundedInt(math.MaxInt32) }

func (d *decoder) readBool() bool { return d.readBoundedInt(1) == 1 }

// readCount reads the length of a sequence whose items take at least one byte each.
func (d *decoder) readCount() int { return d.readBoundedInt(len(d.remaining) - 1) }

func (d *decoder) readBytes(byteCount int) []byte {
	if byteCount > len(d.remaining) {
		d.recordError(errCorruptSnapshot)
		return make([]byte, byteCount)
	}
	data := d.remaining[:byteCount]
	d.remaining = d.remaining[byteCount:]
	return data
}

func (d *decoder) readString() string { return string(d.readBytes(d.readCount())) }

func (d *decoder) readFloat() float64 {
	return math.Float64frombits(binary.LittleEndian.Uint64(d.readBytes(8)))
}

// readValue reads plain data that is nested in depth lists and maps.
func (d *decoder) readValue(depth int) any {
	if depth > maxValueDepth {
		d.recordError(errCorruptSnapshot)
	}
	switch d.readInt() {
	case tagFalse:
		return false
	case tagTrue:
		return true
	case tagNumber:
		return d.readFloat()
	case tagString:
		return d.readString()
	case tagList:
		items := []any{}
		for count := d.readCount(); count > 0 && d.err == nil; count-- {
			items = append(items, d.readValue(depth+1))
		}
		return items
	case tagMap:
		entries := map[string]any{}
		for count := d.readCount(); count > 0 && d.err == nil; count-- {
			key := d.readString()
			entries[key] = d.readValue(depth + 1)
		}
		return entries
	}
	return nil
}

func (d *decoder) readRegion() *tilemap.Region {
	if !d.readBool() {
		return nil
	}
	width := d.readBoundedInt(tilemap.MaxCells)
	height := d.readBoundedInt(tilemap.MaxCells / max(width, 1))
	region := tilemap.NewRegion(tilemap.Rect{Max: tilemap.Pt(width, height)})
	for length := d.readBoundedInt(width); length > 0; length = d.readBoundedInt(width) {
		x := d.readBoundedInt(width - length)
		y := d.readBoundedInt(height)
		for i := range length {
			region.Add(tilemap.Pt(x+i, y))
		}
	}
	return region
}
