package analyze

import (
	"cmp"
	"context"
	"runtime"
	"time"

	"tilery/game/solve"
)

// Budget limits the searches of an analysis. The zero value is valid.
type Budget struct {
	// Workers is the number of goroutines. The default is one for each core.
	Workers int
	// Memory is the number of bytes for all concurrent searches. The default is [solve.DefaultMemory].
	Memory int64
	// MaxSteps is [solve.Options.MaxSteps] for each search.
	MaxSteps int64
}

func (b Budget) buildSolveOptions() solve.Options {
	return solve.Options{
		Workers:  cmp.Or(b.Workers, runtime.GOMAXPROCS(0)),
		Memory:   cmp.Or(b.Memory, solve.DefaultMemory),
		MaxSteps: b.MaxSteps,
	}
}

// limitToShare returns a context that ends after share, from 0 to 1, of the time that ctx has
// left. If ctx has no deadline, neither has the result.
func limitToShare(ctx context.Context, share float64) (context.Context, context.CancelFunc) {
	deadline, hasDeadline := ctx.Deadline()
	if !hasDeadline {
		return context.WithCancel(ctx)
	}
	return context.WithTimeout(ctx, time.Duration(share*float64(time.Until(deadline))))
}
