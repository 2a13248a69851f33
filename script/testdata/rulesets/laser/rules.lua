-- The player pushes mirrors, so that the beam passes through every sensor.
---@type Rules
local rules = { title = "Laser", help = "Push the mirrors until the beam lights every sensor." }

local Beam = {}
Beam.__index = Beam

function Beam.new(x, y, dx, dy)
  return setmetatable({ x = x, y = y, dx = dx, dy = dy }, Beam)
end

function Beam:advance_cell()
  self.x = self.x + self.dx
  self.y = self.y + self.dy
end

function Beam:reflect_from(mirror)
  if mirror == "slash" then
    self.dx, self.dy = -self.dy, -self.dx
  elseif mirror == "backslash" then
    self.dx, self.dy = self.dy, self.dx
  end
end

function Beam:is_blocked()
  return not map.passable(self.x, self.y) or map.get("mob", self.x, self.y) == "player"
end

local function trace_beam(beam)
  local width = map.size()
  local lit = {}
  beam:advance_cell()
  while not beam:is_blocked() do
    lit[beam.y * width + beam.x] = true
    beam:reflect_from(map.get("mob", beam.x, beam.y))
    beam:advance_cell()
  end
  return lit
end

local function update_beam()
  local width = map.size()
  for x, y in map.each("beam") do map.set("effect", x, y, nil) end
  local x, y = map.find("emitter")
  for index in pairs(trace_beam(Beam.new(x, y, 1, 0))) do
    map.set("effect", index % width, math.floor(index / width), "beam")
  end
  if map.all("sensor", "beam") then game.win() end
end

rules.on_start = update_beam

function rules.on_move(dx, dy)
  local x, y = map.find("player")
  if map.has(x + dx, y + dy, "mirror") then
    map.move("mob", x + dx, y + dy, x + 2 * dx, y + 2 * dy)
  end
  map.move("mob", x, y, x + dx, y + dy)
  update_beam()
end

return rules
