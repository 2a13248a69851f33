package script_test

import (
	"fmt"
	"log"
	"testing/fstest"

	"tilery/game"
	"tilery/script"
	"tilery/tilemap/mapfile"
)

// loadExampleMap returns the map of an in-memory pack. To load a map from disk,
// use mapfile.Locate instead of mapfile.OpenPack.
func loadExampleMap() *mapfile.File {
	files := fstest.MapFS{
		"pack.yaml": {Data: []byte("rules: race.lua")},
		"track.yaml": {Data: []byte(`
size: [3, 1]
layers:
  floor: {legend: {",": floor}, rows: ",,,"}
  mob: {legend: {"@": player}, rows: "@.."}`)},
		"race.lua": {Data: []byte(`
local rules = {}
function rules.on_turn()
  local x = map.find("player")
  print("the player is at x = " .. x)
  if x == 2 then game.win() end
end
return rules`)},
	}
	pack, err := mapfile.OpenPack(files, "")
	if err != nil {
		log.Fatal(err)
	}
	file, err := pack.LoadMap("track.yaml")
	if err != nil {
		log.Fatal(err)
	}
	return file
}

// This example plays a map under its Lua ruleset.
func Example() {
	level, err := script.NewLevel(loadExampleMap(), script.Options{Print: func(line string) { fmt.Println(line) }})
	if err != nil {
		log.Fatal(err)
	}
	const seed = 1
	race, err := game.New(level, seed)
	if err != nil {
		log.Fatal(err)
	}
	if err := race.RunMoves([]game.Move{{Action: "right"}, {Action: "right"}}); err != nil {
		log.Fatal(err)
	}
	fmt.Println(race.Status())
	// Output:
	// the player is at x = 1
	// the player is at x = 2
	// won
}

func ExampleConsole() {
	file := loadExampleMap()
	console := script.NewConsole(func(line string) { fmt.Println(line) }, 0)
	for _, line := range []string{`map.set("floor", 2, 0, "water")`, `map.count("water")`, `map.get("roof", 0, 0)`} {
		if err := console.EvalLine(file, line); err != nil {
			fmt.Println("failed:", line)
		}
	}
	// Output:
	// 1
	// failed: map.get("roof", 0, 0)
}
