package web

import (
	"fmt"
	"slices"
	"strings"

	"tilery/game"
)

// maxPrintedLines is the number of printed lines that the page shows.
const maxPrintedLines = 100

// PlaytestUpdate is the part of an [Update] that only a playtest has.
type PlaytestUpdate struct {
	// PrintedText has the latest lines that the level's scripts have printed.
	PrintedText string
	// The game's moves are the first KeptMoveCount of those of the previous update, and then AddedMoves.
	// A playtest resumes no saved game, so the page keeps them for the [RequestOpen] that follows a stop.
	KeptMoveCount int
	AddedMoves    []string
}

// playtestLog collects a [PlaytestUpdate].
type playtestLog struct {
	printedLines []string
	sentMoves    []game.Move
}

// addPrintedLine implements [tilery/player.Options.Print].
func (l *playtestLog) addPrintedLine(line string) {
	if len(l.printedLines) == maxPrintedLines {
		l.printedLines = l.printedLines[1:]
	}
	l.printedLines = append(l.printedLines, fmt.Sprintf("%.400s", line))
}

// buildUpdate returns the update for a game that has these moves.
func (l *playtestLog) buildUpdate(moves []game.Move) *PlaytestUpdate {
	keptCount := 0
	for keptCount < min(len(moves), len(l.sentMoves)) && isSameMove(moves[keptCount], l.sentMoves[keptCount]) {
		keptCount++
	}
	l.sentMoves = append(l.sentMoves[:keptCount], moves[keptCount:]...)
	update := &PlaytestUpdate{PrintedText: strings.Join(l.printedLines, "\n"), KeptMoveCount: keptCount}
	for _, move := range moves[keptCount:] {
		update.AddedMoves = append(update.AddedMoves, move.String())
	}
	return update
}

func isSameMove(a, b game.Move) bool {
	return a.Action == b.Action && a.At == b.At && slices.Equal(a.Answers, b.Answers)
}

// restoreMoves plays moveTexts, which are from [PlaytestUpdate.AddedMoves], in the game that has just been opened.
func (e *Engine) restoreMoves(moveTexts []string) {
	moves, err := game.ParseMoves(strings.Join(moveTexts, " "))
	if err != nil {
		e.events.Alert = err.Error()
	} else if len(moves) > 0 && e.controller != nil {
		e.controller.ReplayMoves(moves)
	}
}
