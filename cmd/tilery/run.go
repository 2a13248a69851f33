package main

import (
	"cmp"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"tilery/game"
	"tilery/game/replay"
	"tilery/internal/charset"
	"tilery/internal/diag"
	"tilery/internal/safefile"
	"tilery/player"
	"tilery/script"
	"tilery/tilemap/mapfile"
	"tilery/tilemap/render"
)

// maxPrintedSide is the largest width or height of a board that run prints.
const maxPrintedSide = 256

type runOptions struct {
	gameFlags
	movesText  string
	encoding   charset.Encoding
	outputPath string
	replayPath string
	asJSON     bool
	force      bool
	progress   *progressLine
}

func newRunCommand(progress *progressLine) *cobra.Command {
	o := runOptions{progress: progress}
	cmd := &cobra.Command{
		Use:   "run LEVEL",
		Short: "Play moves with no screen, and print the result",
		Long: `Play moves with no screen, and print the result.

Moves are separated by white space: up, down, left, right, a ruleset's own
actions such as step, actions on a cell such as open:3,4, answers such as
right/2/1, repeats such as step*300, and undo. A replay plays its own moves first.`,
		Example:           "  tilery run minesweeper --seed 7 --moves 'open:4,4 flag:0,0' --json",
		Args:              requireOneArg,
		ValidArgsFunction: completeLevels,
		RunE:              wrapRunE(o.runMoves),
	}
	o.addFlags(cmd)
	o.addProfileFlag(cmd)
	cmd.Flags().StringVar(&o.movesText, "moves", "", "the moves to play, as `TEXT`; - reads standard input")
	addEncodingFlag(cmd, &o.encoding)
	cmd.Flags().BoolVar(&o.asJSON, "json", false, "print the result as JSON")
	cmd.Flags().StringVar(&o.outputPath, "out", "", "save the final board and state as `MAP`")
	cmd.Flags().StringVar(&o.replayPath, "save-replay", "", "save the moves as the replay `FILE`, for 'tilery test'")
	cmd.Flags().BoolVar(&o.force, "force", false, "let --out or --save-replay replace a file")
	return cmd
}

// checkOutputPaths returns an error if a file that the flags name must not be written.
func (o *runOptions) checkOutputPaths() error {
	switch {
	case o.replayPath != "" && !replay.IsReplayFile(o.replayPath):
		return usageErrorf("--save-replay %s: the name of a replay must end in %s", o.replayPath, replay.FileSuffix)
	case o.replayPath != "" && filepath.Clean(o.replayPath) == filepath.Clean(o.outputPath):
		return usageErrorf("--out and --save-replay must name different files")
	case o.force:
		return nil
	}
	return cmp.Or(checkNotExists(o.outputPath), checkNotExists(o.replayPath))
}

func (o *runOptions) runMoves(cmd *cobra.Command, args []string) error {
	if err := o.checkOutputPaths(); err != nil {
		return err
	}
	moves, err := o.readMoves(cmd)
	if err != nil {
		return err
	}
	o.progress.setTask("playing ", args[0])
	refs, err := new(mapfile.Finder).FindLevels(args[0])
	if err != nil {
		return err
	}
	level, err := o.loadLevel(cmd, refs[0])
	if err != nil {
		return err
	}
	g, err := o.startGame(cmd, level)
	if err != nil {
		return err
	}
	if err := g.RunMoves(level.Moves); err != nil {
		return err
	}
	if err := g.RunMoves(moves); err != nil {
		return err
	}
	if o.outputPath != "" {
		if err := o.saveBoard(cmd, g, level.file); err != nil {
			return err
		}
	}
	if o.replayPath != "" {
		if err := o.saveReplay(g, level.file); err != nil {
			return err
		}
	}
	if o.asJSON {
		return printJSON(cmd.OutOrStdout(), convertGameToJSON(g))
	}
	_, err = io.WriteString(cmd.OutOrStdout(), formatGame(g))
	return err
}

func (o *runOptions) readMoves(cmd *cobra.Command) ([]game.Move, error) {
	if o.movesText != "-" {
		return game.ParseMoves(o.movesText)
	}
	text, err := readEncodedText("standard input", cmd.InOrStdin(), o.encoding)
	if err != nil {
		return nil, err
	}
	return game.ParseMoves(text)
}

// saveBoard saves the current map of g, a game that started on firstFile, as a
// level that continues g. It prints a warning for each part of g that it cannot save.
func (o *runOptions) saveBoard(cmd *cobra.Command, g *game.Game, firstFile *mapfile.File) error {
	board, err := loadCurrentBoard(g, firstFile)
	if err != nil {
		return err
	}
	var warnings []string
	if board.Rules() == firstFile.Rules() {
		board = board.WithMap(g.ExportMap())
	} else {
		warnings = append(warnings, fmt.Sprintf("the state is not saved, as %s has other rules than %s, where the game started", g.Path(), firstFile.Path))
	}
	for _, changedPath := range g.ChangedPaths() {
		if changedPath != g.Path() {
			warnings = append(warnings, fmt.Sprintf("only the current map, %s, is saved, and not the changes to %s", g.Path(), changedPath))
		}
	}
	board.Warnings = nil // those of loading have been printed
	if err := board.SaveAs(o.outputPath); err != nil {
		return err
	}
	for _, warning := range board.Warnings {
		warnings = append(warnings, warning.Message)
	}
	for _, warning := range warnings {
		cmd.PrintErrf("%s: warning: %s\n", o.outputPath, warning)
	}
	return nil
}

// saveReplay saves the moves of g, a game that started on firstFile, without those that were undone or canceled.
func (o *runOptions) saveReplay(g *game.Game, firstFile *mapfile.File) error {
	level, err := script.NewLevel(firstFile, script.Options{}) // so that scripts do not print again
	if err != nil {
		return err
	}
	level.Params = g.Level().Params
	recording, err := replay.Record(level, g.Seed(), g.Moves())
	if err != nil {
		return err
	}
	data, err := recording.EncodeAt(o.replayPath, replay.CanonicalName(firstFile.Pack, firstFile.Path))
	if err != nil {
		return err
	}
	return safefile.Create(o.replayPath, data, o.force)
}

type gameJSON struct {
	Status   string   `json:"status"`
	Turns    int      `json:"turns"`
	Messages []string `json:"messages"`
	State    any      `json:"state"`
}

func convertGameToJSON(g *game.Game) gameJSON {
	messages := make([]string, len(g.Messages()))
	for i, message := range g.Messages() {
		messages[i] = message.Text
	}
	return gameJSON{Status: g.Status().String(), Turns: len(g.Moves()), Messages: messages, State: g.State()}
}

// formatGame returns the board, the messages, the status line and the result of g.
func formatGame(g *game.Game) string {
	var text strings.Builder
	if size := g.Map().Size(); max(size.X, size.Y) <= maxPrintedSide {
		text.WriteString(new(render.TextRenderer).FormatNumbered(player.NewScene(g), g.Map().Bounds()))
	}
	for _, message := range g.Messages() {
		line := player.RemovePageBreaks(message.Text)
		if line != "" || message.Text == "" { // a message that is only a page break has no line
			fmt.Fprintln(&text, line)
		}
	}
	if statusLine := g.Display().StatusLine; statusLine != "" {
		fmt.Fprintln(&text, statusLine)
	}
	fmt.Fprintf(&text, "%s after %s\n", g.Status(), diag.FormatCount(len(g.Moves()), "turn"))
	return text.String()
}
