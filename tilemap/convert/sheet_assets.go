package convert

import (
	"strings"

	"tilery/tilemap"
	"tilery/tilemap/convert/exchange"
	"tilery/tilemap/convert/tiled"
	"tilery/tilemap/mapfile"
)

// addTileset is addFile for a tileset file, and also records the images of its sheets.
func (c *fileCollector) addTileset(name string) error {
	if document, err := c.pack.LoadTilesetDocument(name); err == nil { // a map that uses the file reports an error
		c.recordSheets(document.Definitions().Sheets, nil)
	}
	return c.addFile(name)
}

// recordSheets records the image of each of sheets as an asset. It skips, with a warning, a
// hidden file and one that is not an image, so that a sheet cannot add any other file to a zip.
func (c *fileCollector) recordSheets(sheets []*tilemap.Sheet, isDrawn map[*tilemap.Sheet]bool) {
	for _, sheet := range sheets {
		pack, name := mapfile.ImagePath(sheet.Image)
		if pack == nil {
			continue
		}
		if _, err := sheet.Image.ReadSize(); err != nil {
			c.job.Warnf("the sheet %q has no image to include: %v", sheet.Name, err)
		} else if strings.Contains("/"+name, "/.") {
			c.job.Warnf("the image %q of the sheet %q is a hidden file, so it is left out", name, sheet.Name)
		} else {
			c.recordAsset(name, tiled.Asset{External: exchange.IsExternalSheet(sheet), Drawn: isDrawn[sheet]})
		}
	}
}
