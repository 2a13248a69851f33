-- The player digs through earth. Boulders fall one cell in each turn, and roll off each other.
---@type Rules
local rules = { title = "Boulders", help = "Dig out every diamond, and mind the boulders." }

local function read_grid()
  local width, height = map.size()
  local grid = {}
  for y = 0, height - 1 do
    grid[y] = {}
    for x = 0, width - 1 do
      grid[y][x] = map.get("mob", x, y) or map.get("doodad", x, y) or map.get("floor", x, y)
    end
  end
  return grid, width, height
end

local function choose_target(grid, x, y)
  if grid[y + 1][x] == "air" then return x, y + 1 end
  if grid[y + 1][x] ~= "boulder" then return nil end
  for _, side in ipairs({ -1, 1 }) do
    if grid[y][x + side] == "air" and grid[y + 1][x + side] == "air" then return x + side, y + 1 end
  end
end

local function drop_boulders()
  local grid, width, height = read_grid()
  for y = height - 2, 1, -1 do
    for x = 1, width - 2 do
      if grid[y][x] == "boulder" then
        local to_x, to_y = choose_target(grid, x, y)
        if to_x then
          map.move("mob", x, y, to_x, to_y)
          grid[y][x], grid[to_y][to_x] = "air", "boulder"
          if grid[to_y + 1][to_x] == "player" then game.lose() end
        end
      end
    end
  end
end

function rules.on_start()
  state.diamonds_left = map.count("diamond")
end

function rules.on_move(dx, dy)
  local x, y = map.find("player")
  if map.move("mob", x, y, x + dx, y + dy) then
    if map.has(x + dx, y + dy, "diamond") then state.diamonds_left = state.diamonds_left - 1 end
    map.set("doodad", x + dx, y + dy, nil)
  end
  drop_boulders()
  game.status(("%d diamonds left"):format(state.diamonds_left))
  if state.diamonds_left == 0 then game.win() end
end

return rules
