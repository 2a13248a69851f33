package mapfile

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	_ "image/gif"  // a sheet may be a GIF
	_ "image/jpeg" // or a JPEG
	_ "image/png"
	"io"
	"io/fs"
	"sync"

	"tilery/internal/memorycap"
	"tilery/tilemap"
)

// The limits of images. An image past one is refused before it is decoded.
const (
	MaxImagePixels = 1 << 25
	// MaxPackImagePixels is the limit for all decoded images of one pack together.
	MaxPackImagePixels = 1 << 27
)

// imageCache holds the images that the sheets of a pack refer to.
type imageCache struct {
	mutex      sync.Mutex // also guards the fields of each imageFile
	files      map[string]*imageFile
	pixelCount int // of the decoded images
	generation int // the number of images that have been discarded
}

// imageFile is the [tilemap.ImageSource] for a file of a pack. It reads the file on first use.
type imageFile struct {
	pack *Pack
	name string

	isRead bool        // the header has been read, or err is set
	info   fs.FileInfo // at that time; nil if the file could not be found
	size   tilemap.Point
	// bytesPerPixel is what decoding takes, with the conversion to NRGBA.
	bytesPerPixel int64
	decoded       *image.NRGBA
	err           error
}

// OpenImage returns the image that the file referrer refers to as relativePath. It reads
// nothing: an image that is missing, corrupt or outside the pack gives an error when it is used.
func (p *Pack) OpenImage(referrer, relativePath string) tilemap.ImageSource {
	p = cmp.Or(p.imageOwner, p)
	name := joinRelativePath(referrer, relativePath)
	p.images.mutex.Lock()
	defer p.images.mutex.Unlock()
	if p.images.files == nil {
		p.images.files = map[string]*imageFile{}
	}
	if p.images.files[name] == nil {
		p.images.files[name] = &imageFile{pack: p, name: name}
	}
	return p.images.files[name]
}

// ImagePath returns the pack and the path in it of an image from [Pack.OpenImage].
// The pack is nil for any other source.
func ImagePath(source tilemap.ImageSource) (pack *Pack, name string) {
	if file, ok := source.(*imageFile); ok {
		return file.pack, file.name
	}
	return nil, ""
}

// ReloadImages discards each image whose file has changed since it was read, and reports
// whether there was one. The caller must then discard what it has drawn from the pack's sheets.
func (p *Pack) ReloadImages() (isChanged bool) {
	p = cmp.Or(p.imageOwner, p)
	p.images.mutex.Lock()
	defer p.images.mutex.Unlock()
	for _, file := range p.images.files {
		if !file.isRead {
			continue
		}
		if info, _ := p.statRegularFile(file.name); isSameVersion(info, file.info) {
			continue
		}
		if file.decoded != nil {
			p.images.pixelCount -= file.size.X * file.size.Y
		}
		*file = imageFile{pack: p, name: file.name}
		p.images.generation++
		isChanged = true
	}
	return isChanged
}

// ImageGeneration returns a number that increases whenever [Pack.ReloadImages] discards an image.
// It lets several views of one pack each notice the change.
func (p *Pack) ImageGeneration() int {
	p = cmp.Or(p.imageOwner, p)
	p.images.mutex.Lock()
	defer p.images.mutex.Unlock()
	return p.images.generation
}

func isSameVersion(a, b fs.FileInfo) bool {
	if a == nil || b == nil {
		return a == b
	}
	return a.Size() == b.Size() && a.ModTime().Equal(b.ModTime())
}

func (f *imageFile) ReadSize() (tilemap.Point, error) {
	f.pack.images.mutex.Lock()
	defer f.pack.images.mutex.Unlock()
	f.readHeader()
	return f.size, f.err
}

func (f *imageFile) LoadImage() (*image.NRGBA, error) {
	cache := &f.pack.images
	cache.mutex.Lock()
	defer cache.mutex.Unlock()
	f.readHeader()
	if f.decoded != nil || f.err != nil {
		return f.decoded, f.err
	}
	pixelCount := f.size.X * f.size.Y
	if cache.pixelCount+pixelCount > MaxPackImagePixels {
		return nil, fmt.Errorf("with %q, the images of this pack have more than %d pixels together", f.name, MaxPackImagePixels)
	}
	if err := memorycap.Check(f.bytesPerPixel * int64(pixelCount)); err != nil {
		return nil, fmt.Errorf("%q: %w", f.name, err)
	}
	f.err = f.readContent(f.decodePixels)
	if f.err == nil {
		cache.pixelCount += pixelCount
	}
	return f.decoded, f.err
}

func (f *imageFile) readHeader() {
	if f.isRead {
		return
	}
	f.isRead = true
	f.info, f.err = f.pack.statRegularFile(f.name)
	if f.err != nil {
		return
	}
	f.err = f.readContent(func(content io.Reader) error {
		config, _, err := image.DecodeConfig(content)
		f.size, f.bytesPerPixel = tilemap.Pt(config.Width, config.Height), 8
		if config.ColorModel == color.RGBA64Model || config.ColorModel == color.NRGBA64Model {
			f.bytesPerPixel = 12
		}
		return err
	})
	if f.err == nil && int64(f.size.X)*int64(f.size.Y) > MaxImagePixels {
		f.err = fmt.Errorf("%q is %d by %d pixels; an image can have at most %d pixels", f.name, f.size.X, f.size.Y, MaxImagePixels)
	}
}

// decodePixels sets f.decoded. It reads the header again first, because the file may
// have been replaced by a larger one since the limit was checked.
func (f *imageFile) decodePixels(content io.Reader) error {
	var header bytes.Buffer
	config, _, err := image.DecodeConfig(io.TeeReader(content, &header))
	if err != nil {
		return err
	}
	if tilemap.Pt(config.Width, config.Height) != f.size {
		return errors.New("it changed while it was being read")
	}
	source, _, err := image.Decode(io.MultiReader(&header, content))
	if err != nil {
		return err
	}
	bounds := image.Rectangle{Max: f.size}
	if decoded, ok := source.(*image.NRGBA); ok && decoded.Rect == bounds {
		f.decoded = decoded
		return nil
	}
	f.decoded = image.NewNRGBA(bounds)
	draw.Draw(f.decoded, bounds, source, image.Point{}, draw.Src)
	return nil
}

// readContent opens the file, and passes it to decode.
func (f *imageFile) readContent(decode func(io.Reader) error) error {
	file, err := f.pack.FS.Open(f.name)
	if err != nil {
		return fmt.Errorf("%q cannot be read: %w", f.name, unwrapPathError(err))
	}
	defer file.Close()
	if err := decode(bufio.NewReader(file)); err != nil {
		return fmt.Errorf("%q is not a valid PNG, GIF or JPEG image: %w", f.name, err)
	}
	return nil
}
