package main

import (
	"context"
	"math"
	"os"
	"os/signal"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"tilery/game/solve"
	"tilery/script"
)

// scriptSolverFlags are --timeout and --memory of `tilery script`, which limit map.solve.
type scriptSolverFlags struct {
	timeout  time.Duration
	memoryMB int
}

func (f *scriptSolverFlags) addSolverFlags(cmd *cobra.Command) {
	cmd.Flags().DurationVar(&f.timeout, "timeout", time.Minute, "let map.solve search for this `TIME` on each map; 0 means no limit")
	cmd.Flags().IntVar(&f.memoryMB, "memory", solve.DefaultMemory>>20, "make map.solve give up before using this many `MB`")
}

// configureSolver validates the flags and applies them to console. From the first search on,
// Ctrl+C makes map.solve raise an error, so that a script can keep its best result. A second
// Ctrl+C ends the process.
func (f *scriptSolverFlags) configureSolver(cmd *cobra.Command, console *script.Console, progress *progressLine) error {
	switch {
	case f.timeout < 0:
		return usageErrorf("--timeout must not be negative, but is %v", f.timeout)
	case f.memoryMB < 16 || f.memoryMB > 1<<30:
		return usageErrorf("--memory must be at least 16, in MB")
	case f.timeout == 0:
		f.timeout = math.MaxInt64
	}
	getContext := sync.OnceValue(func() context.Context {
		ctx, restoreSignals := signal.NotifyContext(cmd.Context(), os.Interrupt)
		context.AfterFunc(ctx, restoreSignals)
		return ctx
	})
	console.SetSolverOptions(script.SolverOptions{
		Timeout: f.timeout,
		Memory:  computeSearchMemory(f.memoryMB),
		BeginSearch: func(searchNumber int) context.Context {
			progress.setTask("map.solve: search ", searchNumber)
			return getContext()
		},
	})
	return nil
}
