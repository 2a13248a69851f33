package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"regexp"

	"github.com/spf13/cobra"

	"tilery/game/replay"
	"tilery/internal/filewatch"
	"tilery/player"
	"tilery/player/publish"
	"tilery/player/store"
	"tilery/tilemap/convert"
	"tilery/tilemap/convert/exchange"
	"tilery/tilemap/mapfile"
)

var imageNamePattern = regexp.MustCompile(`(?i)\.(png|gif|jpe?g)$`)

// serveLevel serves a playtest of level until the user interrupts it.
func (o *playOptions) serveLevel(cmd *cobra.Command, level string, options player.Options) error {
	target, err := store.Locate(level)
	if err != nil {
		return err
	}
	// The watcher starts first, so that it notices a file that is saved while the engine is being built.
	var tree *filewatch.Tree
	if target.Pack.Dir != "" {
		tree = filewatch.NewTree(target.Pack.Dir, isGameFileName)
	}
	bundle, err := loadPlaytestBundle(level)
	if err != nil {
		return err
	}
	compiled, err := loadEngineWithProgress(cmd, o.progress)
	if err != nil {
		return err
	}
	server, err := publish.Listen(o.port, compiled, bundle, newWebPlaytest(target, options))
	if err != nil {
		return err
	}
	ctx, stopNotifying := signal.NotifyContext(cmd.Context(), os.Interrupt)
	defer stopNotifying()

	cmd.Printf("Open %s\n", server.URL())
	if tree != nil {
		cmd.Println("The game reloads when you save one of its files.")
		go reloadOnChange(ctx, cmd, tree, server, level)
	}
	cmd.Println("Press Ctrl+C to stop.")
	return server.Serve(ctx)
}

// isGameFileName reports whether a file called name can be part of a game.
func isGameFileName(name string) bool {
	return mapfile.IsSource(name) && !replay.IsReplayFile(name) || mapfile.IsAudioPath(name) || imageNamePattern.MatchString(name)
}

func newWebPlaytest(target player.Target, options player.Options) publish.Playtest {
	playtest := publish.Playtest{LevelPath: target.Path, Seed: options.Seed, Params: map[string]string{}}
	for name, value := range options.Params {
		playtest.Params[name] = fmt.Sprint(value)
	}
	if target.Replay != nil {
		playtest.ReplayText = string(target.Replay.Encode())
	}
	return playtest
}

// loadPlaytestBundle reads level from disk. It runs no script, because the page shows a script's error at its source.
func loadPlaytestBundle(level string) (*publish.Bundle, error) {
	target, err := store.Locate(level)
	if err != nil {
		return nil, err
	}
	isWholePack := target.Path == ""
	if isWholePack {
		if len(target.Pack.Levels) == 0 {
			return nil, target.Pack.NewNoLevelsError()
		}
		target.Path = target.Pack.Levels[0]
	}
	file, err := target.Pack.LoadMap(target.Path)
	if err != nil {
		return nil, err
	}
	job := &exchange.Job{Source: target.Pack.DisplayPath(target.Path)}
	return publish.NewBundle(job, convert.Level{File: file, IsWholePack: isWholePack}, publish.BundleOptions{IncludesSolutions: true})
}

// reloadOnChange sends level to the pages of server whenever tree changes, until ctx is done.
func reloadOnChange(ctx context.Context, cmd *cobra.Command, tree *filewatch.Tree, server *publish.Server, level string) {
	tree.Watch(ctx, func() {
		bundle, err := loadPlaytestBundle(level)
		isChanged := server.UpdateBundle(bundle, err)
		if err != nil {
			cmd.PrintErrln(err)
		} else if isChanged {
			cmd.Println("Reloaded", level)
		}
	})
}
