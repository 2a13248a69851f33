package script

import (
	"encoding/binary"
	"errors"
	"math"

	lua "github.com/yuin/gopher-lua"

	"tilery/script/sandbox"
)

var errCorruptState = errors.New("the state is corrupt")

// stateDecoder decodes a state, which may come from an untrusted file. After an
// error it sets isCorrupt, and returns arbitrary values.
type stateDecoder struct {
	constants       *constantTables
	input           string // the part that is not read yet
	completedTables []*lua.LTable
	memoryBytes     int
	isCorrupt       bool
}

// decodeState returns a table from sandbox.VM.NewTable for encoded. On error that table is empty.
func (c *constantTables) decodeState(encoded string) (*lua.LTable, error) {
	if encoded == "" {
		return c.vm.NewTable(0, 0), nil
	}
	decoder := stateDecoder{constants: c, input: encoded, completedTables: c.tableBuffer}
	table, isTable := decoder.decodeValue(0).(*lua.LTable)
	clear(decoder.completedTables)
	c.tableBuffer = decoder.completedTables[:0]
	if !isTable || encoded[0] != tagTable || decoder.isCorrupt || len(decoder.input) > 0 {
		return c.vm.NewTable(0, 0), errCorruptState
	}
	return table, nil
}

// readBytes consumes count bytes. After an error it returns eight zero bytes.
func (d *stateDecoder) readBytes(count int) string {
	if d.isCorrupt || count < 0 || count > len(d.input) {
		d.isCorrupt = true
		return "\x00\x00\x00\x00\x00\x00\x00\x00"
	}
	bytes := d.input[:count]
	d.input = d.input[count:]
	return bytes
}

// peekVarint returns as much of the input as a varint can take.
func (d *stateDecoder) peekVarint() string {
	return d.input[:min(len(d.input), binary.MaxVarintLen64+1)]
}

func (d *stateDecoder) readCount() int {
	count, size := binary.Uvarint([]byte(d.peekVarint()))
	d.readBytes(size)
	return int(min(count, maxStateBytes))
}

func (d *stateDecoder) decodeValue(depth int) lua.LValue {
	switch tag := d.readBytes(1)[0]; tag {
	case tagFalse, tagTrue:
		return lua.LBool(tag == tagTrue)
	case tagInt:
		integer, size := binary.Varint([]byte(d.peekVarint()))
		d.readBytes(size)
		return sandbox.NewNumber(float64(integer))
	case tagFloat:
		return lua.LNumber(math.Float64frombits(binary.LittleEndian.Uint64([]byte(d.readBytes(8)))))
	case tagString:
		return d.constants.vm.NewString(d.readBytes(d.readCount()))
	case tagConstant:
		if table := d.constants.findTable(d.readBytes(d.readCount())); table != nil {
			return table
		}
	case tagReference:
		if index := d.readCount(); index < len(d.completedTables) {
			return d.completedTables[index]
		}
	case tagTable:
		if entryCount := d.readCount(); entryCount <= len(d.input) && depth <= maxTableDepth {
			return d.decodeTable(entryCount, depth)
		}
	}
	d.isCorrupt = true
	return lua.LFalse
}

func (d *stateDecoder) decodeTable(entryCount, depth int) *lua.LTable {
	vm := d.constants.vm
	itemCount, fieldCount := 0, min(entryCount, 1024) // entryCount is untrusted, so it is capped.
	if entryCount > 0 && d.input[0] == tagInt {
		itemCount, fieldCount = fieldCount, 0
	}
	table := vm.NewTable(itemCount, fieldCount)
	countedBytes := 0
	for ; !d.isCorrupt; entryCount-- {
		tableBytes := sandbox.EstimateTableBytes(table)
		d.memoryBytes += tableBytes - countedBytes
		countedBytes = tableBytes
		d.isCorrupt = d.memoryBytes > sandbox.MaxMemory
		if entryCount == 0 {
			break
		}
		key := d.decodeValue(maxTableDepth + 1) // That depth rejects a new table as a key.
		vm.SetEntry(table, key, d.decodeValue(depth+1))
	}
	d.completedTables = append(d.completedTables, table)
	return table
}
