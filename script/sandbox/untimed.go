//go:build !wasm

package sandbox

import "time"

// RunUntimed calls work from within a native, and exempts it from the limit on CPU time.
// work must not run Lua in vm, and must have a time limit of its own.
func (vm *VM) RunUntimed(work func()) {
	clock := &vm.clock
	clock.addSample(time.Now(), readProcessCPUTime())
	work()
	clock.lastWallTime, clock.lastCPUTime = time.Now(), readProcessCPUTime()
}
