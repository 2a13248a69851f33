//go:build darwin || windows

package audio

import (
	"encoding/binary"
	"runtime"
	"time"

	"github.com/ebitengine/oto/v3"
)

const sampleSize = 4 // bytes

// OpenDevice is the [OpenFunc] of the system's default output. It can succeed once in a process.
func OpenDevice(fill func(samples []float32)) error {
	context, ready, err := oto.NewContext(&oto.NewContextOptions{SampleRate: sampleRate, ChannelCount: channelCount, Format: oto.FormatFloat32LE})
	if err != nil {
		return err
	}
	<-ready
	if err := context.Err(); err != nil {
		return err
	}
	player := context.NewPlayer(sampleReader(fill))
	player.SetBufferSize(int(sampleRate*latency/time.Second) * channelCount * sampleSize)
	player.Play()
	go func() { // oto closes a player that is garbage collected
		defer runtime.KeepAlive(player)
		select {}
	}()
	return nil
}

// sampleReader encodes the samples that it generates as [oto.FormatFloat32LE].
type sampleReader func(samples []float32)

func (fill sampleReader) Read(data []byte) (int, error) {
	frameCount := len(data) / (channelCount * sampleSize)
	samples := make([]float32, frameCount*channelCount)
	fill(samples)
	return binary.Encode(data, binary.LittleEndian, samples)
}
