package editor_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"tilery/game"
)

// pillarMap is won in 4 moves around the wall at 2,1. The wall at 4,2 is redundant.
const pillarMap = `version: 1
size: [6, 4]
layers:
  floor:
    legend: {",": floor, "#": wall}
    rows: |
      ######
      #,#,,#
      #,,,##
      ######
  mob:
    cells: [{at: [1, 1], tile: player}]
  trigger:
    cells: [{at: [3, 1], tile: plate, on_enter: game.win()}]
`

// formatOverlays returns the summary of each overlay, and the label and the cells of each of its marks.
func (s *session) formatOverlays() string {
	var text strings.Builder
	for _, overlay := range s.Overlays.CollectOverlays() {
		fmt.Fprintln(&text, overlay.Summary)
		for _, mark := range overlay.Marks {
			fmt.Fprintln(&text, mark.Label, slices.Collect(mark.Cells.Points()))
		}
	}
	return text.String()
}

func (s *session) assertOverlaysContain(expectedTexts ...string) {
	s.t.Helper()
	for _, expected := range expectedTexts {
		if actual := s.formatOverlays(); !strings.Contains(actual, expected) {
			s.t.Fatalf("the overlays are\n%sexpected them to contain %q", actual, expected)
		}
	}
}

func TestAnalysisFollowsEdits(t *testing.T) {
	s := startSession(t, "a.yaml", pillarMap)
	s.runCommands("analyze")
	s.assertOverlaysContain("4 moves, 1 shortest solution", "exact", "unvisited [(4,1)]", "redundant: 1 wall [(4,2)]")

	s.runCommands("tile floor;goto 2,1;apply")
	s.assertOverlaysContain("analyzing…")
	s.runIdleTicks()
	s.assertOverlaysContain("2 moves, 1 shortest solution", "exact")

	s.runCommands("goto 3,1;layer trigger;script on_enter error('broken')")
	s.runIdleTicks()
	s.assertOverlaysContain("failed", "broken")

	s.runCommands("analyze")
	assertEqual(t, "the overlays", s.formatOverlays(), "")
}

func TestAnalysisReportPlaysMovesAndLeadsToCells(t *testing.T) {
	s := startSession(t, "a.yaml", pillarMap)
	s.runCommands("figures")
	s.selectMenuItem("Play solution")
	assertEqual(t, "the moves", game.FormatMoves(s.playtest.Moves), "down right right up")
	s.runCommands("figures")
	s.selectMenuItem("Go to 4,2")
	assertEqual(t, "the cursor", s.Document().Cursor.String(), "(4,2)")
}

func TestIntendedSolutionRevealsShortcut(t *testing.T) {
	const recording = "level: a.yaml\nmoves: down right right up\n"
	s := startSession(t, "a.yaml", pillarMap)
	s.assertRejected("intended", "no winning replay")
	s.writeFile("a.replay.yaml", recording)
	s.runCommands("analyze;intended")
	s.selectMenuItem("a.replay.yaml")
	s.runCommands("tile floor;goto 2,1;apply")
	s.runIdleTicks()
	s.assertOverlaysContain("a shortcut wins in 2 moves")

	s.runCommands("intended")
	s.selectMenuItem("a.replay.yaml")
	assertEqual(t, "the replay", s.readFile("a.replay.yaml"), recording)
}
