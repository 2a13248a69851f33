package script

import (
	"encoding/binary"
	"fmt"
	"math"

	lua "github.com/yuin/gopher-lua"

	"tilery/script/sandbox"
)

// The table `state` is encoded as a string after each turn that may have changed
// it. Saved games store that string, so the format must never change. An empty
// state is "". Any other is an encoded table. An encoded value is one of these
// tags, followed by the payload in the comment.
const (
	tagFalse     = 'f'
	tagTrue      = 't'
	tagInt       = 'i' // a varint
	tagFloat     = 'n' // 8 bytes, little-endian
	tagString    = 's' // a uvarint length, and the bytes
	tagTable     = '{' // a uvarint count, and that many keys and values, in the order of pairs
	tagReference = '&' // a uvarint: the index of an earlier table, in order of completion
	tagConstant  = 'c' // as for a string: the name of one of the constantTables
)

// maxStateBytes bounds an encoded state, with a shared table counted at each occurrence.
const maxStateBytes = 32 << 20

// stateEncoder encodes the table `state`. It reuses its buffers between calls.
type stateEncoder struct {
	constants *constantTables
	// isValidatingConstant makes it traverse constant tables, instead of naming them.
	isValidatingConstant bool

	output         []byte
	expansionBytes int // what the references and constants in output would add if expanded
	tables         visitedTables
	entries        []sandbox.Entry // a stack, of the tables that are being encoded
	completedCount int
	memoryBytes    int // of the tables in memory, where a gap in a list also takes space
	// hasReadOnlyTable is set if the state has a read-only copy. Decoding makes
	// that table writable, so the decoded state differs from the live one.
	hasReadOnlyTable bool
}

// stateError reports an invalid value at path, such as ".bag[1]", in the state.
type stateError struct{ path, problem string }

func (e *stateError) Error() string { return "state" + e.path + " " + e.problem }

// prependKey makes e.path relative to the table that has the invalid value under key, and returns e.
func (e *stateError) prependKey(key lua.LValue) *stateError {
	e.path = fmt.Sprintf("%.80s", formatKeyPath(key)+e.path)
	return e
}

func newStateError(format string, args ...any) *stateError {
	return &stateError{problem: fmt.Sprintf(format, args...)}
}

func (e *stateEncoder) encodeState(state *lua.LTable) (string, error) {
	*e = stateEncoder{constants: e.constants, output: e.output[:0], tables: e.tables, entries: e.entries}
	defer e.tables.clearTables()
	if err := e.encodeValue(state, 0); err != nil {
		return "", err
	}
	const emptyTableSize = 2
	if len(e.output) == emptyTableSize {
		return "", nil
	}
	return string(e.output), nil
}

func (e *stateEncoder) expandedSize() int { return len(e.output) + e.expansionBytes }

// appendHeader appends tag and the uvarint value.
func (e *stateEncoder) appendHeader(tag byte, value int) {
	e.output = binary.AppendUvarint(append(e.output, tag), uint64(value))
}

func (e *stateEncoder) encodeValue(value lua.LValue, depth int) *stateError {
	switch value := value.(type) {
	case lua.LBool:
		if value {
			e.output = append(e.output, tagTrue)
		} else {
			e.output = append(e.output, tagFalse)
		}
	case lua.LNumber:
		e.encodeNumber(float64(value))
	case lua.LString:
		e.encodeString(string(value))
	case *lua.LTable:
		if err := e.encodeTable(value, depth); err != nil {
			return err
		}
	default:
		return newStateError("is %s, but state can only hold booleans, numbers, strings and tables of them", describeValue(value))
	}
	if e.expandedSize() > maxStateBytes {
		return newStateError("makes state larger than %d MB", maxStateBytes>>20)
	}
	return nil
}

func (e *stateEncoder) encodeString(text string) {
	e.appendHeader(tagString, len(text))
	e.output = append(e.output, text...)
}

func (e *stateEncoder) encodeInteger(integer int64) {
	e.output = binary.AppendVarint(append(e.output, tagInt), integer)
}

func (e *stateEncoder) encodeNumber(number float64) {
	// Comparing bits excludes negative zero.
	isInteger := math.Abs(number) < 1<<53 && math.Float64bits(number) == math.Float64bits(float64(int64(number)))
	if isInteger {
		e.encodeInteger(int64(number))
		return
	}
	if math.IsNaN(number) {
		number = math.NaN() // The bits of a computed NaN depend on the processor.
	}
	e.output = binary.LittleEndian.AppendUint64(append(e.output, tagFloat), math.Float64bits(number))
}

func (e *stateEncoder) encodeTable(table *lua.LTable, depth int) *stateError {
	vm := e.constants.vm
	_, isFrozen := vm.FrozenName(table)
	isReadOnly := vm.IsReadOnly(table)
	if isFrozen && !e.isValidatingConstant {
		if name, isConstant := e.constants.findName(table); isConstant {
			return e.encodeConstant(name, table, depth)
		}
		if !isReadOnly {
			return newStateError("is a table of a module that was first required during play; require it at the top of the ruleset")
		}
	}
	index, isVisited := e.tables.visitTable(table)
	switch earlier := e.tables.encoded[index]; {
	case isVisited && earlier.expandedSize == 0:
		return newStateError("is a table that contains itself, but state cannot have a cycle")
	case isVisited:
		e.appendHeader(tagReference, earlier.index)
		e.expansionBytes += earlier.expandedSize
		return nil
	case depth > maxTableDepth:
		return newStateError("is nested too deeply")
	case table.Metatable != lua.LNil && !isFrozen && !isReadOnly:
		return newStateError("has a metatable, which state cannot keep")
	}
	e.memoryBytes += sandbox.EstimateTableBytes(table)
	if e.memoryBytes > sandbox.MaxMemory {
		return newStateError("makes state take over %d MB of memory", sandbox.MaxMemory>>20)
	}
	e.hasReadOnlyTable = e.hasReadOnlyTable || isReadOnly
	startSize := e.expandedSize()
	if err := e.encodeEntries(table, depth); err != nil {
		return err
	}
	e.tables.encoded[index] = encodedTable{e.completedCount, e.expandedSize() - startSize}
	e.completedCount++
	return nil
}

func (e *stateEncoder) encodeEntries(table *lua.LTable, depth int) *stateError {
	start := len(e.entries)
	e.entries = sandbox.AppendHashEntries(e.entries, table)
	end := len(e.entries)
	defer func() {
		clear(e.entries[start:end])
		e.entries = e.entries[:start]
	}()
	items := sandbox.ListItems(table)
	entryCount := end - start
	for _, item := range items {
		if _, isGap := item.(*lua.LNilType); !isGap {
			entryCount++
		}
	}
	e.appendHeader(tagTable, entryCount)
	for i, item := range items {
		if _, isGap := item.(*lua.LNilType); isGap {
			continue
		}
		e.encodeInteger(int64(i + 1))
		if err := e.encodeValue(item, depth+1); err != nil {
			return err.prependKey(lua.LNumber(i + 1))
		}
	}
	for i := start; i < end; i++ {
		if err := e.encodeHashEntry(e.entries[i], depth); err != nil {
			return err
		}
	}
	return nil
}

func (e *stateEncoder) encodeHashEntry(entry sandbox.Entry, depth int) *stateError {
	switch key := entry.Key.(type) {
	case nil:
		e.encodeString(entry.Name)
	case lua.LNumber, lua.LString, lua.LBool:
		_ = e.encodeValue(key, depth) // It can only exceed the size, and then so does the value.
	default:
		return newStateError("has %s as a key, but keys in state must be strings, numbers or booleans", describeValue(key))
	}
	if err := e.encodeValue(entry.Value, depth+1); err != nil {
		return err.prependKey(entry.BoxKey())
	}
	return nil
}

// encodeConstant encodes a frozen table by its name, so that decoding returns the
// same table. Its contents must still be valid in a state.
func (e *stateEncoder) encodeConstant(name string, table *lua.LTable, depth int) *stateError {
	validator := stateEncoder{constants: e.constants, isValidatingConstant: true}
	if err := validator.encodeTable(table, depth); err != nil {
		return err
	}
	e.appendHeader(tagConstant, len(name))
	e.output = append(e.output, name...)
	e.expansionBytes += validator.expandedSize()
	return nil
}
