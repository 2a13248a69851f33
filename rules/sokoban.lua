-- Sokoban. The player pushes boxes, one at a time, until every box is on a goal.
-- The player and the boxes are on the mob layer, and the goals on the doodad layer.

---@type Rules
local rules = {
  title = "Sokoban",
  help = "Push every box onto a goal. Boxes cannot be pulled.",
}

---Shows on the status line how many boxes are on goals.
local function update_status()
  local boxes_on_goals = map.where("box") * "goal"
  game.status(("Boxes on goals: %d of %d"):format(#boxes_on_goals, map.count("box")))
end

function rules.on_start()
  update_status()
end

function rules.on_move(dx, dy)
  local x, y = map.find("player")
  if not (x and y) then return end
  local next_x, next_y = x + dx, y + dy

  -- map.move does nothing, and returns false, if a wall or another mob is in the way.
  -- So the box moves first, and the player follows only if its cell became free.
  if map.get("mob", next_x, next_y) == "box" then
    local box_x, box_y = next_x + dx, next_y + dy
    local is_pushed = map.move("mob", next_x, next_y, box_x, box_y)
    if is_pushed then
      local is_on_goal = map.has(box_x, box_y, "goal")
      game.play_sound(is_on_goal and "collect" or "push")
      if is_on_goal ~= map.has(next_x, next_y, "goal") then update_status() end
    end
  end
  map.move("mob", x, y, next_x, next_y)

  if map.all("box", "goal") then
    game.play_sound("win")
    game.win()
  end
end

-- The rest is optional. It serves `tilery check` and `tilery solve`.

---Reports mistakes in a level's design.
function rules.check(report)
  local box_count = map.count("box")
  local goal_count = map.count("goal")
  if box_count ~= goal_count or box_count == 0 then
    report(("boxes: %d, goals: %d; a level needs as many of each, and at least one"):format(box_count, goal_count))
  end

  -- A script could open a wall, so reachability is only checked on a map without scripts.
  local x, y = map.find("player")
  if not (x and y) or map.find("@scripted") then return end
  local reachable = map.flood(x, y, "@passable")
  local unreachable_goals = map.where("goal") - reachable - "box"
  for goal_x, goal_y in map.each(unreachable_goals) do
    report("this goal cannot be reached", goal_x, goal_y)
  end
end

---For each move, its step.
local STEPS = { left = { -1, 0 }, right = { 1, 0 }, up = { 0, -1 }, down = { 0, 1 } }
local MOVES = { "left", "right", "up", "down" }

---Returns `cells` moved by `count` steps in the direction of `move`.
---@param cells Region
---@param move string
---@param count integer
---@return Region
local function shift_cells(cells, move, count)
  local step = STEPS[move]
  return cells:shift(count * step[1], count * step[2])
end

---Returns the cells from which one push takes a box to `cells`, if no other box is in the way.
---@param cells Region
---@param floor Region
---@param move string
---@return Region
local function find_push_origins(cells, floor, move)
  return shift_cells(cells, move, -1) * floor * shift_cells(floor, move, 1)
end

---Returns the cells to which one push takes a box from `cells`, if no other box is in the way.
---@param cells Region
---@param floor Region
---@param move string
---@return Region
local function find_push_targets(cells, floor, move)
  return shift_cells(cells * shift_cells(floor, move, 1), move, 1) * floor
end

---@alias Spread fun(cells: Region, floor: Region, move: string): Region

---Returns the cells within 0, 1, 2 and more pushes of `cells`. The last item has all that can be reached.
---@param cells Region
---@param spread Spread one of the two functions above
---@return Region[]
local function list_rings(cells, spread)
  local floor = map.where("@passable")
  local rings = {}
  repeat
    local previous = cells
    rings[#rings + 1] = previous
    for _, move in ipairs(MOVES) do
      cells = cells + spread(previous, floor, move)
    end
  until #cells == #previous
  return rings
end

---Returns the cells that any number of pushes connects with `cells`.
---@param cells Region
---@param spread Spread
---@return Region
local function find_live_cells(cells, spread)
  local floor = map.where("@passable")
  repeat
    local previous_count = #cells
    for _, move in ipairs(MOVES) do
      cells = cells + spread(cells, floor, move)
    end
  until #cells == previous_count
  return cells
end

---Returns a function that tells the solver when a position can no longer be won:
---a box is on a cell from which it cannot reach any goal, such as a corner.
function rules.prune()
  -- A script could move a box out of a corner, so nothing is certain on a scripted map.
  if map.find("@scripted") then return nil end
  local live_cells = find_live_cells(map.where("goal"), find_push_origins)
  return function()
    return not map.all("box", live_cells)
  end
end

---Returns a function that gives the fewest pushes that bring each box to one of `targets`,
---if the boxes were never in each other's way.
---@param targets Region
---@param spread Spread
---@return fun(): number
local function create_estimate(targets, spread)
  local grids = {}
  for x, y in map.each(targets) do
    grids[#grids + 1] = map.new_grid(list_rings(map.rect(x, y, 1, 1), spread))
  end
  local matching = map.new_matching(grids)
  return function()
    return matching:cost("box")
  end
end

---The parts of a level that no push changes.
---@class Layout
---@field floor Region
---@field goals Region
---@field pushable table<string, Region> by move, the cells from which a box can be pushed and still reach a goal
---@field stuck_in_row Region the cells from which a box cannot be pushed left or right
---@field stuck_in_column Region

---@return Layout
local function describe_layout()
  local floor, goals = map.where("@passable"), map.where("goal")
  local live_cells = find_live_cells(goals, find_push_origins)
  local pushable = {}
  for _, move in ipairs(MOVES) do
    pushable[move] = find_push_origins(live_cells, floor, move)
  end
  return {
    floor = floor,
    goals = goals,
    pushable = pushable,
    stuck_in_row = floor - pushable.left - pushable.right,
    stuck_in_column = floor - pushable.up - pushable.down,
  }
end

---Returns true if some boxes block each other for good, and one of them is not on a goal.
---@param layout Layout
---@param boxes Region
---@return boolean
local function has_frozen_box(layout, boxes)
  -- Each round drops the boxes that could move once the others that were dropped are gone.
  while not map.all(boxes, layout.goals) do
    local previous_count = #boxes
    boxes = boxes * (layout.stuck_in_row + boxes:shift(1, 0) + boxes:shift(-1, 0))
    boxes = boxes * (layout.stuck_in_column + boxes:shift(0, 1) + boxes:shift(0, -1))
    if #boxes == previous_count then return true end
  end
  return false
end

---A corral is an area that the player cannot reach, with the boxes that fence it. This returns those
---boxes if one of them must be pushed some time, and every push of them that is ever possible leads
---into the corral and can be made now. Then no other box needs to be pushed first.
---@param layout Layout
---@param boxes Region
---@param player_area Region
---@param corral Region
---@return Region?
local function find_urgent_fence(layout, boxes, player_area, corral)
  local fence = corral * boxes
  if map.all(fence, layout.goals) and #fence == map.count(layout.goals, corral) then return nil end
  local interior = corral - fence
  for _, move in ipairs(MOVES) do
    local movable = fence * layout.pushable[move] - shift_cells(corral, move, 1) - shift_cells(fence, move, -1)
    local leads_inside = #movable == 0
      or map.all(shift_cells(movable, move, 1), interior) and map.all(shift_cells(movable, move, -1), player_area)
    if not leads_inside then return nil end
  end
  return fence
end

---Returns the boxes of the smallest urgent fence, or all boxes if there is none.
---@param layout Layout
---@param boxes Region
---@return Region
local function select_urgent_boxes(layout, boxes)
  local x, y = map.find("player")
  local free_cells = layout.floor - boxes
  local player_area = map.flood(x or 0, y or 0, free_cells)
  if #player_area == #free_cells then return boxes end
  local urgent_boxes = boxes
  for _, area in ipairs(map.find_components(free_cells - player_area)) do
    local fence = find_urgent_fence(layout, boxes, player_area, area:grow(4) * layout.floor)
    if fence and #fence < #urgent_boxes then urgent_boxes = fence end
  end
  if urgent_boxes ~= boxes then return urgent_boxes end
  -- Areas that share a box may only be urgent together.
  for _, corral in ipairs(map.find_components(layout.floor - player_area)) do
    local fence = not map.all(corral, boxes) and find_urgent_fence(layout, boxes, player_area, corral)
    if fence and #fence < #urgent_boxes then urgent_boxes = fence end
  end
  return urgent_boxes
end

---Returns the hooks for a search that starts with every box on a goal, and pulls them back to where they are now.
---@param floor Region
---@return BackwardSolver
local function create_backward_solver(floor)
  local starts = map.where("box")
  local player_x, player_y = map.find("player")
  local player_tile = map.get("mob", player_x or 0, player_y or 0) -- it may have another name, and the tag player
  local live_cells = find_live_cells(starts, find_push_targets)
  local push_ends = {} -- by move, the cells on which a push can leave the player
  for _, move in ipairs(MOVES) do
    push_ends[move] = live_cells * shift_cells(floor, move, 1)
  end
  return {
    start = function()
      map.fill("mob", "@mob", nil)
      map.fill("mob", "goal", "box")
      local x, y = map.find("@free")
      if x and y then map.set("mob", x, y, player_tile) end
    end,
    macros = function(add)
      local boxes = map.where("box")
      for _, move in ipairs(MOVES) do
        add(move, push_ends[move] * shift_cells(boxes, move, -1) - shift_cells(boxes, move, 1))
      end
    end,
    undo = function(move)
      local x, y = map.find("player")
      if not (x and y) then return end
      local dx, dy = STEPS[move][1], STEPS[move][2]
      map.move("mob", x, y, x - dx, y - dy)
      map.move("mob", x + dx, y + dy, x, y)
    end,
    estimate = create_estimate(starts, find_push_targets),
    features = function()
      return map.count("box", starts)
    end,
  }
end

local MAX_GUIDED_GOALS = 128
local MAX_GUIDED_CELLS = 64 * 64
local plain_on_move = rules.on_move

---Returns true if the level has only what the functions above know about, and is not too large for them.
---@param ruleset Rules the game's, which may have required this one and changed or copied it
---@return boolean
local function is_plain_level(ruleset)
  local has_plain_rules = ruleset.on_move == plain_on_move and not (ruleset.on_turn or ruleset.actions or ruleset.on_tick)
  local width, height = map.size()
  local box_count = map.count("box")
  return has_plain_rules and width * height <= MAX_GUIDED_CELLS and not map.find({ "@scripted", "@own" })
    and box_count == map.count("goal") and box_count <= MAX_GUIDED_GOALS
    and not map.all("box", "goal") -- otherwise any move wins, even one that pushes nothing
    and table.concat(map.tiles("box"), " ") == "box" and map.count("player") == 1 and map.count("@mob") == box_count + 1
    and map.all("@mob", "@passable") and map.all("goal", "@passable")
end

---Lets the solver think in pushes instead of single moves.
function rules.solver(shortest, ruleset)
  if not is_plain_level(ruleset or rules) then return nil end
  local layout = describe_layout()
  return {
    estimate = create_estimate(layout.goals, find_push_origins),
    features = function()
      return map.count("box", layout.goals)
    end,
    macros = function(add)
      local boxes = map.where("box")
      if has_frozen_box(layout, boxes) then return end
      -- Pushing an urgent box first never loses a solution, but may make the walks longer.
      local candidates = shortest and boxes or select_urgent_boxes(layout, boxes)
      for _, move in ipairs(MOVES) do
        local movable = candidates * layout.pushable[move] - shift_cells(boxes, move, -1)
        add(move, shift_cells(movable, move, -1))
      end
    end,
    backward = not shortest and create_backward_solver(layout.floor) or nil,
  }
end

return rules
