package safefile

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"time"
)

// staleAge is the age at which a temporary file is assumed to belong to a killed process.
const staleAge = time.Minute

var tempNamePattern = regexp.MustCompile(`^\.tilery-[A-Z2-7]{26,}\.tmp$`)

// newTempPath returns a random path in dir. It avoids crypto/rand, which would add 50 KB to every game page.
func newTempPath(dir string) string {
	const alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567"
	name := make([]byte, 26)
	for i := range name {
		name[i] = alphabet[rand.IntN(len(alphabet))]
	}
	return filepath.Join(dir, ".tilery-"+string(name)+".tmp")
}

// createMarker creates an empty file of a fixed name in dir, to be removed when the
// save ends. A stale marker shows that a save was killed. Only then is dir listed to
// find temporary files, so the cost of a save does not depend on the file count.
// Errors are ignored, because the next save tries again.
func createMarker(dir string) (removeMarker func()) {
	marker := filepath.Join(dir, ".tilery-saving.tmp")
	if isStale(marker) {
		if removeStaleTempFiles(dir) {
			_ = os.Remove(marker)
		} else {
			_ = os.Chtimes(marker, time.Time{}, time.Now())
		}
	}
	file, err := os.OpenFile(marker, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return func() {}
	}
	file.Close()
	return func() { _ = os.Remove(marker) }
}

// removeStaleTempFiles reports whether dir has no temporary file left. If it removes
// the file of a save that has only stalled, that save fails and changes nothing.
func removeStaleTempFiles(dir string) (isClean bool) {
	entries, err := os.ReadDir(dir)
	isClean = err == nil
	for _, entry := range entries {
		if !tempNamePattern.MatchString(entry.Name()) {
			continue
		}
		path := filepath.Join(dir, entry.Name())
		if !isStale(path) || os.Remove(path) != nil {
			isClean = false
		}
	}
	return isClean
}

func isStale(path string) bool {
	info, err := os.Lstat(path)
	return err == nil && info.Mode().IsRegular() && time.Since(info.ModTime()) > staleAge
}
