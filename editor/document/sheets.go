package document

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"tilery/editor/clipboard"
	"tilery/internal/safefile"
	"tilery/tilemap"
	"tilery/tilemap/mapfile"
)

// imageBatch counts the files of a batch.
type imageBatch struct {
	safefile.Batch
	imageCount int
}

// Write implements [mapfile.Batch].
func (b *imageBatch) Write(osPath string, content []byte) {
	b.imageCount++
	b.Batch.Write(osPath, content)
}

// AdoptSheets returns sheets, which may be of any pack, as local sheets of file. A map cannot refer to an
// image outside its pack, so each such image is copied next to file at once. Undo does not remove a copy,
// because a saved map may refer to it. If file is read-only, the copying is left to its save-as.
func AdoptSheets(file *mapfile.File, sheets []*tilemap.Sheet) (adopted []*tilemap.Sheet, copiedImageCount int, err error) {
	if file.Pack.Dir == "" {
		return sheets, 0, nil
	}
	scratchFile := file.Pack.NewFile(file.Path, file.Map) // so that a later save does not repeat the copies
	for _, sheet := range sheets {
		adopted = append(adopted, scratchFile.AdoptSheet(sheet))
	}
	var batch imageBatch
	err = scratchFile.StageImageCopies(&batch)
	if err == nil {
		err = batch.Commit()
	}
	if err != nil {
		return nil, 0, fmt.Errorf("an image cannot be copied into the pack: %w", err)
	}
	return adopted, batch.imageCount, nil
}

// ImportTiles gives the map of file the tileset that plan builds. It copies images as [AdoptSheets] does.
func ImportTiles(file *mapfile.File, plan *clipboard.TileImport) (copiedImageCount int, err error) {
	sheets, copiedImageCount, err := AdoptSheets(file, plan.Sheets)
	if err != nil {
		return 0, err
	}
	tileset, err := plan.BuildTileset(sheets)
	if err != nil {
		return 0, err
	}
	return copiedImageCount, file.Map.SetTileset(tileset)
}

// AddSheet adds sheet to the local definitions of the map of doc as one undo step, with the image at
// imageOSPath. An empty sheet.Name is derived from that path. It returns the sheet as it was added.
func AddSheet(doc *Document, sheet tilemap.Sheet, imageOSPath string) (*tilemap.Sheet, error) {
	baseName := filepath.Base(imageOSPath)
	sheet.Name = cmp.Or(sheet.Name, strings.Join(strings.Fields(strings.TrimSuffix(baseName, filepath.Ext(baseName))), "_"))
	tileset := doc.Map().Tileset()
	switch {
	case doc.File.Pack.Dir == "":
		return nil, errors.New("this map's pack cannot be changed; save the map somewhere else first")
	case sheet.Name == "" || strings.ContainsAny(sheet.Name, " \t"):
		return nil, errors.New("the name of a sheet must be one word")
	case tileset.Sheet(sheet.Name) != nil:
		return nil, fmt.Errorf("there is a sheet called %q already", sheet.Name)
	}
	neighbor, err := mapfile.NewFile(imageOSPath+".yaml", nil) // a map next to the image has the image in its pack
	if err != nil {
		return nil, err
	}
	sheet.Image = neighbor.Pack.OpenImage(neighbor.Path, baseName)
	if _, err := sheet.ReadCellBounds(0); err != nil {
		return nil, err
	}
	adopted, _, err := AdoptSheets(doc.File, []*tilemap.Sheet{&sheet})
	if err != nil {
		return nil, err
	}
	tileset, err = clipboard.AddLocalDefinitions(tileset, nil, adopted, sheet.TileSize)
	if err != nil {
		return nil, err
	}
	return adopted[0], doc.EditMap("add sheet", func() error { return doc.Map().SetTileset(tileset) })
}
