// Package refactor makes the edits that span several files of a pack: renaming a map or a
// cell, linking cells, replacing a tile, sharing a tile, and changing the level list. Each is
// one undo step, and either completes or changes nothing.
//
// It never prompts or sets a status message: functions return results and errors.
// It must not import the tools, dialog or command packages.
package refactor

import (
	"errors"
	"fmt"
	"slices"

	"tilery/editor/document"
	"tilery/editor/workspace"
	"tilery/internal/safefile"
	"tilery/tilemap/mapfile"
)

// LevelPosition is where a map is in its pack's level list.
type LevelPosition struct {
	// Number counts from 1. It is 0 for a map that is not listed.
	Number     int
	LevelCount int
}

// MoveLevel swaps the current map with the level that is offset entries after it.
func MoveLevel(ws *workspace.Workspace, offset int) (LevelPosition, error) {
	file := ws.Current().File
	change, err := newLevelListChange(ws, file)
	if err != nil {
		return LevelPosition{}, err
	}
	levels := change.newLevels
	index := slices.Index(levels, file.Path)
	newIndex := index + offset
	switch {
	case index < 0:
		return LevelPosition{}, errors.New("this map is not one of the pack's levels; :level-list makes it one")
	case newIndex < 0 || newIndex >= len(levels):
		return LevelPosition{}, fmt.Errorf("this is level %d of %d already", index+1, len(levels))
	}
	levels[index], levels[newIndex] = levels[newIndex], levels[index]
	return LevelPosition{newIndex + 1, len(levels)}, runSideEffect(ws, "move level", ws.Current(), change.toggleChange)
}

// ToggleLevel appends the current map to the level list, or removes it from the list.
func ToggleLevel(ws *workspace.Workspace) (LevelPosition, error) {
	buffer := ws.Current()
	name := buffer.File.Path
	change, err := newLevelListChange(ws, buffer.File)
	switch {
	case err != nil:
		return LevelPosition{}, err
	case !buffer.HasFile():
		return LevelPosition{}, errors.New("save the map first")
	case slices.Equal(change.newLevels, []string{name}):
		return LevelPosition{}, fmt.Errorf("%s is the only level", name)
	}
	if index := slices.IndexFunc(change.newLevels, func(level string) bool { return change.pack.IsSameFile(level, name) }); index >= 0 {
		change.newLevels = slices.Delete(change.newLevels, index, index+1)
	} else {
		change.newLevels = append(change.newLevels, name)
	}
	position := LevelPosition{slices.Index(change.newLevels, name) + 1, len(change.newLevels)}
	return position, runSideEffect(ws, "list level", buffer, change.toggleChange)
}

// runSideEffect applies sideEffect as an undo step of buffer.
func runSideEffect(ws *workspace.Workspace, label string, buffer *workspace.Buffer, sideEffect document.SideEffect) error {
	return ws.RunTransaction(label, func(tx *workspace.Transaction) error {
		_, err := tx.ApplySideEffect(buffer, sideEffect)
		return err
	})
}

// levelListChange is a reversible change to the level list in pack.yaml. For a standalone map
// it creates that file. Reverting it then removes the file, if nothing else has changed it.
type levelListChange struct {
	ws   *workspace.Workspace
	pack *mapfile.Pack
	// mapName is a map of the pack, by whose path the pack is reloaded.
	mapName              string
	oldLevels, newLevels []string
	// createdManifest is the content of the pack.yaml that the change created, or nil.
	createdManifest []byte
	// stagedPack is the pack as it is after the staged change.
	stagedPack *mapfile.Pack
}

// newLevelListChange returns a change to the pack of file. The caller modifies newLevels, which
// is a copy of the list on disk.
func newLevelListChange(ws *workspace.Workspace, file *mapfile.File) (*levelListChange, error) {
	pack, err := workspace.ReloadPack(file.Pack, file.Path)
	if err != nil {
		return nil, err
	}
	if pack.Dir == "" {
		return nil, workspace.ErrReadOnlyPack
	}
	return &levelListChange{ws: ws, pack: pack, mapName: file.Path, oldLevels: pack.Levels, newLevels: slices.Clone(pack.Levels)}, nil
}

// stageChange adds the change to batch. After the commit, call finishChange.
func (c *levelListChange) stageChange(batch *safefile.Batch) error {
	pack, err := workspace.ReloadPack(c.pack, c.mapName)
	if err != nil {
		return err
	}
	if !slices.Equal(pack.Levels, c.oldLevels) {
		return &document.ObsoleteError{Reason: "the level list has changed since, and is left as it is"}
	}
	manifestPath := pack.OSPath(mapfile.ManifestName)
	if c.createdManifest != nil && workspace.HasFileContent(manifestPath, c.createdManifest) {
		batch.Remove(manifestPath)
		c.stagedPack = c.pack // the standalone pack that the change began with
		return nil
	}
	pack.Levels = c.newLevels
	c.stagedPack, err = pack.StageSave(batch)
	if err == nil && pack.Standalone {
		c.createdManifest, err = c.stagedPack.Encode()
	}
	return err
}

// finishChange updates the open maps, and makes the next stageChange revert the change.
func (c *levelListChange) finishChange() {
	c.oldLevels, c.newLevels = c.newLevels, c.oldLevels
	c.ws.SetPack(c.stagedPack)
}

// toggleChange is a [document.SideEffect].
func (c *levelListChange) toggleChange() (note string, err error) {
	if err := c.commitWith(new(safefile.Batch)); err != nil {
		return "", err
	}
	c.finishChange()
	return "", nil
}

// commitWith commits the change together with the other changes in batch.
func (c *levelListChange) commitWith(batch *safefile.Batch) error {
	if err := c.stageChange(batch); err != nil {
		return err
	}
	return batch.Commit()
}
