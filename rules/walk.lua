-- The default ruleset: the player walks over passable cells, and the map's
-- triggers do the rest.

---@type Rules
local rules = { title = "Walk" }

function rules.on_start()
  local x, y = map.find("player")
  if not (x and y and map.get("mob", x, y)) then
    game.status("This map has no player. Paint one on the mob layer.")
  end
end

function rules.on_move(dx, dy)
  local x, y = map.find("player")
  if x and y then
    map.move("mob", x, y, x + dx, y + dy)
  end
end

return rules
