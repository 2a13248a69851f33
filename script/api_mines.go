package script

import (
	lua "github.com/yuin/gopher-lua"

	"tilery/game/mines"
	"tilery/tilemap"
)

// minesWorkPerStep is the number of package mines' work units that take as long as one Lua step.
const minesWorkPerStep = 3

func newMinesSection() apiSection {
	const intro = "`local mines = require \"mines\"` loads functions that analyse a Minesweeper board of any shape. They do not change the map: " +
		"the ruleset applies their results. " +
		"`ways` gives the cells that a number counts. It defaults to 8, and can have at most 127 offsets."
	return apiSection{"Minesweeper", intro, []apiEntry{{
		name: "mines.lay", params: "board: Cells, opened: Cells, x: integer, y: integer, count: integer, no_guess?: boolean, ways?: Ways",
		returns: "mined: Region, starts: Region, proved: boolean",
		doc: "Chooses `count` cells for mines after a first click at `x`, `y`. " +
			"That cell is safe, and so are its neighbours if the mines fit elsewhere. " +
			"`starts` has the clicked cell, and one cell of each disconnected part of the board. " +
			"If `proved` is true, the board can be solved without guessing once those cells are open.",
		example: `local mines = require "mines"
local mined, starts, proved = mines.lay("@all", "water", 1, 1, 4, true)
print(#mined, starts:has(1, 1), proved) --> 4 true true`,
		run: func(h *host) int {
			request := mines.LayoutRequest{Cells: h.checkCells(1), Opened: h.checkCells(2), First: h.checkCell(3), MineCount: h.checkInt(5)}
			request.Neighbourhood = h.checkMineWays(7, request.Cells)
			var layout mines.Layout
			var err error
			if h.checkBool(6) {
				layout, err = request.LayWithoutGuesses(h.random, mines.WorkBudget(request.Cells))
			} else {
				layout, err = request.LayAtRandom(h.random)
			}
			h.raiseIfError(err)
			h.ChargeSteps(100 + layout.Work/minesWorkPerStep)
			return h.pushRegion(layout.Mines) + h.pushRegion(layout.Starts) + h.pushBool(layout.Proved)
		},
	}, {
		name: "mines.bbbv", params: "board: Cells, mined: Cells, ways?: Ways", returns: "clicks: integer",
		doc:     "Returns the board's 3BV: the minimum number of clicks that clear it without flags.",
		example: `print(require("mines").bbbv(map.rect(0, 1, 5, 1), "player")) --> 2`,
		run: func(h *host) int {
			board := h.checkMineBoard(3)
			h.ChargeSteps(100 + 32*countMaskWords(board.Cells.Frame()))
			return h.pushInt(board.BBBV())
		},
	}, {
		name: "mines.hint", params: "board: Cells, mined: Cells, opened: Cells, flagged: Cells, ways?: Ways",
		returns: "x: integer?, y: integer?, is_mine: boolean?, why: string?, clues: Region?",
		doc: "Returns a cell that can be deduced from the opened cells' numbers and the mine count, or nil if there is none. " +
			"It is a mine only if the next safe cell depends on a mine that has no flag. " +
			"`why` is the explanation, and `clues` has the cells that it mentions.",
		example: `local x, y, is_mine, why = require("mines").hint(map.rect(0, 1, 3, 1), "player", map.rect(0, 1, 1, 1), "player")
print(x, y, is_mine, why) --> 2 1 false It is safe: every mine is accounted for elsewhere.`,
		run: func(h *host) int {
			hint, workCount := h.checkMineBoard(5).FindHint(h.checkCells(3), h.checkCells(4))
			h.ChargeSteps(200 + workCount/minesWorkPerStep)
			if hint == nil {
				return h.pushValues(lua.LNil)
			}
			return h.pushPoint(hint.At) + h.pushBool(hint.IsMine) + h.pushOptionalString(hint.Reason) + h.pushRegion(tilemap.RegionOf(hint.Cells...))
		},
	}, {
		name: "mines.safe_clicks", params: "board: Cells, mined: Cells, opened: Cells, ways?: Ways", returns: "cells: fun(): integer, integer",
		doc: "Returns an iterator over cells to open, in order, that reveal every safe cell that can be deduced. " +
			"Each follows from the numbers that are visible by then. It assumes that opening a zero also opens its neighbours.",
		example: `for x, y in require("mines").safe_clicks(map.rect(0, 1, 3, 1), "player", map.rect(0, 1, 1, 1)) do print(x, y) end
--> 2 1`,
		run: func(h *host) int {
			clicks, workCount := h.checkMineBoard(4).ListSafeClicks(h.checkCells(3))
			h.ChargeSteps(200 + workCount/minesWorkPerStep)
			return h.pushPointIterator(clicks)
		},
	}, {
		name: "mines.guesses", params: "board: Cells, mined: Cells, opened: Cells, ways?: Ways", returns: "edge: Region, unknown: Region, is_complete: boolean",
		doc: "Makes every possible deduction. " +
			"`unknown` has the cells that remain undetermined, and `edge` has those of them that touch a known cell. " +
			"Both are empty if no guess is needed. `is_complete` is false if the search reached its work limit.",
		example: `local edge, unknown = require("mines").guesses(map.rect(0, 0, 2, 2), "player", map.rect(0, 0, 2, 1))
print(#unknown, edge:has(1, 1)) --> 2 true`,
		run: func(h *host) int {
			result := h.checkMineBoard(4).FindGuesses(h.checkCells(3))
			h.ChargeSteps(200 + result.Work/minesWorkPerStep)
			return h.pushRegion(result.Edge) + h.pushRegion(result.Unknown) + h.pushBool(result.IsComplete)
		},
	}}}
}

// checkMineBoard reads the arguments board and mined, and ways at waysIndex.
func (h *host) checkMineBoard(waysIndex int) mines.Board {
	board := mines.Board{Cells: h.checkCells(1), Mines: h.checkCells(2)}
	board.Neighbourhood = h.checkMineWays(waysIndex, board.Cells)
	return board
}

// checkMineWays is checkWays for a board with cells. It charges for one pass over their neighbours.
func (h *host) checkMineWays(index int, cells *tilemap.Region) tilemap.Neighbourhood {
	ways := h.checkWays(index, tilemap.EightConnected)
	if ways.Degree() > mines.MaxNeighbours {
		h.raisef("ways can have at most %d offsets here, not %d", mines.MaxNeighbours, ways.Degree())
	}
	if countExtraOffsets(ways) > 0 {
		h.ChargeSteps(cells.Frame().Dx() * cells.Frame().Dy() / 8 * ways.Degree() / minesWorkPerStep)
	}
	return ways
}
