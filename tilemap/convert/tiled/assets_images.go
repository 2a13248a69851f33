package tiled

import (
	"bytes"
	"cmp"
	"errors"
	"image"
	"path"
	"slices"
	"strings"
	"sync"

	"tilery/tilemap"
	"tilery/tilemap/convert/exchange"
	"tilery/tilemap/mapfile"
)

// imageFile is the [tilemap.ImageSource] of an asset. It decodes the pixels on first use.
type imageFile struct {
	size   tilemap.Point
	decode func() (*exchange.SheetImage, error)
	// isCompatible is set if a sheet can refer to the file without a conversion.
	isCompatible bool
	// convertedPath is the path of the PNG that is written for a file that is not compatible, or not copied.
	convertedPath string
}

func (f *imageFile) ReadSize() (tilemap.Point, error) { return f.size, nil }

func (f *imageFile) LoadImage() (*image.NRGBA, error) {
	decoded, err := f.decode()
	if err != nil {
		return nil, err
	}
	return decoded.Pixels, nil
}

// openImage returns the image of owner, a tileset, tile or image layer of a file in directory.
// It returns nil if the file could not be read. The size is zero if the header is not valid.
func (a *assetSet) openImage(directory string, owner record) *imageFile {
	filePath, embeddedData := resolvePath(directory, owner.Text("image")), owner.Text("imagedata")
	cacheKey := filePath + embeddedData
	if cached, isCached := a.images[cacheKey]; isCached {
		return cached
	}
	data := a.files[filePath].data
	if embeddedData != "" {
		data, _ = decodeBase64Text(embeddedData) // the decoder reports what is corrupt
	}
	var file *imageFile
	if data != nil {
		config, format, _ := image.DecodeConfig(bytes.NewReader(data))
		isWithinLimit := int64(config.Width)*int64(config.Height) <= mapfile.MaxImagePixels
		file = &imageFile{
			size:         tilemap.Pt(config.Width, config.Height),
			decode:       sync.OnceValues(func() (*exchange.SheetImage, error) { return a.job.DecodeSheetImage(data) }),
			isCompatible: embeddedData == "" && isWithinLimit && slices.Contains([]string{"png", "gif", "jpeg"}, format),
		}
	}
	a.images[cacheKey] = file
	return file
}

// attachImage sets the image of sheet to that of owner, which is in a file in directory.
// If the sheet then has no cell, it warns, and isUsable is false.
func (a *assetSet) attachImage(sheet *tilemap.Sheet, directory string, owner record, copies assetCopies) (isConverted, isUsable bool) {
	filePath := resolvePath(directory, owner.Text("image"))
	copyPath, isCopied := copies[filePath]
	file := a.openImage(directory, owner)
	isHiddenFile := !isCopied && !owner.Has("imagedata") && !exchange.IsAbsolutePath(filePath)
	if file == nil || isHiddenFile {
		return false, false // loadFile or planCopies has warned
	}
	isConverted = !isCopied || !file.isCompatible
	var err error
	if isConverted {
		copyPath, err = a.convertImage(file, cmp.Or(owner.Text("image"), owner.Text("name")))
	}
	sheet.ImagePath, sheet.Image = copyPath, file
	if err == nil {
		err = checkHasCells(sheet)
	}
	if err != nil {
		a.job.Warnf("the image %.200q is not drawn: %v", cmp.Or(owner.Text("image"), "embedded in the file"), err)
		return false, false
	}
	if a.job.IsExternal != nil && a.job.IsExternal(filePath) {
		exchange.MarkExternal(sheet)
	}
	return isConverted, true
}

// convertImage adds file to the job in a format that sheets accept, once, and returns its path.
func (a *assetSet) convertImage(file *imageFile, reference string) (string, error) {
	if file.convertedPath != "" {
		return file.convertedPath, nil
	}
	decoded, err := file.decode()
	if err != nil {
		return "", err
	}
	sheet, err := a.job.AddSheetImage(getFileStem(reference), decoded)
	if err != nil {
		return "", err
	}
	file.size, file.convertedPath = decoded.Pixels.Rect.Size(), sheet.ImagePath
	return file.convertedPath, nil
}

func checkHasCells(sheet *tilemap.Sheet) error {
	gridSize, err := sheet.ReadGridSize()
	if err == nil && gridSize.X*gridSize.Y == 0 {
		return errors.New("it is smaller than one tile")
	}
	return err
}

// getFileStem returns the file name in filePath without its extension.
func getFileStem(filePath string) string {
	return strings.TrimSuffix(path.Base(filePath), path.Ext(filePath))
}
