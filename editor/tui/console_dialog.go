package tui

import (
	"slices"

	"tilery/editor/dialog"
	"tilery/internal/tui"
	"tilery/internal/tui/widget"
)

const (
	maxConsoleLineCount = 500
	consoleScrollRows   = 3
)

// consoleLog is the console's transcript and input history. It persists while the dialog is closed.
type consoleLog struct {
	lines        []styledLine
	inputHistory []string
}

type styledLine struct {
	text  string
	style tui.Style
}

// consoleDialog shows a [dialog.Console] at the bottom of the screen, so that the map stays visible.
type consoleDialog struct {
	tui.Floating
	page  *page
	model dialog.Console
	log   *consoleLog
	input widget.Input
	// historyOffset counts entries back from the end of the input history. It is 0 for a new line.
	historyOffset int
	// scrollOffset counts rows back from the end of the transcript.
	scrollOffset int
}

// Draw implements [tui.Page].
func (d *consoleDialog) Draw(canvas tui.Canvas) {
	theme := canvas.Theme
	outside, box := canvas.SplitRows(canvas.Height() - max(canvas.Height()/3, 7))
	outside.BindClickToKey("esc")
	interior := box.DrawFooter(
		tui.KeyHint{Key: "enter", Label: "run"},
		tui.KeyHint{Key: "up", Label: "earlier line"},
		tui.KeyHint{Key: "ctrl+z", Label: "undo"},
		tui.KeyHint{Key: "pgup", Label: "scroll"},
		tui.KeyHint{Key: "esc", Label: "close"},
	).DrawBox(d.model.Title)
	transcript, inputRow := interior.SplitRows(interior.Height() - 1)
	rows := []styledLine{{`Each line is one undo step. Try map.set("floor", 1, 1, "wall")`, theme.Muted}}
	for _, line := range d.log.lines {
		for _, text := range tui.WrapText(line.text, transcript.Width()) {
			rows = append(rows, styledLine{text, line.style})
		}
	}
	d.scrollOffset = max(min(d.scrollOffset, len(rows)-transcript.Height()), 0)
	firstRowY := transcript.Height() - len(rows) + d.scrollOffset
	for i, row := range rows {
		transcript.DrawText(0, firstRowY+i, row.text, row.style)
	}
	inputX := inputRow.DrawText(0, 0, "> ", theme.Key)
	d.input.Draw(inputRow.SubCanvas(inputX, 0, inputRow.Width(), 1), theme.Field)
}

// HandleEvent implements [tui.Page].
func (d *consoleDialog) HandleEvent(event tui.Event) {
	key, _ := event.(tui.Key)
	switch key {
	case "esc", "ctrl+c":
		d.page.screen.ClosePage(d)
	case "enter":
		d.evaluateInput()
	case "up":
		d.recallInput(1)
	case "down":
		d.recallInput(-1)
	case "pgup":
		d.scrollOffset += consoleScrollRows
	case "pgdn":
		d.scrollOffset -= consoleScrollRows
	case "ctrl+z":
		d.page.runCommand("undo")
	case "ctrl+y":
		d.page.runCommand("redo")
	default:
		if mouse, ok := event.(tui.Mouse); ok {
			d.scrollOffset -= mouse.Scroll.Y
		}
		d.input.HandleEvent(event)
	}
}

// recallInput replaces the input with the entry that is delta further back in the history.
func (d *consoleDialog) recallInput(delta int) {
	entries := append(slices.Clip(d.log.inputHistory), "")
	d.historyOffset = min(max(d.historyOffset+delta, 0), len(entries)-1)
	d.input.SetText(entries[len(entries)-1-d.historyOffset])
}

func (d *consoleDialog) evaluateInput() {
	line := d.input.Text()
	if line == "" {
		return
	}
	log, theme := d.log, d.page.screen.Theme
	log.inputHistory = append(log.inputHistory, line)
	log.lines = append(log.lines, styledLine{"> " + line, theme.Muted})
	err := d.page.runDialogAction(func() error {
		outputLines, err := d.model.Evaluate(line)
		for _, text := range outputLines {
			log.lines = append(log.lines, styledLine{text, theme.Plain})
		}
		return err
	})
	if err != nil {
		log.lines = append(log.lines, styledLine{err.Error(), theme.Error})
	}
	log.lines = log.lines[max(len(log.lines)-maxConsoleLineCount, 0):]
	d.input = widget.Input{}
	d.historyOffset, d.scrollOffset = 0, 0
}
