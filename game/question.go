package game

import (
	"errors"
	"fmt"
	"slices"
)

// Question is a choice that the player must make before a turn can finish.
type Question struct {
	Text    string
	Choices []string
	// NewMessages has the messages that the turn has added since its previous answer.
	NewMessages []Message
}

// pendingTurn is a turn that stopped at a question, and has not been rolled back.
type pendingTurn struct {
	question Question
	move     Move
	before   savepoint
}

// ErrCannotAsk is the error of [Turn.AskQuestion] outside a move.
var ErrCannotAsk = errors.New("a question can only be asked during a move, not in on_start or a hook")

var errAnswerNeeded = errors.New("the turn needs an answer")

// Question returns the question of the pending turn, or nil if there is none.
// While a turn is pending, the game has that turn's changes and messages so far.
func (g *Game) Question() *Question {
	if g.pending == nil {
		return nil
	}
	return &g.pending.question
}

// AnswerQuestion appends choice, from 1, to the answers of the pending move, and plays
// that move again from its beginning.
func (g *Game) AnswerQuestion(choice int) error {
	if g.pending == nil {
		return errors.New("there is no question to answer")
	}
	if err := g.pending.question.validateChoice(choice); err != nil {
		return err
	}
	move := g.pending.move
	move.Answers = append(slices.Clip(move.Answers), choice)
	return g.playMove(move, true)
}

// CancelPendingTurn rolls back the pending turn, if there is one.
func (g *Game) CancelPendingTurn() {
	if g.pending != nil {
		g.discardPresentation()
		g.rollBack(g.pending.before)
		g.pending = nil
	}
}

func (q *Question) validateChoice(choice int) error {
	if choice < 1 || choice > len(q.Choices) {
		return fmt.Errorf("%q has the answers 1 to %d, not %d", q.Text, len(q.Choices), choice)
	}
	return nil
}

// AskQuestion returns the move's next answer: the number of one of choices, from 1. If
// it returns an error, the rules must stop at once and return that error, which
// is how a turn with no answer yet becomes pending.
func (t *Turn) AskQuestion(text string, choices []string) (int, error) {
	if !t.isMove {
		return 0, ErrCannotAsk
	}
	t.question = Question{Text: text, Choices: choices, NewMessages: t.game.messages[t.answeredMessageCount:]}
	if len(t.answers) == 0 {
		return 0, errAnswerNeeded
	}
	choice := t.answers[0]
	t.answers = t.answers[1:]
	t.answeredMessageCount = len(t.game.messages)
	if t.isResumed {
		t.beginRecording()
	}
	return choice, t.question.validateChoice(choice)
}
