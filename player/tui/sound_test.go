package tui_test

import (
	"path/filepath"
	"slices"
	"testing"
	"testing/fstest"

	"tilery/internal/audio"
	"tilery/internal/must"
	"tilery/internal/tui/tuitest"
	playertui "tilery/player/tui"
	"tilery/tilemap/mapfile"
	"tilery/tilemap/sound"
)

// openSoundMap opens a map on a speaker with a fake output. The map has the extra keys in header, and
// each move plays an effect. assertSound consumes one second of the output, and checks whether it has sound.
func (f *fixture) openSoundMap(header string) (term *tuitest.Terminal, assertSound func(description string, expected bool)) {
	f.writeFile("sound.lua", `return { on_move = function() game.play_sound("bump") game.play_sound("unknown") end }`)
	f.writeFile("sound.yaml", "size: [2, 1]\nrules: sound.lua\n"+header)
	opened := make(chan func([]float32), 1)
	term = tuitest.New(f.t, 80, 24)
	term.Speaker = audio.NewSpeaker(func(fill func([]float32)) error {
		opened <- fill
		return nil
	})
	must.Do(f.t, playertui.Open(term.Screen, filepath.Join(f.packDirectory, "sound.yaml"), f.options))
	term.Redraw()
	return term, func(description string, expected bool) {
		f.t.Helper()
		fill := <-opened
		opened <- fill
		samples := make([]float32, 2*44100)
		fill(samples)
		if hasSound := slices.Max(samples) > 0; hasSound != expected {
			f.t.Errorf("%s: hasSound is %v, expected %v", description, hasSound, expected)
		}
	}
}

func TestEffectIsPlayedOnceUnlessMuted(t *testing.T) {
	term, assertSound := newFixture(t).openSoundMap("")
	term.PressKeys("right")
	assertSound("after a move", true)
	term.PressKeys("z")
	assertSound("after another key", false)
	term.PressKeys("M right M")
	term.AssertVisible("Sound is on")
	assertSound("after a muted move", false)
}

func TestMusicLoopsUntilMutedOrClosed(t *testing.T) {
	f := newFixture(t)
	pack, err := mapfile.OpenPack(fstest.MapFS{"pack.yaml": {Data: []byte("levels: []")}}, "pack")
	must.Do(t, err)
	clip, err := sound.LoadEffect(pack, "click")
	must.Do(t, err)
	f.writeFile("music.wav", string(clip.Data))
	term, assertSound := f.openSoundMap("music: music.wav\n")
	assertSound("first second", true)
	assertSound("next second", true)
	term.PressKeys("M")
	assertSound("muted", false)
	term.PressKeys("M")
	assertSound("unmuted", true)
	term.PressKeys("q")
	assertSound("closed", false)
}
