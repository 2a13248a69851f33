package rules_test

import (
	"fmt"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	"tilery/game"
	"tilery/game/solve"
	"tilery/internal/must"
	"tilery/maps"
)

func formatFindings(t *testing.T, g *game.Game) string {
	t.Helper()
	var lines []string
	for _, f := range must.Get(g.CheckLevel())(t) {
		location := f.Path
		if f.At != nil {
			location += fmt.Sprintf(" %d,%d", f.At.X, f.At.Y)
		}
		lines = append(lines, location+": "+f.Message)
	}
	return strings.Join(lines, "\n")
}

func TestAdventureCheck(t *testing.T) {
	const (
		lock   = "doodad at: [3, 0], tile: locked_door, props: {key: Red Key}"
		stairs = "doodad at: [0, 1], tile: stairs, props: {to: 'yard.yaml#in'}"
		in     = "floor at: [0, 0], name: in"
		wall   = "floor at: [3, 1], tile: wall"
		goal   = "doodad at: [5, 0], tile: goal"
	)
	for _, c := range []struct{ name, startMap, linkedMap, expected string }{
		{"no key", buildStartMap(lock), buildLinkedMap("doodad at: [1, 0], tile: key, props: {item: red key}"), `hall.yaml 3,0: this lock has no key: nothing in the linked maps gives "Red Key"`},
		{"no key for a linked map", buildStartMap(stairs), buildLinkedMap(in, lock), "yard.yaml 3,0: this lock has no key"},
		{"key in a linked map", buildStartMap(lock, stairs), buildLinkedMap(in, "doodad at: [1, 0], tile: chest, props: {contents: 'hat, red key'}"), ""},
		{"key as a gift", buildStartMap(lock, buildVillagerCell("* Please\n  [give red key]")), buildLinkedMap(), ""},
		{"key from a script", buildStartMap(lock, `trigger at: [1, 0], tile: plate, on_enter: 'kit.give("red key")'`), buildLinkedMap(), ""},
		{"something else from a script", buildStartMap(lock, `trigger at: [1, 0], tile: plate, on_enter: 'kit.give("hat")'`), buildLinkedMap(), "hall.yaml 3,0: this lock has no key"},
		{"anything from a script", buildStartMap(lock, `trigger at: [1, 0], tile: plate, on_enter: 'kit.give("red" .. " key")'`), buildLinkedMap(), ""},
		{"key at the start", "params: {items: red key}\n" + buildStartMap(lock), buildLinkedMap(), ""},
		{"map that is entered from elsewhere", buildLinkedMap(lock), buildLinkedMap(), ""},
		{"misspelt fact", buildStartMap(buildVillagerCell("[remember met]\n[if mte] Hi")), buildLinkedMap(), `hall.yaml 1,0: line 2 of the text: nothing in the linked maps gives or remembers "mte"`},
		{"unknown command", buildStartMap(buildVillagerCell("Hi\n\n[gift hat]")), buildLinkedMap(), "hall.yaml 1,0: line 3 of the text: [gift] is not a command"},
		{"open bracket", buildStartMap(buildVillagerCell("[give hat")), buildLinkedMap(), "hall.yaml 1,0: line 1 of the text: a [ has no ]"},
		{"bare command", buildStartMap(buildVillagerCell("[give]")), buildLinkedMap(), "hall.yaml 1,0: line 1 of the text: [give] needs a name"},
		{"stray else", buildStartMap(buildVillagerCell("Hi\n[else] Ho")), buildLinkedMap(), "hall.yaml 1,0: line 2 of the text: [else] must follow"},
		{"block not indented", buildStartMap(buildVillagerCell("[if hat]\nHo")), buildLinkedMap(), "hall.yaml 1,0: line 1 of the text: nothing depends on this condition"},
		{"empty choice", buildStartMap(buildVillagerCell("Hi\n* [leave]")), buildLinkedMap(), "hall.yaml 1,0: line 2 of the text: a choice needs some words"},
		{"broken link in a text", buildStartMap(buildVillagerCell("[open gaet]"), "doodad at: [3, 0], tile: gate, name: gate"), buildLinkedMap(), `hall.yaml 1,0: line 1 of the text: unknown cell name "gaet"`},
		{"idle lever", buildStartMap("doodad at: [1, 0], tile: lever"), buildLinkedMap(), "hall.yaml 1,0: this has no effect"},
		{"lever on a tree", buildStartMap("doodad at: [1, 0], tile: lever, props: {target: t}", "doodad at: [2, 0], tile: tree, name: t"), buildLinkedMap(), `hall.yaml 1,0: the link "t" is a tree`},
		{"stairs to nowhere", buildStartMap("doodad at: [1, 0], tile: stairs"), buildLinkedMap(), "hall.yaml 1,0: this has no destination"},
		{"stairs into a wall", buildStartMap(stairs), buildLinkedMap(in + ", tile: wall"), `hall.yaml 0,1: the link "yard.yaml#in" leads to a cell that is not passable`},
		{"goal behind a gate that nothing opens", buildStartMap(wall, goal, "doodad at: [3, 0], tile: gate"), buildLinkedMap(), "hall.yaml 5,0: the player can never reach this goal"},
		{"goal behind a gate with a lever", buildStartMap(wall, goal, "doodad at: [3, 0], tile: gate, name: g", "doodad at: [1, 1], tile: lever, props: {target: g}"), buildLinkedMap(), ""},
		{"goal behind a door", buildStartMap(wall, goal, "doodad at: [3, 0], tile: door"), buildLinkedMap(), ""},
		{"goal behind a script", buildStartMap(wall, goal, `doodad at: [3, 0], tile: tree, on_bump: 'kit.become(nil)'`), buildLinkedMap(), ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			got := formatFindings(t, startAdventure(t, c.startMap, c.linkedMap))
			if !strings.HasPrefix(got, c.expected) || c.expected == "" && got != "" || strings.Contains(got, "\n") {
				t.Errorf("found %q, expected %q", got, c.expected)
			}
		})
	}
}

func TestAdventureCheckHandlesManyIdenticalCells(t *testing.T) {
	rows := func(symbol string) string { return strings.Repeat("      "+strings.Repeat(symbol, 300)+"\n", 300) }
	field := "size: [300, 300]\nlayers:\n  mob: {cells: [{at: [0, 0], tile: player}]}\n  floor:\n    legend: {',': floor}\n    rows: |\n" + rows(",") +
		"  doodad:\n    legend: {'^': spikes}\n    rows: |\n" + rows("^") + "    cells: [{at: [299, 299], props: {text: '[oops]'}}]"
	if got := formatFindings(t, startAdventure(t, field, buildLinkedMap())); !strings.HasPrefix(got, "hall.yaml 299,299: line 1 of the text: [oops] is not a command") {
		t.Errorf("found %q", got)
	}
}

// startShippedAdventure starts a copy of the game, after edits given as file, old text, new text.
func startShippedAdventure(t *testing.T, edits ...string) *game.Game {
	t.Helper()
	files := fstest.MapFS{}
	for _, entry := range must.Get(fs.ReadDir(maps.FS, "adventure"))(t) {
		files[entry.Name()] = &fstest.MapFile{Data: must.Get(fs.ReadFile(maps.FS, "adventure/"+entry.Name()))(t)}
	}
	for ; len(edits) > 0; edits = edits[3:] {
		before, after, found := strings.Cut(string(files[edits[0]].Data), edits[1])
		if !found {
			t.Fatalf("%s has no %q", edits[0], edits[1])
		}
		files[edits[0]].Data = []byte(before + edits[2] + after)
	}
	return must.Get(game.New(loadLevel(t, files, "village.yaml"), 0))(t)
}

func TestShippedAdventureIsSolved(t *testing.T) {
	t.Parallel()
	g := startShippedAdventure(t)
	if found := formatFindings(t, g); found != "" {
		t.Error(found)
	}
	result := must.Get(solve.Solve(t.Context(), g, solve.Options{}))(t)
	playMoves(t, g, game.FormatMoves(result.Moves))
	if g.Status() != game.Won || g.Path() != "roof.yaml" {
		t.Errorf("%s: %s in %s", result.Outcome, g.Status(), g.Path())
	}
}

func TestShippedAdventureWithChasersIsSolvedByAny(t *testing.T) {
	t.Parallel()
	const mobList = "  mob:\n    cells:\n"
	var edits []string
	for name, at := range map[string]string{"village": "14, 11", "cellar": "27, 5", "wood": "14, 9", "tower": "22, 9", "roof": "10, 7"} {
		edits = append(edits, name+".yaml", mobList, mobList+"      - {at: ["+at+"], tile: skeleton, props: {movement: chase}}\n")
	}
	options := solve.Options{Any: true, Workers: 1, MaxSteps: 150_000}
	if result := must.Get(solve.Solve(t.Context(), startShippedAdventure(t, edits...), options))(t); result.Outcome != solve.Solved {
		t.Error(result.Summary())
	}
}

func TestShippedAdventureIsUnsolvableWithItsKeyBehindItsDoor(t *testing.T) {
	t.Parallel()
	g := startShippedAdventure(t, "wood.yaml", "item: brass key", "item: egg", "tower.yaml", "contents: crank", "contents: crank, brass key")
	if result := must.Get(solve.Solve(t.Context(), g, solve.Options{}))(t); result.Outcome != solve.Unsolvable {
		t.Errorf("%s: %s", result.Outcome, result.Note)
	}
}

func TestShippedAdventureWithNoKeyIsReported(t *testing.T) {
	if got := formatFindings(t, startShippedAdventure(t, "wood.yaml", "item: brass key", "item: egg")); !strings.Contains(got, "village.yaml 18,2: this lock has no key") {
		t.Errorf("found %q", got)
	}
}
