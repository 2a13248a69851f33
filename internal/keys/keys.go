// Package keys defines the key names that front ends report, and that keys.yaml
// and rulesets bind. It imports no other package of this module.
//
// A key that types a character is named by that character: "a", "A", "?". Every
// other key has a lower-case name: "space", "enter", "esc", "tab", "backspace",
// "delete", "insert", "up", "down", "left", "right", "home", "end", "pgup",
// "pgdn", or a function key such as "f5". A name may have the prefixes "ctrl+"
// and "shift+", in that order.
package keys

import (
	"image"
	"regexp"
	"strings"
	"unicode/utf8"
)

// The modifier prefixes of a key name.
const (
	CtrlPrefix  = "ctrl+"
	ShiftPrefix = "shift+"
)

// namedKeys matches the keys that type no visible character, except "esc".
const namedKeys = `space|enter|tab|backspace|delete|insert|up|down|left|right|home|end|pgup|pgdn|f\d\d?`

var (
	validName  = regexp.MustCompile(`^(ctrl\+)?(shift\+)?(\S|esc|` + namedKeys + `)$`)
	actionName = regexp.MustCompile(`^(.|ctrl\+[a-z]|` + namedKeys + `)$`)
)

// NormalizeName converts a key name as a user may write it to the name that front
// ends report: "Ctrl+G" to "ctrl+g", "shift+g" to "G" and " " to "space". It does
// not validate name.
func NormalizeName(name string) string {
	if name == " " {
		return "space"
	}
	if isCharacter(name) {
		return name
	}
	name = strings.ToLower(name)
	letter, isShifted := strings.CutPrefix(name, ShiftPrefix)
	if isShifted && len(letter) == 1 && "a" <= letter && letter <= "z" {
		return strings.ToUpper(letter)
	}
	return name
}

// IsValid reports whether the normalized name is the name of a key.
func IsValid(name string) bool { return validName.MatchString(name) }

// IsActionKey reports whether a ruleset may bind the normalized name. That
// excludes "esc", and every modifier except Ctrl with a letter.
func IsActionKey(name string) bool { return actionName.MatchString(name) }

// TypedText returns the text that the key called name types, or "" if it types none.
func TypedText(name string) string {
	switch {
	case name == "space":
		return " "
	case isCharacter(name):
		return name
	}
	return ""
}

// ParseDirection returns the unit vector of an arrow key, or of h, j, k or l.
// Y increases downward. For any other name, ok is false.
func ParseDirection(name string) (direction image.Point, ok bool) {
	switch name {
	case "left", "h":
		return image.Pt(-1, 0), true
	case "down", "j":
		return image.Pt(0, 1), true
	case "up", "k":
		return image.Pt(0, -1), true
	case "right", "l":
		return image.Pt(1, 0), true
	}
	return image.Point{}, false
}

func isCharacter(name string) bool { return utf8.RuneCountInString(name) == 1 }
