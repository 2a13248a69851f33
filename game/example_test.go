package game_test

import (
	"fmt"
	"log"

	"tilery/game"
	"tilery/tilemap"
)

// corridorRules walk the player, who wins on reaching the map's last column.
// They have no variables, so their state is always "".
type corridorRules struct {
	turn *game.Turn
	spec game.Spec
}

func (r *corridorRules) Spec() *game.Spec            { return &r.spec }
func (r *corridorRules) BeginTurn(string)            {}
func (r *corridorRules) PackState() (string, error)  { return "", nil }
func (r *corridorRules) DescribeState(string) any    { return map[string]any{} }
func (r *corridorRules) StartGame() error            { return nil }
func (r *corridorRules) RunTrigger(game.Event) error { return nil }

func (r *corridorRules) RunAction(actionIndex int, _ tilemap.Point) error {
	m := r.turn.Map()
	from, _ := game.FindPlayer(m)
	if !r.turn.MoveTile(m.Mobs(), from, from.Add(r.spec.Actions[actionIndex].Step)) {
		r.turn.AddMessage("The way is blocked.")
	}
	return nil
}

func (r *corridorRules) EndTurn() error {
	m := r.turn.Map()
	if player, _ := game.FindPlayer(m); player.X == m.Size().X-1 {
		r.turn.EndGame(game.Won)
	}
	return nil
}

// loadCorridor returns a row of three floor cells, with the player on the first.
func loadCorridor(string) (*tilemap.Map, error) {
	const floorID, playerID = 1, 2 // in the order of the tileset
	tileset, err := tilemap.NewTileset([]tilemap.Tile{{Name: "floor"}, {Name: game.Player}}, nil)
	if err != nil {
		return nil, err
	}
	m, err := tilemap.New(tilemap.Pt(3, 1), tileset)
	if err != nil {
		return nil, err
	}
	for at := range tilemap.IteratePoints(m.Bounds()) {
		m.Layer(tilemap.Floor).SetTile(at, floorID)
	}
	m.Mobs().SetTile(tilemap.Pt(0, 0), playerID)
	return m, nil
}

func newCorridorLevel() game.Level {
	return game.Level{
		Path: "corridor",
		Load: loadCorridor,
		NewRules: func(turn *game.Turn) (game.Rules, error) {
			return &corridorRules{turn: turn, spec: game.Spec{Actions: game.NewWalkActions()}}, nil
		},
	}
}

// This example plays a level whose rules are written in Go.
func Example() {
	g, err := game.New(newCorridorLevel(), 0)
	if err != nil {
		log.Fatal(err)
	}
	moves, err := game.ParseMoves("up right*2")
	if err != nil {
		log.Fatal(err)
	}
	if err := g.RunMoves(moves); err != nil {
		log.Fatal(err)
	}
	fmt.Println(g.Messages()[0].Text)
	fmt.Println(g.Status(), "after", game.FormatMoves(g.Moves()))

	if _, err := g.Undo(); err != nil {
		log.Fatal(err)
	}
	player, _ := game.FindPlayer(g.Map())
	fmt.Println(g.Status(), "at", player)
	// Output:
	// The way is blocked.
	// won after up right right
	// playing at (1,0)
}
