package editortest

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"testing"

	"tilery/internal/must"
	"tilery/tilemap"
)

// SheetTileSide is the width and the height of a tile of [EncodeSheet], in pixels.
const SheetTileSide = 16

// GetSheetColor returns the colour of the cell with that index in a sheet of [EncodeSheet] that has
// the blue channel variant. The colours of any two of the first 1024 cells differ by at least 8 in a channel.
func GetSheetColor(index int, variant uint8) color.NRGBA {
	return color.NRGBA{R: uint8(index * 40 % 256), G: uint8(index / 32 * 8), B: variant, A: 255}
}

// EncodeSheet returns a PNG file with gridSize cells. Each has its [GetSheetColor], except for a
// white square of a quarter of its side near its top left corner, which shows its orientation.
func EncodeSheet(t testing.TB, gridSize tilemap.Point, variant uint8) string {
	t.Helper()
	sheet := image.NewNRGBA(image.Rectangle{Max: gridSize.Mul(SheetTileSide)})
	marker := image.Rect(2, 3, 6, 7)
	for pixel := range tilemap.IteratePoints(sheet.Rect) {
		cell := pixel.Div(SheetTileSide)
		pixelColor := GetSheetColor(cell.Y*gridSize.X+cell.X, variant)
		if pixel.Sub(cell.Mul(SheetTileSide)).In(marker) {
			pixelColor = color.NRGBA{R: 255, G: 255, B: 255, A: 255}
		}
		sheet.SetNRGBA(pixel.X, pixel.Y, pixelColor)
	}
	var content bytes.Buffer
	must.Do(t, (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&content, sheet))
	return content.String()
}
