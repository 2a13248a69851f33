package tilemap

// ComputeFieldOfView returns the cells that are visible from origin within a circular radius, including
// origin and any visible opaque cells. It is symmetric: of two transparent cells, either
// each sees the other or neither does. Its cost is proportional to the result's frame.
//
// The algorithm is symmetric shadowcasting. The implementation in gruid's rl package
// takes 16 bytes for each visible cell, which is 128 times what a [Region] takes.
func (m *Map) ComputeFieldOfView(origin Point, radius int, opaque Mask) *Region {
	if !m.Contains(origin) {
		return &Region{}
	}
	radius = min(max(radius, 0), m.size.X+m.size.Y)
	frame := RectOf(origin, origin).Inset(-radius).Intersect(m.Bounds())
	caster := shadowcaster{
		origin:      origin,
		radius:      int64(radius),
		transparent: SelectRegion(frame, opaque.Not()),
		visible:     NewRegion(frame),
	}
	caster.visible.Add(origin)
	for direction := range Direction(FourConnected) {
		clockwise := (direction + 1) % 4
		caster.scanQuadrant(direction.Step(), clockwise.Step())
	}
	return caster.visible
}

type shadowcaster struct {
	origin               Point
	radius               int64
	transparent, visible *Region
}

// slope is the direction of a ray from the origin, as the fraction across/ahead.
type slope struct{ across, ahead int64 }

// scanRow is the part of the row at a depth that lies between two rays.
type scanRow struct {
	depth       int64
	first, last slope
}

// scanQuadrant marks the visible cells of the quadrant in the direction ahead.
// The unit vector across is perpendicular to ahead.
func (c *shadowcaster) scanQuadrant(ahead, across Point) {
	stack := []scanRow{{depth: 1, first: slope{-1, 1}, last: slope{1, 1}}}
	for len(stack) > 0 {
		row := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		if row.depth > c.radius {
			continue
		}
		firstColumn, lastColumn := row.columnRange()
		wasTransparent := false
		for column := firstColumn; column <= lastColumn; column++ {
			p := c.origin.Add(ahead.Mul(int(row.depth))).Add(across.Mul(int(column)))
			isTransparent := c.transparent.Has(p)
			isInRadius := column*column+row.depth*row.depth <= c.radius*(c.radius+1)
			if isInRadius && (!isTransparent || row.containsCentre(column)) {
				c.visible.Add(p)
			}
			edge := slope{2*column - 1, 2 * row.depth}
			switch {
			case isTransparent && !wasTransparent && column > firstColumn:
				row.first = edge
			case wasTransparent && !isTransparent:
				stack = append(stack, scanRow{row.depth + 1, row.first, edge})
			}
			wasTransparent = isTransparent
		}
		if wasTransparent {
			stack = append(stack, scanRow{row.depth + 1, row.first, row.last})
		}
	}
}

// columnRange returns the columns that the rays pass through, without those that they only touch.
func (r scanRow) columnRange() (first, last int64) {
	// The offset by depth keeps both dividends positive, so that division rounds down.
	first = (2*r.depth*(r.first.across+r.first.ahead)+r.first.ahead)/(2*r.first.ahead) - r.depth
	last = r.depth - (2*r.depth*(r.last.ahead-r.last.across)+r.last.ahead)/(2*r.last.ahead)
	return first, last
}

// containsCentre reports whether the centre of the cell at column lies between the rays.
func (r scanRow) containsCentre(column int64) bool {
	return column*r.first.ahead >= r.depth*r.first.across && column*r.last.ahead <= r.depth*r.last.across
}
