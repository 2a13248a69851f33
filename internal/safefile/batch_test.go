package safefile_test

import (
	"errors"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"

	"tilery/internal/must"
	"tilery/internal/safefile"
)

// readTree returns the content of each file below the working directory, and "/" for each directory.
func readTree(t *testing.T) map[string]string {
	tree := map[string]string{}
	must.Do(t, filepath.WalkDir(".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && path != "." {
			tree[filepath.ToSlash(path)] = "/"
			if !entry.IsDir() {
				tree[filepath.ToSlash(path)] = string(must.Get(os.ReadFile(path))(t))
			}
		}
		return err
	}))
	return tree
}

func assertTree(t *testing.T, expected map[string]string) {
	t.Helper()
	if actual := readTree(t); !maps.Equal(actual, expected) {
		t.Errorf("got the files %v, expected %v", actual, expected)
	}
}

// newMixedBatch changes to a new directory, and returns a batch with one change of each kind,
// and the files that exist before it.
func newMixedBatch(t *testing.T) (*safefile.Batch, map[string]string) {
	t.Chdir(t.TempDir())
	for _, name := range []string{"replaced", "removed", "recreated"} {
		must.Do(t, os.WriteFile(name, []byte("old"), 0o666))
	}
	batch := new(safefile.Batch)
	batch.Write("replaced", []byte("new"))
	batch.Create("a/b/created", []byte("new"), false)
	batch.Create("recreated", []byte("new"), false)
	batch.Remove("removed")
	batch.Remove("recreated")
	batch.Remove("missing")
	return batch, readTree(t)
}

// callbackReader returns no content, and the result of calling itself as the error.
type callbackReader func() error

func (onRead callbackReader) Read([]byte) (int, error) { return 0, onRead() }

func TestBatchAppliesEveryChange(t *testing.T) {
	batch, _ := newMixedBatch(t)
	must.Do(t, batch.Commit())
	assertTree(t, map[string]string{"replaced": "new", "recreated": "new", "a": "/", "a/b": "/", "a/b/created": "new"})
}

func TestBatchChangesNothingIfStagingFails(t *testing.T) {
	for expected, addFailingChange := range map[string]func(*safefile.Batch){
		"already exists": func(b *safefile.Batch) { b.Create("replaced", nil, false) },
		"regular file":   func(b *safefile.Batch) { b.Write("a", nil) },
		"broken source":  func(b *safefile.Batch) { b.CreateFrom("z", iotest.ErrReader(errors.New("broken source")), false) },
	} {
		batch, before := newMixedBatch(t)
		addFailingChange(batch)
		if err := batch.Commit(); err == nil || !strings.Contains(err.Error(), expected) {
			t.Errorf("got %v, expected an error with %q", err, expected)
		}
		assertTree(t, before)
	}
}

func TestBatchRollsBackIfLaterRenameFails(t *testing.T) {
	batch, expected := newMixedBatch(t)
	batch.Create("contested", []byte("ours"), false)
	batch.CreateFrom("last", callbackReader(func() error {
		must.Do(t, os.WriteFile("contested", []byte("theirs"), 0o666))
		return io.EOF
	}), false)
	if err := batch.Commit(); !errors.Is(err, fs.ErrExist) {
		t.Errorf("got %v, expected fs.ErrExist", err)
	}
	expected["contested"] = "theirs"
	assertTree(t, expected)
}
