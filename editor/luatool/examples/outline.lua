-- Draws a border around the connected area of one tile, such as a shore around a lake.
-- If there is a selection, it draws along the inside of the selection instead.

---Returns the cells outside shape that are within width steps of it.
---@param shape Region
---@param width integer
---@param ways 4|8
---@return Region
local function find_outer_border(shape, width, ways)
  local grown = shape
  for _ = 1, width do
    grown = grown:grow(ways)
  end
  return grown - shape
end

---Returns the cells of shape that are within width steps of its boundary, or of the edge of the map.
---@param shape Region
---@param width integer
---@param ways 4|8
---@return Region
local function find_inner_border(shape, width, ways)
  local map_width, map_height = map.size()
  local interior = map.rect(width, width, math.max(map_width - 2 * width, 0), math.max(map_height - 2 * width, 0))
  local near_boundary = find_outer_border(find_outer_border(shape, 1, ways), width, ways)
  return shape * near_boundary + (shape - interior)
end

---Returns the connected cells that have the same tile as the clicked one: on the current layer, or else on the floor.
---@param context ToolContext
---@return Region
local function find_clicked_area(context)
  local tile = map.get(context.layer, context.x, context.y) or map.get("floor", context.x, context.y)
  return map.flood(context.x, context.y, tile or "!@floor")
end

---@param context ToolContext
local function draw_outline(context)
  local params = context.params
  local shape = context.selection or find_clicked_area(context)
  local is_inside = context.selection or params.side == "inside"
  local find_border = is_inside and find_inner_border or find_outer_border
  local border = find_border(shape, params.width, params.corners and 8 or 4)
  map.fill(context.layer, border, context.tile)
  map.join(context.layer, border)
end

---@type Tool
return {
  title = "Outline",
  help = "Draw a border around an area, or inside the selection",
  gesture = "click",
  params = {
    { name = "side", choices = { "outside", "inside" }, default = "outside", help = "A selection is always outlined inside" },
    { name = "width", default = 1, min = 1, max = 32, help = "In cells" },
    { name = "corners", default = true, help = "Include the cells that touch only at a corner" },
  },
  run = draw_outline,
}
