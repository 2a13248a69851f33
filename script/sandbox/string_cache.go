package sandbox

import (
	"strings"

	lua "github.com/yuin/gopher-lua"
	"github.com/zeebo/xxh3"
)

// stringCache holds recent short strings as Lua values, by their hash. Scripts
// build the same few keys and labels on every turn, and each would take two allocations.
type stringCache [1024]lua.LValue

// NewString returns a copy of text as a Lua value, so that a substring cannot keep
// a long string alive. It counts no steps and no memory.
func (vm *VM) NewString(text string) lua.LValue {
	if len(text) >= minSharedStringLength { // Sharing it would change what measureHeap counts.
		return lua.LString(strings.Clone(text))
	}
	if vm.strings == nil {
		vm.strings = new(stringCache)
	}
	entry := &vm.strings[xxh3.HashString(text)%uint64(len(vm.strings))]
	if cached, isString := (*entry).(lua.LString); !isString || string(cached) != text {
		*entry = lua.LString(strings.Clone(text))
	}
	return *entry
}
