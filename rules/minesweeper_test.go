package rules_test

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode"

	"tilery/game"
	"tilery/game/replay"
	"tilery/internal/must"
	"tilery/player"
	"tilery/script"
	"tilery/tilemap"
	"tilery/tilemap/mapfile"
	"tilery/tilemap/render"
)

func startMinesweeper(t testing.TB, file *mapfile.File, seed uint64, params map[string]any) *game.Game {
	t.Helper()
	level := must.Get(script.NewLevel(file, script.Options{}))(t)
	level.Params = params
	return must.Get(game.New(level, seed))(t)
}

func loadShippedBoard(t testing.TB, name string) *mapfile.File {
	t.Helper()
	pack, path, err := mapfile.Locate("minesweeper/" + name)
	return must.Get(must.Get(pack, err)(t).LoadMap(path))(t)
}

// parseBoard reads rows joined by /: # is closed, o open, * a mine, _ a hole and ! a mine in a hole.
func parseBoard(t *testing.T, board string) *mapfile.File {
	t.Helper()
	rows := strings.Split(board, "/")
	block := strings.Join(rows, "\n      ")
	return must.Get(loadShippedBoard(t, "beginner").Pack.DecodeMap("board.yaml", fmt.Appendf(nil, `version: 1
size: [%d, %d]
layers:
  floor:
    legend: {"#": closed, "o": open}
    rows: |
      %s
  mob:
    legend: {"*": mine}
    rows: |
      %s
`, len(rows[0]), len(rows), strings.NewReplacer("*", "#", "_", ".", "!", ".").Replace(block),
		strings.NewReplacer("#", ".", "o", ".", "_", ".", "!", "*").Replace(block))))(t)
}

// renderBoard is what the player sees, in ASCII, with rows joined by /.
func renderBoard(g *game.Game) string {
	var text strings.Builder
	var grid render.Grid
	grid.Load(player.NewScene(g), g.Map().Bounds())
	renderer := render.TextRenderer{ASCII: true}
	for p := range tilemap.IteratePoints(g.Map().Bounds()) {
		if p.X == 0 && p.Y > 0 {
			text.WriteByte('/')
		}
		text.WriteByte(renderer.RenderCell(&grid, p).Text[0])
	}
	return text.String()
}

func followHints(t *testing.T, g *game.Game) {
	t.Helper()
	for g.Status() == game.Playing {
		hint, err := g.FindHint()
		if err != nil || hint == nil || len(g.Moves()) > 2000 {
			t.Fatalf("hint %v, %v on %s", hint, err, renderBoard(g))
		}
		playMoves(t, g, hint.Move.String())
	}
	if g.Status() != game.Won {
		t.Fatalf("the hints lost: %s", renderBoard(g))
	}
}

func TestMinesweeperPlaysAsPainted(t *testing.T) {
	for _, c := range []struct {
		name, board, moves, expected string
		status                       game.Status
	}{
		{"nothing shows at first", "*##/###", "", "###/###", game.Playing},
		{"a number opens alone", "*##/###", "open:1,1", "###/#1#", game.Playing},
		{"a zero opens its border", "*###/####", "open:3,0", "#1../#1..", game.Playing},
		{"a second click counts nothing", "*###/####", "open:3,0 open:3,0 open:1,0", "#1../#1..", game.Playing},
		{"no flags are needed", "*###/####", "open:3,0 open:0,1", "F1../11..", game.Won},
		{"flags alone do not win", "*#", "flag:0,0", "F#", game.Playing},
		{"a flag guards its cell", "*##", "flag:0,0 open:0,0", "F##", game.Playing},
		{"a flag lifts", "*##", "flag:0,0 flag:0,0", "###", game.Playing},
		{"an opening clears wrong flags", "*#*###", "flag:3,0 open:5,0", "###1..", game.Playing},
		{"holes stop an opening", "*#_##", "open:4,0", "## ..", game.Playing},
		{"a mine in a hole is no part of it", "#!#*", "open:0,0 open:2,0", ". 1F", game.Won},
		{"a click on a number chords", "*##/o#*", "flag:0,0 open:0,1", "F2#/12#", game.Playing},
		{"a chord needs its flags", "*##/o#*", "chord:0,1", "###/1##", game.Playing},
		{"a painted zero chords", "o##*#", "open:0,0", "..1##", game.Playing},
		{"a loss shows mines and wrong flags", "*#*/o#*", "flag:1,0 flag:2,1 chord:0,1", "@X*/13F", game.Lost},
		{"undo hides them again", "*#*", "open:0,0 undo", "###", game.Playing},
	} {
		g := startMinesweeper(t, parseBoard(t, c.board), 0, nil)
		playMoves(t, g, c.moves)
		if renderBoard(g) != c.expected || g.Status() != c.status {
			t.Errorf("%s: %q, %v; expected %q, %v", c.name, renderBoard(g), g.Status(), c.expected, c.status)
		}
	}
}

func TestNumbersAreCorrectAtEdgesAndCorners(t *testing.T) {
	for _, size := range []tilemap.Point{{X: 3, Y: 9}, {X: 9, Y: 3}} {
		bounds := tilemap.Rect{Max: size}
		for mine := range tilemap.IteratePoints(bounds) {
			rows := []byte(strings.Repeat("/"+strings.Repeat("o", size.X), size.Y)[1:])
			expected := bytes.ReplaceAll(rows, []byte("o"), []byte("."))
			for p := range tilemap.EightConnected.Neighbours(mine, bounds) {
				expected[p.Y*(size.X+1)+p.X] = '1'
			}
			rows[mine.Y*(size.X+1)+mine.X], expected[mine.Y*(size.X+1)+mine.X] = '*', '#'
			if got := renderBoard(startMinesweeper(t, parseBoard(t, string(rows)), 0, nil)); got != string(expected) {
				t.Errorf("got %s, expected %s", got, expected)
			}
		}
	}
}

func TestRealBoardsAreWonInTheir3BV(t *testing.T) {
	if os.Getenv("TILERY_CORPUS") == "" {
		t.Skip("TILERY_CORPUS is not set")
	}
	table := must.Get(os.ReadFile(filepath.Join(os.Getenv("TILERY_CORPUS"), "answers", "mines.tsv")))(t)
	for _, line := range strings.Split(strings.TrimSpace(string(table)), "\n")[1:] {
		fields := strings.Split(line, "\t")
		g := startMinesweeper(t, parseBoard(t, strings.ReplaceAll(fields[7], ".", "#")), 0, map[string]any{"mines": 0.0})
		m := g.Map()
		for _, zeros := range []bool{true, false} {
			for p := range tilemap.IteratePoints(m.Bounds()) {
				isZero := m.Layer(tilemap.Doodad).At(p) == tilemap.Empty
				if m.Layer(tilemap.Floor).Tile(p).Name == "closed" && m.Mobs().At(p) == tilemap.Empty && isZero == zeros {
					playMoves(t, g, fmt.Sprintf("open:%d,%d", p.X, p.Y))
				}
			}
		}
		if got := fmt.Sprint(len(g.Moves()), g.Display().Score.Value); g.Status() != game.Won || got != fields[5]+" "+fields[5] {
			t.Errorf("board %s: %v with clicks and 3BV %s, expected %s", fields[0], g.Status(), got, fields[5])
		}
	}
}

func TestTooManyMinesAreRefused(t *testing.T) {
	level := startMinesweeper(t, loadShippedBoard(t, "beginner"), 0, nil).Level()
	level.Params = map[string]any{"width": 5.0, "height": 5.0, "mines": 25.0}
	if _, err := game.New(level, 0); err == nil || !strings.Contains(err.Error(), "25 mines do not fit") {
		t.Errorf("got %v", err)
	}
}

func TestEveryShippedBoardIsWonByItsReplayAndByHints(t *testing.T) {
	pack := loadShippedBoard(t, "beginner").Pack
	for _, path := range pack.Levels {
		recorded, _, err := replay.Load(mapfile.FileRef{Pack: pack, Path: strings.TrimSuffix(path, ".yaml") + replay.FileSuffix})
		if err != nil {
			t.Fatal(err)
		}
		if g, err := recorded.Verify(startMinesweeper(t, loadShippedBoard(t, path), 0, nil).Level()); err != nil || g.Status() != game.Won {
			t.Errorf("%s: the recorded win fails: %v", path, err)
		}
		for seed := range uint64(3) {
			g := startMinesweeper(t, loadShippedBoard(t, path), seed, nil)
			if findings, err := g.CheckLevel(); err != nil || len(findings) > 0 {
				t.Errorf("%s: %v, %v", path, findings, err)
			}
			followHints(t, g)
			if g.Display().Score.Value < 1 || g.State().(map[string]any)["bbbv"] != g.Display().Score.Value {
				t.Errorf("%s: score %v, state %v", path, g.Display().Score, g.State())
			}
		}
	}
}

func TestGeneratedBoardOfIslandsNeedsNoGuess(t *testing.T) {
	for seed := range uint64(10) {
		g := startMinesweeper(t, parseBoard(t, "######_######/######_######/######_######/######_####o#"), seed, nil)
		playMoves(t, g, "flag:7,0 flag:2,3 open:1,1")
		followHints(t, g)
	}
}

func TestUnprovedBoardIsReported(t *testing.T) {
	for noGuess, messages := range map[bool]int{true: 1, false: 0} {
		g := startMinesweeper(t, loadShippedBoard(t, "beginner"), 0, map[string]any{"width": 5.0, "height": 5.0, "mines": 20.0, "no_guess": noGuess})
		playMoves(t, g, "open:2,2")
		if len(g.Messages()) != messages || strings.Contains(g.Display().StatusLine, "may need a guess") != noGuess || g.Status() != game.Playing {
			t.Errorf("no_guess %v: %v, %q, %v", noGuess, g.Messages(), g.Display().StatusLine, g.Status())
		}
	}
}

func TestOverlayAndCheckReportGuesses(t *testing.T) {
	for _, c := range []struct{ board, summary, marks, finding string }{
		{"###/###/###/###", "Mines 10, laid at the first click", "", ""},
		{"o##*", "Mines 1, 3BV 1: no guess needed", "1:1 ", ""},
		{"oo*/oo#", "Mines 1, 3BV 2: a player has to guess", "guess:2 1:3 ", "(2,0) a player has to guess"},
		{"#*#", "Mines 1, 3BV 2: no cell is open, so the first click is a guess", "beyond a guess:3 1:2 ", "(0,0) no cell is open"},
		{"o*!", "Mines 1, 3BV 1: no guess needed", "1:1 ", "(2,0) this mine is off the board"},
	} {
		g := startMinesweeper(t, parseBoard(t, c.board), 0, nil)
		overlay := must.Get(g.BuildOverlay())(t)
		marks := ""
		for _, mark := range overlay.Marks {
			if n := mark.Cells.Len(); n > 0 {
				marks += fmt.Sprintf("%s:%d ", cmp.Or(mark.Glyph, mark.Label), n)
			}
		}
		findings, err := g.CheckLevel()
		finding := ""
		for _, f := range findings {
			finding += fmt.Sprint(f.At, " ", strings.FieldsFunc(f.Message, unicode.IsPunct)[0])
		}
		if err != nil || overlay.Summary != c.summary || marks != c.marks || finding != c.finding {
			t.Errorf("%s: %q, %q, %q, %v", c.board, overlay.Summary, marks, finding, err)
		}
	}
	if findings, err := startMinesweeper(t, parseBoard(t, "oo*/oo#"), 0, map[string]any{"no_guess": false}).CheckLevel(); err != nil || len(findings) > 0 {
		t.Errorf("with guesses allowed: %v, %v", findings, err)
	}
}
