-- The player slides until something stops them, and must pass over every gem.
---@type Rules
local rules = { title = "Ice", help = "Collect every gem, then stop on the exit." }

function rules.on_start()
  state.gems = {}
  for x, y in map.each("gem") do
    table.insert(state.gems, { x = x, y = y, taken = false })
  end
end

local function take_gem(x, y)
  for _, gem in ipairs(state.gems) do
    if gem.x == x and gem.y == y and not gem.taken then
      gem.taken = true
      map.set("doodad", x, y, nil)
    end
  end
end

local function count_gems_left()
  local count = 0
  for _, gem in ipairs(state.gems) do
    if not gem.taken then count = count + 1 end
  end
  return count
end

-- Slides the mob at x, y, and returns the cell where it stops.
local function slide_mob(x, y, dx, dy, is_player)
  while map.move("mob", x, y, x + dx, y + dy) do
    x, y = x + dx, y + dy
    if is_player then take_gem(x, y) end
    if map.get("floor", x, y) ~= "ice" then break end
  end
  return x, y
end

function rules.on_move(dx, dy)
  local x, y = map.find("player")
  x, y = slide_mob(x, y, dx, dy, true)
  if map.get("mob", x + dx, y + dy) == "block" then
    slide_mob(x + dx, y + dy, dx, dy, false)
  end
  local gems_left = count_gems_left()
  game.status("Gems left: " .. gems_left)
  if gems_left == 0 and map.get("floor", x, y) == "exit" then game.win() end
end

return rules
