package web

import (
	"slices"

	"tilery/player"
	"tilery/tilemap/mapfile"
	"tilery/tilemap/sound"
)

// Sound is an effect to play now.
type Sound struct {
	Name string
	// Data is a WAV or Ogg file. It is nil if an earlier update had it, or it cannot be read.
	Data []byte
}

// soundState is the audio that the page has been sent.
type soundState struct {
	lastSerial int
	isSent     map[string]bool // by effect name
	musicPath  string
}

// addEvents adds the new effects and music of view to events, and returns [Update.MusicPath]. view is nil
// if no game is shown. A file that cannot be read is skipped; `tilery check` reports those.
func (s *soundState) addEvents(events *Events, pack *mapfile.Pack, view *player.GameView) string {
	musicPath := ""
	if view != nil {
		s.addEffects(events, pack, view.Sounds)
		if music := view.Game.Map().Info().Music; music != "" {
			musicPath = mapfile.MusicPath(view.Game.Path(), music)
		}
	}
	if musicPath != s.musicPath && musicPath != "" {
		events.Music, _ = pack.ReadLimitedFile(musicPath, sound.MaxMusicMegabytes)
	}
	s.musicPath = musicPath
	return musicPath
}

// addEffects adds each name among the new effects once, since simultaneous copies would only be louder.
func (s *soundState) addEffects(events *Events, pack *mapfile.Pack, effects []player.SoundView) {
	if s.isSent == nil {
		s.isSent = map[string]bool{}
	}
	for _, effect := range effects {
		isNew := effect.Serial > s.lastSerial
		s.lastSerial = max(s.lastSerial, effect.Serial)
		if !isNew || slices.ContainsFunc(events.Sounds, func(added Sound) bool { return added.Name == effect.Name }) {
			continue
		}
		added := Sound{Name: effect.Name}
		if !s.isSent[effect.Name] {
			added.Data, _ = sound.ReadEffect(pack, effect.Name)
			s.isSent[effect.Name] = added.Data != nil
		}
		events.Sounds = append(events.Sounds, added)
	}
}
