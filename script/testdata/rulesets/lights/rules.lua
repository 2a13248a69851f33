-- Pressing a lamp toggles it and its four neighbours.
---@type Rules
local rules = { title = "Lights", help = "Turn every lamp off." }

local CROSS = { { 0, 0 }, { 1, 0 }, { -1, 0 }, { 0, 1 }, { 0, -1 } }
local OPPOSITE = { lit = "dark", dark = "lit" }

local function toggle_lamp(x, y)
  local tile = map.get("floor", x, y)
  if OPPOSITE[tile] then map.set("floor", x, y, OPPOSITE[tile]) end
end

local function press_lamp(x, y)
  if not OPPOSITE[map.get("floor", x, y)] then return end
  for _, offset in ipairs(CROSS) do
    toggle_lamp(x + offset[1], y + offset[2])
  end
end

function rules.on_turn()
  local width, height = map.size()
  local lit_count = 0
  for y = 0, height - 1 do
    for x = 0, width - 1 do
      if map.get("floor", x, y) == "lit" then lit_count = lit_count + 1 end
    end
  end
  game.status(lit_count .. " lamps are lit")
  if lit_count == 0 then game.win() end
end

rules.actions = {
  { name = "press", key = "space", mouse = "left", help = "Toggle a lamp", run = press_lamp },
}

return rules
