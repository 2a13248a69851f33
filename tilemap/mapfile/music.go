package mapfile

import (
	"path"
	"path/filepath"
	"strings"

	"tilery/internal/diag"
	"tilery/internal/yamldoc"
)

// IsAudioPath reports whether name ends in .wav or .ogg, in any case.
func IsAudioPath(name string) bool {
	extension := strings.ToLower(path.Ext(name))
	return extension == ".wav" || extension == ".ogg"
}

// MusicPath returns the path in the pack of music, which is the setting of the map at mapPath.
// The result is not validated.
func MusicPath(mapPath, music string) string { return joinRelativePath(mapPath, music) }

// readMusic returns the path in entry, or "" if it has none. A map may use the key
// for data of its own, so any other value is reported and kept as an unknown key is.
func (d *decoder) readMusic(entry yamldoc.Entry) string {
	value := entry.Value.Value()
	music, _ := value.(string)
	if IsAudioPath(music) {
		return music
	}
	if value != nil {
		d.UnknownKeys = append(d.UnknownKeys, diag.Errorf(entry.Pos(), "music must be the path of a .wav or .ogg file; this value is ignored"))
	}
	return ""
}

// relocateMusic returns the music setting that refers to the music of f from the map at name in pack.
// isReachable is false, and the setting is unchanged, if that file is outside pack.
func (f *File) relocateMusic(pack *Pack, name string) (music string, isReachable bool) {
	music = f.Map.Info().Music
	if music == "" {
		return "", true
	}
	source := f.Pack.OSPath(MusicPath(f.Path, music))
	if _, isInside := makeRelativePath(pack.Dir, source); !isInside {
		return music, false
	}
	relocated, _ := makeRelativePath(filepath.Dir(pack.OSPath(name)), source)
	return relocated, true
}
