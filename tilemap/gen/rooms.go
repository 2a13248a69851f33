package gen

import "tilery/tilemap"

// generateRooms splits the area by binary space partitioning (BSP). It puts a room in
// each leaf, and connects the two sides of every split.
func generateRooms(j *job) brush {
	smallest, largest := j.intParam("smallest"), j.intParam("largest")
	g := bspGenerator{
		job:         j,
		floors:      tilemap.NewRegion(j.Bounds()),
		minSide:     min(smallest, largest),
		maxSide:     max(smallest, largest),
		loopPercent: j.intParam("loops"),
	}
	j.beginStage(30, 0)
	if inner := j.Bounds().Inset(1); !inner.Empty() {
		g.buildNode(box{{inner.Min.X, inner.Max.X - 1}, {inner.Min.Y, inner.Max.Y - 1}})
	}
	return j.newFloorBrush(j.connectFloors(g.floors, j.interior()))
}

type bspGenerator struct {
	*job
	floors                        *tilemap.Region
	minSide, maxSide, loopPercent int
}

// box is a rectangle indexed by axis, 0 for x and 1 for y, so that the same code serves both.
type box [2]interval

// interval is a range of coordinates that includes first and last.
type interval struct{ first, last int }

func (i interval) length() int { return i.last - i.first + 1 }

// bspNode is a leaf with a room, or has two children on either side of the coordinate split.
type bspNode struct {
	room        box
	axis, split int
	children    [2]*bspNode
}

// splitWidth is the distance between two children: a wall, a corridor along the split, and a wall.
const splitWidth = 3

// buildNode partitions bounds, and carves its rooms and corridors.
func (g *bspGenerator) buildNode(bounds box) *bspNode {
	node := &bspNode{}
	if bounds[1].length() > bounds[0].length() {
		node.axis = 1
	}
	longSide := bounds[node.axis]
	slack := longSide.length() - splitWidth - 2*g.minSide
	if slack < 0 || longSide.length() <= g.maxSide+splitWidth {
		node.room = g.chooseRoom(bounds)
		g.carveBox(node.room)
		return node
	}
	node.split = longSide.first + g.minSide + 1 + g.randomInRange(slack/4, slack-slack/4)
	low, high := bounds, bounds
	low[node.axis].last = node.split - 2
	high[node.axis].first = node.split + 2
	node.children = [2]*bspNode{g.buildNode(low), g.buildNode(high)}
	g.connectChildren(node, bounds[1-node.axis])
	return node
}

// chooseRoom returns a room of random size and position within bounds.
func (g *bspGenerator) chooseRoom(bounds box) (room box) {
	for axis, side := range bounds {
		maxLength := min(g.maxSide, side.length())
		minLength := max(min(g.minSide, maxLength), (maxLength+1)/2)
		length := g.randomInRange(minLength, maxLength)
		first := g.randomInRange(side.first, side.last-length+1)
		room[axis] = interval{first, first + length - 1}
	}
	return room
}

// connectChildren carves corridors across the split of node, which runs along extent.
func (g *bspGenerator) connectChildren(node *bspNode, extent interval) {
	// Each segment of a long split may get its own corridor, which avoids long detours.
	segmentCount := max(extent.length()/(2*(g.maxSide+splitWidth)), 1)
	if extent.length() > g.maxSide+splitWidth {
		segmentCount++
	}
	requiredSegment := g.IntN(segmentCount)
	var previousPair [2]*bspNode
	for segment := range segmentCount {
		position := extent.first + (segment*extent.length()+g.IntN(extent.length()))/segmentCount
		pair := [2]*bspNode{node.children[0].findLeaf(node.axis, 1, position), node.children[1].findLeaf(node.axis, 0, position)}
		if pair != previousPair && (segment == requiredSegment || g.rollPercent(g.loopPercent)) {
			g.carveCorridor(pair[0].room, pair[1].room, node.axis, node.split)
			previousPair = pair
		}
	}
}

// findLeaf returns the leaf at the low (0) or high (1) end of axis, at position on the other axis.
func (n *bspNode) findLeaf(axis, end, position int) *bspNode {
	for n.children[0] != nil {
		switch {
		case n.axis == axis:
			n = n.children[end]
		case position < n.split:
			n = n.children[0]
		default:
			n = n.children[1]
		}
	}
	return n
}

// carveCorridor connects the rooms low and high along axis. The corridor is straight if
// they overlap on the other axis, and otherwise turns at split.
func (g *bspGenerator) carveCorridor(low, high box, axis, split int) {
	chooseDoor := func(wall interval) int {
		if wall.length() > 2 {
			return g.randomInRange(wall.first+1, wall.last-1)
		}
		return wall.first
	}
	lowWall, highWall := low[1-axis], high[1-axis]
	from, to := chooseDoor(lowWall), chooseDoor(highWall)
	overlap := interval{max(lowWall.first, highWall.first), min(lowWall.last, highWall.last)}
	if overlap.length() > 0 {
		from = chooseDoor(overlap)
		to = from
	}
	for _, segment := range []box{
		{{low[axis].last, split}, {from, from}},
		{{split, split}, {min(from, to), max(from, to)}},
		{{split, high[axis].first}, {to, to}},
	} {
		g.carveBox(box{segment[axis], segment[1-axis]})
	}
}

func (g *bspGenerator) carveBox(b box) {
	addRect(g.floors, tilemap.RectOf(tilemap.Pt(b[0].first, b[1].first), tilemap.Pt(b[0].last, b[1].last)))
}
