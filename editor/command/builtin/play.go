package builtin

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"tilery/editor/command"
	"tilery/editor/dialog"
	"tilery/editor/document"
	"tilery/editor/workspace"
	"tilery/game"
	"tilery/game/check"
	"tilery/game/solve"
	"tilery/internal/diag"
	"tilery/player"
	"tilery/tilemap"
	"tilery/tilemap/mapfile"
)

func listPlayCommands() []command.Command {
	return []command.Command{
		defineCommand("play", "f5, E p", "Playtest the map as it is; Esc returns", noArgsNoError(playFromStart)),
		defineCommand("play-here", "f6, E h", "Playtest from the cursor", noArgs(playFromCursor)),
		defineCommand("play-with", "E w", "Playtest with params that are not saved", noArgs(showPlaytestParamsForm)),
		defineCommand("solve", "f7, E s", "Solve and play the result, or stop solving", noArgs(solveShortest)),
		defineCommand("solve-any", "E S", "Solve a hard level, in any number of moves", noArgs(solveAny)),
		defineCommand("analyze", "E a", "Toggle the live analysis of the level", noArgsNoError(toggleAnalysis)),
		defineCommand("figures", "E r", "List the analysis, and play its moves", noArgs(showAnalysisReport)),
		defineCommand("intended", "E i", "Mark a replay as the intended solution", noArgs(showIntendedMenu)),
		defineEvolveCommand(),
		defineCommand("problems|check", "!, f8", "List the map's problems, and go to one", noArgsNoError(showProblems)),
	}
}

func playFromStart(c *command.Context) { startPlaytest(c, nil, nil) }

func playFromCursor(c *command.Context) error {
	doc := c.Document()
	if hasWalkingPlayer(doc.File) {
		if err := placePlayer(doc.Map().Clone(), doc.Cursor); err != nil {
			return err
		}
	}
	startPlaytest(c, new(doc.Cursor), nil)
	return nil
}

// startPlaytest plays the current map, with the player or its cursor at startPosition unless that is nil.
// moves, if not nil, are played back.
func startPlaytest(c *command.Context, startPosition *tilemap.Point, moves []game.Move) {
	buffer := c.Workspace.Current()
	c.Toolbox.CancelPending()
	c.Toolbox.PenDown = false
	overrides := buffer.PlaytestParams
	if moves != nil {
		overrides = nil // the solver used the map's params
	}
	movesPlayer := startPosition != nil && hasWalkingPlayer(buffer.File)
	buildLevel := func(printLine func(string)) (game.Level, error) {
		if err := reloadCleanFiles(c, buffer); err != nil {
			return game.Level{}, err
		}
		snapshot := c.Workspace.TakeSnapshot(buffer)
		if len(overrides) > 0 {
			info := snapshot.File.Map.Info()
			info.Params = mergeParams(info.Params, overrides)
			snapshot.File.Map.SetInfo(info)
		}
		if movesPlayer {
			if err := placePlayer(snapshot.File.Map, *startPosition); err != nil {
				return game.Level{}, err
			}
		}
		return snapshot.BuildLevel(snapshot.File, printLine)
	}
	c.UI.StartPlaytest(command.Playtest{
		File:              buffer.File,
		BuildLevel:        buildLevel,
		ParamsSummary:     formatOverrides(overrides),
		Moves:             moves,
		StartsAtCursor:    movesPlayer,
		Cursor:            startPosition,
		OpenErrorLocation: func(location *player.ErrorLocation) error { return openErrorLocation(c, location) },
	})
}

// reloadCleanFiles applies external changes to the clean open maps and to the tileset of
// buffer. A playtest needs that, because the editor does not poll while the player is shown.
func reloadCleanFiles(c *command.Context, buffer *workspace.Buffer) error {
	for _, open := range c.Workspace.Buffers() {
		if open.IsDirty() {
			continue
		}
		if _, err := pollMapFile(c, open); err != nil {
			return err
		}
	}
	return pollTileset(c, buffer)
}

// hasWalkingPlayer reports whether the tileset of file defines a player, and its rules have walk actions.
// Rules that fail to load are assumed to have them.
func hasWalkingPlayer(file *mapfile.File) bool {
	if _, found := file.Map.Tileset().Lookup(game.Player); !found {
		return false
	}
	spec, err := document.LoadRulesSpec(file)
	return err != nil || spec.HasWalkActions()
}

// placePlayer moves the player of m to position, or adds one there. It does nothing if m has no player tile.
func placePlayer(m *tilemap.Map, position tilemap.Point) error {
	playerTiles, found := m.Tileset().Lookup(game.Player)
	if !found {
		return nil
	}
	oldPosition, hasPlayer := game.FindPlayer(m)
	switch {
	case hasPlayer && oldPosition == position:
		return nil
	case !m.IsFree(position):
		return errors.New("the player cannot stand here; put the cursor on a free cell")
	case hasPlayer:
		m.Mobs().MoveCell(oldPosition, position)
		return nil
	}
	m.Mobs().SetTile(position, playerTiles[0])
	return nil
}

// openErrorLocation goes to the cell whose script failed, if any, and opens the failing line.
func openErrorLocation(c *command.Context, location *player.ErrorLocation) error {
	if location.Layer == "" {
		return openSourceLine(c, location.Pos)
	}
	if err := showPackMap(c, c.Document().File.Pack, location.Path); err != nil {
		return err
	}
	c.Toolbox.SetCursor(location.At)
	doc, hook := c.Document(), location.Hook
	layer := doc.Map().LayerOrOverrides(location.Layer)
	if layer == nil || layer.Script(location.At, hook) == nil || mapfile.IsLua(location.Pos.File) {
		return openSourceLine(c, location.Pos)
	}
	c.Toolbox.Palette.SetLayer(layer)
	cell := document.CellRef{Document: doc, Layer: layer, Position: location.At}
	firstLine := max(layer.Script(location.At, hook).Pos.Line, 1)
	lineInScript := location.Pos.Line - firstLine + 1
	if cell.Data().Scripts[hook].Code == "" {
		editTileScript(c, cell.Tile(), hook, lineInScript, doNothing)
		return nil
	}
	return editCellScript(c, cell, hook, lineInScript, doNothing)
}

// openSourceLine opens source, which must be in the current map's pack, in the user's text editor.
func openSourceLine(c *command.Context, source tilemap.SourcePos) error {
	pack := c.Document().File.Pack
	relativePath, err := filepath.Rel(pack.DisplayPath("."), source.File)
	name := filepath.ToSlash(relativePath)
	if err == nil {
		_, err = pack.ResolvePath(mapfile.ManifestName, name)
	}
	if err != nil || pack.Dir == "" {
		return fmt.Errorf("%v is not in a file that can be edited", source)
	}
	return editPackFile(c, name, source.Line)
}

func solveShortest(c *command.Context) error { return toggleSolver(c, solve.Options{}) }

func solveAny(c *command.Context) error { return toggleSolver(c, solve.Options{Any: true}) }

// toggleSolver starts a search with options on the current map, or cancels the running search.
func toggleSolver(c *command.Context, options solve.Options) error {
	if c.Solver.IsRunning() {
		c.Solver.CancelSearch()
		return nil
	}
	buffer := c.Workspace.Current()
	version := buffer.Version()
	return c.Solver.StartSearch(c.Workspace.TakeSnapshot(buffer), options, func(result solve.Result, err error) {
		isCurrent := buffer == c.Workspace.Current() && buffer.Version() == version
		c.ReportError(runIfNoError(err, func() error { return reportSolverResult(c, buffer.Name(), result, isCurrent) }))
	})
}

// reportSolverResult also plays a solution, if isCurrent says that the solved map is still shown unchanged.
func reportSolverResult(c *command.Context, mapName string, result solve.Result, isCurrent bool) error {
	message := strings.Join(append([]string{mapName + ": " + result.Summary()}, result.Warnings...), "; ")
	switch {
	case result.Outcome == solve.Unsolvable:
		return errors.New(message)
	case result.Outcome == solve.Solved && !isCurrent:
		message = appendSentence(message, "That is for the map as it was when the search began")
	case result.Outcome == solve.Solved:
		startPlaytest(c, nil, result.Moves)
	case result.Depth > 0:
		message = appendSentence(message, ":solve-any accepts a longer win")
	}
	c.SetStatusf("%s", message)
	return nil
}

// showProblems lists the findings of the current map, as soon as they are up to date.
func showProblems(c *command.Context) {
	if !c.Checker.IsUpToDate() {
		c.Checker.RequestCheck(func() { showProblems(c) })
		c.SetStatusf("Checking…")
		return
	}
	findings := c.Checker.Report().Findings
	if len(findings) == 0 {
		c.SetStatusf("No problems found")
		return
	}
	var items []dialog.Item
	for _, finding := range findings {
		label := finding.Message
		if finding.Cell != nil {
			label = document.FormatPoint(*finding.Cell) + "  " + label
		}
		items = append(items, dialog.Item{Label: label, OnSelect: func() error { return goToFinding(c, finding) }})
	}
	c.ClearStatus()
	c.UI.ShowMenu(dialog.NewSearchMenu(diag.FormatCount(len(items), "problem"), items))
}

// goToFinding moves to the cell of finding and returns its message as an error, for the status
// line. A finding in another file is opened in the user's text editor instead, if possible.
func goToFinding(c *command.Context, finding check.Finding) error {
	file := c.Document().File
	if finding.Cell == nil {
		isInOtherFile := finding.File != "" && finding.File != file.Pack.DisplayPath(file.Path)
		if isInOtherFile && openSourceLine(c, finding.Pos) == nil {
			return nil
		}
		return errors.New(finding.String())
	}
	if err := showPackMap(c, file.Pack, finding.Path); err != nil {
		return err
	}
	goToLayerCell(c, finding.Layer, *finding.Cell)
	return errors.New(finding.Message)
}

// goToLayerCell moves the cursor to position, and selects the layer called layerName if there is one.
func goToLayerCell(c *command.Context, layerName string, position tilemap.Point) {
	if layer := c.Document().Map().LayerOrOverrides(layerName); layer != nil {
		c.Toolbox.Palette.SetLayer(layer)
	}
	c.Toolbox.SetCursor(position)
}
