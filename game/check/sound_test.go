package check_test

import (
	"testing"

	"tilery/internal/must"
	"tilery/tilemap/sound"
)

func newSoundFiles(t *testing.T) map[string]string {
	clip, err := sound.LoadEffect(openPack(t, nil), "click")
	must.Do(t, err)
	return map[string]string{"pack.yaml": "levels: [a.yaml]", "sounds/bell.wav": string(clip.Data), "text.ogg": "text"}
}

func TestSoundsOfMapAreChecked(t *testing.T) {
	const script = `tiles: {gong: {on_enter: 'game.play_sound("bell") game.play_sound("win") game.play_sound(state.x) `
	for header, expected := range map[string][]string{
		"music: sounds/bell.wav":               nil,
		"music: missing.ogg":                   {`music: there is no file "missing.ogg"`},
		"music: text.ogg":                      {`"text.ogg" is not a valid Ogg Vorbis file`},
		"music: ../a.wav":                      {"is outside the pack"},
		"music: {tempo: 90}":                   {"music must be the path of a .wav or .ogg file"},
		script + `'}}`:                         nil,
		script + `game.play_sound("bells")'}}`: {`unknown sound "bells"; did you mean "bell"?`},
	} {
		files := newSoundFiles(t)
		files["a.yaml"] = formatCorridor(header, "@.")
		assertFindings(t, checkFile(t, files, "a.yaml"), expected...)
	}
}

func TestEffectFilesAreCheckedWithManifest(t *testing.T) {
	files := newSoundFiles(t)
	files["a.yaml"] = formatCorridor("", "@.")
	files["sounds/text.wav"] = "text"
	assertFindings(t, checkFile(t, files, "pack.yaml"), `"sounds/text.wav" is not a valid WAV file`)
}

func TestSoundsInAdventureTextsAreChecked(t *testing.T) {
	files := newSoundFiles(t)
	files["a.yaml"] = `rules: adventure
size: [2, 1]
layers:
  floor: {legend: {".": floor}, rows: ".."}
  doodad: {cells: [{at: [1, 0], tile: sign, props: {text: "[sound bell] [sound win] [sound bells]"}}]}
  mob: {cells: [{at: [0, 0], tile: player}]}
`
	assertFindings(t, checkFile(t, files, "a.yaml"), `cell 1,0: unknown sound "bells"; did you mean "bell"?`)
}

func TestSoundsInItemUsesAreChecked(t *testing.T) {
	files := newSoundFiles(t)
	files["a.yaml"] = formatCorridor(`rules: adventure
params: {items: horn, uses: "* horn [sound bell] [sound bells]"}`, "@.")
	assertFindings(t, checkFile(t, files, "a.yaml"), `uses: unknown sound "bells"`)
}
