package player

import (
	"slices"
	"time"

	"tilery/game"
	"tilery/tilemap"
)

const (
	walkStepInterval = 35 * time.Millisecond
	// pathSearchMargin is how many cells a path may extend beyond the viewport. It bounds the search.
	pathSearchMargin = 64
)

// startWalk walks the player to goal by the shortest path through cells that the player
// has seen. If it can, it avoids visible tiles with an on_enter script, such as traps and stairs.
func startWalk(page *playPage, goal tilemap.Point, viewport tilemap.Rect) {
	start, ok := page.playerPosition()
	if !ok || page.session.isOver() || page.batchTimer.isRunning() {
		return
	}
	g := page.game()
	bounds := viewport.Union(tilemap.RectOf(start, goal)).Inset(-pathSearchMargin).Intersect(g.Map().Bounds())
	for _, avoidTriggers := range []bool{true, false} {
		walkable := tilemap.NewMask(bounds, func(cell tilemap.Point) bool { return appearsWalkable(g, cell, avoidTriggers) })
		if path, _, _ := g.Map().FindPath(start, goal, walkable, tilemap.FourConnected); path != nil {
			followPath(page, path)
			return
		}
	}
	page.showNotice("You know no way there.")
}

// appearsWalkable reports whether cell is free, judging only by what the player has seen.
func appearsWalkable(g *game.Game, cell tilemap.Point, avoidTriggers bool) bool {
	m := g.Map()
	if g.Visibility(cell) == game.Unseen || !m.IsPassable(cell) {
		return false
	}
	return !slices.ContainsFunc(m.Layers(), func(layer *tilemap.Layer) bool {
		if layer.At(cell) == tilemap.Empty {
			return false
		}
		isObstacle := layer == m.Mobs() || avoidTriggers && layer.Script(cell, tilemap.OnEnter) != nil
		return isObstacle && g.IsVisible(layer, cell)
	})
}

// followPath steps from path[0], where the player is, to path[1], and schedules the next step.
// The walk ends at a blocked or canceled step, a message, a card, a question, an error, another map, or a mob that comes into view.
func followPath(page *playPage, path []tilemap.Point) {
	if len(path) < 2 {
		return
	}
	g := page.game()
	messageCount, mapPath, mobCount := len(g.Messages()), g.Path(), countVisibleMobs(g)
	page.cameraFollows = true
	page.playAction(findActionByStep(g.Spec(), path[1].Sub(path[0])))

	// The conditions are tested after the delay, because a tick may play meanwhile.
	var continueWalk func()
	continueWalk = func() {
		if page.presenter.frameTimer.isRunning() {
			page.walkTimer.scheduleCallback(page.scheduler, walkStepInterval, continueWalk)
			return
		}
		position, _ := page.playerPosition()
		hasArrived := position == path[1] && g.Path() == mapPath
		isInterrupted := len(g.Messages()) != messageCount || page.isSuspended() || page.errorLocation != nil
		if hasArrived && !isInterrupted && countVisibleMobs(g) <= mobCount {
			followPath(page, path[1:])
		}
	}
	page.walkTimer.scheduleCallback(page.scheduler, walkStepInterval, continueWalk)
}

// countVisibleMobs returns 0 for a game that does not limit sight.
func countVisibleMobs(g *game.Game) int {
	sight := g.Display().Sight
	if sight == nil {
		return 0
	}
	mobs, count := g.Map().Mobs(), 0
	for cell := range sight.Points() {
		if mobs.At(cell) != tilemap.Empty && g.IsVisible(mobs, cell) {
			count++
		}
	}
	return count
}
