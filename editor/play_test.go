package editor_test

import (
	"strings"
	"testing"

	"tilery/game"
	"tilery/tilemap"
)

func joinMessages(g *game.Game) string {
	var text strings.Builder
	for _, message := range g.Messages() {
		text.WriteString(message.Text)
	}
	return text.String()
}

func TestPlayFromCursorDoesNotModifyMap(t *testing.T) {
	s := startSession(t, "a.yaml", roomMap)
	s.assertRejected("play-here", "cannot stand")
	s.runCommands("goto 5,2;play-here")
	assertEqual(t, "the message", joinMessages(s.playMoves("down")), "Click.")
	s.AssertEncodedEqual(roomMap)
}

func TestPlayFromCursorPlacesNoPlayerInCursorGame(t *testing.T) {
	s := startSession(t, "a.yaml", formatBlankMap("5, 5")+"rules: life\ntileset: dungeon\ntiles: {cell: {glyph: o, layer: mob}}\n")
	s.runCommands("goto 3,2;play-here")
	_, hasPlayer := game.FindPlayer(s.playMoves("step").Map())
	assertEqual(t, "a player was placed", hasPlayer, false)
	assertEqual(t, "the game's cursor", *s.playtest.Cursor, tilemap.Pt(3, 2))
	assertEqual(t, "a recording would not replay", s.playtest.StartsAtCursor, false)
}

func TestProblemsFollowEditsAndLeadToCells(t *testing.T) {
	s := startSession(t, "a.yaml", strings.Replace(roomMap, "mood", "#", 1))
	s.runIdleTicks()
	assertEqual(t, "the number of problems", len(s.Checker.Report().Findings), 0)
	s.runCommands("goto 3,3;set to nowhere;goto 0,0;problems")
	s.runIdleTicks()
	s.RunAction(s.listMenuItems()[0].OnSelect)
	s.assertStatus("nowhere")
	assertEqual(t, "the cursor", s.Document().Cursor, tilemap.Pt(3, 3))
}

func TestSolverPlaysItsSolution(t *testing.T) {
	s := startSession(t, "a.yaml", roomMap)
	s.assertRejected("solve", "a.yaml: unsolvable")
	s.runCommands("goto trap;script on_enter game.win();solve")
	assertEqual(t, "the number of moves", len(s.playtest.Moves), 4)
	assertEqual(t, "the end", s.playMoves(game.FormatMoves(s.playtest.Moves)).Status(), game.Won)
	s.playtest.Moves = nil
	s.runCommands("solve-any")
	assertEqual(t, "the number of moves of any win", len(s.playtest.Moves), 4)
}

func TestLinkToOpenUnsavedMapIsNotAProblem(t *testing.T) {
	source := strings.Replace(roomMap, "mood", "#", 1)
	for _, files := range [][]string{{"a.yaml", source}, {"a.yaml", source, "pack.yaml", "levels: [a.yaml]\n"}} {
		s := startSession(t, files...)
		s.runCommands("goto 3,3;link;new attic;goto 2,2;apply")
		s.selectMenuItem("Both ways")
		for range s.Workspace.Buffers() {
			s.runCommands("tab-next")
			s.runIdleTicks()
			s.runCommands("problems")
			if findings := s.Checker.Report().Findings; len(findings) > 0 {
				t.Fatalf("%s has problems: %v", s.Document().Name(), findings)
			}
			s.assertStatus("No problems")
		}
		s.runCommands("close")
		s.selectMenuItem("Discard")
		s.runIdleTicks()
		s.runCommands("problems")
		assertEqual(t, "the link is broken once the map is closed", strings.Contains(s.listMenuItems()[0].Label, "attic.yaml"), true)
	}
}

func TestEditedModuleMakesCheckStale(t *testing.T) {
	s := startSession(t, "a.yaml", strings.Replace(roomMap, "mood: damp", "rules: rules.lua", 1), "rules.lua", `return require("walk")`)
	s.runIdleTicks()
	assertEqual(t, "the number of problems", len(s.Checker.Report().Findings), 0)
	s.writeFile("rules.lua", "return (")
	s.runIdleTicks()
	assertEqual(t, "the number of problems after the edit", len(s.Checker.Report().Findings), 1)
}
