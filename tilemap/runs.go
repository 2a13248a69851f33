package tilemap

import (
	"encoding/binary"
	"iter"
)

// iterateRuns yields the ID and the length of each run of equal tiles in cells.
func iterateRuns(cells []ID) iter.Seq2[ID, int] {
	return func(yield func(ID, int) bool) {
		for len(cells) > 0 {
			id, length := cells[0], 1
			for length+4 <= len(cells) && loadLanes(cells[length:]) == uint64(id)*laneOnes {
				length += 4
			}
			for length < len(cells) && cells[length] == id {
				length++
			}
			if !yield(id, length) {
				return
			}
			cells = cells[length:]
		}
	}
}

// runEncoder run-length encodes a sequence of tiles. A run is the varint ID<<1, with the low
// bit set if a varint length follows. Random tiles take about a byte each, and a fill almost none.
type runEncoder struct {
	encoded []byte
	id      ID // of the run that is not encoded yet
	length  int
}

func (e *runEncoder) addRun(id ID, length int) {
	if id != e.id {
		e.flush()
		e.id = id
	}
	e.length += length
}

// flush encodes the pending run, and returns all encoded runs.
func (e *runEncoder) flush() []byte {
	switch {
	case e.length == 1:
		e.encoded = binary.AppendUvarint(e.encoded, uint64(e.id)<<1)
	case e.length > 1:
		e.encoded = binary.AppendUvarint(e.encoded, uint64(e.id)<<1|1)
		e.encoded = binary.AppendUvarint(e.encoded, uint64(e.length))
	}
	e.length = 0
	return e.encoded
}

// runDecoder reads the output of a runEncoder.
type runDecoder struct {
	encoded   []byte
	id        ID
	remaining int // cells left in the current run
}

// readRun consumes up to maxLength equal tiles, and returns their ID and their count.
func (d *runDecoder) readRun(maxLength int) (ID, int) {
	if d.remaining == 0 {
		header := d.readVarint()
		d.id = ID(header >> 1)
		d.remaining = 1
		if header&1 != 0 {
			d.remaining = d.readVarint()
		}
	}
	length := min(d.remaining, maxLength)
	d.remaining -= length
	return d.id, length
}

func (d *runDecoder) readVarint() int {
	value, size := binary.Uvarint(d.encoded)
	d.encoded = d.encoded[size:]
	return int(value)
}
