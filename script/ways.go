package script

import (
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"tilery/script/internal/luavm"
	"tilery/tilemap"
)

// checkWays reads an argument of the Lua type Ways, for the active map.
func (h *host) checkWays(index int, defaultValue tilemap.Connectivity) tilemap.Neighbourhood {
	value := h.Argument(index)
	if value == lua.LNil {
		return defaultValue.Neighbourhood()
	}
	if connectivity, isStandard := toConnectivity(value); isStandard {
		return connectivity.Neighbourhood()
	}
	table, isTable := value.(*lua.LTable)
	if !isTable {
		h.raiseArgumentError(index, "4, 8 or a list of offsets")
	}
	wrapValue := table.RawGetString("wrap")
	hasWrapKey := wrapValue.Type() == lua.LTBool
	if keyCount := luavm.CountHashKeys(table); keyCount > 1 || keyCount == 1 && !hasWrapKey {
		h.raisef("the only key that ways can have besides its offsets is wrap, which is true or false")
	}
	var neighbourhood tilemap.Neighbourhood
	switch connectivity, isStandard := toConnectivity(table.RawGetInt(1)); {
	case isStandard && table.Len() == 1:
		neighbourhood = connectivity.Neighbourhood()
	case hasWrapKey && table.Len() == 0:
		neighbourhood = defaultValue.Neighbourhood()
	default:
		neighbourhood = tilemap.NewNeighbourhood(h.readOffsets(table)...)
	}
	h.ChargeSteps(neighbourhood.Degree() * (4 + neighbourhood.Degree()/8))
	if wrapValue == lua.LTrue {
		return neighbourhood.WrapAround(h.turn.Map().Size())
	}
	return neighbourhood
}

func toConnectivity(value lua.LValue) (connectivity tilemap.Connectivity, isStandard bool) {
	number, _ := value.(lua.LNumber)
	if number != 4 && number != 8 {
		return 0, false
	}
	return tilemap.Connectivity(number), true
}

// readOffsets returns the items of list as points. The result is valid until h.pointBuffer is used again.
func (h *host) readOffsets(list *lua.LTable) []tilemap.Point {
	count := list.Len()
	if count == 0 || count > tilemap.MaxOffsets {
		h.raisef("ways must have 1 to %d offsets, not %d", tilemap.MaxOffsets, count)
	}
	h.pointBuffer = h.pointBuffer[:0]
	for i := 1; i <= count; i++ {
		var numbers [2]int
		if !readIntegerTuple(list.RawGetInt(i), numbers[:]) {
			h.raisef("ways[%d] must be an offset { dx, dy }: %s", i, describeIntegerTuple(len(numbers)))
		}
		h.pointBuffer = append(h.pointBuffer, tilemap.Pt(numbers[0], numbers[1]))
	}
	return h.pointBuffer
}

// readIntegerTuple copies value to numbers. It returns false unless value is a list of
// exactly that many integers, each within ±maxCoordinate.
func readIntegerTuple(value lua.LValue, numbers []int) bool {
	tuple, isTable := value.(*lua.LTable)
	if !isTable || tuple.Len() != len(numbers) {
		return false
	}
	for i := range numbers {
		number, isNumber := tuple.RawGetInt(i + 1).(lua.LNumber)
		if isInRange := number > -maxCoordinate && number < maxCoordinate; !isNumber || !isInRange || lua.LNumber(int(number)) != number {
			return false
		}
		numbers[i] = int(number)
	}
	return true
}

// describeIntegerTuple returns what readIntegerTuple accepts, for an error message.
func describeIntegerTuple(length int) string {
	return fmt.Sprintf("a list of %d integers, each below 2^30 in magnitude", length)
}

// countExtraOffsets returns the number of offsets that neighbourhood evaluates one
// at a time. It is 0 for 4 and 8, whose cost the other charges include.
func countExtraOffsets(neighbourhood tilemap.Neighbourhood) int {
	if _, isStandard := neighbourhood.AsConnectivity(); isStandard {
		return 0
	}
	return len(neighbourhood.Offsets())
}

// chargeOffsets charges for applying each extra offset of neighbourhood to itemCount cells or words.
func (h *host) chargeOffsets(neighbourhood tilemap.Neighbourhood, itemCount int) {
	h.ChargeSteps(int(min(int64(countExtraOffsets(neighbourhood))*int64(itemCount)/2, maxCoordinate)))
}

// growRegion returns region with its neighbours on the active map.
func (h *host) growRegion(region *tilemap.Region, neighbourhood tilemap.Neighbourhood) *tilemap.Region {
	h.chargeOffsets(neighbourhood, countMaskWords(region.Frame()))
	return neighbourhood.GrowRegion(region, h.turn.Map().Bounds())
}

// meterMask returns mask, which in addition charges for the 64 cells of each word that a search with
// neighbourhood loads. A search with many offsets thus stops when it exceeds the budget, and not when it ends.
func (h *host) meterMask(mask tilemap.Mask, neighbourhood tilemap.Neighbourhood) tilemap.Mask {
	if countExtraOffsets(neighbourhood) == 0 {
		return mask
	}
	return func(word, y int) uint64 {
		h.chargeOffsets(neighbourhood, min(64, h.turn.Map().Size().X))
		return mask(word, y)
	}
}
