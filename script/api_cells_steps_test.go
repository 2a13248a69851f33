package script

import (
	"testing"

	"tilery/internal/must"
	"tilery/tilemap/mapfile"
	"tilery/tilemap/tilemaptest"
)

func TestCostOfHasScriptedDoesNotDependOnCellData(t *testing.T) {
	tool := must.Get(CompileTool("test", `
		map.set_script("floor", 2, 2, "on_enter", "print(1)")
		assert(map.has(2, 2, "@scripted") and not map.has(3, 2, "@scripted") and not map.has(-1, 2, "@scripted"))`))(t)
	shapes := tilemaptest.Shapes()
	countSteps := func(cellCount int) int64 {
		console := NewConsole(func(string) {}, 0)
		must.Do(t, console.RunTool(tool, &mapfile.File{Map: shapes[len(shapes)-1].BuildMap(t, cellCount)}))
		return console.host.StepCount()
	}
	if expected, actual := countSteps(100), countSteps(10_000); actual != expected {
		t.Errorf("took %d steps with 1,000 cells of data, and %d with 10", actual, expected)
	}
}
