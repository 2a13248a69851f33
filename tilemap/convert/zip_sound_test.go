package convert_test

import (
	"path/filepath"
	"testing"
)

func TestZipIncludesSoundsAndMusic(t *testing.T) {
	files := fileSet{
		"a.yaml":          "size: [1, 1]\nmusic: music/town.ogg\ntiles:\n  t: {glyph: t, on_enter: game.play_sound('bell')}\n",
		"music/town.ogg":  "1",
		"music/other.ogg": "2",
		"sounds/bell.wav": "3",
		"sounds/win.ogg":  "4",
		"sounds/gong.wav": "5",
	}
	path, _ := exportMap(t, loadMap(t, filepath.Join(createDirectory(t, files), "a.yaml")), ".zip")
	assertEqual(t, "entries of a standalone map", listZipEntries(t, path), "a.yaml music/town.ogg pack.yaml sounds/bell.wav sounds/win.ogg")

	files["pack.yaml"] = "levels: [a.yaml, b.yaml]\n"
	files["b.yaml"] = "size: [1, 1]\nmusic: missing.ogg\n"
	path, warnings := exportMap(t, loadMap(t, filepath.Join(createDirectory(t, files), "a.yaml")), ".zip")
	assertEqual(t, "entries of a pack", listZipEntries(t, path), "a.yaml b.yaml music/town.ogg pack.yaml sounds/bell.wav sounds/gong.wav sounds/win.ogg")
	assertContains(t, warnings, "the music of b.yaml is left out", "left out: music/other.ogg")
}
