package store

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"

	"tilery/game/replay"
	"tilery/internal/safefile"
	"tilery/player"
)

func (s *Store) recordsPath() string { return filepath.Join(s.directory, "records.yaml") }

func (s *Store) bestGamePath(slot replay.Slot) string {
	return filepath.Join(s.directory, "records", formatSlotName(slot)+replay.FileSuffix)
}

// ReadRecords implements [player.Store].
func (s *Store) ReadRecords() (replay.Records, error) {
	records, err := readAndDecode(s.recordsPath(), replay.DecodeRecords)
	if errors.Is(err, fs.ErrNotExist) {
		return replay.Records{}, nil
	}
	return records, err
}

// UpdateRecord implements [player.Store]. It renames a damaged records file to end in
// ".damaged", and starts a new one. After any other read error it changes nothing.
func (s *Store) UpdateRecord(slot replay.Slot, update func(*replay.SlotRecord) *replay.Replay) error {
	if err := os.MkdirAll(s.directory, directoryMode); err != nil {
		return err
	}
	lock := flock.New(s.recordsPath() + ".lock")
	if err := lock.Lock(); err != nil {
		return err
	}
	defer lock.Close()

	records, err := s.ReadRecords()
	if errors.Is(err, player.ErrDamaged) {
		records = replay.Records{}
		err = quarantineFile(s.recordsPath())
	}
	if err != nil {
		return err
	}
	record := records.Get(slot)
	bestGame := update(&record)
	records.Set(slot, record)

	var batch safefile.Batch
	if bestGame != nil {
		bestGame.Level = strings.ToValidUTF8(filepath.ToSlash(slot.Level), "\ufffd")
		batch.Write(s.bestGamePath(slot), bestGame.Encode())
	}
	batch.Write(s.recordsPath(), records.Encode())
	return batch.Commit()
}

// ReadBestGame implements [player.Store].
func (s *Store) ReadBestGame(slot replay.Slot) (*replay.Replay, error) {
	return readAndDecode(s.bestGamePath(slot), replay.Decode)
}
