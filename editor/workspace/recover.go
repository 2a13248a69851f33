package workspace

import (
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"tilery/editor/recovery"
	"tilery/tilemap/mapfile"
)

// Recoverable is the unsaved work on one map that earlier sessions left behind.
type Recoverable struct {
	Buffer *Buffer
	// Orphans holds a log for each of those sessions, newest first. It may be empty.
	Orphans []recovery.Orphan
}

// FindRecoverable returns the unsaved work on the map of buffer.
func (w *Workspace) FindRecoverable(buffer *Buffer) Recoverable {
	location := getLocation(buffer.File.Pack, buffer.File.Path)
	orphans := slices.DeleteFunc(w.listOrphans(), func(orphan recovery.Orphan) bool { return !orphan.BelongsTo(location) })
	return Recoverable{buffer, orphans}
}

// FindRecoverableInPack returns the unsaved work on the maps of pack that are not open, sorted
// by path. For a standalone map, it considers only the maps in its directory that were never saved.
func (w *Workspace) FindRecoverableInPack(pack *mapfile.Pack) []Recoverable {
	orphansByName := map[string][]recovery.Orphan{}
	for _, orphan := range w.listOrphans() {
		if name, found := findNameInPack(pack, orphan.MapPath); found {
			orphansByName[name] = append(orphansByName[name], orphan)
		}
	}
	var recoverables []Recoverable
	for _, name := range slices.Sorted(maps.Keys(orphansByName)) {
		var buffer *Buffer // stays nil for a map that cannot be loaded; opening that map reports the error
		if isFileMissing(pack, name) {
			buffer, _ = w.getNewMapBuffer(pack.DisplayPath(name))
		} else if !pack.Standalone {
			buffer, _ = w.getBuffer(pack, name)
		}
		if buffer != nil && !buffer.hasTab {
			recoverables = append(recoverables, Recoverable{buffer, orphansByName[name]})
		}
	}
	return recoverables
}

// findNameInPack returns the path within pack of the map at location, and whether pack contains it.
func findNameInPack(pack *mapfile.Pack, location string) (name string, found bool) {
	prefix := getLocation(pack, ".")
	if !strings.HasSuffix(prefix, string(filepath.Separator)) {
		prefix += string(filepath.Separator)
	}
	if len(location) <= len(prefix) || !strings.EqualFold(location[:len(prefix)], prefix) {
		return "", false
	}
	name = filepath.ToSlash(location[len(prefix):])
	isSameFile := recovery.Orphan{MapPath: location}.BelongsTo(getLocation(pack, name))
	return name, isSameFile && (!pack.Standalone || path.Dir(name) == ".")
}

func (w *Workspace) listOrphans() []recovery.Orphan {
	if w.store == nil {
		return nil
	}
	return w.store.ListOrphans()
}

// HasChangedSince reports whether the map's file may have changed since the edits of orphan began.
func (b *Buffer) HasChangedSince(orphan recovery.Orphan) bool {
	return len(b.diskContent) > 0 && !orphan.IsBasedOn(b.diskContent)
}

// RecoverEdits activates buffer and replaces its map with that of orphan, as an undo step. It does
// not write the map's file. If that file has changed since, it returns a [*ConflictError],
// and so does every save until the conflict is resolved.
func (w *Workspace) RecoverEdits(buffer *Buffer, orphan recovery.Orphan) error {
	file, err := orphan.LoadMap(buffer.File.Pack, buffer.File.Path)
	if err != nil {
		return err
	}
	w.ActivateBuffer(buffer)
	var recoveredDivergence *divergence
	if buffer.HasChangedSince(orphan) {
		recoveredDivergence = &divergence{orphan.ReadBase()}
	}
	buffer.replaceVersion("recover", file, recoveredDivergence)
	w.store.Flush() // the orphan may be removed only when the new log holds its edits
	if err := buffer.TakeLogError(); err != nil {
		return fmt.Errorf("recovered, but %w", err)
	}
	orphan.RemoveLog()
	if buffer.divergence != nil {
		return &ConflictError{buffer, buffer.diskContent}
	}
	return nil
}
