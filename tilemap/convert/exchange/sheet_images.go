package exchange

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"io/fs"
	"path"
	"strconv"
	"strings"

	"tilery/tilemap"
	"tilery/tilemap/convert/aseprite"
	"tilery/tilemap/mapfile"
)

// ArtDirectory is where an import puts the images of sheets, within the output directory.
const ArtDirectory = "art"

// externalKey is the key under a sheet's `foreign:` that [MarkExternal] sets.
const externalKey = "external"

// MarkExternal records that the image of sheet came from outside the source's directory.
// A zip includes such an image only if a visible layer draws it.
func MarkExternal(sheet *tilemap.Sheet) {
	foreign := AsRecord(sheet.Foreign).Clone()
	foreign[externalKey] = true
	sheet.Foreign = foreign.ToMap()
}

// IsExternalSheet reports whether sheet has the mark of [MarkExternal].
func IsExternalSheet(sheet *tilemap.Sheet) bool { return AsRecord(sheet.Foreign).Bool(externalKey) }

// SheetImage is a decoded image, and the content of a file in a format that sheets accept.
// It is the [tilemap.ImageSource] of a sheet whose file is not written yet.
type SheetImage struct {
	Pixels     *image.NRGBA // with its top left corner at 0,0
	IsExternal bool         // it is, or is made from, a file outside the source's directory

	data      []byte // nil if Pixels must be encoded
	extension string // of data
}

// ReadSize implements [tilemap.ImageSource].
func (s *SheetImage) ReadSize() (tilemap.Point, error) { return s.Pixels.Rect.Size(), nil }

// LoadImage implements [tilemap.ImageSource].
func (s *SheetImage) LoadImage() (*image.NRGBA, error) { return s.Pixels, nil }

// IsConverted reports whether the image's file had a format that sheets do not accept.
func (s *SheetImage) IsConverted() bool { return s.data == nil }

// DecodeSheetImage decodes a file that [Job.DecodeImage] accepts, or an Aseprite file.
// It refuses an image of more than [mapfile.MaxImagePixels] before decoding it.
func (j *Job) DecodeSheetImage(data []byte) (*SheetImage, error) {
	var decoded image.Image
	config, format, err := image.DecodeConfig(bytes.NewReader(data))
	switch {
	case errors.Is(err, image.ErrFormat) && aseprite.HasSignature(data):
		decoded, err = aseprite.Decode(data, min(mapfile.MaxImagePixels, maxPixels-j.pixelCount))
		if err == nil {
			j.pixelCount += decoded.Bounds().Dx() * decoded.Bounds().Dy()
		}
	case errors.Is(err, image.ErrFormat):
		err = errors.New("it is not a PNG, GIF, JPEG, BMP, WebP or Aseprite image")
	case err == nil && int64(config.Width)*int64(config.Height) > mapfile.MaxImagePixels:
		err = fmt.Errorf("it is %d by %d pixels; an image can have at most %d pixels", config.Width, config.Height, mapfile.MaxImagePixels)
	case err == nil:
		decoded, err = j.DecodeImage(data)
	}
	if err != nil {
		return nil, err
	}
	if decoded.Bounds().Empty() {
		return nil, errors.New("it has no pixels")
	}
	result := &SheetImage{}
	result.Pixels, _ = decoded.(*image.NRGBA)
	if result.Pixels == nil {
		// The first frame of a GIF may cover only a part of the image.
		result.Pixels = image.NewNRGBA(image.Rect(0, 0, config.Width, config.Height))
		draw.Draw(result.Pixels, result.Pixels.Rect, decoded, image.Point{}, draw.Src)
	}
	if extension := map[string]string{"png": ".png", "gif": ".gif", "jpeg": ".jpg"}[format]; extension != "" {
		result.data, result.extension = data, extension
	}
	return result, nil
}

// AddSheetImage adds the file of source to j.Files, and returns an unnamed sheet that has it as one cell.
// The file is in [ArtDirectory], and is named stem. It gets a numeric suffix if a different file has that name.
func (j *Job) AddSheetImage(stem string, source *SheetImage) (*tilemap.Sheet, error) {
	data, extension := source.data, source.extension
	if source.IsConverted() {
		var encoded bytes.Buffer
		if err := png.Encode(&encoded, source.Pixels); err != nil {
			return nil, err
		}
		data, extension = encoded.Bytes(), ".png"
	}
	filePath, err := j.AddArtFile(stem, extension, data)
	if err != nil {
		return nil, err
	}
	sheet := &tilemap.Sheet{ImagePath: filePath, Image: source}
	if source.IsExternal {
		MarkExternal(sheet)
	}
	return sheet, nil
}

// AddArtFile is [Job.AddSheetImage] for the content of a file. It returns the file's path.
func (j *Job) AddArtFile(stem, extension string, data []byte) (string, error) {
	const maxAttempts = 1000
	basePath := path.Join(ArtDirectory, MakeSlug(stem, "image"))
	filePath := basePath + extension
	for number := 2; !j.canWriteCompanion(filePath, data); number++ {
		if number > maxAttempts {
			return "", fmt.Errorf("no file can be created in the directory %q", ArtDirectory)
		}
		filePath = basePath + "_" + strconv.Itoa(number) + extension
	}
	j.AddFile(filePath, data)
	return filePath, nil
}

// canWriteCompanion reports whether filePath, in the output directory, is free or already has data.
func (j *Job) canWriteCompanion(filePath string, data []byte) bool {
	if scheduled, isScheduled := j.Files[filePath]; isScheduled {
		return bytes.Equal(scheduled, data)
	}
	if j.ReadOutputFile == nil {
		return true
	}
	existing, err := j.ReadOutputFile(filePath)
	return errors.Is(err, fs.ErrNotExist) || err == nil && bytes.Equal(existing, data)
}

// CopyImage reads the image that the source names as reference, and passes it to [Job.AddSheetImage].
// The Image of the result is a [*SheetImage].
func (j *Job) CopyImage(reference string) (*tilemap.Sheet, error) {
	reference = strings.ReplaceAll(reference, `\`, "/")
	data, err := j.ReadReference(reference)
	if err != nil {
		return nil, err
	}
	source, err := j.DecodeSheetImage(data)
	if err != nil {
		return nil, err
	}
	source.IsExternal = j.IsExternal != nil && j.IsExternal(reference)
	if source.IsExternal && source.IsConverted() { // the caller's list of external copies has only exact ones
		j.Warnf("%.200q is copied, as a PNG, from outside the source's directory", reference)
	}
	return j.AddSheetImage(strings.TrimSuffix(path.Base(reference), path.Ext(reference)), source)
}
