package web

import (
	"archive/zip"
	"bytes"
	"cmp"
	"fmt"
	"strings"
	"unicode/utf8"

	"tilery/player"
	"tilery/tilemap/mapfile"
)

// The most text that one page of dialogue, or of a card, has. It fits a phone's screen.
const (
	maxDialogueLines, maxDialogueRunes = 6, 360
	maxCardLines, maxCardRunes         = 24, 1000
)

func openPack(packZip []byte, settings Settings) (*mapfile.Pack, error) {
	archive, err := zip.NewReader(bytes.NewReader(packZip), int64(len(packZip)))
	if err != nil {
		return nil, fmt.Errorf("the game's files are damaged: %w", err)
	}
	pack := &mapfile.Pack{FS: archive, Standalone: true, Levels: []string{settings.LevelPath}}
	if !settings.IsStandalone {
		pack, err = mapfile.OpenPack(archive, settings.BuiltinName)
		if err != nil {
			return nil, err
		}
	}
	// Saves are stored by a level's canonical name. A browser has no absolute paths, so that is relative to the pack.
	pack.BuiltinName = cmp.Or(settings.BuiltinName, ".")
	return pack, nil
}

// openLink replaces the controller with one for link.
func (e *Engine) openLink(link Link) {
	e.closeController()
	e.link = link
	e.sound = soundState{}
	e.playtest.printedLines = nil
	e.controller, e.openErr = e.openController(link)
}

func (e *Engine) openController(link Link) (*player.Controller, error) {
	if e.packErr != nil {
		return nil, e.packErr
	}
	target := player.Target{Pack: e.pack, Path: e.settings.LevelPath}
	options := player.Options{
		Scheduler:         e.scheduler,
		Store:             &store{storage: e.page, resumesSaves: !e.settings.IsPlaytest, downloadReplay: e.downloadReplay},
		ReadSource:        e.readSource,
		FitsPage:          fitsPage,
		ViewCommands:      e.listViewCommands(),
		ReservedKeys:      []string{"ctrl+c", "ctrl+l", "ctrl+n", "ctrl+o", "ctrl+r", "ctrl+t", "ctrl+w"},
		SavesWhenIdle:     !e.settings.IsPlaytest,
		LoadsTitlePreview: true,
		OmitsQuit:         link.Replay == "",
	}
	if e.settings.IsPlaytest {
		options.Print = e.playtest.addPrintedLine
	}
	if err := link.applyTo(&target, &options); err != nil {
		return nil, err
	}
	return player.Open(target, options)
}

func (e *Engine) closeController() {
	if e.controller != nil {
		e.controller.Close()
	}
}

// reloadPack switches to a later version of the pack. A level that is being played keeps its moves.
func (e *Engine) reloadPack(packZip []byte) {
	pack, err := openPack(packZip, e.settings)
	if err != nil {
		e.events.Alert = err.Error()
		return
	}
	e.pack = pack
	e.packErr = nil
	e.playtest.printedLines = nil
	e.sound = soundState{lastSerial: e.sound.lastSerial}
	switch {
	case e.controller == nil || e.link.Replay != "":
		e.openLink(e.link)
	case !e.controller.ReloadLevel(pack):
		e.openLink(Link{})
	}
}

// readSource implements [player.Options.ReadSource].
func (e *Engine) readSource(displayPath string) string {
	text, _ := e.pack.ReadText(strings.TrimPrefix(displayPath, e.settings.BuiltinName+"/"))
	return text
}

func fitsPage(page player.TextPage) bool {
	lineCount, runeCount := strings.Count(page.Text, "\n")+1, utf8.RuneCountInString(page.Text)
	if page.IsCard {
		return lineCount <= maxCardLines && runeCount <= maxCardRunes
	}
	return lineCount <= maxDialogueLines && runeCount <= maxDialogueRunes
}

// listViewCommands returns the commands that the page carries out. The controller binds their keys, and lists them in its help.
func (e *Engine) listViewCommands() []player.Command {
	commands := []player.Command{
		{Name: "zoom_in", Keys: []string{"+", "]", "="}, Help: "Zoom in"},
		{Name: "zoom_out", Keys: []string{"-", "["}, Help: "Zoom out"},
		{Name: "zoom_reset", Keys: []string{"z", "0"}, Help: "Reset the zoom"},
		{Name: "toggle_sound", Keys: []string{"M"}, Help: "Turn sound off or on"},
		{Name: "toggle_full_screen", Keys: []string{"F"}, Help: "Enter or leave full screen"},
	}
	for index, command := range commands {
		commands[index].Run = func() { e.events.PageCommands = append(e.events.PageCommands, command.Name) }
	}
	return append(commands, player.Command{Name: "share", Keys: []string{"L"}, Help: "Share a link to this game", Run: e.shareGame})
}
