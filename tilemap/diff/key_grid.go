package diff

import (
	"github.com/zeebo/xxh3"

	"tilery/tilemap"
)

// keyGrid has a hash of each cell of a map, in row order.
type keyGrid struct {
	size tilemap.Point
	keys []uint32
}

// newKeyGrid hashes the tile names and the cell names of m, on the layers that otherMap also has.
func newKeyGrid(m, otherMap *tilemap.Map) keyGrid {
	grid := keyGrid{m.Size(), make([]uint32, m.Size().X*m.Size().Y)}
	for _, layerName := range listLayerNames(m) {
		layer := m.LayerOrOverrides(layerName)
		if layer.IsEmpty() || otherMap.LayerOrOverrides(layerName) == nil {
			continue
		}
		seed := xxh3.HashString(layerName)
		tileKeys := make([]uint32, layer.Tileset().Len()+1)
		for id, tile := range layer.Tileset().All() {
			tileKeys[id] = uint32(xxh3.HashStringSeed(tile.Name, seed))
		}
		for start, ids := range layer.AllSpans() {
			keys := grid.getRow(start.Y)[start.X:]
			for offset, id := range ids {
				keys[offset] += tileKeys[id]
			}
		}
		for position, data := range layer.AllData() {
			if data.Name != "" {
				grid.getRow(position.Y)[position.X] += uint32(xxh3.HashStringSeed(data.Name, ^seed))
			}
		}
	}
	return grid
}

func (g keyGrid) getRow(y int) []uint32 { return g.keys[y*g.size.X:][:g.size.X] }

func (g keyGrid) buildTranspose() keyGrid {
	transposed := keyGrid{tilemap.Pt(g.size.Y, g.size.X), make([]uint32, len(g.keys))}
	for y := range g.size.Y {
		for x, key := range g.getRow(y) {
			transposed.keys[x*g.size.Y+y] = key
		}
	}
	return transposed
}

// selectColumns returns the rows, each with only the cells at columnIndexes.
func (g keyGrid) selectColumns(columnIndexes []int) [][]uint32 {
	rows, keys := make([][]uint32, g.size.Y), make([]uint32, 0, g.size.Y*len(columnIndexes))
	for y := range rows {
		row := g.getRow(y)
		for _, x := range columnIndexes {
			keys = append(keys, row[x])
		}
		rows[y] = keys[y*len(columnIndexes):]
	}
	return rows
}

// maxSampleCount is about the most cells of a grid that are entered in a Go map.
const maxSampleCount = 1 << 14

// findMostCommonKey returns the most common key in a sample of the cells.
func (g keyGrid) findMostCommonKey() (mostCommon uint32) {
	counts := map[uint32]int{}
	for i := 0; i < len(g.keys); i += len(g.keys)/maxSampleCount | 1 {
		key := g.keys[i]
		counts[key]++
		if counts[key] > counts[mostCommon] {
			mostCommon = key
		}
	}
	return mostCommon
}

// findCommonOffset returns the most common non-zero offset between the two positions of a square of
// cells that occurs once in each grid, or zero if there is no such square.
func findCommonOffset(oldGrid, newGrid keyGrid) (mostCommon tilemap.Point) {
	const maxSide = 8
	shortestSide := min(oldGrid.size.X, oldGrid.size.Y, newGrid.size.X, newGrid.size.Y)
	side := min(shortestSide/6+2, shortestSide, maxSide)
	maxHash := ^uint64(0) / uint64(max(len(oldGrid.keys), len(newGrid.keys))/maxSampleCount+1)
	newPositions := newGrid.indexSquares(side, maxHash)
	counts := map[tilemap.Point]int{}
	for hash, oldPosition := range oldGrid.indexSquares(side, maxHash) {
		if newPosition, found := newPositions[hash]; found && newPosition.X >= 0 && oldPosition.X >= 0 {
			counts[newPosition.Sub(oldPosition)]++
		}
	}
	delete(counts, tilemap.Point{})
	for offset, count := range counts {
		if count > counts[mostCommon] || count == counts[mostCommon] && tilemap.CompareRowOrder(offset, mostCommon) < 0 {
			mostCommon = offset
		}
	}
	return mostCommon
}

// indexSquares returns the position of each square of that side, by its hash, if that is at most maxHash.
// The position of a square that occurs more than once is negative.
func (g keyGrid) indexSquares(side int, maxHash uint64) map[uint64]tilemap.Point {
	const rowFactor, columnFactor = 0x9e3779b97f4a7c15, 0xc2b2ae3d27d4eb4f // any large odd numbers
	rowPower, columnPower := uint64(1), uint64(1)
	for range side {
		rowPower, columnPower = rowPower*rowFactor, columnPower*columnFactor
	}
	positions := map[uint64]tilemap.Point{}
	columnHashes := make([]uint64, g.size.X) // rolling hashes of the last side rows
	for y := range g.size.Y {
		hash := uint64(0)
		for x, key := range g.getRow(y) {
			columnHashes[x] = columnHashes[x]*rowFactor + uint64(key)
			if y >= side {
				columnHashes[x] -= rowPower * uint64(g.keys[(y-side)*g.size.X+x])
			}
			hash = hash*columnFactor + columnHashes[x]
			if x >= side {
				hash -= columnPower * columnHashes[x-side]
			}
			if hash > maxHash || x < side-1 || y < side-1 {
				continue
			}
			if _, isRepeated := positions[hash]; isRepeated {
				positions[hash] = tilemap.Pt(-1, -1)
			} else {
				positions[hash] = tilemap.Pt(x, y)
			}
		}
	}
	return positions
}
