// Package recovery logs unsaved edits so that they survive a crash. Each modified map
// has a log in the user's state directory: a snapshot of the map's text, followed by a
// patch for each edit, so that the cost of logging an edit is proportional to its size.
//
// The package never writes to a map's own file, and must not import the editor's
// document, workspace or command packages.
package recovery

import (
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/gofrs/flock"
)

const logExtension = ".log"

// Store is the recovery directory as used by one editor session. One goroutine writes all of
// the session's logs, and one lock file marks them as in use, so the number of open
// descriptors does not depend on the number of modified maps.
//
// A Store and its logs must be used from a single goroutine.
type Store struct {
	directory string
	sessionID string
	writer    sync.WaitGroup

	// Only the writer goroutine uses these while it runs.
	sessionLock *flock.Flock
	logsOnDisk  map[*Log]bool

	mutex           sync.Mutex
	queue           []*Log // the logs that have pending writes
	isWriterRunning bool
}

// NewStore returns a store for directory, which is created at the first write.
func NewStore(directory string) *Store {
	sessionID := rand.Text()
	return &Store{
		directory:   directory,
		sessionID:   sessionID,
		sessionLock: flock.New(formatSessionLockPath(directory, sessionID)),
		logsOnDisk:  map[*Log]bool{},
	}
}

// NewLog returns an empty log for the map at mapPath. It writes nothing.
func (s *Store) NewLog(mapPath string) *Log {
	name := formatLogPrefix(mapPath) + rand.Text() + "." + s.sessionID + logExtension
	return &Log{store: s, logPath: filepath.Join(s.directory, name), mapPath: mapPath}
}

// Flush blocks until all pending writes of all logs have finished.
func (s *Store) Flush() { s.writer.Wait() }

// Close flushes the store and ends the session, which makes its remaining logs orphans.
func (s *Store) Close() {
	s.Flush()
	s.releaseSessionLock()
}

// formatLogPrefix returns the start of the file name of every log for mapPath.
func formatLogPrefix(mapPath string) string {
	return fmt.Sprintf("%.8x-", sha256.Sum256([]byte(mapPath)))
}

func formatSessionLockPath(directory, sessionID string) string {
	return filepath.Join(directory, "session-"+sessionID+".lock")
}

// getLockPath returns the file that the session of the log at logPath keeps locked.
// A log whose name has no session ID has a lock file of its own.
func getLockPath(logPath string) string {
	_, sessionID, found := strings.Cut(strings.TrimSuffix(filepath.Base(logPath), logExtension), ".")
	if !found {
		return logPath + ".lock"
	}
	return formatSessionLockPath(filepath.Dir(logPath), sessionID)
}

// registerLogFile prepares the directory and the session lock for writing the file of log.
func (s *Store) registerLogFile(log *Log) error {
	if err := os.MkdirAll(s.directory, 0o700); err != nil {
		return err
	}
	s.logsOnDisk[log] = true
	_, err := s.sessionLock.TryLock()
	return err
}

// removeLogFile ignores errors: a file that remains is only offered for recovery again.
func (s *Store) removeLogFile(log *Log) {
	_ = os.Remove(log.logPath)
	delete(s.logsOnDisk, log)
	if len(s.logsOnDisk) == 0 {
		s.releaseSessionLock()
	}
}

func (s *Store) releaseSessionLock() {
	if s.sessionLock.Locked() {
		_ = s.sessionLock.Unlock()
		_ = os.Remove(s.sessionLock.Path())
	}
}

// enqueueWrite schedules write for log. If supersedes is true, it drops the log's pending writes.
func (s *Store) enqueueWrite(log *Log, supersedes bool, write func() error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if len(log.pendingWrites) == 0 {
		s.queue = append(s.queue, log)
	}
	if supersedes {
		log.pendingWrites = nil
	}
	log.pendingWrites = append(log.pendingWrites, write)
	if !s.isWriterRunning {
		s.isWriterRunning = true
		s.writer.Go(s.runWriter)
	}
}

func (s *Store) runWriter() {
	for {
		log, write := s.dequeueWrite()
		if write == nil {
			return
		}
		if err := write(); err != nil {
			log.writeErr.Store(&err)
		}
	}
}

// dequeueWrite returns the next pending write. If there is none, it returns nil and marks
// the writer as stopped.
func (s *Store) dequeueWrite() (*Log, func() error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if len(s.queue) == 0 {
		s.isWriterRunning = false
		return nil, nil
	}
	log := s.queue[0]
	write := log.pendingWrites[0]
	log.pendingWrites = log.pendingWrites[1:]
	if len(log.pendingWrites) == 0 {
		log.pendingWrites = nil
		s.queue = s.queue[1:]
	}
	return log, write
}
