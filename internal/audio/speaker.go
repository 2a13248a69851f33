// Package audio mixes sound effects and music, and plays them on the system's default
// output. It needs no cgo, and imports nothing else of this module.
package audio

import (
	"math"
	"slices"
	"sync"
	"time"
)

// The output is interleaved stereo.
const (
	sampleRate   = 44100 // Hz
	channelCount = 2
	latency      = 50 * time.Millisecond
)

const (
	maxEffectCount = 8 // a further effect ends the oldest
	musicGain      = 0.5
)

// Source is decoded audio, with one or two channels.
type Source interface {
	SampleRate() int
	Channels() int
	// Read fills samples with whole frames, and returns the number of values. Any error ends the source.
	Read(samples []float32) (int, error)
}

// OpenFunc starts an output that calls fill, on another goroutine, for each buffer of samples.
// It may block. The output stays open until the process ends.
type OpenFunc func(fill func(samples []float32)) error

// Speaker mixes sources into an output, which it opens in the background when the first one is
// played. If that fails, it stays silent. It is safe for concurrent use.
type Speaker struct {
	openOutput OpenFunc
	openOnce   sync.Once

	mutex     sync.Mutex // guards the fields below
	effects   []*voice
	music     *voice // nil if there is none
	isMuted   bool
	hasFailed bool
}

// NewSpeaker returns a speaker for openOutput, which is [OpenDevice] except in tests.
func NewSpeaker(openOutput OpenFunc) *Speaker { return &Speaker{openOutput: openOutput} }

// IsMuted returns the last value of [Speaker.SetMuted], or false.
func (s *Speaker) IsMuted() bool {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.isMuted
}

// SetMuted ends all sources, and sets whether further ones are ignored.
func (s *Speaker) SetMuted(isMuted bool) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.isMuted = isMuted
	s.effects = nil
	s.music = nil
}

// IsAudible is false if s is muted or its output has failed to open, so that no source need be loaded.
func (s *Speaker) IsAudible() bool {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return !s.isMuted && !s.hasFailed
}

// PlayEffect plays source once.
func (s *Speaker) PlayEffect(source Source) {
	s.addVoice(func() {
		s.effects = append(s.effects[max(len(s.effects)+1-maxEffectCount, 0):], newVoice(source, nil))
	})
}

// PlayMusic replaces the music with source. At each end it continues with the result of reopen.
func (s *Speaker) PlayMusic(source Source, reopen func() (Source, error)) {
	s.addVoice(func() { s.music = newVoice(source, reopen) })
}

// StopMusic ends the music, if there is any.
func (s *Speaker) StopMusic() {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.music = nil
}

// addVoice calls add with the mutex held and opens the output, unless s is muted.
func (s *Speaker) addVoice(add func()) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if !s.isMuted {
		add()
		s.openOnce.Do(func() { go s.startOutput() })
	}
}

func (s *Speaker) startOutput() {
	err := s.openOutput(s.fillBuffer)
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.hasFailed = err != nil
}

// fillBuffer sets samples to the next frames of the mix. It decodes without the
// mutex, so that a slow source cannot block the other methods.
func (s *Speaker) fillBuffer(samples []float32) {
	s.mutex.Lock()
	s.effects = slices.DeleteFunc(s.effects, func(effect *voice) bool { return effect.hasEnded })
	effects, music := slices.Clone(s.effects), s.music
	s.mutex.Unlock()

	clear(samples)
	for _, effect := range effects {
		effect.addFrames(samples, 1)
	}
	if music != nil {
		music.addFrames(samples, musicGain)
	}
	for i, sample := range samples {
		if math.IsNaN(float64(sample)) {
			sample = 0
		}
		samples[i] = max(-1, min(sample, 1))
	}
}
