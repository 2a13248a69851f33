package script

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"tilery/script/sandbox"
	"tilery/tilemap"
)

// The push methods push results of the running API function, and return how many.

func (h *host) pushValues(values ...lua.LValue) int {
	for _, value := range values {
		h.PushValue(value)
	}
	return len(values)
}

func (h *host) pushBool(value bool) int { return h.PushValue(lua.LBool(value)) }

func (h *host) pushInt(value int) int { return h.PushValue(sandbox.NewNumber(float64(value))) }

func (h *host) pushPoint(point tilemap.Point) int { return h.pushInt(point.X) + h.pushInt(point.Y) }

// pushOptionalString pushes nil for "".
func (h *host) pushOptionalString(text string) int {
	if text == "" {
		return h.pushValues(lua.LNil)
	}
	return h.pushValues(lua.LString(text))
}

func (h *host) pushUserData(className string, value sandbox.MemorySizer) int {
	h.pushValues(h.newUserData(className, value))
	h.chargeUserData(value)
	return 1
}

func (h *host) newUserData(className string, value sandbox.MemorySizer) *lua.LUserData {
	return &lua.LUserData{Value: value, Metatable: h.classMetatables[className]}
}

func (h *host) chargeUserData(value sandbox.MemorySizer) { h.ChargeSteps(16 + value.MemoryBytes()/16) }

// pushTileName pushes the name of the tile id in tileset, or nil for tilemap.Empty.
func (h *host) pushTileName(tileset *tilemap.Tileset, id tilemap.ID) int {
	if id == tilemap.Empty {
		return h.PushValue(lua.LNil)
	}
	if h.tileNamesTileset != tileset {
		h.tileNamesTileset, h.tileNames = tileset, nil
	}
	if missingCount := int(id) + 1 - len(h.tileNames); missingCount > 0 {
		h.tileNames = append(h.tileNames, make([]lua.LValue, missingCount)...)
	}
	if h.tileNames[id] == nil {
		h.tileNames[id] = lua.LString(tileset.Tile(id).Name)
	}
	return h.PushValue(h.tileNames[id])
}

type pointList []tilemap.Point

func (p pointList) MemoryBytes() int { return 16 * len(p) }

// pushPointIterator pushes an iterator over points for a generic for.
func (h *host) pushPointIterator(points []tilemap.Point) int {
	return h.pushIterator(pointList(points), func() (tilemap.Point, bool) {
		if len(points) == 0 {
			return tilemap.Point{}, false
		}
		point := points[0]
		points = points[1:]
		return point, true
	})
}

// pushRegionIterator pushes an iterator over the cells of region. It lists one
// row at a time, so a large region needs little memory.
func (h *host) pushRegionIterator(region *tilemap.Region) int {
	var rowPoints []tilemap.Point
	nextIndex := 0
	remainingRows := region.Frame()
	return h.pushIterator(regionValue{region}, func() (tilemap.Point, bool) {
		for nextIndex == len(rowPoints) {
			if remainingRows.Empty() {
				return tilemap.Point{}, false
			}
			row := remainingRows
			row.Max.Y = row.Min.Y + 1
			remainingRows.Min.Y++
			rowPoints = slices.AppendSeq(rowPoints[:0], region.Mask().Points(row))
			nextIndex = 0
			h.ChargeSteps(countMaskWords(row) + len(rowPoints))
		}
		nextIndex++
		return rowPoints[nextIndex-1], true
	})
}

// pushIterator pushes a function that returns the results of nextPoint. retained
// is what nextPoint keeps alive. It becomes an upvalue, so that the sandbox counts its memory.
func (h *host) pushIterator(retained sandbox.MemorySizer, nextPoint func() (tilemap.Point, bool)) int {
	h.ChargeSteps(12)
	frozenCount := h.FrozenCount()
	var iterator *lua.LFunction
	iterator = h.L.NewClosure(func(state *lua.LState) int {
		if h.FrozenCount() != frozenCount {
			if _, isFrozen := h.FrozenName(iterator); isFrozen {
				state.RaiseError("an iterator over cells cannot be resumed in a later call; create it where it is used")
			}
		}
		h.ChargeSteps(2)
		point, found := nextPoint()
		if !found {
			return 0
		}
		h.trackCell(point)
		return h.pushPoint(point)
	}, &lua.LUserData{Value: retained, Metatable: lua.LNil})
	return h.pushValues(iterator)
}
