package mapfile_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tilery/internal/must"
	"tilery/tilemap/mapfile"
)

// loadMusicMap returns a map with the setting music, in a new pack.
func loadMusicMap(t *testing.T, music string) *mapfile.File {
	directory := t.TempDir()
	must.Do(t, os.WriteFile(filepath.Join(directory, "pack.yaml"), []byte("levels: [a.yaml]\n"), 0o600))
	must.Do(t, os.WriteFile(filepath.Join(directory, "a.yaml"), []byte("size: [1, 1]\nmusic: "+music+"\n"), 0o600))
	pack, name, err := mapfile.Locate(filepath.Join(directory, "a.yaml"))
	must.Do(t, err)
	file, err := pack.LoadMap(name)
	must.Do(t, err)
	return file
}

func TestMusicKeyIsKeptWhateverItsValue(t *testing.T) {
	for value, expected := range map[string]string{"town.ogg": "town.ogg", "calm": "", "3": "", "{tempo: 90}": ""} {
		file := loadMusicMap(t, value)
		formatted, err := file.Format()
		must.Do(t, err)
		if music := file.Map.Info().Music; music != expected || !strings.Contains(string(formatted), "music: "+value+"\n") {
			t.Errorf("music: %s gives %q, expected %q; the formatted file is:\n%s", value, music, expected, formatted)
		}
	}
}

func TestRelocatedMapKeepsItsMusic(t *testing.T) {
	file := loadMusicMap(t, "music/town.ogg")
	moved, err := file.CopyForPath(file.Pack.OSPath("levels/b.yaml"))
	must.Do(t, err)
	if music, expected := moved.Map.Info().Music, "../music/town.ogg"; music != expected {
		t.Errorf("music is %q, expected %q", music, expected)
	}
}
