package check_test

import (
	"fmt"
	"maps"
	"strings"
	"testing"
	"testing/fstest"

	"tilery/game"
	"tilery/game/check"
	"tilery/internal/must"
	"tilery/script"
	"tilery/tilemap/mapfile"
)

func newChecker() *check.Checker {
	return &check.Checker{NewLevel: func(file *mapfile.File) (game.Level, error) { return script.NewLevel(file, script.Options{}) }}
}

// openPack returns a pack of files, by path. Unless they include a pack.yaml, its one level is a.yaml.
func openPack(t *testing.T, files map[string]string) *mapfile.Pack {
	t.Helper()
	fsys := fstest.MapFS{mapfile.ManifestName: {Data: []byte("levels: [a.yaml]")}}
	for filePath, text := range files {
		fsys[filePath] = &fstest.MapFile{Data: []byte(text)}
	}
	return must.Get(mapfile.OpenPack(fsys, ""))(t)
}

// checkFile checks the file at filePath in a pack of files.
func checkFile(t *testing.T, files map[string]string, filePath string) []check.Finding {
	t.Helper()
	return newChecker().CheckFile(mapfile.FileRef{Pack: openPack(t, files), Path: filePath})
}

// formatCorridor returns a map of one row, in which "#" is a wall, "." a floor,
// and "@" the player on a floor. Header has further top-level keys, and cellsByLayer
// alternates the name of a layer, other than floor, and its cells.
func formatCorridor(header, row string, cellsByLayer ...string) string {
	cells := map[string][]string{}
	if x := strings.Index(row, "@"); x >= 0 {
		cells["mob"] = []string{fmt.Sprintf("{at: [%d, 0], tile: player}", x)}
	}
	for i := 0; i < len(cellsByLayer); i += 2 {
		cells[cellsByLayer[i]] = append(cells[cellsByLayer[i]], cellsByLayer[i+1])
	}
	text := fmt.Sprintf("%s\nsize: [%d, 1]\nlayers:\n  floor: {legend: {'#': wall, '.': floor, '@': floor}, rows: '%s'}\n", header, len(row), row)
	for _, layerName := range []string{"doodad", "mob", "trigger"} {
		text += fmt.Sprintf("  %s: {cells: [%s]}\n", layerName, strings.Join(cells[layerName], ", "))
	}
	return text
}

// assertFindings checks that each finding, in order, contains the text of expected at its index.
func assertFindings(t *testing.T, findings []check.Finding, expected ...string) {
	t.Helper()
	if len(findings) != len(expected) {
		t.Fatalf("the findings are %q, expected %q", findings, expected)
	}
	for i, finding := range findings {
		if !strings.Contains(finding.String(), expected[i]) {
			t.Errorf("finding %d is %q, expected it to contain %q", i, finding, expected[i])
		}
	}
}

// mapTest is a map, a.yaml, and its expected findings.
type mapTest struct {
	name       string
	mapText    string
	otherFiles map[string]string
	expected   []string
}

func runMapTests(t *testing.T, tests []mapTest) {
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			files := map[string]string{"a.yaml": test.mapText}
			maps.Copy(files, test.otherFiles)
			assertFindings(t, checkFile(t, files, "a.yaml"), test.expected...)
		})
	}
}
