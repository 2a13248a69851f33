package keys_test

import (
	"image"
	"testing"

	"tilery/internal/keys"
)

func TestKeyNames(t *testing.T) {
	for _, test := range []struct {
		written, normalized, typedText string
		isValid, isActionKey           bool
	}{
		{"g", "g", "g", true, true},
		{"G", "G", "G", true, true},
		{"é", "é", "é", true, true},
		{"Shift+g", "G", "G", true, true},
		{" ", "space", " ", true, true},
		{"Space", "space", " ", true, true},
		{"Ctrl+G", "ctrl+g", "", true, true},
		{"F12", "f12", "", true, true},
		{"esc", "esc", "", true, false},
		{"ctrl+shift+Left", "ctrl+shift+left", "", true, false},
		{"shift+ctrl+left", "shift+ctrl+left", "", false, false},
		{"super+s", "super+s", "", false, false},
		{"escape", "escape", "", false, false},
		{"", "", "", false, false},
	} {
		name := keys.NormalizeName(test.written)
		if name != test.normalized {
			t.Errorf("Normalize(%q) = %q, expected %q", test.written, name, test.normalized)
		}
		if text := keys.TypedText(name); text != test.typedText {
			t.Errorf("TypedText(%q) = %q, expected %q", name, text, test.typedText)
		}
		if keys.IsValid(name) != test.isValid {
			t.Errorf("IsValid(%q): expected %v", name, test.isValid)
		}
		if keys.IsActionKey(name) != test.isActionKey {
			t.Errorf("IsActionKey(%q): expected %v", name, test.isActionKey)
		}
	}
}

func TestParseDirection(t *testing.T) {
	for name, expected := range map[string]image.Point{"left": {X: -1}, "l": {X: 1}, "k": {Y: -1}, "down": {Y: 1}, "L": {}} {
		direction, ok := keys.ParseDirection(name)
		if direction != expected || ok != (expected != image.Point{}) {
			t.Errorf("ParseDirection(%q) = %v, %v, expected %v", name, direction, ok, expected)
		}
	}
}
