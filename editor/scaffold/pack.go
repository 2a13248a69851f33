package scaffold

import (
	"bytes"
	"io/fs"
	"path/filepath"
	"testing/fstest"

	"tilery/game"
	"tilery/game/replay"
	"tilery/maps"
	"tilery/script"
	"tilery/tilemap"
	"tilery/tilemap/mapfile"
)

const (
	levelFileName   = "level1.yaml"
	exampleFileName = "example.yaml"
	tilesetFileName = "tiles.yaml"
)

// buildPack returns the path of the first level of a new pack in directory, and the pack's
// files by path. It assembles them in memory, where the level is played to record its replay.
func (t Template) buildPack(directory string, size tilemap.Point) (levelPath string, files map[string][]byte, err error) {
	absoluteDirectory, err := filepath.Abs(directory)
	if err != nil {
		return "", nil, err
	}
	tileset := "version: 1\nextends: " + t.tileset + "\n# Tiles that all of the pack's maps can use.\ntiles:\n"
	packFS := fstest.MapFS{tilesetFileName: {Data: []byte(tileset)}}
	if t.samplePack != "" && size == (tilemap.Point{}) {
		err = copySamplePack(packFS, t.samplePack)
	} else {
		err = t.addGeneratedFiles(packFS, filepath.Base(absoluteDirectory), size)
	}
	if err != nil {
		return "", nil, err
	}
	pack, err := mapfile.OpenPack(packFS, directory)
	if err != nil {
		return "", nil, err
	}
	if err := addEditorSupport(packFS, pack); err != nil {
		return "", nil, err
	}
	files = map[string][]byte{}
	for name, file := range packFS {
		// The mark lets `tilery solve --save` replace the replay after the level is edited.
		if replay.IsReplayFile(name) {
			file.Data = replay.MarkGenerated(file.Data)
		}
		files[filepath.Join(directory, name)] = file.Data
	}
	return filepath.Join(directory, pack.Levels[0]), files, nil
}

// copySamplePack copies the built-in pack packName to packFS, and makes it use the new tileset file.
func copySamplePack(packFS fstest.MapFS, packName string) error {
	entries, err := fs.ReadDir(maps.FS, packName)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		data, err := fs.ReadFile(maps.FS, packName+"/"+entry.Name())
		if err != nil {
			return err
		}
		if entry.Name() == mapfile.ManifestName {
			data = bytes.Replace(data, []byte("\nlevels:"), []byte("\ntileset: "+tilesetFileName+"\nlevels:"), 1)
		}
		packFS[entry.Name()] = &fstest.MapFile{Data: data}
	}
	return nil
}

// addGeneratedFiles adds pack.yaml, one level, its replay and any ruleset to packFS.
func (t Template) addGeneratedFiles(packFS fstest.MapFS, packName string, size tilemap.Point) error {
	pack := &mapfile.Pack{Name: packName, Rules: t.rules, Tileset: tilesetFileName, Levels: []string{levelFileName}}
	manifest, err := pack.Encode()
	if err != nil {
		return err
	}
	level, moves, err := t.buildLevel(tilemap.Info{Name: "Level 1"}, size)
	if err != nil {
		return err
	}
	packFS[mapfile.ManifestName] = &fstest.MapFile{Data: append(manifest, t.manifestSuffix...)}
	packFS[levelFileName] = &fstest.MapFile{Data: level}
	if t.rulesSource != "" {
		packFS[t.rules] = &fstest.MapFile{Data: []byte(t.rulesSource)}
	}
	if t.testsOnlyStart {
		addReplay(packFS, levelFileName, &replay.Replay{})
		return addExample(packFS)
	}
	return addRecordedReplay(packFS, levelFileName, moves)
}

// addExample adds the room of the template adventure, and a replay that wins it, to packFS.
func addExample(packFS fstest.MapFS) error {
	template, err := FindTemplate("adventure")
	if err != nil {
		return err
	}
	level, moves, err := template.buildLevel(tilemap.Info{Name: "Example"}, tilemap.Point{})
	if err != nil {
		return err
	}
	packFS[exampleFileName] = &fstest.MapFile{Data: level}
	return addRecordedReplay(packFS, exampleFileName, moves)
}

// addRecordedReplay adds the result of [recordReplay] to packFS.
func addRecordedReplay(packFS fstest.MapFS, mapPath, moveText string) error {
	recording, err := recordReplay(packFS, mapPath, moveText)
	if err != nil {
		return err
	}
	addReplay(packFS, mapPath, recording)
	return nil
}

// addReplay adds recording to packFS, as the solution of the map at mapPath.
func addReplay(packFS fstest.MapFS, mapPath string, recording *replay.Replay) {
	recording.Level = mapPath
	packFS[replay.SolutionPath(mapPath)] = &fstest.MapFile{Data: recording.Encode()}
}

// recordReplay plays moveText, or the ruleset's hints if it is "", on the map at mapPath in packFS.
func recordReplay(packFS fs.FS, mapPath, moveText string) (*replay.Replay, error) {
	pack, err := mapfile.OpenPack(packFS, "")
	if err != nil {
		return nil, err
	}
	file, err := pack.LoadMap(mapPath)
	if err != nil {
		return nil, err
	}
	level, err := script.NewLevel(file, script.Options{})
	if err != nil {
		return nil, err
	}
	var moves []game.Move
	if moveText == "" {
		moves, err = playHints(level)
	} else {
		moves, err = game.ParseMoves(moveText)
	}
	if err != nil {
		return nil, err
	}
	return replay.Record(level, 0, moves)
}

// playHints returns the moves that the hints of level suggest, until the game ends. A hint's
// cost grows with the map, so a large map gets only the first moves.
func playHints(level game.Level) ([]game.Move, error) {
	const maxCellsTimesMoves = 2_000_000
	g, err := game.New(level, 0)
	if err != nil {
		return nil, err
	}
	size := g.Map().Size()
	for range maxCellsTimesMoves / (size.X * size.Y) {
		if g.Status() != game.Playing {
			break
		}
		hint, err := g.FindHint()
		if hint == nil {
			return g.Moves(), err
		}
		if err := g.RunMove(hint.Move); err != nil {
			return nil, err
		}
	}
	return g.Moves(), nil
}
