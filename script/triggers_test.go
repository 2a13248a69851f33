package script

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"tilery/game"
	"tilery/tilemap"
)

// newCorridorPack returns a map with one row of grass and the player at its left end.
// tiles defines more tiles. layers is YAML that follows the player's cell, from line 13.
func newCorridorPack(tiles, layers string) packFiles {
	return packFiles{"yard.yaml": `version: 1
size: [8, 1]
tiles: {` + tiles + `}
layers:
  floor:
    legend: {",": grass}
    rows: |
      ,,,,,,,,
    cells: []
  mob:
    cells:
      - {at: [0, 0], tile: player}
` + layers}
}

const printEventScript = `'print(event.tile, event.x, event.mob, event.cause, event.from_x)'`

func TestTriggersFireInOrder(t *testing.T) {
	played := playMoves(t, newCorridorPack(
		`rug: {glyph: r, on_enter: `+printEventScript+`, on_exit: 'print("exit", event.x)'}, clock: {glyph: c, on_turn: 'print("tick", event.x)'}`, `
  doodad:
    cells:
      - {at: [0, 0], tile: rug}
      - {at: [1, 0], tile: rug}
      - {at: [2, 0], tile: door, on_bump: `+printEventScript+`}
      - {at: [7, 0], tile: clock}
  trigger:
    cells:
      - {at: [1, 0], tile: rug, name: trap, props: {damage: 2}, on_enter: 'print(event.name, event.props.damage) map.spawn("guard", 5, 0)'}
      - {at: [5, 0], tile: rug}
      - {at: [6, 0], tile: clock}`).withFiles(newRulesetPack(`
function rules.on_move(dx)
  local x = map.find("player")
  print("moved", map.move("mob", x, 0, x + dx, 0))
  map.set("mob", 0, 0, nil)
end
function rules.on_turn() print("turn") end`)), "right right")
	assertOutput(t, played, "moved true", "exit 0", "rug 1 player walk 0", "trap 2", "rug 5 guard spawn 5", "tick 6", "tick 7", "turn",
		"moved false", "door 2 player walk 1", "tick 6", "tick 7", "turn")
}

func TestOnTurnRunsOncePerMovingMob(t *testing.T) {
	played := playMoves(t, newCorridorPack(`walker: {glyph: w, on_turn: 'map.move("mob", event.x, 0, event.x + 1, 0)'}`, `
      - {at: [1, 0], tile: walker, name: first}
      - {at: [2, 0], tile: walker, name: second}
      - {at: [4, 0], tile: guard, name: pusher, on_turn: 'map.move("mob", 5, 0, 6, 0)'}
      - {at: [5, 0], tile: walker, name: pushed}`).withFiles(newRulesetPack(
		`function rules.on_turn() print(map.named("first"), (map.named("second")), (map.named("pushed"))) end`)), "up")
	assertOutput(t, played, "1 3 7")
}

func TestOnBumpFollowsBlockingMob(t *testing.T) {
	played := playMoves(t, newCorridorPack("", `      - {at: [1, 0], tile: guard, on_bump: `+printEventScript+`}`).withFiles(newOnMovePack(
		`map.move("mob", 0, 0, 1, 0) map.move("mob", 1, 0, 2, 0) map.move("mob", 0, 0, 1, 0)`)), "right")
	assertOutput(t, played, "guard 2 player walk 0")
}

func TestResizeShiftsPendingScripts(t *testing.T) {
	assertOutput(t, playMoves(t, newCorridorPack("", `      - {at: [1, 0], tile: guard, on_turn: 'map.resize(9, 1, 1, 0)'}
      - {at: [3, 0], tile: guard, on_turn: 'print(event.x)'}`), "up"), "4")
}

func TestErrorInQuotedScriptHasFileLine(t *testing.T) {
	if got := captureError(t, newCorridorPack("", `      - {at: [1, 0], tile: guard, on_bump: "local a\n\n\nnosuch()"}`), "right"); !strings.HasPrefix(got, "yard.yaml:13: ") {
		t.Errorf("got %s", got)
	}
}

func TestMutualTeleportersTeleportOnce(t *testing.T) {
	pack := newCorridorPack("", `
  trigger:
    cells:
      - {at: [1, 0], tile: teleporter, name: a, props: {to: b}}
      - {at: [5, 0], tile: teleporter, name: b, props: {to: a}}`)
	pack["tiles.yaml"] = "version: 1\nextends: dungeon\ntiles: {}\n"
	if position, _ := game.FindPlayer(playMoves(t, pack, "right").Map()); position != tilemap.Pt(5, 0) {
		t.Errorf("the player is at %v", position)
	}
}

func TestTriggerCycleErrorNamesCells(t *testing.T) {
	played := playMoves(t, newCorridorPack("", `  trigger:
    cells:
      - {at: [1, 0], tile: plate, on_enter: 'map.teleport(1, 0, 5, 0)'}
      - {at: [5, 0], tile: plate, on_enter: 'map.teleport(5, 0, 1, 0)'}`), "")
	before := played.Hash()
	err := played.runMoves("right")
	if err == nil || !strings.HasPrefix(err.Error(), "yard.yaml:15") || !strings.Contains(err.Error(), "never ends, through the cells 1,0 of yard.yaml and 5,0 of yard.yaml") || played.Hash() != before {
		t.Errorf("got %v", err)
	}
}

func TestLongTriggerChainIsAllowed(t *testing.T) {
	played := playMoves(t, newCorridorPack(`belt: {glyph: ">", on_enter: 'map.move("mob", event.x, 0, event.x + 1, 0)'}`, "").withFiles(newRulesetPack(
		`function rules.on_start() map.resize(5000, 1) map.fill("floor", "!player", "belt") end`)), "right")
	if position, _ := game.FindPlayer(played.Map()); position.X != 4999 {
		t.Errorf("the player is at %v", position)
	}
}

func TestTriggerErrorHasFileLineAndRollsBack(t *testing.T) {
	played := playMoves(t, newCorridorPack("", `  trigger:
    cells:
      - at: [1, 0]
        tile: plate
        on_enter: |
          state.hurt = true
          game.say("Ouch")
          map.set("floor", 3, 0, "watr")`), "")
	before := played.Hash()
	err := played.runMoves("right")
	const expected = `yard.yaml:20: map.set: unknown tile "watr"; did you mean "water"? (in the on_enter of cell 1,0) (move 1, right)`
	trigger, isTriggerErr := errors.AsType[*game.TriggerError](err)
	if !isTriggerErr || err.Error() != expected || trigger.At != tilemap.Pt(1, 0) {
		t.Errorf("got %v", err)
	}
	if played.Hash() != before || len(played.Messages()) > 0 || played.runMoves("left") != nil || fmt.Sprint(played.State()) != "map[]" {
		t.Errorf("the turn left %v and %v", played.Messages(), played.State())
	}
}

func TestMapsKeepChangesAndTriggersUseOwnMap(t *testing.T) {
	pack := newCorridorPack("", `  trigger:
    cells:
      - {at: [1, 0], tile: plate, name: top, on_exit: 'print("left", map.file())',
         on_enter: 'if event.cause == "walk" then map.set("doodad", 7, 0, "key") map.teleport(1, 0, "cellar.yaml#landing") end'}`)
	pack["cellar.yaml"] = readSampleFile(t, "cellar.yaml") + `      - {at: [2, 0], on_enter: 'map.teleport(2, 0, "yard.yaml#top")'}`
	played := playMoves(t, pack, "right")
	if played.Path() != "cellar.yaml" {
		t.Errorf("the current map is %s", played.Path())
	}
	if err := played.runMoves("right"); err != nil || played.Path() != "yard.yaml" || played.Map().Layer(tilemap.Doodad).Tile(tilemap.Pt(7, 0)) == nil {
		t.Errorf("expected to be in yard.yaml with its key; the map is %s and the error is %v", played.Path(), err)
	}
	assertOutput(t, played, "left yard.yaml")
}
