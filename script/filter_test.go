package script

import (
	"strings"
	"testing"
)

// filterCalls are calls that take the local f as Cells, and return a printable value.
var filterCalls = []string{
	`#map.flood(1, 1, f, 8, true)`, `#map.where(f)`, `map.find(f)`, `map.count(f, f)`, `map.all("player", f)`, `map.has(2, 1, f)`,
	`map.neighbours(2, 2, f)`, `#map.neighbour_counts(f):where(3)`, `#map.path(1, 1, 4, 3, 4, f)`,
	`map.distances(f, 4, f):get(4, 3)`, `#map.sight(2, 2, 5, f)`, `#(map.rect(0, 0, 3, 3) - f)`,
	`map.fill("effect", f, "key")`, `map.replace("grass", "water", f)`, `#map.scatter("effect", "key", 99, f)`,
}

func TestPredicateMayReadMap(t *testing.T) {
	const predicate = `local f = function(x, y)
		map.flood(0, 0, "wall") map.flood(1, 3, function(x, y) return map.has(x, y, "water") end)
		map.path(5, 1, 1, 3, 8) map.distances("guard") map.sight(x, y, 3) map.each("key")
		return map.flood(x, y, "grass"):has(x, y)
	end `
	for _, call := range filterCalls {
		got := evalAndCapture(loadSampleMap(t, nil).Map, predicate+"print("+call+")")
		expected := evalAndCapture(loadSampleMap(t, nil).Map, `local f = "grass" print(`+call+")")
		if got != expected || strings.Contains(expected, "console") {
			t.Errorf("%s: got %s, expected %s", call, got, expected)
		}
	}
}

func TestPredicateCannotChangeMap(t *testing.T) {
	for i, change := range []string{
		`map.set("floor", 1, 1, nil)`, `map.resize(2, 2)`, `map.fill("floor", "@all", nil)`, `map.replace("grass", nil)`,
		`map.scatter("doodad", "key", 1)`, `map.generate("maze")`, `map.join("doodad")`, `map.add_layer("a")`,
		`map.move("mob", 1, 1, 2, 1)`, `map.teleport(1, 1, "cellar.yaml#landing")`, `map.spawn("guard", 2, 1)`, `map.remove(1, 1)`,
		`map.set_passable(1, 1, false)`, `map.set_prop("mob", 1, 1, "a", 1)`, `map.set_name("mob", 1, 1, "a")`,
		`game.visit("cellar.yaml")`, `game.see("@all")`, `map.at("boss", map.remove)`,
		`pcall(map.where, error) map.where(function() end) map.remove(1, 1)`,
	} {
		code := "local f = function() " + change + " end print(" + filterCalls[i%len(filterCalls)] + ")"
		if got := captureError(t, newOnMovePack(code), "right"); !strings.Contains(got, "a function that tests cells cannot change the map") {
			t.Errorf("%s\ngot %s", code, got)
		}
	}
}

func TestReplaceSelectsCellsBeforeWriting(t *testing.T) {
	const code = `map.set("doodad", 1, 3, "water") print(map.replace("water", nil, "@floor"), map.count("water"))`
	if got := evalAndCapture(loadSampleMap(t, nil).Map, code); got != "3\t0" {
		t.Errorf("got %s", got)
	}
}
