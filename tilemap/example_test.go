package tilemap_test

import (
	"fmt"
	"log"

	"tilery/tilemap"
)

// This example builds a wall with one gap, finds a path through the gap, and undoes the wall.
func Example() {
	tileset, err := tilemap.NewTileset([]tilemap.Tile{{Name: "grass"}, {Name: "wall", Solid: true}}, nil)
	if err != nil {
		log.Fatal(err)
	}
	m, err := tilemap.New(tilemap.Pt(5, 3), tileset)
	if err != nil {
		log.Fatal(err)
	}
	grassID, _ := tileset.FindID("grass")
	wallID, _ := tileset.FindID("wall")
	floor := m.Layer(tilemap.Floor)
	floor.FillRegion(tilemap.SelectRegion(m.Bounds(), tilemap.AllCells), grassID)

	var journal tilemap.Journal
	m.SetJournal(&journal)
	floor.FillRegion(tilemap.RegionOf(tilemap.Pt(2, 0), tilemap.Pt(2, 1)), wallID)

	start, goal := tilemap.Pt(0, 0), tilemap.Pt(4, 0)
	_, length, _ := m.FindPath(start, goal, m.PassableMask(), tilemap.FourConnected)
	fmt.Println("steps around the wall:", length)
	fmt.Println("reachable cells:", m.FloodFill(start, m.PassableMask(), tilemap.FourConnected).Len())

	journal.Undo()
	_, length, _ = m.FindPath(start, goal, m.PassableMask(), tilemap.FourConnected)
	fmt.Println("steps after undo:", length)
	// Output:
	// steps around the wall: 8
	// reachable cells: 13
	// steps after undo: 4
}
