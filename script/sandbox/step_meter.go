package sandbox

import "time"

// DefaultBudget is the number of steps that take about one second. A step is one
// Lua instruction, or the same amount of work in a native: about 20 ns.
const DefaultBudget = 50_000_000

// maxStepsWithoutProgress limits, under any budget, the steps that the host has
// not passed to VM.CreditProgress.
const maxStepsWithoutProgress = 5 * DefaultBudget

// cpuTimeLimit limits the CPU time without progress, where the system reports it.
const cpuTimeLimit = 4 * time.Second

// stepMeter counts steps. It counts down to the next poll, so that each step
// costs one subtraction and one comparison.
type stepMeter struct {
	budget         int64
	creditedSteps  int64
	nextPollStep   int64 // the step count at which to check the limits
	stepsUntilPoll int64
}

func (m *stepMeter) stepCount() int64 { return m.nextPollStep - m.stepsUntilPoll }

// scheduleNextPoll sets the next poll at the nearer of the two step limits, or
// after maxStepsBetweenPolls.
func (m *stepMeter) scheduleNextPoll() {
	stepCount := m.stepCount()
	m.nextPollStep = min(m.budget, m.creditedSteps+maxStepsWithoutProgress, stepCount+maxStepsBetweenPolls)
	m.stepsUntilPoll = m.nextPollStep - stepCount
}

// ResetBudget restarts the step count with a limit of budget. What ran before has
// no effect on the number of steps that later code takes.
func (vm *VM) ResetBudget(budget int64) {
	vm.meter = stepMeter{budget: budget}
	vm.meter.scheduleNextPoll()
	vm.modules.isolatedMeter = stepMeter{budget: DefaultBudget}
	vm.clock.resetUsage()
	vm.pool.allocatedBytes += max(initialBytesUntilMeasure-vm.memory.bytesUntilMeasure, 0)
	if vm.pool.allocatedBytes > maxPoolGarbageBytes {
		vm.disablePool()
	}
	vm.memory.bytesUntilMeasure = initialBytesUntilMeasure
	vm.sortedKeys, vm.objectIDs = nil, nil
}

// ExtendBudget adds stepCount to the current budget.
func (vm *VM) ExtendBudget(stepCount int64) { vm.meter.budget += stepCount }

// StepCount returns the number of steps since [VM.ResetBudget].
func (vm *VM) StepCount() int64 { return vm.meter.stepCount() }

// CreditProgress exempts up to stepCount executed steps from the limits on steps
// and CPU time without progress, and returns the number exempted. They still count
// against the budget. A host that grants a large budget uses it so that an
// infinite loop still stops within seconds.
func (vm *VM) CreditProgress(stepCount int64) int64 {
	stepCount = min(stepCount, vm.StepCount()-vm.meter.creditedSteps)
	vm.meter.creditedSteps += stepCount
	vm.clock.refundSteps(stepCount)
	return stepCount
}

// ChargeSteps counts stepCount steps of a native's work, and aborts the script if
// the budget or the memory limit is exceeded. The limits on work without progress
// are checked at the next instruction, so the native can credit its work first.
// Outside [VM.Call] it only counts.
func (vm *VM) ChargeSteps(stepCount int) {
	const bytesPerStep = 32 // an estimate of what a native may have allocated
	vm.meter.stepsUntilPoll -= int64(stepCount)
	vm.memory.bytesUntilMeasure -= int64(stepCount) * bytesPerStep
	isWithinLimits := vm.meter.stepsUntilPoll|vm.memory.bytesUntilMeasure >= 0 // Neither is negative.
	if isWithinLimits && !vm.modules.isIsolated || vm.protectedDepth == 0 {
		return
	}
	vm.rejectIfIsolated()
	if vm.StepCount() > vm.meter.budget {
		vm.pollLimits()
	}
	vm.countAllocation(0)
}

// countSteps counts stepCount steps of the sandbox's own work. It must stay small
// enough to be inlined.
func (vm *VM) countSteps(stepCount int) {
	vm.meter.stepsUntilPoll -= int64(stepCount)
	if vm.meter.stepsUntilPoll < vm.clock.getPollThreshold() {
		vm.pollLimits()
	}
}

// markAborted makes every further step abort with err.
func (vm *VM) markAborted(err error) {
	vm.abortErr = err
	vm.meter.nextPollStep = vm.StepCount()
	vm.meter.stepsUntilPoll = 0
}

// pollLimits aborts the script if it is interrupted, or has exceeded a limit on steps or time.
func (vm *VM) pollLimits() {
	if vm.abortErr != nil {
		vm.Abort(vm.abortErr)
	}
	if vm.options.Interrupt != nil {
		if err := vm.options.Interrupt(); err != nil {
			vm.Abort(err)
		}
	}
	const format = "the script ran too long (over %d %s); look for a loop that never ends"
	vm.meter.scheduleNextPoll()
	switch {
	case vm.StepCount() > vm.meter.budget:
		vm.abortf(format, vm.meter.budget, "steps")
	case vm.meter.stepsUntilPoll < 0:
		vm.abortf(format, maxStepsWithoutProgress, "steps without progress")
	case vm.clock.pollTimeout():
		vm.abortf(format, cpuTimeLimit/time.Second, "seconds")
	}
}

// stepHook is a context.Context that counts instructions. gopher-lua has no other
// hook: it calls Done before each instruction.
type stepHook struct{ vm *VM }

func (h stepHook) Done() <-chan struct{} {
	if h.vm.profiler != nil {
		h.vm.profileInstruction()
	}
	h.vm.countSteps(1)
	return nil
}

func (stepHook) Deadline() (time.Time, bool) { return time.Time{}, false }
func (stepHook) Err() error                  { return nil }
func (stepHook) Value(any) any               { return nil }
