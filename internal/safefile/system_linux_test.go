package safefile_test

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"sync"
	"syscall"
	"testing"

	"tilery/internal/must"
	"tilery/internal/safefile"
)

func TestBatchChangesNothingOnTerminationSignal(t *testing.T) {
	batch, before := newMixedBatch(t)
	// The content never ends, so only the signal can stop the batch.
	batch.CreateFrom("endless", callbackReader(sync.OnceValue(func() error {
		return syscall.Kill(os.Getpid(), syscall.SIGTERM)
	})), false)
	if err := batch.Commit(); !errors.Is(err, safefile.ErrInterrupted) {
		t.Errorf("got %v, expected ErrInterrupted", err)
	}
	assertTree(t, before)
}

func TestBatchWorksWithLowOpenFileLimit(t *testing.T) {
	t.Chdir(t.TempDir())
	var original syscall.Rlimit
	must.Do(t, syscall.Getrlimit(syscall.RLIMIT_NOFILE, &original))
	must.Do(t, syscall.Setrlimit(syscall.RLIMIT_NOFILE, &syscall.Rlimit{Cur: 32, Max: original.Max}))
	defer func() { must.Do(t, syscall.Setrlimit(syscall.RLIMIT_NOFILE, &original)) }()
	var batch safefile.Batch
	for i := range 50 {
		batch.Write(fmt.Sprint(i, "/map"), nil)
	}
	must.Do(t, batch.Commit())
	if count := len(readTree(t)); count != 100 {
		t.Errorf("got %d files and directories, expected 100", count)
	}
}

const ownerID, otherUserID = 1234, 4321

// createOwnedFile creates the file "map" in a new, world-writable working directory.
func createOwnedFile(t *testing.T, mode fs.FileMode) {
	if os.Geteuid() != 0 {
		t.Skip("only root can create a file of another user")
	}
	dir := t.TempDir()
	t.Chdir(dir)
	must.Do(t, os.Chmod(dir, 0o777))
	must.Do(t, os.WriteFile("map", []byte("old content"), 0o600))
	must.Do(t, os.Chown("map", ownerID, ownerID))
	must.Do(t, os.Chmod("map", mode))
}

// runAsOtherUser calls work on a thread that has the file permissions of otherUserID.
func runAsOtherUser(work func() error) error {
	result := make(chan error)
	go func() {
		runtime.LockOSThread() // never unlocked, so that the thread ends with the goroutine
		_, _, _ = syscall.RawSyscall(syscall.SYS_SETFSGID, otherUserID, 0, 0)
		_, _, _ = syscall.RawSyscall(syscall.SYS_SETFSUID, otherUserID, 0, 0)
		result <- work()
	}()
	return <-result
}

func assertPermissions(t *testing.T, path string, expectedMode fs.FileMode) {
	t.Helper()
	info := must.Get(os.Stat(path))(t)
	stat := info.Sys().(*syscall.Stat_t)
	if info.Mode() != expectedMode || stat.Uid != ownerID || stat.Gid != ownerID {
		t.Errorf("%s: got %v %d:%d, expected %v and the original owner", path, info.Mode(), stat.Uid, stat.Gid, expectedMode)
	}
}

func TestWriteAndBackupKeepModeAndOwner(t *testing.T) {
	createOwnedFile(t, 0o640)
	must.Do(t, safefile.CreateBackup("map.bak", []byte("old content"), "map"))
	must.Do(t, safefile.Write("map", []byte("new")))
	assertPermissions(t, "map", 0o640)
	assertPermissions(t, "map.bak", 0o640)
}

func TestWriteRefusesFileThatUserMayNotWrite(t *testing.T) {
	createOwnedFile(t, 0o644)
	err := runAsOtherUser(func() error { return safefile.Write("map", []byte("new")) })
	if !errors.Is(err, fs.ErrPermission) {
		t.Errorf("got %v, expected fs.ErrPermission", err)
	}
	assertTree(t, map[string]string{"map": "old content"})
}

func TestWriteByAnotherUserKeepsOwner(t *testing.T) {
	createOwnedFile(t, 0o666)
	must.Do(t, runAsOtherUser(func() error { return safefile.Write("map", []byte("new")) }))
	assertPermissions(t, "map", 0o666)
	assertTree(t, map[string]string{"map": "new"})
}

func TestWriteKeepsAccessControlList(t *testing.T) {
	const attribute = "system.posix_acl_access"
	type entry struct {
		Tag, Permissions uint16
		ID               uint32
	}
	const owner, namedUser, group, mask, others, noID = 0x01, 0x02, 0x04, 0x10, 0x20, ^uint32(0)
	entries := []entry{{owner, 6, noID}, {namedUser, 6, otherUserID}, {group, 0, noID}, {mask, 6, noID}, {others, 0, noID}}
	acl := must.Get(binary.Append([]byte{2, 0, 0, 0}, binary.LittleEndian, entries))(t)
	path := filepath.Join(t.TempDir(), "map")
	must.Do(t, os.WriteFile(path, nil, 0o600))
	if err := syscall.Setxattr(path, attribute, acl, 0); err != nil {
		t.Skipf("this file system has no access control lists: %v", err)
	}
	must.Do(t, safefile.Write(path, []byte("new")))
	actual := make([]byte, len(acl))
	must.Get(syscall.Getxattr(path, attribute, actual))(t)
	if string(actual) != string(acl) {
		t.Errorf("got the list %x, expected %x", actual, acl)
	}
}

func TestPathKeyIdentifiesFile(t *testing.T) {
	dir := t.TempDir()
	t.Chdir(dir)
	must.Do(t, os.Mkdir("maps", 0o777))
	must.Do(t, os.Symlink("maps", "link"))
	for _, name := range []string{"maps/town", "maps/cave", "maps/CAVE"} {
		must.Do(t, os.WriteFile(name, nil, 0o666))
	}
	// Two names of one file that differ only in case look like a case-insensitive disk.
	must.Do(t, os.Link("maps/town", "maps/TOWN"))
	for _, test := range []struct {
		a, b   string
		isSame bool
	}{
		{"maps/town", dir + "/link/../maps/town", true},
		{"maps/new/missing", "link/new/missing", true},
		{"maps/town", "maps/TOWN", true},
		{"maps/cave", "maps/CAVE", false},
		{"maps/missing", "maps/MISSING", false},
	} {
		if isSame := safefile.PathKey(test.a) == safefile.PathKey(test.b); isSame != test.isSame {
			t.Errorf("%s and %s: got equal keys %v, expected %v", test.a, test.b, isSame, test.isSame)
		}
	}
}
