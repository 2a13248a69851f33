package sound

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/jfreymuth/oggvorbis"
)

const minSampleRate, maxSampleRate = 4000, 192000

// Decoder reads the samples of a clip.
type Decoder interface {
	// SampleRate returns the number of frames per second.
	SampleRate() int
	// Channels returns 1 or 2.
	Channels() int
	// Read fills samples with whole frames of interleaved values, nominally from -1 to 1, and
	// returns the number of values. At the end of the clip the error is [io.EOF].
	Read(samples []float32) (int, error)
}

// NewDecoder returns a decoder at the start of c. It decodes on demand, so its memory
// use does not depend on the duration of c.
func (c Clip) NewDecoder() (Decoder, error) {
	newDecoder := newWAVDecoder
	if c.MediaType == Ogg {
		newDecoder = newOggDecoder
	}
	decoder, err := newDecoder(c.Data)
	switch {
	case err != nil:
		return nil, err
	case decoder.Channels() != 1 && decoder.Channels() != 2:
		return nil, fmt.Errorf("it has %d channels; expected 1 or 2", decoder.Channels())
	case decoder.SampleRate() < minSampleRate || decoder.SampleRate() > maxSampleRate:
		return nil, fmt.Errorf("its sample rate is %d Hz; expected %d to %d", decoder.SampleRate(), minSampleRate, maxSampleRate)
	}
	return decoder, nil
}

// validateStart returns an error unless the first samples of c can be decoded.
func (c Clip) validateStart() error {
	decoder, err := c.NewDecoder()
	if err != nil {
		return err
	}
	sampleCount, err := decoder.Read(make([]float32, 4096))
	switch {
	case err != nil && !errors.Is(err, io.EOF):
		return err
	case sampleCount == 0:
		return errors.New("it has no samples")
	}
	return nil
}

// oggDecoder converts the library's panics on corrupt data to errors.
type oggDecoder struct{ *oggvorbis.Reader }

func newOggDecoder(data []byte) (_ Decoder, err error) {
	if err := checkVorbisLimits(data); err != nil {
		return nil, err
	}
	defer recoverDecodingError(&err)
	reader, err := oggvorbis.NewReader(bytes.NewReader(data))
	return oggDecoder{reader}, err
}

func (d oggDecoder) Read(samples []float32) (_ int, err error) {
	defer recoverDecodingError(&err)
	return d.Reader.Read(samples)
}

// recoverDecodingError must be deferred. It stores a panic in err.
func recoverDecodingError(err *error) {
	if recover() != nil {
		*err = errCorruptVorbis
	}
}
