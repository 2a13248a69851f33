-- Your own ruleset. Saving this file during a playtest reloads it and replays your moves.
--
-- `map` reads and changes the board, and `game` shows messages and ends the game. Store
-- every value that must persist between turns in `state`: undo, saved games and the
-- solver then work with no further code.

---@type Rules
local rules = {
  title = "Lamplight",
  help = "Gather every coin before your lamp runs dry.",
  -- A map sets these under `params`, and handlers read them from the table `params`.
  params = {
    { name = "oil", default = 30, min = 1, help = "The number of steps that the lamp lasts" },
  },
}

local function show_status()
  game.status(("Oil: %d   Coins left: %d"):format(state.oil, map.count("coin")))
end

---Runs once, before the first move.
function rules.on_start()
  state.oil = params.oil
  show_status()
end

---Runs for an arrow key. `map.move` returns false for a blocked step, which uses no oil.
---@param dx integer
---@param dy integer
function rules.on_move(dx, dy)
  local x, y = map.find("player")
  if x and y and map.move("mob", x, y, x + dx, y + dy) then
    state.oil = state.oil - 1
    local collected_count = map.replace("coin", nil, "player")
    if collected_count > 0 then
      game.say("Clink.")
    end
  end
end

local function report_nearest_coin()
  local x, y = map.find("player")
  local distance = x and y and map.distances("coin"):get(x, y)
  if distance then
    game.say("Steps to the nearest coin: " .. distance)
  else
    game.say("No coin can be reached from here.")
  end
end

-- Each action has a name for replays, a key and a line of help.
rules.actions = {
  { name = "listen", key = "space", help = "Listen for the nearest coin", run = report_nearest_coin },
}

---Runs after every move, and after the triggers that the move fired.
function rules.on_turn()
  if not map.find("coin") then
    game.win()
  elseif state.oil == 0 then
    game.say("The lamp goes out.")
    game.lose()
  end
  show_status()
end

---Validates a level. `tilery check` and the editor show each message passed to `report`.
function rules.check(report)
  if not map.find("coin") then
    report("there is nothing to gather; paint a coin")
  end
end

return rules
