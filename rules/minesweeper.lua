-- Minesweeper. The floor is `closed` or `open`, and a cell with neither is a hole
-- in the board. Mines are mobs, numbers are doodads and flags are effects.

local mines = require "mines"

---@type Rules
local rules = {
  title = "Minesweeper",
  help = "Open every cell that has no mine. A number counts the mines around it.",
  timed = true,
  params = {
    { name = "width", type = "int", min = 1, help = "Columns, in place of the painted board's" },
    { name = "height", type = "int", min = 1, help = "Rows, in place of the painted board's" },
    { name = "mines", type = "int", default = 10, min = 0, help = "Mines to lay, if none are painted" },
    { name = "no_guess", type = "bool", default = true, help = "The board must need no guessing" },
    -- These have no default, so that a custom game that leaves them blank keeps the key of its saves and records.
    { name = "knight", type = "bool", help = "Numbers count the mines a knight's move away" },
    { name = "wrap", type = "bool", help = "The opposite edges of the board are joined" },
  },
}

local BLAST_FRAME_MS = 400 -- how long the opened mine is shown before the others

local BOARD_CELLS = { "closed", "open" }
local ZERO_CELLS = { "closed", "open", "!@doodad" } -- board cells without a number

local KNIGHT_MOVES = { { 1, -2 }, { 2, -1 }, { 2, 1 }, { 1, 2 }, { -1, 2 }, { -2, 1 }, { -2, -1 }, { -1, -2 } }
local WRAPPING_KNIGHT_MOVES = { wrap = true, unpack(KNIGHT_MOVES) }
local WRAPPING_KING_MOVES = { 8, wrap = true }

---Returns the cells that a number counts.
---@return Ways
local function get_ways()
  if params.knight then return params.wrap and WRAPPING_KNIGHT_MOVES or KNIGHT_MOVES end
  return params.wrap and WRAPPING_KING_MOVES or 8
end

---Writes the numbers for the mines in `mined`, and stores the mine count and the 3BV.
---@param mined Region
local function number_board(mined)
  local board = map.where(BOARD_CELLS)
  local counts = map.neighbour_counts(mined, get_ways())
  local safe = board - mined
  map.fill("doodad", board, nil)
  for n = 1, 8 do
    local cells = counts:where(n)
    if #cells > 0 then
      map.fill("doodad", cells * safe, "n" .. n)
    end
  end
  state.mines = #mined
  state.bbbv = mines.bbbv(board, mined, get_ways())
  game.score("3BV", state.bbbv)
end

local function update_status()
  local remaining = (state.mines or params.mines) - map.count("flag")
  local variant = (params.knight and "  Knight's moves" or "") .. (params.wrap and "  Edges wrap" or "")
  game.status("Mines left: " .. remaining .. variant .. (state.unproved and "  (may need a guess)" or ""))
end

function rules.on_start()
  local width, height = map.size()
  if (params.width or width) ~= width or (params.height or height) ~= height then
    map.resize(params.width or width, params.height or height)
    map.fill("floor", "!@floor", "closed")
  end
  game.hide("mob")
  game.hide("doodad", "closed")
  if map.find("mine") or params.mines == 0 then
    map.replace("open", "closed", "mine")
    number_board(map.where(BOARD_CELLS) * "mine")
  elseif params.mines >= map.count("closed") then
    error(("%d mines do not fit: the board has %d closed cells, and the first one opened must be safe")
      :format(params.mines, map.count("closed")), 0)
  end
  update_status()
end

---Opens a safe cell and, if it is a zero, its whole opening.
---@param x integer
---@param y integer
local function reveal_cell(x, y)
  local cells = map.has(x, y, ZERO_CELLS) and map.flood(x, y, ZERO_CELLS, get_ways(), true) or map.rect(x, y, 1, 1)
  map.replace("closed", "open", cells)
  map.replace("flag", nil, cells)
end

---Lays the mines around a first click.
---@param x integer
---@param y integer
local function lay_mines(x, y)
  local mined, starts, proved = mines.lay(BOARD_CELLS, "open", x, y, params.mines, params.no_guess, get_ways())
  map.fill("mob", mined, "mine")
  number_board(mined)
  for start_x, start_y in map.each(starts * "closed") do
    reveal_cell(start_x, start_y)
  end
  if params.no_guess and not proved then
    state.unproved = true
    game.say("No layout that avoids guessing was found in time, so this board may need a guess.")
  end
end

---Opens a closed cell that has no flag. The first one that is opened lays the mines.
---@param x integer
---@param y integer
local function open_closed_cell(x, y)
  if not map.has(x, y, "closed") or map.has(x, y, "flag") then return end
  if not state.mines then
    lay_mines(x, y)
  elseif map.has(x, y, "mine") then
    map.set("floor", x, y, "open")
    state.lost = true
  else
    reveal_cell(x, y)
  end
end

---Opens the neighbours of an open cell, if as many of them have flags as its number says.
---@param x integer
---@param y integer
local function chord_cell(x, y)
  if not (state.mines and map.has(x, y, "open")) then return end
  local number_tile = map.get("doodad", x, y) or "n0"
  if number_tile ~= "n" .. map.neighbours(x, y, "flag", get_ways()) then return end
  for neighbour_x, neighbour_y in map.around(x, y, get_ways()) do
    open_closed_cell(neighbour_x, neighbour_y)
  end
end

---@param x integer
---@param y integer
local function open_or_chord(x, y)
  if map.has(x, y, "open") then
    chord_cell(x, y)
  else
    open_closed_cell(x, y)
  end
end

---Returns an action that calls `run`, and plays a sound if that opened any safe cell.
---@param run fun(x: integer, y: integer)
---@return fun(x: integer, y: integer)
local function add_opening_sound(run)
  return function(x, y)
    local closed_count = map.count("closed")
    run(x, y)
    local opened_count = closed_count - map.count("closed")
    if opened_count > 0 and not state.lost then game.play_sound(opened_count > 8 and "open" or "click") end
  end
end

---@param x integer
---@param y integer
local function toggle_flag(x, y)
  if map.has(x, y, "closed") then
    map.set("effect", x, y, not map.has(x, y, "flag") and "flag" or nil)
    game.play_sound("move")
  end
end

rules.actions = {
  { name = "open", key = "space", mouse = "left", help = "Open a cell, or around a number", run = add_opening_sound(open_or_chord) },
  { name = "flag", key = "f", mouse = "right", help = "Put or lift a flag", run = toggle_flag },
  { name = "chord", key = "c", mouse = "middle", help = "Open around a number that has its flags", run = add_opening_sound(chord_cell) },
}

function rules.on_turn()
  if state.lost then
    if map.knows("blast") then map.fill("effect", map.where("open") * "mine", "blast") end
    game.play_sound("hit")
    game.show_frame(BLAST_FRAME_MS)
    if map.knows("wrong") then map.replace("flag", "wrong", "!mine") end
    game.show("mob")
    game.play_sound("lose")
    game.lose()
  elseif map.count("closed") == state.mines then
    map.fill("effect", "closed", "flag")
    game.play_sound("win")
    game.win()
  end
  update_status()
end

function rules.hint()
  local x, y, is_mine, reason, clues
  if state.mines then
    x, y, is_mine, reason, clues = mines.hint(BOARD_CELLS, "mine", "open", "flag", get_ways())
  else
    x, y = map.where("closed"):pick()
    reason = "The first cell that you open is always safe."
  end
  if not (x and y) then return end
  if map.has(x, y, "flag") then return ("flag:%d,%d"):format(x, y), "Lift this flag. " .. reason, clues end
  return ("%s:%d,%d"):format(is_mine and "flag" or "open", x, y), reason, clues
end

function rules.hint_sequence(add)
  if not state.mines then return end
  for x, y in mines.safe_clicks(BOARD_CELLS, "mine", "open", get_ways()) do
    if map.has(x, y, "flag") then add(("flag:%d,%d"):format(x, y)) end
    add(("open:%d,%d"):format(x, y))
  end
end

---Determines whether a painted board can be cleared without guessing.
---@return string verdict
---@return Region edge the cells among which the first guess would be made
---@return Region unknown all cells that cannot be deduced
local function analyze_guesses()
  local edge, unknown, is_certain = mines.guesses(BOARD_CELLS, "mine", "open", get_ways())
  if #unknown == 0 then return "no guess needed", edge, unknown end
  if not map.find("open") then return "no cell is open, so the first click is a guess", edge, unknown end
  return (is_certain and "a player has to guess" or "a player may have to guess"), edge, unknown
end

function rules.overlay()
  if not state.mines then return "Mines " .. params.mines .. ", laid at the first click" end
  local verdict, edge, unknown = analyze_guesses()
  local marks = {
    { name = "guess", cells = edge, color = "#ff9f1c" },
    { name = "beyond a guess", cells = unknown - edge, color = "#b05fd0" },
  }
  for n = 1, 8 do
    local tile = map.tile("n" .. n)
    marks[#marks + 1] = { name = tile.name, cells = map.where(tile.name), glyph = tile.glyph, color = tile.fg or "white" }
  end
  return ("Mines %d, 3BV %d: %s"):format(state.mines, state.bbbv, verdict), marks
end

function rules.check(report)
  local x, y = map.find(map.where("mine") - BOARD_CELLS)
  if x then report("this mine is off the board; paint `closed` under it, or erase it", x, y) end
  if state.mines and params.no_guess then
    local verdict, edge, unknown = analyze_guesses()
    if #unknown > 0 then
      report(verdict .. "; paint more cells `open`, move a mine, or set the param no_guess to false",
        map.find(#edge > 0 and edge or unknown))
    end
  end
end

return rules
