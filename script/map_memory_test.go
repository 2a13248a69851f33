package script

import (
	"strings"
	"testing"
)

const paintOneCellOfManyLayers = `map.resize(4096, 4096)
for i = 1, 40 do
  map.add_layer("extra" .. i, "floor")
  map.set("extra" .. i, i, i, "wall")
end
`

func TestMapMemoryLimitCountsPaintedCells(t *testing.T) {
	playMoves(t, newOnMovePack(paintOneCellOfManyLayers), "right")

	// The limit counts 4 KB for each tile, so these cells count as much as a fill.
	const paintScatteredCells = `for i = 1, 40 do
  for y = 0, 4095 do
    map.set("extra" .. i, 0, y, "wall")
    map.set("extra" .. i, 2048, y, "wall")
  end
end`
	const expected = "would take over 512 MB"
	if message := captureError(t, newOnMovePack(paintOneCellOfManyLayers+paintScatteredCells), "right"); !strings.Contains(message, expected) {
		t.Errorf("got %q, expected %q", message, expected)
	}
}
