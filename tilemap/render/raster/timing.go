package raster

import (
	"time"

	"tilery/tilemap"
)

// maxCommonLoop is the longest time for which animations run to end together.
const maxCommonLoop = 10 * time.Second

// Timing describes the animations of a picture. It is zero if there are none.
type Timing struct {
	// NextChange is how long after the rasterizer's time an animation shows its next frame.
	NextChange time.Duration
	// Loop is the time after which all animations repeat together or, if that is more than
	// 10 seconds, a time in which each completes.
	Loop time.Duration
}

// findFrame returns the frame of sprite that is shown after elapsed, and the sprite's timing.
func findFrame(sprite *tilemap.Sprite, elapsed time.Duration) (index int, timing Timing) {
	if len(sprite.Frames) == 1 {
		return 0, Timing{}
	}
	index, remaining := sprite.FindFrame(elapsed)
	return index, Timing{NextChange: remaining, Loop: sprite.LoopDuration()}
}

// addAnimations adds the animations of other to t.
func (t *Timing) addAnimations(other Timing) {
	if other.Loop == 0 {
		return
	}
	if t.Loop == 0 {
		*t = other
		return
	}
	t.NextChange = min(t.NextChange, other.NextChange)
	divisor, remainder := t.Loop, other.Loop
	for remainder != 0 {
		divisor, remainder = remainder, divisor%remainder
	}
	if repeatCount := t.Loop / divisor; repeatCount <= maxCommonLoop/other.Loop {
		t.Loop = repeatCount * other.Loop
	} else {
		t.Loop = max(t.Loop, other.Loop)
	}
}
