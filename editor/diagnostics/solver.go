package diagnostics

import (
	"context"
	"sync/atomic"

	"tilery/editor/workspace"
	"tilery/game"
	"tilery/game/replay"
	"tilery/game/solve"
	"tilery/tilemap/mapfile"
)

// Solver runs at most one search at a time.
type Solver struct {
	runInBackground Runner
	search          *search // nil while idle
}

type search struct {
	cancel   context.CancelFunc
	progress atomic.Pointer[solve.Progress]
}

// NewSolver returns an idle solver.
func NewSolver(runInBackground Runner) *Solver { return &Solver{runInBackground: runInBackground} }

// StartSearch solves the map of snapshot, with seed 0 and options, and passes
// the outcome to onDone. The solver must be idle. If it returns an error, onDone is not called.
func (s *Solver) StartSearch(snapshot workspace.Snapshot, options solve.Options, onDone func(solve.Result, error)) error {
	level, err := snapshot.BuildLevel(snapshot.File, nil)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithCancel(context.Background())
	running := &search{cancel: cancel}
	s.search = running
	s.runInBackground(func() func() {
		defer cancel()
		result, err := running.solveLevel(ctx, level, snapshot.File, options)
		return func() {
			s.search = nil
			onDone(result, err)
		}
	})
	return nil
}

func (s *search) solveLevel(ctx context.Context, level game.Level, file *mapfile.File, options solve.Options) (solve.Result, error) {
	g, err := game.New(level, 0)
	if err != nil {
		return solve.Result{}, err
	}
	options.Replays = replay.ForMap(file)
	options.Progress = func(progress solve.Progress) { s.progress.Store(&progress) }
	return solve.Solve(ctx, g, options)
}

// CancelSearch makes the running search, if any, give up. Its onDone is still called.
func (s *Solver) CancelSearch() {
	if s.search != nil {
		s.search.cancel()
	}
}

// IsRunning reports whether a search has started and its onDone has not been called.
func (s *Solver) IsRunning() bool { return s.search != nil }

// Progress returns the last progress of the running search, or nil if there is none yet.
func (s *Solver) Progress() *solve.Progress {
	if s.search == nil {
		return nil
	}
	return s.search.progress.Load()
}
