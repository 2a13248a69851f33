package diag_test

import (
	"testing"

	"tilery/internal/diag"
)

func TestMessageFormatting(t *testing.T) {
	tiles := []string{"water", "wall", "door"}
	for _, c := range []struct{ got, expected string }{
		{diag.Errorf(diag.Pos{File: "a.yaml", Line: 3, Column: 7}, "bad").Error(), "a.yaml:3:7: bad"},
		{diag.Errorf(diag.Pos{File: "a.lua", Line: 3}, "bad").Error(), "a.lua:3: bad"},
		{diag.Errorf(diag.Pos{}, "bad").Error(), "bad"},
		{diag.FormatUnknownName("tile", "wal", tiles), `unknown tile "wal"; did you mean "wall"?`},
		{diag.FormatUnknownName("tile", "DOOR", tiles), `unknown tile "DOOR"; did you mean "door"?`},
		{diag.FormatUnknownName("tile", "chimney", tiles), `unknown tile "chimney"; expected one of door, wall, water`},
		{diag.FormatUnknownName("tile", "dice", tiles[2:]), `unknown tile "dice"; expected one of door`},
		{diag.SanitizeText("a\x1b[2J\u009b\u202e\xff\r\n\t界"), "a\ufffd[2J\ufffd\ufffd\ufffd\ufffd\n\t界"},
		{diag.SanitizeLine("a\nb\tc\a"), "a b c\ufffd"},
	} {
		if c.got != c.expected {
			t.Errorf("got %q, expected %q", c.got, c.expected)
		}
	}
}
