-- Lays a road between two points. It goes around obstacles, and bridges water if that is much shorter.

local WATER_TAG = "wet"
local MAX_DETOUR = 1.5 -- the longest dry route that is preferred, relative to the route with bridges

---@param context ToolContext
---@return string
local function choose_surface(context)
  if context.params.surface then
    return context.params.surface
  end
  local is_walkable = context.layer == "floor" and not map.tile(context.tile).solid
  if is_walkable then
    return context.tile
  end
  for _, name in ipairs({ "cobbles", "dirt" }) do
    if map.knows(name) then
      return name
    end
  end
  error("choose a floor tile that is not solid, or set the param surface")
end

---Returns a shortest path over the cells of terrain that are selected, or nil.
---@param context ToolContext
---@param terrain Cells
---@return Path?
local function find_path(context, terrain)
  local through = context.selection and context.selection * terrain or terrain
  local ways = context.params.diagonal and 8 or 4
  return map.path(context.start_x, context.start_y, context.x, context.y, ways, through)
end

---@param context ToolContext
local function lay_road(context)
  local width, surface = context.params.width, choose_surface(context)
  local can_bridge = context.params.bridges and map.knows("bridge") and map.knows(WATER_TAG)

  local path, has_bridges = find_path(context, "@passable"), false
  local wet_path = can_bridge and find_path(context, { "@passable", WATER_TAG })
  if wet_path and (not path or #path > MAX_DETOUR * #wet_path) then
    path, has_bridges = wet_path, true
  end
  if not path then
    error("no route joins these two cells")
  end

  ---@param center_x integer
  ---@param center_y integer
  local function pave_square(center_x, center_y)
    local first_offset = -math.floor((width - 1) / 2)
    for y = center_y + first_offset, center_y + first_offset + width - 1 do
      for x = center_x + first_offset, center_x + first_offset + width - 1 do
        local is_bridge = can_bridge and map.get("floor", x, y) == "bridge"
        if has_bridges and map.has(x, y, WATER_TAG) then
          map.set("floor", x, y, "bridge")
        elseif map.passable(x, y) and not is_bridge then
          map.set("floor", x, y, surface)
        end
      end
    end
  end

  local previous_x, previous_y = context.start_x, context.start_y
  for x, y in path:each() do
    if x ~= previous_x and y ~= previous_y then
      pave_square(x, previous_y) -- the corner of a diagonal step, so that a mob can follow the road
    end
    pave_square(x, y)
    previous_x, previous_y = x, y
  end
  map.join("floor", map.where(surface))
end

---@type Tool
return {
  title = "Road",
  help = "Lay a road between two points, around obstacles",
  gesture = "rect",
  params = {
    { name = "surface", type = "tile", help = "If blank, the current floor tile; cobbles or dirt if that is solid" },
    { name = "width", default = 1, min = 1, max = 9, help = "In cells" },
    { name = "diagonal", default = true, help = "Allow diagonal stretches" },
    { name = "bridges", default = true, help = "Cross tiles with the tag wet, with the tile bridge" },
  },
  run = lay_road,
}
