package game

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"tilery/internal/memorycap"
	"tilery/tilemap"
)

// Undo is the action that reverts the previous move. Only [Game.RunMove] accepts it.
const Undo = "undo"

// MaxMoves is the largest number of moves that [ParseMoves] accepts, with repeats expanded.
const MaxMoves = 10_000_000

// maxMoveBytes limits the text of one move, including its answers.
const maxMoveBytes = 64 << 10

// Move is the input of one turn.
type Move struct {
	Action  string
	At      tilemap.Point // only if OnCell
	OnCell  bool
	Answers []int // a choice, from 1, for each question that the turn asks
}

// String formats the move as [ParseMove] reads it: up, open:3,4 or right/2/1.
func (m Move) String() string {
	text := []byte(m.Action)
	if m.OnCell {
		text = fmt.Appendf(text, ":%d,%d", m.At.X, m.At.Y)
	}
	for _, answer := range m.Answers {
		text = append(text, '/')
		text = strconv.AppendInt(text, int64(answer), 10)
	}
	return string(text)
}

// movePattern captures the action, x, y, the answers and the repeat count.
var movePattern = regexp.MustCompile(`^([a-z_][a-z0-9_]*)(?::(-?\d{1,9}),(-?\d{1,9}))?((?:/\d{1,9})*)(?:\*(\d{1,9}))?$`)

// ParseMove parses word as one move, in any letter case. The repeatCount is the
// number after a "*", as in step*10, and otherwise 1.
func ParseMove(word string) (move Move, repeatCount int, err error) {
	if len(word) > maxMoveBytes {
		return Move{}, 0, fmt.Errorf("the move %.40q is over %d KB long; put spaces between moves", word, maxMoveBytes>>10)
	}
	// Most moves are a bare action, which does not need the slower pattern.
	if word != "" && strings.Trim(word, "abcdefghijklmnopqrstuvwxyz") == "" {
		return Move{Action: word}, 1, nil
	}
	groups := movePattern.FindStringSubmatch(strings.ToLower(word))
	if groups == nil {
		return Move{}, 0, fmt.Errorf("cannot read the move %.40q; moves look like right, open:3,4, right/2 or step*10", word)
	}
	action, x, y, answers, repeats := groups[1], groups[2], groups[3], groups[4], groups[5]
	parseInt := func(digits string) int {
		n, _ := strconv.Atoi(digits) // the pattern admits only "", which gives 0, or a number that fits
		return n
	}
	move = Move{Action: action, At: tilemap.Pt(parseInt(x), parseInt(y)), OnCell: x != ""}
	for _, answer := range strings.Split(answers, "/")[1:] {
		move.Answers = append(move.Answers, parseInt(answer))
	}
	if repeats == "" {
		return move, 1, nil
	}
	return move, parseInt(repeats), nil
}

// ParseMoves parses moves that are separated by white space, and expands their repeats.
func ParseMoves(text string) ([]Move, error) {
	// The first pass only counts, so that too many moves fail before they are allocated.
	moveCount := 0
	for word := range strings.FieldsSeq(text) {
		_, repeatCount, err := ParseMove(word)
		if err != nil {
			return nil, fmt.Errorf("move %d: %w", moveCount+1, err)
		}
		moveCount += repeatCount
		if moveCount > MaxMoves {
			return nil, fmt.Errorf("there are over %d moves, which is the most that can be played at once", MaxMoves)
		}
	}
	const bytesPerMove = 1000 // with the undo history and the save, and for a second game that records a replay
	if err := memorycap.Check(bytesPerMove * int64(moveCount)); err != nil {
		return nil, fmt.Errorf("%d moves: %w", moveCount, err)
	}
	moves := make([]Move, 0, moveCount)
	for word := range strings.FieldsSeq(text) {
		move, repeatCount, _ := ParseMove(word)
		for range repeatCount {
			moves = append(moves, move)
		}
	}
	return moves, nil
}

// FormatMoves formats moves as [ParseMoves] reads them. Three or more equal
// moves in a row are written once, with a repeat count.
func FormatMoves(moves []Move) string {
	const minRepeatCount = 3
	var words []string
	for len(moves) > 0 {
		word := moves[0].String()
		repeatCount := 1
		for repeatCount < len(moves) && moves[repeatCount].String() == word {
			repeatCount++
		}
		if repeatCount < minRepeatCount {
			repeatCount = 1
		} else {
			word += "*" + strconv.Itoa(repeatCount)
		}
		words = append(words, word)
		moves = moves[repeatCount:]
	}
	return strings.Join(words, " ")
}
