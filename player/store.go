package player

import (
	"errors"

	"tilery/game/replay"
)

var (
	// ErrSaveLocked is the error of [Store.OpenSave] for a game that is open elsewhere.
	ErrSaveLocked = errors.New("the saved game is open in another window")
	// ErrDamaged is wrapped by the error for stored data that no version of Tilery could parse.
	ErrDamaged = errors.New("damaged")
)

// Store persists saved games, records and replays. Several controllers, in any
// number of processes, may share one. Package player/store implements it on disk.
type Store interface {
	// ListSaves returns the IDs of the saved games in slot, the most recently played first.
	ListSaves(slot replay.Slot) []string
	// OpenSave locks and reads a saved game. Its error may match [ErrSaveLocked],
	// [io/fs.ErrNotExist], or [ErrDamaged], after which the save is not listed again.
	OpenSave(id string) (SaveFile, *replay.SavedGame, error)
	// NewSave returns the file for a new game in slot. Nothing is stored before its first Write.
	NewSave(slot replay.Slot) SaveFile

	// ReadRecords returns the records of all slots.
	ReadRecords() (replay.Records, error)
	// UpdateRecord calls update with the record of slot, and stores the modified record, excluding
	// other writers meanwhile. If update returns a replay, that becomes the slot's best game.
	UpdateRecord(slot replay.Slot, update func(*replay.SlotRecord) (bestGame *replay.Replay)) error
	// ReadBestGame returns the replay that UpdateRecord last stored for slot.
	ReadBestGame(slot replay.Slot) (*replay.Replay, error)

	// SaveReplay stores a recording of the named level under a new name, and returns that name.
	SaveReplay(recording *replay.Replay, level string) (string, error)
}

// SaveFile is the storage of one saved game. It is locked from [Store.OpenSave]
// or Write until Remove or Close.
type SaveFile interface {
	// Write replaces the content atomically.
	Write(data []byte) error
	// Append adds to the content of the last successful Write. After an error, part of data may be stored.
	Append(data []byte) error
	// Remove deletes the content if the file is locked. A later Write stores it again.
	Remove() error
	// Close releases the lock, and keeps the content.
	Close()
}
