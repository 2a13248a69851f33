package mapfile

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"
	"unicode/utf8"

	"tilery/internal/diag"
	"tilery/internal/memorycap"
	"tilery/internal/yamldoc"
)

// ReadFile returns the bytes of the file at name. It refuses a file above the size limit of a map.
func (p *Pack) ReadFile(name string) ([]byte, error) {
	data, err := p.readBytes(name)
	if err != nil {
		return nil, err
	}
	if err := memorycap.CheckBlock(int64(len(data))); err != nil {
		return nil, newFileError(p.DisplayPath(name), err)
	}
	return []byte(data), nil
}

// ReadText returns the content of the file at name, converted as by [DecodeText].
func (p *Pack) ReadText(name string) (string, error) {
	data, err := p.readContent(name)
	if err != nil {
		return "", err
	}
	return yamldoc.DecodeProjectText(p.DisplayPath(name), data)
}

// DecodeText converts data to UTF-8 with LF line endings. data must be UTF-8, or UTF-16
// with a byte order mark. Otherwise the error shows displayPath and recommends --encoding.
func DecodeText(displayPath string, data []byte) (string, error) {
	if err := memorycap.CheckBlock(int64(len(data))); err != nil {
		return "", newFileError(displayPath, err)
	}
	return yamldoc.DecodeText(displayPath, string(data))
}

// readContent is readBytes followed by convertToUTF8.
func (p *Pack) readContent(name string) (string, error) {
	data, err := p.readBytes(name)
	if err != nil {
		return "", err
	}
	return p.convertToUTF8(name, data)
}

func (p *Pack) readBytes(name string) (string, error) {
	info, err := p.statRegularFile(name)
	if err != nil {
		return "", lazyError(func() error { return diag.Errorf(diag.Pos{File: p.DisplayPath(name)}, "%v", err) })
	}
	openFile := func() (fs.File, error) { return p.FS.Open(name) }
	if err := yamldoc.CheckFileLimits(p.DisplayPath(name), info.Size(), openFile); err != nil {
		return "", err
	}
	file, err := openFile()
	if err != nil {
		return "", newFileError(p.DisplayPath(name), err)
	}
	defer file.Close()
	var data strings.Builder
	data.Grow(int(info.Size()))
	if _, err := io.Copy(&data, io.LimitReader(file, yamldoc.MaxBytes+1)); err != nil {
		return "", newFileError(p.DisplayPath(name), err)
	}
	return data.String(), nil
}

// convertToUTF8 applies p.convertEncoding to data, the bytes of the file at name. It leaves
// a file that is already valid unchanged, so that converting a pack twice is harmless.
func (p *Pack) convertToUTF8(name, data string) (string, error) {
	if p.convertEncoding == nil {
		return data, nil
	}
	if _, err := yamldoc.DecodeText(name, data); err == nil {
		return data, nil
	}
	converted, err := p.convertEncoding([]byte(data))
	if err != nil {
		return "", newFileError(p.DisplayPath(name), err)
	}
	text := string(converted)
	if strings.ContainsRune(text, utf8.RuneError) || strings.ContainsRune(text, 0) {
		return "", newFileError(p.DisplayPath(name), errors.New("this file is not valid in the encoding that --encoding names"))
	}
	return text, nil
}

// statRegularFile checks that name is a regular file inside the pack. It precedes every read.
func (p *Pack) statRegularFile(name string) (fs.FileInfo, error) {
	if err := checkPathInPack(name); err != nil {
		return nil, err
	}
	info, err := fs.Stat(p.FS, name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, lazyError(func() error { return fmt.Errorf("there is no file %q%s", name, suggestFileName(p.FS, name)) })
	case errors.Is(err, errLinkOutsidePack):
		return nil, fmt.Errorf("%q is a symbolic link to a file outside the pack; replace it with a copy", name)
	case err != nil:
		return nil, fmt.Errorf("%q cannot be read: %w", name, unwrapPathError(err))
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("%q is not a regular file", name)
	}
	return info, nil
}

// lazyError builds its message on demand. A suggestion lists a whole directory,
// and many callers only test whether a file exists.
type lazyError func() error

func (e lazyError) Error() string { return e().Error() }
func (e lazyError) Unwrap() error { return e() }

func unwrapPathError(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}

func newFileError(displayPath string, err error) error {
	return diag.Errorf(diag.Pos{File: displayPath}, "%v", unwrapPathError(err))
}
