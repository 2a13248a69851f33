package workspace

import (
	"fmt"

	"tilery/editor/document"
	"tilery/editor/recovery"
	"tilery/tilemap"
)

// maxRectsPerLayer is the number of changed rectangles above which it is cheaper to log their union.
const maxRectsPerLayer = 256

// logState is a buffer's recovery log.
type logState struct {
	writer *recovery.Log // nil if nothing is logged
	// isActive is true while the log holds the buffer's unsaved edits.
	isActive bool
	// hasGaps is true from a failed write until the next snapshot.
	hasGaps bool
}

// restartLog replaces the buffer's log with one for its current path.
func (b *Buffer) restartLog() {
	store := b.workspace.store
	if store == nil {
		return
	}
	oldLog := b.log
	b.log = logState{writer: store.NewLog(getLocation(b.File.Pack, b.File.Path))}
	if b.IsDirty() {
		b.logSnapshot()
	}
	if oldLog.isActive { // the store writes in order, so the edits are always in one log or the other
		oldLog.writer.Clear()
	}
}

func (b *Buffer) clearLog() {
	if b.log.isActive {
		b.log.writer.Clear()
		b.log.isActive = false
	}
}

// logChange brings the log up to date after change.
func (b *Buffer) logChange(change document.Change) {
	switch {
	case b.log.writer == nil:
	case !b.IsDirty():
		b.clearLog()
	case !b.logPatches(change):
		b.logSnapshot()
	}
}

// logPatches appends the cells of change to the log. It returns false if a snapshot is needed instead.
func (b *Buffer) logPatches(change document.Change) bool {
	if b.log.hasGaps || !b.log.isActive && !b.HasFile() {
		return false
	}
	rectsByLayer, affectsOnlyCells := collectChangedRects(change)
	if !affectsOnlyCells {
		return false
	}
	if !b.log.isActive { // the map was clean, so its file can serve as the snapshot
		savedContent := b.diskContent
		b.log.writer.WriteSnapshot(b.getBaseContent(), func() ([]byte, error) { return savedContent, nil })
		b.log.isActive = true
	}
	for layer, rects := range rectsByLayer {
		for _, rect := range rects {
			if !b.log.writer.AppendPatch(layer, rect) {
				return false
			}
		}
	}
	return true
}

func collectChangedRects(change document.Change) (rectsByLayer map[*tilemap.Layer][]tilemap.Rect, affectsOnlyCells bool) {
	rectsByLayer = map[*tilemap.Layer][]tilemap.Rect{}
	affectsOnlyCells = change.VisitCells(func(layer *tilemap.Layer, rect tilemap.Rect) {
		rects := rectsByLayer[layer]
		if len(rects) == maxRectsPerLayer {
			for _, other := range rects {
				rect = rect.Union(other)
			}
			rects = rects[:0]
		}
		rectsByLayer[layer] = append(rects, rect)
	})
	return rectsByLayer, affectsOnlyCells
}

// logSnapshot replaces the log's content with the whole map.
func (b *Buffer) logSnapshot() {
	if b.log.writer == nil {
		return
	}
	b.log.writer.WriteSnapshot(b.getBaseContent(), b.File.WithMap(b.Map().Clone()).Encode)
	b.log.isActive, b.log.hasGaps = true, false
}

// TakeLogError returns a failure to write the buffer's recovery log, once.
func (b *Buffer) TakeLogError() error {
	if b.log.writer == nil {
		return nil
	}
	if err := b.log.writer.TakeError(); err != nil {
		b.log.hasGaps = true
		return fmt.Errorf("unsaved work cannot be kept for recovery, so save often: %w", err)
	}
	return nil
}

// DiscardLogs removes the recovery logs of all open maps, so that their unsaved edits end with the session.
func (w *Workspace) DiscardLogs() {
	for _, buffer := range w.buffers {
		buffer.clearLog()
	}
}
