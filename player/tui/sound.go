package tui

import (
	"tilery/internal/audio"
	"tilery/player"
	"tilery/tilemap/mapfile"
	"tilery/tilemap/sound"
)

// soundOutput plays the effects and the music of a controller's view. It skips
// a sound that does not load; `tilery check` reports those.
type soundOutput struct {
	speaker    *audio.Speaker // nil if the screen has none
	pack       *mapfile.Pack
	lastSerial int    // of the latest effect that was played or skipped
	musicPath  string // of the latest music that was started, or ""
}

// syncWithView plays the new effects in view, and the music of its map. view is nil if no game is shown.
func (o *soundOutput) syncWithView(view *player.GameView) {
	if o.speaker == nil {
		return
	}
	musicPath := ""
	if view != nil && view.Game != nil {
		o.playEffects(view.Sounds)
		if music := view.Game.Map().Info().Music; music != "" && o.speaker.IsAudible() {
			musicPath = mapfile.MusicPath(view.Game.Path(), music)
		}
	}
	if musicPath != o.musicPath {
		o.replaceMusic(musicPath)
	}
}

// playEffects plays each name among the new sounds once, since simultaneous copies would only be louder.
func (o *soundOutput) playEffects(sounds []player.SoundView) {
	isPlayed := map[string]bool{}
	for _, effect := range sounds {
		if effect.Serial <= o.lastSerial {
			continue
		}
		o.lastSerial = effect.Serial
		if !isPlayed[effect.Name] && o.speaker.IsAudible() {
			isPlayed[effect.Name] = true
			o.playEffect(effect.Name)
		}
	}
}

func (o *soundOutput) playEffect(name string) {
	clip, err := sound.LoadEffect(o.pack, name)
	if err != nil {
		return
	}
	if decoder, err := clip.NewDecoder(); err == nil {
		o.speaker.PlayEffect(decoder)
	}
}

// replaceMusic stops the music, and starts the file at musicPath unless that is "".
func (o *soundOutput) replaceMusic(musicPath string) {
	o.musicPath = musicPath
	o.speaker.StopMusic()
	if musicPath == "" {
		return
	}
	clip, err := sound.LoadMusic(o.pack, musicPath)
	if err != nil {
		return
	}
	openSource := func() (audio.Source, error) { return clip.NewDecoder() }
	if source, err := openSource(); err == nil {
		o.speaker.PlayMusic(source, openSource)
	}
}

// listSoundCommands returns the mute command, if the screen has a speaker.
func (p *page) listSoundCommands() []player.Command {
	if p.screen.Speaker == nil {
		return nil
	}
	return []player.Command{{Name: "toggle_sound", Keys: []string{"M", "f8"}, Help: "Turn sound off or on", Run: p.toggleSound}}
}

func (p *page) toggleSound() {
	speaker := p.screen.Speaker
	speaker.SetMuted(!speaker.IsMuted())
	switch {
	case speaker.IsMuted():
		p.controller.ShowNotice("Sound is off")
	case speaker.IsAudible():
		p.controller.ShowNotice("Sound is on")
	default:
		p.controller.ShowNotice("No audio output was found")
	}
}
