package gen

import "tilery/tilemap"

// generateMaze runs a randomized depth-first search over a lattice of junctions.
func generateMaze(j *job) brush {
	interior, floors := j.interior(), tilemap.NewRegion(j.Bounds())
	pitch, loopPercent := j.intParam("passage")+1, j.intParam("loops")
	// passageRect returns the cells of the junctions a and b, and those between them.
	passageRect := func(a, b tilemap.Point) tilemap.Rect {
		junctions := tilemap.RectOf(a, b)
		return tilemap.Rect{Min: junctions.Min.Mul(pitch).Add(tilemap.Pt(1, 1)), Max: junctions.Max.Mul(pitch)}
	}
	isInInterior := func(rect tilemap.Rect) bool {
		for p := range tilemap.IteratePoints(rect) {
			if !interior.Has(p) {
				return false
			}
		}
		return true
	}
	// chooseDirection returns a random direction from p to a junction for which isAllowed is true.
	chooseDirection := func(p tilemap.Point, isAllowed func(tilemap.Point) bool) (tilemap.Direction, bool) {
		var candidates [4]tilemap.Direction
		count := 0
		for direction := range tilemap.Direction(4) {
			if next := p.Add(direction.Step()); isAllowed(next) && isInInterior(passageRect(p, next)) {
				candidates[count] = direction
				count++
			}
		}
		return candidates[j.IntN(max(count, 1))], count > 0
	}
	lattice := tilemap.Rect{Max: j.Size().Div(pitch)}
	visited := tilemap.NewRegion(lattice)
	isUnvisited := func(p tilemap.Point) bool { return !visited.Has(p) }
	j.beginStage(60, 2*lattice.Dx()*lattice.Dy())
	var stack []tilemap.Direction
	for p := range tilemap.IteratePoints(lattice) {
		if visited.Has(p) || !isInInterior(passageRect(p, p)) {
			continue
		}
		addRect(floors, passageRect(p, p))
		for {
			j.advanceStage()
			isFirstVisit := !visited.Has(p)
			visited.Add(p)
			if direction, ok := chooseDirection(p, isUnvisited); ok {
				next := p.Add(direction.Step())
				addRect(floors, passageRect(p, next))
				stack = append(stack, direction)
				p = next
				continue
			}
			if len(stack) == 0 {
				break
			}
			parent := p.Sub(stack[len(stack)-1].Step())
			if isFirstVisit && j.rollPercent(loopPercent) { // p is a dead end
				if direction, ok := chooseDirection(p, func(next tilemap.Point) bool { return next != parent }); ok {
					addRect(floors, passageRect(p, p.Add(direction.Step())))
				}
			}
			stack = stack[:len(stack)-1]
			p = parent
		}
	}
	return j.newFloorBrush(j.connectFloors(floors, interior))
}
