package convert

import (
	"cmp"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"

	"tilery/tilemap"
	"tilery/tilemap/convert/exchange"
	"tilery/tilemap/mapfile"
)

const sheetFormatName = "sheet"

// SheetOptions describe how an imported image is divided. See [tilemap.Sheet] for the fields.
type SheetOptions struct {
	Name            string // "" derives it from the image's file name
	TileSize        tilemap.Point
	Margin, Spacing int
	Transparent     tilemap.Color
}

// checkForFormat returns an error that wraps [ErrInvalidOption] unless o suits format.
func (o SheetOptions) checkForFormat(format Format) error {
	const maxPixelDistance = 1 << 15
	_, isColor := o.Transparent.RGB()
	var problem string
	switch {
	case format.Name != sheetFormatName:
		o.Margin = 0 // a Life pattern has that flag too
		if o != (SheetOptions{}) {
			problem = "only an image takes --tile-size, --spacing, --transparent and --name"
		}
	case o.TileSize == (tilemap.Point{}):
		problem = "an image needs the size of one tile in pixels, as in --tile-size 16x16"
	case min(o.TileSize.X, o.TileSize.Y) < 1 || min(o.Margin, o.Spacing) < 0:
		problem = "--tile-size must be positive, and --margin and --spacing cannot be negative"
	case max(o.TileSize.X, o.TileSize.Y, o.Margin, o.Spacing) > maxPixelDistance:
		problem = fmt.Sprintf("--tile-size, --margin and --spacing can be at most %d pixels", maxPixelDistance)
	case o.Transparent != "" && !isColor:
		problem = fmt.Sprintf("--transparent must be a CSS colour name or #rrggbb, not %q", o.Transparent)
	case o.Name != "" && exchange.MakeSlug(o.Name, "") != o.Name:
		problem = fmt.Sprintf("--name must be lower-case words joined by underscores, such as %s", exchange.MakeSlug(o.Name, "town"))
	}
	if problem != "" {
		return optionError(problem)
	}
	return nil
}

// readSheetImage returns the definition of a sheet for data, the content of the image job.Source.
func (im *tilesetImporter) readSheetImage(data string) (tilemap.Definitions, error) {
	job, options := im.job, im.options.Sheet
	source, err := job.DecodeSheetImage([]byte(data))
	if err != nil {
		return tilemap.Definitions{}, job.Errorf(0, "the image cannot be read: %v", err)
	}
	sheet := &tilemap.Sheet{
		Name:        cmp.Or(options.Name, exchange.MakeSlug(job.SourceStem(), "sheet")),
		Image:       source,
		TileSize:    options.TileSize,
		Margin:      options.Margin,
		Spacing:     options.Spacing,
		Transparent: options.Transparent,
	}
	if err := checkSheetGrid(job, sheet, source.Pixels.Rect.Size()); err != nil {
		return tilemap.Definitions{}, err
	}
	sheet.ImagePath, err = im.placeImage(sheet.Name, source)
	return tilemap.Definitions{Sheets: []*tilemap.Sheet{sheet}}, err
}

// checkSheetGrid fails if the image of sheet has no whole cell, and warns if its size suggests other options.
func checkSheetGrid(job *exchange.Job, sheet *tilemap.Sheet, imageSize tilemap.Point) error {
	gridSize, _ := sheet.ReadGridSize() // the image is in memory
	if gridSize.X == 0 || gridSize.Y == 0 {
		return job.Errorf(0, "the image is %d by %d pixels, which is too small for one tile of %d by %d with a margin of %d",
			imageSize.X, imageSize.Y, sheet.TileSize.X, sheet.TileSize.Y, sheet.Margin)
	}
	lastCell, _ := sheet.ReadCellBounds(gridSize.X*gridSize.Y - 1)
	if unused := imageSize.Sub(lastCell.Max); max(unused.X, unused.Y) > max(sheet.Margin, sheet.Spacing) {
		job.Warnf("%d by %d tiles leave %d pixels unused at the right and %d at the bottom; check --tile-size, --margin and --spacing",
			gridSize.X, gridSize.Y, unused.X, unused.Y)
	}
	return nil
}

// placeImage returns the path, from the tileset file, of the image for the sheet sheetName.
// That is job.Source itself if it is in the pack, and otherwise a copy.
func (im *tilesetImporter) placeImage(sheetName string, source *exchange.SheetImage) (string, error) {
	sourcePath, err := resolveSymlinks(im.job.Source)
	if err != nil {
		return "", err
	}
	if isInsideDirectory(im.pack.Dir, sourcePath) && !source.IsConverted() {
		relativePath, err := filepath.Rel(filepath.Dir(im.pack.OSPath(im.name)), sourcePath)
		return filepath.ToSlash(relativePath), err
	}
	// With --force, the copy replaces the one of the last import, unless another sheet uses that.
	sheets := im.document.Definitions().Sheets
	im.job.ReadOutputFile = func(name string) ([]byte, error) {
		users := slices.DeleteFunc(slices.Clone(sheets), func(sheet *tilemap.Sheet) bool { return path.Clean(sheet.ImagePath) != name })
		if im.options.Force && len(users) == 1 && users[0].Name == sheetName {
			return nil, fs.ErrNotExist
		}
		return im.output.readFile(name)
	}
	copied, err := im.job.AddSheetImage(sheetName, source)
	if err != nil {
		return "", im.job.Errorf(0, "%v", err)
	}
	return copied.ImagePath, nil
}

// describeSheets returns the tile names that sheets provide, as in "town_0 to town_63".
func describeSheets(sheets []*tilemap.Sheet, pack *mapfile.Pack, tilesetName string) (descriptions []string) {
	for _, sheet := range sheets {
		written := *sheet
		written.Image = pack.OpenImage(tilesetName, sheet.ImagePath)
		gridSize, _ := written.ReadGridSize()
		description := tilemap.SheetCell{SheetName: sheet.Name}.String()
		if cellCount := gridSize.X * gridSize.Y; cellCount > 1 {
			description += " to " + tilemap.SheetCell{SheetName: sheet.Name, Index: cellCount - 1}.String()
		}
		descriptions = append(descriptions, description)
	}
	return descriptions
}
