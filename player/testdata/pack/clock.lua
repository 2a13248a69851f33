local rules = { tick = { rate = 100, paused = true } }

function rules.on_tick()
  state.ticks = (state.ticks or 0) + 1
  game.status("Ticks: " .. state.ticks)
  if state.ticks == 5 then game.win() end
end

rules.actions = {
  { name = "light", key = "r", mouse = "left", run = function(x, y) map.set("floor", x, y, "lamp") end },
}

return rules
