package script

import (
	"strings"
	"testing"

	"tilery/tilemap"
)

func TestConsolePrintsValuesAndRollsBackErrors(t *testing.T) {
	file := loadSampleMap(t, nil)
	var journal tilemap.Journal
	file.Map.SetJournal(&journal)
	var printed []string
	console := NewConsole(func(line string) { printed = append(printed, line) }, 0)
	for line, expected := range map[string]string{
		`map.size()`: "7\t5",
		`wet = map.tile("guard").props print(wet.hp)`: "1",
		`{ 1, a = { "b" } }`:                          `{1, a = {"b"}}`,
		`game.say("\27[2J")`:                          "\ufffd[2J",
		`game.win()`:                                  "console:1: game.win: this only works during play",
		`map.set("floor", 0, 0, nil) error("no")`:     "console:1: no",
	} {
		printed = nil
		if err := console.EvalLine(file, line); err != nil {
			printed = append(printed, err.Error())
		}
		if got := strings.Join(printed, "\n"); got != expected || !journal.IsEmpty() {
			t.Errorf("%s: got %q, expected %q and no change", line, got, expected)
		}
	}
}
