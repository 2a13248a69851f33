package analyze

import (
	"tilery/game"
	"tilery/tilemap"
)

// playRoute plays moves in a new game like start. usesHiddenState is true if part of the
// board is hidden from the player before any of them.
func playRoute(start *game.Game, moves []game.Move) (route *Route, usesHiddenState bool, err error) {
	g, err := game.NewQuiet(start.Level(), start.Seed())
	if err != nil {
		return nil, false, err
	}
	for _, move := range moves {
		usesHiddenState = usesHiddenState || g.HasHiddenTiles()
		if err := g.RunMove(move); err != nil {
			return nil, false, err
		}
	}
	route = &Route{Moves: moves, Board: g.Map().Clone(), Path: g.Path(), ChangedCells: &tilemap.Region{}}
	if g.Path() == start.Path() && g.Map().Size() == start.Map().Size() {
		route.ChangedCells = findGainedTiles(start.Map(), route.Board)
	}
	return route, usesHiddenState, nil
}

// findGainedTiles returns the cells at which a layer of after has a tile that it lacks in before, a map of the same size.
func findGainedTiles(before, after *tilemap.Map) *tilemap.Region {
	cells := tilemap.NewRegion(after.Bounds())
	for _, layer := range after.Layers() {
		oldLayer := before.Layer(layer.Name())
		hasTile := layer.MatchMask(tilemap.NewMatch(tilemap.Empty)).Not()
		for at := range hasTile.Points(after.Bounds()) {
			if oldLayer == nil || oldLayer.At(at) != layer.At(at) {
				cells.Add(at)
			}
		}
	}
	return cells
}
