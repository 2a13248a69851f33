package store

import (
	"os"

	"tilery/game/replay"
	"tilery/player"
	"tilery/tilemap/mapfile"
)

// Locate returns what a command line's LEVEL argument names: a map, a replay, a pack, PACK/NAME or a built-in.
func Locate(level string) (player.Target, error) {
	if !replay.IsReplayFile(level) {
		pack, path, err := mapfile.Locate(level)
		return player.Target{Pack: pack, Path: path}, err
	}
	recording, file, err := replay.Open(level)
	if err != nil {
		return player.Target{}, err
	}
	return player.Target{Pack: file.Pack, Path: file.Path, Replay: recording}, nil
}

// ReadSource returns the text of the Lua or YAML file at path, or "" if it is not one or cannot be read.
// It is meant for [player.Options.ReadSource].
func ReadSource(path string) string {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() || !mapfile.IsSource(path) {
		return ""
	}
	data, _ := os.ReadFile(path)
	text, _ := mapfile.DecodeText(path, data)
	return text
}
