//go:build !linux

package memorycap

import "math"

// FindUsableBytes returns math.MaxInt64 on this system.
func FindUsableBytes() int64 { return math.MaxInt64 }

// LimitHeap does nothing on this system.
func LimitHeap() {}

func checkAgainstCap(_, _ int64) error { return nil }
