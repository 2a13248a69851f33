package sokoban

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"tilery/internal/diag"
	"tilery/tilemap"
	"tilery/tilemap/convert/exchange"
)

// Write returns pack as one collection that is valid both as XSB and as SOK.
func Write(job *exchange.Job, pack *exchange.Pack) ([]byte, error) {
	var output bytes.Buffer
	fileComments := exchange.GetMetadata(pack.Levels[0].Map.Info().Foreign, gameName).Text(fileCommentsKey)
	for line := range strings.Lines(diag.SanitizeText(fileComments)) {
		fmt.Fprintln(&output, "::"+strings.TrimPrefix(strings.TrimSuffix(line, "\n"), "::"))
	}
	writeProperty(&output, "Collection", pack.Name)
	writeProperty(&output, "Author", pack.Author)
	for line := range strings.Lines(diag.SanitizeText(pack.Credits)) {
		fmt.Fprintln(&output, strings.TrimSpace("; "+line))
	}
	for i, level := range pack.Levels {
		if err := writePuzzle(&output, job, level, i+1); err != nil {
			return nil, err
		}
	}
	return output.Bytes(), nil
}

func writePuzzle(output *bytes.Buffer, job *exchange.Job, level exchange.Level, levelNumber int) error {
	info := level.Map.Info()
	foreign := exchange.GetMetadata(info.Foreign, gameName)
	rows, err := formatBoard(job, level.Map, cmp.Or(info.Name, level.File))
	if err != nil {
		return err
	}
	heading := cmp.Or(diag.SanitizeLine(foreign.Text(headingKey)), strconv.Itoa(levelNumber))
	fmt.Fprintf(output, "\n; %s\n\n%s\n", heading, strings.Join(rows, "\n"))
	writeProperty(output, "Title", info.Name)
	writeProperty(output, "Author", info.Author)
	notes := strings.TrimSpace(diag.SanitizeText(foreign.Text(notesKey) + "\n" + info.Credits))
	for line := range strings.Lines(notes) {
		line = strings.TrimRight(line, " \t\n")
		if isBoardLine(line) {
			line = "; " + line
		}
		fmt.Fprintln(output, line)
	}
	return nil
}

// writeProperty writes nothing if value is empty.
func writeProperty(output *bytes.Buffer, key, value string) {
	if value != "" {
		fmt.Fprintf(output, "%s: %s\n", key, diag.SanitizeLine(value))
	}
}

// formatBoard returns the rows of m. levelName is used in errors.
func formatBoard(job *exchange.Job, m *tilemap.Map, levelName string) ([]string, error) {
	job.WarnAboutLostData(m, "Sokoban text")
	player, _ := m.Tileset().Lookup("player")
	box, _ := m.Tileset().Lookup("box")
	goal, _ := m.Tileset().Lookup("goal")
	if m.Mobs().CountTiles(player) != 1 || m.Mobs().CountTiles(box) == 0 {
		return nil, job.Errorf(0, "%q is not a Sokoban puzzle, which needs one `player` mob and at least one `box` mob", levelName)
	}
	for id, tile := range m.Tileset().All() {
		isStandard := slices.Contains([]string{"floor", "wall", "player", "box", "goal"}, tile.Name)
		if !isStandard && m.CountTiles(tilemap.Match{id}) > 0 {
			job.Warnf("Sokoban text has no tile %q, so its cells are written as the standard tile that behaves like it", tile.Name)
		}
	}
	// The format cannot mark a cell as having no floor, so walls are added wherever
	// the player could step off the floor, including one cell outside the map.
	start, _ := m.Mobs().FindFirst(player)
	reachable := m.FloodFill(start, m.PassableMask(), tilemap.FourConnected)
	firstColumn := -1
	if reachable.Bounds().Min.X > 0 {
		firstColumn = 0
	}
	var rows []string
	for y := -1; y <= m.Size().Y; y++ {
		var row []byte
		for x := firstColumn; x <= m.Size().X; x++ {
			position := tilemap.Pt(x, y)
			symbol, symbolOnGoal := byte(' '), byte('.')
			switch mob := m.Mobs().At(position); {
			case player.Has(mob):
				symbol, symbolOnGoal = '@', '+'
			case box.Has(mob):
				symbol, symbolOnGoal = '$', '*'
			case m.IsFree(position):
			case m.Layer(tilemap.Floor).At(position) != tilemap.Empty || isAdjacent(reachable, position):
				symbol, symbolOnGoal = wallSymbol, wallSymbol
			}
			if m.HasMatchAt(position, goal) {
				symbol = symbolOnGoal
			}
			row = append(row, symbol)
		}
		// A blank line would end the board, so an empty row is written as one floor symbol.
		rows = append(rows, cmp.Or(strings.TrimRight(string(row), " "), "-"))
	}
	for rows[0] == "-" {
		rows = rows[1:]
	}
	for rows[len(rows)-1] == "-" {
		rows = rows[:len(rows)-1]
	}
	return rows, nil
}

// isAdjacent reports whether an orthogonal neighbour of position is in region.
func isAdjacent(region *tilemap.Region, position tilemap.Point) bool {
	for neighbour := range tilemap.FourConnected.Neighbours(position, region.Bounds()) {
		if region.Has(neighbour) {
			return true
		}
	}
	return false
}
