// Package tui is the editor's terminal front end. It draws the state of an [editor.Editor],
// passes input to it, and shows its dialogs. It never modifies a map itself.
// Only packages under cmd may import it.
package tui

import (
	"image"

	"tilery/editor"
	"tilery/internal/tui"
	"tilery/internal/tui/terminal"
	"tilery/player/tui/mapview"
)

// page is the editor's main screen.
type page struct {
	screen     *tui.Screen
	editor     *editor.Editor
	renderer   *mapview.Renderer
	mapView    mapView
	theirView  theirView
	sidePanel  sidePanel
	mouse      mouseHandler
	sheetTiles sheetTileCache
	// tooltip describes what the mouse is over. Each frame sets it while drawing.
	tooltip   string
	tickTimer tui.Timer
	isClosed  bool
}

// Run runs the editor on the terminal, with level loaded, until the user quits.
func Run(config editor.Config, level string) error {
	return terminal.Run(func(screen *tui.Screen) error { return Open(screen, config, level) })
}

// Open pushes the editor onto screen, with level loaded.
func Open(screen *tui.Screen, config editor.Config, level string) error {
	_, err := openPage(screen, config, level)
	return err
}

// newPage returns a page with no editor.
func newPage(screen *tui.Screen) *page {
	p := &page{screen: screen, renderer: mapview.NewArtRenderer(screen)}
	p.mapView.page, p.theirView.page, p.sidePanel.page, p.mouse.page = p, p, p, p
	return p
}

func openPage(screen *tui.Screen, config editor.Config, level string) (*page, error) {
	p := newPage(screen)
	p.editor = editor.New(config, &presenter{page: p})
	screen.PushPage(p) // before opening, which may push a dialog above it
	var err error
	p.runWithBusyIndicator(func() { err = p.editor.Open(level) })
	if err != nil {
		screen.ClosePage(p)
		return nil, err
	}
	p.editor.ReportError(p.editor.LoadKeymap())
	p.runTick()
	return p, nil
}

func (p *page) runTick() {
	if p.isOnTop() {
		p.runWithBusyIndicator(p.editor.RunTick)
	}
	p.tickTimer.ScheduleTask(p.screen, editor.TickInterval, p.runTick)
}

func (p *page) isOnTop() bool { return p.screen.TopPage() == p }

// OnClose implements [tui.CloseHandler].
func (p *page) OnClose() {
	p.isClosed = true
	p.tickTimer.Stop()
	p.editor.Close()
}

// HandleEvent implements [tui.Page].
func (p *page) HandleEvent(event tui.Event) {
	p.runWithBusyIndicator(func() {
		switch event := event.(type) {
		case tui.Key:
			p.mapView.currentViewport().isCursorRevealed = false
			p.mouse.screenPosition = image.Point{} // hides the tooltip
			p.editor.HandleKey(string(event))
		case tui.Paste:
			p.editor.HandlePaste(string(event))
		case tui.Mouse:
			p.mouse.handleEvent(event)
		}
	})
}

// runWithBusyIndicator calls work, which may be slow on a large map.
func (p *page) runWithBusyIndicator(work func()) {
	stopBusyTimer := p.screen.StartBusyTimer()
	defer stopBusyTimer()
	work()
}

func (p *page) runCommand(line string) {
	p.runWithBusyIndicator(func() { p.editor.RunCommand(line) })
}

// runAction runs a user action, whose error goes to the status line.
func (p *page) runAction(action func() error) {
	p.runWithBusyIndicator(func() { p.editor.RunAction(action) })
}

// runDialogAction runs a user action, and returns its error for the dialog to show.
func (p *page) runDialogAction(action func() error) (err error) {
	p.runAction(func() error {
		err = action()
		return nil
	})
	return err
}

// Draw implements [tui.Page].
func (p *page) Draw(canvas tui.Canvas) {
	p.tooltip = ""
	p.watchImages(canvas)
	body := p.drawHintLine(canvas)
	body, statusLine := body.SplitRows(body.Height() - 1)
	topBars, body := body.SplitRows(2)
	p.drawTabBar(topBars.Row(0))
	p.drawToolbar(topBars.Row(1))
	overlays := p.collectOverlays()
	mainArea := p.drawConflictBar(p.drawOverlayLegends(body, overlays))
	mapArea, panelArea := mainArea.SplitColumns(body.Width() - p.chooseSidePanelWidth(canvas.Width()))
	mapArea, theirArea := p.theirView.splitCanvas(mapArea)
	p.mapView.drawMap(mapArea, overlays)
	p.theirView.drawMap(theirArea)
	p.sidePanel.drawPanel(panelArea)
	p.drawStatusLine(statusLine, body)
}

// chooseSidePanelWidth returns 0 if the two sides of a merge need the panel's columns.
func (p *page) chooseSidePanelWidth(screenWidth int) int {
	const minWidthForPanelAndSides = 110
	if screenWidth < minWidthForPanelAndSides && p.theirView.isVisible() {
		return 0
	}
	return getSidePanelWidth(screenWidth, p.sidePanel.showsSheet())
}

// watchImages reloads the images of the current map that have changed on disk.
func (p *page) watchImages(canvas tui.Canvas) {
	if p.renderer.WatchImages(canvas, p.editor.Document().Map().Tileset()) {
		p.editor.Workspace.AdvanceRevision() // the check reports images that cannot be read
	}
}

// button is a label that runs a command line when it is clicked.
type button struct {
	label       string
	style       tui.Style
	commandLine string
}

// drawButton draws b at column x of the first row of canvas, and returns the column after it.
func (p *page) drawButton(canvas tui.Canvas, x int, b button) int {
	p.bindCommand(canvas.SubCanvas(x, 0, tui.TextWidth(b.label), 1), b.commandLine)
	return canvas.DrawText(x, 0, b.label, b.style)
}

// bindCommand makes a click on area run line, and describes line in the tooltip.
func (p *page) bindCommand(area tui.Canvas, line string) {
	area.OnClick(func() { p.runCommand(line) })
	if p.mouse.screenPosition.In(area.Bounds()) {
		p.tooltip = p.editor.Registry.DescribeLine(line)
	}
}
