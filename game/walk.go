package game

import (
	"iter"
	"slices"

	"tilery/tilemap"
)

// getWalkMask returns the cells of m that a walk may cross: the free ones, and the player's.
func getWalkMask(m *tilemap.Map, player tilemap.Point) tilemap.Mask {
	passable := m.PassableMask()
	hasNoMob := m.Mobs().MatchMask(tilemap.Match{tilemap.Empty})
	return func(word, y int) uint64 {
		cells := passable(word, y) & hasNoMob(word, y)
		if y == player.Y && word == player.X>>6 {
			cells |= 1 << (player.X & 63)
		}
		return cells
	}
}

// SelectWalkArea returns the cells of m to which the player can walk. It is empty if m has no player.
func SelectWalkArea(m *tilemap.Map) *tilemap.Region {
	player, hasPlayer := FindPlayer(m)
	if !hasPlayer {
		return &tilemap.Region{}
	}
	return m.FloodFill(player, getWalkMask(m, player), tilemap.FourConnected)
}

// IterateWalkAreas yields the separate areas of m in which a player could walk, except those in skipped.
func IterateWalkAreas(m *tilemap.Map, skipped *tilemap.Region) iter.Seq[*tilemap.Region] {
	player, _ := FindPlayer(m)
	cells := tilemap.SelectRegion(m.Bounds(), getWalkMask(m, player).AndNot(skipped.Mask()))
	return tilemap.FourConnected.Neighbourhood().FindComponents(m, cells, nil)
}

// ComputeWalkDistances returns the length of the player's walk to each cell of [SelectWalkArea].
func ComputeWalkDistances(m *tilemap.Map) *tilemap.DistanceField {
	var sources []tilemap.Point
	player, hasPlayer := FindPlayer(m)
	if hasPlayer {
		sources = append(sources, player)
	}
	return m.ComputeDistances(slices.Values(sources), getWalkMask(m, player), tilemap.FourConnected, 0)
}

// BeginMacro starts a sequence of changes that one [Explorer.UndoMove] rolls back.
func (e *Explorer) BeginMacro() { e.beforeMove = e.game.takeSavepoint() }

// PlacePlayer puts the player on the cell to, which must be free, without playing a move.
func (e *Explorer) PlacePlayer(to tilemap.Point) {
	m := e.game.Map()
	if from, hasPlayer := FindPlayer(m); hasPlayer && from != to {
		m.Mobs().MoveCell(from, to)
	}
}

// ComputeKeyWithPlayerAt returns what [Game.SearchKey] would be after [Explorer.PlacePlayer].
// The last move can no longer be undone.
func (e *Explorer) ComputeKeyWithPlayerAt(cell tilemap.Point) tilemap.Hash {
	e.BeginMacro()
	defer e.UndoMove()
	e.PlacePlayer(cell)
	return e.game.SearchKey()
}

// PlayWalk plays the moves of a shortest walk to the cell to, and returns them. isConfirmed
// is false unless they lead to the same position as [Explorer.PlacePlayer].
func (e *Explorer) PlayWalk(to tilemap.Point) (moves []Move, isConfirmed bool) {
	distances := ComputeWalkDistances(e.game.Map())
	if _, isReachable := distances.At(to); !isReachable {
		return nil, false
	}
	expectedKey := e.ComputeKeyWithPlayerAt(to)

	var offsets []tilemap.Point
	for previous, hasPrevious := distances.NextStep(to); hasPrevious; previous, hasPrevious = distances.NextStep(to) {
		offsets = append(offsets, to.Sub(previous))
		to = previous
	}
	actions := e.game.spec.Actions
	for _, offset := range slices.Backward(offsets) {
		actionIndex := slices.IndexFunc(actions, func(action Action) bool { return action.Step == offset })
		if actionIndex < 0 || e.game.Status() != Playing {
			return nil, false
		}
		move := Move{Action: actions[actionIndex].Name}
		if choiceCount, err := e.ApplyMove(actionIndex, move); choiceCount > 0 || err != nil {
			return nil, false
		}
		moves = append(moves, move)
	}
	return moves, e.game.SearchKey() == expectedKey
}
