package script

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"tilery/game"
	"tilery/game/replay"
	"tilery/internal/must"
)

func newDigPack(cells string) packFiles {
	return newRulesetPack(`rules.actions = { { name = "dig", cells = ` + cells + `,
  run = function(x, y) map.set("floor", x, y, "grass") end } }`)
}

func TestActionIsLegalOnlyOnItsCells(t *testing.T) {
	for _, cells := range []string{
		`"water"`,
		`{ "@passable", "!grass" }`,
		`function(x, y) return map.has(x, y, "water") end`,
		`function() state.calls = math.random(9) return map.where("water") end`,
	} {
		played := playMoves(t, newDigPack(cells), "dig:0,0 dig:1,3 dig:1,3")
		legalCells := slices.Collect(must.Get(played.SelectActionCells(0))(t).Points())
		actual := fmt.Sprint(played.Moves(), played.WasMoveCanceled(), legalCells, played.State())
		if expected := "[dig:1,3] true [(2,3)] map[]"; actual != expected {
			t.Errorf("%s: got %s, expected %s", cells, actual, expected)
		}
	}
}

func TestInvalidActionCellsAreErrors(t *testing.T) {
	cases := map[string]string{
		`5`:                     "cells must be a tile, a tag, a list of them or a function, not 5",
		`"water", cell = false`: "it has cells, so cell cannot be false",
		`"watr"`:                `rules.lua:3: Action.cells: `,
		`function() end`:        "rules.lua:3: Action.cells(cells): cells must be a tile",
		`function(x, y) map.set("floor", x, y, "grass") end`: "rules.lua:2: map.set: a function that tests cells cannot change the map",
		`function() game.cancel_move() end`:                  "only a move can be canceled",
	}
	for cells, expected := range cases {
		if actual := captureError(t, newDigPack(cells), "dig:1,3"); !strings.Contains(actual, expected) {
			t.Errorf("%s: got %q, expected %q", cells, actual, expected)
		}
	}
}

func TestHintMustBeOnACellOfItsAction(t *testing.T) {
	played := playMoves(t, newRulesetPack(`rules.actions = { { name = "dig", cells = "water", run = function() end } }
function rules.hint() return "dig:0,0" end`), "")
	if hint, err := played.FindHint(); hint != nil || !strings.Contains(fmt.Sprint(err), "the hint dig:0,0 is not on one of the cells of its action") {
		t.Errorf("got %v, %v", hint, err)
	}
}

const walkOrCancel = `state.steps = (state.steps or 0) + math.random(1)
game.say("step")
local x, y = map.find("player")
if not map.move("mob", x, y, x + dx, y + dy) then pcall(game.cancel_move) error("unreachable") end`

func TestCanceledMoveHasNoEffect(t *testing.T) {
	expected := playMoves(t, newOnMovePack(walkOrCancel), "right")
	played := playMoves(t, newOnMovePack(walkOrCancel), "up right right up undo up")
	if played.Hash() != expected.Hash() || game.FormatMoves(played.Moves()) != "right" || len(played.Messages()) != 1 {
		t.Errorf("got the moves %v and the messages %v", played.Moves(), played.Messages())
	}
}

func TestCanceledMoveIsNotRecorded(t *testing.T) {
	level := playMoves(t, newOnMovePack(walkOrCancel), "").Level()
	moves := must.Get(game.ParseMoves("up right up right"))(t)
	recording := must.Get(replay.Record(level, 0, moves))(t)
	if actual := game.FormatMoves(recording.Moves); actual != "right right" {
		t.Errorf("recorded %s", actual)
	}
	must.Get(recording.Verify(level))(t)
	handwritten := replay.Replay{Moves: moves}
	if g := must.Get(handwritten.Verify(level))(t); len(g.Moves()) != 2 {
		t.Errorf("the replay played %v", g.Moves())
	}
}

func TestSavedGameRejectsAMoveThatTheRulesCancel(t *testing.T) {
	played := playMoves(t, newOnMovePack(""), "")
	saved := replay.NewSavedGame(replay.Slot{}, "", played.Game)
	must.Do(t, played.runMoves("up"))
	saved.LogChanges(played.Game, replay.Progress{})
	changedLevel := playMoves(t, newOnMovePack("game.cancel_move()"), "").Level()
	if _, err := saved.Verify(changedLevel); !strings.Contains(fmt.Sprint(err), "the rules cancel it") {
		t.Errorf("got %v", err)
	}
}

func TestStartCannotBeCanceled(t *testing.T) {
	actual := captureError(t, newRulesetPack("function rules.on_start() game.cancel_move() end"), "")
	if expected := "rules.lua:2: game.cancel_move: only a move can be canceled, not on_start or a hook"; actual != expected {
		t.Errorf("got %q, expected %q", actual, expected)
	}
}
