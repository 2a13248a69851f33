// Package diagnostics runs the level checker, the ruleset's overlay, the solver and the analysis
// in the background. Each run works on a [workspace.Snapshot], so editing continues meanwhile.
//
// It never prompts or sets a status message. It must not import the tools, dialog or command packages.
package diagnostics

import (
	"maps"

	"tilery/editor/workspace"
)

// MaxAutomaticCells is the largest snapshot that is checked without a request. Copying a
// larger one after every edit would delay painting.
const MaxAutomaticCells = 1024 * 1024

// Runner calls work on another goroutine, and then calls the function that work returns on
// the editor's goroutine.
type Runner func(work func() (onDone func()))

// Checker keeps a [Report] for each open map, and refreshes that of the current map.
type Checker struct {
	workspace       *workspace.Workspace
	runInBackground Runner
	reports         map[*workspace.Buffer]Report
	isRunning       bool
	// requestedBuffer is checked whatever its size. onReady is then called, if it is not nil.
	requestedBuffer *workspace.Buffer
	onReady         func()
}

// NewChecker returns a checker for the maps of ws.
func NewChecker(ws *workspace.Workspace, runInBackground Runner) *Checker {
	return &Checker{workspace: ws, runInBackground: runInBackground, reports: map[*workspace.Buffer]Report{}}
}

// Report returns the latest report for the current map. It may be stale.
func (c *Checker) Report() Report { return c.reports[c.workspace.Current()] }

// IsUpToDate reports whether [Checker.Report] reflects every change so far.
func (c *Checker) IsUpToDate() bool {
	report := c.Report()
	return report.State == Checked && report.revision == c.workspace.Revision()
}

// RequestCheck makes [Checker.RefreshReport] check the current map, whatever its size. When the report
// is up to date and the map is still current, onReady is called, if it is not nil.
func (c *Checker) RequestCheck(onReady func()) {
	c.requestedBuffer, c.onReady = c.workspace.Current(), onReady
}

// IsCheckRequested reports whether a requested check of the current map has not finished.
func (c *Checker) IsCheckRequested() bool {
	return c.requestedBuffer == c.workspace.Current() && !c.IsUpToDate()
}

// RefreshReport starts a check of the current map if its report is stale and no check is running.
// If the map needs a request, because of [MaxAutomaticCells], the report becomes [Paused] instead.
func (c *Checker) RefreshReport() {
	if c.isRunning || c.IsUpToDate() {
		return
	}
	buffer, revision := c.workspace.Current(), c.workspace.Revision()
	if buffer != c.requestedBuffer && c.workspace.CountSnapshotCells(buffer) > MaxAutomaticCells {
		c.reports[buffer] = Report{State: Paused}
		return
	}
	snapshot := c.workspace.TakeSnapshot(buffer)
	c.isRunning = true
	c.runInBackground(func() func() {
		report := buildReport(snapshot)
		report.revision = revision
		return func() { c.storeReport(buffer, report) }
	})
}

func (c *Checker) storeReport(buffer *workspace.Buffer, report Report) {
	c.isRunning = false
	c.reports[buffer] = report
	maps.DeleteFunc(c.reports, func(other *workspace.Buffer, _ Report) bool { return !other.HasTab() })
	if buffer != c.requestedBuffer || buffer != c.workspace.Current() || !c.IsUpToDate() {
		return
	}
	onReady := c.onReady
	c.requestedBuffer, c.onReady = nil, nil
	if onReady != nil {
		onReady()
	}
}
