// Package diag formats diagnostics: source positions, spelling suggestions, and untrusted text
// for a terminal. It imports no other package of this module.
package diag

import (
	"fmt"
	"strconv"
)

// Pos is a position in a file. Lines and columns count from 1; 0 is unknown.
type Pos struct {
	File         string
	Line, Column int
}

// String returns file:line:column, without the parts that are unknown.
func (p Pos) String() string {
	s := p.File
	if p.Line > 0 {
		s += ":" + strconv.Itoa(p.Line)
		if p.Column > 0 {
			s += ":" + strconv.Itoa(p.Column)
		}
	}
	return s
}

// Error is an error at a source position. Message gives the cause and, if possible, the remedy.
type Error struct {
	Pos
	Message string
}

// Errorf returns an [Error] at pos.
func Errorf(pos Pos, format string, args ...any) *Error {
	return &Error{pos, fmt.Sprintf(format, args...)}
}

func (e *Error) Error() string {
	if e.File == "" {
		return e.Message
	}
	return fmt.Sprintf("%s: %s", e.Pos, e.Message)
}
