package sandbox

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// ToString returns value as Lua 5.1 prints it. For a table, a function or a
// userdata, it returns only the name of the type.
func ToString(value lua.LValue) string {
	if text, isString := coerceToString(value); isString {
		return text
	}
	if isObject(value) {
		return value.Type().String()
	}
	return value.String()
}

// coerceToString converts value if it is a string or a number.
func coerceToString(value lua.LValue) (text string, isString bool) {
	switch value := value.(type) {
	case lua.LString:
		return string(value), true
	case lua.LNumber:
		return formatNumber(float64(value)), true
	}
	return "", false
}

// formatNumber formats number as C's %.14g does, but prints no sign for NaN or zero.
func formatNumber(number float64) string {
	if isPlainInteger(number) {
		return strconv.FormatInt(int64(number), 10)
	}
	if math.IsNaN(number) || math.IsInf(number, 0) {
		return strings.ToLower(strings.TrimPrefix(fmt.Sprint(number), "+"))
	}
	return strconv.FormatFloat(number, 'g', 14, 64)
}

// isPlainInteger reports whether formatNumber prints number with neither a fraction nor an exponent.
func isPlainInteger(number float64) bool {
	return math.Abs(number) < 1e14 && number == float64(int64(number))
}

// parseNumber parses a decimal or hexadecimal numeral, as C's strtod does.
func parseNumber(text string) (number float64, isValid bool) {
	text = strings.ToLower(strings.Trim(text, whitespace))
	if strings.Contains(text, "x") && !strings.Contains(text, "p") {
		text += "p0" // Go requires an exponent in a hexadecimal float.
	}
	number, err := strconv.ParseFloat(text, 64)
	return number, (err == nil || errors.Is(err, strconv.ErrRange)) && !strings.Contains(text, "_")
}

// toNumber converts value if it is a number or a numeric string.
func (vm *VM) toNumber(value lua.LValue) (number float64, isNumber bool) {
	switch value := value.(type) {
	case lua.LNumber:
		return float64(value), true
	case lua.LString:
		vm.countSteps(8 + len(value))
		return parseNumber(string(value))
	}
	return 0, false
}

const minSmallInteger = -256

// smallIntegers holds the most common numbers from minSmallInteger on, already converted to lua.LValue.
var smallIntegers = func() (values [8192]lua.LValue) {
	for i := range values {
		values[i] = lua.LNumber(minSmallInteger + i)
	}
	return values
}()

// NewNumber returns number as a Lua value. It does not allocate for a small integer.
func NewNumber(number float64) lua.LValue {
	integer := int(number) // Out of range it is arbitrary, and so fails one of the tests.
	if index := uint(integer - minSmallInteger); index < uint(len(smallIntegers)) && float64(integer) == number {
		return smallIntegers[index]
	}
	return lua.LNumber(number)
}

// isNil reports whether value is lua.LNil. It is faster than a comparison of interfaces.
func isNil(value lua.LValue) bool {
	_, isNil := value.(*lua.LNilType)
	return isNil
}

// truncateToInt clamps number to ±limit and drops its fraction. NaN gives 0. In Go,
// the result of an out-of-range conversion depends on the processor.
func truncateToInt(number, limit float64) int64 {
	if math.IsNaN(number) {
		return 0
	}
	return int64(max(-limit, min(number, limit)))
}

func boolToInt(value bool) int {
	if value {
		return 1
	}
	return 0
}
