// Package store is the player's access to the disk: it implements [player.Store]
// with files and file locks, and locates levels and their source files.
// It does not import a front end or the editor.
package store

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/adrg/xdg"

	"tilery/game/replay"
	"tilery/player"
	"tilery/tilemap"
)

// directoryMode keeps a user's games private.
const directoryMode = 0o700

// Store keeps saved games, records and replays in a directory.
// Any number of processes may use one directory at once.
type Store struct{ directory string }

var _ player.Store = (*Store)(nil)

// New returns a store in directory, which is created at the first write.
func New(directory string) *Store { return &Store{directory: directory} }

// NewDefault returns the store in the user's state directory.
func NewDefault() *Store { return New(filepath.Join(xdg.StateHome, "tilery")) }

// SaveReplay implements [player.Store]. The returned name is a file path.
func (s *Store) SaveReplay(recording *replay.Replay, level string) (string, error) {
	directory := filepath.Join(s.directory, "replays")
	if err := os.MkdirAll(directory, directoryMode); err != nil {
		return "", err
	}
	return recording.SaveNumbered(directory, level)
}

// formatSlotName returns the file name for slot. Existing saves depend on it, so it must not change.
func formatSlotName(slot replay.Slot) string {
	return fmt.Sprintf("%016x", tilemap.HashString(slot.String()).Lo)
}
