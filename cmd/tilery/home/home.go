// Package home is the screen that tilery shows when it has no arguments. It starts
// games and the editor, which return to it. Only cmd/tilery may import it.
package home

import (
	"os"
	"path/filepath"
	"strconv"

	"tilery/editor"
	"tilery/internal/tui"
	"tilery/internal/tui/terminal"
	"tilery/internal/tui/widget"
)

// ErrNoTerminal is returned by [Run] if standard input or output is not a terminal.
var ErrNoTerminal = terminal.ErrNoTerminal

type page struct {
	screen       *tui.Screen
	editorConfig editor.Config
	recentMaps   RecentMaps
	list         widget.List
	isListStale  bool // recentMaps may have changed since list was built
}

// Run shows the home page on the terminal until the user quits.
func Run(editorConfig editor.Config, recentMaps RecentMaps) error {
	return terminal.Run(func(screen *tui.Screen) error {
		Open(screen, editorConfig, recentMaps)
		return nil
	})
}

// Open pushes the home page onto screen. editorConfig is used to start the editor.
func Open(screen *tui.Screen, editorConfig editor.Config, recentMaps RecentMaps) {
	screen.PushPage(&page{screen: screen, editorConfig: editorConfig, recentMaps: recentMaps, isListStale: true})
}

func (p *page) updateList() {
	if !p.isListStale {
		return
	}
	p.isListStale = false
	p.list.Items = []widget.Item{
		{Key: "p", Label: "Play", Detail: "a built-in game, or a level of your own", OnChoose: p.showGameMenu},
		{Key: "e", Label: "Edit", Detail: "a map, a pack or another tool's file", OnChoose: p.showEditBrowser},
		{Key: "n", Label: "New", Detail: "start from a template", OnChoose: p.showTemplateMenu},
		{Key: "q", Label: "Quit", OnChoose: func() { p.screen.ClosePage(p) }},
	}
	for i, path := range p.recentMaps.ListPaths() {
		p.list.Items = append(p.list.Items, p.newRecentItem(i+1, shortenPath(path)))
	}
	p.list.SelectedIndex = min(p.list.SelectedIndex, len(p.list.Items)-1)
}

func (p *page) newRecentItem(shortcut int, path string) widget.Item {
	directory, name := filepath.Split(path)
	return widget.Item{
		Key:      tui.Key(strconv.Itoa(shortcut)),
		Label:    "Reopen " + name,
		Detail:   directory,
		OnChoose: func() { p.runAction(func() error { return p.openEditor(path) }) },
	}
}

// shortenPath makes path relative if it is inside the working directory.
func shortenPath(path string) string {
	workingDirectory, err := os.Getwd()
	if err != nil {
		return path
	}
	if relative, err := filepath.Rel(workingDirectory, path); err == nil && filepath.IsLocal(relative) {
		return relative
	}
	return path
}

// HandleEvent implements [tui.Page].
func (p *page) HandleEvent(event tui.Event) {
	p.updateList()
	if item, ok := p.list.ChosenItem(event); ok {
		item.OnChoose()
	} else if event == tui.Key("ctrl+c") {
		p.screen.ClosePage(p)
	} else {
		p.list.HandleEvent(event)
	}
}

// Draw implements [tui.Page].
func (p *page) Draw(canvas tui.Canvas) {
	const width, logoMargin = 54, 4
	p.updateList()
	body := canvas.DrawFooter(
		tui.KeyHint{Key: "enter", Label: "choose"},
		tui.KeyHint{Key: "down", Label: "next"},
		tui.KeyHint{Key: "q", Label: "quit"},
	)
	headerHeight := 0
	if hasRoomForLogo := body.Height() >= 16 && body.Width() >= 52; hasRoomForLogo {
		headerHeight = logoHeight + 4
	}
	header, listArea := body.Centered(width, headerHeight+len(p.list.Items)).SplitRows(headerHeight)
	drawLogo(header.SubCanvas(logoMargin, 0, width-2*logoMargin, logoHeight))
	header.DrawTextCentered(logoHeight+1, "Paint a level, script it, play it, prove it.", canvas.Theme.Muted)
	p.list.Draw(listArea)
}

// runAction calls action, and shows its error in an alert.
func (p *page) runAction(action func() error) {
	if err := action(); err != nil {
		widget.ShowAlert(p.screen, "Error", err.Error())
	}
}
