package store_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"tilery/game/replay"
	"tilery/internal/must"
	"tilery/player"
	"tilery/player/store"
)

func countWin(record *replay.SlotRecord) *replay.Replay {
	record.WinCount++
	return &replay.Replay{Seed: uint64(record.WinCount)}
}

func TestConcurrentRecordUpdatesAreSerialized(t *testing.T) {
	directory, slot := t.TempDir(), replay.Slot{Level: "hall.yaml"}
	var group sync.WaitGroup
	for range 8 {
		group.Go(func() {
			if err := store.New(directory).UpdateRecord(slot, countWin); err != nil {
				t.Error(err)
			}
		})
	}
	group.Wait()
	record := must.Get(store.New(directory).ReadRecords())(t).Get(slot)
	bestGame := must.Get(store.New(directory).ReadBestGame(slot))(t)
	if record.WinCount != 8 || bestGame.Seed != 8 {
		t.Errorf("got %d wins and the game of update %d, expected 8 and 8", record.WinCount, bestGame.Seed)
	}
}

func TestLevelPathThatIsNotUTF8(t *testing.T) {
	disk, slot := store.New(t.TempDir()), replay.Slot{Level: "caf\xe9/hall.yaml"}
	must.Do(t, disk.UpdateRecord(slot, countWin))
	if record := must.Get(disk.ReadRecords())(t).Get(slot); record.WinCount != 1 {
		t.Errorf("got %+v, expected one win", record)
	}
	must.Get(disk.ReadBestGame(slot))(t)
	if _, err := disk.SaveReplay(&replay.Replay{}, slot.Level); err == nil || !strings.Contains(err.Error(), "UTF-8") {
		t.Errorf("got %v, expected an error for a replay that could not name its level", err)
	}
}

func TestRecordsWithNewerVersionAreNotReplaced(t *testing.T) {
	const content = "version: 2\n"
	path := filepath.Join(t.TempDir(), "records.yaml")
	must.Do(t, os.WriteFile(path, []byte(content), 0o600))
	err := store.New(filepath.Dir(path)).UpdateRecord(replay.Slot{}, countWin)
	if actual := string(must.Get(os.ReadFile(path))(t)); err == nil || actual != content {
		t.Errorf("got the error %v and the content %q, expected an error and no change", err, actual)
	}
}

func TestSaveIsLockedUntilClosed(t *testing.T) {
	directory, slot := t.TempDir(), replay.Slot{Level: "minesweeper/beginner"}
	disk := store.New(directory)
	file := disk.NewSave(slot)
	must.Do(t, file.Write([]byte("level: hall.yaml\nmoves: ''\ndigests: '0000'\nlater: |\n")))
	must.Do(t, file.Append([]byte("  up 0001 5\n")))
	id := disk.ListSaves(slot)[0]
	// Existing saves are found by this name.
	if expected := filepath.Join(directory, "saves", "a5e7ae7eb3718053"); filepath.Dir(id) != expected {
		t.Errorf("got the directory %s, expected %s", filepath.Dir(id), expected)
	}
	if _, _, err := disk.OpenSave(id); !errors.Is(err, player.ErrSaveLocked) {
		t.Fatalf("got %v, expected ErrSaveLocked", err)
	}
	file.Close()

	reopened, saved, err := disk.OpenSave(id)
	must.Do(t, err)
	must.Do(t, reopened.Remove())
	leftovers := must.Get(os.ReadDir(filepath.Dir(id)))(t)
	if len(saved.Moves) != 1 || len(leftovers) != 0 {
		t.Errorf("got the moves %v and the files %v, expected one move and no files", saved.Moves, leftovers)
	}
}
