package tui_test

import (
	"fmt"
	"path"
	"testing"
	"time"

	"tilery/internal/tui/tuitest"
)

// openGrassMap opens a square map of grass with the given side length.
func (f *fixture) openGrassMap(side int) *tuitest.Terminal {
	f.writeFile("grass.lua", `local rules = { on_move = require("walk").on_move }
function rules.on_start()
  map.fill("floor", "!@floor", "grass")
  map.set("mob", 32, 32, "player")
end
return rules`)
	f.writeFile("grass.yaml", fmt.Sprintf("size: [%d, %[1]d]\nrules: grass.lua\n", side))
	term := f.openFile("grass.yaml")
	term.PressKeys("left right left")
	return term
}

// compareTurnCost reports the time of a move and its undo in subject, including
// saving and drawing, and the ratio of that to the same in baseline.
func compareTurnCost(b *testing.B, baseline, subject *tuitest.Terminal) {
	var totals [2]time.Duration
	for b.Loop() {
		for index, term := range []*tuitest.Terminal{baseline, subject} {
			start := time.Now()
			term.PressKeys("right u")
			totals[index] += time.Since(start)
		}
	}
	b.ReportMetric(float64(totals[1].Microseconds())/float64(b.N), "µs/turn+undo")
	b.ReportMetric(float64(totals[1])/float64(totals[0]), "ratio")
}

func BenchmarkHugeMapAgainstSmall(b *testing.B) {
	compareTurnCost(b, newFixture(b).openGrassMap(64), newFixture(b).openGrassMap(4096))
}

func BenchmarkMove100000AgainstFirst(b *testing.B) {
	longGame := newFixture(b).openGrassMap(64)
	for round := range 1000 {
		longGame.TypeText(":up*25 down*25 up*25 down*25\n")
		longGame.WaitForText(fmt.Sprintf("%d03 moves", round+1))
	}
	compareTurnCost(b, newFixture(b).openGrassMap(64), longGame)
}

// BenchmarkLongGamePersistence records, closes and resumes games of 100,000 fast turns and of 100,000 slow ones.
func BenchmarkLongGamePersistence(b *testing.B) {
	for level, move := range map[string]string{"sokoban/beehive": "left", "life/garden": "step"} {
		b.Run(path.Dir(level), func(b *testing.B) {
			f := newFixture(b)
			term := f.openLevel(level)
			term.TypeText(":" + move + "*100000\n")
			term.WaitForText("100000 moves ")
			totals := map[string]time.Duration{}
			measureTime := func(name string, operation func()) {
				start := time.Now()
				operation()
				totals[name] += time.Since(start)
			}
			for b.Loop() {
				term.TypeText(":" + move + "\n")
				measureTime("record", func() { term.PressKeys("ctrl+s") })
				measureTime("quit", term.CloseAllPages)
				measureTime("resume", func() { term = f.openLevel(level) })
				term.AssertVisible("Resumed")
			}
			for name, total := range totals {
				b.ReportMetric(total.Seconds()*1000/float64(b.N), "ms/"+name)
			}
		})
	}
}
