package fieldform_test

import (
	"errors"
	"reflect"
	"testing"

	"tilery/internal/tui/tuitest"
	"tilery/player/tui/fieldform"
	"tilery/tilemap"
)

func TestFormSubmitsTypedValuesAndKeepsThemAfterError(t *testing.T) {
	var submissions []map[string]any
	term := tuitest.New(t, 80, 24)
	term.PushPage(fieldform.New(fieldform.Config{
		Fields: []tilemap.Field{
			{Name: "count", Type: tilemap.TypeInt},
			{Name: "lit", Type: tilemap.TypeBool, Default: true},
			{Name: "words", Type: tilemap.TypeText},
			{Name: "unset", Type: tilemap.TypeString},
			{Name: "list", Type: tilemap.TypeAny},
		},
		Values: map[string]any{"count": 3.0, "list": []any{1.0, "two"}},
		OnSubmit: func(values map[string]any) error {
			submissions = append(submissions, values)
			if len(submissions) == 1 {
				return errors.New("the first submission is rejected")
			}
			return nil
		},
	}))
	term.TypeText("many\n")
	term.AssertVisible("count must be")
	term.PressKeys("ctrl+u 1 2 tab space tab")
	term.TypeText(`a\nb`)
	term.PasteText("\nc:\\new\n")
	term.PressKeys("enter")
	term.AssertVisible("the first submission is rejected")
	term.PressKeys("enter")
	expected := map[string]any{"count": 12.0, "lit": false, "words": "a\nb\nc:\\new", "list": []any{1.0, "two"}}
	if !reflect.DeepEqual(submissions, []map[string]any{expected, expected}) {
		t.Errorf("the submissions are %v, expected %v twice", submissions, expected)
	}
	if term.TopPage() != nil {
		t.Error("the form is still open")
	}
}
