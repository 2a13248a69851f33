package rules_test

import (
	"fmt"
	"runtime"
	"strconv"
	"strings"
	"testing"

	"tilery/game"
	"tilery/internal/must"
	"tilery/tilemap"
)

func loadLifeLevel(t testing.TB, width, height int, rule string, soup int) game.Level {
	return loadLevelFromTexts(t, "life", "dish.yaml", fmt.Sprintf("size: [%d, %d]\nparams: {rule: %q, soup: %d}\nlayers: {}", width, height, rule, soup))
}

func TestLifeFollowsItsRuleWithDeadEdges(t *testing.T) {
	for _, c := range []struct{ rule, born, survives string }{
		{"B3/S23", "3", "23"}, {"b36/s23", "36", "23"}, {" S23 / B3 ", "3", "23"}, {"B2/S", "2", ""},
		{"B3S1234", "3", "1234"}, {"B0/S8", "0", "8"}, {"B/S012345678", "", "012345678"},
	} {
		g := must.Get(game.New(loadLifeLevel(t, 70, 9, c.rule, 40), 1))(t)
		for generation := range 4 {
			before := g.Map().Clone()
			playMoves(t, g, "step")
			for p := range tilemap.IteratePoints(before.Bounds()) {
				neighbourCount := 0
				for q := range tilemap.EightConnected.Neighbours(p, before.Bounds()) {
					neighbourCount += min(int(before.Mobs().At(q)), 1)
				}
				digits := c.born
				if before.Mobs().At(p) != tilemap.Empty {
					digits = c.survives
				}
				if alive := g.Map().Mobs().At(p) != tilemap.Empty; alive != strings.Contains(digits, strconv.Itoa(neighbourCount)) {
					t.Fatalf("%s, generation %d: cell %v with %d neighbours: alive is %v", c.rule, generation, p, neighbourCount, alive)
				}
			}
		}
	}
}

func TestLifeRefusesOtherRules(t *testing.T) {
	for _, rule := range []string{"", "23/3", "B9/S23", "B3", "B3/S23/C4", "conway"} {
		if _, err := game.New(loadLifeLevel(t, 3, 3, rule, 0), 0); err == nil || !strings.Contains(err.Error(), strconv.Quote(rule)+" is not like B3/S23") {
			t.Errorf("%q: %v", rule, err)
		}
	}
}

func TestLifeActions(t *testing.T) {
	g := must.Get(game.New(loadLifeLevel(t, 10, 10, "B3/S23", 0), 0))(t)
	for _, c := range []struct{ moves, expected string }{
		{"toggle:1,1 toggle:2,1 toggle:1,2 toggle:5,5 toggle:5,5", "Generation 0   Alive 3"},
		{"step*2", "Generation 2   Alive 4"},
		{"soup", "Generation 0   Alive 30"},
		{"step clear", "Generation 0   Alive 0"},
	} {
		playMoves(t, g, c.moves)
		if !strings.HasSuffix(g.Display().StatusLine, c.expected) {
			t.Errorf("after %s: %q, expected %q", c.moves, g.Display().StatusLine, c.expected)
		}
	}
}

// With -benchtime 10000x, this shows the memory of a soup that is left running.
func BenchmarkLifeGeneration(b *testing.B) {
	g := must.Get(game.New(loadLifeLevel(b, 1024, 1024, "B3/S23", 30), 0))(b)
	for b.Loop() {
		playMoves(b, g, "step")
	}
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	b.ReportMetric(float64(stats.HeapAlloc>>20), "MB-held")
	runtime.KeepAlive(g)
}
