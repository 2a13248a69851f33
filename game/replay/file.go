package replay

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strconv"
	"strings"
	"unicode/utf8"

	"tilery/internal/diag"
	"tilery/internal/safefile"
	"tilery/tilemap/mapfile"
)

// FileSuffix is the suffix of a replay's file name.
const FileSuffix = mapfile.ReplaySuffix

// IsReplayFile reports whether fileName has a replay's suffix, in any letter case.
func IsReplayFile(fileName string) bool {
	return strings.HasSuffix(strings.ToLower(fileName), FileSuffix)
}

// SolutionPath returns NAME.replay.yaml for the mapPath NAME.yaml: the first choice for that map's solution.
func SolutionPath(mapPath string) string { return trimExtension(mapPath) + FileSuffix }

// NumberedPath returns NAME.1.replay.yaml for the mapPath NAME.yaml and the number 1.
func NumberedPath(mapPath string, number int) string {
	return fmt.Sprintf("%s.%d%s", trimExtension(mapPath), number, FileSuffix)
}

// IsSolutionPath reports whether replayPath is a result of [SolutionPath] or of [NumberedPath] for mapPath.
func IsSolutionPath(replayPath, mapPath string) bool {
	digits := strings.TrimSuffix(strings.TrimPrefix(replayPath, trimExtension(mapPath)+"."), FileSuffix)
	number, _ := strconv.Atoi(digits)
	return replayPath == SolutionPath(mapPath) || replayPath == NumberedPath(mapPath, number)
}

func trimExtension(filePath string) string {
	return strings.TrimSuffix(filePath, filepath.Ext(filePath))
}

// Open reads the replay at osPath, and loads its level.
func Open(osPath string) (*Replay, *mapfile.File, error) {
	if _, err := os.Stat(osPath); err != nil {
		return nil, nil, diag.Errorf(diag.Pos{File: osPath}, "cannot read this replay: %v", errors.Unwrap(err))
	}
	pack, replayPath, err := mapfile.Locate(osPath)
	if err != nil {
		return nil, nil, err
	}
	r, level, err := Load(mapfile.FileRef{Pack: pack, Path: replayPath})
	if err != nil {
		return nil, nil, err
	}
	file, err := level.Pack.LoadMap(level.Path)
	return r, file, err
}

// Load reads the replay at source, and finds its level without loading it.
func Load(source mapfile.FileRef) (r *Replay, level mapfile.FileRef, err error) {
	text, err := source.Pack.ReadText(source.Path)
	if err != nil {
		return nil, level, err
	}
	r, err = Decode(source.String(), []byte(text))
	if err != nil {
		return nil, level, err
	}
	pos := diag.Pos{File: source.String()}
	level, err = r.locateLevel(source)
	if err != nil {
		return nil, level, diag.Errorf(pos, "cannot find its level: %v", err)
	}
	if level.Path == "" {
		if len(level.Pack.Levels) == 0 {
			return nil, level, diag.Errorf(pos, "its level is a pack with no levels")
		}
		level.Path = level.Pack.Levels[0]
	}
	return r, level, nil
}

// locateLevel resolves r.Level relative to source, the replay's own file, and
// otherwise as a built-in level. The result's Path is "" for a whole pack.
func (r *Replay) locateLevel(source mapfile.FileRef) (mapfile.FileRef, error) {
	pack := source.Pack
	levelPath, err := pack.ResolvePath(source.Path, r.Level)
	// Most replays are named after their level. Reusing pack saves reading pack.yaml for each.
	isInSamePack := pack.Dir == "" || !pack.Standalone && levelPath == strings.TrimSuffix(source.Path, FileSuffix)+".yaml"
	if err == nil && isInSamePack {
		return mapfile.FileRef{Pack: pack, Path: levelPath}, nil
	}
	if pack.Dir != "" {
		// A replay that a player has saved may name a level in any directory or zip.
		osPath := filepath.FromSlash(r.Level)
		if !filepath.IsAbs(osPath) {
			osPath = filepath.Join(filepath.Dir(source.String()), osPath)
		}
		var levelPack *mapfile.Pack
		levelPack, levelPath, err = mapfile.Locate(osPath)
		if err == nil && levelPack.BuiltinName == "" {
			return mapfile.FileRef{Pack: levelPack, Path: levelPath}, nil
		}
	}
	packName, levelPath, _ := strings.Cut(r.Level, "/")
	for _, builtin := range mapfile.BuiltinPacks() {
		if strings.EqualFold(packName, builtin.BuiltinName) {
			if levelPath != "" && path.Ext(levelPath) == "" {
				levelPath += ".yaml"
			}
			return mapfile.FileRef{Pack: builtin, Path: levelPath}, nil
		}
	}
	return mapfile.FileRef{}, err
}

// CanonicalName identifies the file at filePath in pack from any working directory: by an
// absolute path, or by a built-in name such as minesweeper/expert.
func CanonicalName(pack *mapfile.Pack, filePath string) string {
	switch {
	case pack.BuiltinName != "":
		return path.Join(pack.BuiltinName, strings.TrimSuffix(filePath, ".yaml"))
	case pack.Dir != "":
		return pack.OSPath(filePath)
	}
	absolute, _ := filepath.Abs(pack.DisplayPath(filePath)) // the zip was opened by this path, so Abs succeeds
	return absolute
}

// EncodeAt sets r.Level so that a replay at osPath refers to levelName, which is
// a result of [CanonicalName], and returns the text of that file.
func (r *Replay) EncodeAt(osPath, levelName string) ([]byte, error) {
	if target, err := safefile.ResolveSymlinks(osPath); err == nil && filepath.IsAbs(levelName) {
		absolute, _ := filepath.Abs(target)
		if relative, err := filepath.Rel(filepath.Dir(absolute), levelName); err == nil {
			levelName = relative
		}
	}
	if !utf8.ValidString(levelName) {
		return nil, fmt.Errorf("a replay cannot name %q, as that path is not UTF-8; rename it", levelName)
	}
	r.Level = filepath.ToSlash(levelName)
	return r.Encode(), nil
}

// SaveNumbered saves r in directory under the first free [NumberedPath] for levelName,
// which is a result of [CanonicalName], and returns that path. If a lower number already
// holds the same replay, it writes nothing and returns that file's path.
func (r *Replay) SaveNumbered(directory, levelName string) (string, error) {
	mapPath := filepath.Join(directory, filepath.Base(levelName))
	data, err := r.EncodeAt(NumberedPath(mapPath, 1), levelName)
	if err != nil {
		return "", err
	}
	for number := 1; ; number++ {
		osPath := NumberedPath(mapPath, number)
		if info, err := os.Lstat(osPath); err == nil {
			if info.Size() == int64(len(data)) && hasContent(osPath, data) {
				return osPath, nil
			}
			continue
		}
		if err := safefile.Create(osPath, data, false); !errors.Is(err, fs.ErrExist) {
			return osPath, err
		}
	}
}

func hasContent(osPath string, expected []byte) bool {
	actual, err := os.ReadFile(osPath)
	return err == nil && bytes.Equal(actual, expected)
}
