package filewatch_test

import (
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"tilery/internal/filewatch"
	"tilery/internal/must"
)

func writeFile(t *testing.T, path, text string) {
	t.Helper()
	must.Do(t, os.MkdirAll(filepath.Dir(path), 0o700))
	must.Do(t, os.WriteFile(path, []byte(text), 0o600))
}

func isLuaFile(name string) bool { return strings.HasSuffix(name, ".lua") }

func TestFileReportsEachChangeOnce(t *testing.T) {
	path := filepath.Join(t.TempDir(), "map.yaml")
	var file filewatch.File
	assertPoll := func(expected filewatch.Change) {
		t.Helper()
		if change := file.Poll(path); change != expected {
			t.Fatalf("got change %d, expected %d", change, expected)
		}
	}
	writeFile(t, path, "a")
	file.Reset(must.Get(os.Stat(path))(t))
	assertPoll(filewatch.Unchanged)

	writeFile(t, path, "ab")
	assertPoll(filewatch.Modified)
	assertPoll(filewatch.Unchanged)

	must.Do(t, os.Remove(path))
	for range filewatch.RemovalPollCount - 1 {
		assertPoll(filewatch.Unchanged)
	}
	assertPoll(filewatch.Removed)
	assertPoll(filewatch.Unchanged)

	writeFile(t, path, "ab")
	assertPoll(filewatch.Modified)
}

func TestFileDetectsReplacementWithEqualSizeAndTime(t *testing.T) {
	path := filepath.Join(t.TempDir(), "map.yaml")
	writeFile(t, path, "a")
	info := must.Get(os.Stat(path))(t)
	var file filewatch.File
	file.Reset(info)
	file.Poll(path) // Windows reads a file's identity lazily

	writeFile(t, path+".new", "b")
	must.Do(t, os.Chtimes(path+".new", info.ModTime(), info.ModTime()))
	must.Do(t, os.Rename(path+".new", path))
	if change := file.Poll(path); change != filewatch.Modified {
		t.Errorf("got change %d, expected Modified", change)
	}
}

func TestTreeReportsOnlyMatchingVisibleFiles(t *testing.T) {
	root := t.TempDir()
	tree := filewatch.NewTree(root, isLuaFile)
	for path, expected := range map[string]bool{
		"rules.lua": true, "lib/new/module.lua": true, "notes.txt": false, ".draft.lua": false, ".git/hook.lua": false,
	} {
		writeFile(t, filepath.Join(root, path), "return {}")
		if changed := tree.Poll(); changed != expected {
			t.Errorf("after writing %s: got %t, expected %t", path, changed, expected)
		}
	}
	must.Do(t, os.Remove(filepath.Join(root, "rules.lua")))
	if !tree.Poll() || tree.Poll() {
		t.Error("expected the removal to be reported once")
	}
}

func TestWatchCoalescesMultiStepSave(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		path := filepath.Join(t.TempDir(), "rules.lua")
		writeFile(t, path, "return {}")
		var callCount atomic.Int32
		go filewatch.NewTree(filepath.Dir(path), isLuaFile).Watch(t.Context(), func() { callCount.Add(1) })

		for _, text := range []string{"", "return", "return { title = 1 }"} {
			writeFile(t, path, text)
			time.Sleep(40 * time.Millisecond) // advances the fake clock
		}
		time.Sleep(time.Second)
		if callCount.Load() != 1 {
			t.Errorf("got %d calls, expected 1", callCount.Load())
		}
	})
}
