//go:build cgo

package main

import (
	"math"
	"os"
	"syscall"
)

// init restarts the process with one malloc arena if its address space is limited, as by `ulimit -v`.
// glibc otherwise reserves 64 MB of addresses for each thread, and reads the setting only at startup.
func init() {
	const variableName = "MALLOC_ARENA_MAX"
	var limit syscall.Rlimit
	if err := syscall.Getrlimit(syscall.RLIMIT_AS, &limit); err != nil || limit.Cur >= math.MaxInt64 {
		return
	}
	_, isSet := os.LookupEnv(variableName)
	if executable, err := os.Executable(); err == nil && !isSet {
		_ = syscall.Exec(executable, os.Args, append(os.Environ(), variableName+"=1")) // after a failure, this process continues
	}
}
