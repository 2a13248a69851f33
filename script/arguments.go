package script

import (
	"fmt"
	"math"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"tilery/script/sandbox"
	"tilery/tilemap"
)

// The check methods return the running API function's argument at index, which
// counts from 1. They raise an error that names the parameter if it is invalid.

func (h *host) hasArgument(index int) bool {
	_, isNil := h.Argument(index).(*lua.LNilType)
	return !isNil
}

const expectedInteger = "an integer"

// raiseArgumentError raises the error that the argument at index is not what expected describes.
func (h *host) raiseArgumentError(index int, expected string) {
	entry := h.currentEntry
	parameters := parseParameters(entry.params)
	if entry.classifyOwner() == classOwner {
		parameters = append([]apiParameter{{name: "self"}}, parameters...)
	}
	name := fmt.Sprint("argument ", index)
	if index <= len(parameters) {
		name = strings.TrimSuffix(parameters[index-1].name, "?")
	}
	value := h.Argument(index)
	hint := ""
	if owner, _ := entry.splitName(); entry.classifyOwner() == globalOwner && h.Argument(1) == h.L.GetGlobal(owner) {
		hint = "; call it with a dot, not a colon"
	} else if value.Type() == lua.LTNumber && expected == expectedInteger {
		hint = "; round it with math.floor"
	}
	h.L.RaiseError("%s: %s must be %s, not %s%s", entry.formatSignature(), name, expected, describeValue(value), hint)
}

// describeValue returns a short description of value for an error message.
func describeValue(value lua.LValue) string {
	switch value := value.(type) {
	case lua.LString:
		return fmt.Sprintf("%.40q", string(value))
	case *lua.LTable, *lua.LFunction:
		return "a " + value.Type().String()
	case *lua.LUserData:
		return "a " + value.Metatable.(*lua.LTable).RawGetString("__metatable").String()
	}
	return sandbox.ToString(value)
}

// maxCoordinate is beyond every map, and small enough that a sum or a product of
// two coordinates cannot overflow.
const maxCoordinate = 1 << 30

// toCoordinate converts value if it is an integer within ±maxCoordinate. It must stay small enough to be inlined.
func toCoordinate(value lua.LValue) (integer int, isValid bool) {
	number, isNumber := value.(lua.LNumber)
	integer = int(number) // Out of range it is arbitrary, and so fails one of the tests.
	return integer, isNumber && uint(integer+maxCoordinate) <= 2*maxCoordinate && lua.LNumber(integer) == number
}

// checkInt clamps the result to ±maxCoordinate.
func (h *host) checkInt(index int) int {
	if integer, isValid := toCoordinate(h.Argument(index)); isValid {
		return integer
	}
	number, isNumber := h.Argument(index).(lua.LNumber)
	if !isNumber || float64(number) != math.Trunc(float64(number)) {
		h.raiseArgumentError(index, expectedInteger)
	}
	return int(math.Copysign(maxCoordinate, float64(number)))
}

func (h *host) checkOptionalInt(index, defaultValue int) int {
	if h.hasArgument(index) {
		return h.checkInt(index)
	}
	return defaultValue
}

func (h *host) checkNumber(index int) float64 {
	number, isNumber := h.Argument(index).(lua.LNumber)
	if !isNumber || math.IsNaN(float64(number)) {
		h.raiseArgumentError(index, "a number")
	}
	return float64(number)
}

// checkBool returns false for nil.
func (h *host) checkBool(index int) bool {
	value, isBool := h.Argument(index).(lua.LBool)
	if !isBool && h.hasArgument(index) {
		h.raiseArgumentError(index, "true or false")
	}
	return bool(value)
}

// checkString also accepts a number, as Lua's own functions do.
func (h *host) checkString(index int) string {
	switch value := h.Argument(index).(type) {
	case lua.LString:
		return string(value)
	case lua.LNumber:
		return sandbox.ToString(value)
	}
	h.raiseArgumentError(index, "a string")
	return ""
}

// checkRetainedString is checkString for a string that outlives the turn, whose
// memory it counts. It returns "" for nil.
func (h *host) checkRetainedString(index int) string {
	text := ""
	if h.hasArgument(index) {
		text = h.checkString(index)
	}
	h.ChargeSteps(200 + 4*len(text))
	if h.isPlaying {
		h.turn.AddRetainedBytes(32 + len(text))
	}
	return text
}

func (h *host) checkFunction(index int) *lua.LFunction {
	function, isFunction := h.Argument(index).(*lua.LFunction)
	if !isFunction {
		h.raiseArgumentError(index, "a function")
	}
	return function
}

// checkPoint reads x at index, and y after it.
func (h *host) checkPoint(index int) tilemap.Point {
	x, isValidX := toCoordinate(h.Argument(index))
	y, isValidY := toCoordinate(h.Argument(index + 1))
	if !isValidX || !isValidY {
		x, y = h.checkInt(index), h.checkInt(index+1)
	}
	point := tilemap.Pt(x, y)
	h.quota.lastCell = point
	return point
}

// checkCell is checkPoint for a point that must be on the map.
func (h *host) checkCell(index int) tilemap.Point {
	point, tileMap := h.checkPoint(index), h.turn.Map()
	if !tileMap.Contains(point) {
		size := tileMap.Size()
		h.raisef("%d,%d is off the map, which is %d by %d and counts from 0", point.X, point.Y, size.X, size.Y)
	}
	return point
}

func (h *host) checkLayer(index int) *tilemap.Layer {
	name, isString := h.Argument(index).(lua.LString)
	if !isString {
		h.raiseArgumentError(index, "a layer's name")
	}
	if layer := h.turn.Map().Layer(string(name)); layer != nil {
		return layer
	}
	return h.findLayer(string(name))
}

// findLayer returns the current map's layer called name, or raises an error.
func (h *host) findLayer(name string) *tilemap.Layer {
	layer, err := h.turn.Map().FindLayer(name)
	if err != nil && h.lookUpTiles(h.turn.Map().Tileset(), name) != nil {
		err = fmt.Errorf("%w (%q is a tile or a tag)", err, name)
	}
	h.raiseIfError(err)
	return layer
}

func (h *host) checkTile(index int) tilemap.ID {
	name, isString := h.Argument(index).(lua.LString)
	if !isString {
		h.raiseArgumentError(index, "a tile's name")
	}
	id, err := h.turn.Map().Tileset().FindID(string(name))
	h.raiseIfError(err)
	return id
}

// checkOptionalTile returns tilemap.Empty for nil.
func (h *host) checkOptionalTile(index int) tilemap.ID {
	if h.hasArgument(index) {
		return h.checkTile(index)
	}
	return tilemap.Empty
}

// checkSelf returns the Go value of a method's receiver, a userdata of className.
func (h *host) checkSelf[T any](className string) T {
	if userData, isUserData := h.Argument(1).(*lua.LUserData); isUserData {
		if value, hasType := userData.Value.(T); hasType {
			return value
		}
	}
	h.raiseArgumentError(1, "a "+className+" (call its methods with a colon)")
	var zero T
	return zero
}
