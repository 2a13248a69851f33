package game_test

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"testing"
	"testing/fstest"
	"time"

	"tilery/game"
	"tilery/internal/bench"
	"tilery/internal/must"
	"tilery/tilemap/mapfile"
)

// roomRules has the actions next, which takes the player to the next of params.rooms
// rooms, and three that change the current room, each with another kind of edit.
const roomRules = `return {
	params = { { name = "rooms", default = 1 } },
	actions = {
		{ name = "next", run = function()
			local x, y = map.find("player")
			state.room = ((state.room or 0) + 1) % params.rooms
			map.teleport(x, y, state.room .. ".yaml#landing")
		end },
		{ name = "set", run = function() map.set("effect", 0, 0, not map.get("effect", 0, 0) and "box" or nil) end },
		{ name = "fill", run = function() map.fill("doodad", "@all", not map.get("doodad", 0, 0) and "key" or nil) end },
		{ name = "resize", run = function() map.resize(map.size() % 2 + 4, 1) end },
	},
}`

// startRoomGame returns a game of roomRules in which the player has been through all roomCount rooms.
func startRoomGame(t testing.TB, roomCount int) *game.Game {
	t.Helper()
	const room = "version: 1\nsize: [2, 1]\nrules: rules.lua\nlayers:\n  floor: {cells: [{at: [0, 0], tile: floor, name: landing}]}\n"
	files := fstest.MapFS{"pack.yaml": {Data: []byte("version: 1\n")}, "rules.lua": {Data: []byte(roomRules)}}
	for i := range roomCount {
		files[fmt.Sprint(i, ".yaml")] = &fstest.MapFile{Data: []byte(room)}
	}
	files["0.yaml"].Data = []byte(room + "  mob: {cells: [{at: [0, 0], tile: player}]}")
	pack := must.Get(mapfile.OpenPack(files, ""))(t)
	level := newLevel(t, must.Get(pack.LoadMap("0.yaml"))(t))
	level.Params = map[string]any{"rooms": float64(roomCount)}
	g := must.Get(game.New(level, 0))(t)
	runMoves(t, g, fmt.Sprint("next*", roomCount))
	return g
}

func TestIncrementalHashEqualsThatOfNewGame(t *testing.T) {
	g := startRoomGame(t, 4)
	random := rand.New(rand.NewPCG(3, 4))
	moveNames := []string{"next", "next", "set", "fill", "resize", "undo", "undo"}
	for range 300 {
		for range 1 + random.IntN(3) {
			runMoves(t, g, moveNames[random.IntN(len(moveNames))])
		}
		restored := must.Get(game.NewFromPosition(g.Level(), 0, g.Position(), nil, nil))(t)
		if g.Hash() != restored.Hash() || g.Digest() != restored.Digest() {
			t.Fatalf("the hashes differ after %s", game.FormatMoves(g.Moves()))
		}
	}
}

// BenchmarkSearchStepWithManyMaps times 1,000 steps of a search in a game that has entered
// 10 maps, and in one that has entered 1,000. The steps stay in one map, or each enter another.
func BenchmarkSearchStepWithManyMaps(b *testing.B) {
	for actionIndex, name := range []string{"next", "set"} {
		b.Run(name, func(b *testing.B) {
			runWithFewMaps, runWithManyMaps := newStepRunner(b, 10, actionIndex), newStepRunner(b, 1000, actionIndex)
			bench.MeasureScaling(b, func() (time.Duration, time.Duration) {
				return bench.MeasureDuration(runWithFewMaps), bench.MeasureDuration(runWithManyMaps)
			})
		})
	}
}

// newStepRunner returns a function that runs 1,000 search steps with the action at actionIndex of roomRules.
func newStepRunner(b *testing.B, roomCount, actionIndex int) func() {
	g := startRoomGame(b, roomCount)
	explorer := must.Get(game.NewExplorer(g.Level(), 0, g.Position(), nil))(b)
	snapshot, _ := explorer.SaveSnapshot()
	runSteps := func() {
		for range 1000 {
			loadErr := explorer.LoadSnapshot(&snapshot)
			_, moveErr := explorer.ApplyMove(actionIndex, game.Move{})
			if err := cmp.Or(loadErr, moveErr); err != nil {
				b.Fatal(err)
			}
			explorer.ComputeKey()
			snapshot, _ = explorer.SaveSnapshot()
		}
	}
	runSteps() // so that every map is hashed and indexed
	return runSteps
}
