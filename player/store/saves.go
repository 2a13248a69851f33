package store

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"tilery/game/replay"
	"tilery/internal/safefile"
	"tilery/player"
)

const saveSuffix = ".save.yaml"

func (s *Store) saveDirectory(slot replay.Slot) string {
	return filepath.Join(s.directory, "saves", formatSlotName(slot))
}

// ListSaves implements [player.Store]. Each ID is a file path.
func (s *Store) ListSaves(slot replay.Slot) []string {
	directory := s.saveDirectory(slot)
	entries, _ := os.ReadDir(directory) // a missing directory has no saves
	var paths []string
	modTimes := map[string]time.Time{}
	for _, entry := range entries {
		info, err := entry.Info()
		if err == nil && strings.HasSuffix(entry.Name(), saveSuffix) {
			path := filepath.Join(directory, entry.Name())
			paths = append(paths, path)
			modTimes[path] = info.ModTime()
		}
	}
	slices.SortFunc(paths, func(a, b string) int { return cmp.Or(modTimes[b].Compare(modTimes[a]), cmp.Compare(b, a)) })
	return paths
}

// OpenSave implements [player.Store]. It renames a damaged file to end in ".damaged".
func (s *Store) OpenSave(path string) (player.SaveFile, *replay.SavedGame, error) {
	file := newSaveFile(path)
	if err := file.acquireLock(); err != nil {
		return nil, nil, err
	}
	saved, err := readAndDecode(path, replay.DecodeSavedGame)
	if errors.Is(err, player.ErrDamaged) {
		err = cmp.Or(quarantineFile(path), err)
	}
	if err != nil {
		file.Close()
		return nil, nil, err
	}
	return file, saved, nil
}

// NewSave implements [player.Store].
func (s *Store) NewSave(slot replay.Slot) player.SaveFile {
	name := fmt.Sprintf("%d-%d%s", time.Now().UnixNano(), rand.Uint32(), saveSuffix)
	return newSaveFile(filepath.Join(s.saveDirectory(slot), name))
}

// saveFile implements [player.SaveFile]. Its lock is a separate file, because a write replaces the save file.
type saveFile struct {
	path     string
	lock     *flock.Flock
	appender *os.File // nil before the first Write, and after Close
}

func newSaveFile(path string) *saveFile {
	return &saveFile{path: path, lock: flock.New(path + ".lock")}
}

// acquireLock succeeds if the lock is free or f already holds it.
func (f *saveFile) acquireLock() error {
	isLocked, err := f.lock.TryLock()
	if !isLocked {
		return cmp.Or(err, player.ErrSaveLocked)
	}
	return nil
}

func (f *saveFile) Write(data []byte) (err error) {
	f.closeAppender()
	if err := os.MkdirAll(filepath.Dir(f.path), directoryMode); err != nil {
		return err
	}
	if err := f.acquireLock(); err != nil {
		return err
	}
	if err := safefile.Write(f.path, data); err != nil {
		return err
	}
	f.appender, err = os.OpenFile(f.path, os.O_WRONLY|os.O_APPEND, 0)
	return err
}

func (f *saveFile) Append(data []byte) error {
	_, err := f.appender.Write(data)
	return err
}

func (f *saveFile) Remove() error {
	if !f.lock.Locked() {
		return nil
	}
	defer f.Close()
	f.closeAppender()
	if err := os.Remove(f.path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

func (f *saveFile) Close() {
	f.closeAppender()
	if !f.lock.Locked() {
		return
	}
	_, statErr := os.Stat(f.path)
	_ = f.lock.Unlock() // the lock also ends with the process
	if errors.Is(statErr, fs.ErrNotExist) {
		_ = os.Remove(f.lock.Path()) // a leftover lock file is harmless
	}
}

func (f *saveFile) closeAppender() {
	if f.appender != nil {
		f.appender.Close()
		f.appender = nil
	}
}
