package main

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"tilery/game"
	"tilery/game/replay"
	"tilery/script"
	"tilery/tilemap/mapfile"
)

// gameFlags are --seed and --param.
type gameFlags struct {
	recordsPresentation bool // set by a command that shows frames and cards; not a flag

	seed    uint64
	params  []string
	profile *script.Profile // nil without --profile; see addProfileFlag
	chunks  script.ChunkCache
}

// addFlags adds the flags to cmd.
func (f *gameFlags) addFlags(cmd *cobra.Command) {
	cmd.Flags().Uint64Var(&f.seed, "seed", 0, "seed the random generator with `N`")
	cmd.Flags().StringArrayVar(&f.params, "param", nil, "set a param, as `K=V`; may be repeated")
}

// parseParams returns each --param by its name. The values are strings, for the rules to convert.
func (f *gameFlags) parseParams() (map[string]any, error) {
	params := map[string]any{}
	for _, param := range f.params {
		name, value, hasValue := strings.Cut(param, "=")
		if !hasValue {
			return nil, usageErrorf("--param %s needs a value, as in --param %[1]s=3", param)
		}
		params[strings.TrimSpace(name)] = value
	}
	return params, nil
}

// loadedLevel is a map to play, with the replay that named it, or else an empty one.
type loadedLevel struct {
	replay.Replay
	file *mapfile.File
}

// loadLevel loads the map or the replay at ref. --seed overrides a replay's seed.
func (f *gameFlags) loadLevel(cmd *cobra.Command, ref mapfile.FileRef) (loadedLevel, error) {
	var level loadedLevel
	if replay.IsReplayFile(ref.Path) {
		recording, mapRef, err := replay.Load(ref)
		if err != nil {
			return level, err
		}
		level.Replay = *recording
		ref = mapRef
	}
	if cmd.Flags().Changed("seed") {
		level.Seed = f.seed
	}
	var err error
	level.file, err = loadMap(cmd, ref)
	return level, err
}

// startGame returns a game of loaded, before any of its moves. What its scripts print goes to standard error.
func (f *gameFlags) startGame(cmd *cobra.Command, loaded loadedLevel) (*game.Game, error) {
	printLine := func(line string) { cmd.PrintErrln(line) }
	level, err := script.NewLevel(loaded.file, script.Options{Print: printLine, Profile: f.profile, Chunks: &f.chunks})
	if err != nil {
		return nil, err
	}
	level.RecordsPresentation = f.recordsPresentation
	level.Params, err = f.parseParams()
	if err != nil {
		return nil, err
	}
	g, err := loaded.StartGame(level)
	if errors.As(err, new(game.ParamError)) {
		return nil, usageError{err}
	}
	return g, err
}

// loadCurrentBoard returns the file of g's current map, with that map as play has changed
// it. The game started on firstFile.
func loadCurrentBoard(g *game.Game, firstFile *mapfile.File) (*mapfile.File, error) {
	if g.Path() == firstFile.Path {
		return firstFile.WithMap(g.Map()), nil
	}
	file, err := firstFile.Pack.LoadMap(g.Path())
	if err != nil {
		return nil, err
	}
	return file.WithMap(g.Map()), nil
}
