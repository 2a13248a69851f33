package tools

import (
	"errors"
	"slices"

	"tilery/editor/clipboard"
	"tilery/internal/diag"
	"tilery/tilemap"
)

const (
	// imagePageName cannot be mistaken for a typical sheet's name, because it has a space.
	imagePageName        = "single images"
	imagePageColumnCount = 8
)

// SheetPage is a grid of tiles in the [SheetPicker]: one sheet in its own layout, or all
// the sheets that consist of a single image.
type SheetPage struct {
	Name   string
	sheets []*tilemap.Sheet
}

func (p SheetPage) isImagePage() bool { return p.sheets[0].TileSize == (tilemap.Point{}) }

// TileSize returns the size of the page's tiles in pixels. It is zero if they differ.
func (p SheetPage) TileSize() tilemap.Point { return p.sheets[0].TileSize }

// ReadGridSize returns the number of columns and rows, which are positive unless there is an error.
func (p SheetPage) ReadGridSize() (tilemap.Point, error) {
	if p.isImagePage() {
		return tilemap.Pt(min(len(p.sheets), imagePageColumnCount), (len(p.sheets)-1)/imagePageColumnCount+1), nil
	}
	gridSize, err := p.sheets[0].ReadGridSize()
	if err == nil && gridSize.X*gridSize.Y == 0 {
		return tilemap.Point{}, errors.New("the image is smaller than one tile")
	}
	return gridSize, err
}

// GetTileName returns the name of the tile with that index in row order, or "" if the grid has a gap there.
func (p SheetPage) GetTileName(index int) string {
	switch {
	case !p.isImagePage():
		return tilemap.SheetCell{SheetName: p.Name, Index: index}.String()
	case index < len(p.sheets):
		return tilemap.SheetCell{SheetName: p.sheets[index].Name}.String()
	}
	return ""
}

// findIndex returns the index of cell in row order, or -1 if it is on another page.
func (p SheetPage) findIndex(cell tilemap.SheetCell) int {
	sheetIndex := slices.IndexFunc(p.sheets, func(sheet *tilemap.Sheet) bool { return sheet.Name == cell.SheetName })
	if sheetIndex < 0 || p.isImagePage() {
		return sheetIndex
	}
	return cell.Index
}

// SheetSelection is a rectangle of a [SheetPage].
type SheetSelection struct {
	Size tilemap.Point
	// TileNames has the result of [SheetPage.GetTileName] for each cell, in row order.
	TileNames []string
}

// sheetSpan is a rectangle of a page, by two opposite corners.
type sheetSpan struct{ anchor, cursor tilemap.Point }

// SheetPicker is the state of browsing the current map's sheets: a current page, and a cursor
// and a selection for each page. Pages are identified by name, so maps that share a sheet share its state.
type SheetPicker struct {
	toolbox    *Toolbox
	pageName   string
	selections map[string]sheetSpan // by page name
}

// ListPages returns the pages of the current map, in the order of their definition.
func (s *SheetPicker) ListPages() []SheetPage {
	var pages []SheetPage
	var images []*tilemap.Sheet
	sheets := s.toolbox.doc.Map().Tileset().Sheets()
	for i, sheet := range sheets {
		if sheet.TileSize == (tilemap.Point{}) {
			images = append(images, sheet)
		} else {
			pages = append(pages, SheetPage{sheet.Name, sheets[i : i+1]})
		}
	}
	if images != nil {
		pages = append(pages, SheetPage{imagePageName, images})
	}
	return pages
}

// CurrentPage returns the page that is shown, and its index in [SheetPicker.ListPages].
// The map must have a sheet, as it must for all methods that use the current page.
func (s *SheetPicker) CurrentPage() (page SheetPage, pageIndex int) {
	pages := s.ListPages()
	pageIndex = max(slices.IndexFunc(pages, func(page SheetPage) bool { return page.Name == s.pageName }), 0)
	return pages[pageIndex], pageIndex
}

// SelectPage makes the page called name the current page.
func (s *SheetPicker) SelectPage(name string) error {
	_, err := diag.FindByName("sheet", name, s.ListPages(), func(page SheetPage) string { return page.Name })
	if err == nil {
		s.pageName = name
	}
	return err
}

// CyclePage selects the page that is offset pages after the current one, wrapping around.
func (s *SheetPicker) CyclePage(offset int) {
	pages := s.ListPages()
	_, pageIndex := s.CurrentPage()
	s.pageName = pages[(pageIndex+offset+len(pages))%len(pages)].Name
}

// getSpan returns the selection of the current page, inside its grid, which may have shrunk.
func (s *SheetPicker) getSpan() sheetSpan {
	page, _ := s.CurrentPage()
	gridSize, err := page.ReadGridSize()
	if err != nil {
		return sheetSpan{}
	}
	span := s.selections[page.Name]
	return sheetSpan{tilemap.ClampPoint(span.anchor, gridSize), tilemap.ClampPoint(span.cursor, gridSize)}
}

// Cursor returns the column and the row of the cursor in the current page.
func (s *SheetPicker) Cursor() tilemap.Point { return s.getSpan().cursor }

// SelectionBounds returns the selected cells of the current page. They include the cursor.
func (s *SheetPicker) SelectionBounds() tilemap.Rect {
	span := s.getSpan()
	return tilemap.RectOf(span.anchor, span.cursor)
}

// SetCursor moves the cursor to the cell of the current page that is nearest to position. If
// extendsSelection is true, the opposite corner of the selection stays. Otherwise only that cell is selected.
func (s *SheetPicker) SetCursor(position tilemap.Point, extendsSelection bool) {
	page, _ := s.CurrentPage()
	span := sheetSpan{position, position}
	if extendsSelection {
		span.anchor = s.getSpan().anchor
	}
	s.pageName = page.Name
	s.selections[page.Name] = span
	s.selections[page.Name] = s.getSpan()
}

// RevealTile selects the sheet cell that the tile called name is, or takes its first frame from.
// It returns false, and does nothing, if there is no such cell.
func (s *SheetPicker) RevealTile(name string) bool {
	tileset := s.toolbox.doc.Map().Tileset()
	cell, isSheetCell := tileset.FindSheetCell(name)
	if !isSheetCell {
		tile := tileset.FindTile(name)
		if tile == nil || !tile.Sprite.HasArt() || tile.Sprite.Frames[0].Rows != nil {
			return false
		}
		cell = tile.Sprite.Frames[0].SheetCell
	}
	for _, page := range s.ListPages() {
		index := page.findIndex(cell)
		if index < 0 {
			continue
		}
		gridSize, err := page.ReadGridSize()
		if err != nil || index >= gridSize.X*gridSize.Y {
			return false
		}
		s.pageName = page.Name
		s.SetCursor(tilemap.Pt(index%gridSize.X, index/gridSize.X), false)
		return true
	}
	return false
}

// ReadSelection returns the selected tiles of the current page. At least the first is not a gap.
func (s *SheetPicker) ReadSelection() (SheetSelection, error) {
	page, _ := s.CurrentPage()
	gridSize, err := page.ReadGridSize()
	if err != nil {
		return SheetSelection{}, err
	}
	bounds := s.SelectionBounds()
	selection := SheetSelection{Size: bounds.Size()}
	for position := range tilemap.IteratePoints(bounds) {
		selection.TileNames = append(selection.TileNames, page.GetTileName(position.Y*gridSize.X+position.X))
	}
	if selection.TileNames[0] == "" {
		return SheetSelection{}, errors.New("there is no tile here")
	}
	return selection, nil
}

// PaintWithSelection makes a selection of one cell the current tile. A larger one becomes a stamp
// for the current layer, centred on the pointer.
func PaintWithSelection(toolbox *Toolbox, selection SheetSelection) error {
	if len(selection.TileNames) == 1 {
		return toolbox.Palette.SelectTile(selection.TileNames[0])
	}
	doc := toolbox.doc
	clip, err := clipboard.NewTileClip(doc.Map().Tileset(), selection.Size, selection.TileNames)
	if err != nil {
		return err
	}
	if doc.Layer() == doc.Map().Overrides() {
		doc.SetLayer(tilemap.Floor)
	}
	beginPaste(toolbox, "Stamp", clip, clip.Size().Div(2))
	return nil
}
