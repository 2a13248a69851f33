package audio

// frame is the left and the right sample at one time.
type frame [channelCount]float32

// voice converts a source to the output's channels, and to its sample rate by linear
// interpolation. Only the output's goroutine uses it once it has been created.
type voice struct {
	source   Source
	reopen   func() (Source, error) // nil unless the source loops
	hasEnded bool

	buffer        [2048]float32
	unreadSamples []float32 // part of buffer
	// position is the time of the next output frame, in source frames after previous.
	position       float64
	previous, next frame
}

func newVoice(source Source, reopen func() (Source, error)) *voice {
	return &voice{source: source, reopen: reopen}
}

// addFrames adds the next frames of v, multiplied by gain, to samples.
func (v *voice) addFrames(samples []float32, gain float32) {
	step := float64(v.source.SampleRate()) / sampleRate
	for i := 0; i+channelCount <= len(samples); i += channelCount {
		for v.position += step; v.position >= 1; v.position-- {
			v.previous, v.next = v.next, v.readFrame()
		}
		for channel, previous := range v.previous {
			samples[i+channel] += gain * (previous + float32(v.position)*(v.next[channel]-previous))
		}
	}
}

// readFrame returns the next frame of the source, or silence after its end.
func (v *voice) readFrame() frame {
	if len(v.unreadSamples) == 0 && !v.hasEnded {
		v.hasEnded = !v.readSamples() && !v.restartSource()
	}
	if v.hasEnded {
		return frame{}
	}
	sourceChannelCount := v.source.Channels()
	result := frame{v.unreadSamples[0], v.unreadSamples[sourceChannelCount-1]}
	v.unreadSamples = v.unreadSamples[sourceChannelCount:]
	return result
}

// readSamples refills the buffer, and reports whether the source had any samples.
func (v *voice) readSamples() bool {
	sampleCount, _ := v.source.Read(v.buffer[:]) // an error ends the source, as its end does
	v.unreadSamples = v.buffer[:sampleCount]
	return sampleCount > 0
}

// restartSource reopens a source that loops, and reports whether it has samples.
func (v *voice) restartSource() bool {
	if v.reopen == nil {
		return false
	}
	source, err := v.reopen()
	if err != nil {
		return false
	}
	v.source = source
	return v.readSamples()
}
