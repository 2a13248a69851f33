package check

import (
	"cmp"
	"errors"
	"fmt"

	"tilery/tilemap"
)

// Pos is a position in a source file.
type Pos = tilemap.SourcePos

// Finding is one problem.
type Finding struct {
	Pos
	Message string
	// Path is the map in which the problem was found, within its pack. It is ""
	// for a problem of another kind of file.
	Path string
	// Cell is nil unless the problem is in one cell. Layer may be "" even then.
	Cell  *tilemap.Point
	Layer string
}

// String formats the finding as "file:line:column: cell x,y: message".
func (f Finding) String() string {
	if f.Cell == nil {
		return fmt.Sprintf("%s: %s", f.Pos, f.Message)
	}
	return fmt.Sprintf("%s: cell %d,%d: %s", f.Pos, f.Cell.X, f.Cell.Y, f.Message)
}

// NewErrorFinding returns the finding for err. If err has no position of its own, the finding is at fileName.
func NewErrorFinding(err error, fileName string) Finding {
	return convertError(err, Pos{File: fileName})
}

func convertError(err error, defaultPos Pos) Finding {
	if located, ok := errors.AsType[*tilemap.SourceError](err); ok {
		return Finding{Pos: cmp.Or(located.Pos, defaultPos), Message: located.Message}
	}
	return Finding{Pos: defaultPos, Message: err.Error()}
}

func compareFindings(a, b Finding) int {
	return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Column, b.Column))
}
