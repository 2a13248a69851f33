package main

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tilery/internal/must"
)

func TestImportWithFlags(t *testing.T) {
	source := filepath.Join(t.TempDir(), "room.txt")
	must.Do(t, os.WriteFile(source, []byte("@\xe9"), 0o666))
	flagArgs := []string{"--encoding", "latin1", "--legend", "é=tree"}

	levelPath, _, err := importWithFlags(source, "", flagArgs, nil)
	must.Do(t, err)
	if text := string(must.Get(os.ReadFile(levelPath))(t)); !strings.Contains(text, "tile: tree") {
		t.Errorf("expected a tree in:\n%s", text)
	}
	if _, _, err := importWithFlags(source, "", flagArgs, nil); !errors.Is(err, fs.ErrExist) {
		t.Errorf("a second import returned %v, expected fs.ErrExist", err)
	}
	if _, _, err := importWithFlags(source, "", []string{"--legend", "a=b", "c"}, nil); err == nil || !strings.Contains(err.Error(), `"c"`) {
		t.Errorf("an extra argument returned %v, expected an error that names it", err)
	}
}
