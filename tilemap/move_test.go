package tilemap_test

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	. "tilery/tilemap" //nolint:revive,staticcheck // the tests use most of the package
)

// newCrowdedMap returns a small map with some walls, and a layer of it on which many cells have a named tile.
func newCrowdedMap(t *testing.T, r *rand.Rand) *Layer {
	m := newEmptyMap(t, Pt(2+r.IntN(5), 1+r.IntN(5)))
	layer := m.Layer([]string{Mob, Effect}[r.IntN(2)])
	for p := range IteratePoints(m.Bounds()) {
		m.Layer(Floor).SetTile(p, []ID{wall, grass}[min(r.IntN(10), 1)])
		if r.IntN(2) == 0 {
			layer.SetCell(p, Cell{Tile: []ID{guard, wall}[r.IntN(2)], Data: &Data{Name: strconv.Itoa(p.Y*10 + p.X)}})
		}
	}
	m.SetJournal(&Journal{})
	return layer
}

func readCells(layer *Layer) map[Point]Cell {
	cells := map[Point]Cell{}
	for p := range IteratePoints(layer.Map().Bounds()) {
		if layer.At(p) != Empty {
			cells[p] = layer.Cell(p)
		}
	}
	return cells
}

// resolveByReference blocks groups until nothing changes, and returns the cells that result.
func resolveByReference(layer *Layer, groups [][]CellMove) (isBlocked []bool, cells map[Point]Cell) {
	m, before := layer.Map(), readCells(layer)
	isBlocked = make([]bool, len(groups))
	canMove := func(move CellMove) bool {
		sourceCount, targetCount, isVacated := 0, 0, false
		for i, group := range groups {
			for _, other := range group {
				if other.From == move.From {
					sourceCount++
				}
				if other.To == move.To && layer.At(other.From) != Empty {
					targetCount++
				}
				isVacated = isVacated || other.From == move.To && !isBlocked[i]
			}
		}
		isWall := layer == m.Mobs() && m.Layer(Floor).At(move.To) == wall && move.From != move.To
		return layer.At(move.From) != Empty && m.Contains(move.To) && !isWall &&
			sourceCount == 1 && targetCount == 1 && (layer.At(move.To) == Empty || isVacated)
	}
	for range groups {
		for i, group := range groups {
			isBlocked[i] = len(group) == 0 || slices.ContainsFunc(group, func(move CellMove) bool { return !canMove(move) })
		}
	}
	cells = maps.Clone(before)
	var moves []CellMove
	for i, group := range groups {
		if !isBlocked[i] {
			moves = append(moves, group...)
		}
	}
	for _, move := range moves {
		delete(cells, move.From)
	}
	for _, move := range moves {
		cells[move.To] = before[move.From]
	}
	return isBlocked, cells
}

func TestMoveBatchMatchesReference(t *testing.T) {
	var batch MoveBatch
	movedCount := 0
	runWithSeeds(t, 10_000, func(r *rand.Rand) {
		layer := newCrowdedMap(t, r)
		m := layer.Map()
		batch.Reset(layer)
		var groups [][]CellMove
		for range r.IntN(12) {
			from, offset := Pt(r.IntN(m.Size().X+1), r.IntN(m.Size().Y)), Pt(r.IntN(3)-1, r.IntN(3)-1)
			if r.IntN(4) > 0 {
				batch.AddMove(CellMove{from, from.Add(offset)})
				groups = append(groups, []CellMove{{from, from.Add(offset)}})
				continue
			}
			piece := RegionOf(from, from.Add(Pt(1, 0)), from.Add(Pt(0, 1)))
			batch.AddPiece(piece, offset)
			var group []CellMove
			for p := range piece.Points() {
				if layer.At(p) != Empty {
					group = append(group, CellMove{p, p.Add(offset)})
				}
			}
			groups = append(groups, group)
		}
		before := readCells(layer)
		expectedBlocked, expectedCells := resolveByReference(layer, groups)
		movedCount += len(batch.ResolveMoves())
		batch.ApplyMoves()
		for i, expected := range expectedBlocked {
			if batch.IsBlocked(i) != expected {
				t.Errorf("group %d of %v: IsBlocked is %v", i, groups, !expected)
			}
		}
		if !maps.Equal(readCells(layer), expectedCells) {
			t.Errorf("after %v, the cells are %v, expected %v", groups, readCells(layer), expectedCells)
		}
		m.Journal().Undo()
		if !maps.Equal(readCells(layer), before) {
			t.Error("undo did not restore the cells")
		}
	})
	if movedCount < 1000 {
		t.Errorf("only %d tiles moved, so the test proves little", movedCount)
	}
}

func TestPushedPiecesMatchReference(t *testing.T) {
	runWithSeeds(t, 500, func(r *rand.Rand) {
		layer := newCrowdedMap(t, r)
		m := layer.Map()
		cells := SelectRegion(m.Bounds(), layer.MatchMask(Match{guard, wall}))
		pieces := slices.Collect(FourConnected.Neighbourhood().FindComponents(m, cells, layer))
		start, offset := Pt(r.IntN(m.Size().X), r.IntN(m.Size().Y)), Direction(r.IntN(8)).Step()
		expected := RegionOf(start).And(cells.Mask())
		for range pieces {
			for _, piece := range pieces {
				if piece.And(expected.Union(expected.Shift(offset, m.Bounds())).Mask()).Len() > 0 {
					expected = expected.Union(piece)
				}
			}
		}
		pushed, isPushed := layer.FindPushedPieces(RegionOf(start), offset, pieces)
		if !slices.Equal(slices.Collect(pushed.And(cells.Mask()).Points()), slices.Collect(expected.Points())) {
			t.Errorf("pushing %v by %v moves %d tiles, expected %d", start, offset, pushed.Len(), expected.Len())
		}
		for i, piece := range pieces {
			if isPushed[i] != (piece.And(expected.Mask()).Len() > 0) {
				t.Errorf("piece %d: isPushed is %v", i, isPushed[i])
			}
		}
	})
}
