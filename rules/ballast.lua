-- Ballast. A diver pushes pieces of stone and wood sideways, to raise a chest to the surface.
-- The map is a side view. The diver and the pieces are on the mob layer.
--
-- Stone sinks and wood floats. Pieces that press against each other form a stack, which
-- moves in the direction of the kind that has more cells. The chest is one cell of stone.

---@type Rules
local rules = {
  title = "Ballast",
  help = "Raise the chest to the surface. You can push only sideways. "
    .. "Stone and the chest sink, and wood floats. In a stack, the kind with more cells wins.",
  params = {
    { name = "tip", type = "string", default = "", help = "A message that is shown at the start" },
  },
}

local FRAME_MS = 90

---@class PieceKind
---@field tag string The tag of every tile of this kind.
---@field dy integer The direction in which a free piece moves.
---@field materials string[] A piece is a connected group of cells with one of these tags.

---@type PieceKind[]
local KINDS = {
  { tag = "stone", dy = 1, materials = { "chest", "granite", "slate", "jade" } },
  { tag = "wood", dy = -1, materials = { "oak", "pine", "cedar" } },
}

---Returns the pieces of `kinds`, at their current cells.
---@param kinds PieceKind[]
---@return Region[]
local function find_pieces(kinds)
  local pieces = {}
  for _, kind in ipairs(kinds) do
    for _, material in ipairs(kind.materials) do
      for _, piece in ipairs(map.find_components(material)) do
        pieces[#pieces + 1] = piece
      end
    end
  end
  return pieces
end

---Returns the cells of `piece` and of every piece that it would push if it moved by `dy`.
---@param piece Region
---@param dy integer
---@param pieces Region[] All pieces on the map.
---@return Region
local function find_pushed_cells(piece, dy, pieces)
  local cells = piece
  repeat
    local previous_count = #cells
    local targets = cells:shift(0, dy)
    for _, other in ipairs(pieces) do
      if map.any(other, targets) then cells = cells + other end
    end
  until #cells == previous_count
  return cells
end

---Returns whether rock, the diver or the edge of the map stops `cells` from moving by `dy`.
---@param cells Region
---@param dy integer
---@return boolean
local function is_blocked(cells, dy)
  local targets = cells:shift(0, dy)
  return #targets < #cells or not map.all(targets - cells, "@free")
end

---Returns the stacks that the pieces of `kind` push and that nothing blocks.
---Two pieces that push the same piece are in one stack, so their cells count together.
---@param kind PieceKind
---@param pieces Region[] All pieces on the map.
---@return Region[]
local function find_stacks(kind, pieces)
  local stacks = {}
  for _, piece in ipairs(pieces) do
    local stack = map.any(piece, kind.tag) and find_pushed_cells(piece, kind.dy, pieces)
    if stack and not is_blocked(stack, kind.dy) then
      for index = #stacks, 1, -1 do
        if map.any(stacks[index], stack) then stack = stack + table.remove(stacks, index) end
      end
      stacks[#stacks + 1] = stack
    end
  end
  return stacks
end

---Moves by one cell every piece that can sink or rise without pushing the other kind.
---Stone moves first, so it takes a cell that both kinds could enter.
---@return boolean has_moved
local function move_free_pieces()
  local moved_count = 0
  for _, kind in ipairs(KINDS) do
    moved_count = moved_count + map.move_regions("mob", find_pieces({ kind }), 0, kind.dy)
  end
  return moved_count > 0
end

---Moves by one cell the first stack in which one kind has more cells than the other.
---@return boolean has_moved
local function move_unbalanced_stack()
  local pieces = find_pieces(KINDS)
  for _, kind in ipairs(KINDS) do
    for _, stack in ipairs(find_stacks(kind, pieces)) do
      if 2 * map.count(stack, kind.tag) > #stack then
        return (map.push_region("mob", stack, 0, kind.dy))
      end
    end
  end
  return false
end

---Moves the pieces until all are at rest, and shows a frame after each step.
---The loop ends, because each step moves more cells in their own direction than against it.
---@return boolean has_moved
local function settle_pieces()
  local has_moved = false
  while move_free_pieces() or move_unbalanced_stack() do
    has_moved = true
    game.show_frame(FRAME_MS)
  end
  return has_moved
end

---Shows on the status line how many cells the chest is below the highest surface cell.
local function update_status()
  local _, chest_y = map.find("chest")
  local _, surface_y = map.find("surface")
  if chest_y and surface_y then
    game.status(("Depth of the chest: %d"):format(chest_y - surface_y))
  end
end

function rules.on_start()
  settle_pieces()
  update_status()
  if params.tip ~= "" then game.say(params.tip) end
end

function rules.on_move(dx, dy)
  local x, y = map.find("player")
  if not (x and y) then return end
  local next_x, next_y = x + dx, y + dy

  local is_push = dy == 0 and map.has(next_x, next_y, "@mob")
  if is_push then
    map.push_region("mob", map.rect(next_x, next_y, 1, 1), dx, 0, find_pieces(KINDS))
  end
  -- After a blocked push, the piece is still in the way, so this move fails too.
  if not map.move("mob", x, y, next_x, next_y) then game.cancel_move() end
  game.play_sound(is_push and "push" or "move")

  -- Without a push, only a piece that the diver was holding can start to move.
  local was_holding = map.has(x, y - 1, "@mob") or map.has(x, y + 1, "@mob")
  if not (is_push or was_holding) then return end
  game.show_frame(0)
  if settle_pieces() then game.play_sound("land") end
  update_status()

  if map.any("chest", "surface") then
    game.play_sound("win")
    game.win()
  end
end

---Reports mistakes in a level's design.
function rules.check(report)
  local chest_count = map.count("chest")
  if chest_count ~= 1 then
    report(("chests: %d; a level needs exactly one"):format(chest_count))
  end
  if not map.find("surface") then report("a level needs a surface cell for the chest to reach") end
  for x, y in map.each(map.where("chest") * "surface") do
    report("the chest is already at the surface", x, y)
  end
  for x, y in map.each(map.where({ "stone", "wood" }) - "@passable") do
    report("this part of a piece is not in water", x, y)
  end

  for _, kind in ipairs(KINDS) do
    for _, material in ipairs(kind.materials) do
      local second_piece = map.find_components(material)[2]
      if second_piece and material ~= "chest" then
        local message = "this is a second piece of %s; the two would become one piece if they touched"
        report(message:format(material), map.find(second_piece))
      end
    end
  end
end

return rules
