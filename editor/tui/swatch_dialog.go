package tui

import (
	"slices"
	"strings"

	"tilery/editor/dialog"
	"tilery/internal/tui"
	"tilery/internal/tui/widget"
	"tilery/player/tui/mapview"
	"tilery/tilemap"
	"tilery/tilemap/render"
)

// swatchDialog shows [dialog.Swatches]: a grid of glyphs or colours, a preview and an input.
type swatchDialog struct {
	tui.Floating
	page  *page
	model dialog.Swatches
	// previewTiles holds the tile for each of the model's values.
	previewTiles []tilemap.Tile
	// selectedIndex is -1 while the input is not one of the model's values.
	selectedIndex int
	input         widget.Input
	submitErr     error
}

func newSwatchDialog(p *page, model dialog.Swatches) *swatchDialog {
	d := &swatchDialog{page: p, model: model, selectedIndex: slices.Index(model.Values, model.Value)}
	for _, value := range model.Values {
		d.previewTiles = append(d.previewTiles, model.PreviewTile(value))
	}
	d.input.SuggestText(model.Value)
	return d
}

// Draw implements [tui.Page].
func (d *swatchDialog) Draw(canvas tui.Canvas) {
	const previewCellCount, footerHeight = 3, 5
	theme, columnCount := canvas.Theme, d.model.ColumnCount
	rowCount := (len(d.model.Values) + columnCount - 1) / columnCount
	grid, footer := canvas.DrawDialog(d.model.Title, 2*columnCount, rowCount+footerHeight).SplitRows(rowCount)
	// The page's renderer would keep these temporary tiles in its cache.
	renderer := mapview.NewTextRenderer(d.page.screen)
	for i := range d.model.Values {
		d.drawSwatch(grid.SubCanvas(2*(i%columnCount), i/columnCount, 2, 1), renderer, i)
	}
	preview := renderer.RenderTile(new(d.model.PreviewTile(d.input.Text())))
	for i := range previewCellCount {
		mapview.DrawCell(footer, 2*i, 1, preview)
	}
	d.input.Draw(footer.SubCanvas(2*previewCellCount+2, 1, footer.Width(), 1), theme.Field)
	message, style := "Move with the arrows, or type any other value.", theme.Muted
	if d.submitErr != nil {
		message, style = d.submitErr.Error(), theme.Error
	}
	for i, line := range tui.WrapText(message, footer.Width()) {
		footer.DrawText(0, 2+i, line, style)
	}
	footer.Row(footerHeight-1).DrawKeyHints(tui.KeyHint{Key: "enter", Label: "accept"}, tui.KeyHint{Key: "esc", Label: "cancel"})
}

// drawSwatch draws the value at index. A click selects it, and a second click submits it.
func (d *swatchDialog) drawSwatch(area tui.Canvas, renderer *render.TextRenderer, index int) {
	const blank = "  "
	cell := renderer.RenderTile(&d.previewTiles[index])
	if color, isColor := tilemap.Color(d.model.Values[index]).RGB(); isColor {
		cell.Text, cell.BG = blank, color
	} else {
		cell.Style = render.Style(area.Theme.Panel) // the tile's own colours may have too little contrast
	}
	switch {
	case index != d.selectedIndex:
	case cell.Text == blank:
		cell.Text, cell.FG = "()", area.Theme.Strong.FG
		cell.Standout = true
	default:
		cell.Style = render.Style(area.Theme.Selected)
	}
	mapview.DrawCell(area, 0, 0, cell)
	area.OnClick(func() {
		if index == d.selectedIndex {
			d.submitValue()
		} else {
			d.selectSwatch(index)
		}
	})
}

func (d *swatchDialog) selectSwatch(index int) {
	d.selectedIndex, d.submitErr = index, nil
	d.input.SuggestText(d.model.Values[index])
}

// submitValue closes the dialog first, because the callback may open another. An error reopens it.
func (d *swatchDialog) submitValue() {
	d.page.screen.ClosePage(d)
	value := d.input.Text()
	if len(value) > 2 { // in a shorter value, a space is a part of the glyph
		value = strings.TrimSpace(value)
	}
	d.submitErr = d.page.runDialogAction(func() error { return d.model.OnSubmit(value) })
	if d.submitErr != nil {
		d.page.screen.PushPage(d)
	}
}

// HandleEvent implements [tui.Page].
func (d *swatchDialog) HandleEvent(event tui.Event) {
	key, _ := event.(tui.Key)
	direction, isDirection := key.Direction()
	isArrow := isDirection && key.TypedText() == ""
	switch valueCount := len(d.model.Values); {
	case tui.IsCancelKey(event):
		d.page.screen.ClosePage(d)
	case key == "enter":
		d.submitValue()
	case isArrow && d.selectedIndex < 0:
		d.selectSwatch(0)
	case isArrow:
		d.selectSwatch((d.selectedIndex + direction.X + direction.Y*d.model.ColumnCount + valueCount) % valueCount)
	case d.input.HandleEvent(event):
		d.selectedIndex, d.submitErr = slices.Index(d.model.Values, d.input.Text()), nil
	}
}
