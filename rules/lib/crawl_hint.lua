-- Suggests a move in Crawl. It uses only the cells that are marked `seen`, and
-- only the monsters that are in view.

local MOVE_OFFSETS = { up = { 0, -1 }, down = { 0, 1 }, left = { -1, 0 }, right = { 1, 0 } }

---Returns the first move of a shortest path over `walkable` to any of `targets`.
---@param targets Region
---@param walkable Region
---@return string?
local function find_first_move(targets, walkable)
  local x, y = map.find("player")
  if not (x and y) or #targets == 0 then return nil end
  local to_x, to_y = map.distances(targets, 4, walkable + targets):downhill(x, y)
  for move, offset in pairs(MOVE_OFFSETS) do
    if to_x == x + offset[1] and to_y == y + offset[2] then return move end
  end
end

---@param visible Region what the player sees now
---@return string? move
---@return string? reason
return function(visible)
  local player = map.where("player")
  local known = map.where("seen") * "@passable"
  local walkable = known - "stairs"
  local monsters = visible * "monster"
  local adjacent = player:grow(4)
  local near_monsters = map.distances(player, 4, known, 2):where(1, 2) * monsters

  local safe_cells = adjacent * "@free" - "danger" - (monsters * "heavy"):grow(4)
  if map.any(player, "danger") and #safe_cells > 0 then return find_first_move(safe_cells, walkable), "A blow is about to land here." end
  if state.potions > 0 and state.hp <= state.full * 0.4 then return "drink", "You are badly hurt." end
  if state.scrolls > 0 and (#near_monsters > 2 or map.any(near_monsters, "dragon")) then return "fire", "This is a good time for a scroll." end
  if map.any(adjacent, monsters) then return find_first_move(adjacent * monsters, walkable), "Hit it before it hits you." end
  if #(near_monsters - "archer" - "erratic") > 0 then return "wait", "Let it come, and you strike first." end

  local goals = {
    { map.where("seen") * "crown", "The crown is yours for the taking." },
    { known * "item", "There is something to pick up." },
    { monsters * "dragon", "The dragon has the crown." },
    { walkable * map.where("!seen"):grow(4) - player, "There is more to explore." },
    { known * "stairs", "There is nothing more on this floor." },
    { walkable - visible, "The dragon is somewhere out of sight." },
  }
  for _, goal in ipairs(goals) do
    local move = find_first_move(goal[1], walkable)
    if move then return move, goal[2] end
  end
end
