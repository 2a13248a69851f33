package diagnostics

import (
	"context"
	"errors"
	"runtime"
	"sync/atomic"
	"time"

	"tilery/editor/workspace"
	"tilery/game"
	"tilery/game/analyze"
	"tilery/game/replay"
)

// The limits of one analysis, which shares the machine with the editor.
const (
	analysisTimeout = 20 * time.Second
	analysisMemory  = 512 << 20
)

// Analyzer keeps an analysis of the current map, with seed 0, up to date between
// [Analyzer.Start] and [Analyzer.Stop].
type Analyzer struct {
	workspace       *workspace.Workspace
	runInBackground Runner
	isStarted       bool
	latest          *analysisRun // nil before the first run
	notification    notification
}

// notification is a request to call onDone when the analysis of one revision of a map ends.
type notification struct {
	buffer   *workspace.Buffer
	revision int
	onDone   func()
}

// analysisRun is the analysis of one revision of a map.
type analysisRun struct {
	buffer   *workspace.Buffer
	revision int
	cancel   context.CancelFunc
	// isCanceled is true if the run was superseded, so its figures may be cut short.
	isCanceled bool
	isRunning  bool
	err        error
	// The background goroutine sets these.
	report   atomic.Pointer[analyze.Report]
	activity atomic.Pointer[string]
}

// Analysis is what an [Analyzer] knows about the current map.
type Analysis struct {
	// Report has the figures so far, or is nil.
	Report *analyze.Report
	// IsStale is true if Report is from before the latest edits.
	IsStale bool
	// Activity describes the work that is left. It is "" once Report and Err are final.
	Activity string
	// Err says why the map cannot be analyzed in full.
	Err error
}

// NewAnalyzer returns a stopped analyzer for the maps of ws.
func NewAnalyzer(ws *workspace.Workspace, runInBackground Runner) *Analyzer {
	return &Analyzer{workspace: ws, runInBackground: runInBackground}
}

// Start makes [Analyzer.RefreshAnalysis] analyze the current map, and calls it.
func (a *Analyzer) Start() {
	a.isStarted = true
	a.RefreshAnalysis()
}

// Stop cancels the running analysis, and starts no other.
func (a *Analyzer) Stop() {
	a.isStarted = false
	a.notification = notification{}
	a.cancelRun()
}

// IsStarted reports whether the analysis follows edits.
func (a *Analyzer) IsStarted() bool { return a.isStarted }

// NotifyWhenDone calls onDone once, when the analysis of the current map ends. It does not if the
// map is edited, another becomes current or the analyzer stops first.
func (a *Analyzer) NotifyWhenDone(onDone func()) {
	a.notification = notification{a.workspace.Current(), a.workspace.Revision(), onDone}
}

func (a *Analyzer) finishRun(run *analysisRun, err error) {
	run.isRunning = false
	run.err = err
	request := a.notification
	if a.isRunCurrent() && request.buffer == run.buffer && request.revision == run.revision {
		a.notification = notification{}
		request.onDone()
	}
}

func (a *Analyzer) cancelRun() {
	if a.latest != nil && a.latest.isRunning {
		a.latest.isCanceled = true
		a.latest.cancel()
	}
}

// isRunCurrent reports whether the latest run is for the current map as it is.
func (a *Analyzer) isRunCurrent() bool {
	run := a.latest
	return run != nil && !run.isCanceled && run.buffer == a.workspace.Current() && run.revision == a.workspace.Revision()
}

// Analysis returns the state of the current map's analysis.
func (a *Analyzer) Analysis() Analysis {
	run := a.latest
	analysis := Analysis{Activity: "updating"}
	if run == nil || run.buffer != a.workspace.Current() {
		return analysis
	}
	analysis.Report = run.report.Load()
	if !a.isRunCurrent() {
		analysis.IsStale = true
		return analysis
	}
	if !run.isRunning {
		return Analysis{Report: analysis.Report, Err: run.err}
	}
	if activity := run.activity.Load(); activity != nil {
		analysis.Activity = *activity
	}
	return analysis
}

// RefreshAnalysis cancels an analysis that edits have made stale. Once that has ended, a later
// call starts a new one, so that two never hold memory at once.
func (a *Analyzer) RefreshAnalysis() {
	if !a.isStarted || a.isRunCurrent() {
		return
	}
	if a.latest != nil && a.latest.isRunning {
		a.cancelRun()
		return
	}
	run := &analysisRun{buffer: a.workspace.Current(), revision: a.workspace.Revision()}
	a.latest = run
	if a.workspace.CountSnapshotCells(run.buffer) > MaxAutomaticCells {
		run.err = errors.New("above 1024×1024 cells, use tilery analyze")
		return
	}
	snapshot := a.workspace.TakeSnapshot(run.buffer)
	ctx, cancel := context.WithTimeout(context.Background(), analysisTimeout)
	run.cancel = cancel
	run.isRunning = true
	a.runInBackground(func() func() {
		defer cancel()
		err := run.analyzeSnapshot(ctx, snapshot)
		return func() { a.finishRun(run, err) }
	})
}

func (r *analysisRun) analyzeSnapshot(ctx context.Context, snapshot workspace.Snapshot) error {
	level, err := snapshot.BuildLevel(snapshot.File, nil)
	if err != nil {
		return err
	}
	g, err := game.NewQuiet(level, 0)
	if err != nil {
		return err
	}
	report, err := analyze.MeasureLevel(ctx, g, analyze.Options{
		Workers:    max(1, runtime.GOMAXPROCS(0)-1), // one core is left for the editor
		Memory:     analysisMemory,
		Replays:    replay.ForMap(snapshot.File),
		OnProgress: func(description string) { r.activity.Store(&description) },
		OnUpdate:   func(report analyze.Report) { r.report.Store(&report) },
	})
	r.report.Store(&report)
	return err
}
