package script

import (
	"math"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"tilery/internal/assignment"
	"tilery/script/sandbox"
	"tilery/tilemap"
)

// maxMatchingGrids keeps the time of one match, which can be cubic, to a few milliseconds.
const maxMatchingGrids = 128

func newMatchingSection() apiSection {
	const intro = "These functions help to write the `estimate` of [`rules.solver`](#rulessolver), " +
		"for a game in which each piece must reach a target of its own."
	return apiSection{"Matching pieces to targets", intro, []apiEntry{{
		name: "map.new_grid", params: "regions: Region[]", returns: "grid: Grid",
		doc: "Returns a Grid in which the cells of the first region have the value 0, those of the second 1, and so on. " +
			"A cell that is in several regions has the lowest value, and any other cell has none.",
		example: `local player = map.where("player")
print(map.new_grid({ player, player:grow() }):get(2, 2)) --> 1`,
		run: (*host).newRankGrid,
	}, {
		name: "map.new_matching", params: "grids: Grid[]", returns: "matching: Matching",
		doc:     "Returns a Matching for up to 128 targets. Each of `grids` gives the cost of reaching one target from each cell.",
		example: `print(map.new_matching({ map.distances("key") }):cost("key")) --> 0`,
		run:     (*host).newMatching,
	}, {
		name: "Matching:cost", params: "what: Cells", returns: "cost: number",
		doc: "Gives each cell of `what` a target of its own, and returns the least possible sum of the costs. " +
			"It returns `math.huge` if there is no way to do so. It is fastest if few cells have changed since the last call.",
		example: `local matching = map.new_matching({ map.distances("player"), map.distances("monster") })
print(matching:cost(map.rect(1, 1, 2, 1)), matching:cost("grass") == math.huge) --> 3 true`,
		run: (*host).computeMatchingCost,
	}}}
}

// rankGrid is the result of map.new_grid.
type rankGrid struct {
	frame tilemap.Rect
	ranks []int32 // in row order; each is a value plus 1, or 0 for none
}

func (g *rankGrid) MemoryBytes() int { return 4 * len(g.ranks) }

func (g *rankGrid) getIndex(point tilemap.Point) int {
	return (point.Y-g.frame.Min.Y)*g.frame.Dx() + point.X - g.frame.Min.X
}

func (g *rankGrid) getValue(point tilemap.Point) (float64, bool) {
	if !point.In(g.frame) {
		return 0, false
	}
	rank := g.ranks[g.getIndex(point)]
	return float64(rank - 1), rank > 0
}

func (g *rankGrid) selectRange(h *host, low, high float64) *tilemap.Region {
	h.ChargeSteps(len(g.ranks))
	return tilemap.SelectRegion(g.frame, tilemap.NewMask(g.frame, func(point tilemap.Point) bool {
		value, hasValue := g.getValue(point)
		return hasValue && low <= value && value <= high
	}))
}

// checkUserDataList returns the Go values of the list at index, whose items must be of className.
func (h *host) checkUserDataList[T any](index int, className string) []T {
	list, isTable := h.L.Get(index).(*lua.LTable)
	if !isTable {
		h.raiseArgumentError(index, "a list of "+className+"s")
	}
	h.ChargeSteps(list.Len())
	values := make([]T, list.Len())
	for i := range values {
		var hasType bool
		if userData, isUserData := list.RawGetInt(i + 1).(*lua.LUserData); isUserData {
			values[i], hasType = userData.Value.(T)
		}
		if !hasType {
			h.raisef("item %d of the list must be a %s, not %s", i+1, className, describeValue(list.RawGetInt(i+1)))
		}
	}
	return values
}

func (h *host) newRankGrid() int {
	regions := h.checkUserDataList[regionValue](1, "Region")
	grid := &rankGrid{}
	for _, region := range regions {
		grid.frame = grid.frame.Union(region.Frame())
	}
	grid.frame = grid.frame.Intersect(h.turn.Map().Bounds())
	h.ChargeSteps(grid.frame.Dx() * grid.frame.Dy() / 2)
	grid.ranks = make([]int32, grid.frame.Dx()*grid.frame.Dy())
	for i, region := range slices.Backward(regions) {
		h.ChargeSteps(countMaskWords(region.Frame()) + region.Len())
		for point := range region.Points() {
			if point.In(grid.frame) {
				grid.ranks[grid.getIndex(point)] = int32(i + 1)
			}
		}
	}
	return h.pushUserData("Grid", grid)
}

// matching is the Go value of a Lua Matching. It keeps the solution for the last cells,
// which saves time but does not affect a result.
type matching struct {
	grids    []gridValue
	solver   *assignment.Solver
	rowCells []tilemap.Point // the cell of each row of solver, or noCell for a row of zeros
	isKept   []bool          // by row; a buffer of computeCost
}

var noCell = tilemap.Pt(-1, -1)

// costScale is the number of the solver's integer units in a cost of 1.
const costScale = 256

func (m *matching) MemoryBytes() int {
	byteCount := 8 * len(m.grids) * (len(m.grids) + 16)
	for _, grid := range m.grids {
		byteCount += grid.(sandbox.MemorySizer).MemoryBytes()
	}
	return byteCount
}

func (h *host) newMatching() int {
	grids := h.checkUserDataList[gridValue](1, "Grid")
	if len(grids) > maxMatchingGrids {
		h.raisef("there can be at most %d grids, not %d", maxMatchingGrids, len(grids))
	}
	return h.pushUserData("Matching", &matching{
		grids:    grids,
		solver:   assignment.NewSolver(len(grids)),
		rowCells: slices.Repeat([]tilemap.Point{noCell}, len(grids)),
		isKept:   make([]bool, len(grids)),
	})
}

func (h *host) computeMatchingCost() int {
	m, what := h.checkSelf[*matching]("Matching"), h.checkFilter(2)
	size := len(m.grids)
	h.ChargeSteps(8 + size*size*size/16)
	if count, isKnown := what.countFromIndex(); isKnown && count <= size {
		return h.pushValues(lua.LNumber(m.computeCost(h.listIndexedCells(what))))
	}
	cells := h.selectCells(what)
	if cells.Len() > size {
		return h.pushValues(lua.LNumber(math.Inf(1)))
	}
	return h.pushValues(lua.LNumber(m.computeCost(slices.Collect(cells.Points()))))
}

// computeCost returns the least cost of cells, of which there are at most as many as grids. It reorders cells.
func (m *matching) computeCost(cells []tilemap.Point) float64 {
	for row, cell := range m.rowCells {
		index := slices.Index(cells, cell)
		m.isKept[row] = index >= 0
		if m.isKept[row] {
			cells[index] = cells[0]
			cells = cells[1:]
		}
	}
	for row, isKept := range m.isKept {
		switch {
		case isKept:
		case len(cells) > 0:
			m.setRow(row, cells[0])
			cells = cells[1:]
		case m.rowCells[row] != noCell:
			m.rowCells[row] = noCell
			clear(m.solver.EditRow(row))
		}
	}
	total := m.solver.ComputeMinimumCost()
	if total >= assignment.MaxCost {
		return math.Inf(1)
	}
	return float64(total) / costScale
}

func (m *matching) setRow(row int, cell tilemap.Point) {
	m.rowCells[row] = cell
	costs := m.solver.EditRow(row)
	for column, grid := range m.grids {
		costs[column] = assignment.MaxCost
		if value, hasValue := grid.getValue(cell); hasValue {
			costs[column] = int64(value * costScale)
		}
	}
}
