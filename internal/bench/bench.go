// Package bench has the helpers that benchmarks share. Speed is reported as a ratio within
// one run: to a peer, or between a small job and one ten times its size.
package bench

import (
	"testing"
	"time"
)

// MeasureDuration returns how long work takes.
func MeasureDuration(work func()) time.Duration {
	start := time.Now()
	work()
	return time.Since(start)
}

// CompareWithPeer reports how many times as fast as a peer Tilery is. Each round times both.
func CompareWithPeer(b *testing.B, round func() (ours, peer time.Duration)) {
	ours, peer := measureMeans(b, round)
	b.ReportMetric(ours, "ns/op")
	b.ReportMetric(peer, "peer-ns/op")
	b.ReportMetric(peer/ours, "x-peer")
}

// MeasureScaling reports how many times as long a large job takes as a small one. Each round times both.
func MeasureScaling(b *testing.B, round func() (small, large time.Duration)) {
	small, large := measureMeans(b, round)
	b.ReportMetric(small, "ns/op")
	b.ReportMetric(large, "large-ns/op")
	b.ReportMetric(large/small, "x-time")
}

func measureMeans(b *testing.B, round func() (first, second time.Duration)) (first, second float64) {
	for b.Loop() {
		firstTime, secondTime := round()
		first += float64(firstTime)
		second += float64(secondTime)
	}
	return first / float64(b.N), second / float64(b.N)
}
