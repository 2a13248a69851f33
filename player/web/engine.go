package web

import (
	"context"

	"tilery/player"
	"tilery/tilemap/mapfile"
)

// Page is the browser's side of an [Engine]. Its methods may block.
type Page interface {
	Storage
	// ShowUpdate returns once the page has received update. Meanwhile, the browser can deliver requests.
	ShowUpdate(update *Update)
}

// Settings describe an exported game.
type Settings struct {
	// BuiltinName is the name of a built-in pack, or "".
	BuiltinName string
	// LevelPath is the map to open, or "" for the whole pack.
	LevelPath string
	// IsStandalone is true if the pack has no pack.yaml. LevelPath is then required.
	IsStandalone bool
	// IsPlaytest is true if no saved game should be resumed, and each update should have a [PlaytestUpdate].
	IsPlaytest bool
}

// Engine runs one game for a [Page].
type Engine struct {
	page      Page
	settings  Settings
	scheduler *scheduler

	pack    *mapfile.Pack // nil if packErr is set
	packErr error
	link    Link // that was last opened
	// controller is nil if openErr is set, and before the first link is opened.
	controller *player.Controller
	openErr    error

	board  boardEncoder
	dialog dialogState
	sound  soundState
	// playtest is used only if settings.IsPlaytest is true.
	playtest playtestLog

	requestSerial int
	// events are sent with the next update.
	events Events
}

// NewEngine returns an engine for the pack in packZip. It shows nothing before a [RequestOpen].
func NewEngine(page Page, settings Settings, packZip []byte) *Engine {
	e := &Engine{page: page, settings: settings, scheduler: newScheduler()}
	e.pack, e.packErr = openPack(packZip, settings)
	return e
}

// PostRequest queues request for [Engine.Run]. It may be called from any goroutine, and does not block.
func (e *Engine) PostRequest(request Request) {
	e.scheduler.postTask(func() { e.handleRequest(request) })
}

// Run handles requests and timers until ctx is done. It sends an update after each batch of them.
func (e *Engine) Run(ctx context.Context) {
	for e.scheduler.runQueuedTasks(ctx) {
		if e.controller != nil && e.controller.IsClosed() {
			e.openLink(Link{}) // the player has closed a linked replay
		}
		e.page.ShowUpdate(e.buildUpdate())
		e.scheduler.startBackgroundWork()
	}
	e.closeController()
}
