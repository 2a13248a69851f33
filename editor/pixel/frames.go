package pixel

import (
	"errors"
	"fmt"
	"image"
	"slices"
	"time"

	"tilery/tilemap"
)

// maxFrameDuration is the longest duration that a file can hold.
const maxFrameDuration = time.Hour

// FrameCount returns the number of frames, which is at least 1.
func (d *Drawing) FrameCount() int { return len(d.frames) }

// FrameIndex returns the index of the current frame.
func (d *Drawing) FrameIndex() int { return d.currentIndex }

// FrameDuration returns how long the frame at index is shown.
func (d *Drawing) FrameDuration(index int) time.Duration { return d.frames[index].getDuration() }

// FindAnimationFrame is [tilemap.Sprite.FindFrame] for the drawing.
func (d *Drawing) FindAnimationFrame(elapsed time.Duration) (index int, remaining time.Duration) {
	timing := tilemap.Sprite{Frames: make([]tilemap.Frame, len(d.frames))}
	for i := range d.frames {
		timing.Frames[i].Duration = d.frames[i].duration
	}
	return timing.FindFrame(elapsed)
}

// SelectFrame makes the frame at index the current one. That is not an undo step.
func (d *Drawing) SelectFrame(index int) error {
	if index < 0 || index >= len(d.frames) {
		return fmt.Errorf("there is no frame %d; the last is frame %d", index+1, len(d.frames))
	}
	d.currentIndex = index
	d.doc.File = d.frames[index].file
	d.doc.Cursor = d.doc.ClampPoint(d.doc.Cursor)
	d.doc.SetSelection(d.doc.Selection()) // frames may differ in size
	return nil
}

// FollowHistory calls moveThroughHistory, an undo or a redo, and selects the frame whose pixels that changed.
func (d *Drawing) FollowHistory(moveThroughHistory func() error) error {
	hashes := map[*tilemap.Map]tilemap.Hash{}
	for _, source := range d.frames {
		hashes[source.file.Map] = source.file.Map.Hash()
	}
	if err := moveThroughHistory(); err != nil {
		return err
	}
	for i, source := range d.frames {
		if hash, wasListed := hashes[source.file.Map]; wasListed && hash != source.file.Map.Hash() {
			return d.SelectFrame(i)
		}
	}
	return nil
}

// AddFrame inserts a transparent frame after the current one and selects it, as one undo step.
func (d *Drawing) AddFrame() error {
	return d.insertFrame("add frame", image.NewNRGBA(d.doc.Map().Bounds()))
}

// DuplicateFrame is [Drawing.AddFrame] with the pixels of the current frame.
func (d *Drawing) DuplicateFrame() error {
	return d.insertFrame("duplicate frame", d.RenderFrame(d.currentIndex))
}

func (d *Drawing) insertFrame(label string, pixels *image.NRGBA) error {
	if len(d.frames) == tilemap.MaxSpriteFrames {
		return fmt.Errorf("a sprite can have at most %d frames", tilemap.MaxSpriteFrames)
	}
	if err := checkSize(pixels.Rect.Size(), len(d.frames)+1); err != nil {
		return err
	}
	added := d.frames[d.currentIndex]
	added.file = d.newFile(pixels, d.doc.Map().Tileset())
	d.replaceFrames(label, slices.Insert(slices.Clone(d.frames), d.currentIndex+1, added), d.currentIndex+1)
	return nil
}

// DeleteFrame removes the current frame, as one undo step.
func (d *Drawing) DeleteFrame() error {
	if len(d.frames) == 1 {
		return errors.New("a sprite needs at least one frame")
	}
	frames := slices.Delete(slices.Clone(d.frames), d.currentIndex, d.currentIndex+1)
	d.replaceFrames("delete frame", frames, min(d.currentIndex, len(frames)-1))
	return nil
}

// MoveFrame exchanges the current frame with the one that is offset frames after it, as one undo step.
func (d *Drawing) MoveFrame(offset int) error {
	newIndex := d.currentIndex + offset
	switch {
	case newIndex < 0:
		return errors.New("this is the first frame")
	case newIndex >= len(d.frames):
		return errors.New("this is the last frame")
	}
	frames := slices.Clone(d.frames)
	frames[d.currentIndex], frames[newIndex] = frames[newIndex], frames[d.currentIndex]
	d.replaceFrames("move frame", frames, newIndex)
	return nil
}

// SetFrameDuration sets the duration of the current frame or, if isForAll is true, of every frame, as one undo step.
func (d *Drawing) SetFrameDuration(duration time.Duration, isForAll bool) error {
	if duration < time.Millisecond || duration > maxFrameDuration {
		return fmt.Errorf("a frame's duration must be from 1 to %d ms", maxFrameDuration.Milliseconds())
	}
	frames := slices.Clone(d.frames)
	isChanged := false
	for i := range frames {
		if (isForAll || i == d.currentIndex) && frames[i].getDuration() != duration {
			frames[i].duration = duration
			isChanged = true
		}
	}
	if isChanged {
		d.replaceFrames("frame duration", frames, d.currentIndex)
	}
	return nil
}
