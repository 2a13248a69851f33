-- Generates Crawl's floors: rooms and caves alternately, with stronger monsters on each.

local floors = {}

---Returns a random cell among those that are farthest from the player.
---@param distances Grid
---@return integer x
---@return integer y
local function pick_distant_cell(distances)
  local width, height = map.size()
  for eighths = 10, 0, -1 do
    local x, y = distances:where(1 + (width + height) * eighths / 8, math.huge):pick()
    if x and y then return x, y end
  end
  error("the map is too small for a floor; make it at least 12x8", 0)
end

---Returns the monster tiles whose property `depth` is from 1 to `depth`.
---@param depth integer
---@return string[]
local function list_monsters(depth)
  local names = {}
  for _, name in ipairs(map.tiles("monster")) do
    local min_depth = map.tile(name).props.depth or 1
    if min_depth > 0 and min_depth <= depth then
      names[#names + 1] = name
    end
  end
  return names
end

---Replaces the whole map with a new floor.
---@param depth integer
---@param last_depth integer the dragon's floor
function floors.generate_floor(depth, last_depth)
  for _, layer in ipairs(map.layers()) do
    map.fill(layer, "@all", nil)
  end
  if depth % 2 == 1 then
    map.generate("rooms", { largest = 7, loops = 60 })
  else
    map.generate("caves", { floor = "moss", wall = "rock" })
  end
  -- A painted first floor may have overridden the passability of some cells.
  local floor_cells = map.where({ "floor", "moss" })
  local overridden = floor_cells + "@passable" - floor_cells * "@passable"
  for x, y in map.each(overridden) do
    map.set_passable(x, y, nil)
  end
  map.scatter("mob", "player", 1)
  local distances = map.distances("player")
  local x, y = pick_distant_cell(distances)

  local monsters = list_monsters(depth)
  local spawn_cells = distances:where(8, math.huge) - map.rect(x, y, 1, 1)
  local monster_count = #monsters > 0 and math.min(4 + 2 * depth, #spawn_cells / 8) or 0
  for _ = 1, monster_count do
    -- The larger of two random indexes favours the later, stronger monsters.
    map.scatter("mob", monsters[math.max(math.random(#monsters), math.random(#monsters))], 1, spawn_cells)
  end
  if depth < last_depth then
    map.set("doodad", x, y, "stairs")
  else
    map.spawn("dragon", x, y, { hp = 10 * last_depth })
  end
  local ground = map.where("@free")
  for _, name in ipairs(map.tiles("item")) do
    map.scatter("doodad", name, map.tile(name).props.each_floor or 1, ground)
  end
end

return floors
