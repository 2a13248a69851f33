-- Adventures with no code. Signs, people, doors, levers and the rest are tiles of
-- the tileset `adventure`, configured by their properties. Their behaviour is in lib/kit.lua.

local bag, health, mobs, story = require "bag", require "kit_health", require "kit_mobs", require "story"

-- A global, so that any cell's script can call it.
kit = require "kit" ---@diagnostic disable-line: lowercase-global

---@type Rules
local rules = {
  title = "Adventure",
  help = "Walk into people to talk, and into things to use them. Keys are used by themselves.",
  params = {
    { name = "intro", type = "text", help = "What is said at the start" },
    { name = "items", type = "string", help = "What the player starts with, such as: lamp, 3 coin" },
    { name = "facts", type = "string", help = "What is remembered at the start, such as: paid, met elder" },
    { name = "health", type = "int", min = 1, max = 9999, help = "The player's full health; empty for a game without health" },
    { name = "uses", type = "text", help = "For each usable item, a line `* ITEM` with its text indented under it" },
  },
  actions = {
    { name = "inventory", key = "i", help = "Open the bag, and use an item", param = "uses", run = require("kit_inventory").choose_item },
  },
  on_move = require("walk").on_move,
  check = function(...) return require("kit_check")(...) end, -- loaded on demand: a game starts sooner without it
}

---The properties and the param that the kit parses as dialogue.
local IS_DIALOGUE = { text = true, refusal = true, contact = true, uses = true }

function rules.check_text(name, text)
  if IS_DIALOGUE[name] then return story.find_syntax_error(text) end
end

function rules.on_turn()
  if state.has_active_mobs then mobs.run_turn(kit.run_contact) end
  local status = "Bag: " .. bag.format_contents()
  if state.hit_points and health.get_maximum() then
    status = ("Health: %d/%d  %s"):format(state.hit_points, health.get_maximum(), status)
  end
  game.status(status)
end

function rules.on_start()
  state.items = {}
  state.facts = {}
  state.hit_points = health.get_maximum() or state.hit_points
  bag.change_items(params.items, 1)
  bag.set_facts(params.facts or "", true)
  for line in (params.intro or ""):gmatch("[^\n]+") do
    game.say(line)
  end
  rules.on_turn()
  mobs.activate_mobs() -- after on_turn, so that no mob acts before the first move
end

return rules
