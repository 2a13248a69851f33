package workspace

import (
	"tilery/game"
	"tilery/script"
	"tilery/tilemap"
	"tilery/tilemap/mapfile"
)

// Snapshot is a copy of one map and of the unsaved maps of its pack. It shares no mutable
// state with the workspace, so another goroutine may use it.
type Snapshot struct {
	File *mapfile.File
	// FilesByPath holds File and the other copies, by path within the pack.
	FilesByPath map[string]*mapfile.File
}

// TakeSnapshot copies the map of buffer and the unsaved maps of its pack.
func (w *Workspace) TakeSnapshot(buffer *Buffer) Snapshot {
	filesByPath := map[string]*mapfile.File{}
	for _, included := range w.listSnapshotBuffers(buffer) {
		filesByPath[included.File.Path] = included.File.WithMap(included.Map().Clone())
	}
	return Snapshot{filesByPath[buffer.File.Path], filesByPath}
}

// CountSnapshotCells returns the total area of the maps that a snapshot of buffer would copy.
func (w *Workspace) CountSnapshotCells(buffer *Buffer) int {
	cellCount := 0
	for _, included := range w.listSnapshotBuffers(buffer) {
		size := included.Map().Size()
		cellCount += size.X * size.Y
	}
	return cellCount
}

func (w *Workspace) listSnapshotBuffers(buffer *Buffer) []*Buffer {
	buffers := []*Buffer{buffer}
	for _, other := range w.buffers {
		if other != buffer && (other.IsDirty() || !other.HasFile()) && other.IsInPack(buffer.File.Pack) {
			buffers = append(buffers, other)
		}
	}
	return buffers
}

// BuildLevel returns a level that starts on file and uses the snapshot's maps in place of their
// files. printLine receives the output of scripts, and may be nil.
func (s Snapshot) BuildLevel(file *mapfile.File, printLine func(string)) (game.Level, error) {
	return script.NewLevel(file, script.Options{Print: printLine, Open: func(path string) *tilemap.Map {
		if copied := s.FilesByPath[path]; copied != nil {
			return copied.Map
		}
		return nil
	}})
}
