package audio_test

import (
	"errors"
	"io"
	"math"
	"slices"
	"testing"
	"testing/synctest"

	"tilery/internal/audio"
)

type sliceSource struct {
	sampleRate, channelCount int
	samples                  []float32
}

func (s *sliceSource) SampleRate() int { return s.sampleRate }
func (s *sliceSource) Channels() int   { return s.channelCount }

func (s *sliceSource) Read(samples []float32) (int, error) {
	if len(s.samples) == 0 {
		return 0, io.EOF
	}
	sampleCount := copy(samples, s.samples)
	s.samples = s.samples[sampleCount:]
	return sampleCount, nil
}

func newMonoSource(samples ...float32) audio.Source { return &sliceSource{44100, 1, samples} }

// newSpeaker returns a speaker with a fake output, and a function that checks its next samples.
func newSpeaker(t *testing.T) (speaker *audio.Speaker, assertOutput func(expected ...float32)) {
	opened := make(chan func([]float32), 1)
	speaker = audio.NewSpeaker(func(fill func([]float32)) error {
		opened <- fill
		return nil
	})
	return speaker, func(expected ...float32) {
		t.Helper()
		fill := <-opened
		opened <- fill
		samples := make([]float32, len(expected))
		fill(samples)
		if !slices.Equal(samples, expected) {
			t.Errorf("output is %v, expected %v", samples, expected)
		}
	}
}

func TestEffectsAreMixedAndClamped(t *testing.T) {
	speaker, assertOutput := newSpeaker(t)
	speaker.PlayEffect(newMonoSource(0.25, 0.75, float32(math.NaN())))
	speaker.PlayEffect(&sliceSource{44100, 2, []float32{0.25, -0.5, 0.75, 0}})
	assertOutput(0, 0, 0.5, -0.25)
	assertOutput(0, 0, 0, 0, 0, 0) // interpolation spreads the NaN to the frame before it
	speaker.PlayEffect(newMonoSource(0.75))
	speaker.PlayEffect(newMonoSource(0.75))
	assertOutput(0, 0, 1, 1, 0, 0)
}

func TestSourceIsResampled(t *testing.T) {
	speaker, assertOutput := newSpeaker(t)
	speaker.PlayEffect(&sliceSource{22050, 1, []float32{1}})
	assertOutput(0, 0, 0, 0, 0.5, 0.5, 1, 1, 0.5, 0.5, 0, 0)
}

func TestMusicLoopsUntilMuted(t *testing.T) {
	speaker, assertOutput := newSpeaker(t)
	speaker.PlayMusic(newMonoSource(1, -1), func() (audio.Source, error) { return newMonoSource(1, -1), nil })
	assertOutput(0, 0, 0.5, 0.5, -0.5, -0.5, 0.5, 0.5)
	speaker.SetMuted(true)
	assertOutput(0, 0, 0, 0)
}

func TestOutputIsOpenedOnceByFirstAudibleSource(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		openCount := 0
		speaker := audio.NewSpeaker(func(func([]float32)) error {
			openCount++
			return errors.New("no device")
		})
		for expected, isMuted := range []bool{true, false} {
			speaker.SetMuted(isMuted)
			speaker.PlayEffect(newMonoSource(1))
			speaker.PlayEffect(newMonoSource(1))
			synctest.Wait()
			if openCount != expected || speaker.IsAudible() {
				t.Errorf("isMuted %v: openCount is %d and IsAudible %v, expected %d and false", isMuted, openCount, speaker.IsAudible(), expected)
			}
		}
	})
}
