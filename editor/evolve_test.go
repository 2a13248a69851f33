package editor_test

import (
	"context"
	"strings"
	"testing"

	"tilery/game"
	"tilery/game/solve"
	"tilery/internal/must"
	"tilery/script"
	"tilery/tilemap"
)

const boxRoomMap = `version: 1
rules: sokoban
size: [7, 5]
layers:
  floor:
    legend: {"#": wall, ",": floor}
    rows: |
      #######
      #,,,,,#
      #,,,,,#
      #,,,,,#
      #######
  doodad:
    cells:
      - {at: [4, 2], tile: goal}
  mob:
    cells:
      - {at: [1, 2], tile: player}
      - {at: [2, 2], tile: box}
`

func (s *session) countSolutionMoves() int {
	s.t.Helper()
	level := must.Get(script.NewLevel(s.Document().File, script.Options{}))(s.t)
	g := must.Get(game.New(level, 0))(s.t)
	return len(must.Get(solve.FindMoves(context.Background(), g, solve.Options{}))(s.t))
}

func TestEvolveCandidateIsPreviewedAndTakenAsOneStep(t *testing.T) {
	s := startSession(t, "a.yaml", boxRoomMap)
	s.runCommands("evolve variants=60")
	s.AssertEncodedEqual(boxRoomMap)
	var previewed string
	s.Toolbox.RunPreview(func() { previewed = s.EncodeMap() })
	s.runCommands("apply")
	s.AssertEncodedEqual(previewed)
	bestLength := s.countSolutionMoves()
	if stepCount := s.undoAll(); stepCount != 1 || s.Toolbox.Pending() != nil {
		t.Errorf("got %d undo steps, expected 1", stepCount)
	}
	s.AssertEncodedEqual(boxRoomMap)

	s.runCommands("evolve variants=60 seed=0; next; apply")
	if length := s.countSolutionMoves(); length <= 2 || length >= bestLength {
		t.Errorf("the previous candidate has %d moves, and the best %d", length, bestLength)
	}
}

func TestEvolveRespectsTheSelectionAndLocks(t *testing.T) {
	s := startSession(t, "a.yaml", boxRoomMap)
	doc := s.Document()
	before := doc.Map().Clone()
	selection := tilemap.SelectRegion(tilemap.Rect{Max: tilemap.Pt(5, 5)}, tilemap.AllCells)
	doc.SetSelection(selection)
	s.runCommands("layer mob; lock; evolve variants=40; apply")
	for layerIndex, layer := range doc.Map().Layers() {
		for at := range tilemap.IteratePoints(before.Bounds()) {
			isChanged := layer.At(at) != before.Layers()[layerIndex].At(at)
			if isChanged && (!selection.Has(at) || layer.Name() == tilemap.Mob) {
				t.Errorf("%s has changed at %v", layer.Name(), at)
			}
		}
	}
}

func TestEvolveChangesNothingUnlessACandidateIsTaken(t *testing.T) {
	s := startSession(t, "a.yaml", boxRoomMap)
	s.runCommands("evolve variants=20; cancel")
	for _, test := range []struct{ preparation, line, expected string }{
		{"layer mob", "evolve sead=1", "seed"},
		{"evolve variants=40; layer mob; lock; layer floor; lock; layer doodad; lock", "apply", "layer is locked"},
		{"cancel", "evolve", "no piece to move"},
	} {
		s.runCommands(test.preparation)
		s.RunCommand(test.line)
		if !s.Status.IsError || !strings.Contains(s.Status.Text, test.expected) {
			t.Errorf("%s: got %q, expected %q", test.line, s.Status.Text, test.expected)
		}
	}
	s.AssertEncodedEqual(boxRoomMap)
}

func TestAnalysisOfTheOriginalIsHiddenWhileACandidateIsShown(t *testing.T) {
	s := startSession(t, "a.yaml", boxRoomMap)
	s.runCommands("analyze; evolve variants=20")
	if actual := s.formatOverlays(); actual != "" {
		t.Errorf("the overlays are\n%sexpected none", actual)
	}
	s.runCommands("cancel")
	s.assertOverlaysContain("Analysis: 2 moves")
}
