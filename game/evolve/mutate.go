package evolve

import (
	"math/rand/v2"
	"slices"

	"tilery/tilemap"
	"tilery/tilemap/gen"
)

// mutator creates variants. It is not safe for concurrent use.
type mutator struct {
	random   *rand.Rand
	original *tilemap.Map
	walls    wallKind
	// cells are the selected cells that are passable in the original, or have a removable wall.
	cells       []tilemap.Point
	cellSet     *tilemap.Region
	isWallFixed bool // the layer of the walls is locked
	// hasScenery is true for a decorated map, whose open areas are left open.
	hasScenery bool
}

func newMutator(original *tilemap.Map, walls wallKind, options Options) *mutator {
	passable := original.PassableMask(original.Mobs())
	cellSet := tilemap.SelectRegion(original.Bounds(), tilemap.NewMask(original.Bounds(), func(at tilemap.Point) bool {
		return options.isSelected(at) && (passable.Has(at) || walls.isRemovable(original, at))
	}))
	return &mutator{
		random:      rand.New(rand.NewPCG(options.Seed, 0)),
		original:    original,
		walls:       walls,
		cells:       slices.Collect(cellSet.Points()),
		cellSet:     cellSet,
		isWallFixed: slices.Contains(options.LockedLayers, walls.getLayer(original).Name()),
	}
}

func (o Options) isSelected(at tilemap.Point) bool { return o.Selection == nil || o.Selection.Has(at) }

// createVariant returns a copy of parent with one or more mutations. It may be equal to parent.
func (u *mutator) createVariant(parent *variant) *variant {
	const (
		extraMutationProbability = 0.5
		minPiecesToScatter       = 3 // with fewer, an open area is cheap to search
		maxAttempts              = 64
	)
	child := &variant{m: parent.m.Clone(), pieces: slices.Clone(parent.pieces)}
	if !u.hasScenery && len(parent.pieces) >= minPiecesToScatter {
		u.scatterWalls(child, parent.trail)
	}
	for range maxAttempts {
		if u.tryMutation(child, parent.trail) && u.random.Float64() >= extraMutationProbability {
			break
		}
	}
	return child
}

// tryMutation applies a random mutation to v, and reports whether that was possible.
// trail has the cells that the solution of its parent uses.
func (u *mutator) tryMutation(v *variant, trail []tilemap.Point) bool {
	switch percentile := u.random.IntN(100); {
	case percentile < 45: // a wall across the solution gains the most length for the time that it takes
		return len(trail) > 0 && u.tryAddWallLine(v, u.pickCell(trail))
	case percentile < 50:
		return u.tryAddWallLine(v, u.pickCell(u.cells))
	case percentile < 65:
		return u.tryMovePiece(v, u.pickNearby)
	case percentile < 75:
		return u.tryMovePiece(v, func(tilemap.Point) tilemap.Point { return u.pickCell(u.cells) })
	case percentile < 80: // shift a wall
		at, isFound := u.findWall(v)
		return isFound && u.tryAddWall(v, u.pickNearby(at)) && u.tryRemoveWall(v, at)
	}
	at, isFound := u.findWall(v)
	return isFound && u.tryRemoveWall(v, at)
}

// scatterWalls adds walls to the open cells of v that are not on trail, if there are many. An open
// area multiplies the positions to search, and rarely lengthens the solution.
func (u *mutator) scatterWalls(v *variant, trail []tilemap.Point) {
	const (
		minOpenNeighbours = 5
		minOpenCells      = 30
		density           = 0.4
	)
	passable, trailCells := v.m.PassableMask(v.m.Mobs()), tilemap.RegionOf(trail...)
	openCells := slices.DeleteFunc(slices.Clone(u.cells), func(at tilemap.Point) bool {
		neighbourCount := v.m.CountNeighboursAt(at, passable.Has, tilemap.EightConnected.Neighbourhood())
		return neighbourCount < minOpenNeighbours || trailCells.Has(at)
	})
	if len(openCells) < minOpenCells {
		return
	}
	for _, at := range openCells {
		if u.random.Float64() < density {
			u.tryAddWall(v, at)
		}
	}
}

func (u *mutator) pickCell(cells []tilemap.Point) tilemap.Point {
	return cells[u.random.IntN(len(cells))]
}

// pickNearby returns one of the eight neighbours of at, which may be outside the map.
func (u *mutator) pickNearby(at tilemap.Point) tilemap.Point {
	return at.Add(tilemap.Direction(u.random.IntN(8)).Step())
}

// findWall samples cells until it finds a wall of v that may be removed.
func (u *mutator) findWall(v *variant) (at tilemap.Point, isFound bool) {
	const maxSamples = 32
	for range maxSamples {
		at = u.pickCell(u.cells)
		if u.walls.isAt(v.m, at) {
			return at, true
		}
	}
	return at, false
}

// tryAddWallLine adds a wall at start, and continues it in a straight line for part of the free
// distance. That makes a large open room smaller, and so faster to solve, in a few mutations.
func (u *mutator) tryAddWallLine(v *variant, start tilemap.Point) bool {
	const minGap = 2 // cells that stay open at the end of the line
	if !u.tryAddWall(v, start) {
		return false
	}
	step := tilemap.Direction(u.random.IntN(4)).Step()
	freeCount := 0
	for u.canAddWall(v, start.Add(step.Mul(freeCount+1))) {
		freeCount++
	}
	for distance := range u.random.IntN(1 + max(0, freeCount-minGap)) {
		u.setWallLayerTile(v, start.Add(step.Mul(distance+1)), u.walls.tile)
	}
	return true
}

func (u *mutator) canAddWall(v *variant, at tilemap.Point) bool {
	return !u.isWallFixed && u.cellSet.Has(at) && u.walls.canAddAt(v.m, at)
}

func (u *mutator) tryAddWall(v *variant, at tilemap.Point) bool {
	if !u.canAddWall(v, at) {
		return false
	}
	u.setWallLayerTile(v, at, u.walls.tile)
	return true
}

func (u *mutator) tryRemoveWall(v *variant, at tilemap.Point) bool {
	if u.isWallFixed {
		return false
	}
	u.setWallLayerTile(v, at, u.walls.getOpenTile(u.original, at))
	return true
}

func (u *mutator) setWallLayerTile(v *variant, at tilemap.Point, id tilemap.ID) {
	layer := u.walls.getLayer(v.m)
	layer.SetTile(at, id)
	gen.UpdateAutotiles(layer, tilemap.RegionOf(at))
}

// tryMovePiece moves a random piece of v, with its data, so that its first cell is at the
// result of pickTarget for that cell.
func (u *mutator) tryMovePiece(v *variant, pickTarget func(tilemap.Point) tilemap.Point) bool {
	if len(v.pieces) == 0 {
		return false
	}
	moved := &v.pieces[u.random.IntN(len(v.pieces))]
	layer := moved.getLayer(v.m)
	offset := pickTarget(moved.cells[0]).Sub(moved.cells[0])
	passable := v.m.PassableMask(v.m.Mobs(), layer)
	var targets []tilemap.Point
	var contents []tilemap.Cell
	for _, at := range moved.cells {
		target := at.Add(offset)
		isVacant := layer.At(target) == tilemap.Empty || slices.Contains(moved.cells, target)
		if !u.cellSet.Has(target) || !isVacant || !passable.Has(target) {
			return false
		}
		targets = append(targets, target)
		contents = append(contents, layer.Cell(at))
	}
	moved.removeFrom(v.m)
	for i, target := range targets {
		layer.SetCell(target, contents[i])
	}
	moved.cells = targets
	return offset != tilemap.Point{}
}
