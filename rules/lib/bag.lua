-- The inventory of an adventure (state.items) and its story flags (state.facts).
-- A list of them is a string such as "brass key, 3 coin". Names ignore the case of A to Z.

local bag = {}

---Iterates over `list`. Each entry gives its name, its amount, and whether it starts with `not`.
---@param list string?
---@return fun(): string?, integer, boolean
function bag.each_entry(list)
  local next_entry = (list or ""):gsub("%s+", " "):gmatch("[^, ][^,]*")
  return function()
    local entry = next_entry()
    if not entry then return nil, 0, false end
    local name, negated = entry:gsub(" $", ""):gsub("^[Nn][Oo][Tt] ", "")
    local amount, rest = name:match("^(%d+) (.+)")
    return rest or name, tonumber(amount) or 1, negated > 0
  end
end

---Returns `name` in the letter case that state.items has for it.
---@param name string
---@return string
local function find_stored_name(name)
  if state.items[name] then return name end
  local lower_name = name:lower()
  for stored_name in pairs(state.items) do
    if #stored_name == #name and stored_name:lower() == lower_name then return stored_name end
  end
  return name
end

---Formats `list` for a message, as in "brass key, coin x3".
---@param list string?
---@return string
function bag.format_list(list)
  local names = {}
  for name, amount in bag.each_entry(list) do
    names[#names + 1] = amount > 1 and name .. " x" .. amount or name
  end
  return table.concat(names, ", ")
end

---Returns true if the player has every item or fact in `list`, and none that starts with `not`.
---@param list string?
---@return boolean
function bag.has(list)
  for name, amount, negated in bag.each_entry(list) do
    local is_present = (state.items[find_stored_name(name)] or 0) >= amount or state.facts[name:lower()] == true
    if is_present == negated then return false end
  end
  return true
end

---Adds the items in `list` to the inventory, or removes them if `sign` is -1.
---@param list string?
---@param sign 1|-1
function bag.change_items(list, sign)
  for name, amount in bag.each_entry(list) do
    local stored_name = find_stored_name(name)
    local total = (state.items[stored_name] or 0) + sign * amount
    state.items[stored_name] = total > 0 and total or nil
  end
end

---Sets the facts in `list`, or clears them if `value` is nil.
---@param list string
---@param value true?
function bag.set_facts(list, value)
  for name in bag.each_entry(list) do
    state.facts[name:lower()] = value
  end
end

---Formats the inventory for the status line.
---@return string
function bag.format_contents()
  local text
  for name, amount in pairs(state.items) do
    text = (text and text .. ", " or "") .. name .. (amount > 1 and " x" .. amount or "")
  end
  return text or "nothing"
end

return bag
