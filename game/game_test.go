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

func TestPendingTurnKeepsItsChangesUntilAnswered(t *testing.T) {
	g := startTestGame(t, tilemap.Pt(3, 1), `function rules.on_turn()
		game.say("Halt.")
		local ok, first = pcall(game.ask, "Who goes?", { "Friend", "Foe" })
		game.say("Hm.")
		state.answers = { ok, first, game.ask("Sure?", { "Yes" }) }
	end`)
	assertQuestionPlayerAndTurn := func(expected string) {
		t.Helper()
		at, _ := game.FindPlayer(g.Map())
		if actual := fmt.Sprint(g.Question(), at, len(g.Moves())); actual != expected {
			t.Errorf("got %s, expected %s", actual, expected)
		}
	}
	must.Do(t, g.PlayMove(game.Move{Action: "right"}))
	assertQuestionPlayerAndTurn("&{Who goes? [Friend Foe] [{Halt. 1}]} (1,0) 0")
	if g.AnswerQuestion(3) == nil {
		t.Error("Answer accepted choice 3 of 2")
	}
	must.Do(t, g.AnswerQuestion(2))
	assertQuestionPlayerAndTurn("&{Sure? [Yes] [{Hm. 1}]} (1,0) 0")
	must.Do(t, g.AnswerQuestion(1))
	assertQuestionPlayerAndTurn("<nil> (1,0) 1")
	const expected = "[right/2/1] map[answers:[true 2 1]] [{Halt. 1} {Hm. 1}]"
	if actual := fmt.Sprint(g.Moves(), g.State(), g.Messages()); actual != expected {
		t.Errorf("got %s, expected %s", actual, expected)
	}
	must.Do(t, g.PlayMove(game.Move{Action: "right"}))
	must.Get(g.Undo())(t)
	assertQuestionPlayerAndTurn("<nil> (1,0) 1")
}

func TestCornersOfTallAndWideMaps(t *testing.T) {
	for _, size := range []tilemap.Point{tilemap.Pt(3, 9), tilemap.Pt(9, 3)} {
		g := startTestGame(t, size, `function rules.on_turn()
			local x, y = map.find("player")
			state.around = { map.neighbours(x, y, "floor"), map.neighbour_counts("floor", 4):get(x, y), #map.flood(x, y, "player", 8, true) }
		end`)
		for _, step := range []struct {
			moves  string
			corner tilemap.Point
		}{
			{"right*12", tilemap.Pt(size.X-1, 0)},
			{"down*12", tilemap.Pt(size.X-1, size.Y-1)},
			{"left*12", tilemap.Pt(0, size.Y-1)},
			{"up*12", tilemap.Pt(0, 0)},
		} {
			runMoves(t, g, step.moves)
			if at, _ := game.FindPlayer(g.Map()); at != step.corner || fmt.Sprint(g.State()) != "map[around:[3 2 4]]" {
				t.Errorf("size %v, after %s: the player is at %v, and the state is %v", size, step.moves, at, g.State())
			}
		}
	}
}

func TestEditorOnlyTilesAreNotVisible(t *testing.T) {
	pack := loadTestFile(t, tilemap.Pt(1, 1), "").Pack
	file := must.Get(pack.DecodeMap("a.yaml", []byte(`
size: [2, 1]
tiles: {marker: {glyph: m, tags: [editor_only]}}
layers: {doodad: {legend: {m: marker, t: tree}, rows: "mt"}}`)))(t)
	g := must.Get(game.New(newLevel(t, file), 0))(t)
	doodads := g.Map().Layer(tilemap.Doodad)
	if g.IsVisible(doodads, tilemap.Pt(0, 0)) || !g.IsVisible(doodads, tilemap.Pt(1, 0)) {
		t.Error("expected the tree to be visible, and not the marker")
	}
}

func TestOptionalHooksDefaultToNothing(t *testing.T) {
	g := must.Get(game.New(newCorridorLevel(), 0))(t)
	if must.Get(g.FindHint())(t) != nil || must.Get(g.BuildOverlay())(t) != nil || must.Get(g.CheckLevel())(t) != nil || must.Get(g.NewDeadEndTest())(t) != nil {
		t.Error("rules with no hooks gave a result")
	}
	if g.SearchKey() != g.Hash() {
		t.Error("Key differs from Hash under rules with no StateCanonicalizer")
	}
}

func TestParseAndFormatMoves(t *testing.T) {
	const expected = "up open:3,4 right/2/1 step*300 left left undo"
	moves := parseMoves(t, " UP\r\n\tOpen:3,4 right/2/1 step*300 left*2 down*0 undo ")
	if actual := game.FormatMoves(moves); actual != expected || len(moves) != 306 || !slices.Equal(moves[2].Answers, []int{2, 1}) {
		t.Errorf("got %d moves: %s", len(moves), actual)
	}
	for _, invalid := range []string{"open:3", "open:a,b", "up*", "up/", "3,4", "up*999999999", "up*-1", "up" + strings.Repeat("/1", 1<<15)} {
		if _, err := game.ParseMoves(invalid); err == nil {
			t.Errorf("%.40q was accepted", invalid)
		}
	}
}
