package yamldoc

import (
	"regexp"
	"strconv"
	"strings"
)

// maxExactInteger is the magnitude up to which a float64 represents every integer.
const maxExactInteger = 1 << 53

var numberPattern = regexp.MustCompile(
	`^([-+]?(\.\d+|\d+(\.\d*)?)([eE][-+]?\d+)?|0x[0-9a-fA-F]{1,16}|0o1?[0-7]{1,21}|[-+]?\.(inf|Inf|INF)|\.(nan|NaN|NAN))$`)

// resolvePlainKind returns the kind of an unquoted scalar under the YAML 1.2 core schema.
// The library partly follows YAML 1.1, where 010 is 8 and a date is not a string.
func resolvePlainKind(text string) Kind {
	switch text {
	case "", "~", "null", "Null", "NULL":
		return Null
	case "true", "True", "TRUE", "false", "False", "FALSE":
		return Bool
	}
	if text[0] <= '9' && (strings.Trim(text, "0123456789") == "" || numberPattern.MatchString(text)) {
		return Number
	}
	return String
}

func hasBasePrefix(text string) bool {
	return strings.HasPrefix(text, "0x") || strings.HasPrefix(text, "0o")
}

// parseFloat returns the float64 nearest to text, which matches numberPattern.
func parseFloat(text string) float64 {
	if hasBasePrefix(text) {
		integer, _ := strconv.ParseUint(text, 0, 64)
		return float64(integer)
	}
	if text[len(text)-1] > '9' { // .inf or .nan
		text = strings.Replace(text, ".", "", 1)
	}
	number, _ := strconv.ParseFloat(text, 64) // an overflow gives infinity
	return number
}

// parseLargeInteger returns text as an int64, or else as a uint64. It returns nil
// unless text is an integer that fits, with a magnitude above maxExactInteger.
func parseLargeInteger(text string) any {
	if len(text) < len("9007199254740993") {
		return nil
	}
	base := 10
	if hasBasePrefix(text) {
		base = 0
	}
	if signed, err := strconv.ParseInt(text, base, 64); err == nil {
		if -maxExactInteger <= signed && signed <= maxExactInteger {
			return nil
		}
		return signed
	}
	if unsigned, err := strconv.ParseUint(strings.TrimPrefix(text, "+"), base, 64); err == nil {
		return unsigned
	}
	return nil
}

// Value returns n as plain data: nil, bool, float64, string, []any or map[string]any.
// An integer with a magnitude above 2^53 is an int64 instead or, above the range of int64, a uint64.
func (n *Node) Value() any {
	if n == nil {
		return nil
	}
	n = n.materializeEntries()
	switch n.Kind {
	case Null:
		return nil
	case Bool:
		return strings.EqualFold(n.Text, "true")
	case Number:
		if integer := parseLargeInteger(n.Text); integer != nil {
			return integer
		}
		return parseFloat(n.Text)
	case List:
		list := make([]any, len(n.entries))
		for i, entry := range n.entries {
			list[i] = entry.Value.Value()
		}
		return list
	case Map:
		values := make(map[string]any, len(n.entries))
		for _, entry := range n.entries {
			values[entry.Key.Text] = entry.Value.Value()
		}
		return values
	}
	return n.Text
}
