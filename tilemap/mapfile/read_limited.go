package mapfile

import (
	"fmt"
	"io/fs"
)

// ReadLimitedFile returns the bytes of the regular file at name, which must be in the pack and
// have at most maxMegabytes. The error has no position, since only the caller knows where the reference is.
func (p *Pack) ReadLimitedFile(name string, maxMegabytes int) ([]byte, error) {
	info, err := p.statRegularFile(name)
	if err != nil {
		return nil, err
	}
	if info.Size() > int64(maxMegabytes)<<20 {
		return nil, fmt.Errorf("%q is larger than the limit of %d MB", name, maxMegabytes)
	}
	data, err := fs.ReadFile(p.FS, name)
	if err != nil {
		return nil, fmt.Errorf("%q cannot be read: %w", name, unwrapPathError(err))
	}
	return data, nil
}
