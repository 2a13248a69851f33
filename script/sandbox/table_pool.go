package sandbox

import (
	lua "github.com/yuin/gopher-lua"

	"tilery/script/internal/luavm"
)

const (
	maxPooledObjects = 4096    // of each kind
	maxPooledSlots   = 1 << 18 // in each slotPool
	// maxSmallMapKeys is the number of keys that a Go map holds before it first grows.
	maxSmallMapKeys = 8
	maxLargeMapKeys = 256
	// minLargeArraySlots is the capacity from which an array is taken from a pool of
	// its own, where it can usually grow in place.
	minLargeArraySlots = 128
	// maxPoolGarbageBytes bounds the unreachable values that pooled tables keep alive between calls.
	maxPoolGarbageBytes = 16 << 20
)

type fieldMap = map[string]lua.LValue

// tablePool provides the storage of new tables, and reuses it after
// VM.RecycleTables. In a search, that saves most of the allocation and garbage
// collection. The zero value is disabled: it allocates, and retains nothing.
//
// It changes no result, no step count and no memory measurement.
type tablePool struct {
	isEnabled                bool
	tables                   objectPool[*lua.LTable]
	smallMaps, largeMaps     objectPool[fieldMap]
	otherStorages            objectPool[luavm.OtherStorage]
	smallArrays, largeArrays slotPool
	latestLargeTable         *lua.LTable // the latest table that got one of largeMaps
	allocatedBytes           int64       // by scripts, from VM.RecycleTables to the latest VM.ResetBudget
}

// RecycleTables lets new tables reuse the storage of all tables that were created or
// changed since its previous call, unless they are frozen. The caller must have no
// other reference to those tables, and must overwrite the mutable table of
// [VM.FreezeGlobals] before a script runs. During [VM.Call] it does nothing.
func (vm *VM) RecycleTables() {
	if vm.protectedDepth > 0 {
		return
	}
	pool := &vm.pool
	pool.isEnabled = true
	pool.allocatedBytes = 0
	pool.latestLargeTable = nil
	for _, table := range pool.tables.releaseAll() {
		*table = lua.LTable{Metatable: lua.LNil}
	}
	for _, fields := range pool.smallMaps.releaseAll() {
		clear(fields)
	}
	largeMaps := pool.largeMaps.releaseAll()
	for i, fields := range largeMaps {
		if len(fields) > maxLargeMapKeys {
			largeMaps[i] = newLargeMap()
		}
		clear(largeMaps[i])
	}
	otherStorages := pool.otherStorages.releaseAll()
	for i := range otherStorages {
		otherStorages[i].ClearKeys()
	}
	pool.smallArrays.releaseAll()
	pool.largeArrays.releaseAll()
}

// EstimateRecyclableBytes returns roughly how much scripts allocated between the
// latest calls of [VM.RecycleTables] and [VM.ResetBudget].
func (vm *VM) EstimateRecyclableBytes() int64 { return vm.pool.allocatedBytes }

// disablePool leaves all pooled storage to the garbage collector, so that the
// tables that use it can outlive VM.RecycleTables.
func (vm *VM) disablePool() { vm.pool = tablePool{allocatedBytes: vm.pool.allocatedBytes} }

func newTable() *lua.LTable               { return &lua.LTable{Metatable: lua.LNil} }
func newOtherStorage() luavm.OtherStorage { return luavm.NewOtherStorage(maxSmallMapKeys) }

func newSmallMap() fieldMap { return fieldMap{} }
func newLargeMap() fieldMap { return make(fieldMap, 2*maxSmallMapKeys) }

// reserveFields gives table empty storage for about keyCount string keys, and returns it.
func (p *tablePool) reserveFields(table *lua.LTable, keyCount int) fieldMap {
	var fields fieldMap
	if keyCount <= maxSmallMapKeys {
		fields = p.smallMaps.takeObject(p.isEnabled, newSmallMap)
	} else {
		fields = p.largeMaps.takeObject(p.isEnabled, newLargeMap)
		p.latestLargeTable = table
	}
	luavm.SetStringFields(table, fields)
	return fields
}

// reserveOtherKeys gives table storage for keys other than strings and list indexes, unless it has some.
func (p *tablePool) reserveOtherKeys(table *lua.LTable) {
	if !luavm.HasKeyHistory(table) {
		p.otherStorages.takeObject(p.isEnabled, newOtherStorage).AttachTo(table)
	}
}

// reserveSlots returns array with the given larger capacity. Its spare slots hold lua.LNil.
func (p *tablePool) reserveSlots(array []lua.LValue, capacity int) []lua.LValue {
	if capacity < minLargeArraySlots {
		return p.smallArrays.reserveSlots(array, capacity)
	}
	return p.largeArrays.reserveSlots(array, capacity)
}

// objectPool holds objects of which the first usedCount are in use.
type objectPool[T any] struct {
	objects   []T
	usedCount int
}

// takeObject returns an unused object, or else the result of create, which it retains if isEnabled.
func (p *objectPool[T]) takeObject(isEnabled bool, create func() T) T {
	if p.usedCount == len(p.objects) {
		if !isEnabled || p.usedCount == maxPooledObjects {
			return create()
		}
		p.objects = append(p.objects, create())
	}
	p.usedCount++
	return p.objects[p.usedCount-1]
}

// releaseAll marks all objects as unused, and returns those that were in use.
func (p *objectPool[T]) releaseAll() []T {
	released := p.objects[:p.usedCount]
	p.usedCount = 0
	return released
}

// slotPool is a bump allocator for the array parts of tables.
type slotPool struct {
	slots        []lua.LValue // lua.LNil from usedCount on
	usedCount    int
	missingCount int // slots that did not fit since releaseAll
}

func (p *slotPool) reserveSlots(array []lua.LValue, capacity int) []lua.LValue {
	start, oldCapacity := p.usedCount, cap(array)
	isLastAllocation := oldCapacity > 0 && oldCapacity <= start && &array[:1][0] == &p.slots[start-oldCapacity]
	if isLastAllocation {
		start -= oldCapacity
	}
	end := start + capacity
	var reserved []lua.LValue
	if end <= len(p.slots) {
		p.usedCount = end
		reserved = p.slots[start:end:end]
	} else {
		p.missingCount += capacity
		reserved = make([]lua.LValue, capacity)
		fillWithNil(reserved[len(array):])
	}
	copy(reserved, array)
	return reserved[:len(array)]
}

// releaseAll marks all slots as unused. If some were missing, it adds more.
func (p *slotPool) releaseAll() {
	if p.missingCount > 0 && len(p.slots) < maxPooledSlots {
		p.slots = make([]lua.LValue, min(len(p.slots)*3/2+p.missingCount, maxPooledSlots))
		p.usedCount = len(p.slots)
	}
	fillWithNil(p.slots[:p.usedCount])
	p.usedCount, p.missingCount = 0, 0
}

// fillWithNil sets each of slots to lua.LNil.
func fillWithNil(slots []lua.LValue) {
	const maxCopyCount = 512 // so that the source stays in the processor's cache
	if len(slots) == 0 {
		return
	}
	slots[0] = lua.LNil
	for filledCount := 1; filledCount < len(slots); {
		filledCount += copy(slots[filledCount:], slots[:min(filledCount, maxCopyCount)])
	}
}
