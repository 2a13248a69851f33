package graphics

import (
	"bytes"
	"cmp"
	"compress/zlib"
	"encoding/base64"
	"image"
	"maps"
	"slices"

	"tilery/internal/tui"
)

// The limits of the images that the terminal keeps while they are not on the screen.
const (
	MaxIdleImageBytes = 32 << 20
	MaxIdleImageCount = 1024
)

const (
	// maxChunkBytes gives the protocol's limit of 4096 bytes of base64 in one sequence.
	maxChunkBytes = 3072
	// kittyPrefix starts a command, and suppresses the terminal's reply.
	kittyPrefix      = "\x1b_Gq=2,"
	stringTerminator = "\x1b\\"
)

// kittyDisplay sends each distinct block once, and places it wherever it is visible. Placements
// are cropped around text, because terminals differ in how they layer the two, and they are
// never scaled, because kitty would blur them.
type kittyDisplay struct {
	fragmentTracker
	images      map[uint64]*kittyImage // by fragment key
	lastImageID int
	frameNumber int
	// idleBytes and idleCount measure the images that have no placement.
	idleBytes, idleCount int

	output     []byte
	pixels     image.NRGBA
	compressed bytes.Buffer
	compressor *zlib.Writer
}

// kittyImage is an image in the terminal's memory.
type kittyImage struct {
	key            uint64
	id             int
	byteCount      int
	placementCount int
	lastUsedFrame  int
}

// NewKittyDisplay returns a display for the kitty graphics protocol, on a terminal whose
// character cells have cellPixels.
func NewKittyDisplay(cellPixels image.Point) Display {
	d := &kittyDisplay{cellPixels: cellPixels, images: map[uint64]*kittyImage{}}
	d.compressor, _ = zlib.NewWriterLevel(&d.compressed, zlib.BestSpeed) // fails only for an invalid level
	return d
}

func (d *kittyDisplay) EncodeFrame(frame *tui.Frame) Update {
	d.updateFragments(frame)
	d.frameNumber++
	d.output = d.output[:0]
	for _, removed := range d.removed {
		d.deletePlacement(removed)
	}
	for _, added := range d.added {
		if d.images[added.key] == nil {
			d.transmitImage(frame, added)
		}
		d.addPlacement(added)
	}
	d.evictIdleImages()
	return Update{Output: d.output}
}

// InvalidateImages does nothing, because the terminal keeps every placement.
func (d *kittyDisplay) InvalidateImages() {}

func (d *kittyDisplay) ReleaseImages() []byte {
	d.output = d.output[:0]
	for _, stored := range d.images {
		d.deleteImage(stored)
	}
	return d.output
}

// transmitImage sends the pixels of the block of part.
func (d *kittyDisplay) transmitImage(frame *tui.Frame, part fragment) {
	placed := findImage(frame, tui.FindGridCell(part.bounds.Min, d.cellPixels))
	resizeBuffer(&d.pixels, part.blockBounds)
	placed.Draw(&d.pixels, placed.Origin)
	d.compressed.Reset()
	d.compressor.Reset(&d.compressed)
	_, _ = d.compressor.Write(d.pixels.Pix) // a bytes.Buffer cannot fail
	_ = d.compressor.Close()

	d.lastImageID++
	stored := &kittyImage{key: part.key, id: d.lastImageID, byteCount: len(d.pixels.Pix)}
	d.images[part.key] = stored
	d.countIdleImage(stored, 1)

	d.output = appendNumber(d.output, kittyPrefix+"a=t,f=32,o=z,i=", stored.id)
	d.output = appendNumber(d.output, ",s=", part.blockBounds.Dx())
	d.output = appendNumber(d.output, ",v=", part.blockBounds.Dy())
	d.output = append(d.output, ',')
	for d.compressed.Len() > maxChunkBytes {
		d.appendChunk("m=1;")
		d.output = append(d.output, kittyPrefix...)
	}
	d.appendChunk("m=0;")
}

func (d *kittyDisplay) appendChunk(lastKey string) {
	d.output = base64.StdEncoding.AppendEncode(append(d.output, lastKey...), d.compressed.Next(maxChunkBytes))
	d.output = append(d.output, stringTerminator...)
}

// countIdleImage adds stored to the idle totals if sign is 1, and subtracts it if sign is -1.
func (d *kittyDisplay) countIdleImage(stored *kittyImage, sign int) {
	d.idleBytes += sign * stored.byteCount
	d.idleCount += sign
}

// getPlacementID returns a positive number that no other fragment of the same frame has.
func getPlacementID(part fragment) int { return part.bounds.Min.Y<<15 + part.bounds.Min.X + 1 }

func (d *kittyDisplay) addPlacement(part fragment) {
	stored := d.images[part.key]
	if stored.placementCount == 0 {
		d.countIdleImage(stored, -1)
	}
	stored.placementCount++

	cell := tui.FindGridCell(part.bounds.Min, d.cellPixels)
	offset := part.bounds.Min.Sub(tui.MultiplyPoints(cell, d.cellPixels))
	d.output = appendCursorMove(d.output, cell)
	d.output = appendNumber(d.output, kittyPrefix+"a=p,C=1,i=", stored.id) // C=1 prevents scrolling
	d.output = appendNumber(d.output, ",p=", getPlacementID(part))
	d.output = appendNumber(d.output, ",X=", offset.X)
	d.output = appendNumber(d.output, ",Y=", offset.Y)
	if part.bounds != part.blockBounds {
		source := part.bounds.Sub(part.blockBounds.Min)
		d.output = appendNumber(d.output, ",x=", source.Min.X)
		d.output = appendNumber(d.output, ",y=", source.Min.Y)
		d.output = appendNumber(d.output, ",w=", source.Dx())
		d.output = appendNumber(d.output, ",h=", source.Dy())
	}
	d.output = append(d.output, stringTerminator...)
}

func (d *kittyDisplay) deletePlacement(part fragment) {
	stored := d.images[part.key]
	stored.placementCount--
	stored.lastUsedFrame = d.frameNumber
	if stored.placementCount == 0 {
		d.countIdleImage(stored, 1)
	}
	d.output = appendNumber(d.output, kittyPrefix+"a=d,d=i,i=", stored.id)
	d.output = appendNumber(d.output, ",p=", getPlacementID(part))
	d.output = append(d.output, stringTerminator...)
}

// deleteImage frees stored, with its placements.
func (d *kittyDisplay) deleteImage(stored *kittyImage) {
	delete(d.images, stored.key)
	d.output = appendNumber(d.output, kittyPrefix+"a=d,d=I,i=", stored.id)
	d.output = append(d.output, stringTerminator...)
}

// evictIdleImages frees the least recently used images if the idle ones exceed a limit. It frees
// a quarter more than necessary, so that it does not sort them in every frame.
func (d *kittyDisplay) evictIdleImages() {
	if d.idleBytes <= MaxIdleImageBytes && d.idleCount <= MaxIdleImageCount {
		return
	}
	compareLastUse := func(a, b *kittyImage) int { return cmp.Compare(a.lastUsedFrame, b.lastUsedFrame) }
	for _, stored := range slices.SortedFunc(maps.Values(d.images), compareLastUse) {
		if d.idleBytes <= MaxIdleImageBytes*3/4 && d.idleCount <= MaxIdleImageCount*3/4 {
			return
		}
		if stored.placementCount == 0 {
			d.countIdleImage(stored, -1)
			d.deleteImage(stored)
		}
	}
}
