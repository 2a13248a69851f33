package tui

import (
	"image"
	"time"

	"tilery/internal/tui"
	"tilery/player"
	"tilery/player/store"
	"tilery/player/tui/mapview"
	"tilery/tilemap/mapfile"
)

// page is the one [tui.Page] that shows a controller, apart from its dialogs.
// It is also that controller's [player.Scheduler].
type page struct {
	screen     *tui.Screen
	controller *player.Controller

	// size is the columns and rows of the last frame, or zero before the first.
	size image.Point

	menu     menuPanel
	board    boardPanel
	question questionBox
	sound    soundOutput

	// dialog is the controller's dialog that dialogPage shows. Both are nil if there is none.
	dialog     player.Dialog
	dialogPage tui.Page

	stopWatching func() // nil unless files are watched
}

// newPage returns a page for the levels of pack.
func newPage(screen *tui.Screen, pack *mapfile.Pack) *page {
	renderer, zoom := mapview.NewArtRenderer(screen), new(zoomChoice)
	return &page{
		screen: screen,
		sound:  soundOutput{speaker: screen.Speaker, pack: pack},
		menu:   menuPanel{renderer: renderer, zoom: zoom},
		board:  boardPanel{renderer: renderer, zoom: zoom},
	}
}

// completeOptions returns options with the parts that this front end provides.
func (p *page) completeOptions(options player.Options) player.Options {
	options.Scheduler = p
	options.FitsPage = p.fitsPage
	options.ReadSource = store.ReadSource
	options.ViewCommands = append(options.ViewCommands, p.listZoomCommands()...)
	options.ViewCommands = append(options.ViewCommands, p.listSoundCommands()...)
	return options
}

// Draw implements [tui.Page].
func (p *page) Draw(canvas tui.Canvas) {
	p.size = canvas.Bounds().Size()
	var hints []tui.KeyHint
	for _, shortcut := range p.controller.Shortcuts() {
		hints = append(hints, tui.KeyHint{Key: tui.Key(shortcut.Key), Label: shortcut.Label})
	}
	switch view := p.controller.View(); {
	case view.Title != nil:
		drawTitleScreen(canvas.DrawFooter(hints...), view.Title)
	case view.Game != nil && view.Game.Card != nil:
		drawCard(canvas.DrawFooter(hints...), *view.Game.Card, p.size)
	case view.Menu != nil:
		p.menu.drawMenu(canvas.DrawFooter(hints...), view.Menu)
	case hasQuestion(view.Game):
		aboveFooter, _ := canvas.SplitRows(canvas.Height() - 1)
		p.board.drawGame(aboveFooter, view.Game, p.size)
		p.question.drawQuestion(canvas, view.Game, &p.board, hints)
	case view.Game != nil:
		p.board.drawGame(canvas.DrawFooter(hints...), view.Game, p.size)
	}
}

// HandleEvent implements [tui.Page].
func (p *page) HandleEvent(event tui.Event) {
	p.detectClosedDialog()
	defer p.syncWithController()

	view := p.controller.View()
	switch {
	case view.Menu != nil:
		p.menu.loadItems(view.Menu, &p.screen.Theme) // the event may precede the first frame
		p.menu.list.HandleEvent(event)
		p.controller.SelectMenuItem(p.menu.list.SelectedIndex) // also after a click, which selects an item and presses Enter
	case hasQuestion(view.Game):
		if p.question.handleEvent(event, view.Game, p.controller.AnswerQuestion) {
			return
		}
	case view.Game != nil:
		if mouse, ok := event.(tui.Mouse); ok && !p.handleZoomWheel(mouse) {
			p.board.handleMouse(mouse, p.controller)
		}
	}
	if key, ok := event.(tui.Key); ok {
		p.controller.HandleKey(string(key))
	}
}

// OnClose implements [tui.CloseHandler].
func (p *page) OnClose() {
	if p.stopWatching != nil {
		p.stopWatching()
	}
	p.sound.syncWithView(nil)
	p.controller.Close()
	p.screen.ReportCloseError(p.controller.TakeCloseError())
}

// syncWithController must follow each call that may have changed the controller's state.
func (p *page) syncWithController() {
	p.screen.ReportCloseError(p.controller.TakeCloseError())
	if p.controller.IsClosed() {
		p.screen.ClosePage(p)
		return
	}
	if menu := p.controller.View().Menu; menu != nil {
		p.menu.list.SelectedIndex = menu.SelectedIndex
	}
	p.sound.syncWithView(p.controller.View().Game)
	p.syncDialog()
}

// wrapCallback returns a function that calls callback, and then updates the screen's pages.
func (p *page) wrapCallback(callback func()) func() {
	return func() {
		if p.controller == nil || p.controller.IsClosed() { // nil if Open failed after it had scheduled work
			return
		}
		p.detectClosedDialog()
		callback()
		p.syncWithController()
	}
}

// Now implements [player.Scheduler].
func (p *page) Now() time.Time { return time.Now() }

// AfterFunc implements [player.Scheduler].
func (p *page) AfterFunc(delay time.Duration, callback func()) (cancel func()) {
	timer := p.screen.PostTaskAfter(delay, p.wrapCallback(callback))
	return func() { timer.Stop() }
}

// RunInBackground implements [player.Scheduler].
func (p *page) RunInBackground(work, onDone func()) {
	p.screen.RunInBackground(func() {
		work()
		p.screen.PostTask(p.wrapCallback(onDone))
	})
}
