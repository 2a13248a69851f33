package report

import (
	"slices"

	"tilery/tilemap"
	"tilery/tilemap/render"
)

// contextMargin is the number of unchanged cells that a picture shows around the changes.
const contextMargin = 2

// panel is one half of a picture.
type panel struct {
	m       *tilemap.Map
	changed *tilemap.Region
	mark    render.Mark
}

// collectChangedCells returns the cells of the new map that differ on any layer.
func (r *Report) collectChangedCells() *tilemap.Region {
	cells := tilemap.NewRegion(r.newMap.Bounds())
	for _, change := range r.cells.Layers {
		cells.AddRegion(change.Cells)
	}
	return cells
}

// newPanels returns the panels of the old and the new map.
func (r *Report) newPanels() [2]panel {
	oldCells, newCells := tilemap.NewRegion(r.oldMap.Bounds()), r.collectChangedCells()
	for position := range newCells.Points() {
		if oldPosition, isInOldMap := r.findOldPosition(position); isInOldMap {
			oldCells.Add(oldPosition)
		}
	}
	columns, rows := r.findResize()
	addLines(oldCells, columns.Removed, rows.Removed)
	addLines(newCells, columns.Added, rows.Added)
	newMark := func(hex uint32) render.Mark {
		return render.Mark{Kind: render.MarkSelection, Color: render.RGB(hex), Strength: 0.45}
	}
	return [2]panel{{r.oldMap, oldCells, newMark(0xff4d4d)}, {r.newMap, newCells, newMark(0xffd43b)}}
}

func addLines(region *tilemap.Region, columns, rows []lineRange) {
	size := region.Frame().Max
	for _, lines := range columns {
		region.AddRegion(tilemap.SelectRegion(tilemap.RectOf(tilemap.Pt(lines[0], 0), tilemap.Pt(lines[1], size.Y-1)), tilemap.AllCells))
	}
	for _, lines := range rows {
		region.AddRegion(tilemap.SelectRegion(tilemap.RectOf(tilemap.Pt(0, lines[0]), tilemap.Pt(size.X-1, lines[1])), tilemap.AllCells))
	}
}

// findOldPosition converts a position in the new map. For a cell that a resize added, it returns a nearby one and false.
func (r *Report) findOldPosition(position tilemap.Point) (oldPosition tilemap.Point, isInOldMap bool) {
	findOldIndex := func(runs []tilemap.LineRun, newIndex int) (int, bool) {
		runIndex, _ := slices.BinarySearchFunc(runs, newIndex, func(run tilemap.LineRun, index int) int { return run.NewStart + run.Count - 1 - index })
		run := runs[min(runIndex, len(runs)-1)]
		return run.OldStart + newIndex - run.NewStart, runIndex < len(runs) && newIndex >= run.NewStart
	}
	x, hasColumn := findOldIndex(r.cells.Columns, position.X)
	y, hasRow := findOldIndex(r.cells.Rows, position.Y)
	return tilemap.Pt(x, y), hasColumn && hasRow
}

// findOldWindow returns the cells of the old map that are shown next to window, which is in the new map.
func (r *Report) findOldWindow(window tilemap.Rect) tilemap.Rect {
	oldMin, _ := r.findOldPosition(window.Min)
	return window.Add(oldMin.Sub(window.Min))
}

func (p panel) newScene() render.Scene {
	return render.Scene{Layers: append(slices.Clip(p.m.Layers()), p.m.Overrides())}
}

func (p panel) addMarks(grid *render.Grid) {
	for position := range tilemap.IteratePoints(grid.Window()) {
		if p.changed.Has(position) {
			grid.AddMark(position, p.mark)
		}
	}
}
