package script

import (
	"fmt"
	"time"

	"tilery/game"
)

// The limits on the arguments of the presentation functions.
const (
	defaultFrameMilliseconds = 100
	maxFrameMilliseconds     = 10_000
	maxCardTitleBytes        = 1 << 10
	maxCardTextBytes         = 64 << 10
	maxSoundNameBytes        = 255
)

// newPresentationSection returns functions that must raise the same errors and charge the
// same steps whether or not the game records their events.
func newPresentationSection() apiSection {
	intro := "These functions add events that the player sees or hears after the turn has run. " +
		"They return at once, and affect neither the position nor the solver. A turn that fails or is canceled has no events.\n\n" +
		fmt.Sprintf("One turn keeps at most %d frames, %d cards, %d sounds, %d cursor moves and %d movements of tiles. ",
			game.MaxFrames, game.MaxCards, game.MaxSounds, game.MaxCursorMoves, game.MaxMovements) +
		"Further events are dropped without an error, but the final board and the final cursor are always shown. " +
		fmt.Sprintf("If a turn writes to over %d cells one at a time, its frames may show a later board.", compactionInterval)
	return apiSection{"Presentation", intro, []apiEntry{{
		name: "game.show_frame", params: "ms?: number", isPlayOnly: true,
		doc: "Shows the board as it is now for `ms` milliseconds, before the rest of the turn. " +
			fmt.Sprintf("`ms` is from 0 to %d, and defaults to %d.", maxFrameMilliseconds, defaultFrameMilliseconds),
		example: `map.move("mob", 1, 1, 2, 1)
game.show_frame(50) --> (frame: 50ms)
map.move("mob", 2, 1, 1, 1)`,
		run: func(h *host) int {
			milliseconds := float64(defaultFrameMilliseconds)
			if h.hasArgument(1) {
				milliseconds = h.checkNumber(1)
			}
			if milliseconds < 0 || milliseconds > maxFrameMilliseconds {
				h.raiseArgumentError(1, fmt.Sprintf("from 0 to %d", maxFrameMilliseconds))
			}
			h.turn.AddFrame(time.Duration(max(milliseconds, 1) * float64(time.Millisecond)))
			return 0
		},
	}, {
		name: "game.show_card", params: "title: string, text?: string", isPlayOnly: true,
		doc: "Shows a full-screen page until the next key. " +
			fmt.Sprintf("`title` can have %d KB, and `text` %d KB.", maxCardTitleBytes>>10, maxCardTextBytes>>10),
		example: `game.show_card("Chapter 2", "Night falls.") --> (card: Chapter 2, Night falls.)`,
		run: func(h *host) int {
			title, text := h.checkBoundedString(1, maxCardTitleBytes), ""
			if h.hasArgument(2) {
				text = h.checkBoundedString(2, maxCardTextBytes)
			}
			h.turn.AddCard(title, text)
			return 0
		},
	}, {
		name: "game.play_sound", params: "name: string", isPlayOnly: true,
		doc:     "Plays a built-in effect, or a file in the pack's directory `sounds`, if the front end has sound.",
		example: `game.play_sound("win") --> (sound: win)`,
		run: func(h *host) int {
			h.turn.AddSound(h.checkBoundedString(1, maxSoundNameBytes))
			return 0
		},
	}, {
		name: "game.set_cursor", params: "x: integer, y: integer", isPlayOnly: true,
		doc:     "Moves the player's cursor to a cell, for example to follow a piece that has moved.",
		example: `game.set_cursor(3, 1) --> (cursor: 3,1)`,
		run: func(h *host) int {
			h.turn.AddCursorMove(h.checkCell(1))
			return 0
		},
	}}}
}

// checkBoundedString is checkString for a string of at most maxBytes.
func (h *host) checkBoundedString(index, maxBytes int) string {
	text := h.checkString(index)
	if len(text) > maxBytes {
		h.raiseArgumentError(index, fmt.Sprintf("at most %d bytes long", maxBytes))
	}
	return text
}
