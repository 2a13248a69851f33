package script

import (
	"strings"
	"testing"

	"tilery/game"
	"tilery/game/solve"
	"tilery/internal/must"
)

// withSheet adds the sheet town to the sample pack's tileset. Its image is missing, which play does not notice.
func withSheet(t *testing.T, files packFiles) packFiles {
	tileset := readSampleFile(t, "tiles.yaml") + `  town_1: {solid: true, tags: [house]}
  town_2: {layer: mob, tags: [monster]}
sheets:
  town: {image: town.png, tile_size: [16, 16]}
`
	return files.withFiles(packFiles{"tiles.yaml": tileset})
}

func TestScriptsUseSheetCellsThatTheMapLacks(t *testing.T) {
	for code, expected := range map[string]string{
		`print(map.count("town_7"), map.find("town_7"), map.has(1, 1, "town_7"), map.count("!town_7"))`:        "0 nil false 35",
		`map.count("town_7") map.set("floor", 1, 1, "town_7") print(map.count("town_7"), map.find("town_7"))`:  "1 1 1",
		`map.count("house") map.set("floor", 1, 1, "town_1_hv") print(map.count("house"), map.passable(1, 1))`: "1 false",
		`print(map.replace("water", "town_9_d"), map.replace("town_8", "wall"), map.get("floor", 1, 3))`:       "2 0 town_9_d",
		`print(map.fill("floor", { "town_3", "water" }, "town_3"), map.any("town_4", "@all"))`:                 "2 false",
		`print(map.tile("town_1_h").solid, map.tile("town_1_h").tags[1], map.tile("town_5").name)`:             "true house town_5",
		`map.set("floor", 1, 1, "town_1_h") print(table.concat(map.tiles("house"), " "))`:                      "town_1",
		`print(map.tiles("town_6")[1], map.knows("town_6_v"), map.knows("town_06"), map.knows("city_6"))`:      "town_6 true false false",
		`for i = 1, 70000 do map.knows("town_" .. i) end map.set("floor", 1, 1, "town_0") print("done")`:       "done",
	} {
		if actual := evalAndCapture(loadSampleMap(t, withSheet(t, packFiles{})).Map, code); strings.ReplaceAll(actual, "\t", " ") != expected {
			t.Errorf("%s\ngot %q, expected %q", code, actual, expected)
		}
	}
}

func TestResultsAndStepCountsDoNotDependOnAssignedIDs(t *testing.T) {
	const code = `
		map.set("floor", 1, 1, "town_1_h")
		map.set("floor", 2, 1, "town_1_v")
		print(unpack(map.tiles("house")))
		print(map.count("house"), map.count("@free"), map.any("house", map.rect(2, 1, 1, 1)))
		print(pcall(map.count, "twn_1_d"))
		print(pcall(map.set, "floor", 0, 0, "twn_30"))
		map.join("floor")
		map.resize(8, 5)`
	runAfterAssigningIDs := func(names ...string) (output string, stepCount int64) {
		file := loadSampleMap(t, withSheet(t, packFiles{}))
		for _, name := range names {
			must.Get(file.Map.Tileset().FindID(name))(t)
		}
		console := NewConsole(func(line string) { output += line + "\n" }, 0)
		must.Do(t, console.EvalLine(file, code))
		return output, console.host.StepCount()
	}
	expectedOutput, expectedStepCount := runAfterAssigningIDs()
	output, stepCount := runAfterAssigningIDs("town_1_v", "town_1_d", "town_1_hd", "town_30", "town_31", "town_32")
	if output != expectedOutput || stepCount != expectedStepCount {
		t.Errorf("got %d steps and\n%s\nexpected %d steps and\n%s", stepCount, output, expectedStepCount, expectedOutput)
	}
}

func TestMobCarriesItsSheetTileToAnotherMap(t *testing.T) {
	played := playMoves(t, withSheet(t, newOnMovePack(`
		map.set("mob", 4, 2, "town_2_h")
		map.teleport(4, 2, "cellar.yaml#landing")
		game.visit("cellar.yaml")
		print(map.get("mob", 1, 0), map.count("monster"))`)), "right")
	assertOutput(t, played, "town_2_h 1")
}

// trailRules leave a different sheet cell behind for each direction, and win on a pattern of them.
const trailRules = `
function rules.on_move(dx, dy)
  local x, y = map.find("player")
  if map.move("mob", x, y, x + dx, y + dy) then map.set("effect", x, y, "town_" .. 20 + dx + 3 * dy) end
  if map.count("town_19") == 2 and map.count("town_23") == 1 and map.count("town_17") == 1 then game.win() end
end`

func TestUndoneSheetCellsDoNotAffectThePosition(t *testing.T) {
	files := withSheet(t, newRulesetPack(trailRules))
	played := playMoves(t, files, "down right")
	must.Get(played.Undo())(t)
	must.Get(played.Undo())(t)
	must.Do(t, played.runMoves("right down"))
	if direct := playMoves(t, files, "right down"); direct.Hash() != played.Hash() || direct.Digest() != played.Digest() {
		t.Error("the position depends on the undone moves")
	}
}

func TestSolverFindsTheSameLengthWithAnyNumberOfWorkers(t *testing.T) {
	files := withSheet(t, newRulesetPack(trailRules))
	var moveCounts []int
	for _, workerCount := range []int{1, 4} {
		result := must.Get(solve.Solve(t.Context(), playMoves(t, files, "").Game, solve.Options{Workers: workerCount}))(t)
		verified := playMoves(t, files, "")
		must.Do(t, verified.RunMoves(result.Moves))
		if verified.Status() != game.Won {
			t.Fatalf("%d workers: %s", workerCount, result.Summary())
		}
		moveCounts = append(moveCounts, len(result.Moves))
	}
	if moveCounts[0] != moveCounts[1] {
		t.Errorf("the solutions have %v moves", moveCounts)
	}
}
