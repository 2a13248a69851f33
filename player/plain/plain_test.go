package plain_test

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"
	"testing/synctest"

	"tilery/internal/must"
	"tilery/player"
	"tilery/player/plain"
	"tilery/player/store"
)

const packDirectory = "../testdata/pack"

// playLevel plays level with console, whose Output it sets, and returns the output.
func playLevel(t *testing.T, level, stateDirectory string, console plain.Console) (string, error) {
	var output strings.Builder
	console.Output = &output
	options := player.Options{Store: store.New(stateDirectory), Seed: new(uint64(1))}
	err := plain.Play(must.Get(store.Locate(level))(t), options, console)
	return output.String(), err
}

// playPiped plays level with non-interactive input, and returns the output.
func playPiped(t *testing.T, level, input string) string {
	t.Helper()
	return must.Get(playLevel(t, level, t.TempDir(), plain.Console{Input: strings.NewReader(input)}))(t)
}

// playTyped plays level with interactive input, and returns the output.
func playTyped(t *testing.T, level, stateDirectory, input string) string {
	t.Helper()
	return must.Get(playLevel(t, level, stateDirectory, plain.Console{Input: strings.NewReader(input), IsInteractive: true}))(t)
}

func assertCount(t *testing.T, output, text string, expected int) {
	t.Helper()
	if count := strings.Count(output, text); count != expected {
		t.Errorf("got %q %d times, expected %d:\n%s", text, count, expected, output)
	}
}

func TestMessageIsPrintedAgainAfterUndo(t *testing.T) {
	assertCount(t, playPiped(t, packDirectory, "up/1\nundo up/2\n"), "Halt.", 2)
}

func TestNextLevelIsNamedOnlyWhenInteractive(t *testing.T) {
	nextPath := must.Get(filepath.EvalSymlinks(must.Get(filepath.Abs(packDirectory + "/field.yaml"))(t)))(t)
	assertCount(t, playTyped(t, packDirectory, t.TempDir(), "right*6\n"), "The next level is "+nextPath, 1)
	assertCount(t, playPiped(t, packDirectory, "right*6\n"), "The next level", 0)
}

func TestHintWaitsForSolver(t *testing.T) {
	assertCount(t, playPiped(t, "sokoban/first-day", "hint\n"), "You can win in", 1)
	assertCount(t, playPiped(t, packDirectory, "up\nhint\n"), "there is no move to suggest now", 1)
	assertCount(t, playPiped(t, packDirectory+"/fog.yaml", "hint\n"), player.NoHintText, 1)
}

func TestTicksDoNotRunByThemselves(t *testing.T) {
	output := playTyped(t, "life/soup", t.TempDir(), "step*3\nrestart\nlook\n")
	assertCount(t, output, "Generation 3", 1)
	assertCount(t, output, "Generation 0", 3)
}

func TestReplayIsPlayedToItsEndAndContinued(t *testing.T) {
	replayPath := filepath.Join(t.TempDir(), "partial.replay.yaml")
	must.Do(t, os.WriteFile(replayPath, []byte("level: minesweeper/beginner\nmoves: flag:0,0 flag:1,0\n"), 0o600))
	output := playPiped(t, replayPath, "f 2 0\n")
	assertCount(t, output, "Mines left: 8", 1)
	assertCount(t, output, "Mines left: 7", 1)

	must.Do(t, os.WriteFile(replayPath, []byte("level: minesweeper/beginner\nmoves: flag:0,0\nstatus: won\n"), 0o600))
	_, err := playLevel(t, replayPath, t.TempDir(), plain.Console{Input: strings.NewReader("")})
	if err == nil || !strings.Contains(err.Error(), "move 1 of 1") {
		t.Errorf("got %v, expected the move that differs", err)
	}
}

func TestIncompatibleSaveIsResolvedByNumber(t *testing.T) {
	levelPath, stateDirectory := filepath.Join(t.TempDir(), "hall.yaml"), t.TempDir()
	text := string(must.Get(os.ReadFile(packDirectory + "/hall.yaml"))(t))
	must.Do(t, os.WriteFile(levelPath, []byte(text), 0o600))
	playTyped(t, levelPath, stateDirectory, "right*4\n")
	must.Do(t, os.WriteFile(levelPath, []byte(strings.Replace(text, "at: [3, 1]", "at: [2, 1]", 1)), 0o600))

	output := playTyped(t, levelPath, stateDirectory, "2\nright*2\n")
	assertCount(t, output, "  2. Continue from the old board", 1)
	assertCount(t, output, "You won! 6 moves.", 1)
}

func TestLineEndingsAreEquivalent(t *testing.T) {
	const input = "right\n\nundo\nup\n1\nlook"
	expected := playTyped(t, packDirectory, t.TempDir(), input)
	for _, lineEnding := range []string{"\r", "\r\n"} {
		converted := strings.ReplaceAll(input, "\n", lineEnding)
		for _, reader := range []io.Reader{strings.NewReader(converted), iotest.OneByteReader(strings.NewReader(converted))} {
			output := must.Get(playLevel(t, packDirectory, t.TempDir(), plain.Console{Input: reader, IsInteractive: true}))(t)
			if output != expected {
				t.Errorf("with %q: got\n%s\nexpected\n%s", lineEnding, output, expected)
			}
		}
	}
}

func TestEachLineIsAnsweredBeforeMoreInputArrives(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		reader, writer := io.Pipe()
		defer writer.Close()
		var output strings.Builder
		target := must.Get(store.Locate(packDirectory))(t)
		go func() {
			if err := plain.Play(target, player.Options{}, plain.Console{Input: reader, Output: &output}); err != nil {
				t.Error(err)
			}
		}()
		for _, exchange := range [][2]string{{"up\r", "Friend or foe?"}, {"\n1\n", "So be it."}} {
			must.Get(io.WriteString(writer, exchange[0]))(t)
			synctest.Wait()
			assertCount(t, output.String(), exchange[1], 1)
		}
	})
}

func TestInvalidUTF8EndsOnlyPipedGame(t *testing.T) {
	for _, input := range []string{"d\xe9j\xe0\nright*6\n", "u\x00p\x00\nright*6\n"} {
		_, err := playLevel(t, packDirectory, t.TempDir(), plain.Console{Input: strings.NewReader(input)})
		if err == nil || !strings.Contains(err.Error(), "--encoding") {
			t.Errorf("%q: got %v, expected an error that names --encoding", input, err)
		}
		assertCount(t, playTyped(t, packDirectory, t.TempDir(), input), "You won!", 1)
	}
}

// repeatingReader is endless input.
type repeatingReader string

func (r repeatingReader) Read(buffer []byte) (int, error) {
	return copy(buffer, strings.Repeat(string(r), max(len(buffer)/len(r), 1))), nil
}

func TestOverlongLineIsRejected(t *testing.T) {
	_, err := playLevel(t, packDirectory, t.TempDir(), plain.Console{Input: repeatingReader("up ")})
	if err == nil || !strings.Contains(err.Error(), "over 64 MB") {
		t.Errorf("got %v, expected the line length limit", err)
	}
}

func TestWriteFailureEndsGame(t *testing.T) {
	reader, writer := io.Pipe()
	reader.Close()
	target := must.Get(store.Locate(packDirectory))(t)
	err := plain.Play(target, player.Options{}, plain.Console{Input: repeatingReader("look\n"), Output: writer})
	if !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("got %v, expected the write error", err)
	}
}
