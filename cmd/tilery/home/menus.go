package home

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"strconv"
	"strings"

	"tilery/editor/dialog"
	"tilery/editor/scaffold"
	editortui "tilery/editor/tui"
	"tilery/internal/tui"
	"tilery/internal/tui/widget"
	"tilery/player"
	playertui "tilery/player/tui"
	"tilery/tilemap"
	"tilery/tilemap/mapfile"
)

func (p *page) openEditor(path string) error {
	p.isListStale = true
	return editortui.Open(p.screen, p.editorConfig, path)
}

func (p *page) openPlayer(level string) error {
	return playertui.Open(p.screen, level, player.Options{})
}

// showFileBrowser lists the files of the working directory that have one of
// extensions, and calls open with the path that is chosen.
func (p *page) showFileBrowser(title string, extensions []string, open func(path string) error) {
	showMenu := func(menu dialog.Menu) { editortui.ShowMenu(p.screen, menu, p.runAction) }
	browser := dialog.FileBrowser{Title: title, Extensions: extensions, ShowMenu: showMenu, OnSelect: open}
	browser.ShowDirectory(".")
}

func (p *page) showEditBrowser() {
	p.showFileBrowser("Edit", p.editorConfig.Formats.ListOpenableExtensions(), p.openEditor)
}

func (p *page) showGameMenu() {
	menu := &widget.Menu{Title: "Play"}
	for i, pack := range mapfile.BuiltinPacks() {
		item := widget.Item{
			Key:      tui.Key(strconv.Itoa(i + 1)),
			Label:    cmp.Or(pack.Name, pack.BuiltinName),
			OnChoose: func() { p.runAction(func() error { return p.openPlayer(pack.BuiltinName) }) },
		}
		if len(pack.Levels) > 1 {
			item.Detail = fmt.Sprint(len(pack.Levels), " levels")
		}
		menu.Items = append(menu.Items, item)
	}
	menu.Items = append(menu.Items, widget.Item{Key: "o", Label: "A level of your own…", OnChoose: func() {
		p.showFileBrowser("Play", []string{".yaml", ".yml", ".zip"}, p.openPlayer)
	}})
	p.screen.PushPage(menu)
}

func (p *page) showTemplateMenu() {
	menu := &widget.Menu{Title: "Start from"}
	for _, template := range scaffold.Templates() {
		menu.Items = append(menu.Items, widget.Item{
			Label:    template.Name,
			Detail:   template.Help,
			OnChoose: func() { p.promptForProjectName(template) },
		})
	}
	p.screen.PushPage(menu)
}

func (p *page) promptForProjectName(template scaffold.Template) {
	prompt := &widget.Prompt{
		Title:    "New " + template.Name,
		Help:     "A name for the pack's directory, or a name that ends in .yaml for a single map.",
		OnSubmit: func(path string) error { return p.createProject(template, strings.TrimSpace(path)) },
	}
	prompt.Input.SuggestText("my-" + template.Name)
	p.screen.PushPage(prompt)
}

// createProject writes template to path, and opens its first map in the editor.
func (p *page) createProject(template scaffold.Template, path string) error {
	if path == "" {
		return errors.New("the name must not be empty")
	}
	firstMapPath, err := template.CreateFiles(path, tilemap.Point{}, false)
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s exists already; choose another name", path)
	} else if err != nil {
		return err
	}
	return p.openEditor(firstMapPath)
}
