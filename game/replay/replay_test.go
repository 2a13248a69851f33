package replay_test

import (
	"bytes"
	"errors"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"gopkg.in/yaml.v3"
	"pgregory.net/rapid"

	"tilery/game"
	"tilery/game/replay"
	"tilery/internal/must"
	"tilery/script"
	"tilery/tilemap/mapfile"
)

// readSample reads a file of testdata. Those were written by version 1, which
// every release must be able to read, so they must never be regenerated.
func readSample(t testing.TB, fileName string) []byte {
	t.Helper()
	return must.Get(os.ReadFile("testdata/" + fileName))(t)
}

// loadEditedHall returns the level hall.yaml, with oldText replaced by newText.
func loadEditedHall(t *testing.T, oldText, newText string) game.Level {
	t.Helper()
	pack, mapPath, err := mapfile.Locate("testdata/hall.yaml")
	must.Do(t, err)
	text := strings.ReplaceAll(string(readSample(t, "hall.yaml")), oldText, newText)
	file := must.Get(pack.DecodeMap(mapPath, []byte(text)))(t)
	return must.Get(script.NewLevel(file, script.Options{}))(t)
}

func TestVersion1ReplayPasses(t *testing.T) {
	stored, file, err := replay.Open("testdata/hall.replay.yaml")
	must.Do(t, err)
	level := must.Get(script.NewLevel(file, script.Options{}))(t)
	if g := must.Get(stored.Verify(level))(t); g.Status() != game.Won {
		t.Fatalf("the game is %s", g.Status())
	}

	withoutUndos := stored.WithoutUndos()
	must.Get(withoutUndos.Verify(level))(t)
	if expected := len(stored.Moves) - 2; len(withoutUndos.Moves) != expected {
		t.Errorf("without its undo it has %d moves, expected %d", len(withoutUndos.Moves), expected)
	}

	recorded := must.Get(replay.Record(level, stored.Seed, stored.Moves))(t)
	recorded.Level = stored.Level
	if !bytes.Equal(recorded.Encode(), readSample(t, "hall.replay.yaml")) {
		t.Errorf("recording it again gives\n%s", recorded.Encode())
	}
}

func TestVerifyNamesFirstDifferentMove(t *testing.T) {
	stored := must.Get(replay.Decode("", readSample(t, "hall.replay.yaml")))(t)
	must.Get(stored.Verify(loadEditedHall(t, "The floor creaks.", "Reworded.")))(t)
	for _, test := range []struct{ oldText, newText, expectedPrefix string }{
		{"at: [3, 1]", "at: [2, 1]", "move 5 of 9 (right) went differently: the board or the state"},
		{"at: [6, 1]", "at: [5, 1]", "move 8 of 9 (right) went differently: the game is already won"},
		{"on_enter: game.win()", "name: exit", "move 9 of 9 (right) went differently: the game is playing, and should be won"},
		{"print(", "prnt(", "move 6 of 9 (right) went differently: testdata/hall.yaml:32"},
		{`game.say("So be it.")`, `game.ask("?", {"a"})`, `move 1 of 9 (up/1) went differently: "?" needs an answer`},
	} {
		_, err := stored.Verify(loadEditedHall(t, test.oldText, test.newText))
		if _, ok := errors.AsType[*replay.MismatchError](err); !ok || !strings.HasPrefix(err.Error(), test.expectedPrefix) {
			t.Errorf("with %q: got %v, expected %s", test.newText, err, test.expectedPrefix)
		}
	}
}

func TestDecodeErrorsHavePositionAndCause(t *testing.T) {
	for text, expected := range map[string]string{
		"version: 2\nlevel: a\nmoves: up":         "r:1:10: this file has version 2",
		"level: a\nmoves: up\nstatsu: won":        `r:3:1: unknown key "statsu"; did you mean "status"?`,
		"level: a\nmoves: up\nstatus: win":        `r:3:9: unknown status "win"`,
		"level: a\nmoves: up ?":                   "r:2:1: move 2: cannot read",
		"level: a\nmoves: up\nseed: -1":           "r:3:7: seed must be a whole number",
		"level: a\nmoves: up\ndigests: ab12":      "r:3:1: these digests are for 0 moves, and there are 1",
		"level: a\nmoves: up\ndigests: ab12 xyzw": "r:3:1: a digest is four",
		"level: a": "moves is missing",
	} {
		if _, err := replay.Decode("r", []byte(text)); err == nil || !strings.Contains(err.Error(), expected) {
			t.Errorf("%q: got %v, expected %s", text, err, expected)
		}
	}
}

func TestReplayRoundTrip(t *testing.T) {
	paramValues := rapid.OneOf(
		rapid.String().AsAny(),
		rapid.SampledFrom([]string{"true", "1.5", "null", " #\n##\n", "a.b", "e.5"}).AsAny(),
		rapid.Bool().AsAny(),
		rapid.Float64Range(-1e9, 1e9).AsAny())
	moveWords := rapid.SliceOf(rapid.SampledFrom([]string{"up", "up*40", "open:3,4", "no/2/1", "null"}))
	rapid.Check(t, func(t *rapid.T) {
		moves, err := game.ParseMoves(strings.Join(moveWords.Draw(t, "moves"), " "))
		if err != nil {
			t.Fatal(err)
		}
		original := &replay.Replay{
			Level:  strings.TrimSpace(rapid.String().Draw(t, "level")),
			Seed:   rapid.Uint64().Draw(t, "seed"),
			Params: rapid.MapOfN(rapid.StringN(0, 50, -1), paramValues, 1, 3).Draw(t, "params"),
			Moves:  moves,
		}
		if decoded, err := replay.Decode("r", original.Encode()); err != nil || !reflect.DeepEqual(decoded, original) {
			t.Fatalf("%s decodes to %#v, %v", original.Encode(), decoded, err)
		}
	})
}

func TestSamplesMatchSchemas(t *testing.T) {
	for schemaName, fileName := range map[string]string{"replay": "hall.replay.yaml", "save": "hall.save.yaml", "records": "records.yaml"} {
		schema := must.Get(jsonschema.NewCompiler().Compile("../../docs/schemas/" + schemaName + ".json"))(t)
		var document map[string]any
		must.Do(t, yaml.Unmarshal(readSample(t, fileName), &document))
		if err := schema.Validate(document); err != nil {
			t.Errorf("%s: %v", fileName, err)
		}
		document["unknown_key"] = true
		if schema.Validate(document) == nil {
			t.Errorf("the schema %s accepts an unknown key", schemaName)
		}
	}
}

// maxFuzzedMoves keeps each run of a fuzz target short.
const maxFuzzedMoves = 1000

func FuzzReplay(f *testing.F) {
	f.Add(readSample(f, "hall.replay.yaml"))
	f.Fuzz(func(t *testing.T, data []byte) {
		original, err := replay.Decode("r", data)
		if err != nil || len(original.Moves) > maxFuzzedMoves {
			return
		}
		if decoded, err := replay.Decode("r", original.Encode()); err != nil || !bytes.Equal(decoded.Encode(), original.Encode()) {
			t.Errorf("%s does not survive a round trip: %v", original.Encode(), err)
		}
		if withoutUndos := original.WithoutUndos(); len(withoutUndos.Digests) > 0 && len(withoutUndos.Digests) != len(withoutUndos.Moves)+1 {
			t.Errorf("without undos, there are %d digests for %d moves", len(withoutUndos.Digests), len(withoutUndos.Moves))
		}
	})
}

func FuzzMoves(f *testing.F) {
	f.Add("UP open:3,-4/2/1 step*12 undo")
	f.Fuzz(func(t *testing.T, text string) {
		moves, err := game.ParseMoves(text)
		if err != nil || len(moves) > maxFuzzedMoves {
			return
		}
		if parsed, err := game.ParseMoves(game.FormatMoves(moves)); err != nil || !reflect.DeepEqual(parsed, moves) {
			t.Errorf("%v became %v, %v", moves, parsed, err)
		}
	})
}
