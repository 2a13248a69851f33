package game

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"tilery/tilemap"
)

// Position is a copy of everything that the rest of a game depends on, and of
// what the player sees.
type Position struct {
	Maps    map[string]*tilemap.Map    // by path; any other map is as its file has it
	Seen    map[string]*tilemap.Region // by path, the cells that have been in view, if sight is limited
	Current string                     // the path of the current map
	State   string                     // as [Rules.PackState] packed it; binary data
	Random  []byte                     // the generator, as [math/rand/v2.PCG] marshals it
	Status  Status
	Display Display
}

// Position returns a copy of the current position. No turn may be pending.
func (g *Game) Position() *Position {
	defer g.ShowFrame(g.suspendFrame())
	random, _ := g.current.random.MarshalBinary() // it never fails
	position := &Position{
		Maps:    map[string]*tilemap.Map{},
		Seen:    map[string]*tilemap.Region{},
		Current: g.Path(),
		State:   g.current.state,
		Random:  random,
		Status:  g.current.status,
		Display: *g.current.display,
	}
	for _, loaded := range g.loadedMaps {
		position.Maps[loaded.path] = loaded.m.Clone()
		if seen := loaded.seen; seen != nil {
			position.Seen[loaded.path] = tilemap.SelectRegion(seen.Bounds(), seen.MatchMask(tilemap.NewMatch(seenTile)))
		}
	}
	return position
}

func (p *Position) estimateBytes() int {
	byteCount := len(p.State) + len(p.Display.StatusLine) + len(p.Display.Score.Label)
	for _, hidden := range p.Display.HiddenLayers {
		byteCount += len(hidden.Under)
	}
	for _, m := range p.Maps {
		byteCount += m.EstimateBytes() + m.EstimateDataBytes()
	}
	return byteCount
}

// NewFromPosition returns a game of level at position, which the caller must not modify
// afterwards. The game reports moves and messages as its past, but does not
// play those moves, and so [Game.Undo] cannot revert them.
func NewFromPosition(level Level, seed uint64, position *Position, moves []Move, messages []Message) (*Game, error) {
	g, err := newGame(level, seed, false)
	if err != nil {
		return nil, err
	}
	if err := g.restorePosition(position); err != nil {
		return nil, err
	}
	g.moves = slices.Clone(moves)
	g.messages = slices.Clone(messages)
	g.history.minTurn = len(moves)
	g.addCheckpoint(position)
	return g, nil
}

// restorePosition makes a copy of position current, and clears the journal.
func (g *Game) restorePosition(position *Position) error {
	if g.rules.DescribeState(position.State) == nil {
		return errors.New("the state is damaged")
	}
	g.current = turnState{state: position.State, status: position.Status, display: new(position.Display)}
	if err := g.current.random.UnmarshalBinary(position.Random); err != nil {
		return fmt.Errorf("cannot restore the random generator: %w", err)
	}
	g.unloadMaps()
	for _, path := range slices.Sorted(maps.Keys(position.Maps)) {
		loaded := g.addMap(path, position.Maps[path].Clone())
		if seen := position.Seen[path]; seen != nil {
			g.ensureSeenLayer(loaded).FillRegion(seen, seenTile)
		}
		if path == position.Current {
			g.current.loaded = loaded
		}
	}
	if g.current.loaded == nil {
		return fmt.Errorf("the position lacks its current map, %s", position.Current)
	}
	g.journal.DropBefore(g.journal.Mark())
	return nil
}
