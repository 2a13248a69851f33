package solve

import (
	"sync"
	"unsafe"

	"tilery/game"
	"tilery/tilemap"
)

// macroCache holds the macros of each position, apart from where the player is within its area.
// A search for a shortest win reaches such a position with the player on several cells. Those
// differ only in the lengths of their walks, so the hook runs once for all of them.
type macroCache struct {
	shards [64]struct {
		mutex      sync.Mutex
		stepsByKey map[tilemap.Hash][]cachedStep
		_          cacheLinePadding
	}
}

// cachedStep is a macro with a walk, and the key of the position to which it leads.
type cachedStep struct {
	macro    *macro
	walkTo   tilemap.Point
	childKey tilemap.Hash
}

// The memory of a position in a macroCache, and of each of its steps.
const (
	cachedPositionBytes = 80
	cachedStepBytes     = int(unsafe.Sizeof(cachedStep{}))
)

func (c *macroCache) lookUpSteps(areaKey tilemap.Hash) (steps []cachedStep, isCached bool) {
	shard := &c.shards[areaKey.Lo%uint64(len(c.shards))]
	shard.mutex.Lock()
	defer shard.mutex.Unlock()
	steps, isCached = shard.stepsByKey[areaKey]
	return steps, isCached
}

func (c *macroCache) storeSteps(areaKey tilemap.Hash, steps []cachedStep) {
	shard := &c.shards[areaKey.Lo%uint64(len(c.shards))]
	shard.mutex.Lock()
	defer shard.mutex.Unlock()
	if shard.stepsByKey == nil {
		shard.stepsByKey = map[tilemap.Hash][]cachedStep{}
	}
	shard.stepsByKey[areaKey] = steps
}

// expandWithCache is [expander.expandNode] for rules that have macros. If the
// position is in the cache, it tries only the steps that shorten the way to their child.
func (w *shortestWorker) expandWithCache() {
	areaKey, _ := w.computeAreaKey()
	steps, isCached := w.strategy.macros.lookUpSteps(areaKey)
	if !isCached {
		w.triedSteps = nil
		w.isCacheable = true
		w.expandNode()
		if w.hooks.hasOfferedWalk && !w.hooks.hasOfferedPlainMacro {
			w.strategy.macros.storeSteps(areaKey, w.triedSteps)
			w.byteCount += cachedPositionBytes + cachedStepBytes*cap(w.triedSteps)
		}
		w.isCacheable = false
		return
	}
	if len(steps) == 0 {
		return
	}
	distances := game.ComputeWalkDistances(w.game.Map())
	for _, cached := range steps {
		walkLength, _ := distances.At(cached.walkTo)
		w.step = step{macro: cached.macro, hasWalk: true, walkTo: cached.walkTo}
		w.stepLength = uint32(int(walkLength) + len(cached.macro.moves))
		fewestMoves, isKnown := w.search.positions.lookUpValue(cached.childKey)
		if !isKnown || w.getChildMoveCount() < fewestMoves {
			w.tryStep()
		}
	}
}
