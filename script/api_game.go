package script

import (
	"errors"
	"fmt"
	"math"

	lua "github.com/yuin/gopher-lua"

	"tilery/game"
	"tilery/script/sandbox"
)

const maxChoices = 64

func newGameSection() apiSection {
	const intro = "Undoing a turn also undoes these calls. Outside play, only `game.say` is available, and it prints its text."
	return apiSection{"The game", intro, []apiEntry{{
		name: "game.say", params: "text: string",
		doc:     "Shows a message to the player. It takes one string, so join parts with `..`.",
		example: `game.say("The door creaks.") --> The door creaks.`,
		run: func(h *host) int {
			h.checkString(1)
			if h.isPlaying {
				h.turn.AddMessage(h.checkRetainedString(1))
			} else {
				h.printLine(h.checkRetainedString(1))
			}
			return 0
		},
	}, {
		name: "game.ask", params: "text: string, choices: string[]", returns: "choice: integer", isPlayOnly: true,
		doc: "Asks the player a question, and returns the index of the chosen item of `choices`. " +
			"The answer becomes part of the move, as in `right/2`. It cannot be called from `on_start`.",
		example: `-- moves: right/2
if game.ask("Pull the lever?", { "Yes", "No" }) == 2 then game.say("Wise.") end --> Wise.`,
		run: (*host).askQuestion,
	}, {
		name: "game.win", isPlayOnly: true,
		doc:     "Ends the game with a win when the turn is over. If a turn calls both `game.win` and `game.lose`, the first call counts.",
		example: `game.win() --> (won)`,
		run: func(h *host) int {
			h.turn.EndGame(game.Won)
			return 0
		},
	}, {
		name: "game.lose", isPlayOnly: true,
		doc:     "Ends the game with a loss when the turn is over.",
		example: `game.lose() --> (lost)`,
		run: func(h *host) int {
			h.turn.EndGame(game.Lost)
			return 0
		},
	}, {
		name: "game.cancel_move", isPlayOnly: true,
		doc: "Stops the turn, and rolls back all of it, including its messages. The move is not counted or recorded, and undo skips it. " +
			"The call does not return, and `pcall` cannot catch it. It cannot be called from `on_start` or a hook.",
		example: `-- moves: up right
if not map.move("mob", 1, 1, 1 + dx, 1 + dy) then game.cancel_move() end
game.say("Moved by " .. dx) --> Moved by 1`,
		run: func(h *host) int {
			if err := h.turn.CancelMove(); !errors.Is(err, game.ErrMoveCanceled) {
				h.raisef("%v", err)
			}
			h.Abort(game.ErrMoveCanceled)
			return 0
		},
	}, {
		name: "game.status", params: "text: string?", isPlayOnly: true,
		doc:     "Sets the status line, which is shown until the next call.",
		example: `game.status("Keys: " .. map.count("key")) --> (status line: Keys: 1)`,
		run: func(h *host) int {
			h.turn.SetStatusLine(h.checkRetainedString(1))
			return 0
		},
	}, {
		name: "game.score", params: "label: string, value: number", isPlayOnly: true,
		doc:     "Sets the score that is shown with the result. A timed game also shows the score per second.",
		example: `game.score("Gold", 12) --> (Gold: 12)`,
		run: func(h *host) int {
			h.checkString(1)
			if math.IsInf(h.checkNumber(2), 0) {
				h.raiseArgumentError(2, "a finite number")
			}
			h.turn.SetScore(game.Score{Label: h.checkRetainedString(1), Value: h.checkNumber(2)})
			return 0
		},
	}, {
		name: "game.hide", params: "layer: Layer, under?: string", isPlayOnly: true,
		doc:     "Hides a layer from the player. With `under`, it is hidden only on the cells that have that tile or tag.",
		example: `game.hide("mob", "water") --> (hidden: mob)`,
		run: func(h *host) int {
			hidden := game.HiddenLayer{Layer: h.checkLayer(1).Name(), Under: h.checkRetainedString(2)}
			if h.hasArgument(2) {
				_, err := h.turn.Map().Tileset().FindMatch(hidden.Under)
				h.raiseIfError(err)
			}
			h.turn.HideLayer(hidden)
			return 0
		},
	}, {
		name: "game.show", params: "layer: Layer", isPlayOnly: true,
		doc: "Shows a hidden layer again. The trigger layer is never shown.",
		example: `game.hide("mob")
game.hide("doodad")
game.show("mob") --> (hidden: doodad)`,
		run: func(h *host) int {
			h.ChargeSteps(20)
			h.turn.ShowLayer(h.checkLayer(1).Name())
			return 0
		},
	}, {
		name: "game.see", params: "cells: Cells?", isPlayOnly: true,
		doc: "Limits the player's view to `cells`. Cells that were in view earlier are drawn dimmed, without mobs or effects. " +
			"If `cells` is nil, the whole map is in view again.",
		example: `game.see(map.sight(1, 1, 1)) --> (in view: 9 cells)`,
		run: func(h *host) int {
			h.checkMapWrite()
			if !h.hasArgument(1) {
				h.turn.SetSight(nil)
				return 0
			}
			cells := h.checkCells(1)
			h.ChargeSteps(50 + cells.EstimateBytes())
			h.turn.SetSight(cells)
			return 0
		},
	}, {
		name: "game.forget", isPlayOnly: true,
		doc: "Marks every cell that is not in view as never seen, for example after generating a new floor.",
		example: `game.see("@all")
game.see("player")
game.forget() --> (in view: 1 cells)`,
		run: func(h *host) int {
			h.ChargeSteps(50 + 8*countMaskWords(h.checkMapWrite().Bounds()))
			h.turn.ClearSeenCells()
			return 0
		},
	}, {
		name: "game.visit", params: "path: string", isPlayOnly: true,
		doc: "Makes another map of the pack current, without moving any mob. Each map keeps its changes. " +
			"To move the player to another map, use `map.teleport`.",
		example: `game.visit("cellar.yaml")
print(map.title()) --> Cellar`,
		run: func(h *host) int {
			h.checkMapWrite()
			h.ChargeSteps(linkSteps)
			h.finishLink(h.turn.VisitMap(h.checkString(1)))
			return 0
		},
	}}}
}

func (h *host) askQuestion() int {
	h.checkString(1)
	list, isTable := h.L.Get(2).(*lua.LTable)
	if !isTable || list.Len() == 0 || list.Len() > maxChoices {
		h.raiseArgumentError(2, fmt.Sprintf("a list of 1 to %d strings", maxChoices))
	}
	choices := make([]string, list.Len())
	for i := range choices {
		choice := list.RawGetInt(i + 1)
		if !lua.LVCanConvToString(choice) {
			h.raisef("choice %d must be a string, not %s", i+1, describeValue(choice))
		}
		choices[i] = sandbox.ToString(choice)
		h.ChargeSteps(4 * len(choices[i]))
	}
	answer, err := h.turn.AskQuestion(h.checkRetainedString(1), choices)
	if err != nil {
		h.abortWithError(err)
	}
	return h.pushInt(answer)
}
