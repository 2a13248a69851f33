package mines

import (
	"fmt"
	"math/rand/v2"

	"tilery/tilemap"
)

// LayoutRequest describes a board on which to lay mines, after a first click at First.
type LayoutRequest struct {
	Cells     *tilemap.Region
	Opened    *tilemap.Region // cells that are open already, or nil
	First     tilemap.Point
	MineCount int
	// Neighbourhood is as in [Board].
	Neighbourhood tilemap.Neighbourhood
}

// Layout is the result of laying mines.
type Layout struct {
	Mines *tilemap.Region
	// Starts holds the cells to open: the first click, those open already and,
	// if Proved, a cell of each other island, because no clue reaches those.
	Starts *tilemap.Region
	// Proved is true if the board can be cleared from Starts with no guess.
	Proved bool
	Work   int
}

// LayAtRandom lays the mines at random. The first cell is kept safe, and so are its
// neighbours if the mines fit elsewhere.
func (o LayoutRequest) LayAtRandom(random rand.Source) (Layout, error) {
	if !o.Cells.Has(o.First) {
		return Layout{}, fmt.Errorf("%d,%d is not a cell of the board", o.First.X, o.First.Y)
	}
	starts := tilemap.RegionOf(o.First)
	if o.Opened != nil {
		starts = starts.Union(o.Opened).And(o.Cells.Mask())
	}
	candidates := o.findMineCandidates(starts, tilemap.RegionOf(o.First))
	if o.MineCount < 0 || o.MineCount > candidates.Len() {
		return Layout{}, fmt.Errorf("this board has room for 0 to %d mines, not %d: the first cell opened must be safe", candidates.Len(), o.MineCount)
	}
	return Layout{Mines: candidates.Sample(o.MineCount, random), Starts: starts, Work: 4*o.MineCount + o.Cells.Len()/16}, nil
}

// findMineCandidates returns the cells that may get a mine. It excludes starts and, if enough
// cells remain, the neighbours of clicks.
func (o LayoutRequest) findMineCandidates(starts *tilemap.Region, clicks ...*tilemap.Region) *tilemap.Region {
	kept, total := starts, o.Cells.Len()
	for _, click := range clicks {
		surroundings := resolveNeighbourhood(o.Neighbourhood).GrowRegion(click, o.Cells.Frame())
		if more := kept.Union(surroundings).And(o.Cells.Mask()); total-more.Len() >= o.MineCount {
			kept = more
		}
	}
	return o.Cells.And(kept.Mask().Not())
}

// LayWithoutGuesses is [LayoutRequest.LayAtRandom] for a board that deduction clears without a search. If it finds
// none within about budget steps, it returns a random layout, with Proved set to false.
func (o LayoutRequest) LayWithoutGuesses(random rand.Source, budget int) (Layout, error) {
	layout, err := o.LayAtRandom(random)
	if err != nil {
		return layout, err
	}
	g := newGrid(Board{o.Cells, &tilemap.Region{}, o.Neighbourhood})
	islands := g.findIslandStarts(layout.Starts, o.Cells.Frame())
	starts := layout.Starts.Union(islands)
	candidates := o.findMineCandidates(starts, tilemap.RegionOf(o.First), islands)
	if candidates.Len() >= o.MineCount {
		g.setFlags(o.Cells.And(candidates.Mask().Not()), flagFixed)
		g.setFlags(candidates.Sample(o.MineCount, random), flagMine)
		r := repairer{grid: g, Rand: rand.New(random), budget: budget}
		if r.repairBoard(starts) {
			layout.Mines = g.selectCells(o.Cells.Frame(), cell.isMine)
			layout.Starts = starts
			layout.Proved = true
		}
	}
	layout.Work += g.work
	return layout, nil
}
