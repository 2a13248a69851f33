package workspace

import (
	"bytes"

	"tilery/editor/document"
	"tilery/tilemap/mapfile"
)

// divergence records that a map lacks changes that its file has. Saving it gives a [*ConflictError].
type divergence struct {
	// baseContent is the last version of the file that both have in common, or nil if it is unknown.
	baseContent []byte
}

// getBaseContent returns the file content that the unsaved edits are based on, or nil if it is unknown.
func (b *Buffer) getBaseContent() []byte {
	switch {
	case b.divergence != nil:
		return b.divergence.baseContent
	case b.HasFile():
		return b.diskContent
	}
	return b.removedContent
}

// replaceVersion is [document.Document.ReplaceFile] that also replaces the buffer's divergence
// with other, which may be nil. Undo restores both.
func (b *Buffer) replaceVersion(label string, file *mapfile.File, other *divergence) {
	b.SwapState(label, func() {
		file.Pack, file.Path = b.File.Pack, b.File.Path
		b.File, file = file, b.File
		b.divergence, other = other, b.divergence
	})
}

// acceptFileChanges replaces the map with that of file, which has the changes in fileContent, the
// version on disk. After an undo of that step, saving gives a [*ConflictError] again.
func (b *Buffer) acceptFileChanges(label string, file *mapfile.File, fileContent []byte) {
	b.divergence = &divergence{b.getBaseContent()}
	b.diskContent, b.SavedVersion = fileContent, document.NoVersion
	b.replaceVersion(label, file, nil)
}

// Merge is a map with both its unsaved edits and the changes to its file. In its conflicts,
// ours is the editor's version and theirs is the file's. It is valid until the map is edited.
type Merge struct {
	Buffer *Buffer

	file                       *mapfile.File
	fileContent, mergedContent []byte
}

// PlanMerge merges the two versions, and changes neither. It fails if the file or the result is not a valid map.
func (e *ConflictError) PlanMerge() (*Merge, error) {
	pack, name := e.Buffer.File.Pack, e.Buffer.File.Path
	bufferContent, err := e.Buffer.File.Encode()
	if err != nil {
		return nil, err
	}
	result, err := mapfile.MergeFiles(pack.DisplayPath(name), e.Buffer.getBaseContent(), bufferContent, e.FileContent)
	if err != nil {
		return nil, err
	}
	file, err := pack.DecodeMap(name, result.Data)
	if err != nil {
		return nil, err
	}
	return &Merge{e.Buffer, file, e.FileContent, result.Data}, nil
}

// ConflictCount returns the number of conflicts that the merged map has.
func (m *Merge) ConflictCount() int { return len(m.file.Map.Conflicts()) }

// ApplyToBuffer replaces the map with the merged one, as an undo step, and writes nothing.
func (m *Merge) ApplyToBuffer() {
	m.Buffer.acceptFileChanges("merge", m.file, m.fileContent)
	if bytes.Equal(m.mergedContent, m.fileContent) {
		m.Buffer.RecordSave(m.fileContent)
	}
}
