package tilemap

import "slices"

// CellMove is the move of one tile, with its data, within its layer.
type CellMove struct{ From, To Point }

// MoveBatch moves several tiles of one layer at once. Its moves are in groups, and a group
// moves whole or not at all. A move is blocked if:
//
//   - its source has no tile, or its target is off the map;
//   - it moves a mob to a cell that would be impassable without its mob;
//   - another move has the same source or the same target; or
//   - its target has a tile that does not move away.
//
// Tiles can therefore follow each other, swap and rotate. The result does not depend on the
// order of the moves, and takes O(n log n) time for n moves. A batch can be reused after [MoveBatch.Reset].
type MoveBatch struct {
	layer     *Layer
	moves     []CellMove
	groupOf   []int32 // by move
	groups    []moveGroup
	bySource  cellTable // of the moves that have a tile
	byTarget  cellTable // of the moves that have a tile, and a target on the map
	worklist  []int32   // groups whose effect on other groups is not known yet
	unblocked []CellMove
	lifted    []Cell // parallel to unblocked
}

// moveGroup is a range of a batch's moves.
type moveGroup struct {
	start, end int32
	isBlocked  bool
}

// Reset removes all moves, and makes later ones apply to layer.
func (b *MoveBatch) Reset(layer *Layer) {
	b.layer = layer
	b.moves = b.moves[:0]
	b.groupOf = b.groupOf[:0]
	b.groups = b.groups[:0]
}

// AddMove adds a group of one move.
func (b *MoveBatch) AddMove(move CellMove) {
	b.beginGroup()
	b.extendGroup(move)
}

// AddPiece adds a group that moves each tile within piece by offset.
func (b *MoveBatch) AddPiece(piece *Region, offset Point) {
	b.beginGroup()
	for p := range piece.Points() {
		if b.layer.At(p) != Empty {
			b.extendGroup(CellMove{p, p.Add(offset)})
		}
	}
}

func (b *MoveBatch) beginGroup() {
	start := int32(len(b.moves))
	b.groups = append(b.groups, moveGroup{start: start, end: start})
}

func (b *MoveBatch) extendGroup(move CellMove) {
	last := len(b.groups) - 1
	b.moves = append(b.moves, move)
	b.groupOf = append(b.groupOf, int32(last))
	b.groups[last].end++
}

// Layer returns the layer whose tiles move.
func (b *MoveBatch) Layer() *Layer { return b.layer }

// GroupCount returns the number of groups, which are indexed in the order that they were added.
func (b *MoveBatch) GroupCount() int { return len(b.groups) }

// GroupMoves returns the moves of a group. The caller must not modify them.
func (b *MoveBatch) GroupMoves(groupIndex int) []CellMove {
	group := b.groups[groupIndex]
	return b.moves[group.start:group.end]
}

// IsBlocked reports whether [MoveBatch.ResolveMoves] has blocked a group. An empty group is blocked.
func (b *MoveBatch) IsBlocked(groupIndex int) bool { return b.groups[groupIndex].isBlocked }

// IsObstacle reports whether p is a cell of the map that blocks a group: it is impassable, or
// has a tile that stays and is not part of that group. It is valid between ResolveMoves and ApplyMoves.
func (b *MoveBatch) IsObstacle(groupIndex int, p Point) bool {
	if !b.layer.m.Contains(p) {
		return false
	}
	entries := b.bySource.findEntries(b.layer.m.cellIndex(p))
	if len(entries) != 1 {
		return b.layer.At(p) != Empty || b.isImpassable(p)
	}
	owner := int(entries[0].value())
	if owner == groupIndex {
		return false
	}
	ownMove := b.GroupMoves(owner)[0]
	return b.IsBlocked(owner) || ownMove.From == ownMove.To || b.isImpassable(p)
}

// ResolveMoves determines which groups are blocked, and returns the moves of the others in their
// order, except moves of a tile to its own cell. The result is valid until the next Reset.
func (b *MoveBatch) ResolveMoves() []CellMove {
	b.worklist = b.worklist[:0]
	b.indexMoves()
	b.blockDuplicates(b.bySource)
	b.blockDuplicates(b.byTarget)
	m := b.layer.m
	for i, move := range b.moves {
		if b.groups[b.groupOf[i]].isBlocked || move.From == move.To {
			continue
		}
		isOccupied := b.layer.At(move.To) != Empty && len(b.bySource.findEntries(m.cellIndex(move.To))) == 0
		if isOccupied || b.isImpassable(move.To) {
			b.blockGroup(b.groupOf[i])
		}
	}
	b.propagateBlocks()
	b.unblocked = b.unblocked[:0]
	for i, move := range b.moves {
		if !b.groups[b.groupOf[i]].isBlocked && move.From != move.To {
			b.unblocked = append(b.unblocked, move)
		}
	}
	return b.unblocked
}

// isImpassable reports whether the layer's tiles are mobs, and the other layers keep them out of p.
func (b *MoveBatch) isImpassable(p Point) bool {
	m := b.layer.m
	return b.layer == m.mobs && !m.isPassableWithout(m.mobs, p)
}

// indexMoves builds bySource and byTarget, and blocks the groups that are empty or have an invalid move.
func (b *MoveBatch) indexMoves() {
	m := b.layer.m
	b.bySource, b.byTarget = b.bySource[:0], b.byTarget[:0]
	for i, move := range b.moves {
		hasTile := b.layer.At(move.From) != Empty
		if hasTile {
			b.bySource = append(b.bySource, newCellEntry(m.cellIndex(move.From), b.groupOf[i]))
		}
		if hasTile && m.Contains(move.To) {
			b.byTarget = append(b.byTarget, newCellEntry(m.cellIndex(move.To), b.groupOf[i]))
		} else {
			b.blockGroup(b.groupOf[i])
		}
	}
	slices.Sort(b.bySource)
	slices.Sort(b.byTarget)
	for i, group := range b.groups {
		if group.start == group.end {
			b.blockGroup(int32(i))
		}
	}
}

func (b *MoveBatch) blockDuplicates(table cellTable) {
	for i := 1; i < len(table); i++ {
		if table[i].cellIndex() == table[i-1].cellIndex() {
			b.blockGroup(table[i-1].value())
			b.blockGroup(table[i].value())
		}
	}
}

func (b *MoveBatch) blockGroup(groupIndex int32) {
	if group := &b.groups[groupIndex]; !group.isBlocked {
		group.isBlocked = true
		b.worklist = append(b.worklist, groupIndex)
	}
}

// propagateBlocks blocks each group that moves onto a tile of a blocked group.
func (b *MoveBatch) propagateBlocks() {
	for i := 0; i < len(b.worklist) && len(b.worklist) < len(b.groups); i++ {
		for _, move := range b.GroupMoves(int(b.worklist[i])) {
			if b.layer.At(move.From) == Empty {
				continue
			}
			// Moves that share a target are blocked already.
			if entries := b.byTarget.findEntries(b.layer.m.cellIndex(move.From)); len(entries) == 1 {
				b.blockGroup(entries[0].value())
			}
		}
	}
}

// ApplyMoves makes the moves that [MoveBatch.ResolveMoves] returned.
func (b *MoveBatch) ApplyMoves() {
	b.lifted = b.lifted[:0]
	for _, move := range b.unblocked {
		b.lifted = append(b.lifted, b.layer.Cell(move.From))
	}
	for i, move := range b.unblocked {
		b.layer.SetCell(move.To, b.lifted[i])
		entries := b.byTarget.findEntries(b.layer.m.cellIndex(move.From))
		if len(entries) != 1 || b.groups[entries[0].value()].isBlocked { // no tile takes its place
			b.layer.SetCell(move.From, Cell{})
		}
	}
	clear(b.lifted)
}

// cellTable is a sorted multimap from cell indexes to small numbers.
type cellTable []cellEntry

// cellEntry packs a cell index above a value.
type cellEntry uint64

func newCellEntry(cellIndex, value int32) cellEntry {
	return cellEntry(cellIndex)<<32 | cellEntry(value)
}

func (e cellEntry) cellIndex() int32 { return int32(e >> 32) }
func (e cellEntry) value() int32     { return int32(e) }

// findEntries returns the entries for cellIndex, but no more than two.
func (t cellTable) findEntries(cellIndex int32) cellTable {
	start, _ := slices.BinarySearch(t, newCellEntry(cellIndex, 0))
	end := start
	for end < min(start+2, len(t)) && t[end].cellIndex() == cellIndex {
		end++
	}
	return t[start:end]
}

// FindPushedPieces returns the tiles of l that move if those within cells are pushed by offset.
// A piece moves if one of its tiles does, or if a moving tile would land on one of its
// tiles. isPushed says which of pieces move. The pieces must not overlap.
func (l *Layer) FindPushedPieces(cells *Region, offset Point, pieces []*Region) (pushed *Region, isPushed []bool) {
	owners := make(cellTable, 0, 32)
	for i, piece := range pieces {
		for p := range piece.Points() {
			if l.At(p) != Empty {
				owners = append(owners, newCellEntry(l.m.cellIndex(p), int32(i)))
			}
		}
	}
	slices.Sort(owners)
	isPushed = make([]bool, len(pieces))
	queue := append(make([]*Region, 0, 8), cells)
	frame := cells.frame
	pushOwner := func(p Point) {
		if l.At(p) == Empty {
			return
		}
		for _, entry := range owners.findEntries(l.m.cellIndex(p)) {
			if i := entry.value(); !isPushed[i] {
				isPushed[i] = true
				queue = append(queue, pieces[i])
				frame = frame.Union(pieces[i].frame)
			}
		}
	}
	for i := 0; i < len(queue); i++ {
		for p := range queue[i].Points() {
			if l.At(p) != Empty {
				pushOwner(p)
				pushOwner(p.Add(offset))
			}
		}
	}
	pushed = NewRegion(frame)
	for _, region := range queue {
		pushed.AddRegion(region)
	}
	return pushed, isPushed
}
