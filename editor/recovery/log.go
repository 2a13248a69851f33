package recovery

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"sync/atomic"

	"github.com/zeebo/xxh3"

	"tilery/internal/safefile"
	"tilery/tilemap"
)

// formatVersion is the version of the log format that is written, and the newest that is read.
const formatVersion = 2

// header is the first line of a log, in JSON. The snapshot follows it, then the base, and then
// one line of JSON for each patch.
type header struct {
	Version      int    `json:"version"`
	MapPath      string `json:"path"`
	SnapshotSize int    `json:"bytes"`
	// BaseChecksum identifies the content of the map's file that the edits are based on.
	// It is optional.
	BaseChecksum string `json:"base,omitempty"`
	// BaseSize is 0 if the log has no copy of that content, as when it is equal to the snapshot.
	BaseSize int `json:"base_bytes,omitempty"`
}

// computeChecksum must be fast: it runs on the whole file at the first edit after each save.
func computeChecksum(data []byte) string { return fmt.Sprintf("%x", xxh3.Hash128(data).Bytes()) }

// Log records the unsaved edits of one map. Its methods do not block: the store writes
// in the background.
type Log struct {
	store            *Store
	logPath, mapPath string
	pendingWrites    []func() error // guarded by store.mutex
	writeErr         atomic.Pointer[error]
}

// WriteSnapshot replaces the content of the log with the map text that encode returns.
// encode is called on another goroutine. base is the content of the map's file that the
// edits are based on, or nil if there is no such content.
func (l *Log) WriteSnapshot(base []byte, encode func() ([]byte, error)) {
	l.store.enqueueWrite(l, true, func() error {
		snapshot, err := encode()
		if err != nil {
			return err
		}
		storedBase := base
		if bytes.Equal(base, snapshot) {
			storedBase = nil
		}
		headerLine, err := json.Marshal(header{formatVersion, l.mapPath, len(snapshot), computeChecksum(base), len(storedBase)})
		if err != nil {
			return err
		}
		if err := l.store.registerLogFile(l); err != nil {
			return err
		}
		content := io.MultiReader(bytes.NewReader(append(headerLine, '\n')), bytes.NewReader(snapshot), bytes.NewReader(storedBase))
		return safefile.WriteFrom(l.logPath, content)
	})
}

// AppendPatch records the current content of rect in layer. The log must have a snapshot.
// It returns false, and records nothing, if the caller must write a new snapshot instead.
func (l *Log) AppendPatch(layer *tilemap.Layer, rect tilemap.Rect) bool {
	captured := capturePatch(layer, rect)
	if captured == nil {
		return false
	}
	line, err := json.Marshal(captured)
	if err != nil { // JSON cannot represent an infinite number
		return false
	}
	l.store.enqueueWrite(l, false, func() error {
		file, err := os.OpenFile(l.logPath, os.O_WRONLY|os.O_APPEND, 0)
		if err != nil {
			return err
		}
		_, err = file.Write(append(line, '\n'))
		return errors.Join(err, file.Close())
	})
	return true
}

// Clear removes the log's file. Call it when the map has no unsaved edits.
func (l *Log) Clear() {
	l.store.enqueueWrite(l, true, func() error {
		l.store.removeLogFile(l)
		return nil
	})
}

// TakeError returns the last write error since the previous call, or nil.
func (l *Log) TakeError() error {
	if err := l.writeErr.Swap(nil); err != nil {
		return *err
	}
	return nil
}
