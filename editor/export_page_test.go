package editor_test

import (
	"errors"
	"testing"

	"tilery/editor/workspace"
	"tilery/tilemap/mapfile"
)

func TestPageExportHasUnsavedMapsAndAsksBeforeReplacing(t *testing.T) {
	s := startSession(t, "a.yaml", roomMap, "b.yaml", roomMap, "pack.yaml", "levels: [a.yaml, b.yaml]\n")
	s.Formats.Export = func(*mapfile.File, string, bool, func(int, int) error) ([]string, error) {
		return nil, errors.New("expected ExportPage")
	}
	var exportErr error
	s.Formats.ExportPage = func(snapshot workspace.Snapshot, _ string, _ bool) ([]string, error) {
		assertEqual(t, "the number of maps in memory", len(snapshot.FilesByPath), 2)
		s.writeFile("game.html", "")
		return nil, exportErr
	}
	s.runCommands("layer-add notes;open " + s.getPath("b.yaml") + ";export " + s.getPath("game.html"))
	s.assertStatus("Exported")

	exportErr = errors.New("no engine")
	s.assertRejected("export "+s.getPath("other.html"), "no engine")

	exportErr = nil
	s.runCommands("export " + s.getPath("game.html"))
	s.selectMenuItem("Replace it")
	s.assertStatus("Exported")
}
