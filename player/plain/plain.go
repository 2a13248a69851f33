// Package plain is a line-oriented front end of [player.Controller]: it reads typed
// commands, and prints the board as text. It imports no terminal package.
package plain

import (
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"tilery/game"
	"tilery/player"
	"tilery/tilemap"
	"tilery/tilemap/render"
)

// Console is the input and output of a plain game.
type Console struct {
	// Input is UTF-8 text whose lines end in LF, CRLF or CR.
	Input io.Reader
	// Output must neutralize control characters if it is a terminal, because scripts choose the text.
	Output io.Writer
	// IsInteractive is true if a person is typing. Otherwise there is no prompt, clock,
	// saved game or record, so that one seed and input always give the same output.
	IsInteractive bool
	// ASCII restricts the board to ASCII characters.
	ASCII bool
}

// linePlayer is a running plain game.
type linePlayer struct {
	controller    *player.Controller
	scheduler     *scheduler
	input         *lineReader
	output        *printer
	isInteractive bool
	inputErr      error

	// focus is the centre of the printed part of a large map.
	focus tilemap.Point
	// focusMoveCount is the move count at which focus last moved to the player, or -1.
	focusMoveCount int
}

// Play plays target until the input ends or says "quit". A pack starts at its first level,
// and a replay is played to its end first. Play sets the Scheduler and SkipLevelMenu of options.
func Play(target player.Target, options player.Options, console Console) error {
	p := &linePlayer{
		scheduler:      &scheduler{hasClock: console.IsInteractive},
		input:          newLineReader(console.Input),
		output:         &printer{output: console.Output, renderer: render.TextRenderer{Colorless: true, ASCII: console.ASCII}},
		isInteractive:  console.IsInteractive,
		focusMoveCount: -1,
	}
	options.Scheduler = p.scheduler
	options.SkipLevelMenu = true
	if !console.IsInteractive {
		options.Store = nil
	}
	var err error
	p.controller, err = player.Open(target, options)
	if err != nil {
		return err
	}
	if target.Replay != nil {
		err = p.finishReplay()
	} else {
		if screen := target.Pack.TitleScreen; screen != nil && target.Path == "" {
			p.output.printCard(game.Card{Title: target.Pack.Name, Text: screen.Text})
		}
		p.introduceLevel()
	}
	if err == nil {
		p.printGame()
		p.executeLines()
	}
	p.controller.Close()
	return errors.Join(err, p.inputErr, p.output.err, p.controller.TakeCloseError())
}

func (p *linePlayer) view() *player.GameView { return p.controller.View().Game }

// runCommand runs a controller command to completion, and returns its error.
func (p *linePlayer) runCommand(name player.CommandName) error {
	p.controller.RunCommand(name)
	p.scheduler.runPending()
	return p.view().InputErr
}

func (p *linePlayer) finishReplay() error {
	if err := p.view().InputErr; err != nil {
		return err
	}
	if err := p.runCommand(player.CommandSeekToEnd); err != nil {
		return err
	}
	return p.runCommand(player.CommandTakeOver)
}

func (p *linePlayer) introduceLevel() {
	p.output.printIfNotEmpty(p.view().Notice.Text)
	if dialog, ok := p.controller.Dialog().(*player.ChoiceDialog); ok {
		p.output.printChoices(dialog.Text, dialog.Choices)
		line, _ := p.readLine()
		if choice, ok := parseChoice(line, dialog.Choices); ok {
			dialog.Choose(choice - 1)
		} else {
			p.controller.CancelDialog()
		}
		p.output.printError(p.view().InputErr)
	}
	view := p.view()
	if view.IsStory {
		p.output.printLine(view.LevelTitle)
	} else {
		p.output.printLine(fmt.Sprintf("%s, seed %d", view.LevelTitle, view.Game.Seed()))
	}
	p.output.printLine(player.DescribeMoveSyntax(view.Game.Spec()) + " Type help for more, or quit.")
}

// parseChoice parses line as the number of one of choices, counted from 1.
func parseChoice(line string, choices []string) (int, bool) {
	choice, err := strconv.Atoi(line)
	return choice, err == nil && choice >= 1 && choice <= len(choices)
}

// readLine returns the next line, trimmed and in lower case. It returns false if the input has ended or failed.
func (p *linePlayer) readLine() (string, bool) {
	if p.isInteractive {
		p.output.printText("> ")
	}
	line, err := p.input.readLine()
	if p.isInteractive && errors.Is(err, errNotUTF8) {
		p.output.printError(err) // a typing mistake does not end the game
		return "", true
	}
	if err != nil && !errors.Is(err, io.EOF) {
		p.inputErr = err
	}
	return strings.ToLower(strings.TrimSpace(line)), err == nil
}

// executeLines runs until the input ends or says "quit", or the output fails.
func (p *linePlayer) executeLines() {
	for p.output.err == nil {
		line, ok := p.readLine()
		if !ok {
			return
		}
		isQuit := line == "quit" || line == "q" || line == "exit"
		if isQuit && player.FindAction(p.view().Game.Spec(), line) == nil {
			return
		}
		p.output.printError(p.executeLine(line))
	}
}

// executeLine runs a command or plays moves. The ruleset's action names and keys take precedence over commands.
func (p *linePlayer) executeLine(line string) error {
	g := p.view().Game
	word, arguments, _ := strings.Cut(line, " ")
	if player.FindAction(g.Spec(), word) == nil {
		switch word {
		case "":
			return nil
		case "help", "?":
			p.output.printHelp(g.Spec())
			return nil
		case "hint":
			return p.printHint()
		case "look":
			return p.lookAt(arguments)
		case "restart":
			return p.restartGame(player.CommandRestart)
		case "new":
			return p.restartGame(player.CommandNewGame)
		}
	}
	switch {
	case line == game.Undo:
		return p.printGameOnSuccess(p.runCommand(player.CommandUndo))
	case g.Question() != nil:
		return p.answerQuestion(g.Question(), line)
	}
	return p.playMoves(line)
}

func (p *linePlayer) printGameOnSuccess(err error) error {
	if err == nil {
		p.printGame()
	}
	return err
}

func (p *linePlayer) printHint() error {
	view := p.view()
	if view.Game.Question() != nil || view.Result != nil {
		return errors.New("there is no move to suggest now")
	}
	if !p.controller.RunCommand(player.CommandHint) {
		p.output.printLine(player.NoHintText)
		return nil
	}
	p.scheduler.runPending()
	view = p.view()
	if view.InputErr == nil {
		p.output.printLine(view.Notice.Text)
	}
	return view.InputErr
}

// lookAt prints the board around the cell in arguments, or around the current focus if that is "".
func (p *linePlayer) lookAt(arguments string) error {
	if arguments != "" {
		var cell tilemap.Point
		if _, err := fmt.Sscan(strings.ReplaceAll(arguments, ",", " "), &cell.X, &cell.Y); err != nil {
			return errors.New("look takes a column and a row, as in look 30 40")
		}
		p.focus = cell
	}
	p.printGame()
	return nil
}

func (p *linePlayer) restartGame(command player.CommandName) error {
	err := p.runCommand(command)
	if err == nil && !p.view().IsStory {
		p.output.printLine(fmt.Sprint("Seed ", p.view().Game.Seed()))
	}
	return p.printGameOnSuccess(err)
}

func (p *linePlayer) answerQuestion(question *game.Question, line string) error {
	choice, ok := parseChoice(line, question.Choices)
	if !ok {
		return fmt.Errorf("answer with a number from 1 to %d, or undo", len(question.Choices))
	}
	p.controller.AnswerQuestion(choice)
	return p.printGameOnSuccess(p.view().InputErr)
}

func (p *linePlayer) playMoves(line string) error {
	g := p.view().Game
	previousMoveCount := len(g.Moves())
	if err := p.controller.PlayTypedMoves(line); err != nil {
		return err
	}
	p.scheduler.runPending()
	moves, err := g.Moves(), p.view().InputErr
	if len(moves) > previousMoveCount && moves[len(moves)-1].OnCell {
		p.focus = moves[len(moves)-1].At
	}
	if err == nil || len(moves) != previousMoveCount {
		p.printGame()
	}
	if err == nil && g.WasMoveCanceled() {
		p.output.printLine("That move is not possible.")
	}
	return err
}

// printGame prints the board, the new messages and cards, and any question, result or ending.
func (p *linePlayer) printGame() {
	cards := p.controller.SkipPresentation()
	view := p.view()
	g := view.Game
	if position, ok := game.FindPlayer(g.Map()); ok && p.focusMoveCount != len(g.Moves()) {
		p.focus = position
		p.focusMoveCount = len(g.Moves())
	}
	p.output.printBoard(g, p.focus)
	p.output.printIfNotEmpty(g.Display().StatusLine)
	messages := p.controller.TakeNewMessages()
	p.output.printMessages(messages, len(g.Messages())-len(messages), cards)
	if question := g.Question(); question != nil {
		p.output.printChoices(question.Text, question.Choices)
	}
	if view.Result != nil {
		p.output.printResult(view.Result)
		if view.Ending != nil {
			p.output.printCard(*view.Ending)
		}
		if p.isInteractive && view.NextLevel != "" {
			p.output.printLine("The next level is " + view.NextLevel)
		}
		p.output.printLine("Type new, restart, undo or quit.")
	}
	p.output.printError(view.StoreErr)
}
