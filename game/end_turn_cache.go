package game

import (
	"sync"
	"sync/atomic"

	"tilery/tilemap"
)

const (
	endTurnCacheSize = 1 << 19 // entries of 8 bytes
	// endTurnSampleCount is the number of turns from which an explorer tells whether the cache is of use.
	endTurnSampleCount = 256
)

// EndTurnCache remembers positions in which [Rules.EndTurn] changes nothing. A search reaches
// most positions several times, and many rules scan the board for a win at the end of each turn.
//
// The zero value is empty. Explorers of the same level and params may share one, and use it concurrently.
type EndTurnCache struct {
	allocateOnce sync.Once
	// fingerprints holds half of a position's hash, at an index that is taken from the other half.
	fingerprints *[endTurnCacheSize]atomic.Uint64
}

func (c *EndTurnCache) locateEntry(hash tilemap.Hash) *atomic.Uint64 {
	c.allocateOnce.Do(func() { c.fingerprints = new([endTurnCacheSize]atomic.Uint64) })
	return &c.fingerprints[hash.Hi%endTurnCacheSize]
}

// EndTurnReporter is implemented by [Rules] that can use an [EndTurnCache].
type EndTurnReporter interface {
	// HasEndTurn reports whether [Rules.EndTurn] does any work. That work must depend only on the position.
	HasEndTurn() bool
}

// endTurnSkipper is one explorer's use of an [EndTurnCache].
type endTurnSkipper struct {
	cache *EndTurnCache
	// Of the first endTurnSampleCount turns, how many have run, and how many of those ended without a change.
	sampleCount, unchangedCount int
}

// UseEndTurnCache lets [Explorer.ApplyMove] skip [Rules.EndTurn] in a position where cache knows that it
// changes nothing. The [Display], which a search does not keep, may then be out of date.
func (e *Explorer) UseEndTurnCache(cache *EndTurnCache) {
	if rules, isReporter := e.game.rules.(EndTurnReporter); isReporter && rules.HasEndTurn() {
		e.game.endTurnSkipper = &endTurnSkipper{cache: cache}
	}
}

// runEndTurn is [Turn.runEndTurn], but returns at once if that is known to change nothing. s may be nil.
func (s *endTurnSkipper) runEndTurn(t *Turn) error {
	if s == nil || len(t.answers) > 0 {
		return t.runEndTurn()
	}
	isSampling := s.sampleCount < endTurnSampleCount
	if !isSampling && s.unchangedCount < endTurnSampleCount/2 {
		return t.runEndTurn()
	}
	state, err := t.game.rules.PackState()
	if err != nil { // The state may be invalid until the turn ends.
		return t.runEndTurn()
	}
	if isSampling {
		isUnchanged, err := t.runEndTurnAndCompare(state)
		s.sampleCount++
		if isUnchanged {
			s.unchangedCount++
		}
		return err
	}
	hash := t.game.hashPosition(state)
	entry, fingerprint := s.cache.locateEntry(hash), hash.Lo|1
	if entry.Load() == fingerprint {
		return nil
	}
	isUnchanged, err := t.runEndTurnAndCompare(state)
	if isUnchanged {
		entry.Store(fingerprint)
	}
	return err
}

// runEndTurnAndCompare calls runEndTurn in a position whose packed state is state. It
// reports whether that succeeded, and left the position and the messages as they were.
func (t *Turn) runEndTurnAndCompare(state string) (isUnchanged bool, err error) {
	g := t.game
	before := g.takeSavepoint()
	if err := t.runEndTurn(); err != nil {
		return false, err
	}
	newState, err := g.rules.PackState()
	after := g.takeSavepoint()
	after.display, after.retainedBytes = before.display, before.retainedBytes
	return err == nil && newState == state && after == before, err
}
