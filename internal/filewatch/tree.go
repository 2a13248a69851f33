package filewatch

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"time"
)

const (
	// maxDirectories bounds a scan whose root is, for example, a home directory.
	maxDirectories  = 200
	minPollInterval = 50 * time.Millisecond
	// pollIntervalFactor is the minimum ratio of idle time to scan time, which bounds CPU use on a large tree.
	pollIntervalFactor = 30
)

// Tree tracks the files in a directory and its nearest 200 subdirectories.
// It ignores files and directories whose names start with a dot.
type Tree struct {
	root    string
	matches func(name string) bool
	files   Set
}

// NewTree records the current state of the files under root whose base names satisfy matches.
func NewTree(root string, matches func(name string) bool) *Tree {
	tree := &Tree{root: root, matches: matches}
	tree.Poll()
	return tree
}

// Poll reports whether a matching file was created, modified or removed since the previous poll.
func (t *Tree) Poll() bool { return t.files.Poll(t.listFiles()) }

// Watch polls until ctx is done. It calls onChange when a change is followed by a
// poll with no change, so a file that is saved in several steps causes one call.
func (t *Tree) Watch(ctx context.Context, onChange func()) {
	interval := minPollInterval
	isPending := false
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(interval):
		}
		scanStart := time.Now()
		changed := t.Poll()
		interval = max(minPollInterval, pollIntervalFactor*time.Since(scanStart))
		if changed {
			interval = minPollInterval
		} else if isPending {
			onChange()
		}
		isPending = changed
	}
}

// listFiles returns the paths of the matching files, in breadth-first order.
func (t *Tree) listFiles() []string {
	var paths []string
	directories := []string{t.root}
	for index := 0; index < len(directories); index++ {
		entries, _ := os.ReadDir(directories[index]) // an unreadable directory counts as empty
		for _, entry := range entries {
			switch name := entry.Name(); {
			case strings.HasPrefix(name, "."):
			case !entry.IsDir() && t.matches(name):
				paths = append(paths, filepath.Join(directories[index], name))
			case entry.IsDir() && len(directories) <= maxDirectories:
				directories = append(directories, filepath.Join(directories[index], name))
			}
		}
	}
	return paths
}
