package recovery

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gofrs/flock"

	"tilery/tilemap"
	"tilery/tilemap/mapfile"
)

const snapshotText = "tileset: dungeon\nsize: [3, 1]\nlayers: {}\n"

// versionOneLog has no base checksum. Every release must be able to read it.
const versionOneLog = `{"version":1,"path":"a.yaml","bytes":41}
` + snapshotText + `{"layer":"floor","rect":{"Min":{"X":1,"Y":0},"Max":{"X":3,"Y":1}},"tiles":["","wall"],"runs":[0,1,1,1],"cells":[{"at":{"X":2,"Y":0},"name":"end","scripts":["x()","","",""]}]}
`

// writeOrphan writes content as a log of a.yaml whose name has no session ID.
func writeOrphan(t *testing.T, content string) Orphan {
	t.Helper()
	logPath := filepath.Join(t.TempDir(), formatLogPrefix("a.yaml")+"RANDOM"+logExtension)
	if err := os.WriteFile(logPath, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return Orphan{LogPath: logPath}
}

func encodeSnapshot() ([]byte, error) { return []byte(snapshotText), nil }

func assertOrphanCount(t *testing.T, directory string, expected int) []Orphan {
	t.Helper()
	orphans := NewStore(directory).ListOrphans()
	if len(orphans) != expected {
		t.Fatalf("found %d orphans, expected %d", len(orphans), expected)
	}
	return orphans
}

func TestLoadReadsVersionOne(t *testing.T) {
	file, err := writeOrphan(t, versionOneLog).LoadMap(mapfile.BuiltinPacks()[0], "a.yaml")
	if err != nil {
		t.Fatal(err)
	}
	floor, position := file.Map.Layer(tilemap.Floor), tilemap.Pt(2, 0)
	if floor.Tile(position).Name != "wall" || floor.Data(position).Name != "end" || floor.Script(position, tilemap.OnEnter).Code != "x()" {
		t.Errorf("the cell is %v with %v", floor.Tile(position), floor.Data(position))
	}
}

func TestLoadRejectsCorruptLog(t *testing.T) {
	for _, test := range []struct{ original, replacement, expectedError string }{
		{`"version":1`, `"version":3`, "newer"},
		{`"bytes":41`, `"bytes":41,"base_bytes":9999`, "damaged"},
		{`"bytes":41`, `"bytes":41,"base_bytes":-1`, "damaged"},
		{`"bytes":41`, `"bytes":9999`, "damaged"},
		{`"bytes":41`, `"bytes":-1`, "damaged"},
		{`"floor"`, `"roof"`, "damaged"},
		{`"X":3`, `"X":4`, "damaged"},
		{`[0,1,1,1]`, `[0,1,7,1]`, "damaged"},
		{`[0,1,1,1]`, `[0,1]`, "damaged"},
		{`"wall"`, `"gone"`, "not in the tileset"},
	} {
		orphan := writeOrphan(t, strings.Replace(versionOneLog, test.original, test.replacement, 1))
		_, err := orphan.LoadMap(mapfile.BuiltinPacks()[0], "a.yaml")
		if err == nil || !strings.Contains(err.Error(), test.expectedError) {
			t.Errorf("with %s the error is %v, expected %q", test.replacement, err, test.expectedError)
		}
	}
}

func TestIsBasedOnComparesFileContent(t *testing.T) {
	directory := t.TempDir()
	store := NewStore(directory)
	store.NewLog("a.yaml").WriteSnapshot([]byte("base"), encodeSnapshot)
	store.Close()
	withChecksum := assertOrphanCount(t, directory, 1)[0]
	withoutChecksum := writeOrphan(t, versionOneLog)
	for i, test := range []struct {
		orphan      Orphan
		fileContent string
		expected    bool
	}{
		{withChecksum, "base", true},
		{withChecksum, "changed", false},
		{withoutChecksum, snapshotText, true},
		{withoutChecksum, "changed", false},
	} {
		if actual := test.orphan.IsBasedOn([]byte(test.fileContent)); actual != test.expected {
			t.Errorf("case %d: IsBasedOn is %v, expected %v", i, actual, test.expected)
		}
	}
}

func TestReadBaseReturnsWhatEditsAreBasedOn(t *testing.T) {
	for _, base := range []string{"", "other text", snapshotText} {
		directory := t.TempDir()
		store := NewStore(directory)
		store.NewLog("a.yaml").WriteSnapshot([]byte(base), encodeSnapshot)
		store.Close()
		if actual := assertOrphanCount(t, directory, 1)[0].ReadBase(); string(actual) != base {
			t.Errorf("the base is %q, expected %q", actual, base)
		}
	}
	if actual := writeOrphan(t, versionOneLog).ReadBase(); actual != nil {
		t.Errorf("the base of a log without a checksum is %q, expected none", actual)
	}
}

func TestOneLockCoversAllLogsOfASession(t *testing.T) {
	const logCount = 5
	directory := t.TempDir()
	store := NewStore(directory)
	for i := range logCount {
		store.NewLog(fmt.Sprint(i, ".yaml")).WriteSnapshot(nil, encodeSnapshot)
	}
	store.Flush()
	if lockPaths, _ := filepath.Glob(filepath.Join(directory, "*.lock")); len(lockPaths) != 1 {
		t.Errorf("the lock files are %v, expected one", lockPaths)
	}
	assertOrphanCount(t, directory, 0)
	store.Close()
	assertOrphanCount(t, directory, logCount)
}

func TestLogWithoutSessionIDUsesItsOwnLock(t *testing.T) {
	logPath := writeOrphan(t, versionOneLog).LogPath
	lock := flock.New(logPath + ".lock")
	if err := lock.Lock(); err != nil {
		t.Fatal(err)
	}
	assertOrphanCount(t, filepath.Dir(logPath), 0)
	if err := lock.Unlock(); err != nil {
		t.Fatal(err)
	}
	orphan := assertOrphanCount(t, filepath.Dir(logPath), 1)[0]
	if !orphan.BelongsTo("a.yaml") || !orphan.BelongsTo("./a.yaml") || orphan.BelongsTo("b.yaml") {
		t.Errorf("%+v does not belong to a.yaml alone", orphan)
	}
}
