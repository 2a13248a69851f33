package scaffold

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"tilery/game"
	"tilery/game/check"
	"tilery/game/replay"
	"tilery/internal/must"
	"tilery/script"
	"tilery/tilemap"
	"tilery/tilemap/mapfile"
)

func compileLevel(file *mapfile.File) (game.Level, error) {
	return script.NewLevel(file, script.Options{})
}

func assertPassesCheck(t *testing.T, levelPath string) {
	t.Helper()
	pack, name, err := mapfile.Locate(levelPath)
	must.Do(t, err)
	checker := check.Checker{NewLevel: compileLevel}
	if findings := checker.CheckMap(must.Get(pack.LoadMap(name))(t)); len(findings) > 0 {
		t.Errorf("%s has findings: %v", levelPath, findings)
	}
}

func TestTemplatesPassCheckAndReplay(t *testing.T) {
	var defaultSize tilemap.Point
	for _, template := range Templates() {
		for _, size := range []tilemap.Point{defaultSize, template.minSize, {X: 13, Y: 30}} {
			t.Run(fmt.Sprint(template.Name, size), func(t *testing.T) {
				assertPassesCheck(t, must.Get(template.CreateFiles(filepath.Join(t.TempDir(), "My Map #1.yaml"), size, false))(t))

				levelPath := must.Get(template.CreateFiles(filepath.Join(t.TempDir(), "pack"), size, false))(t)
				assertPassesCheck(t, levelPath)
				if !replay.IsGenerated(string(must.Get(os.ReadFile(replay.SolutionPath(levelPath)))(t))) {
					t.Error("the replay is not marked as generated")
				}
				recording, file, err := replay.Open(replay.SolutionPath(levelPath))
				must.Do(t, err)
				g := must.Get(recording.Verify(must.Get(compileLevel(file))(t)))(t)
				isWinExpected := size == defaultSize && template.Name != "life" && !template.testsOnlyStart
				if isWinExpected && g.Status() != game.Won {
					t.Errorf("the replay ends with status %s, expected won", g.Status())
				}
			})
		}
	}
}

func TestStoryReplaysPassAfterLevelIsReplaced(t *testing.T) {
	template := must.Get(FindTemplate("story"))(t)
	levelPath := must.Get(template.CreateFiles(filepath.Join(t.TempDir(), "pack"), tilemap.Point{}, false))(t)
	const editedLevel = "version: 1\nsize: [3, 1]\nparams: {items: lamp, health: 3}\nlayers:\n  mob: {cells: [{at: [2, 0], tile: player}]}\n"
	must.Do(t, os.WriteFile(levelPath, []byte(editedLevel), 0o644))

	recording, file, err := replay.Open(replay.SolutionPath(levelPath))
	must.Do(t, err)
	must.Get(recording.Verify(must.Get(compileLevel(file))(t)))(t)

	recording, file, err = replay.Open(replay.SolutionPath(filepath.Join(filepath.Dir(levelPath), exampleFileName)))
	must.Do(t, err)
	if g := must.Get(recording.Verify(must.Get(compileLevel(file))(t)))(t); g.Status() != game.Won {
		t.Errorf("the example's replay ends with status %s, expected won", g.Status())
	}
}
