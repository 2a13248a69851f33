package plain

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"tilery/game"
	"tilery/player"
	"tilery/tilemap"
	"tilery/tilemap/render"
)

// maxBoardSide is the maximum number of columns, and of rows, that is printed.
const maxBoardSide = 100

// printer formats a game as text. After a write error it prints nothing.
type printer struct {
	output   io.Writer
	renderer render.TextRenderer
	err      error
}

func (p *printer) printText(text string) {
	if p.err == nil {
		_, p.err = io.WriteString(p.output, text)
	}
}

func (p *printer) printLine(line string) { p.printText(line + "\n") }

func (p *printer) printIfNotEmpty(line string) {
	if line != "" {
		p.printLine(line)
	}
}

// printError prints err if it is not nil.
func (p *printer) printError(err error) {
	if err != nil {
		p.printLine(err.Error())
	}
}

// printBoard prints the current map with row and column numbers; of a large map, the part around focus.
func (p *printer) printBoard(g *game.Game, focus tilemap.Point) {
	size := g.Map().Size()
	findStart := func(focus, size int) int { return max(min(focus-maxBoardSide/2, size-maxBoardSide), 0) }
	corner := tilemap.Pt(findStart(focus.X, size.X), findStart(focus.Y, size.Y))
	window := tilemap.Rect{Min: corner, Max: corner.Add(tilemap.Pt(maxBoardSide, maxBoardSide))}.Intersect(g.Map().Bounds())
	p.printText("\n" + p.renderer.FormatNumbered(player.NewScene(g), window))
	if window.Size() != size {
		p.printLine(fmt.Sprintf("This is a part of %d by %d cells; look X Y shows another.", size.X, size.Y))
	}
}

func (p *printer) printChoices(question string, choices []string) {
	p.printLine(question)
	for index, choice := range choices {
		p.printLine(fmt.Sprintf("  %d. %s", index+1, choice))
	}
}

func (p *printer) printResult(result *player.Result) {
	if len(result.Stats) == 0 {
		p.printLine(result.Headline)
		return
	}
	p.printLine(strings.TrimSpace(result.Headline + " " + strings.Join(result.Stats, ", ") + ". " + result.RecordComparison))
}

// printMessages prints messages and cards in the order in which the rules added them.
// The first of messages is the game's message at firstMessageIndex.
func (p *printer) printMessages(messages []game.Message, firstMessageIndex int, cards []game.Card) {
	for index, message := range messages {
		for len(cards) > 0 && cards[0].MessageCount <= firstMessageIndex+index {
			p.printCard(cards[0])
			cards = cards[1:]
		}
		if text := player.RemovePageBreaks(message.Text); text != "" || message.Text == "" {
			p.printLine(text)
		}
	}
	for _, card := range cards {
		p.printCard(card)
	}
}

func (p *printer) printCard(card game.Card) {
	p.printLine("")
	if card.Title != "" {
		p.printLine("== " + card.Title + " ==")
	}
	p.printIfNotEmpty(strings.TrimRight(player.RemovePageBreaks(card.Text), "\n"))
	p.printLine("")
}

func (p *printer) printHelp(spec *game.Spec) {
	printEntry := func(term, text string) { p.printLine(fmt.Sprintf("  %-14s %s", term, text)) }
	p.printIfNotEmpty(spec.Help)
	for _, action := range spec.Actions {
		printEntry(player.FormatActionSyntax(action), cmp.Or(action.Help, action.Name))
	}
	if mainAction := spec.MainAction(); mainAction != nil {
		printEntry("X Y", "The same as "+mainAction.Name+" X Y")
	}
	printEntry("undo", "Undo a move, or a restart")
	printEntry("hint", "Suggest a move")
	printEntry("look X Y", "Show the board again, around a cell")
	printEntry("restart", "Restart with the same seed")
	printEntry("new", "Start a new game, with a new seed")
	printEntry("quit", "Quit")
}
