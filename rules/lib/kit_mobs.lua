-- The movement of the adventure kit's mobs: chasing, wandering, patrolling and cutscenes.
-- It uses no random numbers, so the solver can recognise a position that it has visited.

local health = require "kit_health"

local mobs = {}

local DEFAULT_RANGE = 6
local WALK_FRAME_MS = 120

---Returns true if the mob with `props` acts when it is next to the player.
---@param props table<string, any>
---@return boolean
local function has_contact_effect(props)
  local has_damage = health.get_maximum() ~= nil and (props.damage or 0) > 0
  return has_damage or type(props.contact) == "string" and props.contact:find("%S") ~= nil
end

---Returns the next cell on a shortest path to the player, if that path is within the mob's `range`.
---@param x integer
---@param y integer
---@param props table<string, any>
---@param player_x integer
---@param player_y integer
---@return integer? next_x
---@return integer? next_y
local function choose_chase_step(x, y, props, player_x, player_y)
  local range = props.range or DEFAULT_RANGE
  if math.abs(x - player_x) + math.abs(y - player_y) > range then return nil end
  local distances = map.distances("player", 4, nil, range)
  local distance = distances:get(x, y)
  if not distance then return nil end
  for next_x, next_y in map.around(x, y, 4) do
    if distances:get(next_x, next_y) == distance - 1 and map.free(next_x, next_y) then return next_x, next_y end
  end
end

---Returns a free neighbour that has no script, so that the mob blocks no exit or item.
---The choice is a hash of the positions of the mob and the player.
---@param x integer
---@param y integer
---@param player_x integer
---@param player_y integer
---@return integer? next_x
---@return integer? next_y
local function choose_wander_step(x, y, _, player_x, player_y)
  local candidates = {}
  for next_x, next_y in map.around(x, y, 4) do
    if map.free(next_x, next_y) and not map.has(next_x, next_y, "@scripted") then
      candidates[#candidates + 1] = { next_x, next_y }
    end
  end
  if #candidates == 0 then return nil end
  local sum = x * 7919 + y * 6007 + player_x * 3571 + player_y * 1223
  local hash = (sum % 65521) ^ 2 % 65521
  local chosen = candidates[hash % #candidates + 1]
  return chosen[1], chosen[2]
end

---Returns a shortest path that avoids other mobs or, if there is none, one that ignores them.
---@param x integer
---@param y integer
---@param to_x integer
---@param to_y integer
---@return Path?
local function find_path(x, y, to_x, to_y)
  return map.path(x, y, to_x, to_y, 4, "@free") or map.path(x, y, to_x, to_y)
end

---Returns the position of the cell that `link` names, or nil if it is on another map.
---@param link string
---@return integer? x
---@return integer? y
function mobs.find_local_cell(link)
  local path = map.file()
  local position = map.at(link, function(x, y) return map.file() == path and { x, y } or {} end)
  return position[1], position[2]
end

---Returns the next cell towards the current cell of the mob's `route`. The mob's property
---`route_index` holds the index of that cell, and is nil for the first.
---@param x integer
---@param y integer
---@param props table<string, any>
---@return integer? next_x
---@return integer? next_y
local function choose_patrol_step(x, y, props)
  local route = props.route or {}
  if #route == 0 then return nil end
  local index = props.route_index or 1
  local to_x, to_y = mobs.find_local_cell(route[index])
  if to_x == x and to_y == y then
    index = index % #route + 1
    map.set_prop("mob", x, y, "route_index", index > 1 and index or nil)
    to_x, to_y = mobs.find_local_cell(route[index])
  end
  local path = to_x and to_y and find_path(x, y, to_x, to_y)
  if path then return path:at(1) end
end

---For each value of the property `movement` but `none`, the function that chooses a step.
local STEP_CHOOSERS = { chase = choose_chase_step, wander = choose_wander_step, patrol = choose_patrol_step }

---Returns the properties of the mob at x, y if it moves or has a contact effect.
---@param x integer
---@param y integer
---@param can_touch boolean false ignores a contact effect
---@return table<string, any>?
local function get_active_props(x, y, can_touch)
  local movement = map.prop("mob", x, y, "movement")
  if not (STEP_CHOOSERS[movement or ""] or movement == "none" and can_touch) then return nil end
  if movement == "none" and not (map.prop("mob", x, y, "contact") or map.prop("mob", x, y, "damage")) then return nil end
  local props = map.props("mob", x, y) or {}
  return (movement ~= "none" or has_contact_effect(props)) and props or nil
end

---Sets state.has_active_mobs if a mob of the current map moves or has a contact effect.
---Until then, a turn spends no time on mobs.
function mobs.activate_mobs()
  if state.has_active_mobs then return end
  for x, y in map.each("@mob") do
    if get_active_props(x, y, true) then
      state.has_active_mobs = true
      return
    end
  end
end

---Gives each active mob its turn, in row order. One that is next to the player and has a
---contact effect calls `on_contact`, and the others take a step.
---@param on_contact fun(x: integer, y: integer, props: table<string, any>)
function mobs.run_turn(on_contact)
  local path = map.file()
  local player_x, player_y = map.find("player")
  if not (player_x and player_y) then return end
  for x, y in map.each("@mob") do
    local is_adjacent = math.abs(x - player_x) + math.abs(y - player_y) == 1
    local props = get_active_props(x, y, is_adjacent)
    if props and is_adjacent and has_contact_effect(props) then
      on_contact(x, y, props)
      -- The turn ends if the contact has ended the game or moved the player.
      if not (state.has_active_mobs and map.file() == path and map.has(player_x, player_y, "player")) then return end
    elseif props and props.movement ~= "none" then
      local next_x, next_y = STEP_CHOOSERS[props.movement](x, y, props, player_x, player_y)
      if next_x and next_y and map.free(next_x, next_y) then
        if props.movement == "chase" and not props.chase_origin then map.set_prop("mob", x, y, "chase_origin", { x, y }) end
        map.move("mob", x, y, next_x, next_y)
      end
    end
  end
end

---Returns each chaser of the current map to the cell on which it began to chase, if that is free. Left
---where it is, it would stand right behind the player, and block the way back through a narrow exit.
function mobs.reset_chasers()
  for x, y in map.each("@mob") do
    local origin = map.prop("mob", x, y, "chase_origin")
    if origin and map.teleport(x, y, origin[1], origin[2]) then
      map.set_prop("mob", origin[1], origin[2], "chase_origin", nil)
    end
  end
end

---Returns the position of the mob called `name`, which may be `player`, or nil.
---@param name string
---@return integer? x
---@return integer? y
function mobs.find_mob(name)
  if name == "player" then return map.find("player") end
  local x, y, layer = map.named(name)
  if layer == "mob" then return x, y end
end

---Walks the mob at x, y to the cell `link`, or to the player, with a frame for each step. It passes a mob that
---it cannot avoid, stops before an occupied destination, and stays if there is no path.
---@param x integer
---@param y integer
---@param link string
---@return integer final_x
---@return integer final_y
function mobs.walk_mob(x, y, link)
  local to_x, to_y = (link == "player" and mobs.find_mob or mobs.find_local_cell)(link)
  local path = to_x and to_y and find_path(x, y, to_x, to_y)
  if not path then return x, y end
  for next_x, next_y in path:each() do
    if map.free(next_x, next_y) then
      map.move("mob", x, y, next_x, next_y)
      game.show_frame(WALK_FRAME_MS)
      x, y = next_x, next_y
    end
  end
  return x, y
end

return mobs
