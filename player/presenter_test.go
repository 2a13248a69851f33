package player_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"tilery/player"
	"tilery/tilemap"
)

// stageRules has one action for each kind of event. slide moves the player by three cells, with a frame before each step.
const stageRules = `local rules = {}
local function step(dx)
  local x, y = map.find("player")
  if not map.move("mob", x, y, x + dx, y) then game.cancel_move() end
end
function rules.on_move(dx)
  game.show_frame(100)
  step(dx)
end
rules.actions = {
  { name = "slide", key = "s", run = function()
    for _ = 1, 3 do game.show_frame(200) step(1) end
    game.play_sound("click")
  end },
  { name = "story", key = "t", run = function()
    game.show_frame(200)
    game.show_card("One", "First.\fSecond.")
    game.show_card("Two")
  end },
  { name = "talk", key = "g", run = function()
    game.say("Guard: Halt.\f")
    game.say("Who goes there?")
    game.say("Answer " .. game.ask("Well?", { "Me", "Nobody" }))
  end },
  { name = "ending", key = "e", run = function()
    game.say("Before.")
    game.show_card("The End")
    game.say("After.")
  end },
  { name = "noop", key = "x", run = function() end },
}
return rules`

func newStageFixture(t *testing.T) *fixture {
	f := newFixture(t)
	f.writeFile("stage.lua", stageRules)
	f.writeFile("stage.yaml", `size: [9, 1]
rules: stage.lua
layers:
  floor: {legend: {",": floor}, rows: ",,,,,,,,,"}
  mob: {cells: [{at: [0, 0], tile: player}]}
`)
	return f
}

func (d *driver) assertPlayerColumn(expected int) {
	d.t.Helper()
	assertEqual(d.t, "player column", d.view().PlayerPosition.X, expected)
}

func TestFramesAreShownForTheirDuration(t *testing.T) {
	d := newStageFixture(t).openFile("stage.yaml").pressKeys("s")
	for column := range 3 {
		d.assertPlayerColumn(column)
		d.advanceTime(199 * time.Millisecond)
		d.assertPlayerColumn(column)
		assertEqual(t, "sound count", len(d.view().Sounds), 0)
		d.advanceTime(time.Millisecond)
	}
	d.assertPlayerColumn(3)
	assertEqual(t, "sound", d.view().Sounds[0], player.SoundView{Serial: 1, Name: "click"})
}

func TestMovedTileGlides(t *testing.T) {
	d := newStageFixture(t).openFile("stage.yaml").pressKeys("right")
	d.advanceTime(125 * time.Millisecond)
	glide := d.view().Glide
	assertEqual(t, "progress", glide.Progress, 0.25)
	assertEqual(t, "target", glide.Movements[0].To, tilemap.Pt(1, 0))
	d.advanceTime(75 * time.Millisecond)
	assertEqual(t, "glide", d.view().Glide, nil)
}

func TestKeySkipsFramesAndIsHandled(t *testing.T) {
	d := newStageFixture(t).openFile("stage.yaml").pressKeys("s s x")
	d.assertMoveCount(3)
	d.assertPlayerColumn(6)
}

func TestUndoResumeAndLongBatchPlayNoEvents(t *testing.T) {
	f := newStageFixture(t)
	d := f.openFile("stage.yaml").pressKeys("s")
	f.simulateKill().openFile("stage.yaml").assertPlayerColumn(3)
	d.Close() // during the first frame

	d = f.openFile("stage.yaml")
	d.assertPlayerColumn(3)
	d.pressKeys("t u").assertPlayerColumn(3)
	assertEqual(t, "card after undo", d.view().Card, nil)
	d.typeMoves("story*30 slide").assertPlayerColumn(6)
	assertEqual(t, "card after a long batch", d.view().Card, nil)
	assertEqual(t, "card after a short batch", d.typeMoves("story noop").view().Card.Title, "One")
}

func TestCardsWaitForKeys(t *testing.T) {
	d := newStageFixture(t).openFile("stage.yaml").pressKeys("t")
	d.advanceTime(time.Hour)
	assertEqual(t, "first page", *d.view().Card, player.TextPage{IsCard: true, Title: "One", Text: "First.", HasNext: true})
	assertEqual(t, "shortcuts", d.formatShortcuts(), "enter continue, ")
	assertEqual(t, "second page", d.pressKeys("enter").view().Card.Text, "Second.")
	assertEqual(t, "second card", d.pressKeys("esc").view().Card.Title, "Two")
	d.pressKeys("x").assertMoveCount(2)
	assertEqual(t, "card", d.view().Card, nil)
	assertEqual(t, "card after skipped frames", d.pressKeys("t x").view().Card.Title, "One")
}

func TestMessageBeforeACardIsReadFirst(t *testing.T) {
	d := newStageFixture(t).openFile("stage.yaml").pressKeys("e")
	assertEqual(t, "card before the message is read", d.view().Card, nil)
	assertEqual(t, "first page", d.view().Dialogue, player.TextPage{Text: "Before.", HasNext: true})
	assertEqual(t, "card", d.pressKeys("enter").view().Card.Title, "The End")
	assertEqual(t, "page after the card", d.pressKeys("enter").view().Dialogue.Text, "After.")
}

func TestFormFeedBreaksPageBeforeQuestion(t *testing.T) {
	d := newStageFixture(t).openFile("stage.yaml").pressKeys("g")
	assertEqual(t, "first page", d.view().Dialogue, player.TextPage{Text: "Guard: Halt.", HasNext: true})
	page := d.pressKeys("enter").view().Dialogue
	assertEqual(t, "second page", page.Text+" "+page.Question.Text, "Who goes there? Well?")
	assertEqual(t, "page after the answer", d.pressKeys("2").view().Dialogue, player.TextPage{Text: "Answer 2"})
}

func TestOldMessagesExpire(t *testing.T) {
	d := newStageFixture(t).openFile("stage.yaml").pressKeys("g 1 x x x x")
	assertEqual(t, "recent messages", strings.Join(d.view().RecentMessages, "|"), "Guard: Halt.|Who goes there?|Answer 1")
	assertEqual(t, "recent message count", len(d.pressKeys("x").view().RecentMessages), 0)
}

func TestFindSpeaker(t *testing.T) {
	for line, expected := range map[string]string{
		"Guard: Halt.": "Guard", "Old Tom: Hello.": "Old Tom", "Émile: Oui.": "Émile",
		"You have:": "", "at 12:30": "", "The sign on the door says: Shut.": "",
	} {
		assertEqual(t, line, player.FindSpeaker(line), expected)
	}
}

func TestWalkWaitsForFrames(t *testing.T) {
	d := newStageFixture(t).openFile("stage.yaml")
	d.clickCell(3, 0)
	d.advanceTime(99 * time.Millisecond)
	d.assertMoveCount(1)
	d.advanceTime(time.Second)
	d.assertPlayerColumn(3)
}

func TestReplayAndBatchPassCanceledMoves(t *testing.T) {
	for _, moves := range []string{"left right left left left", "right right left left left undo right undo left undo left"} {
		f := newStageFixture(t)
		expected := len(f.simulateKill().openFile("stage.yaml").typeMoves(moves).game().Moves())
		f.writeFile("stage.replay.yaml", fmt.Sprintf("level: stage.yaml\nseed: 1\nmoves: %s\n", moves))
		d := f.openFile("stage.replay.yaml")
		d.advanceTime(time.Minute)
		d.assertMoveCount(expected)
		assertEqual(t, "is running", d.view().Playback.IsRunning, false)
		d.pressKeys("left").assertMoveCount(expected - 1)
		d.pressKeys("end").assertMoveCount(expected)
	}
}

func TestLegalCellsFollowPositionAndRulesMoveCursor(t *testing.T) {
	f := newStageFixture(t)
	f.writeFile("stage.lua", `return { actions = { { name = "push", key = "p", cells = "player", run = function(x, y)
  map.move("mob", x, y, x + 1, y)
  game.show_frame(100)
  game.set_cursor(x + 1, y)
end } } }`)
	d := f.openFile("stage.yaml").pressKeys("p")
	d.assertMoveCount(0)
	d.clickCell(0, 0)
	d.pressKeys("p").advanceTime(time.Second)
	d.assertMoveCount(2)
	assertEqual(t, "cursor", d.view().Cursor, tilemap.Pt(2, 0))
	assertEqual(t, "the player's cell is legal", d.view().LegalCells.Has(tilemap.Pt(2, 0)), true)
	assertEqual(t, "its first cell is legal", d.view().LegalCells.Has(tilemap.Pt(0, 0)), false)
}

func TestPlaybackNeverChangesOutcomeOfInput(t *testing.T) {
	keys := strings.Fields("s t g e x 1 2 left right u r")
	for seed := range uint64(10) {
		random := rand.New(rand.NewPCG(seed, 0))
		presented := newStageFixture(t).openFile("stage.yaml")
		skipped := newStageFixture(t).openFile("stage.yaml")
		for range 60 {
			key := keys[random.IntN(len(keys))]
			presented.pressKeys(key).advanceTime(time.Duration(random.IntN(500)) * time.Millisecond)
			presented.View()
			skipped.pressKeys(key).SkipPresentation()
		}
		presented.SkipPresentation()
		assertEqual(t, "moves", fmt.Sprint(presented.game().Moves()), fmt.Sprint(skipped.game().Moves()))
		presented.assertPlayerColumn(skipped.view().PlayerPosition.X)
	}
}
