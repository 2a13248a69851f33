package sandbox

import (
	"strconv"

	lua "github.com/yuin/gopher-lua"

	"tilery/script/internal/luavm"
)

// MaxMemory is the number of bytes that a script may keep reachable. With Go's
// garbage collector, the process may use twice as many.
const MaxMemory = 192 << 20

const (
	maxStringBytes = 1 << 24
	maxListLength  = 1 << 22
)

// The sizes of gopher-lua's values. They are constants so that a script reaches
// the limit at the same instruction on every machine.
const (
	slotBytes     = 16 // one lua.LValue
	numberBytes   = 8
	tableBytes    = 96
	hashPartBytes = 640 // a table's first four hash keys
	hashKeyBytes  = 140 // each further key
	functionBytes = 96
	upvalueBytes  = 96
)

// gopher-lua extends a table's array up to any integer key below MaxArrayIndex.
// With its default, one assignment could allocate gigabytes.
func init() { lua.MaxArrayIndex = maxListLength + 1 }

// initialBytesUntilMeasure is what a script may allocate after VM.ResetBudget, before its heap is measured.
const initialBytesUntilMeasure = MaxMemory / 4

// memoryAccount tracks the memory of one VM, independently of the rest of the process.
type memoryAccount struct {
	bytesUntilMeasure int64 // may be allocated before the next VM.measureHeap
	bufferedBytes     int   // in unfinished stringBuilders
}

// EstimateTableBytes returns the minimum memory of a table with the keys of table,
// excluding what its keys and values refer to.
func EstimateTableBytes(table *lua.LTable) int {
	return computeTableBytes(trimArray(table), luavm.CountHashKeys(table))
}

func computeTableBytes(slotCount, hashKeyCount int) int {
	byteCount := tableBytes + slotCount*slotBytes
	if hashKeyCount > 0 {
		byteCount += hashPartBytes + max(hashKeyCount-4, 0)*hashKeyBytes
	}
	return byteCount
}

// countAllocation must precede an allocation of byteCount bytes.
func (vm *VM) countAllocation(byteCount int) {
	vm.memory.bytesUntilMeasure -= int64(byteCount)
	if vm.memory.bytesUntilMeasure < 0 {
		vm.measureHeap(byteCount)
	}
}

// countStringBytes must precede adding addedLength bytes to a string, which then
// has totalLength bytes.
func (vm *VM) countStringBytes(addedLength, totalLength int) {
	if totalLength > maxStringBytes {
		vm.abortf("the script made a string of over %d MB", maxStringBytes>>20)
	}
	vm.countSteps(2 + addedLength/16)
	vm.countAllocation(addedLength + slotBytes)
}

// newString is VM.NewString, and counts its cost.
func (vm *VM) newString(text string) lua.LValue {
	vm.countStringBytes(len(text), len(text))
	return vm.NewString(text)
}

// stringBuilder builds a string, and counts its steps and memory as it grows.
type stringBuilder struct {
	vm    *VM
	bytes []byte
}

func (b *stringBuilder) appendString(text string) {
	b.vm.countStringBytes(len(text), len(b.bytes)+len(text))
	b.vm.memory.bufferedBytes += len(text)
	b.bytes = append(b.bytes, text...)
}

// appendValue appends value, which must be a string or a number.
func (b *stringBuilder) appendValue(value lua.LValue) {
	if number, isNumber := value.(lua.LNumber); isNumber && isPlainInteger(float64(number)) {
		var digits [16]byte
		b.appendString(luavm.ViewAsString(strconv.AppendInt(digits[:0], int64(number), 10)))
		return
	}
	text, _ := coerceToString(value)
	b.appendString(text)
}

// takeString returns the string. b must not be used afterwards.
func (b *stringBuilder) takeString() lua.LValue {
	b.vm.memory.bufferedBytes -= len(b.bytes)
	return b.vm.NewString(luavm.ViewAsString(b.bytes))
}
