-- A walking game whose tiles call these functions from their triggers.
local rules = require("walk")
rules.title = "Keys"
rules.help = "Each key opens one door of its colour. Collect the gold, and reach the stairs."

function rules.on_start()
  state.keys = { red = 0, blue = 0 }
  state.gold = 0
  state.health = 3
end

function take_key(colour)
  state.keys[colour] = state.keys[colour] + 1
  map.set("doodad", event.x, event.y, nil)
  game.say("You pick up a " .. colour .. " key.")
end

function open_door(colour)
  if state.keys[colour] == 0 then
    game.say("The door needs a " .. colour .. " key.")
    return
  end
  state.keys[colour] = state.keys[colour] - 1
  map.set("doodad", event.x, event.y, nil)
end

function rules.on_turn()
  local parts = {}
  for colour, count in pairs(state.keys) do
    if count > 0 then parts[#parts + 1] = colour .. " x" .. count end
  end
  game.status("Health " .. state.health .. "  Gold " .. state.gold .. "  " .. table.concat(parts, ", "))
  if state.health <= 0 then game.lose() end
end

return rules
