package gen

import "tilery/tilemap"

// generateCaves smooths random rock with a cellular automaton, and connects the caverns.
func generateCaves(j *job) brush {
	interior, rockPercent := j.interior(), j.intParam("rock")
	j.beginStage(40, j.Size().X*j.Size().Y)
	floors := j.selectCells(func(tilemap.Point) bool { return !j.rollPercent(rockPercent) }).And(interior.Mask())
	for range j.intParam("smooth") {
		counts := j.CountNeighbours(floors.Mask(), tilemap.EightConnected)
		floors = interior.And(counts.MatchMask(5, 6, 7, 8).Or(floors.Mask().And(counts.MatchMask(4))))
	}
	// Tunnels are widened so that they look like the rest of the cave.
	tunnels := j.findTunnels(floors, interior).Grow(tilemap.FourConnected, j.Bounds())
	floors = floors.Union(tunnels).And(interior.Mask())
	if floors.Len() == 0 {
		floors = interior
	}
	return j.newFloorBrush(floors)
}
