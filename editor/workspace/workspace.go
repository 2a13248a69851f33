// Package workspace manages the editor's open maps and their files: opening, saving,
// reloading, conflicts with external changes, crash recovery, and transactions that span
// several maps.
//
// It never prompts or sets a status message. Where the user must decide, it returns a typed
// error such as [*ConflictError]. It must not import the tools, refactor, dialog or command packages.
package workspace

import (
	"cmp"
	"slices"
	"strings"

	"tilery/editor/document"
	"tilery/editor/recovery"
	"tilery/internal/safefile"
	"tilery/tilemap/mapfile"
)

// Config connects a [Workspace] to its environment.
type Config struct {
	// RecoveryDirectory receives the logs of unsaved edits. If it is "", nothing is logged.
	RecoveryDirectory string
	// OnOpen, if not nil, receives the path of each map file that is opened, created or renamed.
	OnOpen func(osPath string)
	// BeforeEdit is called before any map is edited, reloaded or undone.
	BeforeEdit func()
	// OnActivate is called when another document becomes the current one.
	OnActivate func(*document.Document)
	// ReportProgress, if not nil, is called during edits, saves and visits of a pack's maps.
	ReportProgress document.ProgressFunc
}

// Workspace is the list of open maps, one of which is current. It is not safe for concurrent use.
type Workspace struct {
	config   Config
	store    *recovery.Store // nil if nothing is logged
	buffers  []*Buffer
	current  *Buffer
	revision int
	// isVisitingPack is set while the progress is that of a visit, and not of each map's edit.
	isVisitingPack bool
}

// New returns a workspace with no open map.
func New(config Config) *Workspace {
	w := &Workspace{config: config}
	if config.RecoveryDirectory != "" {
		w.store = recovery.NewStore(config.RecoveryDirectory)
	}
	return w
}

// Close waits for the recovery logs to be written. Unsaved edits stay in the recovery directory.
func (w *Workspace) Close() {
	if w.store != nil {
		w.store.Close()
	}
}

// Current returns the buffer that is being edited. It is nil until the first [Workspace.ActivateBuffer].
func (w *Workspace) Current() *Buffer { return w.current }

// Buffers returns the open buffers in tab order. Do not modify the slice.
func (w *Workspace) Buffers() []*Buffer { return w.buffers }

// Revision increases whenever a result that was computed from the open maps may have become stale.
func (w *Workspace) Revision() int { return w.revision }

// AdvanceRevision records a change that the workspace cannot observe, such as an edit of a script file.
func (w *Workspace) AdvanceRevision() { w.revision++ }

// FindBuffer returns the open buffer of the map name in pack, under any spelling of its path, or nil.
func (w *Workspace) FindBuffer(pack *mapfile.Pack, name string) *Buffer {
	return w.findBufferByKey(computeFileKey(pack, name))
}

func (w *Workspace) findBufferByKey(fileKey string) *Buffer {
	for _, buffer := range w.buffers {
		if buffer.fileKey == fileKey {
			return buffer
		}
	}
	return nil
}

// FindBufferOf returns the open buffer that holds doc, or nil.
func (w *Workspace) FindBufferOf(doc *document.Document) *Buffer {
	for _, buffer := range w.buffers {
		if buffer.Document == doc {
			return buffer
		}
	}
	return nil
}

// ActivateBuffer makes buffer the current one, and gives it a tab if it has none.
func (w *Workspace) ActivateBuffer(buffer *Buffer) {
	if buffer != w.current {
		w.current = buffer
		w.revision++
		w.config.OnActivate(buffer.Document)
	}
	if !buffer.hasTab {
		w.ensureTab(buffer)
		buffer.watchRulesFiles()
		buffer.notifyOpened()
	}
}

// GetAdjacentBuffer returns the buffer that is offset tabs after the current one, wrapping around.
func (w *Workspace) GetAdjacentBuffer(offset int) *Buffer {
	index := slices.Index(w.buffers, w.current) + offset
	return w.buffers[(index+len(w.buffers))%len(w.buffers)]
}

func (w *Workspace) ensureTab(buffer *Buffer) {
	if !buffer.hasTab {
		buffer.hasTab = true
		w.buffers = append(w.buffers, buffer)
	}
}

// CloseTab closes buffer, which must not be the current one, and discards its unsaved edits.
func (w *Workspace) CloseTab(buffer *Buffer) {
	buffer.clearLog()
	buffer.hasTab = false
	w.buffers = slices.DeleteFunc(w.buffers, func(other *Buffer) bool { return other == buffer })
	w.revision++
}

// SetPack gives the open maps in the directory of pack its new settings. Do not modify pack afterwards.
func (w *Workspace) SetPack(pack *mapfile.Pack) {
	for _, buffer := range w.buffers {
		if buffer.IsInPack(pack) {
			buffer.File.Pack = pack
			buffer.SyncSharedTiles()
		}
	}
	w.revision++
}

// ReloadCurrentPack reads the settings of the current map's pack again, for all of its open maps.
// A change of their tileset takes effect at the next [Buffer.PollTileset].
func (w *Workspace) ReloadCurrentPack() error {
	pack, err := ReloadPack(w.current.File.Pack, w.current.File.Path)
	if err != nil {
		return err
	}
	for _, buffer := range w.buffers {
		if buffer.IsInPack(pack) {
			buffer.File.Pack = pack
		}
	}
	w.revision++
	return nil
}

// getLocation returns the OS path of the file name in pack or, if pack is not a directory, its display name.
func getLocation(pack *mapfile.Pack, name string) string {
	return cmp.Or(pack.OSPath(name), pack.DisplayPath(name))
}

// computeFileKey returns a string that is equal for all spellings of the path of name in pack.
func computeFileKey(pack *mapfile.Pack, name string) string {
	if pack.Dir == "" {
		return pack.DisplayPath(name)
	}
	return safefile.PathKey(pack.OSPath(name))
}

// isSamePack reports whether a and b have the same root. It reads the disk only if the two
// paths differ in letter case alone.
func isSamePack(a, b *mapfile.Pack) bool {
	if a == b {
		return true
	}
	rootA, rootB := getLocation(a, "."), getLocation(b, ".")
	return rootA == rootB || strings.EqualFold(rootA, rootB) && computeFileKey(a, ".") == computeFileKey(b, ".")
}
