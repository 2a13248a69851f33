-- Life, and every other B/S rule. A live cell is the mob `cell`, and cells outside
-- the map are dead. A generation is a few native calls, with no Lua for each cell.

---@type Rules
local rules = {
  title = "Life",
  help = "Draw some cells, then watch them live and die by their number of neighbours.",
  params = {
    { name = "rule", default = "B3/S23", help = "The neighbours at which a cell is Born, and Survives" },
    { name = "soup", default = 0, min = 0, max = 100, help = "Percent of empty cells that start alive" },
  },
  tick = { action = "step", rate = 12, paused = true },
  ignore = { "generation" },
}

---Parses the param `rule`: "B36/S23" gives "36" and "23".
---@return string born
---@return string survives
local function parse_rule()
  local rule = params.rule:upper():gsub("%s", "")
  local born, survives = rule:match("^B([0-8]*)/?S([0-8]*)$")
  if not born then
    survives, born = rule:match("^S([0-8]*)/?B([0-8]*)$")
  end
  if not born then
    error(("the rule %q is not like B3/S23: B and the numbers of neighbours (0 to 8) at which a cell is born, "
      .. "then S and those at which it survives"):format(params.rule:sub(1, 40)), 0)
  end
  return born, survives
end

---Returns the cells whose count is one of the characters of `digits`.
---@param counts Grid
---@param digits string
---@return Region
local function select_by_count(counts, digits)
  local cells = map.rect(0, 0, 0, 0)
  for digit in digits:gmatch("%d") do
    cells = cells + counts:where(tonumber(digit) or 0)
  end
  return cells
end

local function step_generation()
  local born, survives = parse_rule()
  local alive = map.where("cell")
  local counts = map.neighbour_counts(alive)
  map.fill("mob", alive - select_by_count(counts, survives), nil)
  map.fill("mob", select_by_count(counts, born) - alive, "cell")
  state.generation = state.generation + 1
end

---@param x integer
---@param y integer
local function toggle_cell(x, y)
  map.set("mob", x, y, not map.has(x, y, "cell") and "cell" or nil)
  game.play_sound("click")
end

---Brings `percent` of the dead cells to life, at random.
---@param percent number
local function scatter_cells(percent)
  map.scatter("mob", "cell", math.floor(map.count("!@mob") * percent / 100), "@all")
end

local function clear_cells()
  map.replace("cell", nil)
  state.generation = 0
end

local function restart_with_soup()
  clear_cells()
  scatter_cells(params.soup > 0 and params.soup or 30)
  game.play_sound("open")
end

local function erase_board()
  clear_cells()
  game.play_sound("push")
end

rules.actions = {
  { name = "toggle", key = "space", mouse = "left", help = "Draw or erase a cell", run = toggle_cell },
  { name = "step", key = "s", help = "One generation", run = step_generation },
  { name = "clear", key = "c", help = "Erase every cell", run = erase_board },
  { name = "soup", key = "x", help = "Start again from random cells", run = restart_with_soup },
}

function rules.on_turn()
  local born, survives = parse_rule()
  game.status(("B%s/S%s   Generation %d   Alive %d"):format(born, survives, state.generation, map.count("cell")))
end

function rules.on_start()
  state.generation = 0
  if params.soup > 0 then
    scatter_cells(params.soup)
  end
  rules.on_turn()
end

return rules
