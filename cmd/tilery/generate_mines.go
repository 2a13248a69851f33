package main

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"

	"tilery/game/mines"
	"tilery/tilemap"
	"tilery/tilemap/gen"
)

// newMinesGenerator returns the declaration of the generator "mines".
func newMinesGenerator() gen.Generator {
	return gen.Generator{Name: "mines", Help: "A Minesweeper board with its start", Params: []tilemap.Field{
		{Name: "mines", Type: tilemap.TypeInt, Default: 10.0, Min: new(0.0), Max: new(float64(tilemap.MaxCells)), Help: "The number of mines"},
		{Name: "no_guess", Type: tilemap.TypeBool, Default: true, Help: "The board must need no guessing"},
	}}
}

// generateMines returns the board at index of --count: as a line of text, or as a map file if there is an output path.
func (o *generateOptions) generateMines(index int, random *rand.Rand) ([]byte, error) {
	start, mineCells, err := o.layMines(random)
	if err != nil {
		return nil, err
	}
	if o.out == "" {
		return formatBoardLine(o.size.Point, start, mineCells), nil
	}
	info := tilemap.Info{Rules: "minesweeper", Tileset: "minesweeper"}
	// With their default params, the rules would lay mines on an empty board, and check would report a guess.
	if mineCells.Len() == 0 || o.paramValues["no_guess"] == false {
		info.Params = o.paramValues
	}
	return o.encodeMap(index, info, func(m *tilemap.Map) error {
		paintMinesBoard(m, start, mineCells)
		return nil
	})
}

// paintMinesBoard paints mineCells on m, and opens the cells that a click on start reveals.
func paintMinesBoard(m *tilemap.Map, start tilemap.Point, mineCells *tilemap.Region) {
	findTileID := func(name string) tilemap.ID {
		id, _ := m.Tileset().FindID(name) // the built-in tileset has every tile used here
		return id
	}
	zeroCells := mineCells.Grow(tilemap.EightConnected, m.Bounds()).Mask().Not()
	opening := m.FloodFill(start, zeroCells, tilemap.EightConnected)
	floor := m.Layer(tilemap.Floor)
	floor.FillRegion(tilemap.SelectRegion(m.Bounds(), tilemap.AllCells), findTileID("closed"))
	floor.FillRegion(opening.Grow(tilemap.EightConnected, m.Bounds()), findTileID("open"))
	floor.SetTile(start, findTileID("open"))
	m.Mobs().FillRegion(mineCells, findTileID("mine"))
}

// layMines picks a safe start cell, and lays the mines around it.
func (o *generateOptions) layMines(random *rand.Rand) (start tilemap.Point, mineCells *tilemap.Region, err error) {
	request := mines.LayoutRequest{
		Cells:     tilemap.SelectRegion(tilemap.Rect{Max: o.size.Point}, tilemap.AllCells),
		First:     tilemap.Pt(random.IntN(o.size.X), random.IntN(o.size.Y)),
		MineCount: int(o.paramValues["mines"].(float64)),
	}
	const safeAreaCellCount = 3 * 3
	if request.MineCount > request.Cells.Len()-safeAreaCellCount {
		request.First = tilemap.Point{} // a corner has the fewest neighbours to keep safe
	}
	var layout mines.Layout
	noGuess := o.paramValues["no_guess"].(bool)
	if noGuess {
		layout, err = request.LayWithoutGuesses(random, mines.WorkBudget(request.Cells))
	} else {
		layout, err = request.LayAtRandom(random)
	}
	switch {
	case err != nil:
		err = usageError{err}
	case noGuess && !layout.Proved:
		err = errors.New("found no such board that needs no guessing; try another number of mines, or --param no_guess=false")
	}
	return request.First, layout.Mines, err
}

// formatBoardLine returns start as "x,y", a space, and the rows joined by "/", with "*" for a mine.
func formatBoardLine(size, start tilemap.Point, mineCells *tilemap.Region) []byte {
	emptyRow := append(bytes.Repeat([]byte("."), size.X), '/')
	rows := bytes.Repeat(emptyRow, size.Y)
	for at := range mineCells.Points() {
		rows[at.Y*len(emptyRow)+at.X] = '*'
	}
	return fmt.Appendf(nil, "%d,%d %s\n", start.X, start.Y, rows[:len(rows)-1])
}
