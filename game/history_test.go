package game_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"tilery/game"
	"tilery/internal/must"
	"tilery/tilemap"
)

// mutatingRules change every part of a position.
const mutatingRules = `
rules.actions = {
  { name = "shuffle", run = function()
    map.scatter("doodad", "box", 2, "@all")
    map.fill("doodad", map.rect(math.random(0, 3), 0, 2, 2), nil)
    map.set_prop("floor", 1, 1, "n", math.random(3))
  end },
  { name = "resize", run = function() map.resize(math.random(2, 9), 4) end },
  { name = "visit", run = function() game.visit(map.file() == "a.yaml" and "b.yaml" or "a.yaml") end },
  { name = "ask", run = function() state.answer = game.ask("Well?", { "a", "b" }) end },
  { name = "fail", run = function() state.log = nil map.set("effect", 0, 0, "box") game.say("lost") math.random() error("no") end },
}
function rules.on_turn()
  state.log = state.log or {}
  state.log[math.random(5)] = { math.random(9) }
  game.say("turn " .. math.random(100))
  game.status(tostring(math.random(100)))
  game.see(map.rect(math.random(0, 3), 0, 1, 2))
end`

// describeGame formats everything that a player or a later turn can observe.
func describeGame(g *game.Game) string {
	var visibility []int
	for p := range tilemap.IteratePoints(g.Map().Bounds()) {
		visibility = append(visibility, int(g.Visibility(p)))
	}
	return fmt.Sprint(g.Hash(), g.Digest(), g.Path(), g.Map().Clone().Hash(), g.State(), g.Messages(), g.Moves(), g.Display().StatusLine, visibility)
}

func TestUndoRestoresEarlierPosition(t *testing.T) {
	level := newLevel(t, loadTestFile(t, tilemap.Pt(5, 4), mutatingRules))
	moves := parseMoves(t, "up down left right shuffle shuffle resize visit ask/1 ask/2 ask fail undo undo undo")
	for seed := range uint64(12) {
		random := rand.New(rand.NewPCG(seed, 1))
		g := must.Get(game.New(level, seed))(t)
		maxBytes := []int{1 << 30, 20_000, 3_000}[seed%3]
		g.SetMaxHistoryBytes(maxBytes)
		expectedByTurn := []string{describeGame(g)}
		assertUnchanged := func(lastAction any) {
			t.Helper()
			turn := len(g.Moves())
			if actual := describeGame(g); actual != expectedByTurn[turn] {
				t.Fatalf("seed %d, after %v: the game at turn %d is\n%s, expected\n%s", seed, lastAction, turn, actual, expectedByTurn[turn])
			}
		}
		for range 300 {
			move := moves[random.IntN(len(moves))]
			err := g.RunMove(move)
			if expectsError := move.Action == "fail" || move.String() == "ask"; expectsError != (err != nil) {
				t.Fatalf("%s: the error is %v", move, err)
			}
			turn := len(g.Moves())
			if turn < len(expectedByTurn) {
				expectedByTurn = expectedByTurn[:turn+1]
			} else {
				expectedByTurn = append(expectedByTurn, describeGame(g))
			}
			assertUnchanged(move)
			if g.UndoBytes() > maxBytes+5000 {
				t.Fatalf("the history has %d bytes, and its limit is %d", g.UndoBytes(), maxBytes)
			}
		}

		replayed := must.Get(game.New(level, seed))(t)
		must.Do(t, replayed.RunMoves(g.Moves()))
		if describeGame(replayed) != describeGame(g) {
			t.Fatalf("seed %d: the same moves gave a different game", seed)
		}
		for len(g.Moves()) > 0 {
			must.Do(t, g.RewindTo(len(g.Moves())-1-random.IntN(9)))
			assertUnchanged("Rewind")
		}
	}
}

func TestResumedGameMatchesOriginal(t *testing.T) {
	level := newLevel(t, loadTestFile(t, tilemap.Pt(5, 4), mutatingRules))
	original := must.Get(game.New(level, 3))(t)
	runMoves(t, original, "shuffle visit shuffle resize visit ask/2")
	resumed := must.Get(game.NewFromPosition(level, 3, original.Position(), original.Moves(), original.Messages()))(t)
	for _, g := range []*game.Game{original, resumed} {
		runMoves(t, g, "shuffle down visit shuffle undo")
	}
	if describeGame(resumed) != describeGame(original) {
		t.Errorf("the resumed game is\n%s, expected\n%s", describeGame(resumed), describeGame(original))
	}
	must.Do(t, resumed.RewindTo(6))
	if must.Get(resumed.Undo())(t) {
		t.Error("Undo reverted a move from before Resume")
	}
}

// BenchmarkTurn plays and undoes one step: on small and large maps, and early and late in a game.
func BenchmarkTurn(b *testing.B) {
	for _, test := range []struct{ side, moveCount int }{{64, 10}, {4096, 10}, {64, 100_000}} {
		b.Run(fmt.Sprintf("side=%d/move=%d", test.side, test.moveCount), func(b *testing.B) {
			g := startTestGame(b, tilemap.Pt(test.side, test.side), "")
			for i := range test.moveCount {
				must.Do(b, g.PlayMove(game.Move{Action: []string{"right", "left"}[i%2]}))
			}
			for b.Loop() {
				if err := g.PlayMove(game.Move{Action: "down"}); err != nil {
					b.Fatal(err)
				}
				if isUndone, err := g.Undo(); !isUndone || err != nil {
					b.Fatal(isUndone, err)
				}
			}
		})
	}
}
