package diagnostics

import (
	"bytes"
	"fmt"
	"time"

	"tilery/editor/workspace"
	"tilery/game"
	"tilery/tilemap"
	"tilery/tilemap/mapfile"
)

// headPollInterval is how long a version from git is used before it is read again, to notice a commit.
const headPollInterval = 2 * time.Second

// Baseline is the version that a map is compared with. Its value names it in messages.
type Baseline string

// The baselines.
const (
	NoBaseline Baseline = ""
	SavedFile  Baseline = "the saved file"
	GitHead    Baseline = "HEAD"
)

// Comparer keeps the differences between the current map and a [Baseline] up to date.
type Comparer struct {
	workspace       *workspace.Workspace
	runInBackground Runner
	baseline        Baseline
	isRunning       bool
	latest          comparison
}

// comparison is the input and the result of one run of a [Comparer].
type comparison struct {
	baseline Baseline
	buffer   *workspace.Buffer
	// file is a copy of the buffer's file as of the workspace's revision.
	file     *mapfile.File
	revision int
	// oldContent is the text of the baseline as of readTime, and oldMap its map.
	oldContent []byte
	readTime   time.Time
	oldMap     *tilemap.Map
	// differences is nil if err is set.
	differences *differences
	err         error
}

// NewComparer returns a stopped comparer for the maps of ws.
func NewComparer(ws *workspace.Workspace, runInBackground Runner) *Comparer {
	return &Comparer{workspace: ws, runInBackground: runInBackground}
}

// Baseline returns the argument of [Comparer.StartComparison], or [NoBaseline] if the comparer is stopped.
func (c *Comparer) Baseline() Baseline { return c.baseline }

// StartComparison begins to compare whichever map is current with baseline. If the current map has no
// such version, it returns an error and changes nothing.
func (c *Comparer) StartComparison(baseline Baseline) error {
	buffer := c.workspace.Current()
	if _, err := readBaseline(baseline, buffer.File, buffer.DiskContent()); err != nil {
		return err
	}
	c.baseline = baseline
	c.RefreshDifferences()
	return nil
}

// StopComparison ends the comparison, and releases its memory.
func (c *Comparer) StopComparison() { c.baseline, c.latest = NoBaseline, comparison{} }

// RefreshDifferences starts a comparison if the last one may be stale and none is running.
func (c *Comparer) RefreshDifferences() {
	if c.baseline == NoBaseline || c.isRunning {
		return
	}
	buffer, revision := c.workspace.Current(), c.workspace.Revision()
	next := c.latest
	if !c.hasCurrentResult() {
		next = comparison{baseline: c.baseline, buffer: buffer, revision: -1}
	}
	isMapChanged := next.revision != revision
	isReadDue := c.baseline == GitHead && time.Since(next.readTime) >= headPollInterval
	if !isMapChanged && !isReadDue {
		return
	}
	if isMapChanged {
		next.file, next.revision = buffer.File.WithMap(buffer.Map().Clone()), revision
	}
	diskContent := buffer.DiskContent()
	c.isRunning = true
	c.runInBackground(func() func() {
		if isReadDue || next.baseline == SavedFile {
			isMapChanged = next.loadOldMap(diskContent) || isMapChanged
		}
		if next.err != nil {
			next.differences = nil
		} else if isMapChanged {
			next.differences = findDifferences(next.oldMap, next.file.Map)
		}
		return func() {
			c.isRunning = false
			if next.baseline == c.baseline {
				c.latest = next
			}
		}
	})
}

func (c *Comparer) hasCurrentResult() bool {
	return c.latest.baseline == c.baseline && c.latest.buffer == c.workspace.Current()
}

// loadOldMap reads the baseline, and decodes it if its text has changed.
func (r *comparison) loadOldMap(diskContent []byte) (isChanged bool) {
	content, err := readBaseline(r.baseline, r.file, diskContent)
	r.readTime = time.Now()
	if err == nil && r.oldMap != nil && bytes.Equal(content, r.oldContent) {
		return false
	}
	r.oldContent, r.oldMap, r.err = content, nil, err
	if err != nil {
		return true
	}
	oldFile, err := r.file.Pack.DecodeRevision(r.file.Path, content)
	if err != nil {
		r.err = fmt.Errorf("that version cannot be read: %w", err)
		return true
	}
	r.oldMap = oldFile.Map
	return true
}

// readBaseline returns the text that file has in baseline. diskContent is as [workspace.Buffer.DiskContent] returns it.
func readBaseline(baseline Baseline, file *mapfile.File, diskContent []byte) ([]byte, error) {
	isInDirectory := file.OSPath() != ""
	switch {
	case baseline == GitHead && isInDirectory:
		return workspace.ReadCommittedFile(file.OSPath())
	case baseline == GitHead:
		return nil, fmt.Errorf("%s is in a zip file or a built-in pack, not in a git repository", file.Path)
	case !isInDirectory:
		return file.Pack.ReadFile(file.Path)
	case len(diskContent) == 0:
		return nil, fmt.Errorf("%s has no saved file to compare with", file.Path)
	}
	return diskContent, nil
}

// BuildOverlay returns the tints of the latest result for the current map, which may be stale.
// Its summary says what the cell at the cursor was.
func (c *Comparer) BuildOverlay() *game.Overlay {
	switch {
	case !c.hasCurrentResult():
		return &game.Overlay{Summary: fmt.Sprintf("Comparing with %s…", c.baseline)}
	case c.latest.err != nil:
		return &game.Overlay{Summary: fmt.Sprintf("Not compared with %s: %v", c.baseline, c.latest.err)}
	}
	return c.latest.differences.buildOverlay(c.baseline, c.workspace.Current().Cursor)
}
