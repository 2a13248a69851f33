package workspace

import (
	"fmt"
	"path/filepath"

	"tilery/editor/recovery"
	"tilery/tilemap/mapfile"
)

// DraftLog keeps a draft for crash recovery. A draft is work that belongs to a map and is not
// yet a part of it, such as a sprite in the pixel editor.
type DraftLog struct {
	workspace *Workspace
	store     *recovery.Store // nil if nothing is logged
	log       *recovery.Log
}

// newDraftStore returns nil if nothing is logged. Drafts have their own directory, so that none is taken for a map.
func (w *Workspace) newDraftStore() *recovery.Store {
	if w.config.RecoveryDirectory == "" {
		return nil
	}
	return recovery.NewStore(filepath.Join(w.config.RecoveryDirectory, "drafts"))
}

// NewDraftLog returns an empty log for a draft of the map of buffer. The caller must close it.
func (w *Workspace) NewDraftLog(buffer *Buffer) *DraftLog {
	draftLog := &DraftLog{workspace: w, store: w.newDraftStore()}
	if draftLog.store != nil {
		draftLog.log = draftLog.store.NewLog(getLocation(buffer.File.Pack, buffer.File.Path))
	}
	return draftLog
}

// WriteDraft replaces the draft with the result of encode, which is called on another goroutine.
func (l *DraftLog) WriteDraft(encode func() ([]byte, error)) {
	if l.store != nil {
		l.log.WriteSnapshot(nil, encode)
	}
}

// RemoveDraft first waits for the logs of the maps, because the draft may just have become an edit of one.
func (l *DraftLog) RemoveDraft() {
	if l.store != nil {
		l.workspace.store.Flush()
		l.log.Clear()
	}
}

// Flush waits until the draft is written.
func (l *DraftLog) Flush() {
	if l.store != nil {
		l.store.Flush()
	}
}

// TakeError returns a failure to write the draft, once.
func (l *DraftLog) TakeError() error {
	if l.store == nil {
		return nil
	}
	if err := l.log.TakeError(); err != nil {
		return fmt.Errorf("unsaved work cannot be kept for recovery, so save often: %w", err)
	}
	return nil
}

// Close waits until the draft is written. A draft that has not been removed becomes recoverable.
func (l *DraftLog) Close() {
	if l.store != nil {
		l.store.Close()
	}
}

// OrphanDraft is a draft that an earlier session left behind.
type OrphanDraft struct {
	recovery.Orphan
	// MapName is the path of its map within the pack.
	MapName string
}

// FindOrphanDrafts returns the drafts of the maps of pack, newest first.
func (w *Workspace) FindOrphanDrafts(pack *mapfile.Pack) []OrphanDraft {
	store := w.newDraftStore()
	if store == nil {
		return nil
	}
	var drafts []OrphanDraft
	for _, orphan := range store.ListOrphans() {
		if name, found := findNameInPack(pack, orphan.MapPath); found {
			drafts = append(drafts, OrphanDraft{orphan, name})
		}
	}
	return drafts
}

// LoadDraftMap returns the buffer of the map of draft, a draft of pack. If that map was never saved, it is a new map.
func (w *Workspace) LoadDraftMap(pack *mapfile.Pack, draft OrphanDraft) (*Buffer, error) {
	if isFileMissing(pack, draft.MapName) {
		return w.getNewMapBuffer(pack.DisplayPath(draft.MapName))
	}
	return w.getBuffer(pack, draft.MapName)
}
