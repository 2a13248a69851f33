-- Builds a room between two corners: a floor, walls and a door.

---Returns the first of the names that the tileset has, or nil.
---@param ... string
---@return string?
local function find_known_tile(...)
  for _, name in ipairs({ ... }) do
    if map.knows(name) then
      return name
    end
  end
end

---Returns the middle cell of one side of a rectangle.
---@param side "south"|"north"|"east"|"west"
---@param left integer
---@param top integer
---@param width integer
---@param height integer
---@return integer x, integer y
local function find_side_middle(side, left, top, width, height)
  local x = ({ west = left, east = left + width - 1 })[side] or left + math.floor(width / 2)
  local y = ({ north = top, south = top + height - 1 })[side] or top + math.floor(height / 2)
  return x, y
end

---@param context ToolContext
local function build_house(context)
  local params = context.params
  local left, top = math.min(context.start_x, context.x), math.min(context.start_y, context.y)
  local width = math.max(math.abs(context.x - context.start_x) + 1, 3)
  local height = math.max(math.abs(context.y - context.start_y) + 1, 3)
  local area = map.rect(left, top, width, height)
  local walls = area - map.rect(left + 1, top + 1, width - 2, height - 2)

  local door_x, door_y = find_side_middle(params.side, left, top, width, height)
  local has_door = params.side ~= "none" and map.inside(door_x, door_y)
  if has_door then
    walls = walls - map.rect(door_x, door_y, 1, 1)
  end

  if params.clear then
    map.fill("doodad", area - "@own", nil)
  end
  local floor_tile = params.floor or find_known_tile("boards", "floor")
  if floor_tile then
    map.fill("floor", area, floor_tile)
  end
  local wall_layer = params.wall and map.tile(params.wall).layer or context.layer
  map.fill(wall_layer, walls, params.wall or context.tile)
  local door_tile = params.door or find_known_tile("door")
  if has_door and door_tile then
    map.set(map.tile(door_tile).layer, door_x, door_y, door_tile)
  end
  map.join(wall_layer, area)
end

---@type Tool
return {
  title = "House",
  help = "Build a room with walls, a floor and a door",
  gesture = "rect",
  params = {
    { name = "wall", type = "tile", help = "If blank, the current tile" },
    { name = "floor", type = "tile", help = "If blank, boards or floor" },
    { name = "door", type = "tile", help = "If blank, door; a gap if the tileset has none" },
    { name = "side", choices = { "south", "north", "east", "west", "none" }, default = "south", help = "The wall with the door" },
    { name = "clear", default = true, help = "Remove doodads that have no name, property or script" },
  },
  run = build_house,
}
