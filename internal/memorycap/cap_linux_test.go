package memorycap

import (
	"errors"
	"os"
	"syscall"
	"testing"
)

func TestCheckFollowsTheAddressSpaceLimit(t *testing.T) {
	var original syscall.Rlimit
	if err := syscall.Getrlimit(syscall.RLIMIT_AS, &original); err != nil {
		t.Fatal(err)
	}
	const freeBytes = 400 << 20
	mappedBytes := readInteger("/proc/self/statm", 0) * int64(os.Getpagesize())
	if err := syscall.Setrlimit(syscall.RLIMIT_AS, &syscall.Rlimit{Cur: uint64(mappedBytes + freeBytes), Max: original.Max}); err != nil {
		t.Fatal(err)
	}
	smallErr, largeErr := Check(freeBytes/4), Check(freeBytes)
	if err := syscall.Setrlimit(syscall.RLIMIT_AS, &original); err != nil {
		t.Fatal(err)
	}
	if smallErr != nil || !errors.Is(largeErr, ErrExceeded) {
		t.Errorf("a quarter of the free memory gives %v, and all of it gives %v", smallErr, largeErr)
	}
}
