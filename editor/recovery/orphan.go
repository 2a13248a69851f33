package recovery

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"tilery/internal/safefile"
	"tilery/tilemap/mapfile"
)

var errCorrupt = errors.New("the recovery file is damaged")

// Orphan is a log whose session ended with unsaved edits.
type Orphan struct {
	LogPath string
	// MapPath is the path that was given to [Store.NewLog], or "" if the header is corrupt.
	MapPath      string
	LastEditTime time.Time
}

// ListOrphans returns all orphans in the store's directory, newest first.
func (s *Store) ListOrphans() []Orphan {
	var orphans []Orphan
	entries, _ := os.ReadDir(s.directory) // a directory that cannot be read has nothing to recover
	for _, entry := range entries {
		logPath := filepath.Join(s.directory, entry.Name())
		lockPath := getLockPath(logPath)
		if filepath.Ext(logPath) != logExtension || lockPath == s.sessionLock.Path() || isSessionRunning(lockPath) {
			continue
		}
		if info, err := entry.Info(); err == nil {
			orphans = append(orphans, Orphan{logPath, readMapPath(logPath), info.ModTime()})
		}
	}
	slices.SortFunc(orphans, func(a, b Orphan) int { return b.LastEditTime.Compare(a.LastEditTime) })
	return orphans
}

// isSessionRunning reports whether the file at lockPath is locked. It removes a stale lock file.
func isSessionRunning(lockPath string) bool {
	lock := flock.New(lockPath, flock.SetFlag(os.O_RDONLY))
	acquired, err := lock.TryRLock()
	if !acquired {
		return !errors.Is(err, fs.ErrNotExist)
	}
	_ = lock.Unlock()
	_ = os.Remove(lockPath)
	return false
}

// readMapPath returns "" if the header of the log at logPath cannot be read.
func readMapPath(logPath string) string {
	file, err := os.Open(logPath)
	if err != nil {
		return ""
	}
	defer file.Close()
	var logHeader header
	_ = json.NewDecoder(file).Decode(&logHeader)
	return logHeader.MapPath
}

// BelongsTo reports whether the orphan is a log of the map at mapPath, under any spelling of that path.
func (o Orphan) BelongsTo(mapPath string) bool {
	if strings.HasPrefix(filepath.Base(o.LogPath), formatLogPrefix(mapPath)) {
		return true
	}
	hasSameName := strings.EqualFold(filepath.Base(o.MapPath), filepath.Base(mapPath))
	return hasSameName && safefile.PathKey(o.MapPath) == safefile.PathKey(mapPath)
}

// IsBasedOn reports whether the logged edits are known to be based on fileContent. If they
// are not, saving them over fileContent could lose a change that was made elsewhere.
func (o Orphan) IsBasedOn(fileContent []byte) bool {
	sections, err := o.readSections()
	return err == nil && (sections.BaseChecksum == computeChecksum(fileContent) || bytes.Equal(sections.snapshot, fileContent))
}

// ReadBase returns the content of the map's file that the logged edits are based on, or nil if the log does not have it.
func (o Orphan) ReadBase() []byte {
	sections, _ := o.readSections() // LoadMap reports the error
	for _, candidate := range [][]byte{sections.base, sections.snapshot} {
		if len(candidate) > 0 && computeChecksum(candidate) == sections.BaseChecksum {
			return candidate
		}
	}
	return nil
}

// LoadMap returns the map with all logged edits applied, decoded as the file name of pack.
// It ignores a final patch that the crash truncated.
func (o Orphan) LoadMap(pack *mapfile.Pack, name string) (*mapfile.File, error) {
	sections, err := o.readSections()
	if err != nil {
		return nil, err
	}
	file, err := pack.DecodeMap(name, sections.snapshot)
	decoder := json.NewDecoder(bytes.NewReader(sections.patches))
	for err == nil {
		var next patch
		if isComplete := decoder.Decode(&next) == nil; !isComplete {
			return file, nil
		}
		err = next.applyTo(file.Map)
	}
	return nil, fmt.Errorf("%s: %w", o.LogPath, err)
}

// logSections is the content of a log.
type logSections struct {
	header
	snapshot, base, patches []byte
}

func (o Orphan) readSections() (logSections, error) {
	content, err := os.ReadFile(o.LogPath)
	if err != nil {
		return logSections{}, err
	}
	headerLine, body, _ := bytes.Cut(content, []byte("\n"))
	var logHeader header
	err = json.Unmarshal(headerLine, &logHeader)
	if logHeader.Version > formatVersion {
		return logSections{}, fmt.Errorf("%s is from a newer Tilery; open the map with that version", o.LogPath)
	}
	snapshotSize, baseSize := logHeader.SnapshotSize, logHeader.BaseSize
	if err != nil || snapshotSize < 0 || baseSize < 0 || baseSize > len(body)-snapshotSize {
		return logSections{}, fmt.Errorf("%s: %w", o.LogPath, errCorrupt)
	}
	return logSections{logHeader, body[:snapshotSize], body[snapshotSize:][:baseSize], body[snapshotSize+baseSize:]}, nil
}

// RemoveLog deletes the log. It ignores errors: a log that remains is only offered again.
func (o Orphan) RemoveLog() { _ = os.Remove(o.LogPath) }
