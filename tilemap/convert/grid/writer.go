package grid

import (
	"slices"

	"tilery/tilemap"
	"tilery/tilemap/convert/exchange"
)

// resolveSymbols returns a symbol for each tile name that job.Legend gives one, or that m was
// imported with in the format formatKey. The name "" is an empty cell.
func resolveSymbols(job *exchange.Job, m *tilemap.Map, formatKey string) (map[string]string, error) {
	legend, err := parseLegend(job.Legend)
	if err != nil {
		return nil, err
	}
	symbols := map[string]string{}
	for symbol, value := range exchange.GetMetadata(m.Info().Foreign, formatKey) {
		name, isName := value.(string)
		isRedefined := slices.ContainsFunc(legend, func(entry legendEntry) bool { return entry.symbol == symbol })
		// Of several symbols for one tile, the lowest wins, so that the output is deterministic.
		current, hasSymbol := symbols[name]
		if isName && !isRedefined && (!hasSymbol || symbol < current) {
			symbols[name] = symbol
		}
	}
	for _, entry := range legend {
		symbols[entry.topTileName()] = entry.symbol
	}
	return symbols, nil
}

// flattenLayers returns the tiles of job.Layer or, if that is "", the top tile of each cell,
// in row order. The top tiles omit a player that is still where the import of a grid added it.
// formatTitle names the format in warnings.
func flattenLayers(job *exchange.Job, m *tilemap.Map, formatTitle string) ([]tilemap.ID, error) {
	layers := m.Layers()
	if job.Layer != "" {
		layer, err := m.FindLayer(job.Layer)
		if err != nil {
			return nil, job.Errorf(0, "%v", err)
		}
		layers = []*tilemap.Layer{layer}
	}
	job.WarnAboutLostData(m, formatTitle)
	floorID, _ := m.Tileset().FindID("floor") // an import restores it, so covering it loses nothing
	playerID, _ := m.Tileset().FindID("player")
	width := m.Size().X
	topTiles := make([]tilemap.ID, width*m.Size().Y)
	coveredCount := 0
	for _, layer := range layers {
		for start, ids := range layer.AllSpans() {
			for offset, id := range ids {
				x, y := start.X+offset, start.Y
				if id == tilemap.Empty || id == playerID && job.Layer == "" && isAddedPlayerAt(m, tilemap.Pt(x, y)) {
					continue
				}
				top := &topTiles[y*width+x]
				if *top != tilemap.Empty && *top != floorID {
					coveredCount++
				}
				*top = id
			}
		}
	}
	if coveredCount > 0 {
		job.Warnf("%s has one tile per cell, so the tiles under others are left out (%d of them); --layer writes one layer", formatTitle, coveredCount)
	}
	return topTiles, nil
}

// isAddedPlayerAt reports whether the import of m added a player at position.
func isAddedPlayerAt(m *tilemap.Map, position tilemap.Point) bool {
	added := exchange.GetMetadata(m.Info().Foreign, addedPlayerKey)
	return added != nil && position == tilemap.Pt(added.Int("x"), added.Int("y"))
}
