package main

import (
	"os"

	"golang.org/x/term"

	"tilery/internal/diag"
)

// outputStream is standard output or standard error. It replaces control characters,
// because names and messages come from untrusted files, and it clears the progress line
// before it writes to a terminal. Each write must contain whole characters.
type outputStream struct {
	file       *os.File
	progress   *progressLine
	isTerminal bool
	err        error // the first write error, so that main reports one that a command ignored
}

func newOutputStream(file *os.File, progress *progressLine) *outputStream {
	return &outputStream{file: file, progress: progress, isTerminal: term.IsTerminal(int(file.Fd()))}
}

func (s *outputStream) Write(text []byte) (int, error) {
	s.progress.mutex.Lock()
	defer s.progress.mutex.Unlock()
	if s.isTerminal {
		s.progress.clearLine()
	}
	if s.err == nil {
		_, s.err = s.file.WriteString(diag.SanitizeText(string(text)))
	}
	if s.err != nil {
		return 0, s.err
	}
	return len(text), nil
}
