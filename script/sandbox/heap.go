package sandbox

import (
	lua "github.com/yuin/gopher-lua"

	"tilery/script/internal/luavm"
)

// MemorySizer is implemented by the value of a userdata that holds much memory.
type MemorySizer interface {
	// MemoryBytes returns the number of bytes that count towards [MaxMemory].
	MemoryBytes() int
}

// measureHeap adds up the memory of everything that the script can reach. It
// aborts the script if that and pendingBytes together exceed MaxMemory.
func (vm *VM) measureHeap(pendingBytes int) {
	vm.disablePool() // It keeps unreachable tables alive.
	vm.pool.allocatedBytes += initialBytesUntilMeasure
	walker := heapWalker{
		visited:    map[any]struct{}{},
		totalBytes: pendingBytes + vm.memory.bufferedBytes + len(vm.objectIDs)*hashKeyBytes,
	}
	walker.addValues(vm.L.G.Global)
	walker.addValues(vm.machine.LiveRegisters()...)
	for _, module := range vm.modules.loaded {
		walker.addValues(module)
	}
	for frozen := range vm.freezer.frozenNames {
		if value, isValue := frozen.(lua.LValue); isValue {
			walker.addValues(value)
		}
	}
	for object := range vm.objectIDs {
		walker.addValues(object)
	}
	for table, keys := range vm.sortedKeys {
		walker.addValues(table)
		walker.totalBytes += cap(keys) * slotBytes
	}
	walker.visitPending()
	if walker.totalBytes > MaxMemory {
		vm.abortf("the script uses too much memory (over %d MB)", MaxMemory>>20)
	}
	vm.memory.bytesUntilMeasure = int64(max(MaxMemory-walker.totalBytes, MaxMemory/6))
}

// heapWalker traverses a graph of Lua values, and counts the bytes of each once.
type heapWalker struct {
	visited      map[any]struct{}
	markedTables []*lua.LTable // the visited tables that are not in visited; see markVisited
	pending      []lua.LValue  // objects whose contents have not been counted yet
	totalBytes   int
}

// markVisited marks identity as visited, and reports whether it was not before.
// A set of a million tables would be large and slow, so a table without a
// metatable is marked by setting that field from lua.LNil to nil.
func (w *heapWalker) markVisited(identity any) bool {
	if table, isTable := identity.(*lua.LTable); isTable {
		switch table.Metatable {
		case nil:
			return false
		case lua.LNil:
			table.Metatable = nil
			w.markedTables = append(w.markedTables, table)
			return true
		}
	}
	previousCount := len(w.visited)
	w.visited[identity] = struct{}{}
	return len(w.visited) > previousCount
}

// visitPending counts everything that the pending objects reach, until the total
// exceeds MaxMemory. It then removes the marks from the tables.
func (w *heapWalker) visitPending() {
	for len(w.pending) > 0 && w.totalBytes <= MaxMemory {
		object := w.pending[len(w.pending)-1]
		w.pending = w.pending[:len(w.pending)-1]
		w.addContents(object)
	}
	for _, table := range w.markedTables {
		table.Metatable = lua.LNil
	}
}

func (w *heapWalker) addValues(values ...lua.LValue) {
	for _, value := range values {
		switch typed := value.(type) {
		case lua.LNumber:
			w.totalBytes += numberBytes
		case lua.LString:
			w.addString(typed)
		case *lua.LTable, *lua.LFunction, *lua.LUserData:
			if w.markVisited(value) {
				w.pending = append(w.pending, value)
			}
		}
	}
}

// minSharedStringLength is the length from which a string is counted once, and not at each occurrence.
const minSharedStringLength = 32

func (w *heapWalker) addString(text lua.LString) {
	w.totalBytes += slotBytes
	if len(text) < minSharedStringLength || w.markVisited(luavm.StringAddress(text)) {
		w.totalBytes += len(text)
	}
}

func (w *heapWalker) addTableContents(table *lua.LTable) {
	keyCount := luavm.CountHashKeys(table)
	for _, key := range luavm.HashKeyHistory(table) {
		if isNil(table.RawGetH(key)) { // A deleted key still takes memory.
			keyCount++
			w.addValues(key)
		}
	}
	if luavm.StringFields(table) != nil {
		keyCount = max(keyCount, 1)
	}
	array := luavm.ArrayPart(table)
	w.totalBytes += computeTableBytes(cap(array), keyCount)
	w.addValues(table.Metatable)
	w.addValues(array...)
	for key, value := range luavm.StringFields(table) {
		w.addString(lua.LString(key))
		w.addValues(value)
	}
	for key, value := range luavm.OtherFields(table) {
		w.addValues(key, value)
	}
}

func (w *heapWalker) addContents(object lua.LValue) {
	switch object := object.(type) {
	case *lua.LTable:
		w.addTableContents(object)
	case *lua.LFunction:
		w.totalBytes += functionBytes + len(object.Upvalues)*upvalueBytes
		for _, upvalue := range object.Upvalues {
			w.addValues(upvalue.Value())
		}
	case *lua.LUserData:
		w.totalBytes += tableBytes
		if sizer, hasSize := object.Value.(MemorySizer); hasSize {
			w.totalBytes += sizer.MemoryBytes()
		}
	}
}
