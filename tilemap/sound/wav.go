package sound

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
)

// The format tags of WAV files.
const (
	pcmFormat        = 1
	floatFormat      = 3
	extensibleFormat = 0xfffe
)

// wavFormat is the start of a fmt chunk.
type wavFormat struct {
	Tag, ChannelCount         uint16
	FrameRate, BytesPerSecond uint32
	FrameSize, BitsPerSample  uint16
}

// encodeWAV returns samples as a mono 16-bit file at synthesisRate.
func encodeWAV(samples []float64) []byte {
	const headerSize, formatSize, frameSize = 36, 16, 2
	order, dataSize := binary.LittleEndian, uint32(len(samples)*frameSize)
	data := order.AppendUint32([]byte("RIFF"), headerSize+dataSize)
	data = order.AppendUint32(append(data, "WAVEfmt "...), formatSize)
	data, _ = binary.Append(data, order, wavFormat{pcmFormat, 1, synthesisRate, synthesisRate * frameSize, frameSize, 16}) // the size is fixed
	data = order.AppendUint32(append(data, "data"...), dataSize)
	for _, sample := range samples {
		data = order.AppendUint16(data, uint16(int16(math.Round(sample*math.MaxInt16))))
	}
	return data
}

type wavDecoder struct {
	format     wavFormat
	unreadData []byte
}

func newWAVDecoder(data []byte) (Decoder, error) {
	const fileHeaderSize, chunkHeaderSize = 12, 8
	if len(data) < fileHeaderSize || string(data[:4]) != "RIFF" || string(data[8:12]) != "WAVE" {
		return nil, errors.New("it has no RIFF WAVE header")
	}
	var formatChunk []byte
	for rest := data[fileHeaderSize:]; len(rest) >= chunkHeaderSize; {
		id, declaredSize := string(rest[:4]), binary.LittleEndian.Uint32(rest[4:])
		rest = rest[chunkHeaderSize:]
		// A program that writes to a pipe declares a size beyond the end of the file.
		size := int(min(int64(declaredSize), int64(len(rest))))
		switch id {
		case "fmt ":
			formatChunk = rest[:size]
		case "data":
			format, err := parseWAVFormat(formatChunk)
			return &wavDecoder{format: format, unreadData: rest[:size]}, err
		}
		rest = rest[min(size+size%2, len(rest)):] // chunks are padded to an even size
	}
	return nil, errors.New("it has no data chunk")
}

func parseWAVFormat(chunk []byte) (wavFormat, error) {
	const subformatOffset = 24
	var format wavFormat
	if _, err := binary.Decode(chunk, binary.LittleEndian, &format); err != nil {
		return format, errors.New("it has no complete fmt chunk before its data")
	}
	if format.Tag == extensibleFormat && len(chunk) >= subformatOffset+2 {
		format.Tag = binary.LittleEndian.Uint16(chunk[subformatOffset:])
	}
	bits := format.BitsPerSample
	isInteger := format.Tag == pcmFormat && bits%8 == 0 && bits >= 8 && bits <= 32
	isFloat := format.Tag == floatFormat && bits == 32
	if !isInteger && !isFloat {
		return format, fmt.Errorf("it has format tag %d and %d bits per sample; expected PCM of 8, 16, 24 or 32 bits, or 32-bit float", format.Tag, bits)
	}
	return format, nil
}

func (d *wavDecoder) SampleRate() int { return int(d.format.FrameRate) }
func (d *wavDecoder) Channels() int   { return int(d.format.ChannelCount) }

func (d *wavDecoder) Read(samples []float32) (int, error) {
	sampleSize := int(d.format.BitsPerSample / 8)
	availableCount := len(d.unreadData) / sampleSize
	if availableCount < d.Channels() {
		return 0, io.EOF
	}
	sampleCount := min(len(samples), availableCount)
	sampleCount -= sampleCount % d.Channels()
	for i := range sampleCount {
		samples[i] = d.decodeSample(d.unreadData[:sampleSize])
		d.unreadData = d.unreadData[sampleSize:]
	}
	return sampleCount, nil
}

func (d *wavDecoder) decodeSample(encoded []byte) float32 {
	var padded [4]byte
	copy(padded[len(padded)-len(encoded):], encoded)
	bits := binary.LittleEndian.Uint32(padded[:])
	switch {
	case d.format.Tag == floatFormat:
		return math.Float32frombits(bits)
	case len(encoded) == 1: // only 8-bit samples are unsigned
		bits ^= 1 << 31
	}
	return float32(int32(bits)) / (1 << 31)
}
