package rules_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"tilery/game"
	"tilery/internal/must"
	"tilery/tilemap"
)

const (
	ballastFloorLegend = `{"#": rock, "~": surface, ",": water}`
	ballastMobLegend   = `{"@": player, "$": chest, "G": granite, "S": slate, "o": oak, "p": pine}`
)

// startBallast starts a game on board, whose rows are separated by spaces. "#" is rock, "~" is the surface,
// "." is water, and any other symbol is a mob of ballastMobLegend in water.
func startBallast(t *testing.T, board string) *game.Game {
	t.Helper()
	rows := strings.Fields(board)
	floor := strings.NewReplacer(".", ",", "@", ",", "$", ",", "G", ",", "S", ",", "o", ",", "p", ",")
	mobs := strings.NewReplacer("#", ".", "~", ".")
	block := "|\n      " + strings.Join(rows, "\n      ")
	text := fmt.Sprintf("size: [%d, %d]\nlayers:\n  floor:\n    legend: %s\n    rows: %s\n  mob:\n    legend: %s\n    rows: %s\n",
		len(rows[0]), len(rows), ballastFloorLegend, floor.Replace(block), ballastMobLegend, mobs.Replace(block))
	level := loadLevelFromTexts(t, "ballast", "level.yaml", text)
	level.RecordsPresentation = true
	return must.Get(game.New(level, 0))(t)
}

func TestBallastPhysics(t *testing.T) {
	for _, c := range []struct{ name, board, moves, expected string }{
		{"stone sinks and wood floats", "@G. ... ..o", "", "@.o ... .G."},
		{"a piece that is supported at one cell stays", "@GG .#. ...", "", "@GG .#. ..."},
		{"the diver pushes a row of pieces", "@op. ....", "right", ".@op ...."},
		{"a pushed piece does not carry its load", ".$.. @GG.", "right", ".$.. .@GG"},
		{"the diver holds stone", ".G. .@. ...", "", ".G. .@. ..."},
		{"the diver releases stone", ".G. .@. ...", "left", "... @.. .G."},
		{"the diver releases wood", "... .@. .o.", "left", ".o. @.. ..."},
		{"more wood lifts stone", "@.. ... .$. .oo", "", "@$. .oo ... ..."},
		{"more stone sinks wood", "@GG .o. ... ...", "", "@.. ... .GG .o."},
		{"equal cell counts balance", "@.. .GG .oo ...", "", "@.. .GG .oo ..."},
		{"two stones on one plank count together", "@GGSS ..ooo .....", "", "@.... .GGSS ..ooo"},
		{"two planks under one stone count together", "@.... .GGG. .oopp", "", "@GGG. .oopp ....."},
		{"wood under wood adds its cells", "@. .G .o .p", "", "@G .o .p .."},
		{"stone under a stack does not pull it", "@.. .$. .oo .GG ...", "", "@$. .oo ... ... .GG"},
		{"rock above a stack stops it", "@#. .$. .oo ...", "", "@#. .$. .oo ..."},
		{"stone takes a contested cell", "@G .. .o", "", "@. .G .o"},
	} {
		t.Run(c.name, func(t *testing.T) {
			g := startBallast(t, c.board)
			playMoves(t, g, c.moves)
			if actual := formatBallastBoard(g.Map()); actual != c.expected {
				t.Errorf("board is %q, expected %q", actual, c.expected)
			}
		})
	}
}

// formatBallastBoard returns m in the notation of startBallast.
func formatBallastBoard(m *tilemap.Map) string {
	symbols := map[string]string{
		"rock": "#", "surface": "~", "water": ".",
		"player": "@", "chest": "$", "granite": "G", "slate": "S", "oak": "o", "pine": "p",
	}
	rows := make([]string, m.Size().Y)
	for y := range m.Size().Y {
		for x := range m.Size().X {
			point := tilemap.Point{X: x, Y: y}
			layer := m.Layer("mob")
			if layer.At(point) == 0 {
				layer = m.Layer("floor")
			}
			rows[y] += symbols[layer.Tile(point).Name]
		}
	}
	return strings.Join(rows, " ")
}

func TestBallastCancelsBlockedMoves(t *testing.T) {
	for _, c := range []struct{ name, board, move string }{
		{"into rock", "@#", "right"},
		{"off the map", "@.", "up"},
		{"a piece against rock", "@G#", "right"},
		{"a piece that is blocked at another cell", ".G# @G.", "right"},
		{"stone upward", ". G @", "up"},
		{"wood downward", "@ o .", "down"},
	} {
		g := startBallast(t, c.board)
		playMoves(t, g, c.move)
		if !g.WasMoveCanceled() {
			t.Errorf("%s: the move was not canceled", c.name)
		}
	}
}

func TestBallastShowsEachStepOfAWinningMove(t *testing.T) {
	g := startBallast(t, "##~~ ##.. ##$. @oo.")
	if status := g.Display().StatusLine; status != "Depth of the chest: 2" {
		t.Errorf("status line is %q, expected a depth of 2", status)
	}
	playMoves(t, g, "right")
	var boards, sounds []string
	for _, event := range g.PresentationEvents() {
		switch event := event.(type) {
		case *game.Frame:
			g.ShowFrame(event)
			boards = append(boards, formatBallastBoard(g.Map()))
		case game.Sound:
			sounds = append(sounds, event.Name)
		}
	}
	expectedBoards := []string{"##~~ ##.. ##$. .@oo", "##~~ ##$. ##oo .@..", "##$~ ##oo ##.. .@.."}
	if !slices.Equal(boards, expectedBoards) {
		t.Errorf("frames are %q, expected %q", boards, expectedBoards)
	}
	if expected := []string{"push", "land", "win"}; !slices.Equal(sounds, expected) {
		t.Errorf("sounds are %q, expected %q", sounds, expected)
	}
	if g.Status() != game.Won {
		t.Errorf("status is %v, expected a win", g.Status())
	}
}

func TestBallastCheck(t *testing.T) {
	for _, c := range []struct{ board, expected string }{
		{"~~~ @$G", ""},
		{"~~~ @.G", "chests: 0; a level needs exactly one"},
		{"~~~ $@$", "chests: 2; a level needs exactly one"},
		{"@$G", "a level needs a surface cell for the chest to reach"},
		{"~~~~ G@$G", "this is a second piece of granite; the two would become one piece if they touched"},
	} {
		var messages []string
		for _, finding := range must.Get(startBallast(t, c.board).CheckLevel())(t) {
			messages = append(messages, finding.Message)
		}
		if actual := strings.Join(messages, "\n"); actual != c.expected {
			t.Errorf("%s: findings are %q, expected %q", c.board, actual, c.expected)
		}
	}
}
