package plain

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"unicode/utf8"
)

const maxLineBytes = 64 << 20

var errNotUTF8 = errors.New("the input is not UTF-8 text; name its encoding with --encoding, as in --encoding windows-1252")

// lineReader reads lines that end in LF, CRLF or CR. It returns each line
// as soon as its first terminating byte arrives, so that a pipe stays interactive.
type lineReader struct {
	scanner *bufio.Scanner
	// afterCR is true if the previous line ended in CR, so that an LF would be part of its terminator.
	afterCR bool
	// scannedByteCount is the length of the buffered prefix that is known to have no terminator.
	scannedByteCount int
}

func newLineReader(input io.Reader) *lineReader {
	reader := &lineReader{scanner: bufio.NewScanner(input)}
	reader.scanner.Buffer(nil, maxLineBytes)
	reader.scanner.Split(reader.splitLine)
	return reader
}

// readLine returns the next line without its terminator, or [io.EOF].
func (r *lineReader) readLine() (string, error) {
	if !r.scanner.Scan() {
		if errors.Is(r.scanner.Err(), bufio.ErrTooLong) {
			return "", fmt.Errorf("a line of input is over %d MB; put the moves on several lines", maxLineBytes>>20)
		}
		return "", cmp.Or(r.scanner.Err(), io.EOF)
	}
	// NUL bytes indicate UTF-16 without a byte order mark.
	if line := r.scanner.Bytes(); !utf8.Valid(line) || bytes.IndexByte(line, 0) >= 0 {
		return "", errNotUTF8
	}
	return r.scanner.Text(), nil
}

// splitLine is a [bufio.SplitFunc].
func (r *lineReader) splitLine(data []byte, atEOF bool) (advance int, line []byte, err error) {
	start := 0
	if r.afterCR && bytes.HasPrefix(data, []byte("\n")) {
		start = 1
	}
	searchStart := max(start, r.scannedByteCount)
	offset := bytes.IndexAny(data[searchStart:], "\r\n")
	switch {
	case offset >= 0:
		end := searchStart + offset
		r.afterCR = data[end] == '\r'
		r.scannedByteCount = 0
		return end + 1, data[start:end], nil
	case atEOF && len(data) > start:
		r.scannedByteCount = 0
		return len(data), data[start:], nil
	}
	r.scannedByteCount = len(data)
	return 0, nil, nil
}
