package tilemap

import (
	"math"
	"strconv"
)

// ParseNumber converts decimal text to a property value. The result is a float64, except
// for an integer beyond ±2⁵³: that is an int64 or a uint64, so that it keeps every digit.
func ParseNumber(text string) (any, bool) {
	const maxExactInteger = 1 << 53
	if n, err := strconv.ParseInt(text, 10, 64); err == nil && (n > maxExactInteger || n < -maxExactInteger) {
		return n, true
	}
	if n, err := strconv.ParseUint(text, 10, 64); err == nil && n > math.MaxInt64 {
		return n, true
	}
	n, err := strconv.ParseFloat(text, 64)
	return n, err == nil
}

// ToFloat returns the float64 nearest to a numeric property value, or false if value is not a number.
func ToFloat(value any) (float64, bool) {
	switch v := value.(type) {
	case float64:
		return v, true
	case int64:
		return float64(v), true
	case uint64:
		return float64(v), true
	}
	return 0, false
}
