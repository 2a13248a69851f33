package tilemap

import "tilery/internal/diag"

type (
	// SourcePos is a position in a file. It has the fields File, Line and Column.
	// Lines and columns count from 1, and 0 means unknown.
	SourcePos = diag.Pos
	// SourceError is an error with a Message, at the position in its field Pos.
	SourceError = diag.Error
)

// Origin identifies the part of a file that a value was read from.
type Origin struct {
	Pos SourcePos
	// Source is opaque data of the reader. The writer uses it to keep the value's comments
	// and unknown keys when the value is changed or moved.
	Source any
}
