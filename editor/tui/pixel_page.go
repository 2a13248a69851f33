package tui

import (
	"fmt"
	"image"
	"strconv"
	"time"

	"tilery/editor"
	"tilery/editor/command"
	"tilery/editor/document"
	"tilery/internal/tui"
)

// pixelPage is the screen of the pixel editor.
type pixelPage struct {
	// page is a map editor's page for the context of session. It is never pushed or drawn. It provides
	// the mouse gestures, the viewport, the toolbar and the dialogs, so that those work as on a map.
	page      *page
	session   command.PixelEditor
	startTime time.Time // of the preview's animation
	// revealedColorRow is the row of the palette that had the current colour when it was last drawn.
	revealedColorRow int
	tickTimer        tui.Timer
}

// pixelPresenter is the [command.UI] of a pixel editor.
type pixelPresenter struct {
	presenter
	pixelPage *pixelPage
}

func (ui *pixelPresenter) Quit() { ui.page.screen.ClosePage(ui.pixelPage) }

func (ui *presenter) ShowPixelEditor(session command.PixelEditor) {
	p := &pixelPage{page: newPage(ui.page.screen), session: session, startTime: time.Now()}
	p.page.editor = &editor.Editor{Context: session.Context()}
	session.Context().UI = &pixelPresenter{presenter{page: p.page}, p}
	p.page.screen.PushPage(p)
	p.runTick()
}

func (p *pixelPage) runTick() {
	p.session.RunTick()
	p.tickTimer.ScheduleTask(p.page.screen, editor.TickInterval, p.runTick)
}

// OnClose implements [tui.CloseHandler].
func (p *pixelPage) OnClose() {
	p.tickTimer.Stop()
	p.session.Close()
}

// HandleEvent implements [tui.Page].
func (p *pixelPage) HandleEvent(event tui.Event) {
	if text, isPaste := event.(tui.Paste); isPaste {
		p.page.runAction(func() error { return p.session.HandlePaste(string(text)) })
		return
	}
	p.page.HandleEvent(event)
}

// Draw implements [tui.Page].
func (p *pixelPage) Draw(canvas tui.Canvas) {
	p.page.tooltip = ""
	p.session.AdaptStatus()
	body := canvas.DrawFooter(p.listKeyHints()...)
	body, statusLine := body.SplitRows(body.Height() - 1)
	topBars, body := body.SplitRows(2)
	p.drawTitleBar(topBars.Row(0))
	p.page.drawToolbar(topBars.Row(1))
	frameArea, panelArea := body.SplitColumns(p.layOutFrameArea(body))
	frameArea, frameList := frameArea.SplitRows(frameArea.Height() - frameListHeight)
	p.drawFrame(frameArea)
	p.drawFrameList(frameList.Inset(1, 0))
	p.drawPanel(panelArea)
	p.drawStatusLine(statusLine, body)
}

func (p *pixelPage) listKeyHints() (keyHints []tui.KeyHint) {
	if p.page.screen.TopPage() != p { // a dialog receives the keys
		return nil
	}
	return p.page.convertHints(p.session.ListHints())
}

func (p *pixelPage) drawTitleBar(canvas tui.Canvas) {
	const menuWidth = 6
	theme, view := canvas.Theme, p.session.View()
	canvas.Fill(theme.Bar)
	left, right := canvas.SplitColumns(canvas.Width() - len(" Done   Leave "))
	x := p.page.drawButton(right, 0, button{" Done ", theme.Success, "done"})
	p.page.drawButton(right, x+1, button{" Leave ", theme.Muted, "quit"})

	menuArea, titleArea := left.SplitColumns(menuWidth)
	menuArea.OnClick(func() { command.ShowMainMenu(p.session.Context()) })
	menuArea.DrawText(1, 0, "Menu", theme.Accent)
	title := " Sprite of " + view.Target.String() + " "
	if p.session.Drawing().Document().IsDirty() {
		title += "● "
	}
	x = titleArea.DrawText(0, 0, title, theme.Selected)
	titleArea.DrawText(x+1, 0, "in "+view.FileName, theme.Muted)
}

// drawStatusLine is [page.drawStatusLine] with the colour under the pointer.
func (p *pixelPage) drawStatusLine(line, body tui.Canvas) {
	theme, c := line.Theme, p.session.Context()
	line.Fill(theme.Panel)
	line = line.Inset(1, 0)
	left, right := line.SplitColumns(line.DrawTextRight(0, p.formatPosition(), theme.Muted) - 2)
	right.OnClick(func() { p.page.runCommand("goto") })
	switch {
	case c.Status.Text != "":
		p.page.drawStatusMessage(left, body)
	case p.page.tooltip != "":
		left.DrawText(0, 0, p.page.tooltip, theme.Plain)
	default:
		x := left.DrawText(0, 0, c.Toolbox.DescribeActivity(), theme.Accent)
		left.DrawText(x, 0, " · "+c.Toolbox.Palette.DescribePaintSource(), theme.Plain)
	}
}

// formatPosition describes the selection's size or else the colour at the pointer, then the pointer and the frame's size.
func (p *pixelPage) formatPosition() string {
	doc, pointer := p.session.Drawing().Document(), p.session.Context().Toolbox.Pointer()
	detail := "transparent"
	if doc.Selection() != nil {
		detail = formatSize(doc.SelectionBounds().Size()) + " selected"
	} else if tile := doc.Layer().Tile(pointer); tile != nil {
		detail = tile.Name
	}
	return detail + "  " + document.FormatPoint(pointer) + "  " + formatSize(doc.Map().Size())
}

func formatSize(size image.Point) string { return fmt.Sprintf("%d×%d", size.X, size.Y) }

// frameListHeight is the number of rows that drawFrameList uses.
const frameListHeight = 2

// drawFrameList draws the frames' numbers, scrolled to keep the current one visible, and a row of buttons.
func (p *pixelPage) drawFrameList(canvas tui.Canvas) {
	theme, drawing := canvas.Theme, p.session.Drawing()
	currentIndex := drawing.FrameIndex()
	x := canvas.DrawText(0, 0, "FRAME ", theme.Accent)
	durationButton := newPanelButton(theme, fmt.Sprintf("%d ms", drawing.FrameDuration(currentIndex).Milliseconds()), "duration")
	labelWidth := len(strconv.Itoa(drawing.FrameCount())) + 2
	visibleCount := min(max((canvas.Width()-x-len(durationButton.label)-1)/labelWidth, 1), drawing.FrameCount())
	firstIndex := max(min(currentIndex-visibleCount/2, drawing.FrameCount()-visibleCount), 0)
	for index := firstIndex; index < firstIndex+visibleCount; index++ {
		numberButton := button{fmt.Sprintf("%*d ", labelWidth-1, index+1), theme.Plain, fmt.Sprint("frame ", index+1)}
		if index == currentIndex {
			numberButton.style = theme.Selected
		}
		x = p.page.drawButton(canvas, x, numberButton)
	}
	p.page.drawButton(canvas, x+1, durationButton)

	x = 0
	for _, b := range []button{
		newPanelButton(theme, "copy", "frame-duplicate"),
		newPanelButton(theme, "blank", "frame-add"),
		newPanelButton(theme, "delete", "frame-delete"),
		newPanelButton(theme, " < ", "frame-earlier"),
		newPanelButton(theme, " > ", "frame-later"),
		newToggleButton(theme, "onion", "onion", p.session.View().ShowOnionSkin),
	} {
		x = p.page.drawButton(canvas.Row(1), x, b) + 1
	}
}
