package pixel_test

import (
	"bytes"
	"testing"

	"tilery/editor/pixel"
	"tilery/internal/must"
	"tilery/tilemap"
)

// FuzzDraft checks that an accepted draft keeps its pixels when it is encoded and decoded again.
func FuzzDraft(f *testing.F) {
	sprite := &tilemap.Sprite{
		Palette: tilemap.Palette{'a': "red", 'é': "#00ff0080"},
		Frames:  []tilemap.Frame{{Rows: []string{"a.é", "aa"}}, {Rows: []string{"é"}}},
	}
	f.Add(must.Get(pixel.EncodeDraft(pixel.Target{TileName: "slime"}, sprite))(f))
	f.Fuzz(func(t *testing.T, content []byte) {
		target, expected, err := pixel.DecodeDraft(content)
		if err != nil {
			return
		}
		_, actual, err := pixel.DecodeDraft(must.Get(pixel.EncodeDraft(target, expected.EncodeSprite()))(t))
		must.Do(t, err)
		for i, frame := range expected.Frames {
			if !bytes.Equal(actual.Frames[i].Image.Pix, frame.Image.Pix) {
				t.Fatalf("frame %d has the pixels %v, expected %v", i, actual.Frames[i].Image.Pix, frame.Image.Pix)
			}
		}
	})
}
