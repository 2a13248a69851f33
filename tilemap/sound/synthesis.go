package sound

import (
	"maps"
	"math"
	"math/rand/v2"
	"slices"
)

const (
	synthesisRate = 44100 // Hz
	// The ramps at both ends of a note prevent clicks.
	attackSeconds, releaseSeconds = 0.004, 0.012
)

// note is one decaying tone. Times are in seconds, and frequencies in Hz.
type note struct {
	start, duration              float64
	startFrequency, endFrequency float64
	overtoneGain                 float64 // of the second and third harmonics, relative to the fundamental
	noiseGain                    float64 // of low-pass noise, likewise
}

// effect is a sum of notes, which is scaled so that its largest sample is peak.
type effect struct {
	peak  float64
	notes []note
}

// Pitches in equal temperament, in Hz.
const (
	c4, eFlat4, g4 = 261.63, 311.13, 392.00
	c5, e5, g5, b5 = 523.25, 659.26, 783.99, 987.77
	c6, e6         = 1046.50, 1318.51
)

// builtInEffects is read-only. The effects that occur on most turns are the shortest and quietest.
var builtInEffects = map[string]effect{
	"move":    {0.12, []note{{duration: 0.05, startFrequency: 260, endFrequency: 200, noiseGain: 0.8}}},
	"bump":    {0.35, []note{{duration: 0.11, startFrequency: 170, endFrequency: 90, overtoneGain: 0.4}}},
	"push":    {0.25, []note{{duration: 0.15, startFrequency: 120, endFrequency: 160, overtoneGain: 0.4, noiseGain: 2.5}}},
	"land":    {0.40, []note{{duration: 0.16, startFrequency: 220, endFrequency: 60, overtoneGain: 0.2, noiseGain: 1}}},
	"hit":     {0.45, []note{{duration: 0.18, startFrequency: 440, endFrequency: 100, overtoneGain: 0.7, noiseGain: 3}}},
	"click":   {0.18, []note{{duration: 0.03, startFrequency: 1200, endFrequency: 900}}},
	"collect": {0.30, buildArpeggio(0.07, 0.24, b5, e6)},
	"open":    {0.30, buildArpeggio(0.08, 0.22, c4, g4, c5)},
	"heal":    {0.28, buildArpeggio(0.06, 0.36, g4, c5, e5, g5, b5)},
	"win":     {0.40, buildArpeggio(0.11, 0.60, c5, e5, g5, c6)},
	"lose":    {0.38, buildArpeggio(0.20, 0.55, g4, eFlat4, c4)},
}

// buildArpeggio returns a note of noteDuration for each of frequencies. They start interval apart.
func buildArpeggio(interval, noteDuration float64, frequencies ...float64) []note {
	notes := make([]note, len(frequencies))
	for i, frequency := range frequencies {
		notes[i] = note{start: float64(i) * interval, duration: noteDuration, startFrequency: frequency, endFrequency: frequency, overtoneGain: 0.25}
	}
	return notes
}

// ListBuiltInNames returns the names of the built-in effects, sorted.
func ListBuiltInNames() []string { return slices.Sorted(maps.Keys(builtInEffects)) }

// IsBuiltIn reports whether name is a built-in effect.
func IsBuiltIn(name string) bool { return builtInEffects[name].notes != nil }

// synthesizeEffect returns the mono samples of the built-in effect name, at synthesisRate.
func synthesizeEffect(name string) []float64 {
	definition := builtInEffects[name]
	var samples []float64
	for _, n := range definition.notes {
		startIndex := int(n.start * synthesisRate)
		endIndex := startIndex + int(n.duration*synthesisRate)
		samples = append(samples, make([]float64, max(endIndex-len(samples), 0))...)
		n.addSamples(samples[startIndex:endIndex])
	}
	gain := definition.peak / max(slices.Max(samples), -slices.Min(samples))
	for i := range samples {
		samples[i] *= gain
	}
	return samples
}

// addSamples adds n to samples, which has the length of n.
func (n note) addSamples(samples []float64) {
	const decayExponent, noiseSmoothing = 4, 0.08
	random := rand.New(rand.NewPCG(1, 1))
	var phase, noise float64
	for i := range samples {
		progress := float64(i) / float64(len(samples))
		frequency := n.startFrequency * math.Pow(n.endFrequency/n.startFrequency, progress)
		phase += 2 * math.Pi * frequency / synthesisRate
		noise += noiseSmoothing * (2*random.Float64() - 1 - noise)
		overtones := math.Sin(2*phase) + math.Sin(3*phase)/2
		attack := float64(i) / (attackSeconds * synthesisRate)
		release := float64(len(samples)-1-i) / (releaseSeconds * synthesisRate)
		envelope := min(attack, release, 1) * math.Exp(-decayExponent*progress)
		samples[i] += envelope * (math.Sin(phase) + n.overtoneGain*overtones + n.noiseGain*noise)
	}
}
