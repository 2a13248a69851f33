-- Checks an adventure and all of its linked maps for invalid texts, locks without a key,
-- levers without a target, and unreachable items. A finding is omitted if a custom
-- script could make it wrong, for example by giving the key.

local bag, health, kit = require "bag", require "kit_health", require "kit"
local mobs, story = require "kit_mobs", require "story"

---@alias Report fun(message: string, x?: integer, y?: integer)

---What the first pass over the maps collects. The second pass uses it to report findings.
---@class Analysis
---@field is_complete boolean the first map has the player, so the pass covers the whole game
---@field obtainable table<string, true> the items and facts that the player can get
---@field code string every script that is more than a standard kit call, in lower case
---@field arrivals table<string, Region> where the player can appear, by map
---@field removable table<string, Region> the cells that can open or disappear, by map

---A cell that has a script or, for the param `uses`, the first map.
---@class ScriptedCell
---@field layer string is "" for the param `uses`
---@field x integer
---@field y integer
---@field tile string
---@field report_here fun(message: string)
---@field links string[] the links of its map, to which its own are added

---Adds the cell x, y to the current map's region in `regions`.
---@param regions table<string, Region>
---@param x integer
---@param y integer
local function add_cell(regions, x, y)
  local cell = map.rect(x, y, 1, 1)
  local existing = regions[map.file()]
  regions[map.file()] = existing and existing + cell or cell
end

---@param analysis Analysis
---@param list string?
local function add_obtainable(analysis, list)
  for name in bag.each_entry(list) do analysis.obtainable[name:lower()] = true end
end

---Reports each entry of `list` that the player cannot get.
---@param analysis Analysis
---@param cell ScriptedCell
---@param list string?
---@param message_format string
local function check_obtainable(analysis, cell, list, message_format)
  if not (list and analysis.is_complete) then return end
  local code = analysis.code
  -- A script may give what it names, and any item if it computes the name.
  local computed = code:gsub('%(%s*"[^"]*"%s*%)', " "):gsub('%[%s*"[^"]*"%s*%]', " ")
  for _, pattern in ipairs({ "give%(", "remember%(", "tell%(", "items%[", "facts%[" }) do
    if computed:find(pattern) then return end
  end
  for name in bag.each_entry(list) do
    if not (analysis.obtainable[name:lower()] or code:find(name:lower(), 1, true)) then cell.report_here(message_format:format(name)) end
  end
end

---Checks that the target of `link` can open or, if `is_destination`, that the player can stand there.
---@param analysis Analysis
---@param cell ScriptedCell
---@param link string
---@param is_destination boolean
---@return string? link_error why the link has no target
local function check_link(analysis, cell, link, is_destination)
  local ok, problem = pcall(map.at, link, function(x, y, layer)
    local tile = map.get(layer, x, y) or ""
    local removable = analysis.removable[map.file()]
    add_cell(is_destination and analysis.arrivals or analysis.removable, x, y)
    if not is_destination then
      local _, open_tile = kit.get_tile_pair(tile)
      return not open_tile and "is a " .. tile .. ", which cannot open; name a door, a gate or the like"
    end
    local may_be_passable = map.passable(x, y) or removable and removable:has(x, y) or analysis.code:find("map%.")
    return not may_be_passable and "leads to a cell that is not passable"
  end)
  if not ok then return (problem:gsub("^.-map%.at: ", "")) end
  if problem then cell.report_here(("the link %q %s"):format(link, problem)) end
  table.insert(cell.links, link)
end

---Reports `subject` if the game has no health.
---@param analysis Analysis
---@param cell ScriptedCell
---@param subject string
local function check_has_health(analysis, cell, subject)
  if analysis.is_complete and not health.get_maximum() then
    cell.report_here(subject .. " has no effect; set the first map's param `health`")
  end
end

---Returns why no mob of the current map can walk to `link`, or nil.
---@param link string
---@return string?
local function find_walk_error(link)
  local ok, x, y = pcall(mobs.find_local_cell, link)
  if not ok then return (tostring(x):gsub("^.-map%.at: ", "")) end
  if not (x and y) then return ("the link %q is on another map, and a mob walks only on its own"):format(link) end
  local floor = map.get("floor", x, y)
  local _, open_floor = kit.get_tile_pair(floor or "")
  -- A mob can walk up to a solid doodad, so only the floor counts.
  local is_blocked = not floor or map.tile(floor).solid and not open_floor
  if is_blocked and not map.passable(x, y) then return ("the link %q leads to a cell that is not passable"):format(link) end
end

---Checks the argument of `[walk NAME LINK]`.
---@param analysis Analysis
---@param cell ScriptedCell
---@param argument string
---@param prefix string starts each finding
local function check_walk(analysis, cell, argument, prefix)
  local name, link = argument:match("^(%S+)%s+(.*)")
  if name ~= "player" and not mobs.find_mob(name) and not analysis.code:find("map%.") then
    cell.report_here(prefix .. ("this map has no mob called %q"):format(name))
  end
  local walk_error = link ~= "player" and find_walk_error(link)
  if walk_error then cell.report_here(prefix .. walk_error) end
end

---@param analysis Analysis
---@param cell ScriptedCell
---@param lines Line[]
---@param name string the property that they are from
local function check_lines(analysis, cell, lines, name)
  for _, line in ipairs(lines) do
    local prefix = ("line %d of the %s: "):format(line.number, name)
    local unknown = prefix .. "nothing in the linked maps gives or remembers %q"
    check_obtainable(analysis, cell, line.condition, unknown)
    for _, command in ipairs(line.commands) do
      local verb, object = command.verb, command.object
      if verb == "give" or verb == "remember" then
        add_obtainable(analysis, object)
      elseif verb == "take" or verb == "forget" then
        check_obtainable(analysis, cell, object, unknown)
      elseif verb == "hurt" or verb == "heal" then
        check_has_health(analysis, cell, ("%s[%s]"):format(prefix, verb))
      elseif cell.layer == "" and (verb == "leave" or verb == "become") then
        cell.report_here(prefix .. ("[%s] works only in the text of a tile"):format(verb))
      elseif verb == "walk" then
        check_walk(analysis, cell, object, prefix)
      elseif verb == "leave" or verb == "become" then
        add_cell(analysis.removable, cell.x, cell.y)
        if verb == "become" and not pcall(map.tile, object) then cell.report_here(prefix .. ("there is no tile %q"):format(object)) end
      elseif verb == "open" or verb == "close" or verb == "toggle" or verb == "teleport" then
        local link_error = check_link(analysis, cell, object, verb == "teleport")
        if link_error then cell.report_here(prefix .. link_error) end
      end
    end
    check_lines(analysis, cell, line.body, name)
  end
end

---Parses and checks `text`. Returns its lines, or none if it has a syntax error.
---@param analysis Analysis
---@param cell ScriptedCell
---@param text string?
---@param name string the property or param that it is from
---@return Line[]
local function check_text(analysis, cell, text, name)
  local ok, lines = pcall(story.parse_text, text or "")
  if not ok then
    local message = tostring(lines):gsub("the text", "the " .. name, 1)
    cell.report_here(message)
    return {}
  end
  check_lines(analysis, cell, lines, name)
  return lines
end

---Checks the properties for movement and health.
---@param analysis Analysis
---@param cell ScriptedCell
---@param props table<string, any>
local function check_action_props(analysis, cell, props)
  for _, name in ipairs({ "damage", "heal" }) do
    if props[name] and not analysis.code:find(name) then check_has_health(analysis, cell, "`" .. name .. "`") end
  end
  local route = type(props.route) == "table" and props.route or {}
  if props.movement == "patrol" and #route < 2 then
    cell.report_here("a patrol needs at least two cells in its `route`")
  elseif props.movement ~= "patrol" and #route > 0 and not analysis.code:find("route") then
    cell.report_here("`route` has no effect; set `movement` to patrol")
  end
  for _, link in ipairs(props.movement == "patrol" and route or {}) do
    local is_valid_link = pcall(map.at, link, function() end)
    local walk_error = is_valid_link and find_walk_error(link)
    if walk_error then cell.report_here("in the route: " .. walk_error) end
  end
end

---Checks the param `uses`.
---@param analysis Analysis
---@param links string[] the links of the first map
---@param report Report? nil in the first pass
local function check_uses(analysis, links, report)
  local cell = { layer = "", x = 0, y = 0, tile = "", links = links, report_here = report or function() end }
  for _, entry in ipairs(check_text(analysis, cell, rawget(params, "uses"), "param uses")) do
    local prefix = ("line %d of the param uses: "):format(entry.number)
    if entry.choice then
      check_obtainable(analysis, cell, entry.text, prefix .. "nothing in the linked maps gives %q")
    else
      cell.report_here(prefix .. "write `* ITEM`, and indent the item's text under it")
    end
  end
end

---Checks the kit properties of `cell`. `tilery check` itself reports wrong types and broken links.
---@param analysis Analysis
---@param cell ScriptedCell
---@param code string its scripts
local function check_props(analysis, cell, code)
  local props = {}
  for name, value in pairs(map.props(cell.layer, cell.x, cell.y) or {}) do
    if type(value) == "string" and value:find("%S") then props[name] = value end
  end
  add_obtainable(analysis, props.contents)
  if code:find("kit%.pickup") then add_obtainable(analysis, props.item or cell.tile) end
  if code:find("kit%.door") or code:find("kit%.push") then add_cell(analysis.removable, cell.x, cell.y) end
  check_obtainable(analysis, cell, props.key, "this lock has no key: nothing in the linked maps gives %q")
  check_obtainable(analysis, cell, props.needs, "this needs %q, which nothing in the linked maps gives or remembers")
  for _, name in ipairs({ "text", "refusal", "contact" }) do check_text(analysis, cell, props[name], name) end
  check_action_props(analysis, cell, map.props(cell.layer, cell.x, cell.y) or {})
  local targets = kit.list_targets(props)
  for _, link in ipairs(targets) do check_link(analysis, cell, link, false) end
  if props.to then check_link(analysis, cell, props.to, true) end
  if code:find("^kit%.travel%(%)%s*$") and not (props.to or map.name(cell.layer, cell.x, cell.y)) then
    cell.report_here("this has no destination; set its `to`")
  elseif (code:find("^kit%.lever%(%)%s*$") or code:find("^kit%.plate%(%)")) and #targets == 0 and not props.text then
    cell.report_here("this has no effect; set its `target`")
  end
end

---Returns the cells that the player can reach with everything open, or nil if a script could add more.
---@param analysis Analysis
---@return Region?
local function find_reachable(analysis)
  if not analysis.is_complete or analysis.code:find("map%.") or analysis.code:find("kit%.") then return nil end
  local cells = analysis.arrivals[map.file()] or map.rect(0, 0, 0, 0)
  local open = map.where("@passable") + cells + (analysis.removable[map.file()] or cells)
  local reached = cells - cells
  for x, y in map.each(cells) do
    if not reached:has(x, y) then reached = reached + map.flood(x, y, open) end
  end
  return reached
end

---The kit calls that are reported when unreachable, and whether each is used from an adjacent cell.
local IS_USED_BY_BUMP = { goal = false, pickup = false, travel = false, chest = true, lever = true }

---Returns the scripted cells of `layer`. Of a tile with over 500 cells that have no data of their
---own, such as a field of spikes, it returns one, and treats all of them as removable.
---@param analysis Analysis
---@param layer string
---@return Region
local function select_cells_to_check(analysis, layer)
  local cells = map.where("@scripted") * ("@" .. layer)
  local own = map.where("@own")
  local x, y = map.find(cells - own)
  while x and y do
    local tile = map.get(layer, x, y) or ""
    local identical = map.where(tile) * cells - own
    if #identical > 500 then
      cells = cells - identical + map.rect(x, y, 1, 1)
      analysis.removable[map.file()] = identical + (analysis.removable[map.file()] or identical)
    end
    own = own + identical
    x, y = map.find(cells - own)
  end
  return cells
end

---Checks the current map and all maps that it links to.
---@param analysis Analysis
---@param visited table<string, true>
---@param report Report? nil in the first pass
local function check_map(analysis, visited, report)
  if visited[map.file()] then return end
  local links = {}
  if next(visited) == nil then check_uses(analysis, links, report) end
  visited[map.file()] = true
  local reached = report and find_reachable(analysis)
  local adjacent = reached and reached:grow(4)
  for _, layer in ipairs(map.layers()) do
    for x, y in map.each(select_cells_to_check(analysis, layer)) do
      local tile = map.tile(map.get(layer, x, y) or "")
      local code = ""
      for _, hook in ipairs({ "on_enter", "on_exit", "on_bump", "on_turn" }) do
        local script = map.script(layer, x, y, hook) or tile.scripts[hook]
        if script then code = code .. script .. "\n" end
      end
      local own = code:gsub("kit%.%a+%(%)%s*", "")
      if not report then analysis.code = analysis.code .. own:lower() end
      for link in own:gmatch("[\"']([^\"'\n]*%.ya?ml#[^\"'\n]*)") do links[#links + 1] = link end

      local function report_here(message)
        if report then report(message, x, y) end
      end
      if code:find("kit%.") or layer == "mob" and map.prop(layer, x, y, "movement") then
        check_props(analysis, { layer = layer, x = x, y = y, tile = tile.name, report_here = report_here, links = links }, code)
      end
      local is_used_by_bump = IS_USED_BY_BUMP[code:match("^kit%.(%a+)")]
      if reached and adjacent and is_used_by_bump ~= nil and not (is_used_by_bump and adjacent or reached):has(x, y) then
        report_here("the player can never reach this " .. tile.name)
      end
    end
  end
  for _, link in ipairs(analysis.is_complete and links or {}) do
    if pcall(map.at, link, function() end) then map.at(link, function() check_map(analysis, visited, report) end) end
  end
end

---@param report Report
return function(report)
  local x, y = map.find("player")
  local analysis = { is_complete = x ~= nil, obtainable = {}, code = "", arrivals = {}, removable = {} }
  if x and y then add_cell(analysis.arrivals, x, y) end
  add_obtainable(analysis, params.items)
  add_obtainable(analysis, params.facts)
  check_map(analysis, {}, nil)
  check_map(analysis, {}, report)
end
