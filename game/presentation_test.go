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

// startRecordingGame is startTestGame for a game that records presentation events.
func startRecordingGame(t testing.TB, size tilemap.Point, luaCode string) *game.Game {
	t.Helper()
	level := newLevel(t, loadTestFile(t, size, luaCode))
	level.RecordsPresentation = true
	return must.Get(game.New(level, 0))(t)
}

// describeEvents returns the events of g. It describes a frame by the board that g shows for it.
func describeEvents(g *game.Game) []string {
	var lines []string
	for _, event := range g.PresentationEvents() {
		frame, isFrame := event.(*game.Frame)
		if !isFrame {
			lines = append(lines, fmt.Sprintf("%T%v", event, event))
			continue
		}
		g.ShowFrame(frame)
		player, _ := game.FindPlayer(g.Map())
		lines = append(lines, fmt.Sprintf("%v %s %v player%v %q %v", frame.Duration, g.Path(), g.Map().Size(), player, g.Display().StatusLine, frame.Movements))
	}
	g.ShowFrame(nil)
	return lines
}

func assertEvents(t *testing.T, g *game.Game, expected ...string) {
	t.Helper()
	if actual := describeEvents(g); !slices.Equal(actual, expected) {
		t.Errorf("got events:\n%s\nexpected:\n%s", strings.Join(actual, "\n"), strings.Join(expected, "\n"))
	}
}

func listFrames(g *game.Game) (frames []*game.Frame) {
	for _, event := range g.PresentationEvents() {
		if frame, isFrame := event.(*game.Frame); isFrame {
			frames = append(frames, frame)
		}
	}
	return frames
}

const slideRules = `
function rules.on_move(dx, dy)
  local x, y = map.find("player")
  while map.move("mob", x, y, x + dx, y + dy) do
    x, y = x + dx, y + dy
    game.status("at " .. x)
    game.show_frame(20)
  end
  state.roll = math.random(100)
  game.play_sound("bump")
end
function rules.hint() game.show_card("hint") return "left", "at " .. map.find("player") end`

func TestFramesShowTheBoardAsItWas(t *testing.T) {
	g := startRecordingGame(t, tilemap.Pt(5, 1), `
function rules.on_start()
  game.show_frame()
  map.move("mob", 0, 0, 1, 0)
  game.show_card("Title", "Text")
end
function rules.on_move()
  game.set_cursor(4, 0)
  map.move("mob", 1, 0, 2, 0)
  map.move("mob", 2, 0, 3, 0)
  game.status("first")
  game.show_frame(5)
  map.resize(7, 2, 1, 1)
  game.status("second")
  game.show_frame(0)
  game.visit("b.yaml")
  game.show_frame()
  game.visit("a.yaml")
  map.teleport(4, 1, 1, 1)
end`)
	assertEvents(t, g,
		`100ms a.yaml (5,1) player(0,0) "" []`,
		`game.Card{Title Text 0}`,
		`0s a.yaml (5,1) player(1,0) "" [{mob (0,0) (1,0)}]`)
	runMoves(t, g, "right")
	assertEvents(t, g,
		`game.CursorMove{(4,0)}`,
		`5ms a.yaml (5,1) player(3,0) "first" [{mob (1,0) (3,0)}]`,
		`1ms a.yaml (7,2) player(4,1) "second" []`,
		`100ms b.yaml (2,2) player(0,0) "second" []`)
}

func TestShownFrameAffectsNoPosition(t *testing.T) {
	plain := startTestGame(t, tilemap.Pt(4, 1), slideRules)
	g := startRecordingGame(t, tilemap.Pt(4, 1), slideRules)
	for _, move := range []string{"right", "left", "undo", "left", "right"} {
		runMoves(t, plain, move)
		runMoves(t, g, move)
		assertEvents(t, plain)
		eventCount := len(g.PresentationEvents())
		for _, frame := range slices.Backward(listFrames(g)) { // the next move starts while a frame is shown
			g.ShowFrame(frame)
			isSame := g.Hash() == plain.Hash() && g.Digest() == plain.Digest() &&
				g.Position().Maps["a.yaml"].Hash() == plain.Map().Hash() && g.ExportMap().Hash() == plain.ExportMap().Hash() &&
				must.Get(g.FindHint())(t).Reason == must.Get(plain.FindHint())(t).Reason
			if !isSame {
				t.Errorf("after %s, the position depends on the shown frame", move)
			}
			if player, _ := game.FindPlayer(g.Map()); player != frame.Movements[0].To || len(g.PresentationEvents()) != eventCount {
				t.Errorf("after %s, reading the position changed the frame or the events", move)
			}
		}
	}
}

func TestFrameOfAnEarlierTurnIsIgnored(t *testing.T) {
	g := startRecordingGame(t, tilemap.Pt(4, 1), slideRules)
	runMoves(t, g, "right")
	frame := listFrames(g)[0]
	runMoves(t, g, "undo")
	assertEvents(t, g)
	g.ShowFrame(frame)
	if player, _ := game.FindPlayer(g.Map()); player != tilemap.Pt(0, 0) {
		t.Errorf("the player is at %v", player)
	}
}

func TestFailedOrCanceledTurnHasNoEvents(t *testing.T) {
	g := startRecordingGame(t, tilemap.Pt(4, 1), `
function rules.on_move(dx, dy)
  game.play_sound("step")
  if dy < 0 then error("failure") elseif dy > 0 then game.cancel_move() end
end`)
	for _, action := range []string{"up", "down"} {
		runMoves(t, g, "right")
		assertEvents(t, g, "game.Sound{step}")
		if err := g.PlayMove(game.Move{Action: action}); (err != nil) != (action == "up") {
			t.Errorf("%s: got the error %v", action, err)
		}
		assertEvents(t, g)
	}
}

func TestAnswerYieldsOnlyTheEventsAfterItsQuestion(t *testing.T) {
	g := startRecordingGame(t, tilemap.Pt(4, 1), `
function rules.on_move()
  game.play_sound("first")
  game.ask("One?", { "yes" })
  game.play_sound("second")
  game.ask("Two?", { "yes" })
  game.play_sound("third")
end`)
	must.Do(t, g.PlayMove(game.Move{Action: "right"}))
	assertEvents(t, g, "game.Sound{first}")
	must.Do(t, g.AnswerQuestion(1))
	assertEvents(t, g, "game.Sound{second}")
	must.Do(t, g.AnswerQuestion(1))
	assertEvents(t, g, "game.Sound{third}")
	runMoves(t, g, "right/1/1")
	assertEvents(t, g, "game.Sound{first}", "game.Sound{second}", "game.Sound{third}")
}

func TestEventsBeyondTheLimitsAreDropped(t *testing.T) {
	g := startRecordingGame(t, tilemap.Pt(4, 1), `
function rules.on_move()
  for _ = 1, 2000 do game.show_frame() game.play_sound("step") game.show_card("page") game.set_cursor(0, 0) end
  game.set_cursor(3, 0)
end`)
	runMoves(t, g, "right")
	events := g.PresentationEvents()
	if len(events) != game.MaxFrames+game.MaxSounds+game.MaxCards+game.MaxCursorMoves || events[len(events)-1] != (game.CursorMove{At: tilemap.Pt(3, 0)}) {
		t.Errorf("got %d events, of which the last is %v", len(events), events[len(events)-1])
	}
}

func TestFramesSurviveJournalCompaction(t *testing.T) {
	g := startRecordingGame(t, tilemap.Pt(4, 1), `
function rules.on_move()
  for i = 1, 140000 do
    map.set("doodad", 3, 0, i % 2 == 0 and "wall" or "floor")
    if i % 40000 == 0 then game.show_frame() end
  end
  map.move("mob", 0, 0, 1, 0)
  game.show_frame()
  map.teleport(1, 0, 2, 0)
end`)
	runMoves(t, g, "right")
	hash := g.Hash()
	const unmoved = `100ms a.yaml (4,1) player(0,0) "" []`
	assertEvents(t, g, unmoved, unmoved, unmoved, `100ms a.yaml (4,1) player(1,0) "" [{mob (0,0) (1,0)}]`)
	if g.Hash() != hash {
		t.Error("showing the frames changed the position")
	}
}

// BenchmarkFrames plays and shows a turn of 63 frames. The time must not depend on the map's height.
func BenchmarkFrames(b *testing.B) {
	for _, height := range []int{1, 16384} {
		b.Run(fmt.Sprint("height=", height), func(b *testing.B) {
			g := startRecordingGame(b, tilemap.Pt(64, height), slideRules)
			for b.Loop() {
				must.Do(b, g.PlayMove(game.Move{Action: "right"}))
				for _, frame := range listFrames(g) {
					g.ShowFrame(frame)
				}
				must.Get(g.Undo())(b)
			}
		})
	}
}
