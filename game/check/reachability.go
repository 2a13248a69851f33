package check

import (
	"slices"

	"tilery/game"
	"tilery/tilemap"
	"tilery/tilemap/mapfile"
)

// reachability computes every cell that the player might reach. It is optimistic:
// it passes through mobs, through cells that can change themselves, such as
// doors, and through teleporters.
type reachability struct {
	*mapChecker
	walkable  tilemap.Mask
	hasScript tilemap.Mask

	reached      *tilemap.Region
	frontier     []*tilemap.Region // parts of reached whose scripts have not been followed yet
	blockedLinks []Finding
	isUnknown    bool // some reachable code could make any cell reachable
}

// checkReachability reports the goals and triggers that the player can never
// reach, and the links that arrive on a blocked cell.
func (c *mapChecker) checkReachability() {
	if !c.hasWalkingPlayer() || c.code.ruleset.MayChangeRoutes {
		return
	}
	r := &reachability{
		mapChecker: c,
		walkable:   selectWalkableCells(c.m),
		hasScript:  c.m.ScriptedMask(),
		reached:    tilemap.NewRegion(c.m.Bounds()),
	}
	players, _ := c.m.Tileset().Lookup(game.Player)
	for _, at := range c.m.Mobs().AppendPositions(nil, players) {
		r.floodFrom(at)
	}
	for _, layer := range c.m.Layers() {
		for _, at := range layer.AppendOnTurnPositions(nil) {
			inspection := c.code.inspectScript(*layer.Script(at, tilemap.OnTurn))
			r.followScript(cellScript{layer, at, tilemap.OnTurn, inspection})
		}
	}
	r.expandFrontier()
	// Other maps are loaded only if there would otherwise be a finding.
	if r.isUnknown || len(r.blockedLinks) == 0 && len(r.findUnreachedCells()) == 0 {
		return
	}
	r.followInboundLinks()
	r.expandFrontier()
	if !r.isUnknown && r.reached.Len() > 0 {
		c.findings = slices.Concat(c.findings, r.blockedLinks, r.findUnreachedCells())
	}
}

// floodFrom marks start as reached, even if it is not walkable, and every cell to which one can walk from it.
func (r *reachability) floodFrom(start tilemap.Point) {
	if r.reached.Has(start) {
		return
	}
	if !r.walkable.Has(start) {
		r.markReached(tilemap.RegionOf(start))
	}
	for _, at := range slices.AppendSeq([]tilemap.Point{start}, tilemap.FourConnected.Neighbours(start, r.m.Bounds())) {
		if !r.reached.Has(at) {
			r.markReached(r.m.FloodFill(at, r.walkable, tilemap.FourConnected))
		}
	}
}

func (r *reachability) markReached(cells *tilemap.Region) {
	r.reached.AddRegion(cells)
	r.frontier = append(r.frontier, cells)
}

// canTrigger reports whether script can run with the player on a reached cell.
func (r *reachability) canTrigger(script cellScript) bool {
	switch script.hook {
	case tilemap.OnTurn:
		return true
	case tilemap.OnBump:
		return slices.ContainsFunc(slices.Collect(tilemap.FourConnected.Neighbours(script.at, r.m.Bounds())), r.reached.Has)
	}
	return r.reached.Has(script.at)
}

// expandFrontier follows the scripts in and next to the frontier, until they reach no more cells.
func (r *reachability) expandFrontier() {
	for ; len(r.frontier) > 0 && !r.isUnknown; r.frontier = r.frontier[1:] {
		nearbyScriptedCells := r.frontier[0].Grow(tilemap.FourConnected, r.m.Bounds()).And(r.hasScript)
		for at := range nearbyScriptedCells.Points() {
			for _, script := range r.code.inspectCell(r.m, at) {
				if script.hook != tilemap.OnTurn && r.canTrigger(script) {
					r.followScript(script)
				}
			}
		}
	}
}

// followScript marks the cells that script makes reachable.
func (r *reachability) followScript(script cellScript) {
	if r.isUnknown || r.code.mayOpenOtherCells(script) {
		r.isUnknown = true
		return
	}
	if len(script.ReplacementTiles) > 0 {
		r.floodFrom(script.at)
	}
	for _, link := range script.listTeleportLinks() {
		if r.isFull() {
			r.isUnknown = true // resolving a broken link is slow, and no more findings are listed
			return
		}
		target, at, err := r.resolveLink(r.file, link)
		if err != nil {
			continue
		}
		if obstacle := r.findArrivalObstacle(target, at); obstacle != "" {
			r.blockedLinks = append(r.blockedLinks, r.newCellFinding(script.layer, script.at, "the link %q arrives %s", link, obstacle))
		} else if target == r.file {
			r.floodFrom(at)
		}
	}
}

// followInboundLinks marks the cells that are reachable from links in other maps.
func (r *reachability) followInboundLinks() {
	for _, mapPath := range r.findReferringMaps(r.file.Path) {
		source, err := r.loadMap(mapPath)
		if err != nil || r.isEntryMap(source) && source.Rules() != r.entryFile.Rules() {
			r.isUnknown = true
			return
		}
		for _, script := range r.code.inspectMap(source.Map) {
			r.isUnknown = r.isUnknown || r.code.mayOpenOtherCells(script)
			for _, link := range script.listTeleportLinks() {
				target, at, err := r.resolveLink(source, link)
				if err == nil && target == r.file && r.findArrivalObstacle(target, at) == "" {
					r.floodFrom(at)
				}
			}
		}
	}
}

// findArrivalObstacle says why the player can never teleport to a cell of target,
// as a phrase of location. It returns "" unless that is certain.
func (r *reachability) findArrivalObstacle(target *mapfile.File, at tilemap.Point) string {
	m := target.Map
	players, hasPlayerTile := m.Tileset().Lookup(game.Player)
	var obstacle string
	switch {
	case !selectWalkableCells(m).Has(at):
		obstacle = describeObstacle(m, at)
	case target == r.file:
		return ""
	case !hasPlayerTile:
		obstacle = "in a map whose tileset has no player"
	case players.Has(m.Mobs().At(at)) && !r.mayPlayerComeFrom(target):
		obstacle = "on a cell where another player is painted"
	default:
		return ""
	}
	mayCellChange := slices.ContainsFunc(r.code.inspectCell(m, at), func(script cellScript) bool { return len(script.ReplacementTiles) > 0 })
	if mayCellChange || target != r.file && slices.ContainsFunc(r.code.inspectMap(m), r.code.mayOpenOtherCells) {
		return ""
	}
	return obstacle
}

// mayPlayerComeFrom reports whether the player who is painted on other may be
// the one on this map, who has then left that cell free.
func (r *reachability) mayPlayerComeFrom(other *mapfile.File) bool {
	if slices.Contains(r.pack.Levels, other.Path) || other.Path == r.entryFile.Path || !r.isEntryMap(r.file) {
		return true
	}
	return r.pack.Standalone && slices.Contains(r.findReferringMaps(r.file.Path), other.Path)
}

// findUnreachedCells returns a finding for each goal, and each deliberately placed script, that is not reached.
func (r *reachability) findUnreachedCells() []Finding {
	var findings []Finding
	goals, _ := r.m.Tileset().Lookup("goal")
	candidates := r.hasScript.Or(r.m.MatchMask(goals)).AndNot(r.reached.Mask())
	for at := range candidates.Points(r.m.Bounds()) {
		scripts := r.code.inspectCell(r.m, at)
		for _, layer := range r.m.Layers() {
			// A script that every floor or wall of some tile has is not expected to run on each of them.
			isDeliberate := layer.Name() == tilemap.Trigger || layer.Data(at) != nil
			neverRuns := func(script cellScript) bool { return script.layer == layer && !r.canTrigger(script) }
			if goals.Has(layer.At(at)) || isDeliberate && slices.ContainsFunc(scripts, neverRuns) {
				findings = append(findings, r.newCellFinding(layer, at, "the player can never reach this %s", layer.Tile(at).Name))
			}
		}
		if len(findings) > maxFindings {
			break
		}
	}
	return findings
}
