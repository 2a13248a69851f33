package tilemap_test

import (
	"slices"
	"testing"

	"tilery/internal/must"
	"tilery/tilemap"
)

func TestLinkListIsParsedFormattedAndValidated(t *testing.T) {
	field := tilemap.Field{Name: "opens", Type: tilemap.TypeLinks}
	value := must.Get(field.ParseValue(" gate, ,cave.yaml#door"))(t)
	reparsed := must.Get(field.ParseValue(tilemap.FormatValue(value)))(t)
	if expected := []string{"gate", "cave.yaml#door"}; !slices.Equal(field.Links(value), expected) || !slices.Equal(field.Links(reparsed), expected) {
		t.Errorf("got %v and %v, expected %v", value, reparsed, expected)
	}
	for _, invalid := range []any{"gate", []any{"gate", 1.0}} {
		if field.CheckValue(invalid) == nil {
			t.Errorf("%v was accepted", invalid)
		}
	}
}

func TestIntegerFieldsKeepEveryDigit(t *testing.T) {
	field := tilemap.Field{Name: "id", Type: tilemap.TypeInt}
	for text, expected := range map[string]any{
		"12":                   12.0,
		"9007199254740992":     9007199254740992.0,
		"9007199254740993":     int64(9007199254740993),
		"-9007199254740993":    int64(-9007199254740993),
		"18446744073709551615": uint64(18446744073709551615),
	} {
		value := must.Get(field.ParseValue(text))(t)
		if value != expected || tilemap.FormatValue(value) != text || tilemap.TypeOf(value) != tilemap.TypeInt {
			t.Errorf("%s: got %#v, expected %#v", text, value, expected)
		}
	}
}
