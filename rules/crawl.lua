-- A small roguelike. Monsters and items are tiles with the tags `monster` and
-- `item`, and their numbers are properties. A map with a player is played as the
-- first floor. All other floors are generated, at the map's size.

local floors = require "crawl_floors"
local suggest_move = require "crawl_hint"

---@type Rules
local rules = {
  title = "Crawl",
  help = "Go down, slay the dragon and take its crown. Walk into a monster to hit it. "
    .. "When the ground under you turns amber, step off it.",
  params = { { name = "floors", default = 5, min = 1, max = 99, help = "The floor that the dragon is on" } },
}

local SIGHT_RADIUS = 7
local ARCHER_RANGE = 5
local SCROLL_RADIUS = 3
local SCROLL_DAMAGE = 8
local STAIRS_HEALING = 6
local STRIKE_FRAME_MS = 150

---@return integer x
---@return integer y
local function get_player_position()
  local x, y = map.find("player")
  return assert(x), assert(y)
end

---Returns a random damage from half of `attack` to all of it, or 1 without an attack.
---@param attack integer?
---@return integer
local function roll_damage(attack)
  if not attack then return 1 end
  return math.random(math.ceil(attack / 2), attack)
end

---Damages the mob at x, y, if there is one.
---@param x integer
---@param y integer
---@param damage integer
---@param description string the start of the message, such as "The rat hits"
local function damage_mob(x, y, damage, description)
  local victim = map.get("mob", x, y)
  if not victim then return end
  map.set("effect", x, y, "hit")
  if victim == "player" then
    state.hp = math.max(state.hp - damage, 0)
    game.play_sound("hit")
    game.say(("%s you for %d."):format(description, damage))
    return
  end
  local hp = (map.prop("mob", x, y, "hp") or 1) - damage
  game.play_sound(hp > 0 and "bump" or "land")
  if hp > 0 then
    map.set_prop("mob", x, y, "hp", hp)
    game.say(("%s the %s for %d; it has %d left."):format(description, victim, damage, hp))
    return
  end
  game.say(("%s the %s, and it dies."):format(description, victim))
  map.remove(x, y)
  map.set("effect", x, y, "slain")
  if victim == "dragon" then
    map.set("doodad", x, y, "crown")
  elseif not map.get("doodad", x, y) then
    map.set("doodad", x, y, "bones")
  end
end

-- Monsters ---------------------------------------------------------------------

---Paints `effect` on the line from the monster at x, y to the cell `target`.
---@param x integer
---@param y integer
---@param target integer[] the cell's x and y
---@param effect string
---@param description string? if given, every mob on the line is damaged
local function paint_attack_line(x, y, target, effect, description)
  local line = map.line(x, y, target[1], target[2])
  local attack = map.prop("mob", x, y, "attack")
  for line_x, line_y in line:each() do
    if (line_x ~= x or line_y ~= y) and map.passable(line_x, line_y) then
      map.set("effect", line_x, line_y, effect)
      if description then
        damage_mob(line_x, line_y, roll_damage(attack), description)
      end
    end
  end
end

---Moves the monster at x, y one step towards the player. An erratic one sometimes moves at random.
---@param x integer
---@param y integer
---@param distances Grid the distance of each cell from the player
local function chase_player(x, y, distances)
  local candidates = map.rect(x, y, 1, 1):grow(4) * "@free"
  local is_wandering = map.has(x, y, "erratic") and math.random(3) == 1
  if not is_wandering then
    candidates = candidates * distances:where(distances:get(x, y) - 1)
  end
  local to_x, to_y = candidates:pick()
  if to_x and to_y then
    map.move("mob", x, y, to_x, to_y)
  end
end

---Plays the turn of the monster at x, y. It sleeps until it is seen.
---Archers and heavy monsters aim for one turn before they strike.
---@param x integer
---@param y integer
---@param distances Grid the distance of each cell from the player
---@param visible Region the cells that the player sees
local function update_monster(x, y, distances, visible)
  local name = "The " .. map.get("mob", x, y)
  local props = map.props("mob", x, y) or {}
  local distance = distances:get(x, y)
  local is_archer = map.has(x, y, "archer")
  local player_x, player_y = get_player_position()
  if props.aim then
    map.set_prop("mob", x, y, "aim", nil)
    paint_attack_line(x, y, props.aim, is_archer and "fire" or "hit", name .. (is_archer and " burns" or " flattens"))
    game.show_frame(STRIKE_FRAME_MS)
    return
  end
  if not (props.awake and distance) then
    if visible:has(x, y) then
      map.set_prop("mob", x, y, "awake", true)
    end
    return
  end
  local can_swing = distance == 1 and map.has(x, y, "heavy")
  local can_shoot = is_archer and distance <= ARCHER_RANGE and visible:has(x, y)
  if can_swing or can_shoot and math.random(3) == 1 then
    map.set_prop("mob", x, y, "aim", { player_x, player_y })
    game.say(name .. (is_archer and " draws a hot breath. Move!" or " raises its club. Move!"))
  elseif distance == 1 then
    damage_mob(player_x, player_y, roll_damage(props.attack), name .. " hits")
  else
    chase_player(x, y, distances)
  end
end

-- The player -------------------------------------------------------------------

---@return Region
local function get_visible_cells()
  local x, y = get_player_position()
  return map.sight(x, y, SIGHT_RADIUS)
end

---Updates the fog, the status line and the score.
local function update_display()
  local visible = get_visible_cells()
  game.see(visible)
  map.fill("trigger", visible - "@trigger", "seen")
  game.status(("Floor %d/%d   Health %d/%d   Attack %d   Potions %d   Scrolls %d   Gold %d")
    :format(state.floor, math.max(params.floors, state.floor), state.hp, state.full, state.attack,
      state.potions, state.scrolls, state.gold))
  game.score("Gold", state.gold)
end

---Adds the properties of the item at x, y to the player's, and removes the item.
---@param x integer
---@param y integer
local function pick_up_item(x, y)
  local props = map.props("doodad", x, y) or {}
  for name, amount in pairs(props) do
    if state[name] then
      state[name] = math.max(state[name] + amount, 0)
    end
  end
  game.play_sound("collect")
  game.say(("You find %s."):format(props.label or map.get("doodad", x, y)))
  if map.has(x, y, "crown") then
    state.won = true
  end
  map.set("doodad", x, y, nil)
end

local function descend_stairs()
  state.floor = state.floor + 1
  state.hp = math.min(state.hp + STAIRS_HEALING, state.full)
  floors.generate_floor(state.floor, params.floors)
  game.see(get_visible_cells())
  game.forget()
  game.play_sound("open")
  if state.floor < params.floors then
    game.say("You rest on the stairs, and go down.")
  else
    game.say("The air is hot. Something large is breathing.")
  end
end

---Plays one turn: first `player_action`, and then the monsters.
---@param player_action fun()
local function play_turn(player_action)
  map.fill("effect", "@effect", nil)
  player_action()
  local distances = map.distances("player", 4, nil, 3 * SIGHT_RADIUS)
  local visible = get_visible_cells()
  for x, y in map.each("monster") do
    -- An earlier monster may have killed this one, or the player.
    if map.has(x, y, "monster") and state.hp > 0 and not state.won then
      update_monster(x, y, distances, visible)
    end
  end
  for x, y in map.each("monster") do
    local target = map.prop("mob", x, y, "aim")
    if target then
      paint_attack_line(x, y, target, "danger")
    end
  end
  if state.won then
    game.play_sound("win")
    game.show_card("The Sunken Crown", ("You climb back to the daylight with the crown, and %d gold."):format(state.gold))
    game.win()
  elseif state.hp == 0 then
    game.say(("You die on floor %d."):format(state.floor))
    game.play_sound("lose")
    game.lose()
  end
  update_display()
end

function rules.on_move(dx, dy)
  local x, y = get_player_position()
  local next_x, next_y = x + dx, y + dy
  if map.has(next_x, next_y, "monster") then
    play_turn(function()
      damage_mob(next_x, next_y, roll_damage(state.attack), "You hit")
    end)
  elseif map.free(next_x, next_y) then
    play_turn(function()
      map.move("mob", x, y, next_x, next_y)
      if map.has(next_x, next_y, "item") then
        pick_up_item(next_x, next_y)
      elseif map.has(next_x, next_y, "stairs") then
        descend_stairs()
      end
    end)
  else
    -- The move is blocked. It runs any on_bump script, and the monsters do not act.
    map.move("mob", x, y, next_x, next_y)
  end
end

local function wait_one_turn()
  play_turn(function() end)
end

local function drink_potion()
  if state.potions == 0 then return game.say("You have no potion.") end
  if state.hp >= state.full then return game.say("You are not hurt.") end
  play_turn(function()
    state.potions = state.potions - 1
    state.hp = math.min(state.hp + math.ceil(state.full / 2), state.full)
    map.fill("effect", "player", "cure")
    game.play_sound("heal")
    game.say("You drink, and feel much better.")
  end)
end

local function read_scroll()
  if state.scrolls == 0 then return game.say("You have no scroll.") end
  play_turn(function()
    local x, y = get_player_position()
    local burning = map.sight(x, y, SCROLL_RADIUS) * "@passable" - "player"
    state.scrolls = state.scrolls - 1
    map.fill("effect", burning, "fire")
    game.play_sound("push")
    game.show_frame(STRIKE_FRAME_MS)
    for monster_x, monster_y in map.each(burning * "monster") do
      damage_mob(monster_x, monster_y, SCROLL_DAMAGE, "Your fire burns")
    end
  end)
end

rules.actions = {
  { name = "wait", key = "space", help = "Let the monsters come to you", run = wait_one_turn },
  { name = "drink", key = "d", help = "Drink a potion, for half of your health", run = drink_potion },
  { name = "fire", key = "f", help = "Read a scroll, and burn all that is near", run = read_scroll },
}

function rules.on_start()
  state.floor = 1
  state.hp = 20
  state.full = 20 -- the maximum of hp
  state.attack = 3
  state.potions = 1
  state.scrolls = 0
  state.gold = 0
  if not map.find("player") then
    floors.generate_floor(1, params.floors)
  end
  game.say(("The Sunken Crown lies on floor %d, under a dragon."):format(params.floors))
  update_display()
end

function rules.hint()
  return suggest_move(get_visible_cells())
end

function rules.check(report)
  if not map.find({ "stairs", "dragon", "crown" }) then
    report("this floor has no end; paint stairs, a dragon or a crown")
  end
end

return rules
