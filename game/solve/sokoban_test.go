package solve_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime/debug"
	"strings"
	"testing"
	"time"

	"tilery/game"
	"tilery/game/solve"
	"tilery/internal/must"
	"tilery/tilemap"
)

// startSokoban starts a game on board, which is in XSB notation.
func startSokoban(t testing.TB, board string) *game.Game {
	return startBoard(t, "", board, map[rune][]string{
		'#': {"wall"}, ' ': {"floor"}, '.': {"floor", "goal"},
		'$': {"floor", "box"}, '*': {"floor", "goal", "box"}, '@': {"floor", "player"}, '+': {"floor", "goal", "player"},
	})
}

func readCorpusFile(t testing.TB, relativePath string) string {
	directory := os.Getenv("TILERY_CORPUS")
	if directory == "" {
		t.Skip("TILERY_CORPUS is not set")
	}
	data := must.Get(os.ReadFile(filepath.Join(directory, relativePath)))(t)
	return strings.ReplaceAll(string(data), "\r", "")
}

// loadBoards returns the boards of one of Skinner's collections.
func loadBoards(t testing.TB, name string) []string {
	boardPattern := regexp.MustCompile(`(?m)(^[ #.$*@+]*#[ #.$*@+]*\n)+`)
	return boardPattern.FindAllString(readCorpusFile(t, "sokoban/skinner/"+name+".txt")+"\n", -1)
}

// loadMicroban returns the boards of the Microban collection and, by level number
// from 1, the lengths of their shortest solutions where those are known.
func loadMicroban(t testing.TB) (boards []string, shortestLengths map[int]int) {
	boards = loadBoards(t, "Microban")
	shortestLengths = map[int]int{}
	for line := range strings.Lines(readCorpusFile(t, "answers/microban-shortest.tsv")) {
		var levelNumber, moveCount int
		if _, err := fmt.Sscan(line, &levelNumber, &moveCount); err == nil {
			shortestLengths[levelNumber] = moveCount
		}
	}
	if len(boards) != 155 || len(shortestLengths) != 141 {
		t.Fatalf("read %d boards and %d lengths", len(boards), len(shortestLengths))
	}
	return boards, shortestLengths
}

func TestMicrobanSolutionsAreShortest(t *testing.T) {
	boards, shortestLengths := loadMicroban(t)
	for levelNumber := 1; levelNumber <= 30; levelNumber++ {
		result := mustSolve(t, startSokoban(t, boards[levelNumber-1]), solve.Options{Workers: 1 + levelNumber%3})
		if expected := shortestLengths[levelNumber]; len(result.Moves) != expected {
			t.Errorf("level %d: %d moves, expected %d", levelNumber, len(result.Moves), expected)
		}
	}
}

// BenchmarkCollections gives each level a timeout of ten seconds. Run it with -benchtime 1x.
func BenchmarkCollections(b *testing.B) {
	microban, shortestLengths := loadMicroban(b)
	b.Run("Microban/shortest", func(b *testing.B) { countSolved(b, microban, solve.Options{}, shortestLengths) })
	for _, name := range []string{"Microban", "Sasquatch", "Microban III"} {
		b.Run(name+"/any", func(b *testing.B) { countSolved(b, loadBoards(b, name), solve.Options{Any: true}, nil) })
	}
}

func countSolved(b *testing.B, boards []string, options solve.Options, shortestLengths map[int]int) {
	defer debug.SetGCPercent(debug.SetGCPercent(400)) // as the command does
	for b.Loop() {
		var unsolvedNumbers []int
		for i, board := range boards {
			levelNumber := i + 1
			ctx, cancel := context.WithTimeout(b.Context(), 10*time.Second)
			result, err := solve.Solve(ctx, startSokoban(b, board), options)
			cancel()
			expected, isKnown := shortestLengths[levelNumber]
			switch {
			case err != nil || result.Outcome == solve.Unsolvable:
				b.Fatalf("level %d: %s, %v", levelNumber, result.Outcome, err)
			case result.Outcome == solve.GaveUp || !options.Any && !result.Optimal:
				unsolvedNumbers = append(unsolvedNumbers, levelNumber)
			case isKnown && len(result.Moves) != expected:
				b.Fatalf("level %d: %d moves, expected %d", levelNumber, len(result.Moves), expected)
			}
		}
		b.Log("gave up on levels", unsolvedNumbers)
		b.ReportMetric(float64(len(boards)-len(unsolvedNumbers)), "solved")
	}
}

func TestBoxInCornerIsUnsolvable(t *testing.T) {
	result, err := solve.Solve(t.Context(), startSokoban(t, "#####\n#$ .#\n# @ #\n#####"), solve.Options{})
	if err != nil || result.Outcome != solve.Unsolvable {
		t.Errorf("got %s, %v", result.Outcome, err)
	}
}

func TestSokobanDoesNotPruneScriptedBoard(t *testing.T) {
	teleporter := tilemap.Data{Scripts: tilemap.Scripts{tilemap.OnEnter: {Code: "map.teleport(event.x, event.y, 5, 1)"}}}
	level := startSokoban(t, "#######\n#@$ #.#\n#######").Level()
	loadPlainMap := level.Load
	level.Load = func(path string) (*tilemap.Map, error) {
		m, err := loadPlainMap(path)
		m.Layer(tilemap.Floor).SetData(tilemap.Pt(3, 1), &teleporter)
		return m, err
	}
	g := must.Get(game.New(level, 0))(t)
	if must.Get(g.NewDeadEndTest())(t) != nil {
		t.Error("a board with a script has a test for dead ends")
	}
}
