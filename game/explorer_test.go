package game_test

import (
	"math/rand/v2"
	"testing"

	"tilery/game"
	"tilery/internal/must"
	"tilery/tilemap"
)

func TestSnapshotsLoadInAnotherExplorer(t *testing.T) {
	g := startTestGame(t, tilemap.Pt(5, 4), `rules.actions = {
		{ name = "b", run = function() game.visit("b.yaml") end },
		{ name = "c", run = function() game.visit("c.yaml") end },
		{ name = "shuffle", run = function()
			state.n = math.random(3)
			map.fill("doodad", map.scatter("doodad", "box", 1, "@all"):shift(1, 0), nil)
			map.set_prop("floor", 1, 1, "n", math.random(2) == 1 and state.n or nil)
			map.set("effect", math.random(0, 1), 0, "town_" .. math.random(40))
			map.set_passable(0, 1, math.random(2) == 1)
		end } }`)
	const visitBIndex, visitCIndex, actionCount = 4, 5, 7
	type savedPosition struct {
		snapshot game.Snapshot
		hash     tilemap.Hash
	}
	var explorers []*game.Explorer
	var positions []savedPosition
	// The explorers load the maps in different orders, so their map indexes differ. So do
	// their IDs of sheet cells.
	for _, actionIndex := range []int{visitBIndex, visitCIndex} {
		explorer := must.Get(game.NewExplorer(g.Level(), 0, g.Position(), nil))(t)
		must.Get(explorer.ApplyMove(actionIndex, game.Move{}))(t)
		explorer.UndoMove()
		root, _ := explorer.SaveSnapshot()
		explorers = append(explorers, explorer)
		positions = append(positions, savedPosition{root, g.Hash()})
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		explorer := explorers[random.IntN(len(explorers))]
		recent := positions[len(positions)-1-random.IntN(min(len(positions), 20))]
		must.Do(t, explorer.LoadSnapshot(&recent.snapshot))
		if explorer.Game().Hash() != recent.hash {
			t.Fatalf("after %d positions, a snapshot loaded with a different hash", len(positions))
		}
		must.Get(explorer.ApplyMove(random.IntN(actionCount), game.Move{}))(t)
		snapshot, _ := explorer.SaveSnapshot()
		positions = append(positions, savedPosition{snapshot, explorer.Game().Hash()})
	}
}
