package replay_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"tilery/game"
	"tilery/game/replay"
	"tilery/internal/must"
	"tilery/tilemap/mapfile"
)

func TestSavingSameReplayTwiceGivesOneFile(t *testing.T) {
	directory := t.TempDir()
	for _, test := range []struct{ action, expectedName string }{
		{"up", "a.1.replay.yaml"}, {"go", "a.2.replay.yaml"}, {"up", "a.1.replay.yaml"},
	} {
		recording := &replay.Replay{Moves: []game.Move{{Action: test.action}}}
		osPath := must.Get(recording.SaveNumbered(directory, filepath.Join(directory, "a.yaml")))(t)
		if filepath.Base(osPath) != test.expectedName {
			t.Errorf("%s was saved as %s, expected %s", test.action, osPath, test.expectedName)
		}
	}
}

func TestIsSolutionPath(t *testing.T) {
	for replayPath, expected := range map[string]bool{
		"in/a.replay.yaml": true, "in/a.12.replay.yaml": true,
		"a.replay.yaml": false, "in/a.old.replay.yaml": false, "in/ab.replay.yaml": false, "in/a.01.replay.yaml": false,
	} {
		if actual := replay.IsSolutionPath(replayPath, "in/a.yaml"); actual != expected {
			t.Errorf("%s: got %v", replayPath, actual)
		}
	}
}

func TestGeneratedHeaderDetectsEdits(t *testing.T) {
	plain := readSample(t, "hall.replay.yaml")
	marked := string(replay.MarkGenerated(plain))
	must.Get(replay.Decode("r", []byte(marked)))(t)
	edited := strings.Replace(marked, "hall.yaml", "room.yaml", 1)
	withCRLF := strings.ReplaceAll(marked, "\n", "\r\n")
	for text, expected := range map[string]bool{
		marked: true, withCRLF: true, string(replay.MarkGenerated([]byte(edited))): true,
		string(plain): false, edited: false, marked + "# A note\n": false, "# A note\n" + marked: false,
	} {
		if actual := replay.IsGenerated(text); actual != expected {
			t.Errorf("got %v for\n%s", actual, text)
		}
	}
	for _, text := range []string{marked, withCRLF} {
		if remarked := string(replay.MarkGenerated([]byte(text))); remarked != text {
			t.Errorf("marking it again gives %q", remarked)
		}
	}
}

func TestIndexFindsReplaysByTheirLevel(t *testing.T) {
	pack := must.Get(mapfile.OpenPack(fstest.MapFS{
		"pack.yaml":                 {Data: []byte("levels: [a.yaml, b.yaml]")},
		"a.yaml":                    {Data: []byte("size: [1, 1]")},
		"b.yaml":                    {Data: []byte("size: [1, 1]")},
		"a.replay.yaml":             {Data: []byte("level: b.yaml\nmoves: up")},
		"a.1.replay.yaml":           {Data: []byte("moves: [")},
		"tests/by-hand.replay.yaml": {Data: []byte("level: ../a.yaml\nmoves: up")},
	}, ""))(t)
	var index replay.Index
	level := mapfile.FileRef{Pack: pack, Path: "a.yaml"}
	var foundPaths, readableNames []string
	for _, found := range must.Get(index.FindReplays(level))(t) {
		foundPaths = append(foundPaths, found.Path)
	}
	for fileName := range index.IterateReplays(level) {
		readableNames = append(readableNames, filepath.ToSlash(fileName))
	}
	if !slices.Equal(foundPaths, []string{"tests/by-hand.replay.yaml", "a.1.replay.yaml"}) || !slices.Equal(readableNames, foundPaths[:1]) {
		t.Errorf("found %v, of which %v are readable", foundPaths, readableNames)
	}
}
