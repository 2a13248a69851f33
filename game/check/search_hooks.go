package check

import (
	"context"
	"fmt"

	"tilery/game"
	"tilery/game/solve"
	"tilery/tilemap/mapfile"
)

// checkSearchHooks tests the ruleset's search hooks against the stored solutions of g, which is at its start.
func (c *mapChecker) checkSearchHooks(g *game.Game) {
	if c.Replays == nil {
		return
	}
	replays := c.Replays.IterateReplays(mapfile.FileRef{Pack: c.file.Pack, Path: c.file.Path})
	faults, err := solve.CheckHooks(context.Background(), g, solve.Options{Replays: replays})
	if err != nil {
		c.reportRuntimeError(err)
	}
	for _, fault := range faults {
		c.reportMap(fmt.Sprintf("%s is wrong: %s", fault.Hook, fault.Evidence))
	}
}
