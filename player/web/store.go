package web

import (
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"

	"tilery/game/replay"
	"tilery/player"
	"tilery/tilemap"
)

// Storage is the browser's storage for one game: texts by key, shared by all tabs.
// The page keeps what it cannot store in memory, and tells the player so.
type Storage interface {
	// ListKeys returns the keys that start with prefix, the most recently written first.
	ListKeys(prefix string) []string
	ReadText(key string) (text string, exists bool)
	WriteText(key, text string)
	// AppendText adds to the text that this tab last wrote to key.
	AppendText(key, text string)
	RemoveKey(key string)

	// AcquireLock reports whether it has locked key for this tab. If waits is false, it fails when another tab has the lock.
	AcquireLock(key string, waits bool) bool
	ReleaseLock(key string)
}

const recordsKey = "records"

// store implements [player.Store] in a [Storage].
type store struct {
	storage      Storage
	resumesSaves bool
	// downloadReplay returns the name of the file that it has given to the player.
	downloadReplay func(*replay.Replay) string
}

// formatSlotKey returns the key for the kind of data of slot. Existing saves depend on it, so it must not change.
func formatSlotKey(kind string, slot replay.Slot) string {
	return fmt.Sprintf("%s/%016x/", kind, tilemap.HashString(slot.String()).Lo)
}

// readAndDecode parses the text at key as [player.DecodeStored] does.
func readAndDecode[T any](storage Storage, key string, decode func(name string, data []byte) (T, error)) (T, error) {
	text, exists := storage.ReadText(key)
	if !exists {
		var zero T
		return zero, fs.ErrNotExist
	}
	return player.DecodeStored(key, []byte(text), decode)
}

// quarantineKey moves the text at key, so that it is preserved but not read again.
func (s *store) quarantineKey(key string) {
	text, _ := s.storage.ReadText(key)
	s.storage.WriteText(fmt.Sprintf("damaged/%s/%x", key, rand.Uint64()), text)
	s.storage.RemoveKey(key)
}

func (s *store) ListSaves(slot replay.Slot) []string {
	if !s.resumesSaves {
		return nil
	}
	return s.storage.ListKeys(formatSlotKey("saves", slot))
}

func (s *store) OpenSave(key string) (player.SaveFile, *replay.SavedGame, error) {
	file := &saveFile{storage: s.storage, key: key}
	if err := file.acquireLock(); err != nil {
		return nil, nil, err
	}
	saved, err := readAndDecode(s.storage, key, replay.DecodeSavedGame)
	if errors.Is(err, player.ErrDamaged) {
		s.quarantineKey(key)
	}
	if err != nil {
		file.Close()
		return nil, nil, err
	}
	return file, saved, nil
}

func (s *store) NewSave(slot replay.Slot) player.SaveFile {
	return &saveFile{storage: s.storage, key: fmt.Sprintf("%s%x", formatSlotKey("saves", slot), rand.Uint64())}
}

func (s *store) ReadRecords() (replay.Records, error) {
	records, err := readAndDecode(s.storage, recordsKey, replay.DecodeRecords)
	if errors.Is(err, fs.ErrNotExist) {
		return replay.Records{}, nil
	}
	return records, err
}

func (s *store) UpdateRecord(slot replay.Slot, update func(*replay.SlotRecord) *replay.Replay) error {
	s.storage.AcquireLock(recordsKey, true)
	defer s.storage.ReleaseLock(recordsKey)

	records, err := s.ReadRecords()
	if errors.Is(err, player.ErrDamaged) {
		records = replay.Records{}
		s.quarantineKey(recordsKey)
	} else if err != nil {
		return err
	}
	record := records.Get(slot)
	bestGame := update(&record)
	records.Set(slot, record)
	if bestGame != nil {
		bestGame.Level = slot.Level
		s.storage.WriteText(formatSlotKey("best", slot), string(bestGame.Encode()))
	}
	s.storage.WriteText(recordsKey, string(records.Encode()))
	return nil
}

func (s *store) ReadBestGame(slot replay.Slot) (*replay.Replay, error) {
	return readAndDecode(s.storage, formatSlotKey("best", slot), replay.Decode)
}

func (s *store) SaveReplay(recording *replay.Replay, _ string) (string, error) {
	return s.downloadReplay(recording), nil
}

// saveFile implements [player.SaveFile].
type saveFile struct {
	storage  Storage
	key      string
	isLocked bool
}

// acquireLock succeeds if the lock is free or f already holds it.
func (f *saveFile) acquireLock() error {
	f.isLocked = f.isLocked || f.storage.AcquireLock(f.key, false)
	if !f.isLocked {
		return player.ErrSaveLocked
	}
	return nil
}

func (f *saveFile) Write(data []byte) error {
	if err := f.acquireLock(); err != nil {
		return err
	}
	f.storage.WriteText(f.key, string(data))
	return nil
}

func (f *saveFile) Append(data []byte) error {
	f.storage.AppendText(f.key, string(data))
	return nil
}

func (f *saveFile) Remove() error {
	if f.isLocked {
		f.storage.RemoveKey(f.key)
		f.Close()
	}
	return nil
}

func (f *saveFile) Close() {
	if f.isLocked {
		f.isLocked = false
		f.storage.ReleaseLock(f.key)
	}
}
