package exchange

import (
	"bytes"
	"fmt"
	"image"
	_ "image/gif" // the image formats that tilesets use
	_ "image/jpeg"
	_ "image/png"

	_ "golang.org/x/image/bmp" // and two that the standard library lacks
	_ "golang.org/x/image/webp"
)

// maxPixels limits the total size of the images that one job decodes.
const maxPixels = 2 * 8192 * 8192

// DecodeImage decodes a PNG, GIF, JPEG, BMP or WebP image. It checks the size against the
// job's pixel limit before it allocates the pixels.
func (j *Job) DecodeImage(data []byte) (image.Image, error) {
	config, _, err := image.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	if config.Width > (maxPixels-j.pixelCount)/max(config.Height, 1) {
		return nil, fmt.Errorf("it is too large, at %d by %d pixels", config.Width, config.Height)
	}
	j.pixelCount += config.Width * config.Height
	decoded, _, err := image.Decode(bytes.NewReader(data))
	return decoded, err
}
