package solve_test

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"tilery/game"
	"tilery/game/solve"
	"tilery/internal/must"
	"tilery/script"
	"tilery/tilemap/mapfile"
)

// storeFixture is a directory of levels that are won by walking right.
type storeFixture struct {
	*testing.T
	directory string
}

func newStoreFixture(t *testing.T) storeFixture {
	f := storeFixture{t, t.TempDir()}
	f.writeLevel("a.yaml", 3)
	return f
}

func (f storeFixture) writeFile(name, text string) {
	must.Do(f, os.WriteFile(filepath.Join(f.directory, name), []byte(text), 0o600))
}

func (f storeFixture) writeLevel(name string, moveCount int) {
	f.writeFile(name, fmt.Sprintf(`size: [6, 1]
layers:
  floor: {legend: {f: floor}, rows: "ffffff"}
  mob: {cells: [{at: [0, 0], tile: player}]}
  trigger: {cells: [{at: [%d, 0], tile: plate, on_enter: game.win()}]}`, moveCount))
}

// readReplays returns the text of each replay, by its name without ".replay.yaml".
func (f storeFixture) readReplays() map[string]string {
	texts := map[string]string{}
	for _, entry := range must.Get(os.ReadDir(f.directory))(f) {
		if name, isReplay := strings.CutSuffix(entry.Name(), ".replay.yaml"); isReplay {
			texts[name] = string(must.Get(os.ReadFile(filepath.Join(f.directory, entry.Name())))(f))
		}
	}
	return texts
}

// addSolution solves a level, adds the solution to store, and returns its warnings.
func (f storeFixture) addSolution(store *solve.Store, name string, seed uint64) string {
	pack, mapPath, err := mapfile.Locate(filepath.Join(f.directory, name))
	must.Do(f, err)
	file := must.Get(pack.LoadMap(mapPath))(f)
	g := must.Get(game.New(must.Get(script.NewLevel(file, script.Options{}))(f), seed))(f)
	solution := must.Get(store.CompareSolution(file, g, mustSolve(f, g, solve.Options{}).Moves))(f)
	must.Do(f, store.AddSolution(solution))
	return strings.Join(solution.Warnings, "\n")
}

// saveSolution saves a solution of a.yaml, and returns its warnings.
func (f storeFixture) saveSolution(seed uint64) string {
	var store solve.Store
	warnings := f.addSolution(&store, "a.yaml", seed)
	must.Get(store.Commit())(f)
	return warnings
}

// assertReplays checks that the directory has exactly these replays, each containing its expected text.
func (f storeFixture) assertReplays(expected map[string]string) {
	f.Helper()
	actual := f.readReplays()
	if names := slices.Sorted(maps.Keys(actual)); !slices.Equal(names, slices.Sorted(maps.Keys(expected))) {
		f.Fatalf("the replays are %v", names)
	}
	for name, part := range expected {
		if !strings.Contains(actual[name], part) {
			f.Errorf("%s lacks %q:\n%s", name, part, actual[name])
		}
	}
}

func TestStoreReplacesItsOwnOutdatedSolution(t *testing.T) {
	f := newStoreFixture(t)
	f.saveSolution(0)
	f.writeFile("a.replay.yaml", strings.ReplaceAll(f.readReplays()["a"], "\n", "\r\n"))
	f.writeLevel("a.yaml", 4)
	f.saveSolution(0)
	f.assertReplays(map[string]string{"a": "right*4"})
}

func TestStoreKeepsOtherReplays(t *testing.T) {
	for name, edit := range map[string]func(generated string) string{
		"no header":      func(generated string) string { return generated[strings.Index(generated, "\n")+1:] },
		"a comment":      func(generated string) string { return generated + "# The intended solution.\n" },
		"another status": func(generated string) string { return strings.Replace(generated, "won", "lost", 1) },
		"hand-written":   func(string) string { return "level: a.yaml\nstatus: playing\nmoves: up\n" },
		"another level":  func(string) string { return "level: sokoban\nmoves: up\n" },
		"invalid":        func(string) string { return "moves: [\n" },
	} {
		t.Run(name, func(t *testing.T) {
			f := newStoreFixture(t)
			f.saveSolution(0)
			edited := edit(f.readReplays()["a"])
			f.writeFile("a.replay.yaml", edited)
			for _, moveCount := range []int{4, 4, 5} {
				f.writeLevel("a.yaml", moveCount)
				f.saveSolution(0)
				f.assertReplays(map[string]string{"a": edited, "a.1": fmt.Sprint("right*", moveCount)})
			}
		})
	}
}

func TestStoreComparesWithHandWrittenSolution(t *testing.T) {
	f := newStoreFixture(t)
	f.writeFile("a.replay.yaml", "level: a.yaml\nstatus: won\nmoves: right*3\n")
	if warnings := f.saveSolution(0); warnings != "" {
		t.Errorf("for an equally short replay, the warnings are %q", warnings)
	}
	f.assertReplays(map[string]string{"a": "moves: right*3"})

	f.writeLevel("a.yaml", 2)
	warnings := f.saveSolution(0)
	if !strings.Contains(warnings, "a.replay.yaml: warning: this replay fails") || !strings.Contains(warnings, "gained a shorter solution") {
		t.Errorf("for an outdated replay, the warnings are %q", warnings)
	}
	f.assertReplays(map[string]string{"a": "moves: right*3", "a.1": "right right"})
}

func TestStoreKeepsOneSolutionPerSeed(t *testing.T) {
	f := newStoreFixture(t)
	for _, seed := range []uint64{0, 7, 7, 0} {
		f.saveSolution(seed)
	}
	f.assertReplays(map[string]string{"a": "seed: 0", "a.1": "seed: 7"})
}

func TestStoreKeepsRenamedCopyOfSolution(t *testing.T) {
	f := newStoreFixture(t)
	f.saveSolution(0)
	f.writeFile("a.old.replay.yaml", f.readReplays()["a"])
	f.writeLevel("a.yaml", 4)
	f.saveSolution(0)
	f.assertReplays(map[string]string{"a": "right*4", "a.old": "right*3"})
}

func TestStoreKeepsSolutionEditedDuringSearch(t *testing.T) {
	f := newStoreFixture(t)
	f.saveSolution(0)
	f.writeLevel("a.yaml", 4)
	var store solve.Store
	f.addSolution(&store, "a.yaml", 0)
	f.writeFile("a.replay.yaml", f.readReplays()["a"]+"# edited\n")
	must.Get(store.Commit())(t)
	f.assertReplays(map[string]string{"a": "# edited", "a.1": "right*4"})
}

func TestStoreSavesAllSolutionsOrNone(t *testing.T) {
	f := newStoreFixture(t)
	subdirectory := filepath.Join(f.directory, "more")
	must.Do(t, os.Mkdir(subdirectory, 0o700))
	f.writeLevel("more/b.yaml", 2)
	var store solve.Store
	f.addSolution(&store, "a.yaml", 0)
	f.addSolution(&store, "more/b.yaml", 0)

	// A regular file in place of the directory makes the second write fail.
	must.Do(t, os.RemoveAll(subdirectory))
	f.writeFile("more", "")
	if _, err := store.Commit(); err == nil {
		t.Error("Commit succeeded")
	}
	f.assertReplays(nil)
}
