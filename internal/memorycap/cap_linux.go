package memorycap

import (
	"fmt"
	"math"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"syscall"
)

// mappedBytesMetric is all memory that the runtime has mapped, even if it is free.
const mappedBytesMetric = "/memory/classes/total:bytes"

// LimitHeap lowers the soft memory limit of the garbage collector to what the cap allows.
func LimitHeap() { debug.SetMemoryLimit(min(FindUsableBytes(), debug.SetMemoryLimit(-1))) }

// checkAgainstCap checks that neededBytes fit, of which blockBytes must be contiguous.
func checkAgainstCap(neededBytes, blockBytes int64) error {
	usableBytes := FindUsableBytes()
	getTotalBytes := func() int64 { return neededBytes + readMetric("/memory/classes/heap/objects:bytes") }
	const arenaBytes = 64 << 20 // the unit in which the runtime maps addresses
	mustReuseAddresses := blockBytes > 0 && blockBytes+arenaBytes > findAddressSpaceCap()-readMetric(mappedBytesMetric)
	if getTotalBytes() > usableBytes || mustReuseAddresses {
		runtime.GC()
	}
	totalBytes := getTotalBytes()
	if mustReuseAddresses {
		totalBytes += blockBytes // the free addresses are fragmented
	}
	if totalBytes > usableBytes {
		return fmt.Errorf("%w: this needs at least %d MB, and the memory limit of the process leaves %d MB", ErrExceeded, totalBytes>>20+1, usableBytes>>20)
	}
	return nil
}

// FindUsableBytes returns the size to which the heap can safely grow, or math.MaxInt64 if there is no cap.
// The margin is for fragmentation, and for allocations during a collection.
func FindUsableBytes() int64 {
	const minUsableBytes = 64 << 20
	capBytes := min(findAddressSpaceCap(), readInteger("/sys/fs/cgroup/memory.max", math.MaxInt64))
	if capBytes == math.MaxInt64 {
		return capBytes
	}
	return max(capBytes/4*3, minUsableBytes)
}

// findAddressSpaceCap returns the bytes that the limit of the address space leaves for the
// Go runtime, or math.MaxInt64 if there is no limit.
func findAddressSpaceCap() int64 {
	var limit syscall.Rlimit
	if err := syscall.Getrlimit(syscall.RLIMIT_AS, &limit); err != nil || limit.Cur >= math.MaxInt64 {
		return math.MaxInt64
	}
	// The runtime and the C library reserve hundreds of megabytes of addresses that are not for the heap.
	processBytes := readInteger("/proc/self/statm", 0) * int64(os.Getpagesize())
	return int64(limit.Cur) - max(processBytes-readMetric(mappedBytesMetric), 0)
}

// readInteger returns the integer that the file at path starts with, or fallback.
func readInteger(path string, fallback int64) int64 {
	content, _ := os.ReadFile(path) // a missing file has no integer
	var integer int64
	if _, err := fmt.Sscan(string(content), &integer); err != nil {
		return fallback
	}
	return integer
}

func readMetric(name string) int64 {
	samples := []metrics.Sample{{Name: name}}
	metrics.Read(samples)
	return int64(samples[0].Value.Uint64())
}
