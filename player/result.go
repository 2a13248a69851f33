package player

import (
	"fmt"
	"time"

	"tilery/game"
	"tilery/game/replay"
	"tilery/internal/diag"
	"tilery/tilemap"
)

// Result describes a finished game.
type Result struct {
	IsWin    bool
	Headline string   // such as "You won!"
	Stats    []string // such as "12 moves"
	// RecordComparison compares a win with the player's record, or is "".
	RecordComparison string
}

// newResult returns the result of s, or nil if its game is not over.
func newResult(s *session) *Result {
	if !s.isOver() {
		return nil
	}
	if s.game.Status() != game.Won {
		return &Result{Headline: "You lost.", Stats: formatStats(s)}
	}
	return &Result{IsWin: true, Headline: "You won!", Stats: formatStats(s), RecordComparison: formatRecordComparison(s)}
}

func formatStats(s *session) []string {
	elapsed := s.progress.Elapsed
	isTimed := s.game.Spec().Timed && elapsed > 0
	var stats []string
	if isTimed {
		stats = append(stats, formatSeconds(elapsed))
	}
	stats = append(stats, diag.FormatCount(s.moveCount(), "move"))

	score := s.game.Display().Score
	if score.Label == "" {
		return stats
	}
	stats = append(stats, score.Label+" "+tilemap.FormatValue(score.Value))
	const minTimeForRate = 10 * time.Millisecond
	if isTimed && s.game.Status() == game.Won && elapsed >= minTimeForRate {
		stats = append(stats, fmt.Sprintf("%.2f %s/s", score.Value/elapsed.Seconds(), score.Label))
	}
	return stats
}

func formatRecordComparison(s *session) string {
	best := formatBest(s.record, s.game.Spec())
	previousBest := formatBest(s.previousRecord, s.game.Spec())
	switch {
	case s.slot == nil || s.storeErr != nil:
		return ""
	case s.progress.IsAssisted:
		return "A game with undo, hints or a second try sets no record."
	case previousBest == "":
		return "A new best!"
	case best != previousBest:
		return "A new best! It was " + previousBest + "."
	}
	return "Your best is " + best + "."
}

// formatBest returns the best time in record if spec is timed, and otherwise the best move count; or "" if it has none.
func formatBest(record replay.SlotRecord, spec *game.Spec) string {
	switch {
	case !record.HasBest():
		return ""
	case spec.Timed:
		return formatSeconds(record.BestTime)
	}
	return diag.FormatCount(record.BestMoveCount, "move")
}

func formatSeconds(duration time.Duration) string { return fmt.Sprintf("%.2f s", duration.Seconds()) }
