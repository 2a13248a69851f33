package script

import (
	lua "github.com/yuin/gopher-lua"

	"tilery/tilemap"
)

const (
	// maxBatchCells limits the cells of one call that moves several tiles.
	maxBatchCells = 1 << 20
	// batchStepsPerCell is the cost of resolving and applying the move of one tile.
	batchStepsPerCell = 16
)

func newPiecesSection() apiSection {
	const intro = "These functions move several tiles at once, each with its name, properties and scripts. " +
		"A tile is blocked as in `map.move`, except that it can enter a cell that another tile leaves in the same call. " +
		"Only the target is tested, and not the cells on the way. One call can move 1,048,576 cells.\n\n" +
		"Mobs fire triggers as in `map.move`: first every `on_exit`, then every `on_enter`, and then the `on_bump` of each blocking cell. " +
		"[The guide](lua.md#recipes) has complete examples."
	return apiSection{"Moving several tiles", intro, []apiEntry{{
		name: "map.move_tiles", params: "layer: Layer, moves: Move[]", returns: "count: integer, moved: boolean[]",
		doc: "Makes all of `moves` at once. Returns how many succeeded, and whether each did. " +
			"Moves that share a target or a source are all blocked, and so is a move onto a tile that stays. " +
			"Tiles can swap or rotate. The order of `moves` does not affect which succeed.",
		example: `local count, moved = map.move_tiles("mob", { { 1, 1, 4, 1 }, { 4, 2, 4, 1 } })
print(count, moved[1]) --> 0 false
print((map.move_tiles("mob", { { 1, 1, 4, 2 }, { 4, 2, 5, 2 } })), map.get("mob", 4, 2)) --> 2 player`,
		run: (*host).moveTiles,
	}, {
		name: "map.push_region", params: "layer: Layer, cells: Cells, dx: integer, dy: integer, pieces?: Region[]",
		returns: "moved: boolean, pieces: Region[]?",
		doc: "Moves the tiles of `layer` within `cells` by `dx`, `dy` as one rigid piece: all of them, or none. " +
			"Returns false if one is blocked, or if there is none.\n\n" +
			"With `pieces`, it also pushes each of those pieces that overlaps `cells` or is in the way, and those in their way. " +
			"It then also returns a new list of the pieces at their new cells, in the same order. The pieces must not overlap each other.",
		example: `print(map.push_region("mob", "@mob", 0, -1), map.push_region("mob", "@mob", 1, 0)) --> false true
local moved, pieces = map.push_region("mob", "player", 1, 0, map.find_components("@mob"))
print(moved, map.find(pieces[1])) --> true 3 1`,
		run: (*host).pushRigidPiece,
	}, {
		name: "map.move_regions", params: "layer: Layer, pieces: Region[], dx: integer, dy: integer", returns: "count: integer, pieces: Region[]",
		doc: "Moves each of `pieces` that is not blocked by `dx`, `dy`, all at once, as for one step of gravity. " +
			"A piece that rests on a blocked one is blocked too, and pieces that overlap block each other. " +
			"Returns how many moved, and a new list of the pieces at their new cells, in the same order.",
		example: `local count, pieces = map.move_regions("mob", map.find_components("@mob"), 0, -1)
print(count, map.find(pieces[2])) --> 1 4 1`,
		run: (*host).moveRegions,
	}}}
}

func (h *host) moveTiles() int {
	h.moveBatch.Reset(h.checkLayer(1))
	list, isTable := h.Argument(2).(*lua.LTable)
	if !isTable {
		h.raiseArgumentError(2, "a list of moves, such as { { 1, 1, 2, 1 } }")
	}
	moveCount := list.Len()
	h.chargeBatch(moveCount)
	for i := 1; i <= moveCount; i++ {
		var numbers [4]int
		if !readIntegerTuple(list.RawGetInt(i), numbers[:]) {
			h.raisef("moves[%d] must be { x, y, to_x, to_y }: %s", i, describeIntegerTuple(len(numbers)))
		}
		h.moveBatch.AddMove(tilemap.CellMove{From: tilemap.Pt(numbers[0], numbers[1]), To: tilemap.Pt(numbers[2], numbers[3])})
	}
	movedCount := h.applyBatch()
	results := h.L.CreateTable(moveCount, 0)
	for i := range moveCount {
		results.RawSetInt(i+1, lua.LBool(!h.moveBatch.IsBlocked(i)))
	}
	return h.pushInt(movedCount) + h.pushValues(results)
}

func (h *host) pushRigidPiece() int {
	layer, cells, offset := h.checkLayer(1), h.checkCells(2), tilemap.Pt(h.checkInt(3), h.checkInt(4))
	h.chargeBatch(cells.Len())
	var pieces []*tilemap.Region
	var isPushed []bool
	hasPieces := h.hasArgument(5)
	if hasPieces {
		pieces = h.checkPieces(5)
		cells, isPushed = layer.FindPushedPieces(cells, offset, pieces)
		h.ChargeSteps(countMaskWords(cells.Frame()))
	}
	h.moveBatch.Reset(layer)
	h.moveBatch.AddPiece(cells, offset)
	hasMoved := h.applyBatch() > 0
	h.pushBool(hasMoved)
	if !hasPieces {
		return 1
	}
	return 1 + h.pushMovedPieces(5, pieces, offset, func(i int) bool { return hasMoved && isPushed[i] })
}

func (h *host) moveRegions() int {
	layer, pieces, offset := h.checkLayer(1), h.checkPieces(2), tilemap.Pt(h.checkInt(3), h.checkInt(4))
	h.moveBatch.Reset(layer)
	for _, piece := range pieces {
		h.moveBatch.AddPiece(piece, offset)
	}
	return h.pushInt(h.applyBatch()) + h.pushMovedPieces(2, pieces, offset, func(i int) bool { return !h.moveBatch.IsBlocked(i) })
}

// checkPieces reads a list of Regions, and charges for moving them. The next call overwrites the result.
func (h *host) checkPieces(index int) []*tilemap.Region {
	list, isTable := h.Argument(index).(*lua.LTable)
	if !isTable {
		h.raiseArgumentError(index, "a list of Regions")
	}
	clear(h.pieceBuffer)
	h.pieceBuffer = h.pieceBuffer[:0]
	cellCount := 0
	for i := range list.Len() {
		piece := toRegion(list.RawGetInt(i + 1))
		if piece == nil {
			h.raisef("pieces[%d] must be a Region, not %s", i+1, describeValue(list.RawGetInt(i+1)))
		}
		h.ChargeSteps(2 + countMaskWords(piece.Frame()))
		h.pieceBuffer = append(h.pieceBuffer, piece)
		cellCount = min(cellCount+piece.Len(), maxCoordinate)
	}
	h.chargeBatch(cellCount)
	return h.pieceBuffer
}

// chargeBatch charges for moving cellCount cells, and raises an error if they are too many.
func (h *host) chargeBatch(cellCount int) {
	if cellCount > maxBatchCells {
		h.raisef("one call can move at most %d cells, not %d", maxBatchCells, cellCount)
	}
	h.ChargeSteps(8 + batchStepsPerCell*cellCount)
}

// applyBatch applies h.moveBatch, and returns the number of its groups that were not blocked.
func (h *host) applyBatch() (movedCount int) {
	h.checkMapWrite()
	h.turn.MoveTiles(&h.moveBatch)
	for i := range h.moveBatch.GroupCount() {
		if !h.moveBatch.IsBlocked(i) {
			movedCount++
		}
	}
	return movedCount
}

// pushMovedPieces pushes a copy of the list at index, whose items are pieces. Those for which
// hasMoved is true are shifted by offset.
func (h *host) pushMovedPieces(index int, pieces []*tilemap.Region, offset tilemap.Point, hasMoved func(int) bool) int {
	original, shifted := h.L.CheckTable(index), h.L.CreateTable(len(pieces), 0)
	h.pushValues(shifted) // before it is filled, so that the sandbox counts its memory
	for i, piece := range pieces {
		value := original.RawGetInt(i + 1)
		if hasMoved(i) {
			value = h.newRegionValue(piece.Shift(offset, h.turn.Map().Bounds()))
		}
		shifted.RawSetInt(i+1, value)
	}
	return 1
}
