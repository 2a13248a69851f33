package raster

import (
	"image"
	"strings"

	"codeberg.org/go-fonts/dejavu/dejavusansmono"
	"golang.org/x/image/font"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"tilery/tilemap/render"
)

// CardDrawer draws pages of centred text, as frames of an animation.
type CardDrawer struct {
	size                   image.Point
	face                   font.Face
	columnWidth, rowHeight int
}

// NewCardDrawer returns a drawer of images of size pixels, with a font that suits that size.
func NewCardDrawer(size image.Point) *CardDrawer {
	const minFontSize, widthInEms, heightInEms = 9, 30, 14
	fontSize := max(min(size.X/widthInEms, size.Y/heightInEms), minFontSize)
	// Neither call can fail, because the font is embedded.
	parsedFont, _ := opentype.Parse(dejavusansmono.TTF)
	face, _ := opentype.NewFace(parsedFont, &opentype.FaceOptions{Size: float64(fontSize), DPI: 72})
	return &CardDrawer{size: size, face: face, columnWidth: font.MeasureString(face, "m").Ceil(), rowHeight: fontSize * 4 / 3}
}

// Capacity returns the columns and rows of text that fit on a page. Both are at least 1.
func (d *CardDrawer) Capacity() image.Point {
	return image.Pt(max(d.size.X/d.columnWidth-2, 1), max(d.size.Y/d.rowHeight, 1))
}

// DrawPage returns an image of rows, of which the first headingRowCount are highlighted.
func (d *CardDrawer) DrawPage(rows []string, headingRowCount int) *image.NRGBA {
	target := image.NewNRGBA(image.Rectangle{Max: d.size})
	fillRect(target, target.Rect, render.DefaultBackground())
	firstBaseline := (d.size.Y-len(rows)*d.rowHeight)/2 + d.face.Metrics().Ascent.Ceil()
	for index, row := range rows {
		textColor := render.DefaultForeground()
		if index < headingRowCount {
			textColor = render.RGB(0xf2c46d)
		}
		row = strings.TrimSpace(row)
		drawer := font.Drawer{Dst: target, Src: image.NewUniform(textColor), Face: d.face}
		drawer.Dot = fixed.P((d.size.X-drawer.MeasureString(row).Ceil())/2, firstBaseline+index*d.rowHeight)
		drawer.DrawString(row)
	}
	return target
}
