package exchange

import (
	"regexp"

	"tilery/tilemap"
)

const playerTileName = "player"

var (
	startNamePattern = regexp.MustCompile(`(?i)^(player|hero|start|spawn)([ _-]?(start|spawn|point|1))*$`)
	solidNamePattern = regexp.MustCompile(`(?i)^(collisions?|collides?|colliders?|solids?|obstacles?)$`)
)

// IsStartName reports whether name conventionally marks the player's start position.
func IsStartName(name string) bool { return startNamePattern.MatchString(name) }

// IsSolidName reports whether name conventionally marks something that blocks movement.
func IsSolidName(name string) bool { return solidNamePattern.MatchString(name) }

// NewAddedMarker returns the `foreign:` value that marks a tile, layer or cell as added
// by an import from format, so that an export to format can omit it.
func NewAddedMarker(format string) any { return Record{"added": true}.ToForeign(format) }

// IsAdded reports whether foreign has the marker that [NewAddedMarker] returns for format.
func IsAdded(foreign any, format string) bool { return GetMetadata(foreign, format).Bool("added") }

// IsAddedPlayer reports whether the cell at position holds a player that an import from
// format added, and that has no name, properties or scripts.
func IsAddedPlayer(layer *tilemap.Layer, position tilemap.Point, format string) bool {
	data := layer.Data(position)
	return data != nil && IsAdded(data.Foreign, format) && layer.Tile(position).Name == playerTileName && !HasCellData(data)
}

// AddPlayer puts a player, with the cell data given, on the mob layer of m. It does nothing
// if m has a player or its tileset has no player tile. The position is the first free
// cell in starts; otherwise a free cell near starts[0], or near the center if starts is empty.
func (j *Job) AddPlayer(m *tilemap.Map, starts []tilemap.Point, data *tilemap.Data) {
	playerTiles, _ := m.Tileset().Lookup(playerTileName)
	playerID, err := m.Tileset().FindID(playerTileName)
	if err != nil || m.Mobs().CountTiles(playerTiles) > 0 {
		return
	}
	position, found := findStart(m, starts)
	if !found {
		position, found = findCellWithoutMob(m)
		if !found {
			j.Warnf("%s has a mob in every cell, so no player is added", m.Info().Name)
			return
		}
		j.Warnf("%s has no free cell, so the player starts on an impassable one", m.Info().Name)
	}
	m.Mobs().SetCell(position, tilemap.Cell{Tile: playerID, Data: data})
}

func findStart(m *tilemap.Map, starts []tilemap.Point) (tilemap.Point, bool) {
	for _, start := range starts {
		if m.IsFree(start) {
			return start, true
		}
	}
	if len(starts) > 0 {
		return findOpenCell(m, starts[0])
	}
	return findOpenCell(m, m.Size().Div(2))
}

// findOpenCell searches windows of doubling radius around center for a free cell whose
// connected region is large enough. Failing that, it returns the cell with the largest region.
func findOpenCell(m *tilemap.Map, center tilemap.Point) (best tilemap.Point, found bool) {
	const sufficientRegionSize, maxCandidatesPerWindow = 200, 50
	passable := m.PassableMask()
	bestRegionSize := 0
	for radius := 1; ; radius *= 2 {
		window := tilemap.RectOf(center, center).Inset(-radius).Intersect(m.Bounds())
		candidateCount := 0
		for position := range passable.Points(window) {
			if !m.IsFree(position) {
				continue
			}
			regionSize := m.FloodFill(position, passable, tilemap.FourConnected).Len()
			if regionSize > bestRegionSize {
				best, bestRegionSize = position, regionSize
			}
			candidateCount++
			if bestRegionSize >= sufficientRegionSize || candidateCount == maxCandidatesPerWindow {
				break
			}
		}
		if bestRegionSize >= sufficientRegionSize || window == m.Bounds() {
			return best, bestRegionSize > 0
		}
	}
}

func findCellWithoutMob(m *tilemap.Map) (tilemap.Point, bool) {
	for position := range m.Mobs().MatchMask(tilemap.NewMatch(tilemap.Empty)).Points(m.Bounds()) {
		return position, true
	}
	return tilemap.Point{}, false
}
