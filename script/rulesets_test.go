package script

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"tilery/game"
	"tilery/game/replay"
	"tilery/game/solve"
	"tilery/internal/must"
	"tilery/tilemap/mapfile"
)

// The packs in testdata/rulesets are written from the manual, each in another style.
// Do not tune them: they stand for what authors write.

// The digests of the stored replays are a reference. Do not record them again.
func TestOrdinaryRulesetsKeepTheirDigests(t *testing.T) {
	replayPaths := must.Get(filepath.Glob("testdata/rulesets/*/*" + replay.FileSuffix))(t)
	if len(replayPaths) == 0 {
		t.Fatal("found no replays")
	}
	for _, replayPath := range replayPaths {
		recording, file, err := replay.Open(replayPath)
		if err != nil {
			t.Fatal(err)
		}
		level := must.Get(NewLevel(file, Options{}))(t)
		if _, err := recording.Verify(level); err != nil {
			t.Errorf("%s: %v", replayPath, err)
		}
	}
}

// BenchmarkOrdinaryRulesets searches the hardest level of each pack for a second,
// with one worker and with two, and reports the solver's steps per second.
func BenchmarkOrdinaryRulesets(b *testing.B) {
	levelPaths := must.Get(filepath.Glob("testdata/rulesets/*/hard.yaml"))(b)
	if corpusDirectory := os.Getenv("TILERY_CORPUS"); corpusDirectory != "" {
		levelPaths = append(levelPaths, must.Get(filepath.Glob(corpusDirectory+"/../rulesets/*/l5.yaml"))(b)...)
	}
	for _, levelPath := range levelPaths {
		ref := must.Get(new(mapfile.Finder).FindLevels(levelPath))(b)[0]
		level := must.Get(NewLevel(must.Get(ref.Pack.LoadMap(ref.Path))(b), Options{}))(b)
		start := must.Get(game.New(level, 0))(b)
		for _, workerCount := range []int{1, 2} {
			b.Run(fmt.Sprintf("%s/workers=%d", filepath.Base(filepath.Dir(levelPath)), workerCount), func(b *testing.B) {
				var stepCount int64
				for b.Loop() {
					ctx, cancel := context.WithTimeout(b.Context(), time.Second)
					stepCount += must.Get(solve.Solve(ctx, start, solve.Options{Workers: workerCount}))(b).Steps
					cancel()
				}
				b.ReportMetric(float64(stepCount)/b.Elapsed().Seconds(), "steps/s")
			})
		}
	}
}
