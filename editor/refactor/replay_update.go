package refactor

import (
	"bytes"
	"fmt"
	"path"
	"strings"

	"tilery/editor/document"
	"tilery/editor/workspace"
	"tilery/game"
	"tilery/game/replay"
	"tilery/internal/yamldoc"
	"tilery/tilemap/mapfile"
)

// storedReplay is a replay file whose level is a map of the same pack.
type storedReplay struct {
	*replay.Replay
	pack                  *mapfile.Pack
	replayPath, levelPath string // within pack
}

// updateStoredReplays adds to plan the changes that the replays of its pack need after move.
// updatedMaps holds the maps that differ from their files after the move, by path. The
// warning names the replays that pass before the move, and cannot be made to pass after it.
func updateStoredReplays(plan *filePlan, move fileMove, updatedMaps map[string]*mapfile.File) (warning string, err error) {
	replayFiles, err := plan.pack.FindFiles(mapfile.ReplayFile)
	if err != nil {
		return "", err
	}
	var warnings []string
	for _, replayFile := range replayFiles {
		loaded, levelFile, err := replay.Load(replayFile)
		if workspace.IsIOError(err) {
			return "", err
		}
		if err != nil || levelFile.Pack.Dir != plan.pack.Dir {
			continue
		}
		stored := storedReplay{loaded, plan.pack, replayFile.Path, levelFile.Path}
		oldEncoding, isPassing := stored.Encode(), stored.isPassing()
		stored.followMove(move)
		// A replay that fails keeps its digests, so that it still fails.
		if isPassing {
			if err := stored.updateDigests(move, updatedMaps); err != nil {
				warnings = append(warnings, fmt.Sprintf("%s must be recorded again: %v", stored.replayPath, err))
			}
		}
		if err := stored.addToPlan(plan, replayFile.Path, oldEncoding); err != nil {
			return "", err
		}
	}
	return strings.Join(warnings, ". "), nil
}

// isPassing reports whether the replay verifies against the maps on disk.
func (r *storedReplay) isPassing() bool {
	level, err := r.buildLevel(nil)
	if err == nil {
		_, err = r.Verify(level)
	}
	return err == nil
}

// buildLevel returns the replay's level, with overrides in place of the maps on disk.
func (r *storedReplay) buildLevel(overrides map[string]*mapfile.File) (game.Level, error) {
	file := overrides[r.levelPath]
	if file == nil {
		var err error
		file, err = r.pack.LoadMap(r.levelPath)
		if err != nil {
			return game.Level{}, err
		}
	}
	return workspace.Snapshot{FilesByPath: overrides}.BuildLevel(file, nil)
}

// followMove points a replay of the moved map at its new path. If the replay's file is named
// after the map, it gets the new name too.
func (r *storedReplay) followMove(move fileMove) {
	if !r.pack.IsSameFile(r.levelPath, move.oldPath) {
		return
	}
	r.levelPath = move.newPath
	r.Level = document.FormatReference(r.replayPath, move.newPath)
	getPrefix := func(mapPath string) string { return strings.TrimSuffix(path.Base(mapPath), path.Ext(mapPath)) + "." }
	if suffix, found := strings.CutPrefix(path.Base(r.replayPath), getPrefix(move.oldPath)); found {
		r.replayPath = path.Join(path.Dir(r.replayPath), getPrefix(move.newPath)+suffix)
	}
}

// updateDigests records the replay again in the pack as it is after move. A digest covers the
// path of the current map, unless that is the first map of the game.
func (r *storedReplay) updateDigests(move fileMove, updatedMaps map[string]*mapfile.File) error {
	level, err := r.buildLevel(updatedMaps)
	if err != nil {
		return err
	}
	resolve := level.Resolve
	level.Resolve = func(sourcePath, reference string) (string, error) {
		resolved, err := resolve(sourcePath, reference)
		if resolved == move.oldPath { // the file is still on disk at this point
			return "", fmt.Errorf("there is no file %q", resolved)
		}
		return resolved, err
	}
	level.Params = r.Params
	recorded, err := replay.Record(level, r.Seed, r.Moves)
	if err != nil {
		return err
	}
	if r.Status != "" && recorded.Status != r.Status {
		return fmt.Errorf("its game ends as %s, expected %s", recorded.Status, r.Status)
	}
	if len(r.Digests) > 0 {
		r.Digests = recorded.Digests
	}
	return nil
}

// addToPlan adds the changes to the replay's file, which is at oldPath and was decoded from
// the equivalent of oldEncoding. The file keeps its comments and formatting.
func (r *storedReplay) addToPlan(plan *filePlan, oldPath string, oldEncoding []byte) error {
	if r.replayPath != oldPath {
		plan.moves = append(plan.moves, fileMove{oldPath, r.replayPath})
	}
	newEncoding := r.Encode()
	if bytes.Equal(newEncoding, oldEncoding) {
		return nil
	}
	source, err := r.pack.ReadFile(oldPath)
	if err != nil {
		return err
	}
	content, err := yamldoc.ApplyChange(r.pack.DisplayPath(oldPath), source, oldEncoding, newEncoding)
	if err != nil {
		return err
	}
	if replay.IsGenerated(string(source)) { // so that solve --save may still replace it
		content = replay.MarkGenerated(content)
	}
	return plan.addWrite(oldPath, r.replayPath, content)
}
