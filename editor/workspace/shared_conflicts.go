package workspace

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"tilery/editor/document"
	"tilery/tilemap"
	"tilery/tilemap/mapfile"
)

// FileConflicts is the unresolved merge conflicts of one file.
type FileConflicts struct {
	// Path is within the pack.
	Path      string
	Conflicts []tilemap.Conflict

	content []byte // what the file contained when Conflicts was read
}

// ListSharedConflicts returns the conflicts in the tileset files and the pack.yaml of the map.
// It skips a file that cannot be read, which the check reports.
func (b *Buffer) ListSharedConflicts() (files []FileConflicts) {
	pack := b.File.Pack
	names, _ := pack.ListTilesetFiles(b.File.Path, b.Map().Info())
	if !pack.Standalone {
		names = append(names, mapfile.ManifestName)
	}
	for _, name := range names {
		if conflicts, _ := pack.ListConflicts(name); len(conflicts) > 0 {
			content, _ := pack.ReadFile(name)
			files = append(files, FileConflicts{name, conflicts, content})
		}
	}
	return files
}

// ListOtherMapConflicts returns the conflicts in the other maps of the current map's pack, with
// their unsaved edits. It skips a map that cannot be read. A standalone map has no other maps.
func (w *Workspace) ListOtherMapConflicts() (files []FileConflicts) {
	pack := w.current.File.Pack
	if pack.Standalone {
		return nil
	}
	names, _ := w.ListPackMaps()
	for _, name := range names {
		var conflicts []tilemap.Conflict
		if buffer := w.FindBuffer(pack, name); buffer == nil {
			conflicts, _ = pack.ListConflicts(name)
		} else if buffer != w.current {
			conflicts = buffer.Map().Conflicts()
		}
		if len(conflicts) > 0 {
			files = append(files, FileConflicts{Path: name, Conflicts: conflicts})
		}
	}
	return files
}

// ResolveSharedConflicts takes side for each conflict of file whose index satisfies isSelected.
// file is a result of [Buffer.ListSharedConflicts] for the current map. The file is written at
// once, as an undo step of that map. It fails if side removes something that a saved map needs.
func (w *Workspace) ResolveSharedConflicts(file FileConflicts, side tilemap.Side, isSelected func(index int) bool) error {
	buffer := w.current
	pack := buffer.File.Pack
	if pack.Dir == "" {
		return ErrReadOnlyPack
	}
	resolvedContent, err := mapfile.ResolveConflicts(pack.DisplayPath(file.Path), file.content, side, isSelected)
	if err != nil {
		return err
	}
	var dependentMaps []string
	for index, conflict := range file.Conflicts {
		if isSelected(index) && conflict.Sides[side].Value == nil {
			dependentMaps = listLoadableMaps(pack)
			break
		}
	}
	change := &sharedFileChange{buffer, file.Path, file.content, resolvedContent}
	wasClean := !buffer.IsDirty()
	oldMapContent, _ := buffer.File.Encode() // saving reports an error
	err = w.RunTransaction(fmt.Sprintf("take %s in %s", side, file.Path), func(tx *Transaction) error {
		if _, err := tx.ApplySideEffect(buffer, change.toggleContent); err != nil {
			return err
		}
		for _, name := range dependentMaps {
			if _, _, err := ReadMap(buffer.File.Pack, name); err != nil {
				return fmt.Errorf("cannot take %s, because %s would not load; first repaint and save it: %w", side, name, err)
			}
		}
		return tx.EditMap(buffer, func() error { return document.ReloadSharedTiles(buffer.File) })
	})
	// The map's text changes if it has had to copy a tile that the tileset has lost.
	if mapContent, _ := buffer.File.Encode(); wasClean && bytes.Equal(mapContent, oldMapContent) {
		buffer.MarkSaved()
		buffer.clearLog()
	}
	return err
}

// listLoadableMaps returns the paths of the maps of pack whose files are valid.
func listLoadableMaps(pack *mapfile.Pack) []string {
	names, _ := pack.ListMaps() // the maps of an unreadable directory are not loadable
	return slices.DeleteFunc(names, func(name string) bool {
		_, _, err := ReadMap(pack, name)
		return err != nil
	})
}

// sharedFileChange is a reversible change to a tileset file or the pack.yaml of the map of buffer.
type sharedFileChange struct {
	buffer                 *Buffer
	name                   string
	oldContent, newContent []byte
}

// toggleContent is a [document.SideEffect]. The buffer must be the current one.
func (c *sharedFileChange) toggleContent() (note string, err error) {
	pack := c.buffer.File.Pack
	if !HasFileContent(pack.OSPath(c.name), c.oldContent) {
		return "", &document.ObsoleteError{Reason: c.name + " has changed since, and is left as it is"}
	}
	if err := pack.WriteFile(c.name, c.newContent); err != nil {
		return "", err
	}
	if err := c.buffer.workspace.ReloadCurrentPack(); err != nil {
		return "", errors.Join(err, pack.WriteFile(c.name, c.oldContent))
	}
	c.oldContent, c.newContent = c.newContent, c.oldContent
	c.buffer.SyncSharedTiles()
	return "", nil
}
