package evolve_test

import (
	"context"
	"testing"
	"time"

	"tilery/game/evolve"
	"tilery/internal/must"
)

// BenchmarkPlainRoom evolves an empty Sokoban room with two boxes for 10 seconds, with a new seed in
// each iteration. It reports the mean ratio of the best solution's length to the original's.
func BenchmarkPlainRoom(b *testing.B) {
	for _, room := range []struct{ name, rows string }{
		{"9x7", `######### #,,,,,,,# #,,$,,x,# #@,,,,,,# #,,$,,x,# #,,,,,,,# #########`},
		{"13x11", `############# #,,,,,,,,,,,# #,,,,,,,,,,,# #,,$,,,,,x,,# #,,,,,,,,,,,# #@,,,,,,,,,,#
			#,,,,,,,,,,,# #,,$,,,,,x,,# #,,,,,,,,,,,# #,,,,,,,,,,,# #############`},
	} {
		b.Run(room.name, func(b *testing.B) {
			level := loadSokoban(b, room.rows)
			var seed uint64
			var ratioSum float64
			variantCount := 0
			for b.Loop() {
				ctx, cancel := context.WithTimeout(b.Context(), 10*time.Second)
				result := must.Get(evolve.Evolve(ctx, level, evolve.Options{Seed: seed}))(b)
				cancel()
				if best := result.Best(); best != nil {
					ratioSum += float64(len(best.Moves)) / float64(result.Original.MoveCount)
				}
				variantCount += result.VariantCount
				seed++
			}
			b.ReportMetric(ratioSum/float64(b.N), "x-length")
			b.ReportMetric(float64(variantCount)/b.Elapsed().Seconds(), "variants/s")
		})
	}
}
