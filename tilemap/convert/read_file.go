package convert

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"

	"tilery/internal/memorycap"
	"tilery/tilemap/convert/exchange"
	"tilery/tilemap/mapfile"
)

var errNotRegularFile = errors.New("this is not a regular file")

// readRegularFile reads a file of up to [exchange.MaxBytes]. It rejects a pipe or a device,
// which could block or never end. Its error does not contain filePath.
func readRegularFile(filePath string) (string, fs.FileInfo, error) {
	info, err := os.Stat(filePath)
	switch {
	case err != nil:
		return "", nil, unwrapPathError(err)
	case !info.Mode().IsRegular():
		return "", nil, errNotRegularFile
	case info.Size() > exchange.MaxBytes:
		return "", nil, fmt.Errorf("the file exceeds the limit of %d MB for a conversion", exchange.MaxBytes>>20)
	}
	if err := memorycap.CheckBlock(info.Size()); err != nil {
		return "", nil, err
	}
	file, err := os.Open(filePath)
	if err != nil {
		return "", nil, unwrapPathError(err)
	}
	defer file.Close()
	// os.ReadFile and a conversion to string would hold the content twice. The limit
	// stops a virtual file that yields more than its size.
	var content strings.Builder
	content.Grow(int(info.Size()))
	_, err = io.Copy(&content, io.LimitReader(file, info.Size()))
	return content.String(), info, unwrapPathError(err)
}

func unwrapPathError(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}

// readPackFile reads the file of pack that reference names, relative to the file at fromPath.
func readPackFile(pack *mapfile.Pack, fromPath, reference string) ([]byte, error) {
	name, err := pack.ResolvePath(fromPath, reference)
	if err != nil {
		return nil, err
	}
	info, err := fs.Stat(pack.FS, name)
	if err != nil {
		return nil, err
	}
	// A zip entry can declare a size that is negative as an int64.
	if uint64(info.Size()) > exchange.MaxBytes {
		return nil, fmt.Errorf("%q exceeds the limit of %d MB", name, exchange.MaxBytes>>20)
	}
	if err := memorycap.CheckBlock(info.Size()); err != nil {
		return nil, fmt.Errorf("%q: %w", name, err)
	}
	return fs.ReadFile(pack.FS, name)
}
