package safefile_test

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"tilery/internal/must"
	"tilery/internal/safefile"
)

// With this variable set to a path, the test binary saves there until it fails.
const savePathVariable = "SAFEFILE_TEST_PATH"

const fileSize = 256 << 10

func TestMain(m *testing.M) {
	path := os.Getenv(savePathVariable)
	if path == "" {
		os.Exit(m.Run())
	}
	fmt.Println("saving")
	for i := 0; ; i++ {
		if err := safefile.Write(path, bytes.Repeat([]byte{byte(i)}, fileSize)); err != nil {
			fmt.Println(err)
			os.Exit(1)
		}
	}
}

func assertContent(t *testing.T, path, expected string) {
	t.Helper()
	if got, err := os.ReadFile(path); string(got) != expected {
		t.Errorf("%s contains %.20q, %v; expected %q", path, got, err, expected)
	}
}

func TestKilledSaveLeavesWholeFileAndTempFilesAreRemoved(t *testing.T) {
	path, random := filepath.Join(t.TempDir(), "a"), rand.New(rand.NewPCG(1, 2))
	must.Do(t, safefile.Write(path, make([]byte, fileSize)))
	for range 200 {
		cmd := exec.Command(os.Args[0])
		cmd.Env = append(os.Environ(), savePathVariable+"="+path)
		out, err := cmd.StdoutPipe()
		must.Do(t, err)
		must.Do(t, cmd.Start())
		_, err = bufio.NewReader(out).ReadString('\n')
		must.Do(t, err)
		time.Sleep(time.Duration(random.IntN(3000)) * time.Microsecond) // varies the moment of the kill; it waits for nothing
		must.Do(t, cmd.Process.Kill())
		_ = cmd.Wait()
		if data, err := os.ReadFile(path); len(data) != fileSize || bytes.Count(data, data[:1]) != fileSize {
			t.Fatalf("a partial file of %d bytes, %v", len(data), err)
		}
	}
	listTempFiles := func() []string {
		paths, err := filepath.Glob(filepath.Join(filepath.Dir(path), ".*"))
		must.Do(t, err)
		return paths
	}
	must.Do(t, safefile.Write(filepath.Join(filepath.Dir(path), ".tilery-notes.tmp"), nil))
	remaining := listTempFiles()
	if len(remaining) < 3 {
		t.Fatalf("the killed saves left only %v", remaining)
	}
	ageFilesAndSave := func(paths []string) {
		for _, old := range paths {
			must.Do(t, os.Chtimes(old, time.Time{}, time.Now().Add(-time.Hour)))
		}
		must.Do(t, safefile.Write(path, nil))
	}
	must.Do(t, os.Chtimes(remaining[0], time.Time{}, time.Now()))
	ageFilesAndSave(remaining[1:])
	if now := listTempFiles(); len(now) != 3 || now[0] != remaining[0] {
		t.Errorf("a later save leaves %v, expected the one that may be in use, the unrelated file and the marker", now)
	}
	ageFilesAndSave(listTempFiles())
	if now := listTempFiles(); len(now) != 1 || !strings.HasSuffix(now[0], "notes.tmp") {
		t.Errorf("the save after that leaves %v, expected only the unrelated file", now)
	}
}

func TestSaveDoesNotListItsDirectory(t *testing.T) {
	dir := t.TempDir()
	allocations := func() float64 {
		return testing.AllocsPerRun(5, func() { must.Do(t, safefile.Write(filepath.Join(dir, "a"), nil)) })
	}
	alone := allocations()
	for i := range 300 {
		must.Do(t, os.WriteFile(filepath.Join(dir, fmt.Sprint("level", i)), nil, 0o666))
	}
	if amongManyFiles := allocations(); amongManyFiles > alone+10 {
		t.Errorf("a save makes %g allocations alone, and %g among 300 files", alone, amongManyFiles)
	}
}

func TestSaveOnFullDiskKeepsOldFile(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs ulimit")
	}
	dir := t.TempDir()
	path := filepath.Join(dir, "a")
	must.Do(t, safefile.Write(path, []byte("old")))
	cmd := exec.Command("sh", "-c", `trap '' XFSZ; ulimit -f 8; exec "$0"`, os.Args[0])
	cmd.Env = append(os.Environ(), savePathVariable+"="+path)
	if out, _ := cmd.Output(); !strings.Contains(string(out), path+": cannot save: file too large") {
		t.Errorf("got the output %s", out)
	}
	assertContent(t, path, "old")
	if remaining, _ := os.ReadDir(dir); len(remaining) != 1 {
		t.Errorf("got the files %v", remaining)
	}
}

func TestWriteKeepsModesAndLinks(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs modes and links")
	}
	t.Chdir(t.TempDir())
	must.Do(t, os.MkdirAll("real/deep", 0o777))
	must.Do(t, os.Symlink("real/deep", "directory"))
	must.Do(t, os.Symlink("../a", "directory/link"))
	must.Do(t, safefile.Write("directory/link", []byte("through a dangling link")))
	must.Do(t, os.Chmod("real/a", 0o662))
	must.Do(t, safefile.Write("directory/link", []byte("new")))
	assertContent(t, "real/a", "new")
	if info, _ := os.Stat("real/a"); info.Mode() != 0o662 {
		t.Errorf("the mode is %v", info.Mode())
	}
	must.Do(t, os.Chmod("real/a", 0o444))
	must.Do(t, os.Symlink("loop", "loop"))
	for path, expected := range map[string]string{"real/a": "read-only", "real": "not a regular file", "loop": "loop", "no/a": "directory does not exist"} {
		if err := safefile.Write(path, nil); err == nil || !strings.Contains(err.Error(), expected) {
			t.Errorf("%s gives %v, expected %s", path, err, expected)
		}
	}
}

func TestCreateReplacesOnlyWithForce(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a")
	must.Do(t, safefile.Create(path, []byte("first"), false))
	if err := safefile.Create(path, []byte("second"), false); !errors.Is(err, fs.ErrExist) || !strings.Contains(err.Error(), "--force") {
		t.Errorf("got %v", err)
	}
	assertContent(t, path, "first")
	must.Do(t, safefile.Create(path, []byte("third"), true))
	assertContent(t, path, "third")
}
