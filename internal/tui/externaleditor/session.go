package externaleditor

import (
	"bytes"
	"errors"
	"os"

	"tilery/internal/tui"
)

// Session edits a text in the user's editor, through a temporary file.
//
// The command of a graphical editor may exit at once, and leave the file open in a
// window. Such a session is detached: the caller keeps polling ReadChanges, and the
// file is never deleted, because the user may still save to it.
type Session struct {
	path         string
	lastContents []byte
	isDetached   bool
}

// NewSession writes text to a temporary file whose name ends in extension.
func NewSession(text, extension string) (*Session, error) {
	file, err := os.CreateTemp("", "tilery-*"+extension)
	if err != nil {
		return nil, err
	}
	_, writeErr := file.WriteString(text)
	if err := errors.Join(writeErr, file.Close()); err != nil {
		return nil, errors.Join(err, os.Remove(file.Name()))
	}
	return &Session{path: file.Name(), lastContents: []byte(text)}, nil
}

// Path returns the path of the temporary file.
func (s *Session) Path() string { return s.path }

// RunEditor calls [EditFile] on the temporary file. Even after an error, such as a
// hang-up, the file may hold changes.
func (s *Session) RunEditor(screen *tui.Screen) error {
	if err := EditFile(screen, s.path, 0); err != nil {
		return err
	}
	// An unchanged file does not show whether the user quit without saving, or has
	// yet to start editing.
	contents, err := os.ReadFile(s.path)
	isUnchanged := err == nil && bytes.Equal(contents, s.lastContents)
	s.isDetached = isUnchanged && !findEditor().isKnownToWait()
	return nil
}

// IsDetached reports whether the editor may still have the file open after RunEditor.
func (s *Session) IsDetached() bool { return s.isDetached }

// ReadChanges returns the contents of the file, and whether they differ from those
// at the previous call or, at first, from the original text.
func (s *Session) ReadChanges() (contents []byte, isChanged bool, err error) {
	contents, err = os.ReadFile(s.path)
	if err != nil {
		return nil, false, err
	}
	isChanged = !bytes.Equal(contents, s.lastContents)
	s.lastContents = contents
	return contents, isChanged, nil
}

// Close deletes the temporary file, unless the session is detached.
func (s *Session) Close() error {
	if s.isDetached {
		return nil
	}
	return os.Remove(s.path)
}
