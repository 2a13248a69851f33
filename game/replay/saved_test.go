package replay_test

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"fmt"
	"io"
	"os"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"

	"gopkg.in/yaml.v3"
	"pgregory.net/rapid"

	"tilery/game"
	"tilery/game/replay"
	"tilery/internal/must"
	"tilery/script"
	"tilery/tilemap"
	"tilery/tilemap/mapfile"
)

// readVersion1Save returns a file that format version 1 wrote. It must never be regenerated.
func readVersion1Save(t testing.TB) []byte {
	return must.Get(os.ReadFile("testdata/hall.save.yaml"))(t)
}

func loadLevelWithParams(t testing.TB, name string, params map[string]any) game.Level {
	pack, path, err := mapfile.Locate(name)
	must.Do(t, err)
	level := must.Get(script.NewLevel(must.Get(pack.LoadMap(path))(t), script.Options{}))(t)
	level.Params = params
	return level
}

// restoreAndReplay returns the game of saved, rebuilt from its snapshot and the moves that follow it.
func restoreAndReplay(saved *replay.SavedGame, level game.Level) (*game.Game, error) {
	g, err := saved.RestoreSnapshot(level)
	for moveNumber := saved.SnapshotMoveCount() + 1; err == nil && moveNumber <= len(saved.Moves); moveNumber++ {
		err = saved.VerifyMove(g, moveNumber)
	}
	return g, err
}

func TestVersion1SaveOpensFromMovesAndFromSnapshot(t *testing.T) {
	saved := must.Get(replay.DecodeSavedGame("", readVersion1Save(t)))(t)
	level := loadLevelWithParams(t, "testdata/hall.yaml", nil)
	for _, g := range []*game.Game{must.Get(saved.Verify(level))(t), must.Get(restoreAndReplay(saved, level))(t)} {
		actual := fmt.Sprintln(game.FormatMoves(g.Moves()), g.State(), saved.Progress, saved.IsDiverged, g.Messages()[0].Text)
		if expected := "up/1 right*4 left map[creaks:2] {6s true} false Halt.\n"; actual != expected {
			t.Errorf("got %q, expected %q", actual, expected)
		}
		must.Do(t, g.RunMoves(must.Get(game.ParseMoves("right*3"))(t)))
		if g.Status() != game.Won {
			t.Errorf("got the status %s, expected won", g.Status())
		}
	}
}

func TestUnterminatedLastLineIsIgnored(t *testing.T) {
	expected := must.Get(replay.DecodeSavedGame("", readVersion1Save(t)))(t)
	actual := must.Get(replay.DecodeSavedGame("", append(readVersion1Save(t), "  right 1"...)))(t)
	if !reflect.DeepEqual(actual, expected) {
		t.Errorf("got the moves %v, expected %v", actual.Moves, expected.Moves)
	}
}

func TestAppendedChangesAlwaysDecodeToCurrentGame(t *testing.T) {
	cases := []struct {
		level game.Level
		moves []string
	}{
		{loadLevelWithParams(t, "testdata/hall.yaml", nil), []string{"right", "right", "left", "up/1", "undo"}},
		{
			loadLevelWithParams(t, "minesweeper/beginner", map[string]any{"width": 12.0, "no_guess": false}),
			[]string{"open:0,0", "flag:3,3", "open:11,8", "open:5,5", "undo"},
		},
	}
	rapid.Check(t, func(property *rapid.T) {
		testCase := rapid.SampledFrom(cases).Draw(property, "level")
		g := must.Get(game.New(testCase.level, 3))(t)
		saved := replay.NewSavedGame(replay.Slot{Level: "level", Params: testCase.level.Params}, "source", g)
		data := saved.Encode()
		for _, move := range rapid.SliceOfN(rapid.SampledFrom(testCase.moves), 1, 12).Draw(property, "moves") {
			_ = g.RunMoves(must.Get(game.ParseMoves(move))(t)) // a move that fails changes nothing
			saved.IsDiverged = rapid.Bool().Draw(property, "diverged")
			data = append(data, saved.LogChanges(g, replay.Progress{IsAssisted: rapid.Bool().Draw(property, "assisted")})...)
			if rapid.IntRange(0, 5).Draw(property, "snapshot") == 5 {
				saved.TakeSnapshot(g)
				data = saved.Encode()
			}
			decoded, err := replay.DecodeSavedGame("", data)
			if err != nil || decoded.Progress != saved.Progress || decoded.IsDiverged != saved.IsDiverged {
				property.Fatalf("after %s: got %+v and the error %v", move, decoded, err)
			}
			if replayed, err := decoded.Verify(testCase.level); err != nil || replayed.Hash() != g.Hash() {
				property.Fatalf("after %s, the moves lead to another position: %v", move, err)
			}
			if !decoded.HasSnapshot() {
				continue
			}
			restored, err := restoreAndReplay(decoded, testCase.level)
			if err != nil || restored.Hash() != g.Hash() || restored.Display().StatusLine != g.Display().StatusLine || restored.HasHiddenInformation() != g.HasHiddenInformation() {
				property.Fatalf("after %s, the snapshot leads to another position: %v", move, err)
			}
		}
	})
}

func TestSnapshotKeepsSheetCellsAndPlacements(t *testing.T) {
	const mapText = `size: [3, 1]
sheets: {town: {image: town.png}}
layers:
  floor:
    cells:
      - {at: [0, 0], tile: town_1}
      - {at: [1, 0], tile: town_2, on_enter: 'map.set("floor", 2, 0, "town_9_h")'}
  mob:
    cells:
      - {at: [0, 0], tile: player, placement: {offset: [1.5, -2], size: [8, 24], rotation: -30, z: -4, repeat_y: true}}
`
	file := must.Get((&mapfile.Pack{FS: fstest.MapFS{}}).DecodeMap("a.yaml", []byte(mapText)))(t)
	level := must.Get(script.NewLevel(file, script.Options{}))(t)
	g := must.Get(game.New(level, 0))(t)
	must.Do(t, g.RunMoves(must.Get(game.ParseMoves("right"))(t)))
	saved := replay.NewSavedGame(replay.Slot{Level: "a"}, "source", g)
	saved.TakeSnapshot(g)
	restored := must.Get(must.Get(replay.DecodeSavedGame("", saved.Encode()))(t).RestoreSnapshot(level))(t)
	actual, expected := restored.Map().Mobs().Placement(tilemap.Pt(1, 0)), file.Map.Mobs().Placement(tilemap.Pt(0, 0))
	if expected == nil || !reflect.DeepEqual(actual, expected) || restored.Hash() != g.Hash() {
		t.Errorf("got the placement %v, expected %v; the hashes are %v and %v", actual, expected, restored.Hash(), g.Hash())
	}
}

func FuzzSavedGame(f *testing.F) {
	f.Add(readVersion1Save(f))
	level := loadLevelWithParams(f, "testdata/hall.yaml", nil)
	f.Fuzz(func(t *testing.T, data []byte) {
		saved, err := replay.DecodeSavedGame("", data)
		if err != nil || len(saved.Moves) > 1000 {
			return
		}
		if len(saved.Digests) != len(saved.Moves)+1 {
			t.Errorf("got %d digests for %d moves", len(saved.Digests), len(saved.Moves))
		}
		// These may fail, but must not panic.
		_, _ = saved.Verify(level)
		_, _ = restoreAndReplay(saved, level)
	})
}

// FuzzSnapshot mutates the data inside the compression, which FuzzSavedGame cannot reach.
func FuzzSnapshot(f *testing.F) {
	var file struct{ Snapshot string }
	must.Do(f, yaml.Unmarshal(readVersion1Save(f), &file))
	decompressor := must.Get(gzip.NewReader(base64.NewDecoder(base64.StdEncoding, strings.NewReader(file.Snapshot))))(f)
	f.Add(must.Get(io.ReadAll(decompressor))(f))
	level := loadLevelWithParams(f, "testdata/hall.yaml", nil)
	f.Fuzz(func(t *testing.T, data []byte) {
		var compressed bytes.Buffer
		compressor := must.Get(gzip.NewWriterLevel(&compressed, gzip.NoCompression))(t)
		must.Get(compressor.Write(data))(t)
		must.Do(t, compressor.Close())
		text := "level: l\nmoves: ''\ndigests: '0000'\nsnapshot: " + base64.StdEncoding.EncodeToString(compressed.Bytes()) + "\n"

		g, err := must.Get(replay.DecodeSavedGame("", []byte(text)))(t).RestoreSnapshot(level)
		if err != nil {
			return
		}
		hashBefore := g.Hash()
		if err := g.RunMoves(must.Get(game.ParseMoves("left undo"))(t)); err == nil && g.Hash() != hashBefore {
			t.Error("undo did not return to the restored position")
		}
	})
}
