package workspace

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"tilery/editor/document"
	"tilery/internal/must"
	"tilery/tilemap"
)

// caseInsensitiveFS opens a file under any letter case, and lists the stored names.
type caseInsensitiveFS struct{ files fstest.MapFS }

func (c caseInsensitiveFS) Open(name string) (fs.File, error) {
	for storedPath := range c.files {
		if len(name) <= len(storedPath) && strings.EqualFold(storedPath[:len(name)], name) {
			return c.files.Open(storedPath[:len(name)])
		}
	}
	return c.files.Open(name)
}

func TestFindStoredSpelling(t *testing.T) {
	files := fstest.MapFS{"Maps/Cellar.yaml": {}}
	for _, test := range []struct {
		fsys           fs.FS
		name, expected string
	}{
		{caseInsensitiveFS{files}, "maps/CELLAR.yaml", "Maps/Cellar.yaml"},
		{caseInsensitiveFS{files}, "maps/attic.yaml", "maps/attic.yaml"},
		{files, "maps/CELLAR.yaml", "maps/CELLAR.yaml"},
		{fstest.MapFS{"A.yaml": {}, "a.yaml": {}}, "a.yaml", "a.yaml"},
	} {
		if actual := findStoredSpelling(test.fsys, test.name); actual != test.expected {
			t.Errorf("%s in %T: got %s, expected %s", test.name, test.fsys, actual, test.expected)
		}
	}
}

func TestFailedTransactionChangesNothing(t *testing.T) {
	directory := t.TempDir()
	for _, name := range []string{"a.yaml", "b.yaml"} {
		must.Do(t, os.WriteFile(filepath.Join(directory, name), []byte("size: [2, 2]\nlayers: {}\n"), 0o600))
	}
	w := New(Config{BeforeEdit: func() {}, OnActivate: func(*document.Document) {}})
	first := must.Get(w.LoadLevel(filepath.Join(directory, "a.yaml")))(t)
	w.ActivateBuffer(first)
	errInjected := errors.New("injected")
	isSideEffectApplied := false
	var visited []*Buffer
	err := w.RunTransaction("test", func(tx *Transaction) error {
		must.Get(tx.ApplySideEffect(first, func() (string, error) {
			isSideEffectApplied = !isSideEffectApplied
			return "", nil
		}))(t)
		must.Get(tx.VisitPackMaps(func(buffer *Buffer) error {
			visited = append(visited, buffer)
			return tx.EditMap(buffer, func() error { return buffer.Map().Resize(tilemap.Pt(3, 3), tilemap.Point{}) })
		}))(t)
		return errInjected
	})
	if !errors.Is(err, errInjected) || isSideEffectApplied || len(visited) != 2 || len(w.Buffers()) != 1 {
		t.Errorf("error %v, side effect applied %v, %d maps visited, %d tabs", err, isSideEffectApplied, len(visited), len(w.Buffers()))
	}
	for _, buffer := range visited {
		if buffer.Map().Size() != tilemap.Pt(2, 2) || buffer.IsDirty() || buffer.LastStep() != nil {
			t.Errorf("%s was changed", buffer.Name())
		}
	}
}
