package solve_test

import (
	"testing"

	"tilery/game"
	"tilery/game/solve"
)

// In both rulesets, a move slides a group of boxes sideways, and then all groups fall.
// Groups that touch at rest merge. The game is won when a box covers every goal.
const (
	nativeSlabRules = `
local function slide(x, y, dx)
  local pieces = map.find_components("box")
  for i, piece in ipairs(pieces) do
    if piece:has(x, y) then
      if not map.push_region("mob", piece, dx, 0) then game.cancel_move() end
      pieces[i] = piece:shift(dx, 0)
      break
    end
  end
  local count
  repeat
    game.show_frame()
    count, pieces = map.move_regions("mob", pieces, 0, 1)
  until count == 0
  if map.all("goal", "box") then game.win() end
end
rules.actions = {
  { name = "west", cells = "box", run = function(x, y) slide(x, y, -1) end },
  { name = "east", cells = "box", run = function(x, y) slide(x, y, 1) end },
}`

	plainSlabRules = `
local function collect(x, y, piece, owners)
  if owners[y * 100 + x] or not map.has(x, y, "box") then return end
  owners[y * 100 + x] = piece
  piece[#piece + 1] = { x = x, y = y }
  for next_x, next_y in map.around(x, y, 4) do collect(next_x, next_y, piece, owners) end
end
local function shift(piece, dx, dy)
  for _, cell in ipairs(piece) do map.remove(cell.x, cell.y) end
  local fits = true
  for _, cell in ipairs(piece) do fits = fits and map.free(cell.x + dx, cell.y + dy) end
  for _, cell in ipairs(piece) do
    if fits then cell.x, cell.y = cell.x + dx, cell.y + dy end
    map.set("mob", cell.x, cell.y, "box")
  end
  return fits
end
local function slide(x, y, dx)
  if not map.has(x, y, "box") then return end
  local pieces, owners = {}, {}
  for box_x, box_y in map.each("box") do
    local piece = {}
    collect(box_x, box_y, piece, owners)
    if piece[1] then pieces[#pieces + 1] = piece end
  end
  if not shift(owners[y * 100 + x], dx, 0) then return end
  repeat
    local fell = false
    for _, piece in ipairs(pieces) do fell = shift(piece, 0, 1) or fell end
  until not fell
  if map.all("goal", "box") then game.win() end
end
rules.actions = {
  { name = "west", run = function(x, y) slide(x, y, -1) end },
  { name = "east", run = function(x, y) slide(x, y, 1) end },
}`

	slabBoard = `
############
#$-$$---$-$#
####-#-#####
#----------#
#...----##-#
############`
)

func TestNativePiecesSolveLikePlainLua(t *testing.T) {
	options := solve.Options{Workers: 1}
	plain := mustSolve(t, startCustomGame(t, plainSlabRules, slabBoard), options)
	native := mustSolve(t, startCustomGame(t, nativeSlabRules, slabBoard), options)
	if game.FormatMoves(native.Moves) != game.FormatMoves(plain.Moves) || native.States != plain.States {
		t.Errorf("got %v in %d states, expected %v in %d", native.Moves, native.States, plain.Moves, plain.States)
	}
	if native.Steps*10 > plain.Steps {
		t.Errorf("the solver took %d steps with Action.cells, and %d without", native.Steps, plain.Steps)
	}
}

func BenchmarkPieces(b *testing.B) {
	for _, rules := range []struct{ name, code string }{{"plain", plainSlabRules}, {"native", nativeSlabRules}} {
		b.Run(rules.name, func(b *testing.B) {
			g := startCustomGame(b, rules.code, slabBoard)
			for b.Loop() {
				mustSolve(b, g, solve.Options{Workers: 1})
			}
		})
	}
}
