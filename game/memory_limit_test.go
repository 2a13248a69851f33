package game_test

import (
	"runtime"
	"strings"
	"testing"
	"testing/fstest"

	"tilery/game"
	"tilery/internal/must"
	"tilery/tilemap"
	"tilery/tilemap/mapfile"
)

func measureLiveHeap() int {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}

func TestHistoryOfLongGameIsBounded(t *testing.T) {
	// If no checkpoint were evicted, they would take five times this limit.
	const maxBytes = 1 << 20
	// Under the rule B2/S, every generation changes many cells.
	const mapText = "size: [256, 256]\nrules: life\nparams: {rule: B2/S, soup: 30}"
	pack := &mapfile.Pack{FS: fstest.MapFS{}}
	file := must.Get(pack.DecodeMap("life.yaml", []byte(mapText)))(t)
	g := must.Get(game.New(newLevel(t, file), 0))(t)
	g.SetMaxHistoryBytes(maxBytes)
	baseline := measureLiveHeap()
	for len(g.Moves()) < 1500 {
		runMoves(t, g, "step*500")
		if growth := measureLiveHeap() - baseline; growth > 2*maxBytes+1<<20 {
			t.Fatalf("the heap has grown by %d kB at generation %d", growth>>10, len(g.Moves()))
		}
	}
	must.Do(t, g.RewindTo(700))
	if status := g.Display().StatusLine; !strings.Contains(status, "Generation 700") {
		t.Errorf("after Rewind(700), the status line is %q", status)
	}
}

func TestMemoryRetainedAcrossTurnsIsBounded(t *testing.T) {
	const maxBytes = 1 << 20
	for statement, expectsError := range map[string]bool{
		`game.say(text)`:                                               true,
		`for i = 1, 1000 do game.say("") end`:                          true,
		`map.set_prop("floor", n % 32, math.floor(n / 32), "p", text)`: true,
		`map.set_prop("floor", 0, 0, "p", text)`:                       false,
		`game.status(text)`:                                            false,
	} {
		g := startTestGame(t, tilemap.Pt(32, 32), `function rules.on_turn()
			local n = state.n or 0
			local text = ("x"):rep(100000) .. n
			state.n = n + 1
			`+statement+` end`)
		g.SetMaxHistoryBytes(maxBytes)
		baseline := measureLiveHeap()
		err := g.RunMoves(parseMoves(t, "up*500"))
		if growth := measureLiveHeap() - baseline; growth > 8*maxBytes {
			t.Errorf("%s: the heap has grown by %d kB after %d turns", statement, growth>>10, len(g.Moves()))
		}
		if (err != nil) != expectsError || expectsError && !strings.Contains(err.Error(), "accumulated over 4 MB") {
			t.Errorf("%s: the error is %v", statement, err)
		}
		runtime.KeepAlive(g)
	}
}
