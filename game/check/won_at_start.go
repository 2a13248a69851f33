package check

import (
	"tilery/game"
	"tilery/tilemap"
)

// isWinConditionMet reports whether g, which is at its start, would be won by a
// turn in which the player does nothing. Most rulesets test for a win only after
// a move, so such a game is not yet [game.Won]. Script errors count as no win.
func isWinConditionMet(g *game.Game) bool {
	if g.Status() != game.Playing {
		return false
	}
	if wins, err := g.WinsWithoutAction(); wins || err != nil {
		return wins
	}
	// The real moves come first, because blocking the player needs a copy of the map.
	return hasWinningStep(g) && winsWhenBlocked(g)
}

// hasWinningStep reports whether up, down, left or right wins g at once.
func hasWinningStep(g *game.Game) bool {
	for _, move := range listSteps(g) {
		wins, err := tryMove(g, move, nil)
		if wins || err != nil {
			return err == nil
		}
	}
	return false
}

// winsWhenBlocked makes the cells around the player impassable in a copy of g.
// It reports whether some steps then neither change the map nor run a trigger,
// and whether all of those win.
func winsWhenBlocked(g *game.Game) bool {
	position := g.Position()
	m := position.Maps[position.Current]
	player, hasPlayer := game.FindPlayer(m)
	if !hasPlayer {
		return false
	}
	for at := range tilemap.FourConnected.Neighbours(player, m.Bounds()) {
		m.Overrides().SetTile(at, tilemap.Blocked)
	}
	blocked, err := game.NewFromPosition(g.Level(), g.Seed(), position, nil, nil)
	if err != nil {
		return false
	}
	hashBefore := blocked.Map().Hash()
	hasEffect := false
	blocked.Trace = func(game.Event) { hasEffect = true }
	winCount := 0
	for _, move := range listSteps(blocked) {
		hasEffect = false
		wins, err := tryMove(blocked, move, func() { hasEffect = hasEffect || blocked.Map().Hash() != hashBefore })
		switch {
		case err != nil || !hasEffect && !wins:
			return false
		case !hasEffect:
			winCount++
		}
	}
	return winCount > 0
}

// listSteps returns those of the moves up, down, left and right that g's rules declare.
func listSteps(g *game.Game) []game.Move {
	var moves []game.Move
	for _, action := range g.Spec().Actions {
		if action.Step != (tilemap.Point{}) {
			moves = append(moves, game.Move{Action: action.Name})
		}
	}
	return moves
}

// tryMove plays move, calls observe if it is not nil, and undoes the move.
func tryMove(g *game.Game, move game.Move, observe func()) (wins bool, err error) {
	if err := g.PlayMove(move); err != nil {
		return false, err
	}
	wins = g.Status() == game.Won && g.Question() == nil
	if observe != nil {
		observe()
	}
	_, err = g.Undo()
	return wins, err
}
