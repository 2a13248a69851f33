package check

import (
	"cmp"
	"regexp"
	"slices"

	"tilery/game"
	"tilery/tilemap"
)

// checkStart starts a game of level with seed 0, if games start on this map, and
// checks its first position. It returns false if the game fails to start.
func (c *mapChecker) checkStart(level game.Level) bool {
	if c.entryFile != c.file || !c.mayGamesStartHere() {
		return true
	}
	g, err := game.New(level, 0)
	if err != nil {
		c.reportRuntimeError(err)
		return false
	}
	findings, err := g.CheckLevel()
	if err != nil {
		c.reportRuntimeError(err)
	}
	for _, finding := range findings {
		c.addRulesetFinding(finding)
	}
	for actionIndex := range g.Spec().Actions {
		if _, err := g.SelectActionCells(actionIndex); err != nil {
			c.reportRuntimeError(err)
		}
	}
	c.checkPlayer(g)
	c.checkSearchHooks(g)
	// A level that its ruleset rejects, such as Sokoban with no boxes, may be won only for that reason.
	if g.Status() == game.Won || len(findings) == 0 && isWinConditionMet(g) {
		c.reportMap("the level is already won at the start")
	}
	return true
}

// reportRuntimeError reports err, unless inspecting the ruleset found an error at the same position.
func (c *mapChecker) reportRuntimeError(err error) {
	pos := convertError(err, Pos{}).Pos
	if !slices.ContainsFunc(c.code.ruleset.Errors, func(known *tilemap.SourceError) bool { return known.Pos == pos }) {
		c.reportError(err)
	}
}

// addRulesetFinding adds a result of [game.Game.CheckLevel], which may be about another map.
func (c *mapChecker) addRulesetFinding(found game.Finding) {
	file := c.file
	if found.Path != file.Path {
		other, _ := c.loadMap(found.Path) // the game has loaded it
		file = cmp.Or(other, file)
	}
	finding := Finding{Pos: mapPos(file), Message: found.Message, Path: found.Path, Cell: found.At}
	if found.At != nil {
		for _, layer := range file.Map.Layers() { // the topmost tile decides
			if layer.At(*found.At) != tilemap.Empty {
				finding.Pos = file.CellPos(layer, *found.At)
				finding.Layer = layer.Name()
			}
		}
	}
	c.findings = append(c.findings, finding)
}

var playerLiteralPattern = regexp.MustCompile(`["']` + game.Player + `["']`)

// hasWalkingPlayer reports whether the rules move a player by the arrow keys.
func (c *mapChecker) hasWalkingPlayer() bool {
	return c.rules.Spec().HasWalkActions() && playerLiteralPattern.MatchString(c.code.ruleset.Source)
}

func (c *mapChecker) checkPlayer(g *game.Game) {
	if !c.hasWalkingPlayer() {
		return
	}
	at, hasPlayer := game.FindPlayer(g.Map())
	if !hasPlayer {
		c.reportMap("there is no player at the start; paint one on the mob layer")
	} else if g.Path() == c.file.Path && !selectWalkableCells(g.Map()).Has(at) {
		c.reportCell(c.m.Mobs(), at, "the player starts %s", describeObstacle(g.Map(), at))
	}
}

// selectWalkableCells returns the cells of m that would be passable with no mob on them.
func selectWalkableCells(m *tilemap.Map) tilemap.Mask { return m.PassableMask(m.Mobs()) }

// describeObstacle says why a cell of m is not walkable, as a phrase of location.
func describeObstacle(m *tilemap.Map, at tilemap.Point) string {
	for _, layer := range m.Layers() {
		if tile := layer.Tile(at); tile != nil && tile.Solid && layer != m.Mobs() {
			return "inside the solid tile " + tile.Name
		}
	}
	if m.Overrides().At(at) == tilemap.Blocked {
		return "on a cell that passability blocks"
	}
	return "on a cell with no floor"
}
