-- Scatters the current tile over a rectangle, with a minimum distance between any two.

---Returns the cells of area on which the tile may be placed.
---@param context ToolContext
---@param area Region
---@return Region
local function find_candidates(context, area)
  local candidates = area * (context.params.on or "@free")
  if context.selection then
    candidates = candidates * context.selection
  end
  if context.layer ~= "floor" then
    candidates = candidates - ("@" .. context.layer)
  end
  return candidates
end

---Returns the index offset of each cell that is nearer than spacing, in a grid that is stride cells wide.
---@param spacing integer
---@param stride integer
---@return integer[]
local function list_nearby_offsets(spacing, stride)
  local offsets = {}
  for dy = 1 - spacing, spacing - 1 do
    local half_width = math.ceil(math.sqrt(spacing * spacing - dy * dy)) - 1
    for dx = -half_width, half_width do
      offsets[#offsets + 1] = dy * stride + dx
    end
  end
  return offsets
end

---@param context ToolContext
local function scatter_tiles(context)
  local spacing = context.params.spacing
  local left, top = math.min(context.start_x, context.x), math.min(context.start_y, context.y)
  local width, height = math.abs(context.x - context.start_x) + 1, math.abs(context.y - context.start_y) + 1
  local area = map.rect(left, top, width, height)

  -- A cell has its index in row order, from 1, in a grid that has a margin around area. No offset leaves that grid.
  local margin = 2 * spacing
  local stride, grid_left, grid_top = width + 2 * margin, left - margin, top - margin
  local offsets = list_nearby_offsets(spacing, stride)
  local is_blocked = {} ---@type boolean[]
  local function block_surroundings(index)
    for i = 1, #offsets do
      is_blocked[index + offsets[i]] = true
    end
  end

  local surroundings = map.rect(left - spacing, top - spacing, width + 2 * spacing, height + 2 * spacing)
  for x, y in map.each(surroundings * context.tile) do
    block_surroundings((y - grid_top) * stride + x - grid_left + 1)
  end

  -- A cell that density skips still blocks its surroundings.
  local candidates = find_candidates(context, area)
  local function visit_cell(index)
    if is_blocked[index] then return end
    local x, y = grid_left + (index - 1) % stride, grid_top + math.floor((index - 1) / stride)
    if not candidates:has(x, y) then return end
    block_surroundings(index)
    if math.random(100) <= context.params.density then
      map.set(context.layer, x, y, context.tile)
    end
  end

  -- A random sample blocks most cells, so that few remain to be listed and shuffled.
  local first_index, last_index = margin * stride + 1, (margin + height) * stride
  for _ = 1, math.min(#candidates, 4 * width * height / #offsets) do
    visit_cell(math.random(first_index, last_index))
  end
  local indexes = {} ---@type integer[]
  for x, y in map.each(candidates) do
    local index = (y - grid_top) * stride + x - grid_left + 1
    if not is_blocked[index] then indexes[#indexes + 1] = index end
  end
  for remaining_count = #indexes, 1, -1 do
    local choice = math.random(remaining_count)
    visit_cell(indexes[choice])
    indexes[choice] = indexes[remaining_count]
  end
  map.join(context.layer, area)
end

---@type Tool
return {
  title = "Scatter",
  help = "Scatter the current tile, a minimum distance apart",
  gesture = "rect",
  params = {
    { name = "spacing", default = 3, min = 1, max = 64, help = "The minimum distance between two tiles, in cells" },
    { name = "density", default = 100, min = 1, max = 100, help = "The percentage of the possible tiles to place" },
    { name = "on", type = "tile", help = "Use only cells with this tile or tag. If blank, all free cells" },
  },
  run = scatter_tiles,
}
