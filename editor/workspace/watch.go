package workspace

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"tilery/editor/document"
	"tilery/internal/filewatch"
	"tilery/script"
	"tilery/tilemap"
)

// PollFile checks whether the map's file has changed on disk, and reloads a clean map. For a
// dirty map it returns a [*ConflictError]. If the file has been removed, the map becomes dirty
// and an error says so. Each change is reported once.
func (b *Buffer) PollFile() (isReloaded bool, err error) {
	change := b.fileWatcher.Poll(b.File.OSPath())
	if change == filewatch.Removed && b.HasFile() {
		b.removedContent = b.diskContent
		b.markUnsaved(nil)
		return false, fmt.Errorf("%s is no longer on disk; save to keep it", b.Name())
	}
	if change != filewatch.Modified {
		return false, nil
	}
	content, isChanged, err := b.readExternalChange()
	switch {
	case err != nil && !errors.Is(err, fs.ErrNotExist):
		return false, wrapReloadError(err)
	case !isChanged:
		return false, nil
	case b.IsDirty():
		return false, &ConflictError{b, content}
	}
	err = b.reloadContent(content)
	return err == nil, err
}

// readExternalChange reads the map's file, and reports whether it differs from diskContent.
func (b *Buffer) readExternalChange() (content []byte, isChanged bool, err error) {
	content, info, err := readMapFile(b.File.OSPath())
	if info != nil {
		b.fileWatcher.Reset(info)
	}
	return content, err == nil && !bytes.Equal(content, b.diskContent), err
}

// reloadContent replaces the map with content, which is what its file contains, as an undo step.
func (b *Buffer) reloadContent(content []byte) error {
	file, err := b.File.Pack.DecodeMap(b.File.Path, content)
	if err != nil {
		return wrapReloadError(err)
	}
	b.diskContent = content
	b.ReloadFile(file)
	return nil
}

func wrapReloadError(err error) error {
	return fmt.Errorf("changed on disk, but cannot be read: %w", err)
}

// PollTileset applies a change of the map's tileset file, as an undo step. It returns how many
// tiles and sheets in use the file has lost, which have become local definitions of the map.
// If both are 0, a clean map stays clean.
func (b *Buffer) PollTileset() (lostTileCount, lostSheetCount int, err error) {
	shared, err := b.File.Pack.DefinitionsFor(b.File.Path, b.Map().Info())
	if err != nil {
		b.workspace.revision++ // the next check reports the error
		return 0, 0, err
	}
	isAlreadySeen := isSameDefinitions(shared, b.sharedDefinitions)
	b.sharedDefinitions = shared
	if isAlreadySeen || isSameDefinitions(shared, b.Map().Tileset().SharedDefinitions()) {
		return 0, 0, nil
	}
	wasClean, oldLocal := !b.IsDirty(), b.Map().Tileset().LocalDefinitions()
	err = b.EditMap("reload the tileset", func() error { return document.ReloadSharedTiles(b.File) })
	if errors.Is(err, context.Canceled) {
		b.sharedDefinitions = b.Map().Tileset().SharedDefinitions() // so that the next poll tries again
	}
	b.workspace.revision++
	local := b.Map().Tileset().LocalDefinitions()
	lostTileCount, lostSheetCount = len(local.Tiles)-len(oldLocal.Tiles), len(local.Sheets)-len(oldLocal.Sheets)
	if wasClean && lostTileCount == 0 && lostSheetCount == 0 {
		b.MarkSaved()
		b.clearLog()
	}
	return lostTileCount, lostSheetCount, err
}

// SyncSharedTiles marks the current content of the map's tileset file as seen, so that
// [Buffer.PollTileset] does not apply a change that the editor itself has made.
func (b *Buffer) SyncSharedTiles() {
	b.sharedDefinitions, _ = b.File.Pack.DefinitionsFor(b.File.Path, b.Map().Info()) // PollTileset reports an error
}

// isSameDefinitions compares identity. A pack returns the same slices until its tileset file changes.
func isSameDefinitions(a, b tilemap.Definitions) bool {
	return isSameSlice(a.Tiles, b.Tiles) && isSameSlice(a.Sheets, b.Sheets) && isSameSlice(a.TerrainSets, b.TerrainSets) && a.CellSize == b.CellSize
}

func isSameSlice[T any](a, b []T) bool {
	return len(a) == len(b) && (len(a) == 0 || &a[0] == &b[0])
}

// PollRules advances the workspace's revision if a Lua file of the map's rules has changed.
func (b *Buffer) PollRules() {
	if b.pollRulesFiles() {
		b.watchRulesFiles()
		b.workspace.revision++
	}
}

// watchRulesFiles finds the modules that the rules require, and records the state of all Lua files.
func (b *Buffer) watchRulesFiles() {
	b.requiredModules = script.ListLuaFiles(b.File)
	b.pollRulesFiles()
}

func (b *Buffer) pollRulesFiles() (isChanged bool) {
	var osPaths []string
	for _, name := range slices.Concat(script.ListRulesetFiles(b.File), b.requiredModules) {
		osPaths = append(osPaths, b.File.Pack.OSPath(name))
	}
	return b.rulesWatcher.Poll(osPaths)
}
