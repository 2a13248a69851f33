package sokoban

import (
	"errors"
	"strings"

	"tilery/tilemap"
	"tilery/tilemap/convert/exchange"
)

// The symbols of a board. SOK adds the letters, and - and _ for floor.
const (
	wallSymbol       = '#'
	playerSymbols    = "@+pP"
	boxSymbols       = "$*bB"
	goalSymbols      = ".*+BP"
	floorSymbols     = " -_"
	boardSymbols     = "#." + playerSymbols + boxSymbols + floorSymbols
	runLengthSymbols = "0123456789()|"
)

var errBoardTooLarge = errors.New("the board is too large: a map can have 4096 by 4096 cells")

// expandRunLengths decodes line to at most maxLength bytes: 3# is ###, and 2(#-) is #-#-.
func expandRunLengths(line string, maxLength int) (string, error) {
	type group struct{ start, repeatCount int }
	var expanded []byte
	var openGroups []group
	count := 0
	for _, symbol := range []byte(line) {
		if symbol >= '0' && symbol <= '9' {
			count = min(count*10+int(symbol-'0'), tilemap.MaxCells+1)
			continue
		}
		current := group{len(expanded), max(count, 1)}
		count = 0
		switch {
		case symbol == '(':
			openGroups = append(openGroups, current)
			continue
		case symbol != ')':
			expanded = append(expanded, symbol)
		case len(openGroups) == 0:
			return "", errors.New("a row of this board has a ) with no ( before it")
		default:
			current = openGroups[len(openGroups)-1]
			openGroups = openGroups[:len(openGroups)-1]
		}
		repeated := expanded[current.start:]
		if len(expanded)+len(repeated)*(current.repeatCount-1) > maxLength {
			return "", errBoardTooLarge
		}
		for i := 1; i < current.repeatCount && len(repeated) > 0; i++ {
			expanded = append(expanded, repeated...)
		}
	}
	if len(openGroups) > 0 {
		return "", errors.New("a row of this board has a ( with no ) after it")
	}
	return string(expanded), nil
}

// expandRows decodes boardLines, in which | separates rows, and trims trailing floor.
func expandRows(boardLines []string) (rows []string, err error) {
	remainingCells := tilemap.MaxCells
	for _, line := range boardLines {
		expanded, err := expandRunLengths(line, remainingCells)
		if err != nil {
			return nil, err
		}
		expanded = strings.TrimSuffix(expanded, "|")
		remainingCells -= len(expanded)
		for row := range strings.SplitSeq(expanded, "|") {
			rows = append(rows, strings.TrimRight(row, floorSymbols))
		}
	}
	return rows, nil
}

// countSymbols returns how many cells of rows have one of symbols.
func countSymbols(rows []string, symbols string) (count int) {
	for _, row := range rows {
		for _, symbol := range symbols {
			count += strings.Count(row, string(symbol))
		}
	}
	return count
}

func measureRows(rows []string) tilemap.Point {
	size := tilemap.Pt(0, len(rows))
	for _, row := range rows {
		size.X = max(size.X, len(row))
	}
	return size
}

// buildMap returns the map of rows, with the name, author and foreign data of info.
func buildMap(job *exchange.Job, rows []string, info tilemap.Info) (*tilemap.Map, error) {
	builder, err := job.NewBuilder(measureRows(rows), gameName, gameName)
	if err != nil {
		return nil, err
	}
	builder.Info.Name, builder.Info.Author, builder.Info.Foreign = info.Name, info.Author, info.Foreign
	floorID, wallID, playerID := builder.TileID("floor"), builder.TileID("wall"), builder.TileID("player")
	floorLayer, doodadLayer, mobLayer := builder.EnsureLayer(tilemap.Floor), builder.EnsureLayer(tilemap.Doodad), builder.EnsureLayer(tilemap.Mob)
	for y, row := range rows {
		for x, symbol := range row {
			position := tilemap.Pt(x, y)
			switch {
			case strings.ContainsRune(floorSymbols, symbol):
				continue // fillInteriorFloor decides whether the cell is inside the walls
			case symbol == wallSymbol:
				floorLayer.Set(position, wallID)
				continue
			case strings.ContainsRune(playerSymbols, symbol):
				mobLayer.Set(position, playerID)
			case strings.ContainsRune(boxSymbols, symbol):
				mobLayer.Set(position, builder.TileID("box"))
			}
			floorLayer.Set(position, floorID)
			if strings.ContainsRune(goalSymbols, symbol) {
				doodadLayer.Set(position, builder.TileID("goal"))
			}
		}
	}
	m, err := builder.BuildMap()
	if err != nil {
		return nil, err
	}
	fillInteriorFloor(m, floorID, wallID, playerID)
	return m, nil
}

// fillInteriorFloor puts floor in the cells that walls enclose or the player can reach.
func fillInteriorFloor(m *tilemap.Map, floorID, wallID, playerID tilemap.ID) {
	layer := m.Layer(tilemap.Floor)
	empty := layer.MatchMask(tilemap.NewMatch(tilemap.Empty))
	exterior := tilemap.NewRegion(m.Bounds())
	for position := range empty.Points(m.Bounds()) {
		if isOnEdge(m, position) && !exterior.Has(position) {
			exterior.AddRegion(m.FloodFill(position, empty, tilemap.FourConnected))
		}
	}
	layer.FillRegion(tilemap.SelectRegion(m.Bounds(), empty.AndNot(exterior.Mask())), floorID)
	if start, found := m.Mobs().FindFirst(tilemap.NewMatch(playerID)); found {
		layer.FillRegion(m.FloodFill(start, layer.MatchMask(tilemap.NewMatch(wallID)).Not(), tilemap.FourConnected), floorID)
	}
}

func isOnEdge(m *tilemap.Map, position tilemap.Point) bool { return !position.In(m.Bounds().Inset(1)) }

// findWallGap returns the last edge cell of m, in row order, that the player can reach.
// A box on a goal counts as a wall, because some authors build the boundary from them.
func findWallGap(m *tilemap.Map) (gap tilemap.Point, found bool) {
	player, _ := m.Tileset().Lookup("player")
	box, _ := m.Tileset().Lookup("box")
	goal, _ := m.Tileset().Lookup("goal")
	start, _ := m.Mobs().FindFirst(player)
	boxesOnGoals := m.Mobs().MatchMask(box).And(m.Layer(tilemap.Doodad).MatchMask(goal))
	for position := range m.FloodFill(start, m.PassableMask().AndNot(boxesOnGoals), tilemap.FourConnected).Points() {
		if isOnEdge(m, position) {
			gap, found = position, true
		}
	}
	return gap, found
}
