//go:build unix

package sandbox

import (
	"syscall"
	"time"
)

// readProcessCPUTime returns the CPU time that all threads of this process have used.
func readProcessCPUTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // It fails only for an invalid argument.
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
