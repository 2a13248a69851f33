package tui

import (
	"path"

	"tilery/editor"
	"tilery/editor/command"
	"tilery/editor/dialog"
	"tilery/editor/document"
	"tilery/editor/tools"
	"tilery/internal/tui"
	"tilery/internal/tui/externaleditor"
	"tilery/internal/tui/widget"
	"tilery/player"
	playertui "tilery/player/tui"
	"tilery/player/tui/fieldform"
	"tilery/player/tui/mapview"
	"tilery/tilemap"
)

// presenter implements [command.UI] by pushing pages above the editor's page.
type presenter struct {
	page       *page
	consoleLog consoleLog
	// sheetView keeps the zoom and the scroll positions of the sheet picker while that is closed.
	sheetView sheetView
}

// ShowMenu pushes a dialog for menu onto screen. It passes the action of the selected item to runAction.
func ShowMenu(screen *tui.Screen, menu dialog.Menu, runAction func(func() error)) {
	renderer := mapview.NewTextRenderer(screen)
	convertItems := func(items []dialog.Item) []widget.Item {
		converted := make([]widget.Item, len(items))
		for i, item := range items {
			converted[i] = widget.Item{Label: item.Label, Detail: item.Detail, Key: tui.Key(item.Key), Completion: item.Completion}
			if item.OnSelect != nil {
				converted[i].OnChoose = func() { runAction(item.OnSelect) }
			}
			if item.Tile != nil && i < widget.MaxSearchResults {
				converted[i].Icon = mapview.NewIcon(renderer.RenderTile(item.Tile))
			}
		}
		return converted
	}
	if menu.Search != nil {
		search := func(query string) []widget.Item { return convertItems(menu.Search(query)) }
		screen.PushPage(&widget.SearchMenu{Title: menu.Title, Search: search, SelectedIndex: menu.SelectedIndex})
		return
	}
	selectedIndex := min(menu.SelectedIndex, len(menu.Items)-1)
	screen.PushPage(&widget.Menu{Title: menu.Title, Text: menu.Text, Items: convertItems(menu.Items), SelectedIndex: selectedIndex})
}

func (ui *presenter) ShowMenu(menu dialog.Menu) { ShowMenu(ui.page.screen, menu, ui.page.runAction) }

func (ui *presenter) ShowForm(form dialog.Form) {
	ui.page.screen.PushPage(fieldform.New(fieldform.Config{
		Title:  form.Title,
		Fields: form.Fields,
		Values: form.Values,
		OnSubmit: func(values map[string]any) error {
			return ui.page.runDialogAction(func() error { return form.OnSubmit(values) })
		},
		Suggest: func(field tilemap.Field) []widget.Item { return ui.listSuggestions(form, field) },
	}))
}

// listSuggestions returns the form's suggestions for field and, for a tile field, the map's tiles.
func (ui *presenter) listSuggestions(form dialog.Form, field tilemap.Field) []widget.Item {
	var items []widget.Item
	for _, value := range form.Suggestions[field.Name] {
		items = append(items, widget.Item{Label: value})
	}
	if field.Type == tilemap.TypeTile {
		for _, tile := range document.ListNamedAndPaintedTiles(ui.page.editor.Document().Map()) {
			items = append(items, widget.Item{Label: tile.Name, Icon: mapview.NewIcon(ui.page.renderer.Text.RenderTile(tile))})
		}
	}
	return items
}

func (ui *presenter) ShowPage(content dialog.Page) {
	pager := &widget.Pager{Title: content.Title}
	for _, section := range content.Sections {
		if section.Heading != "" {
			pager.Paragraphs = append(pager.Paragraphs, widget.Paragraph{Heading: section.Heading})
		}
		for _, paragraph := range section.Paragraphs {
			pager.Paragraphs = append(pager.Paragraphs, widget.Paragraph{Text: paragraph})
		}
		for _, definition := range section.Definitions {
			pager.Paragraphs = append(pager.Paragraphs, widget.Paragraph{Term: definition.Term, Text: definition.Description})
		}
	}
	ui.page.screen.PushPage(pager)
}

func (ui *presenter) ShowSwatches(model dialog.Swatches) {
	ui.page.screen.PushPage(newSwatchDialog(ui.page, model))
}

func (ui *presenter) ShowTextEditor(model dialog.TextEditor) {
	ui.page.screen.PushPage(newTextDialog(ui.page, model))
}

func (ui *presenter) ShowConsole(model dialog.Console) {
	ui.page.screen.PushPage(&consoleDialog{page: ui.page, model: model, log: &ui.consoleLog})
}

func (ui *presenter) ShowSheetPicker(title string, onSelect func(tools.SheetSelection) error) {
	ui.page.screen.PushPage(&sheetPage{page: ui.page, view: &ui.sheetView, title: title, onSelect: onSelect})
}

func (ui *presenter) ZoomArt(isZoomingIn bool) bool { return ui.page.mapView.zoomArt(isZoomingIn) }

func (ui *presenter) ToggleArt() error { return ui.page.mapView.toggleArt() }

func (ui *presenter) StartPlaytest(request command.Playtest) {
	title := path.Base(request.File.Path)
	if request.ParamsSummary != "" {
		title += " with " + request.ParamsSummary
	}
	playertui.OpenPlaytest(ui.page.screen, playertui.PlaytestConfig{
		Title:          title,
		File:           request.File,
		BuildLevel:     request.BuildLevel,
		HasCustomStart: request.StartsAtCursor || request.ParamsSummary != "",
		Cursor:         request.Cursor,
		Solution:       request.Moves,
		OnOpenError: func(location *player.ErrorLocation) {
			ui.page.runAction(func() error { return request.OpenErrorLocation(location) })
		},
	})
}

func (ui *presenter) EditFile(osPath string, line int) error {
	return externaleditor.EditFile(ui.page.screen, osPath, line)
}

func (ui *presenter) SetClipboard(text string) { ui.page.screen.SetClipboard(text) }

func (ui *presenter) ReportProgress(label string, doneCount, totalCount int) error {
	return ui.page.screen.ReportProgress(label, doneCount, totalCount)
}

func (ui *presenter) RunInBackground(work func() (onDone func())) {
	ui.page.screen.RunInBackground(func() {
		onDone := work()
		ui.page.screen.PostTask(func() { ui.runWhenOnTop(onDone) })
	})
}

// runWhenOnTop delays task until no dialog or playtest is open. It drops task if the editor closes first.
func (ui *presenter) runWhenOnTop(task func()) {
	switch {
	case ui.page.isClosed:
	case ui.page.isOnTop():
		task()
	default:
		ui.page.screen.PostTaskAfter(editor.TickInterval, func() { ui.runWhenOnTop(task) })
	}
}

func (ui *presenter) Quit() { ui.page.screen.ClosePage(ui.page) }
