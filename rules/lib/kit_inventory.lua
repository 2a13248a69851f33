-- The adventure kit's inventory screen. The param `uses` has the text of each usable item:
--
--   * potion
--     It tastes of moss. [heal 2] [take potion]

local bag, kit, story = require "bag", require "kit", require "story"

local inventory = {}

---Returns the text of the first entry of `uses` that is for the item `name`, and whose condition holds.
---@param name string
---@return Line[]?
local function find_use_text(name)
  for _, entry in ipairs(story.parse_text(params.uses)) do
    if entry.choice and entry.text:lower() == name:lower() and bag.has(entry.condition) then
      entry.choice, entry.text, entry.condition, entry.otherwise = false, "", nil, nil
      return { entry }
    end
  end
end

---Lists the items as a question, and runs the text of the chosen one. Closing the list takes no turn.
function inventory.choose_item()
  local names, labels = {}, {}
  for name in pairs(state.items) do names[#names + 1] = name end
  table.sort(names)
  for index, name in ipairs(names) do
    labels[index] = bag.format_list(state.items[name] .. " " .. name)
  end
  labels[#labels + 1] = "Close the bag"
  local name = names[game.ask(#names > 0 and "Use which item?" or "The bag is empty.", labels)]
  if not name then game.cancel_move() end
  local lines = find_use_text(name)
  if lines then
    kit.run_lines(lines, nil)
  else
    game.say("Nothing happens.")
  end
end

return inventory
