package main

import (
	"errors"
	"os"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"tilery/game"
	"tilery/internal/charset"
	"tilery/player"
	"tilery/player/plain"
	"tilery/player/store"
	playertui "tilery/player/tui"
)

// playOptions holds the flags of the play command.
type playOptions struct {
	gameFlags
	isPlain  bool
	encoding charset.Encoding
	isWeb    bool
	port     uint16
	progress *progressLine
}

func newPlay(progress *progressLine) *cobra.Command {
	options := playOptions{progress: progress}
	cmd := &cobra.Command{
		Use:   "play LEVEL",
		Short: "Play a level or a pack, or watch a replay",
		Long: `Play a level or a pack, or watch a replay. Press ? in the game for its keys.

A game in progress is saved after every move, and resumes the next time.
Without --seed, each new game gets a random seed.

--web serves the game to a browser on this computer, as a playtest: nothing is saved,
and the game reloads with your moves replayed whenever one of its files changes.`,
		Example: `  tilery play minesweeper/expert
  tilery play minesweeper --param width=40 --param height=20 --param mines=150
  tilery play cellar.yaml --plain
  tilery play cellar.yaml --web`,
		Args:              requireOneArg,
		ValidArgsFunction: completeLevels,
		RunE: wrapRunE(func(cmd *cobra.Command, args []string) error {
			err := options.playLevel(cmd, args[0])
			if errors.As(err, new(game.ParamError)) {
				return usageError{err}
			}
			return err
		}),
	}
	options.addFlags(cmd)
	cmd.Flags().BoolVar(&options.isPlain, "plain", false, "print the board as text, and read typed moves")
	cmd.Flags().BoolVar(&options.isWeb, "web", false, "playtest in a browser")
	cmd.Flags().Uint16Var(&options.port, "port", 0, "with --web, listen on port `N` (default: any free port)")
	cmd.MarkFlagsMutuallyExclusive("plain", "web")
	addEncodingFlag(cmd, &options.encoding)
	return cmd
}

func (o *playOptions) playLevel(cmd *cobra.Command, level string) error {
	if cmd.Flags().Changed("encoding") && !o.isPlain {
		return usageErrorf("--encoding applies to the input of --plain; add --plain, or omit --encoding")
	}
	if cmd.Flags().Changed("port") && !o.isWeb {
		return usageErrorf("--port applies to --web; add --web, or omit --port")
	}
	params, err := o.parseParams()
	if err != nil {
		return err
	}
	options := player.Options{Store: store.NewDefault(), Params: params}
	if cmd.Flags().Changed("seed") {
		options.Seed = &o.seed
	}
	if o.isWeb {
		return o.serveLevel(cmd, level, options)
	}
	if !o.isPlain {
		return playertui.Run(level, options)
	}
	target, err := store.Locate(level)
	if err != nil {
		return err
	}
	return plain.Play(target, options, plain.Console{
		Input:         o.encoding.NewReader(cmd.InOrStdin()),
		Output:        cmd.OutOrStdout(),
		IsInteractive: term.IsTerminal(int(os.Stdin.Fd())),
		ASCII:         os.Getenv("TILERY_ASCII") != "",
	})
}
