package game

import (
	"fmt"
	"unsafe"
)

// AddRetainedBytes records that the rules have given the game byteCount bytes of text or
// cell data. The undo history keeps such values alive after they are replaced,
// so they count toward its limit.
func (t *Turn) AddRetainedBytes(byteCount int) { t.game.current.retainedBytes += int64(byteCount) }

// checkRetainedMemory returns an error if the game's messages and cell data have
// grown past a limit, as they could in an unattended game with a [Tick].
// Measuring them is slow, so it does so only if retainedBytes has passed a
// multiple of an interval since before.
func (g *Game) checkRetainedMemory(before *turnState) error {
	maxBytes := 4 * g.history.maxBytes
	interval := int64(g.history.maxBytes / 2)
	retained := g.current.retainedBytes
	if retained < int64(maxBytes) || retained/interval == before.retainedBytes/interval {
		return nil
	}
	usedBytes := len(g.messages) * int(unsafe.Sizeof(Message{}))
	for _, message := range g.messages {
		usedBytes += len(message.Text)
	}
	for _, loaded := range g.loadedMaps {
		usedBytes += loaded.m.EstimateDataBytes()
	}
	if usedBytes > maxBytes {
		return fmt.Errorf("the game has accumulated over %d MB of messages and properties", maxBytes>>20)
	}
	return nil
}

// OtherMapBytes estimates the bytes of the loaded maps, except the first map and the active one.
func (t *Turn) OtherMapBytes() int {
	g := t.game
	if len(g.loadedMaps) <= 1 {
		return 0
	}
	g.mapTotals.updateByteCount()
	byteCount := g.mapTotals.byteCount - g.loadedMaps[0].terms.byteCount
	if active := t.activeMap(); active.index > 0 {
		byteCount -= active.terms.byteCount
	}
	return byteCount
}
