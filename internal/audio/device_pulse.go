//go:build !darwin && !windows

package audio

import "github.com/jfreymuth/pulse"

// OpenDevice is the [OpenFunc] of the PulseAudio or PipeWire server.
//
// It calls the client that oto uses, because oto's fallback to ALSA would link the
// binary dynamically, and libasound prints its errors to the terminal.
func OpenDevice(fill func(samples []float32)) error {
	client, err := pulse.NewClient(pulse.ClientApplicationName("Tilery"))
	if err != nil {
		return err
	}
	reader := pulse.Float32Reader(func(samples []float32) (int, error) {
		fill(samples)
		return len(samples), nil
	})
	stream, err := client.NewPlayback(reader, pulse.PlaybackStereo, pulse.PlaybackSampleRate(sampleRate), pulse.PlaybackLatency(latency.Seconds()))
	if err != nil {
		client.Close()
		return err
	}
	stream.Start()
	return nil
}
