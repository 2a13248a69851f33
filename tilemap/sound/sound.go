// Package sound provides the sound effects and the music of a pack as encoded clips,
// synthesises the built-in effects, and decodes clips to samples.
//
// The package must not import os or an audio device, and must build for js/wasm.
package sound

import (
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"tilery/internal/diag"
	"tilery/tilemap/mapfile"
)

// Directory is the directory of a pack that has its effects.
const Directory = "sounds"

// The size limits of one file.
const (
	MaxEffectMegabytes = 4
	MaxMusicMegabytes  = 32
)

// The values of [Clip.MediaType].
const (
	WAV = "audio/wav"
	Ogg = "audio/ogg"
)

// Clip is the content of a WAV or Ogg Vorbis file.
type Clip struct {
	MediaType string
	Data      []byte
}

// EffectFiles has the path of each file of a pack that defines an effect, by effect name.
type EffectFiles map[string]string

// ListEffectFiles reads the pack's [Directory]. NAME.wav takes precedence over NAME.ogg. The result is not nil.
func ListEffectFiles(pack *mapfile.Pack) EffectFiles {
	paths := EffectFiles{}
	if info, err := fs.Stat(pack.FS, Directory); err != nil || !info.IsDir() { // opening a named pipe would block
		return paths
	}
	entries, _ := fs.ReadDir(pack.FS, Directory) // the effects of an unreadable directory are reported as unknown
	for _, entry := range entries {
		fileName := entry.Name()
		if entry.IsDir() || strings.HasPrefix(fileName, ".") || !mapfile.IsAudioPath(fileName) {
			continue
		}
		extension := path.Ext(fileName)
		name := strings.TrimSuffix(fileName, extension)
		if paths[name] == "" || strings.EqualFold(extension, ".wav") {
			paths[name] = path.Join(Directory, fileName)
		}
	}
	return paths
}

// CheckName returns an error unless name is a built-in effect or is in files.
func (files EffectFiles) CheckName(name string) error {
	if IsBuiltIn(name) || files[name] != "" {
		return nil
	}
	knownNames := slices.Concat(ListBuiltInNames(), slices.Sorted(maps.Keys(files)))
	if closest := diag.ClosestMatch(name, knownNames); closest != "" {
		return fmt.Errorf("unknown sound %.64q; did you mean %q?", name, closest)
	}
	return fmt.Errorf("unknown sound %.64q; add %s/NAME.wav or .ogg to the pack, or use one of: %s",
		name, Directory, strings.Join(ListBuiltInNames(), ", "))
}

// LoadEffect returns the pack's file for the effect name, or else the built-in effect.
func LoadEffect(pack *mapfile.Pack, name string) (Clip, error) {
	files := ListEffectFiles(pack)
	if filePath := files[name]; filePath != "" {
		return LoadEffectFile(pack, filePath)
	}
	if !IsBuiltIn(name) {
		return Clip{}, files.CheckName(name)
	}
	return Clip{MediaType: WAV, Data: encodeWAV(synthesizeEffect(name))}, nil
}

// LoadEffectFile returns the effect at filePath in pack, which is a value of [ListEffectFiles].
func LoadEffectFile(pack *mapfile.Pack, filePath string) (Clip, error) {
	return loadClip(pack, filePath, MaxEffectMegabytes)
}

// LoadMusic returns the music at filePath in pack, which is a result of [mapfile.MusicPath].
func LoadMusic(pack *mapfile.Pack, filePath string) (Clip, error) {
	return loadClip(pack, filePath, MaxMusicMegabytes)
}

// loadClip reads the file at filePath, and validates its headers and its first samples.
func loadClip(pack *mapfile.Pack, filePath string, maxMegabytes int) (Clip, error) {
	data, err := pack.ReadLimitedFile(filePath, maxMegabytes)
	if err != nil {
		return Clip{}, err
	}
	clip, formatName := Clip{MediaType: WAV, Data: data}, "WAV"
	if strings.EqualFold(path.Ext(filePath), ".ogg") {
		clip.MediaType, formatName = Ogg, "Ogg Vorbis"
	}
	if err := clip.validateStart(); err != nil {
		return Clip{}, fmt.Errorf("%q is not a valid %s file: %w", filePath, formatName, err)
	}
	return clip, nil
}
