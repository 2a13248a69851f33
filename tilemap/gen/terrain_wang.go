package gen

import (
	"cmp"
	"slices"

	"tilery/tilemap"
)

// A corner, edge or mixed set is painted in two passes. The first follows Tiled's terrain brush: in
// row order, each cell that the stencil touches takes the pattern that agrees with the stencil and with
// the cells before it, and is otherwise closest to its old pattern. Neighbours that it contradicts
// are queued for the same. That can reach a dead end in an incomplete set, where Tiled leaves
// a mismatch. The second pass, in terrain_repair.go, resolves those by backtracking.
//
// No local change helps where the stencil crosses the border of two other terrains, and no tile has
// all three. Both passes then run again with one of those terrains as an outline around the stencil.

// unreachable is the distance between terrains that no sequence of transitions connects.
const unreachable = -1

// wangSolver is one run of a brush on a corner, edge or mixed set.
type wangSolver struct {
	TerrainBrush
	terrainPlan
	layer   *tilemap.Layer
	stencil stencil
	// touched is the cells that have a corner or an edge of stencil.
	touched *tilemap.Region
	// outline, unless it is NoTerrain, replaces the other terrains of the touched cells.
	outline tilemap.TerrainID
	slots   []tilemap.TerrainSlot // those of the set's type
	// sharedSlots lists, for the neighbour in the direction of each slot, the slots that a cell shares with it.
	sharedSlots [tilemap.CentreSlot][]slotPair
	// allGroups is the groups of the index, and one for the empty cell.
	allGroups []*patternGroup
	// transitions lists the terrains that share a tile with each terrain.
	transitions [][]tilemap.TerrainID
	distances   [][]int // each row is nil until it is needed
	candidates  map[requirement][]candidate
	// failedCells has the cells for which no pattern was found, in the order of the first pass.
	failedCells []tilemap.Point
	isFailed    map[tilemap.Point]bool
	// unrepairedCells has those of failedCells for which the second pass also found none.
	unrepairedCells []tilemap.Point
}

// slotPair is one corner or edge, as a slot of a cell and of its neighbour.
type slotPair struct{ own, neighbours tilemap.TerrainSlot }

// requirement is what a cell's pattern must have in the slots of fixedSlots, and should have in the others.
type requirement struct {
	pattern    pattern
	fixedSlots uint8 // a bit for each slot
}

// candidate is a group that satisfies a requirement. Its penalty is the sum of the distances
// between its terrains and the preferred ones.
type candidate struct {
	*patternGroup
	penalty int
}

func (b TerrainBrush) planWang(layer *tilemap.Layer, region *tilemap.Region) terrainPlan {
	s := newWangSolver(b, layer, region)
	touched, complete := s.stencil.findCells(s.slots, layer.Map().Bounds())
	s.touched = touched
	s.covered = region.And(touched.Mask())
	s.uniformGroup = b.Index.groupsByPattern[b.newUniformPattern()]
	if b.Terrain == tilemap.NoTerrain {
		s.uniformGroup = &patternGroup{}
	}
	s.uniform = tilemap.RegionOf()
	if s.uniformGroup != nil {
		s.uniform = complete.And(region.Mask())
	}
	best := s.solveWithOutline(tilemap.NoTerrain)
	for _, outline := range best.listOutlines() {
		attempt := s.solveWithOutline(outline)
		if cmp.Or(cmp.Compare(attempt.mismatchCount, best.mismatchCount), cmp.Compare(len(attempt.groups), len(best.groups))) < 0 {
			best = attempt
		}
	}
	return best.terrainPlan
}

// solveWithOutline runs both passes on a copy of s, which shares its caches, and returns that copy.
func (s *wangSolver) solveWithOutline(outline tilemap.TerrainID) *wangSolver {
	attempt := *s
	attempt.outline = outline
	attempt.groups = map[tilemap.Point]*patternGroup{}
	attempt.isFailed = map[tilemap.Point]bool{}
	attempt.resolveCells()
	attempt.repairFailedCells()
	return &attempt
}

// listOutlines returns the terrains of s.unrepairedCells that have a direct transition to the brush's.
func (s *wangSolver) listOutlines() (outlines []tilemap.TerrainID) {
	const maxOutlineCount = 4
	for _, position := range s.unrepairedCells {
		for _, terrain := range s.getOldPattern(position) {
			isUsable := terrain != tilemap.NoTerrain && s.getDistance(s.Terrain, terrain) == 1
			if isUsable && len(outlines) < maxOutlineCount && !slices.Contains(outlines, terrain) {
				outlines = append(outlines, terrain)
			}
		}
	}
	return outlines
}

func newWangSolver(b TerrainBrush, layer *tilemap.Layer, region *tilemap.Region) *wangSolver {
	s := &wangSolver{
		TerrainBrush: b,
		layer:        layer,
		stencil:      b.newStencil(layer, region),
		allGroups:    append(slices.Clip(b.Index.groups), &patternGroup{}),
		transitions:  make([][]tilemap.TerrainID, len(b.Index.set.Terrains)+1),
		distances:    make([][]int, len(b.Index.set.Terrains)+1),
		candidates:   map[requirement][]candidate{},
	}
	for slot := range tilemap.CentreSlot {
		if !b.Index.set.Type.HasSlot(slot) {
			continue
		}
		s.slots = append(s.slots, slot)
		for direction := range tilemap.CentreSlot {
			if shared, ok := tilemap.FindTerrainSlot(slot.Offset().Sub(direction.Offset().Mul(2))); ok {
				s.sharedSlots[direction] = append(s.sharedSlots[direction], slotPair{slot, shared})
			}
		}
	}
	for _, group := range b.Index.groups {
		s.addTransitions(group.pattern)
	}
	return s
}

// addTransitions connects the terrains of two corners of tilePattern, and those of two edges.
func (s *wangSolver) addTransitions(tilePattern pattern) {
	s.ReportWork(len(s.slots))
	for _, slot := range s.slots {
		for _, otherSlot := range s.slots {
			from, to := tilePattern[slot], tilePattern[otherSlot]
			if from != to && slot.IsCorner() == otherSlot.IsCorner() && !slices.Contains(s.transitions[from], to) {
				s.transitions[from] = append(s.transitions[from], to)
			}
		}
	}
}

// getDistance returns the smallest number of transitions between two terrains, or unreachable.
func (s *wangSolver) getDistance(from, to tilemap.TerrainID) int {
	if s.distances[from] == nil {
		distances := slices.Repeat([]int{unreachable}, len(s.distances))
		distances[from] = 0
		for queue := []tilemap.TerrainID{from}; len(queue) > 0; queue = queue[1:] {
			s.ReportWork(len(s.transitions[queue[0]]))
			for _, next := range s.transitions[queue[0]] {
				if distances[next] == unreachable {
					distances[next] = distances[queue[0]] + 1
					queue = append(queue, next)
				}
			}
		}
		s.distances[from] = distances
	}
	return s.distances[from][to]
}

func (s *wangSolver) getOldPattern(position tilemap.Point) pattern {
	return s.Index.FindPattern(s.layer.At(position))
}

// findPlannedPattern returns false for a cell that has no new pattern.
func (s *wangSolver) findPlannedPattern(position tilemap.Point) (pattern, bool) {
	if s.uniform.Has(position) {
		return s.uniformGroup.pattern, true
	}
	if group := s.groups[position]; group != nil {
		return group.pattern, true
	}
	return pattern{}, false
}

// resolveCells is the first pass.
func (s *wangSolver) resolveCells() {
	s.getDistance(s.Terrain, s.Terrain)
	// A ring of transitions is two steps wide at its corners.
	maxRoundCount := 2 * (slices.Max(s.distances[s.Terrain]) + 1)
	batch := slices.Collect(s.touched.And(s.uniform.Mask().Not()).Points())
	for round := 0; len(batch) > 0; round++ {
		var nextBatch []tilemap.Point
		for _, position := range batch {
			if _, isPlanned := s.findPlannedPattern(position); isPlanned || s.isFailed[position] {
				continue
			}
			if round < maxRoundCount && s.resolveCell(position) {
				nextBatch = s.appendContradictedNeighbours(nextBatch, position)
				continue
			}
			s.isFailed[position] = true
			s.failedCells = append(s.failedCells, position)
		}
		batch = nextBatch
	}
}

// resolveCell plans one of the best patterns for the cell at position, and reports whether there is any.
func (s *wangSolver) resolveCell(position tilemap.Point) bool {
	oldPattern := s.getOldPattern(position)
	isUnrelatedTile := s.layer.At(position) != tilemap.Empty && oldPattern == pattern{} && s.isDisconnected(position)
	if isUnrelatedTile && !s.covered.Has(position) {
		s.ReportWork(workPerCell)
		return false
	}
	required := s.buildRequirement(position, oldPattern, s.findPlannedPattern)
	if s.outline != tilemap.NoTerrain && s.touched.Has(position) && !s.isDisconnected(position) {
		for _, slot := range s.slots {
			if required.fixedSlots>>slot&1 == 0 && required.pattern[slot] != s.Terrain {
				required.pattern[slot] = s.outline
			}
		}
	}
	candidates := s.listCandidates(required)
	if len(candidates) == 0 {
		return false
	}
	var cumulativeWeights []float64
	totalWeight := 0.0
	for _, tied := range candidates {
		if tied.penalty > candidates[0].penalty {
			break
		}
		totalWeight += tied.totalWeight()
		cumulativeWeights = append(cumulativeWeights, totalWeight)
	}
	s.ReportWork(len(cumulativeWeights))
	s.groups[position] = candidates[findWeightedIndex(cumulativeWeights, s.hashPosition(position).Lo)].patternGroup
	return true
}

// isDisconnected reports whether the cell at position had a terrain, possibly NoTerrain,
// to which there is no transition from the brush's.
func (s *wangSolver) isDisconnected(position tilemap.Point) bool {
	oldPattern := s.getOldPattern(position)
	return slices.ContainsFunc(s.slots, func(slot tilemap.TerrainSlot) bool {
		return s.getDistance(s.Terrain, oldPattern[slot]) == unreachable
	})
}

// appendContradictedNeighbours appends the orthogonal neighbours of position that
// disagree with its planned pattern in a slot that has changed.
func (s *wangSolver) appendContradictedNeighbours(positions []tilemap.Point, position tilemap.Point) []tilemap.Point {
	oldPattern, newPattern := s.getOldPattern(position), s.groups[position].pattern
	for direction := tilemap.TerrainSlot(0); direction < tilemap.CentreSlot; direction += 2 {
		neighbour := position.Add(direction.Offset())
		neighbourPattern := s.getOldPattern(neighbour)
		isContradicted := slices.ContainsFunc(s.sharedSlots[direction], func(pair slotPair) bool {
			return newPattern[pair.own] != oldPattern[pair.own] && newPattern[pair.own] != neighbourPattern[pair.neighbours]
		})
		if isContradicted && s.layer.Map().Contains(neighbour) {
			positions = append(positions, neighbour)
		}
	}
	return positions
}

// buildRequirement fixes the slots of the cell at position that the stencil has, or that it shares
// with a neighbour for which findFixedPattern returns true. The other slots are those of preferred.
func (s *wangSolver) buildRequirement(position tilemap.Point, preferred pattern, findFixedPattern func(tilemap.Point) (pattern, bool)) requirement {
	s.ReportWork(workPerCell)
	result := requirement{pattern: preferred}
	for direction, pairs := range s.sharedSlots {
		neighbourPattern, isFixed := findFixedPattern(position.Add(tilemap.TerrainSlot(direction).Offset()))
		if !isFixed {
			continue
		}
		for _, pair := range pairs {
			result.pattern[pair.own] = neighbourPattern[pair.neighbours]
			result.fixedSlots |= 1 << pair.own
		}
	}
	for _, slot := range s.slots {
		if s.stencil.hasSlot(position, slot) {
			result.pattern[slot] = s.Terrain
			result.fixedSlots |= 1 << slot
		}
	}
	return result
}

// listCandidates returns the groups that satisfy required, by ascending penalty.
func (s *wangSolver) listCandidates(required requirement) []candidate {
	candidates, isCached := s.candidates[required]
	if isCached {
		return candidates
	}
	s.ReportWork(len(s.allGroups))
	for _, group := range s.allGroups {
		if penalty, isValid := s.computePenalty(group.pattern, required); isValid {
			candidates = append(candidates, candidate{group, penalty})
		}
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(a.penalty, b.penalty) })
	s.candidates[required] = candidates
	return candidates
}

func (s *wangSolver) computePenalty(tilePattern pattern, required requirement) (penalty int, isValid bool) {
	for _, slot := range s.slots {
		if tilePattern[slot] == required.pattern[slot] {
			continue
		}
		if required.fixedSlots>>slot&1 == 1 {
			return 0, false
		}
		distance := s.getDistance(required.pattern[slot], tilePattern[slot])
		if distance == unreachable {
			return 0, false
		}
		penalty += distance
	}
	return penalty, true
}
