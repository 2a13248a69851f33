package web

import (
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"tilery/game"
	"tilery/game/replay"
	"tilery/player"
	"tilery/tilemap"
	"tilery/tilemap/mapfile"
)

// Link is what the fragment of the page's URL selects. Its zero value is the start of the game.
type Link struct {
	Level  string // NAME, as in PACK/NAME
	Seed   string // in decimal, since a JavaScript number has only 53 bits
	Params []Param
	Replay string // the text of a replay of Level, to watch
}

// Param is a value for one of a ruleset's params, as typed on a command line.
type Param struct{ Name, Value string }

// File is a text file for the player to download.
type File struct{ Name, Text string }

// Share is what the player can pass on about a game.
type Share struct {
	Link Link
	// Replay is nil if the game has no moves, or they would not replay.
	Replay *File
}

// applyTo sets the parts of target and options that link selects.
func (link Link) applyTo(target *player.Target, options *player.Options) error {
	var err error
	if link.Level != "" {
		target.Path, err = target.Pack.FindLevel(link.Level)
		if err != nil {
			return err
		}
	}
	if link.Seed != "" {
		seed, err := strconv.ParseUint(link.Seed, 10, 64)
		if err != nil {
			return fmt.Errorf("the link's seed is %.40q; expected a whole number that is not negative", link.Seed)
		}
		options.Seed = &seed
	}
	for _, param := range link.Params {
		if options.Params == nil {
			options.Params = map[string]any{}
		}
		options.Params[param.Name] = param.Value
	}
	if link.Replay == "" {
		return nil
	}
	if target.Path == "" {
		return errors.New("the link has a replay, but no level")
	}
	target.Replay, err = replay.Decode("the link's replay", []byte(link.Replay))
	return err
}

// newLink returns the link that starts g again.
func newLink(pack *mapfile.Pack, g *game.Game) Link {
	level := g.Level()
	link := Link{Level: formatLevelName(pack, level.Path), Seed: strconv.FormatUint(g.Seed(), 10)}
	for _, name := range slices.Sorted(maps.Keys(level.Params)) {
		link.Params = append(link.Params, Param{name, tilemap.FormatValue(level.Params[name])})
	}
	return link
}

// formatLevelName returns the stem of levelPath if that identifies it in pack, and otherwise levelPath.
func formatLevelName(pack *mapfile.Pack, levelPath string) string {
	stem := extractStem(levelPath)
	if foundPath, _ := pack.FindLevel(stem); foundPath == levelPath {
		return stem
	}
	return levelPath
}

func extractStem(filePath string) string {
	return strings.TrimSuffix(path.Base(filePath), path.Ext(filePath))
}

func (e *Engine) shareGame() {
	g := e.controller.View().Game.Game
	e.events.Share = &Share{Link: newLink(e.pack, g)}
	if recording, err := e.controller.BuildReplay(); err == nil && len(recording.Moves) > 0 {
		e.events.Share.Replay = e.encodeReplay(recording)
	}
}

// downloadReplay sends recording, which is of the game that is shown, to the page. It returns the file's name.
func (e *Engine) downloadReplay(recording *replay.Replay) string {
	e.events.Download = e.encodeReplay(recording)
	return e.events.Download.Name
}

// encodeReplay returns the file for recording, which is of the game that is shown.
// The file finds a built-in level from any directory, and any other from the root of its pack.
func (e *Engine) encodeReplay(recording *replay.Replay) *File {
	levelPath := e.controller.View().Game.Game.Level().Path
	recording.Level = levelPath
	if e.settings.BuiltinName != "" {
		recording.Level = replay.CanonicalName(e.pack, levelPath)
	}
	return &File{Name: extractStem(levelPath) + replay.FileSuffix, Text: string(recording.Encode())}
}
