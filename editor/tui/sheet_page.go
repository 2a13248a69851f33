package tui

import (
	"fmt"
	"image"
	"strconv"
	"strings"

	"tilery/editor/dialog"
	"tilery/editor/tools"
	"tilery/internal/diag"
	"tilery/internal/tui"
	"tilery/player/tui/mapview"
	"tilery/tilemap"
)

// sheetPage is the full-screen sheet picker.
type sheetPage struct {
	page     *page
	view     *sheetView
	title    string
	onSelect func(tools.SheetSelection) error
	// isExtending is true while movement keys extend the selection.
	isExtending bool
	selectErr   error // shown until the next event
}

func (s *sheetPage) getPicker() *tools.SheetPicker { return s.page.editor.Toolbox.SheetPicker }

// Draw implements [tui.Page].
func (s *sheetPage) Draw(canvas tui.Canvas) {
	const detailsWidth, minWidthWithDetails = 19, 60
	s.page.watchImages(canvas)
	body := canvas.DrawFooter(s.listKeyHints()...)
	body, statusLine := body.SplitRows(body.Height() - 1)
	titleBar, body := body.SplitRows(1)
	if body.Width() >= minWidthWithDetails {
		var details tui.Canvas
		body, details = body.SplitColumns(body.Width() - detailsWidth)
		s.drawDetails(details)
	}
	s.view.drawGrid(s.page, body.Inset(1, 0), s.chooseScale)
	s.drawTitleBar(titleBar)
	s.drawStatusLine(statusLine)
}

func (s *sheetPage) chooseScale(artSize image.Point) mapview.Scale {
	if !s.page.screen.HasGraphics() || !s.page.mapView.showsArt() {
		return mapview.Glyphs
	}
	return mapview.ChooseArtScale(s.page.screen, artSize)
}

func (s *sheetPage) listKeyHints() []tui.KeyHint {
	if s.page.screen.TopPage() != s { // a dialog receives the keys
		return nil
	}
	hints := []tui.KeyHint{{Key: "enter", Label: "choose"}, {Key: "v", Label: "select several"}}
	if s.isExtending {
		hints[1].Label = "select one"
	}
	if len(s.getPicker().ListPages()) > 1 {
		hints = append(hints, tui.KeyHint{Key: "tab", Label: "next sheet"})
	}
	return append(hints, tui.KeyHint{Key: "Z", Label: "zoom in"}, tui.KeyHint{Key: "z", Label: "out"},
		tui.KeyHint{Key: "g", Label: "go to"}, tui.KeyHint{Key: "s", Label: "sheets"}, tui.KeyHint{Key: "esc", Label: "close"})
}

// drawTitleBar draws a tab for each page from the current one on, or from the one before it if that fits.
func (s *sheetPage) drawTitleBar(canvas tui.Canvas) {
	theme, picker := canvas.Theme, s.getPicker()
	canvas.Fill(theme.Bar)
	tabs, _ := canvas.SplitColumns(s.view.drawScrollButtons(canvas.SubCanvas(0, 0, canvas.Width()-1, 1)))
	x := tabs.DrawText(1, 0, s.title, theme.Accent) + 1
	pages := picker.ListPages()
	_, currentIndex := picker.CurrentPage()
	firstIndex, usedWidth := currentIndex, tui.TextWidth(pages[currentIndex].Name)+2
	for ; firstIndex > 0; firstIndex-- {
		usedWidth += tui.TextWidth(pages[firstIndex-1].Name) + 2
		if x+usedWidth > tabs.Width() {
			break
		}
	}
	for index := firstIndex; index < len(pages) && x < tabs.Width(); index++ {
		label, style := " "+pages[index].Name+" ", theme.Muted
		if index == currentIndex {
			style = theme.Selected
		}
		tabs.SubCanvas(x, 0, tui.TextWidth(label), 1).OnClick(func() { s.cyclePage(index - currentIndex) })
		x = tabs.DrawText(x, 0, label, style)
	}
}

// getCursorName returns the name of the tile at the cursor, or "".
func (s *sheetPage) getCursorName() string {
	page, _ := s.getPicker().CurrentPage()
	gridSize, err := page.ReadGridSize()
	if err != nil {
		return ""
	}
	cursor := s.getPicker().Cursor()
	return page.GetTileName(cursor.Y*gridSize.X + cursor.X)
}

// getShownName returns the name of the tile under the mouse or, if there is none, at the cursor.
func (s *sheetPage) getShownName() string {
	page, _ := s.getPicker().CurrentPage()
	if name := s.view.getHoverName(page); name != "" {
		return name
	}
	return s.getCursorName()
}

// drawDetails draws one tile enlarged, with what its entry declares.
func (s *sheetPage) drawDetails(canvas tui.Canvas) {
	const previewRowCount = 8
	theme, tileset := canvas.Theme, s.page.editor.Document().Map().Tileset()
	canvas.Fill(theme.Panel)
	canvas.SubCanvas(0, 0, 1, canvas.Height()).FillGlyph("│", theme.Faint)
	tile := s.page.sheetTiles.findTile(tileset, s.getShownName())
	if tile == nil {
		return
	}
	preview, facts := canvas.SubCanvas(2, 1, canvas.Width()-3, canvas.Height()).SplitRows(previewRowCount)
	s.page.renderer.DrawIcon(preview, tileset, tile)
	var lines []string
	if tile.Solid {
		lines = append(lines, "solid")
	}
	if tile.Sprite.HasArt() && len(tile.Sprite.Frames) > 1 {
		lines = append(lines, diag.FormatCount(len(tile.Sprite.Frames), "frame"))
	}
	for _, tag := range tile.Tags {
		lines = append(lines, "#"+tag)
	}
	for _, field := range tile.Props {
		lines = append(lines, field.Name+" "+dialog.TruncateToLine(tilemap.FormatValue(field.Default)))
	}
	for y, line := range lines {
		facts.DrawText(0, y+1, line, theme.Muted)
	}
}

func (s *sheetPage) drawStatusLine(line tui.Canvas) {
	line.Fill(line.Theme.Panel)
	line = line.Inset(1, 0)
	if viewport := s.view.current; viewport != nil {
		cursor, selectionSize := s.getPicker().Cursor(), s.getPicker().SelectionBounds().Size()
		position := fmt.Sprintf("%d,%d  %s", cursor.X, cursor.Y, formatSize(viewport.gridSize))
		if selectionSize != image.Pt(1, 1) {
			position = formatSize(selectionSize) + " selected  " + position
		}
		if viewport.camera.ShowsArt() {
			position += "  " + viewport.camera.Scale.String()
		}
		line, _ = line.SplitColumns(line.DrawTextRight(0, position, line.Theme.Muted) - 2)
	}
	if s.selectErr != nil {
		line.DrawText(0, 0, s.selectErr.Error(), line.Theme.Error)
	} else {
		line.DrawText(0, 0, s.getShownName(), line.Theme.Strong)
	}
}

// HandleEvent implements [tui.Page].
func (s *sheetPage) HandleEvent(event tui.Event) {
	s.selectErr = nil
	// Several events may arrive between two frames, and they need the layout of the current page.
	if page, _ := s.getPicker().CurrentPage(); s.view.current != s.view.getViewport(page.Name) {
		s.page.screen.ComposeFrame()
		s.page.screen.InvalidateFrame()
	}
	switch event := event.(type) {
	case tui.Mouse:
		if s.view.handleMouse(s.page, event) {
			s.submitSelection()
		}
	case tui.Key:
		s.view.isHovering = false
		s.handleKey(event)
	}
}

func (s *sheetPage) handleKey(key tui.Key) {
	picker := s.getPicker()
	switch key {
	case "esc", "ctrl+c", "q", "J":
		s.page.screen.ClosePage(s)
	case "enter", "space":
		s.submitSelection()
	case "v":
		s.isExtending = !s.isExtending
		picker.SetCursor(picker.Cursor(), false)
	case "tab", "]":
		s.cyclePage(1)
	case "shift+tab", "[":
		s.cyclePage(-1)
	case "s", "/":
		s.isExtending = false
		showSheetMenu(s.page)
	case "g":
		s.page.editor.UI.ShowForm(dialog.NewPrompt("Go to a cell", "number or tile", "", s.goToCell))
	case "Z", "+", "=":
		s.view.zoomByStep(s.page.screen, true)
	case "z", "-":
		s.view.zoomByStep(s.page.screen, false)
	default:
		if offset, isMotion := s.parseMotion(key); isMotion {
			picker.SetCursor(picker.Cursor().Add(offset), s.isExtending)
		}
	}
}

// parseMotion returns how far key moves the cursor. The keys are the default ones of the map.
func (s *sheetPage) parseMotion(key tui.Key) (offset tilemap.Point, isMotion bool) {
	const farDistance = 8
	if s.view.current == nil {
		return tilemap.Point{}, false
	}
	pageHeight, gridWidth := s.view.current.camera.FullWindow().Dy(), s.view.current.gridSize.X
	switch key {
	case "pgup":
		return tilemap.Pt(0, -pageHeight), true
	case "pgdn":
		return tilemap.Pt(0, pageHeight), true
	case "home", "^":
		return tilemap.Pt(-gridWidth, 0), true
	case "end", "$":
		return tilemap.Pt(gridWidth, 0), true
	}
	name, hasShift := strings.CutPrefix(string(key), "shift+")
	offset, isMotion = tui.Key(name).Direction()
	if hasShift {
		offset = offset.Mul(farDistance)
	}
	return offset, isMotion
}

func (s *sheetPage) cyclePage(offset int) {
	s.isExtending = false
	s.getPicker().CyclePage(offset)
}

// goToCell moves the cursor to the cell that text denotes: an index in the current page, or a tile's name.
func (s *sheetPage) goToCell(text string) error {
	page, _ := s.getPicker().CurrentPage()
	name := text
	if index, err := strconv.ParseUint(text, 10, 31); err == nil {
		name = page.GetTileName(int(index))
	}
	if !s.getPicker().RevealTile(name) {
		return fmt.Errorf("no sheet has a cell %s", text)
	}
	return nil
}

// submitSelection closes the picker first, because the callback may open a dialog. An error reopens it.
func (s *sheetPage) submitSelection() {
	selection, err := s.getPicker().ReadSelection()
	if err != nil {
		s.selectErr = err
		return
	}
	s.page.screen.ClosePage(s)
	s.selectErr = s.page.runDialogAction(func() error { return s.onSelect(selection) })
	if s.selectErr != nil {
		s.page.screen.PushPage(s)
	}
}

// showSheetMenu lists the pages of the sheet picker. Choosing one makes it the current page.
func showSheetMenu(p *page) {
	picker, tileset := p.editor.Toolbox.SheetPicker, p.editor.Document().Map().Tileset()
	var items []dialog.Item
	for _, page := range picker.ListPages() {
		detail := "cannot be read"
		if gridSize, err := page.ReadGridSize(); err == nil {
			detail = formatSize(gridSize)
		}
		if sheet := tileset.Sheet(page.Name); sheet != nil {
			detail += "  " + sheet.ImagePath
		}
		items = append(items, dialog.Item{Label: page.Name, Detail: detail, OnSelect: func() error { return picker.SelectPage(page.Name) }})
	}
	menu := dialog.NewSearchMenu("Sheets", items)
	_, menu.SelectedIndex = picker.CurrentPage()
	p.editor.UI.ShowMenu(menu)
}
