package home

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"

	"tilery/internal/safefile"
)

// maxRecentMaps is the number of digit keys that the home page has for them.
const maxRecentMaps = 9

// RecentMaps is the path of the file that lists the most recently edited maps. The
// list is only a convenience, so errors in reading or writing it are ignored.
type RecentMaps string

type recentMapsFile struct {
	Version int      `json:"version"`
	Paths   []string `json:"maps"` // newest first
}

// ListPaths returns the paths of the recent maps that still exist, newest first.
func (r RecentMaps) ListPaths() []string {
	data, err := os.ReadFile(string(r))
	if err != nil {
		return nil
	}
	var file recentMapsFile
	if err := json.Unmarshal(data, &file); err != nil {
		return nil
	}
	return slices.DeleteFunc(file.Paths, func(path string) bool {
		_, err := os.Stat(path)
		return err != nil
	})
}

// AddPath moves or inserts path at the start of the list.
func (r RecentMaps) AddPath(path string) {
	otherPaths := slices.DeleteFunc(r.ListPaths(), func(other string) bool { return other == path })
	paths := slices.Insert(otherPaths, 0, path)
	data, err := json.Marshal(recentMapsFile{Version: 1, Paths: paths[:min(len(paths), maxRecentMaps)]})
	if err != nil {
		return
	}
	if err := os.MkdirAll(filepath.Dir(string(r)), 0o700); err == nil {
		_ = safefile.Write(string(r), data)
	}
}
