-- After each move, every ghost that is near the player takes one step along a shortest path.
---@type Rules
local rules = { title = "Chase", help = "Collect the coins, and reach the exit." }

local DIRECTIONS = { { x = 0, y = -1 }, { x = 1, y = 0 }, { x = 0, y = 1 }, { x = -1, y = 0 } }
local SCENT_RANGE = 4

local function make_key(x, y) return x .. "," .. y end

local function visit_neighbours(x, y, visit)
  for _, direction in ipairs(DIRECTIONS) do
    local nx, ny = x + direction.x, y + direction.y
    if map.passable(nx, ny) then visit(nx, ny) end
  end
end

local function measure_distances(start_x, start_y)
  local distances = { [make_key(start_x, start_y)] = 0 }
  local queue = { { x = start_x, y = start_y } }
  while #queue > 0 do
    local cell = table.remove(queue, 1)
    local distance = distances[make_key(cell.x, cell.y)]
    if distance < SCENT_RANGE then
      visit_neighbours(cell.x, cell.y, function(x, y)
        local key = make_key(x, y)
        if not distances[key] then
          distances[key] = distance + 1
          table.insert(queue, { x = x, y = y })
        end
      end)
    end
  end
  return distances
end

local function move_ghost(x, y, distances)
  local best = { x = x, y = y, distance = distances[make_key(x, y)] or math.huge }
  visit_neighbours(x, y, function(nx, ny)
    local distance = distances[make_key(nx, ny)]
    if distance and distance < best.distance then
      best = { x = nx, y = ny, distance = distance }
    end
  end)
  if best.distance == 0 then
    game.lose()
  elseif map.free(best.x, best.y) then
    map.move("mob", x, y, best.x, best.y)
  end
end

function rules.on_move(dx, dy)
  local x, y = map.find("player")
  if map.move("mob", x, y, x + dx, y + dy) then
    x, y = x + dx, y + dy
  end
  if map.has(x, y, "coin") then map.set("doodad", x, y, nil) end
  if map.has(x, y, "exit") and not map.find("coin") then return game.win() end

  local distances = measure_distances(x, y)
  for ghost_x, ghost_y in map.each("ghost") do
    move_ghost(ghost_x, ghost_y, distances)
  end
end

return rules
