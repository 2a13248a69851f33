package sound_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"math"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"tilery/internal/must"
	"tilery/tilemap/mapfile"
	"tilery/tilemap/sound"
)

func newPack(t *testing.T, files map[string][]byte) *mapfile.Pack {
	t.Helper()
	fsys := fstest.MapFS{"pack.yaml": {Data: []byte("levels: []\n")}}
	for name, data := range files {
		fsys[name] = &fstest.MapFile{Data: data}
	}
	pack, err := mapfile.OpenPack(fsys, "pack")
	must.Do(t, err)
	return pack
}

// decodeClip returns the samples of clip, and its duration in seconds.
func decodeClip(t *testing.T, clip sound.Clip) (samples []float32, duration float64) {
	t.Helper()
	decoder, err := clip.NewDecoder()
	must.Do(t, err)
	buffer := make([]float32, 1000)
	for {
		sampleCount, err := decoder.Read(buffer)
		samples = append(samples, buffer[:sampleCount]...)
		if errors.Is(err, io.EOF) {
			return samples, float64(len(samples)) / float64(decoder.Channels()*decoder.SampleRate())
		}
		must.Do(t, err)
	}
}

// buildWAV returns a file at 8000 Hz that has a chunk of odd size before its format.
func buildWAV(formatTag, channelCount, bitsPerSample uint16, samples string) []byte {
	data := []byte("RIFF\x00\x00\x00\x00WAVELIST\x01\x00\x00\x00x\x00fmt \x10\x00\x00\x00")
	data, _ = binary.Append(data, binary.LittleEndian, []uint16{formatTag, channelCount, 8000, 0, 0, 0, 0, bitsPerSample})
	data = binary.LittleEndian.AppendUint32(append(data, "data"...), uint32(len(samples)))
	return append(data, samples...)
}

// readOgg returns a quarter of a second of a 440 Hz sine with amplitude 0.5, encoded by oggenc.
func readOgg(t *testing.T) []byte {
	data, err := os.ReadFile("testdata/sine.ogg")
	must.Do(t, err)
	return data
}

func TestBuiltInEffectsAreShortDeterministicAndFreeOfClicks(t *testing.T) {
	pack := newPack(t, nil)
	for name := range strings.FieldsSeq("move bump push land collect open hit heal click win lose") {
		clip, err := sound.LoadEffect(pack, name)
		must.Do(t, err)
		if second, _ := sound.LoadEffect(pack, name); !bytes.Equal(clip.Data, second.Data) {
			t.Errorf("%s: two loads differ", name)
		}
		samples, duration := decodeClip(t, clip)
		peak := max(slices.Max(samples), -slices.Min(samples))
		var maxStep, sum float64
		for i := 1; i < len(samples); i++ {
			maxStep = max(maxStep, math.Abs(float64(samples[i]-samples[i-1])))
			sum += float64(samples[i])
		}
		mean := sum / float64(len(samples))
		t.Logf("%s: duration %.2f s, peak %.2f, largest step %.3f, mean %.4f", name, duration, peak, maxStep, mean)
		if duration < 0.02 || duration > 1 || peak < 0.1 || peak > 0.5 || maxStep > 0.1 || math.Abs(mean) > 0.01 {
			t.Errorf("%s: a measurement is out of range", name)
		}
		if first, last := samples[0], samples[len(samples)-1]; first != 0 || last != 0 {
			t.Errorf("%s: first and last sample are %v and %v, expected 0", name, first, last)
		}
	}
}

func TestPackFilesTakePrecedence(t *testing.T) {
	wav, ogg := buildWAV(1, 1, 8, "\x80"), readOgg(t)
	pack := newPack(t, map[string][]byte{"sounds/win.ogg": ogg, "sounds/bell.ogg": ogg, "sounds/bell.wav": wav})
	for name, expected := range map[string]sound.Clip{"win": {MediaType: sound.Ogg, Data: ogg}, "bell": {MediaType: sound.WAV, Data: wav}} {
		clip, err := sound.LoadEffect(pack, name)
		if err != nil || clip.MediaType != expected.MediaType || !bytes.Equal(clip.Data, expected.Data) {
			t.Errorf("%s: got %s and error %v, expected the pack's %s file", name, clip.MediaType, err, expected.MediaType)
		}
	}
}

func TestWAVSampleFormats(t *testing.T) {
	for name, data := range map[string][]byte{
		"8 bits":  buildWAV(1, 1, 8, "\xc0\x00"),
		"16 bits": buildWAV(1, 2, 16, "\x00\x40\x00\x80"),
		"24 bits": buildWAV(1, 1, 24, "\x00\x00\x40\x00\x00\x80"),
		"32 bits": buildWAV(1, 1, 32, "\x00\x00\x00\x40\x00\x00\x00\x80"),
		"float":   buildWAV(3, 1, 32, "\x00\x00\x00\x3f\x00\x00\x80\xbf"),
	} {
		samples, _ := decodeClip(t, sound.Clip{MediaType: sound.WAV, Data: data})
		if expected := []float32{0.5, -1}; !slices.Equal(samples, expected) {
			t.Errorf("%s: got %v, expected %v", name, samples, expected)
		}
	}
}

func TestOggIsDecoded(t *testing.T) {
	samples, duration := decodeClip(t, sound.Clip{MediaType: sound.Ogg, Data: readOgg(t)})
	if peak := slices.Max(samples); duration != 0.25 || peak < 0.45 || peak > 0.55 {
		t.Errorf("duration %v and peak %v, expected 0.25 and about 0.5", duration, peak)
	}
}

func TestInvalidEffectsAreRefused(t *testing.T) {
	pack := newPack(t, map[string][]byte{
		"outside.wav":          buildWAV(1, 1, 8, "\x80"),
		"sounds/text.wav":      []byte("not a sound file"),
		"sounds/empty.wav":     buildWAV(1, 1, 16, ""),
		"sounds/adpcm.wav":     buildWAV(2, 1, 4, "\x00"),
		"sounds/surround.wav":  buildWAV(1, 6, 8, "123456"),
		"sounds/large.wav":     make([]byte, sound.MaxEffectMegabytes<<20+1),
		"sounds/truncated.ogg": readOgg(t)[:200],
	})
	for name, expected := range map[string]string{
		"colect":     `unknown sound "colect"; did you mean "collect"?`,
		"../outside": "unknown sound",
		"text":       "no RIFF WAVE header",
		"empty":      "no samples",
		"adpcm":      "format tag 2",
		"surround":   "6 channels",
		"large":      "limit of 4 MB",
		"truncated":  "not a valid Ogg Vorbis file",
	} {
		if _, err := sound.LoadEffect(pack, name); err == nil || !strings.Contains(err.Error(), expected) {
			t.Errorf("%s: got error %v, expected %q", name, err, expected)
		}
	}
}

// updateChecksums recomputes the CRC of each page of the Ogg file data, whose page offsets are those of original.
func updateChecksums(data, original []byte) {
	const checksumOffset, polynomial = 22, 0x04c11db7
	for end := len(data); end > 0; {
		start := bytes.LastIndex(original[:end], []byte("OggS"))
		page := data[start:end]
		clear(page[checksumOffset : checksumOffset+4])
		var checksum uint32
		for _, value := range page {
			checksum ^= uint32(value) << 24
			for range 8 {
				checksum = checksum<<1 ^ (checksum>>31)*polynomial
			}
		}
		binary.LittleEndian.PutUint32(page[checksumOffset:], checksum)
		end = start
	}
}

// The test fails by a panic, a timeout or running out of memory.
func TestCorruptOggIsRefusedOrDecoded(t *testing.T) {
	original := readOgg(t)
	validCount := 0
	for index := range original {
		data := slices.Clone(original)
		data[index] ^= 0xff
		updateChecksums(data, original)
		decoder, err := sound.Clip{MediaType: sound.Ogg, Data: data}.NewDecoder()
		for err == nil {
			_, err = decoder.Read(make([]float32, 4096))
		}
		if errors.Is(err, io.EOF) {
			validCount++
		}
	}
	if validCount == 0 || validCount == len(original) {
		t.Errorf("%d of %d variants were decoded, expected some but not all", validCount, len(original))
	}
}
