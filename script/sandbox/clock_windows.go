package sandbox

import (
	"syscall"
	"time"
)

// readProcessCPUTime returns the CPU time that all threads of this process have used.
func readProcessCPUTime() time.Duration {
	var created, exited, kernel, user syscall.Filetime
	process, _ := syscall.GetCurrentProcess() // Neither call fails for the current process.
	_ = syscall.GetProcessTimes(process, &created, &exited, &kernel, &user)
	toDuration := func(t syscall.Filetime) time.Duration {
		return 100 * (time.Duration(t.HighDateTime)<<32 | time.Duration(t.LowDateTime))
	}
	return toDuration(kernel) + toDuration(user)
}
