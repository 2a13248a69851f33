package sandbox

import "strings"

const (
	whitespace = " \t\n\v\f\r"
	caseBit    = 'a' - 'A' // set in a lower-case ASCII letter
)

func isDigit(char byte) bool  { return char-'0' < 10 }
func isLower(char byte) bool  { return char-'a' < 26 }
func isUpper(char byte) bool  { return char-'A' < 26 }
func isLetter(char byte) bool { return isLower(char | caseBit) }

// isInSet reports whether char matches set, which includes its brackets.
func isInSet(char byte, set string) bool {
	set, isNegated := strings.CutPrefix(set[1:len(set)-1], "^")
	for set != "" {
		var isMatch bool
		switch {
		case set[0] == '%' && len(set) > 1:
			isMatch, set = isInNamedClass(char, set[1]), set[2:]
		case len(set) > 2 && set[1] == '-':
			isMatch, set = set[0] <= char && char <= set[2], set[3:]
		default:
			isMatch, set = set[0] == char, set[1:]
		}
		if isMatch {
			return !isNegated
		}
	}
	return isNegated
}

// isInNamedClass reports whether char matches a percent sign followed by name,
// in the C locale. An upper-case name is the complement of the lower-case one.
func isInNamedClass(char, name byte) bool {
	var isMember bool
	switch name | caseBit {
	case 'a':
		isMember = isLetter(char)
	case 'c':
		isMember = char < ' ' || char == 127
	case 'd':
		isMember = isDigit(char)
	case 'l':
		isMember = isLower(char)
	case 'p':
		isMember = char > ' ' && char < 127 && !isLetter(char) && !isDigit(char)
	case 's':
		isMember = strings.IndexByte(whitespace, char) >= 0
	case 'u':
		isMember = isUpper(char)
	case 'w':
		isMember = isLetter(char) || isDigit(char)
	case 'x':
		isMember = isDigit(char) || (char|caseBit)-'a' < 6
	case 'z':
		isMember = char == 0
	default:
		return char == name
	}
	return isMember == isLower(name)
}
