package safefile

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"syscall"
)

// ErrInterrupted is returned by [Batch.Commit] if a signal such as Ctrl+C stopped it.
var ErrInterrupted = errors.New("interrupted; no file was changed")

// Batch is a list of file changes that are applied all together or not at all.
// Nothing is read or written before [Batch.Commit]. The zero value is an empty batch.
type Batch struct {
	// ReportProgress, if not nil, is called while Commit writes the temporary files, with the number of
	// changes that are done. totalCount is 0 for a single change. An error from it fails the batch.
	ReportProgress func(doneCount, totalCount int) error

	removals []*change
	writes   []*change
}

// Write adds a change that replaces or creates the file at path.
func (b *Batch) Write(path string, data []byte) {
	b.Create(path, data, true)
}

// Create adds a change that creates the file at path. Unless force is true, or the
// batch removes that file, an existing file fails the batch with [fs.ErrExist].
func (b *Batch) Create(path string, data []byte, force bool) {
	b.CreateFrom(path, bytes.NewReader(data), force)
}

// CreateFrom is [Batch.Create] for content that Commit reads from data.
func (b *Batch) CreateFrom(path string, data io.Reader, force bool) {
	b.writes = append(b.writes, &change{path: path, data: data, mayReplace: force})
}

// Remove adds a change that removes the file at path, if it exists.
// Removals are applied before writes.
func (b *Batch) Remove(path string) {
	b.removals = append(b.removals, &change{path: path})
}

// Commit applies the changes, and creates the directories that they need. If it returns an
// error, no file or directory has changed. It does not hold files open between changes.
//
// It writes all content to temporary files first, and then renames them. A termination signal
// during the first phase gives [ErrInterrupted]; during the second it is ignored.
func (b *Batch) Commit() error {
	ctx, stop := signal.NotifyContext(context.Background(), listTerminationSignals()...)
	defer stop()
	tx := transaction{removeMarkers: map[string]func(){}, removedKeys: map[string]bool{}}
	changes := slices.Concat(b.removals, b.writes)
	err := tx.stageChanges(changes, func(doneCount int) error {
		switch {
		case ctx.Err() != nil:
			return ErrInterrupted
		case b.ReportProgress == nil:
			return nil
		case len(changes) == 1:
			return b.ReportProgress(0, 0)
		}
		return b.ReportProgress(doneCount, len(changes))
	})
	if err == nil {
		err = tx.commitChanges()
	}
	tx.cleanUp(err == nil)
	return err
}

// listTerminationSignals omits ignored signals, which a subscription would enable.
func listTerminationSignals() []os.Signal {
	return append(slices.DeleteFunc(listTerminalSignals(), signal.Ignored), syscall.SIGTERM)
}

// transaction is the state of one [Batch.Commit].
type transaction struct {
	staged             []*change
	createdDirectories []string
	removeMarkers      map[string]func() // by directory
	removedKeys        map[string]bool   // the PathKey of each staged removal
}

// stageChanges calls checkInterrupt often, with the number of staged changes, and returns its error.
func (tx *transaction) stageChanges(changes []*change, checkInterrupt func(doneCount int) error) error {
	for index, c := range changes {
		stage := tx.stageWrite
		if c.isRemoval() {
			stage = tx.stageRemoval
		} else {
			c.data = interruptibleReader{func() error { return checkInterrupt(index) }, c.data}
		}
		if err := stage(c); err != nil {
			return cmp.Or(checkInterrupt(index), wrapSaveError(c.path, err))
		}
	}
	return checkInterrupt(len(changes))
}

func (tx *transaction) stageRemoval(c *change) error {
	key := PathKey(c.path)
	if _, err := os.Lstat(c.path); tx.removedKeys[key] || errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	tx.removedKeys[key] = true
	return tx.addChange(c)
}

func (tx *transaction) stageWrite(c *change) error {
	if err := tx.createDirectory(filepath.Dir(c.path)); err != nil {
		return err
	}
	isRemovedFirst := len(tx.removedKeys) > 0 && tx.removedKeys[PathKey(c.path)]
	c.mayReplace = c.mayReplace || isRemovedFirst
	if err := tx.addChange(c); err != nil {
		return err
	}
	if err := c.stage(); err != nil {
		return err
	}
	if isRemovedFirst {
		c.writeInPlace = false // the target does not exist when c is committed
	}
	return c.prepareRollback()
}

func (tx *transaction) addChange(c *change) error {
	if err := c.resolveTarget(); err != nil {
		return err
	}
	if dir := filepath.Dir(c.target); tx.removeMarkers[dir] == nil {
		tx.removeMarkers[dir] = createMarker(dir)
	}
	tx.staged = append(tx.staged, c)
	return nil
}

// createDirectory creates dir and its missing ancestors.
func (tx *transaction) createDirectory(dir string) error {
	parent := filepath.Dir(dir)
	if _, err := os.Lstat(dir); !errors.Is(err, fs.ErrNotExist) || parent == dir {
		return nil
	}
	if err := tx.createDirectory(parent); err != nil {
		return err
	}
	if err := os.Mkdir(dir, 0o777); err != nil {
		return err
	}
	tx.createdDirectories = append(tx.createdDirectories, dir)
	return nil
}

func (tx *transaction) commitChanges() error {
	for i, c := range tx.staged {
		if err := c.commit(); err != nil {
			return errors.Join(wrapSaveError(c.path, err), rollBackChanges(tx.staged[:i]))
		}
	}
	return nil
}

func rollBackChanges(committed []*change) error {
	var errs []error
	for _, c := range slices.Backward(committed) {
		if err := c.rollBack(); err != nil {
			errs = append(errs, fmt.Errorf("%s: cannot restore the previous version: %w", c.path, err))
			c.rollbackPath = "" // keeps the only copy of that version on disk
		}
	}
	return errors.Join(errs...)
}

func (tx *transaction) cleanUp(isCommitted bool) {
	for _, c := range tx.staged {
		c.removeTempFiles()
	}
	for dir, removeMarker := range tx.removeMarkers {
		syncDirectory(dir)
		removeMarker()
	}
	if !isCommitted {
		for _, dir := range slices.Backward(tx.createdDirectories) {
			_ = os.Remove(dir)
		}
	}
}

// interruptibleReader fails once checkInterrupt does.
type interruptibleReader struct {
	checkInterrupt func() error
	reader         io.Reader
}

func (r interruptibleReader) Read(buffer []byte) (int, error) {
	if err := r.checkInterrupt(); err != nil {
		return 0, err
	}
	return r.reader.Read(buffer)
}
