package tui

import (
	"fmt"
	"image"
	"slices"
	"strconv"

	"tilery/editor/dialog"
	"tilery/editor/document"
	"tilery/editor/tools"
	"tilery/internal/tui"
	"tilery/tilemap"
)

// sidePanel draws the tool options, the layers, the tile palette, a sheet, the cell at the cursor and the minimap.
type sidePanel struct {
	page    *page
	palette tilePalette
	sheet   sheetPanel
	minimap minimap
}

// getSidePanelWidth returns 0 if a screen of screenWidth has no room for the panel.
func getSidePanelWidth(screenWidth int, showsSheet bool) int {
	switch {
	case screenWidth >= 160 && showsSheet:
		return 55
	case screenWidth >= 140, screenWidth >= 110 && showsSheet:
		return 39
	case screenWidth >= 56:
		return 27
	}
	return 0
}

// showsSheet reports whether the panel has the grid of a sheet.
func (s *sidePanel) showsSheet() bool {
	return s.page.editor.View.ShowSheet && len(s.page.editor.Document().Map().Tileset().Sheets()) > 0
}

func (s *sidePanel) drawPanel(canvas tui.Canvas) {
	s.sheet.screenBounds = image.Rectangle{}
	s.minimap.screenBounds, s.palette.screenBounds = image.Rectangle{}, image.Rectangle{}
	if canvas.Width() == 0 {
		return
	}
	e := s.page.editor
	canvas.Fill(canvas.Theme.Panel)
	canvas.SubCanvas(0, 0, 1, canvas.Height()).FillGlyph("│", canvas.Theme.Faint)
	remaining := canvas.SubCanvas(2, 0, canvas.Width()-3, canvas.Height())
	gapHeight := 0
	if canvas.Height() >= 28 {
		gapHeight = 1
	}
	takeSection := func(rowCount int) (section tui.Canvas) {
		section, remaining = remaining.SplitRows(rowCount)
		_, remaining = remaining.SplitRows(gapHeight)
		return section
	}
	s.drawToolOptions(takeSection(1))

	maxLayerRows, maxTileRows := max(canvas.Height()/3, 6), max(canvas.Height()/3-3, 3)
	if s.showsSheet() {
		maxLayerRows, maxTileRows = max(canvas.Height()/5, 4), max(canvas.Height()/16, 1)
	}
	s.drawLayers(takeSection(1 + min(len(e.Document().Layers()), maxLayerRows)))

	s.drawTerrains(takeSection, remaining.Width(), max(canvas.Height()/6, 2))

	layout := newPaletteLayout(e.Toolbox.Palette.Tiles(), remaining.Width(), maxTileRows)
	s.palette.drawPalette(s.page, takeSection(2+min(layout.rowCount, maxTileRows)), layout)

	if s.showsSheet() {
		s.sheet.drawPanel(s.page, takeSection(getSheetPanelHeight(remaining.Height()-gapHeight, gapHeight)))
	} else if len(e.Document().Map().Tileset().Sheets()) > 0 {
		s.sheet.drawPanel(s.page, takeSection(1))
	}

	// The minimap has a fixed size, and is omitted if the cell's details need its rows.
	cellRowCount := s.drawCellDetails(remaining)
	minimapTop := max(4+3*gapHeight, remaining.Height()-remaining.Width()/2)
	isWholeMapVisible := e.Toolbox.Window == e.Document().Map().Bounds()
	if e.View.ShowMinimap && !isWholeMapVisible && cellRowCount <= minimapTop {
		s.minimap.drawMinimap(s.page, remaining.SubCanvas(0, minimapTop, remaining.Width(), remaining.Height()))
	}
}

// getSheetPanelHeight returns how many of rowCount rows the sheet gets. It leaves some for the
// cell's details and, on a tall screen, for the minimap.
func getSheetPanelHeight(rowCount, gapHeight int) int {
	const minRowsWithMinimap, minimapRowCount = 32, 12
	cellRowCount := 3 + gapHeight
	if rowCount >= minRowsWithMinimap {
		cellRowCount += minimapRowCount
	}
	return max(rowCount-cellRowCount, 1)
}

// drawHeading draws title on the first row of canvas, with buttons aligned to the right.
func (p *page) drawHeading(canvas tui.Canvas, title string, buttons ...button) {
	canvas.DrawText(0, 0, title, canvas.Theme.Accent)
	x := canvas.Width()
	for _, b := range slices.Backward(buttons) {
		x -= tui.TextWidth(b.label)
		p.drawButton(canvas, x, b)
		x--
	}
}

func newPanelButton(theme *tui.Theme, label, commandLine string) button {
	return button{label, tui.Style{FG: theme.Muted.FG, BG: theme.Field.BG}, commandLine}
}

// newToggleButton returns a panel button that is highlighted if isOn is true.
func newToggleButton(theme *tui.Theme, label, commandLine string, isOn bool) button {
	if isOn {
		return button{label, theme.Selected, commandLine}
	}
	return newPanelButton(theme, label, commandLine)
}

// drawToolOptions draws a button for each option that the current tool uses.
func (s *sidePanel) drawToolOptions(canvas tui.Canvas) {
	theme, toolbox := canvas.Theme, s.page.editor.Toolbox
	info := toolbox.Tool().Info()
	x := 0
	addButton := func(b button) { x = s.page.drawButton(canvas, x, b) + 1 }
	addToggle := func(label, commandLine string, isOn bool) {
		addButton(newToggleButton(theme, label, commandLine, isOn))
	}
	if info.Effect == tools.Selects {
		addToggle("new", "combine new", toolbox.SelectionMode == tools.ReplaceSelection)
		addToggle("add", "combine add", toolbox.SelectionMode == tools.AddToSelection)
		addToggle("sub", "combine subtract", toolbox.SelectionMode == tools.SubtractFromSelection)
		allLayersLabel := "all layers"
		if info.Options != 0 && canvas.Width() < 30 {
			allLayersLabel = "layers"
		}
		if s.page.editor.Registry.FindCommand("all-layers") != nil { // a sprite has no layers
			addToggle(allLayersLabel, "all-layers", toolbox.AllLayers)
		}
	}
	if info.Options.Has(tools.SizeOption) {
		addButton(button{"-", theme.Key, "smaller"})
		addButton(button{fmt.Sprint("size ", toolbox.Size), theme.Plain, "size"})
		addButton(button{"+", theme.Key, "larger"})
	}
	if info.Options.Has(tools.DiagonalOption) {
		addToggle("8-way", "diagonal", toolbox.Diagonal)
	}
	if info.Options.Has(tools.MirrorOption) {
		addToggle("◀▶", "mirror-x", toolbox.MirrorX)
		addToggle("▲▼", "mirror-y", toolbox.MirrorY)
	}
	if info.Options.Has(tools.FilledOption) {
		addToggle("filled", "filled", toolbox.Filled)
	}
	if info.GestureKind == tools.Stroke {
		addToggle("pen", "pen", toolbox.PenDown)
	}
}

// drawLayers draws the list of layers, scrolled to keep the current layer near the middle.
func (s *sidePanel) drawLayers(canvas tui.Canvas) {
	e, theme := s.page.editor, canvas.Theme
	s.page.drawHeading(canvas, "LAYERS", newToggleButton(theme, "dim", "dim", e.View.DimOtherLayers), newPanelButton(theme, "add", "layer-add"))
	_, list := canvas.SplitRows(1)
	layers := e.Document().Layers()
	currentIndex := slices.Index(layers, e.Document().Layer())
	firstIndex := max(min(currentIndex-list.Height()/2, len(layers)-list.Height()), 0)
	for i := firstIndex; i < min(firstIndex+list.Height(), len(layers)); i++ {
		s.drawLayerRow(list.Row(i-firstIndex), layers[i], i+1)
	}
	list.DrawScrollbar(firstIndex, len(layers))
}

func (s *sidePanel) drawLayerRow(row tui.Canvas, layer *tilemap.Layer, layerNumber int) {
	const lastNumberWithKey = 9
	doc, theme, number := s.page.editor.Document(), row.Theme, strconv.Itoa(layerNumber)
	nameStyle, numberStyle := theme.Plain, theme.Key
	hideButton := button{" ◉", theme.Plain, "hide " + number}
	lockButton := button{" · ", theme.Faint, "lock " + number}
	if doc.IsHidden(layer) {
		hideButton.label = " ○"
		nameStyle = theme.Muted
	}
	if doc.IsLocked(layer) {
		lockButton.label, lockButton.style = " locked ", theme.Warning
	}
	if layer == doc.Layer() {
		row.Fill(theme.Selected)
		nameStyle = theme.Selected
		numberStyle.Standout, hideButton.style.Standout, lockButton.style.Standout = true, true, true
	}
	row.OnClick(func() { s.page.runCommand("layer " + number) })
	if layerNumber <= lastNumberWithKey {
		row.DrawText(0, 0, number, numberStyle)
	}
	s.page.drawButton(row, 1, hideButton)
	x := row.DrawText(4, 0, layer.Name(), nameStyle)
	detailStyle := theme.Muted
	detailStyle.Standout = layer == doc.Layer()
	row.DrawText(x, 0, describeLayerStyle(layer.Style()), detailStyle)
	s.page.drawButton(row, row.Width()-tui.TextWidth(lockButton.label), lockButton)
}

// describeLayerStyle returns a suffix for the name of a layer, which is "" for the default opacity and no tint.
func describeLayerStyle(style tilemap.LayerStyle) (suffix string) {
	if style.Opacity != 1 {
		suffix = fmt.Sprintf(" %.0f%%", 100*style.Opacity)
	}
	if style.Tint != "" {
		suffix += " " + string(style.Tint)
	}
	return suffix
}

// drawCellDetails lists the findings and the tiles at the cursor, and returns the number of rows that it needed.
func (s *sidePanel) drawCellDetails(canvas tui.Canvas) (rowCount int) {
	e, theme := s.page.editor, canvas.Theme
	doc := e.Document()
	editButton := newPanelButton(theme, "edit", "inspect")
	s.page.drawHeading(canvas, "CELL "+document.FormatPoint(doc.Cursor), editButton)
	if !doc.Map().IsPassable(doc.Cursor) {
		canvas.SubCanvas(0, 0, canvas.Width()-len(editButton.label)-1, 1).DrawTextRight(0, "blocked", theme.Faint)
	}
	y := 1
	for _, message := range e.Checker.Report().ListMessagesAt(doc.File.Path, doc.Cursor) {
		for _, line := range tui.WrapText(message, canvas.Width()) {
			canvas.DrawText(0, y, line, theme.Warning)
			y++
		}
	}
	for _, cell := range listCellsAtCursor(doc) {
		s.page.drawTileIcon(canvas.SubCanvas(0, y, 2, 1), cell.Tile())
		x := canvas.DrawText(3, y, cell.Tile().Name, theme.Plain)
		if name := cell.Data().Name; name != "" {
			canvas.DrawText(x+1, y, `"`+name+`"`, theme.Success)
		}
		y++
		for _, attribute := range cell.ListAttributes() {
			x := canvas.DrawText(1, y, attribute.Name, theme.Muted)
			canvas.DrawText(x+1, y, dialog.TruncateToLine(attribute.Value), theme.Plain)
			y++
		}
	}
	canvas.SubCanvas(0, 0, canvas.Width(), y).OnClick(func() { s.page.runCommand("inspect") })
	return y
}

// listCellsAtCursor returns the painted cells at the cursor: the one that Enter would edit, and then the others from the top.
func listCellsAtCursor(doc *document.Document) []document.CellRef {
	var cells []document.CellRef
	targetLayer := doc.TargetLayerAt(doc.Cursor)
	for _, layer := range slices.Backward(doc.Map().Layers()) {
		cell := document.CellRef{Document: doc, Layer: layer, Position: doc.Cursor}
		if layer == targetLayer {
			cells = slices.Insert(cells, 0, cell)
		} else if cell.Tile() != nil {
			cells = append(cells, cell)
		}
	}
	return cells
}
