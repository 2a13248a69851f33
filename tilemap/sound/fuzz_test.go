package sound_test

import (
	"bytes"
	"os"
	"slices"
	"testing"

	"tilery/internal/must"
	"tilery/tilemap/sound"
)

// checkDecoding fails the test unless clip is rejected, or each read returns whole frames or an error.
func checkDecoding(t *testing.T, clip sound.Clip) {
	decoder, err := clip.NewDecoder()
	samples := make([]float32, 4096)
	for err == nil {
		var sampleCount int
		sampleCount, err = decoder.Read(samples)
		if sampleCount%decoder.Channels() != 0 || sampleCount == 0 && err == nil {
			t.Fatalf("read %d samples of %d channels, with error %v", sampleCount, decoder.Channels(), err)
		}
	}
}

func FuzzWAV(f *testing.F) {
	f.Add(buildWAV(1, 1, 8, "\x00\x80\xff"))
	f.Add(buildWAV(1, 2, 24, "abcdefg"))
	f.Add(buildWAV(3, 1, 32, "\x00\x00\x00\x3f"))
	f.Fuzz(func(t *testing.T, data []byte) {
		checkDecoding(t, sound.Clip{MediaType: sound.WAV, Data: data})
	})
}

// FuzzOgg overwrites part of a valid file and updates its checksums, because the decoder rejects a page whose checksum is wrong.
func FuzzOgg(f *testing.F) {
	original := must.Get(os.ReadFile("testdata/sine.ogg"))(f)
	f.Add(uint16(0), []byte{})
	f.Add(uint16(bytes.Index(original, []byte("\x05vorbis"))+8), []byte("BCV\x01\x00\x08"))
	f.Add(uint16(len(original)-100), []byte{0xff, 0})
	f.Fuzz(func(t *testing.T, offset uint16, replacement []byte) {
		data := slices.Clone(original)
		copy(data[int(offset)%len(data):], replacement)
		updateChecksums(data, original)
		checkDecoding(t, sound.Clip{MediaType: sound.Ogg, Data: data})
	})
}
