package game_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"tilery/game"
	"tilery/internal/must"
	"tilery/tilemap"
)

func TestExportedMapContinuesTheGame(t *testing.T) {
	file := loadTestFile(t, tilemap.Pt(5, 1), `
		rules.params = { { name = "gain", default = 1 } }
		function rules.on_start()
			state.visits = {}
			map.scatter("doodad", "coin", 1, "!@doodad")
			game.say("Welcome")
			game.hide("effect")
		end
		function rules.on_turn()
			local key = 100 * map.find("player") -- a sparse table, which plain data cannot represent
			state.visits[key] = (state.visits[key] or 0) + params.gain
			game.status("Visits here: " .. state.visits[key])
		end`)
	level := newLevel(t, file)
	level.Params = map[string]any{"gain": "5"}
	original := must.Get(game.New(level, 0))(t)
	runMoves(t, original, "right right")

	continued := must.Get(game.New(newLevel(t, file.WithMap(original.ExportMap())), 0))(t)
	describePosition := func(g *game.Game) string { return fmt.Sprint(g.State(), g.Map().Hash(), g.Display()) }
	for _, moves := range []string{"", "left"} {
		runMoves(t, original, moves)
		runMoves(t, continued, moves)
		if actual, expected := describePosition(continued), describePosition(original); actual != expected {
			t.Errorf("after %q: got %s, expected %s", moves, actual, expected)
		}
	}
	if status := continued.Display().StatusLine; status != "Visits here: 10" || len(continued.Messages()) > 0 {
		t.Errorf("the status line is %q, and the messages are %v", status, continued.Messages())
	}
}

func TestExportedMapOmitsStateThatStartComputes(t *testing.T) {
	g := startTestGame(t, tilemap.Pt(3, 1), `function rules.on_start() state.cell_count = map.count("floor") end`)
	runMoves(t, g, "right")
	if saved := g.ExportMap().Info().SavedState; saved != nil {
		t.Errorf("the map has the saved state %v", saved)
	}
}

func TestDamagedSavedStateIsAnError(t *testing.T) {
	for _, saved := range []map[string]any{{"data": "not base64"}, {"data": "AAAA"}, {"data": 3.0}, {"other": ""}} {
		file := loadTestFile(t, tilemap.Pt(1, 1), "")
		file.Map.SetInfo(tilemap.Info{SavedState: saved})
		if _, err := game.New(newLevel(t, file), 0); err == nil || !strings.Contains(err.Error(), "saved_state is damaged") {
			t.Errorf("%v: the error is %v", saved, err)
		}
	}
}

func TestChangedPathsOmitsMapsThatWereOnlyLoaded(t *testing.T) {
	g := startTestGame(t, tilemap.Pt(1, 1), `function rules.on_turn()
		game.visit("b.yaml")
		game.visit("c.yaml")
		map.set("doodad", 0, 0, "coin")
	end`)
	runMoves(t, g, "up")
	if !slices.Equal(g.ChangedPaths(), []string{"c.yaml"}) || len(g.LoadedPaths()) != 3 {
		t.Errorf("the changed maps are %v, of %v", g.ChangedPaths(), g.LoadedPaths())
	}
}
