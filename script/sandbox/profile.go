package sandbox

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	lua "github.com/yuin/gopher-lua"

	"tilery/internal/diag"
)

// Profile collects the cost of each line of Lua that some VMs run. Measuring makes
// them several times slower. The zero value is empty.
type Profile struct {
	mutex     sync.Mutex
	profilers []*profiler
}

// LineCost is the total cost of one line. It includes the natives that the line
// calls, but not the Lua functions.
type LineCost struct {
	Position
	Code      string // the line's text, without indentation and control characters
	Time      time.Duration
	StepCount int64
}

// ListLines returns every line that has run, the most time-consuming first. None of
// the VMs of p may be running.
func (p *Profile) ListLines() []LineCost {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	totals := map[Position]LineCost{}
	for _, profiler := range p.profilers {
		for position, cost := range profiler.costs {
			total := totals[position]
			totals[position] = LineCost{position, cost.Code, total.Time + cost.Time, total.StepCount + cost.StepCount}
		}
	}
	lines := slices.Collect(maps.Values(totals))
	slices.SortFunc(lines, func(a, b LineCost) int {
		return cmp.Or(cmp.Compare(b.Time, a.Time), cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line))
	})
	return lines
}

// newProfiler returns the part of p for one more VM.
func (p *Profile) newProfiler() *profiler {
	added := &profiler{
		texts:     map[Position]string{},
		costs:     map[Position]*LineCost{},
		costsByPC: map[*lua.FunctionProto][]*LineCost{},
		startTime: time.Now(),
	}
	added.clockOverhead = added.measureClockOverhead()
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.profilers = append(p.profilers, added)
	return added
}

// profiler measures one VM. It reads the clock whenever the running line changes.
type profiler struct {
	texts     map[Position]string // of all lines of the loaded chunks
	costs     map[Position]*LineCost
	costsByPC map[*lua.FunctionProto][]*LineCost

	startTime     time.Time
	clockOverhead time.Duration // between two consecutive readings

	prototype      *lua.FunctionProto // of the latest instruction
	prototypeCosts []*LineCost        // its entry of costsByPC
	runningLine    *LineCost          // nil outside VM.Call
	lineStartTime  time.Duration      // since startTime
	lineStartStep  int64
}

func (p *profiler) measureClockOverhead() time.Duration {
	intervals := make([]time.Duration, 101)
	for i := range intervals {
		start := time.Since(p.startTime)
		intervals[i] = time.Since(p.startTime) - start
	}
	slices.Sort(intervals)
	return intervals[len(intervals)/2]
}

// addSource records the text of each line of source.
func (p *profiler) addSource(source Source) {
	for i, text := range strings.Split(source.Text, "\n") {
		position := Position{File: source.File, Line: source.toFileLine(i + 1)}
		if p.texts[position] == "" {
			p.texts[position] = text
		}
	}
}

// findCost returns the cost of the line at position, and adds it if it is new.
func (p *profiler) findCost(position Position) *LineCost {
	if p.costs[position] == nil {
		p.costs[position] = &LineCost{Position: position, Code: diag.SanitizeLine(strings.TrimSpace(p.texts[position]))}
	}
	return p.costs[position]
}

// profileInstruction must precede each instruction.
func (vm *VM) profileInstruction() {
	p, frame := vm.profiler, vm.machine.CurrentFrame()
	if prototype := frame.Function().Proto; prototype != p.prototype {
		vm.stopProfiledLine()
		if p.costsByPC[prototype] == nil {
			p.costsByPC[prototype] = make([]*LineCost, len(prototype.Code))
		}
		p.prototype, p.prototypeCosts = prototype, p.costsByPC[prototype]
	}
	cost := &p.prototypeCosts[frame.NextPC()-1]
	if *cost != nil && *cost == p.runningLine {
		return
	}
	vm.stopProfiledLine()
	if *cost == nil {
		*cost = p.findCost(getFramePosition(frame))
	}
	p.runningLine = *cost
	p.lineStartStep = vm.StepCount()
	p.lineStartTime = time.Since(p.startTime)
}

// stopProfiledLine adds the time and the steps since the running line started, if one is being profiled.
func (vm *VM) stopProfiledLine() {
	p := vm.profiler
	if p == nil || p.runningLine == nil {
		return
	}
	p.runningLine.Time += max(time.Since(p.startTime)-p.lineStartTime-p.clockOverhead, 0)
	p.runningLine.StepCount += vm.StepCount() - p.lineStartStep
	p.runningLine = nil
}
