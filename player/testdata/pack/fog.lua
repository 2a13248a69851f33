local rules = { on_move = require("walk").on_move }

function rules.on_turn()
  local x, y = map.find("player")
  game.see(map.rect(x - 3, y - 3, 7, 7))
end

function rules.on_start()
  map.fill("floor", "!@floor", "ground")
  map.set("mob", 150, 100, "player")
  map.set("mob", 155, 99, "ghost")
  rules.on_turn()
end

return rules
