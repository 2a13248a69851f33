package filewatch

import (
	"io/fs"
	"maps"
	"os"
)

// Set tracks a group of files, for a caller that does not need to know which one changed.
// The zero value is ready to use.
type Set struct {
	infoByPath map[string]fs.FileInfo // nil before the first poll
}

// Poll reports whether the existing files among paths differ from those of the
// previous call. The first call records their state and returns false.
func (s *Set) Poll(paths []string) bool {
	previous := s.infoByPath
	s.infoByPath = make(map[string]fs.FileInfo, len(paths))
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil {
			s.infoByPath[path] = info
		}
	}
	return previous != nil && !maps.EqualFunc(previous, s.infoByPath, isSameVersion)
}
