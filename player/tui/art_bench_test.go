package tui_test

import (
	"fmt"
	"path/filepath"
	"testing"
	"time"

	"tilery/internal/tui/graphics"
	"tilery/internal/tui/tuitest"
)

// BenchmarkArtAgainstText reports the time from a key to its written frame, in the art view and
// as a ratio to the glyph view, and the bytes of that frame.
func BenchmarkArtAgainstText(b *testing.B) {
	scenarios := []struct {
		name string
		open func(*fixture, graphics.Protocol) *tuitest.Terminal
	}{
		{"cursor", func(f *fixture, protocol graphics.Protocol) *tuitest.Terminal {
			return f.openLevelWithGraphics("minesweeper/expert", protocol, 120, 36)
		}},
		{"village", func(f *fixture, protocol graphics.Protocol) *tuitest.Terminal {
			term := f.openLevelWithGraphics("adventure", protocol, 120, 36)
			term.PressKeys("enter")
			return term
		}},
		{"scroll64", func(f *fixture, protocol graphics.Protocol) *tuitest.Terminal { return f.openMeadow(protocol, 64) }},
		{"scroll4096", func(f *fixture, protocol graphics.Protocol) *tuitest.Terminal { return f.openMeadow(protocol, 4096) }},
	}
	for _, scenario := range scenarios {
		for _, protocol := range []graphics.Protocol{graphics.Kitty, graphics.Sixel} {
			b.Run(scenario.name+"/"+string(protocol), func(b *testing.B) {
				compareFrameCost(b, scenario.open(newFixture(b), graphics.Text), scenario.open(newFixture(b), protocol))
			})
		}
		b.Run(scenario.name+"/halfblocks", func(b *testing.B) {
			halfBlockTerminal := scenario.open(newFixture(b), graphics.Text)
			halfBlockTerminal.PressKeys("v")
			compareFrameCost(b, scenario.open(newFixture(b), graphics.Text), halfBlockTerminal)
		})
	}
}

func compareFrameCost(b *testing.B, textTerminal, artTerminal *tuitest.Terminal) {
	terminals := []*tuitest.Terminal{textTerminal, artTerminal}
	for _, term := range terminals {
		term.PressKeys("right left")
		term.Emulator.StopDecoding()
		term.Emulator.TakeByteCount()
	}
	var totals [2]time.Duration
	for b.Loop() {
		for index, term := range terminals {
			start := time.Now()
			term.PressKeys("right left")
			totals[index] += time.Since(start)
		}
	}
	keyCount := float64(2 * b.N)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(totals[1].Microseconds())/keyCount, "µs/key")
	b.ReportMetric(float64(totals[1])/float64(totals[0]), "ratio")
	b.ReportMetric(float64(artTerminal.Emulator.TakeByteCount())/keyCount, "bytes/key")
}

// openMeadow opens a square map with the given side length, on which each step scrolls a random
// mix of built-in tiles.
func (f *fixture) openMeadow(protocol graphics.Protocol, side int) *tuitest.Terminal {
	f.writeFile("meadow.lua", `local rules = { on_move = require("walk").on_move }
function rules.on_start()
  map.fill("floor", "!@floor", "grass")
  local names = { "grass", "grass", "dirt", "sand", "floor" }
  for index = 0, 64 * 64 - 1 do
    map.set("floor", index % 64, math.floor(index / 64), names[math.random(#names)])
  end
  map.set("mob", 32, 32, "player")
end
return rules`)
	f.writeFile("meadow.yaml", fmt.Sprintf("size: [%d, %[1]d]\nrules: meadow.lua\n", side))
	return f.openLevelWithGraphics(filepath.Join(f.packDirectory, "meadow.yaml"), protocol, 120, 36)
}
