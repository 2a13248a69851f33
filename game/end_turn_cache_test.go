package game_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"tilery/game"
	"tilery/internal/must"
	"tilery/tilemap"
)

// Each effect of on_turn occurs in one cell only, so that most turns end without a change.
const endTurnEffects = `function rules.on_turn()
	local x, y = map.find("player")
	local cell = y * 5 + x
	game.status("in " .. cell)
	if cell == 1 then map.set("effect", 0, 0, not map.get("effect", 0, 0) and "box" or nil) end
	if cell == 4 then state.is_on = not state.is_on or nil end
	if cell == 7 then game.say("hello") end
	if cell == 9 and state.is_on then game.win() end
	if cell == 12 then game.ask("?", { "a", "b" }) end
	if cell == 15 then math.random() end
	if cell == 17 then error("failed") end
	if cell == 19 then game.visit("b.yaml") end
end`

func TestEndTurnCacheChangesNoResult(t *testing.T) {
	g := startTestGame(t, tilemap.Pt(5, 4), endTurnEffects)
	plain := must.Get(game.NewExplorer(g.Level(), 0, g.Position(), nil))(t)
	caching := must.Get(game.NewExplorer(g.Level(), 0, g.Position(), nil))(t)
	caching.UseEndTurnCache(new(game.EndTurnCache))
	root, _ := plain.SaveSnapshot()
	snapshots := []game.Snapshot{root}
	visited := map[tilemap.Hash]bool{}
	random := rand.New(rand.NewPCG(5, 6))
	skippedCount := 0
	for range 5000 {
		snapshot := &snapshots[random.IntN(len(snapshots))]
		actionIndex, move := random.IntN(4), game.Move{Answers: []int{1}[:random.IntN(8)/7]}
		var outcomes [2]string
		for i, explorer := range []*game.Explorer{plain, caching} {
			must.Do(t, explorer.LoadSnapshot(snapshot))
			choiceCount, err := explorer.ApplyMove(actionIndex, move)
			outcomes[i] = fmt.Sprint(choiceCount, err, explorer.ComputeKey(), explorer.Game().Messages())
		}
		if outcomes[0] != outcomes[1] {
			t.Fatalf("got %s, expected %s", outcomes[1], outcomes[0])
		}
		if caching.Game().Display().StatusLine != plain.Game().Display().StatusLine {
			skippedCount++
		}
		if key := plain.ComputeKey(); !visited[key] && plain.Game().Path() == "a.yaml" && len(snapshots) < 80 {
			visited[key] = true
			saved, _ := plain.SaveSnapshot()
			snapshots = append(snapshots, saved)
		}
	}
	if skippedCount < 1000 {
		t.Errorf("on_turn was skipped only %d times", skippedCount)
	}
}
