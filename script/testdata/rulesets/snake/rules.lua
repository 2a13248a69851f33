-- A snake that moves one cell for each key, and grows when it eats.
---@type Rules
local rules = { title = "Snake", help = "Eat all the apples." }

function rules.on_start()
  local x, y = map.find("head")
  state.body = { { x = x, y = y } }
  state.growth = 2
end

local function is_body(cell)
  for i = 1, #state.body do
    local part = state.body[i]
    if part.x == cell.x and part.y == cell.y then return true end
  end
  return false
end

local function erase_snake()
  for _, part in ipairs(state.body) do
    map.set("mob", part.x, part.y, nil)
  end
end

local function draw_snake()
  for i, part in ipairs(state.body) do
    map.set("mob", part.x, part.y, i == 1 and "head" or "tail")
  end
end

function rules.on_move(dx, dy)
  local head = state.body[1]
  local target = { x = head.x + dx, y = head.y + dy }
  if not map.passable(target.x, target.y) or is_body(target) then return end

  erase_snake()
  table.insert(state.body, 1, target)
  if map.get("doodad", target.x, target.y) == "apple" then
    map.set("doodad", target.x, target.y, nil)
    state.growth = state.growth + 2
  end
  if state.growth > 0 then
    state.growth = state.growth - 1
  else
    table.remove(state.body)
  end
  draw_snake()

  game.status(string.format("Length %d", #state.body))
  if map.count("apple") == 0 then game.win() end
end

return rules
