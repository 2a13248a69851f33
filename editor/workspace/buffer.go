package workspace

import (
	"bytes"

	"tilery/editor/document"
	"tilery/internal/filewatch"
	"tilery/tilemap"
	"tilery/tilemap/mapfile"
)

// Buffer is a document together with the state of its file. A buffer that was loaded for a
// pack-wide operation has no tab unless that operation changes it.
type Buffer struct {
	*document.Document

	// PlaytestParams override the params of the map in playtests, and are never saved. A nil value unsets a param.
	PlaytestParams map[string]any

	workspace *Workspace
	hasTab    bool
	fileKey   string
	// diskContent is the file as the editor last read or wrote it, or nil if there was none.
	diskContent []byte
	// removedContent is what diskContent was when the file was last removed from outside.
	removedContent []byte
	// divergence is nil unless the map is based on another version of the file than diskContent,
	// as after a recovery over a changed file, or the undo of a merge.
	divergence *divergence
	// rewrittenContent is what a refactoring has written to the file. See RecordRewrite.
	rewrittenContent []byte
	fileWatcher      filewatch.File
	rulesWatcher     filewatch.Set
	// requiredModules is cached, because finding it reads the Lua files.
	requiredModules []string
	// sharedDefinitions is the map's tileset file as it was last seen.
	sharedDefinitions tilemap.Definitions
	log               logState
}

// NewBuffer returns a clean buffer for file, with no tab. diskContent is the content of the
// file on disk, or nil if there is none.
func (w *Workspace) NewBuffer(file *mapfile.File, diskContent []byte) *Buffer {
	return w.newBufferWithKey(file, diskContent, computeFileKey(file.Pack, file.Path))
}

func (w *Workspace) newBufferWithKey(file *mapfile.File, diskContent []byte, fileKey string) *Buffer {
	buffer := &Buffer{workspace: w, fileKey: fileKey, diskContent: diskContent, sharedDefinitions: file.Map.Tileset().SharedDefinitions()}
	buffer.Document = document.New(file, document.Hooks{
		BeforeEdit:     w.config.BeforeEdit,
		ReportProgress: w.reportEditProgress,
		AfterChange: func(change document.Change) {
			w.revision++
			buffer.logChange(change)
		},
	})
	buffer.restartLog()
	return buffer
}

// HasTab reports whether the buffer is open.
func (b *Buffer) HasTab() bool { return b.hasTab }

// HasFile reports whether the map exists as a file in a directory.
func (b *Buffer) HasFile() bool { return b.diskContent != nil }

// IsNew reports whether the map has a path that can be saved to, and no file there yet.
func (b *Buffer) IsNew() bool { return !b.HasFile() && b.File.OSPath() != "" }

// DiskContent returns the file as the editor last read or wrote it, or nil. Do not modify it.
func (b *Buffer) DiskContent() []byte { return b.diskContent }

// IsInPack reports whether the map belongs to pack.
func (b *Buffer) IsInPack(pack *mapfile.Pack) bool { return isSamePack(b.File.Pack, pack) }

// RecordRename records that the map's file has been renamed to name, within its pack.
func (b *Buffer) RecordRename(name string) {
	b.File.Path = name
	b.bindToPath()
	b.notifyOpened()
}

// RecordSave records that the file contains content, which is the map's current version.
func (b *Buffer) RecordSave(content []byte) {
	b.diskContent = content
	b.fileWatcher = filewatch.File{}
	b.MarkSaved()
	b.clearLog()
	b.workspace.revision++
}

// RecordRewrite records that a refactoring changed the file from before to after, so that the
// change is not reported as an external one. It takes effect when the transaction, undo or
// redo ends, by which time the map in memory has the corresponding change.
func (b *Buffer) RecordRewrite(before, after []byte) {
	if bytes.Equal(b.diskContent, before) {
		b.rewrittenContent = after
	}
}

// syncDiskState applies RecordRewrite. A clean map that differs from the rewritten file is
// left to be reloaded, as after any external change.
func (b *Buffer) syncDiskState() {
	content := b.rewrittenContent
	if content == nil {
		return
	}
	b.rewrittenContent = nil
	encoded, _ := b.File.Encode() // after an error, the map counts as different
	switch {
	case bytes.Equal(encoded, content):
		b.RecordSave(content)
	case b.IsDirty() && !bytes.Equal(b.diskContent, content):
		b.markUnsaved(content)
	}
}

// markUnsaved records that the file contains diskContent, which is no version of the map.
func (b *Buffer) markUnsaved(diskContent []byte) {
	b.diskContent = diskContent
	b.SavedVersion = document.NoVersion
	b.logSnapshot()
}

// bindToPath updates the state that depends on the map's path.
func (b *Buffer) bindToPath() {
	b.fileKey = computeFileKey(b.File.Pack, b.File.Path)
	b.fileWatcher = filewatch.File{}
	b.restartLog()
}

func (b *Buffer) notifyOpened() {
	if onOpen := b.workspace.config.OnOpen; onOpen != nil && b.HasFile() {
		onOpen(b.File.OSPath())
	}
}
