package gen

import (
	"tilery/internal/unionfind"
	"tilery/tilemap"
)

// interior returns the cells that may become floor: the area without its border.
func (j *job) interior() *tilemap.Region {
	return j.area.And(j.CountNeighbours(j.area.Mask(), tilemap.EightConnected).MatchMask(8))
}

// newFloorBrush returns a brush that paints the floor tile on floors, and walls around them.
func (j *job) newFloorBrush(floors *tilemap.Region) brush {
	floor, wall, walls := j.tiles["floor"], j.tiles["wall"], j.area
	if j.boolParam("outline") {
		walls = floors.Grow(tilemap.EightConnected, j.Bounds())
	}
	return func(p tilemap.Point) tilemap.ID {
		switch {
		case floors.Has(p):
			return floor
		case walls.Has(p):
			return wall
		}
		return tilemap.Empty
	}
}

func addRect(region *tilemap.Region, rect tilemap.Rect) {
	for p := range tilemap.IteratePoints(rect) {
		region.Add(p)
	}
}

// findTunnels returns short paths through interior that connect the components of floors,
// wherever that is possible. It searches breadth-first from all components at once. Where
// two unconnected components meet, it traces a tunnel back to each.
func (j *job) findTunnels(floors, interior *tilemap.Region) *tilemap.Region {
	width := int32(j.Size().X)
	toIndex := func(p tilemap.Point) int32 { return int32(p.Y)*width + int32(p.X) }
	toPoint := func(index int32) tilemap.Point { return tilemap.Pt(int(index%width), int(index/width)) }
	steps := [...]int32{-width, 1, width, -1} // the interior has a border, so no step leaves the map
	const border, unvisited = 0, -1
	labels := make([]int32, j.Size().X*j.Size().Y) // the component that reached each cell, from 1
	entrySteps := make([]uint8, len(labels))       // 1 + the step that reached each cell; 0 for a floor
	j.beginStage(90, 2*interior.Len()+floors.Len())
	for p := range interior.Points() {
		j.advanceStage()
		labels[toIndex(p)] = unvisited
	}
	components := unionfind.Sets{border}
	frontier := make([]int32, 0, floors.Len())
	for p := range floors.Points() {
		j.advanceStage()
		index := toIndex(p)
		above, left := labels[index-width], labels[index-1]
		labels[index] = max(above, left)
		if labels[index] <= border {
			labels[index] = components.Add()
		} else if min(above, left) > border {
			components.Union(above, left)
		}
		frontier = append(frontier, index)
	}
	tunnels := tilemap.NewRegion(j.Bounds())
	traceTunnel := func(index int32) {
		for entrySteps[index] != 0 && !tunnels.Has(toPoint(index)) {
			tunnels.Add(toPoint(index))
			index -= steps[entrySteps[index]-1]
		}
	}
	var next []int32
	for len(frontier) > 0 {
		for _, index := range frontier {
			j.advanceStage()
			for direction, step := range steps {
				neighbour := index + step
				switch label := labels[neighbour]; {
				case label == unvisited:
					labels[neighbour] = labels[index]
					entrySteps[neighbour] = uint8(direction + 1)
					next = append(next, neighbour)
				case label != border && label != labels[index] && components.Union(label, labels[index]):
					traceTunnel(index)
					traceTunnel(neighbour)
				}
			}
		}
		frontier, next = next, frontier[:0]
	}
	return tunnels
}

// connectFloors returns floors, clipped to interior and connected by tunnels.
// If no floor remains, it returns all of interior.
func (j *job) connectFloors(floors, interior *tilemap.Region) *tilemap.Region {
	floors = floors.And(interior.Mask())
	if floors.Len() == 0 {
		return interior
	}
	return floors.Union(j.findTunnels(floors, interior))
}
