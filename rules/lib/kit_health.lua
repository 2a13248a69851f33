-- The player's health in an adventure (state.hit_points). It exists only if the param
-- `health` is set; otherwise damage and healing have no effect.

local health = {}

---Returns the param `health`, or nil if the game has no health.
---@return integer?
function health.get_maximum()
  return rawget(params, "health") -- a ruleset that extends the kit may not declare it
end

---Adds `amount`, which may be negative, within 0 and the maximum.
---@param amount number
---@return integer change the amount that was added
function health.change_points(amount)
  local maximum = health.get_maximum()
  if not maximum then return 0 end
  local previous = state.hit_points
  state.hit_points = math.max(0, math.min(maximum, previous + amount))
  return state.hit_points - previous
end

---Returns true if the game has health, and the player has none left.
---@return boolean
function health.is_depleted()
  return health.get_maximum() ~= nil and state.hit_points == 0
end

return health
