package refactor

import (
	"errors"
	"fmt"
	"os"
	"slices"

	"tilery/editor/document"
	"tilery/internal/safefile"
	"tilery/tilemap/mapfile"
)

// fileMove is a rename within a pack.
type fileMove struct{ oldPath, newPath string }

func (m fileMove) getInverse() fileMove { return fileMove{m.newPath, m.oldPath} }

// newLinkRedirect returns a function that gives a link's target in pack as it is after the move.
func (m fileMove) newLinkRedirect(pack *mapfile.Pack) func(document.LinkTarget) document.LinkTarget {
	return func(target document.LinkTarget) document.LinkTarget {
		if pack.IsSameFile(target.MapPath, m.oldPath) {
			target.MapPath = m.newPath
		}
		return target
	}
}

// filePlan is a set of renames and writes within one pack that are applied all together or not at all.
type filePlan struct {
	pack  *mapfile.Pack
	moves []fileMove
	// batch is committed after the moves, so a moved file keeps its permissions and owner.
	batch safefile.Batch
}

// reportProgress reports the work of planning to the receiver of the batch's progress, if there is one.
func (p *filePlan) reportProgress(doneCount, totalCount int) error {
	if p.batch.ReportProgress == nil {
		return nil
	}
	return p.batch.ReportProgress(doneCount, totalCount)
}

// addWrite adds the replacement of the file that is at oldPath before the moves, and at newPath after them.
func (p *filePlan) addWrite(oldPath, newPath string, content []byte) error {
	if err := safefile.CheckWritable(p.pack.OSPath(oldPath)); err != nil {
		return err
	}
	return p.pack.StageFile(&p.batch, newPath, content)
}

func (p *filePlan) commitChanges() error {
	for i, move := range p.moves {
		if err := p.moveFile(move); err != nil {
			return errors.Join(err, p.revertMoves(p.moves[:i]))
		}
	}
	if err := p.batch.Commit(); err != nil {
		return errors.Join(err, p.revertMoves(p.moves))
	}
	return nil
}

func (p *filePlan) revertMoves(moves []fileMove) error {
	var errs []error
	for _, move := range slices.Backward(moves) {
		errs = append(errs, p.moveFile(move.getInverse()))
	}
	return errors.Join(errs...)
}

// moveFile never replaces a file. It allows a change of letter case on a case-insensitive disk.
func (p *filePlan) moveFile(move fileMove) error {
	oldOSPath, newOSPath := p.pack.OSPath(move.oldPath), p.pack.OSPath(move.newPath)
	if _, err := os.Lstat(newOSPath); err == nil && !p.pack.IsSameFile(move.oldPath, move.newPath) {
		return fmt.Errorf("there is a file called %s already", move.newPath)
	}
	return os.Rename(oldOSPath, newOSPath)
}
