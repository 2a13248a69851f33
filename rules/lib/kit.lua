-- The behaviour of the adventure kit's tiles. Each tile's script is one call, such as
-- `kit.door()`, which reads `event`. A cell's own script can make the same call,
-- which returns true if the action took place.

local bag, health, mobs, story = require "bag", require "kit_health", require "kit_mobs", require "story"

local kit = { has = bag.has, activate_mobs = mobs.activate_mobs }

---@param items string
function kit.give(items)
  bag.change_items(items, 1)
  game.play_sound("collect")
  game.say("You get: " .. bag.format_list(items) .. ".")
end

---@param items string
function kit.take(items) bag.change_items(items, -1) end

---@param facts string
function kit.remember(facts) bag.set_facts(facts, true) end

---@param facts string
function kit.forget(facts) bag.set_facts(facts, nil) end

---Returns the closed and the open form of `tile`: the tiles NAME and NAME_open.
---@param tile string
---@return string closed
---@return string? open nil if the tile does not open
function kit.get_tile_pair(tile)
  local closed = tile:gsub("_open$", "")
  return closed, map.knows(closed .. "_open") and closed .. "_open" or nil
end

---Opens or closes the tile at x, y on `layer`.
---@param x integer
---@param y integer
---@param layer string
---@param should_open boolean? true opens, false closes and nil toggles
local function set_open(x, y, layer, should_open)
  local tile = map.get(layer, x, y) or ""
  local closed, open = kit.get_tile_pair(tile)
  if not open then error(("%s cannot open: there is no tile called %s_open"):format(tile, closed), 0) end
  if should_open == nil then should_open = tile == closed end
  map.set(layer, x, y, should_open and open or closed)
end

---@param link string
function kit.open(link) map.at(link, function(x, y, layer) set_open(x, y, layer, true) end) end

---@param link string
function kit.close(link) map.at(link, function(x, y, layer) set_open(x, y, layer, false) end) end

---@param link string
function kit.toggle(link) map.at(link, set_open) end

---Moves the player to a named cell.
---@param link string
---@return boolean moved
function kit.teleport(link)
  local x, y = map.find("player")
  map.at(link, mobs.activate_mobs)
  if x and y and map.teleport(x, y, link) then return true end
  game.say("Something is in the way on the other side.")
  return false
end

---Moves the player through the exit whose script is running.
---@return boolean moved
local function take_exit()
  local link, path = event.props.to, map.file()
  local has_moved = kit.teleport(link)
  -- In a trigger, `map` stays the trigger's map.
  if has_moved and state.has_active_mobs and map.at(link, function() return map.file() end) ~= path then
    mobs.reset_chasers()
  end
  return has_moved
end

---Ends the game. No mob acts in the rest of the turn.
---@param set_result fun() game.win or game.lose
---@return true
local function end_game(set_result)
  if state.has_active_mobs then state.has_active_mobs = nil end
  set_result()
  return true
end

---Takes `amount` of health, and loses the game if none is left.
---@param amount integer
---@return boolean is_lost
function kit.hurt(amount)
  local change = health.change_points(-amount)
  if change == 0 then return false end
  game.play_sound("hit")
  game.say(("You lose %d health."):format(-change))
  return health.is_depleted() and end_game(game.lose)
end

---Restores `amount` of health, or all of it if `amount` is nil.
---@param amount integer?
function kit.heal(amount)
  local change = health.change_points(amount or math.huge)
  if change == 0 then return end
  game.play_sound("heal")
  game.say(("You regain %d health."):format(change))
end

---The cell that has a text.
---@class Speaker
---@field path string its map
---@field layer string
---@field x integer
---@field y integer

---Returns the cell whose script is running, or nil outside a script.
---@return Speaker?
local function get_event_speaker()
  return event and { path = map.file(), layer = event.layer, x = event.x, y = event.y }
end

---Makes the map at `path` current. Unlike the argument of game.visit, `path` is relative to the pack.
---@param path string
local function visit_map(path)
  local _, depth = map.file():gsub("/", "")
  game.visit(("../"):rep(depth) .. path)
end

---Changes the tile of `speaker`; nil erases it.
---@param speaker Speaker?
---@param tile string?
local function replace_speaker(speaker, tile)
  if not speaker then error("[become] and [leave] work only in the text of a tile", 0) end
  local current_path = map.file()
  local has_left_map = current_path ~= speaker.path
  if has_left_map then visit_map(speaker.path) end
  map.set(speaker.layer, speaker.x, speaker.y, tile)
  if tile and speaker.layer == "mob" then mobs.activate_mobs() end
  if has_left_map then visit_map(current_path) end
end

---Changes the tile whose script is running; nil erases it.
---@param tile string?
function kit.become(tile) replace_speaker(get_event_speaker(), tile) end

---Runs `[walk NAME LINK]`. If the mob is `speaker`, it updates that position.
---@param argument string
---@param speaker Speaker?
local function run_walk_command(argument, speaker)
  local name, link = argument:match("^(%S+)%s+(.*)")
  local x, y = mobs.find_mob(name)
  if not (x and y) then return end
  local final_x, final_y = mobs.walk_mob(x, y, link)
  if speaker and speaker.layer == "mob" and speaker.x == x and speaker.y == y and speaker.path == map.file() then
    speaker.x, speaker.y = final_x, final_y
  end
end

local DEFAULT_WAIT_MS = 500

---The commands of texts. Each returns true if it has ended the game.
---@type table<string, fun(argument: string, speaker: Speaker?): boolean?>
local commands = {
  give = kit.give, take = kit.take, remember = kit.remember, forget = kit.forget,
  open = kit.open, close = kit.close, toggle = kit.toggle, walk = run_walk_command,
  teleport = function(link) kit.teleport(link) end,
  become = function(tile, speaker) replace_speaker(speaker, tile) end,
  leave = function(_, speaker) replace_speaker(speaker, nil) end,
  hurt = function(amount) return kit.hurt(tonumber(amount) or 1) end,
  heal = function(amount) kit.heal(tonumber(amount)) end,
  page = function() game.say("\f") end,
  wait = function(milliseconds) game.show_frame(tonumber(milliseconds) or DEFAULT_WAIT_MS) end,
  sound = function(name) game.play_sound(name) end,
  win = function() return end_game(game.win) end,
  lose = function() return end_game(game.lose) end,
}

---Runs a parsed text.
---@param lines Line[]
---@param speaker Speaker? the cell that [become] and [leave] change
function kit.run_lines(lines, speaker)
  story.run_lines(lines, bag.has, function(verb, argument) return commands[verb](argument, speaker) end)
end

---Runs `text`, with its choices and commands. If it is blank, says `default_text`.
---@param text string?
---@param default_text string?
function kit.tell(text, default_text)
  if text and text:find("%S") then
    kit.run_lines(story.parse_text(text), get_event_speaker())
  elseif default_text then
    game.say(default_text)
  end
end

---Runs the `contact` text of the mob at x, y, and then applies its `damage`.
---@param x integer
---@param y integer
---@param props table<string, any>
function kit.run_contact(x, y, props)
  kit.run_lines(story.parse_text(props.contact or ""), { path = map.file(), layer = "mob", x = x, y = y })
  if state.has_active_mobs then kit.hurt(props.damage or 0) end -- unless the text has ended the game
end

---@param value string?
---@return boolean
local function has_text(value) return value ~= nil and value:find("%S") ~= nil end

---Returns the named property of the script's cell. It must be a string or nil.
---@param name string
---@return string?
local function get_text_prop(name)
  local value = event.props[name]
  if value == nil or type(value) == "string" then return value end
  error(("%s must be text; put it in quotes"):format(name), 0)
end

---@return boolean
local function is_player_bump() return map.has(event.from_x, event.from_y, "player") end

---@return boolean
local function is_player_on_cell() return map.has(event.x, event.y, "player") end

---Returns true if the player has what the cell `needs`, and otherwise shows the refusal.
---@return boolean
local function check_needs()
  if bag.has(get_text_prop("needs")) then return true end
  kit.tell(get_text_prop("refusal"), "You need: " .. bag.format_list(get_text_prop("needs")) .. ".")
  return false
end

---Opens the bumped door or chest, if the player has its `key`.
---@return boolean opened
local function unlock_cell()
  local key = get_text_prop("key") or ""
  if not is_player_bump() or event.tile:find("_open$") then return false end
  if not bag.has(key) then
    kit.tell(get_text_prop("refusal"), "It is locked. You need: " .. bag.format_list(key) .. ".")
    return false
  end
  if has_text(key) then game.say("You use: " .. bag.format_list(key) .. ".") end
  if not event.props.keep_key then kit.take(key) end
  set_open(event.x, event.y, event.layer, true)
  game.play_sound("open")
  kit.tell(get_text_prop("text"))
  return true
end

---Returns the links in the properties target, target2 and so on.
---@param props table<string, any>
---@return string[]
function kit.list_targets(props)
  local links = {}
  for name, link in pairs(props) do
    if name:find("^target%d*$") and type(link) == "string" and has_text(link) then links[#links + 1] = link end
  end
  return links
end

-- The standard behaviours ------------------------------------------------------

kit.door = unlock_cell

function kit.talk()
  if not is_player_bump() then return false end
  kit.tell(get_text_prop("text"))
  return true
end

function kit.note()
  if not is_player_on_cell() then return false end
  if event.props.once then kit.become(nil) end
  kit.tell(get_text_prop("text"))
  return true
end

function kit.pickup()
  if not is_player_on_cell() then return false end
  kit.become(nil)
  local item = get_text_prop("item")
  local is_healing = health.get_maximum() ~= nil and event.props.heal ~= nil
  if is_healing then kit.heal(event.props.heal) end
  if item and has_text(item) then
    kit.give(item)
  elseif not is_healing then
    kit.give(event.tile)
  end
  kit.tell(get_text_prop("text"))
  return true
end

function kit.chest()
  local opened = unlock_cell()
  local contents = get_text_prop("contents")
  if opened and contents and has_text(contents) then
    kit.give(contents)
  elseif is_player_bump() and (event.tile:find("_open$") or opened and not has_text(get_text_prop("text"))) then
    game.say("It is empty.")
  end
  return opened
end

function kit.lever()
  local is_pulled = event.tile:find("_open$")
  if not is_player_bump() or is_pulled and event.props.once or not check_needs() then return false end
  set_open(event.x, event.y, event.layer)
  game.play_sound("click")
  for _, link in ipairs(kit.list_targets(event.props)) do kit.toggle(link) end
  kit.tell(get_text_prop("text"), "Clunk.")
  return true
end

---For on_enter and on_exit. A target is open while enough of its plates have a mob on them.
function kit.plate()
  local pressed_counts = {} -- by link
  local is_down = map.get("mob", event.x, event.y) ~= nil
  for x, y in map.each(map.where(event.tile) * "@mob") do
    for _, link in ipairs(kit.list_targets(map.props(event.layer, x, y) or {})) do
      pressed_counts[link] = (pressed_counts[link] or 0) + 1
    end
  end
  for _, link in ipairs(kit.list_targets(event.props)) do
    map.at(link, function(x, y, layer)
      local has_enough = (pressed_counts[link] or 0) >= (map.prop(layer, x, y, "plates") or 1)
      if has_enough or not event.props.latch then set_open(x, y, layer, has_enough) end
    end)
  end
  if is_down then kit.tell(get_text_prop("text"), "Click.") end
  return is_down
end

function kit.trap()
  if not is_player_on_cell() or event.tile:find("_open$") then return false end
  kit.tell(get_text_prop("text"), "It's a trap!")
  local damage = health.get_maximum() and event.props.damage
  if damage and kit.hurt(damage) then return true end
  if has_text(get_text_prop("to")) then
    take_exit()
  elseif not damage then
    end_game(game.lose)
  end
  return true
end

function kit.travel()
  if not (is_player_on_cell() and event.cause ~= "teleport" and has_text(get_text_prop("to")) and check_needs()) then return false end
  kit.tell(get_text_prop("text"))
  return take_exit()
end

function kit.goal()
  if not (is_player_on_cell() and check_needs()) then return false end
  kit.tell(get_text_prop("text"))
  return end_game(game.win)
end

function kit.push()
  if not is_player_bump() then return false end
  local x, y = event.x, event.y
  local dx, dy = x - event.from_x, y - event.from_y
  return map.move("mob", x, y, x + dx, y + dy) and map.move("mob", event.from_x, event.from_y, x, y)
end

return kit
