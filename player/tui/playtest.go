package tui

import (
	"context"
	"errors"
	"path/filepath"

	"tilery/game"
	"tilery/game/replay"
	"tilery/internal/filewatch"
	"tilery/internal/safefile"
	"tilery/internal/tui"
	"tilery/player"
	"tilery/tilemap"
	"tilery/tilemap/mapfile"
)

// PlaytestConfig describes a playtest of a map that is open in an editor.
type PlaytestConfig struct {
	Title string
	// File locates the map. Its pack's directory is watched for changes, and recordings are saved next to it.
	File *mapfile.File
	// BuildLevel builds the level, at the start and after a watched file has changed.
	// The level's scripts must print through printLine.
	BuildLevel func(printLine func(line string)) (game.Level, error)
	// HasCustomStart is true if the level does not start as File does. Recording is then refused, as it would not replay.
	HasCustomStart bool
	// Cursor, if it is not nil, is the initial cursor position in a game that is played with a cursor.
	Cursor *tilemap.Point
	// Solution, if it is not nil, is played as a replay that the author can take over. The seed is then 0, as for the solver.
	Solution []game.Move
	// OnOpenError is called after the playtest has closed, if the author chose to open a script error.
	OnOpenError func(*player.ErrorLocation)
}

// OpenPlaytest pushes a page that runs the playtest in config.
func OpenPlaytest(screen *tui.Screen, config PlaytestConfig) {
	p := newPage(screen, config.File.Pack)
	if directory := config.File.Pack.Dir; directory != "" {
		p.watchDirectory(directory)
	}
	playtest := player.Playtest{
		Title:         config.Title,
		BuildLevel:    config.BuildLevel,
		Cursor:        config.Cursor,
		ReplayMoves:   config.Solution,
		StoredReplays: replay.ForMap(config.File),
		SaveReplay:    config.saveReplay,
		OnOpenError: func(location *player.ErrorLocation) {
			screen.ClosePage(p) // before the editor opens its own dialogs
			config.OnOpenError(location)
		},
	}
	if config.Solution == nil {
		playtest.Seed = player.NewSeed()
	}
	togglePanel := player.Command{
		Name:  "toggle_panel",
		Keys:  []string{"tab", "f2"},
		Label: "panel",
		Help:  "Show or hide prints, triggers and state",
		Run:   p.board.panel.toggleVisibility,
	}
	p.controller = player.OpenPlaytest(playtest, p.completeOptions(player.Options{ViewCommands: []player.Command{togglePanel}}))
	screen.PushPage(p)
	p.sound.syncWithView(p.controller.View().Game)
}

// saveReplay stores recording next to the map, and returns its path.
func (config PlaytestConfig) saveReplay(recording *replay.Replay) (string, error) {
	if config.HasCustomStart {
		return "", errors.New("a playtest from the cursor or with its own params cannot be recorded, because its moves would not replay")
	}
	if config.File.OSPath() == "" {
		return "", errors.New("save the map first: a recording is stored next to it")
	}
	mapPath, err := safefile.ResolveSymlinks(config.File.OSPath())
	if err != nil {
		return "", err
	}
	absolutePath, err := filepath.Abs(mapPath)
	if err != nil {
		return "", err
	}
	return recording.SaveNumbered(filepath.Dir(mapPath), absolutePath)
}

// watchDirectory reloads the playtest whenever a source file under directory changes, until the page closes.
func (p *page) watchDirectory(directory string) {
	tree := filewatch.NewTree(directory, func(name string) bool { return mapfile.IsSource(name) && !replay.IsReplayFile(name) })
	ctx, cancel := context.WithCancel(context.Background())
	p.stopWatching = cancel
	p.board.reloadsOnSave = true
	reload := p.wrapCallback(func() { p.controller.ReloadPlaytest() })
	p.screen.RunInBackground(func() { tree.Watch(ctx, func() { p.screen.PostTask(reload) }) })
}
