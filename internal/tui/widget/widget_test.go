package widget_test

import (
	"fmt"
	"image"
	"slices"
	"strings"
	"testing"

	"tilery/internal/tui"
	"tilery/internal/tui/tuitest"
	"tilery/internal/tui/widget"
)

func TestFilterMenuFiltersAndChooses(t *testing.T) {
	term := tuitest.New(t, 80, 24)
	page := term.PushRecorder(nil)
	var chosenLabels []string
	var items []widget.Item
	for _, label := range []string{"brush", "resize map", "redo"} {
		items = append(items, widget.Item{Label: label, OnChoose: func() { chosenLabels = append(chosenLabels, label) }})
	}
	term.PushPage(widget.NewFilterMenu("", items))
	term.TypeText("rszm")
	term.AssertNotVisible("brush")
	term.PressKeys("enter")
	term.PushPage(widget.NewFilterMenu("", items))
	term.ClickText("redo")
	term.PushPage(widget.NewFilterMenu("", items))
	term.DragMouse(tui.LeftButton, image.Pt(0, 0)) // outside the dialog
	if expected := []string{"resize map", "redo"}; !slices.Equal(chosenLabels, expected) {
		t.Errorf("chose %q, expected %q", chosenLabels, expected)
	}
	if term.TopPage() != page {
		t.Error("a menu is still open")
	}
}

// textEditor is the part of the API that Input and TextArea share.
type textEditor interface {
	SetText(string)
	Text() string
}

func TestInputAndTextAreaShareEditingKeys(t *testing.T) {
	for _, test := range []struct{ initial, keys, expected string }{
		{"ab", "left x", "axb"},
		{"ab", "home x end y", "xaby"},
		{"a☺️", "backspace", "a"},
		{"e\u0301x", "home delete", "x"},
		{"one two ", "ctrl+w", "one "},
		{"abcd", "left left ctrl+u", "cd"},
		{"abcd", "left left ctrl+k", "ab"},
		{"", "a b space c d ctrl+z", "ab "},
		{"", "a b ctrl+z ctrl+y", "ab"},
		{"", "a home backspace ctrl+z", ""},
	} {
		var input widget.Input
		var area widget.TextArea
		for editor, handleEvent := range map[textEditor]func(tui.Event){
			&input: func(event tui.Event) { input.HandleEvent(event) },
			&area:  area.HandleEvent,
		} {
			editor.SetText(test.initial)
			for key := range strings.FieldsSeq(test.keys) {
				handleEvent(tui.Key(key))
			}
			if editor.Text() != test.expected {
				t.Errorf("%T with %q after %q has %q, expected %q", editor, test.initial, test.keys, editor.Text(), test.expected)
			}
		}
	}
}

func TestTypingReplacesSuggestionUnlessItWasEdited(t *testing.T) {
	for keys, expected := range map[string]string{"x y": "xy", "end x": "defaultx"} {
		var input widget.Input
		input.SuggestText("default")
		for key := range strings.FieldsSeq(keys) {
			input.HandleEvent(tui.Key(key))
		}
		if input.Text() != expected {
			t.Errorf("after %q the text is %q, expected %q", keys, input.Text(), expected)
		}
	}
}

func TestTextAreaKeepsIndentationAndMovesByRows(t *testing.T) {
	var area widget.TextArea
	area.SetText("if a then\n  b()")
	for key := range strings.FieldsSeq("enter c up up x") {
		area.HandleEvent(tui.Key(key))
	}
	if expected := "if xa then\n  b()\n  c"; area.Text() != expected {
		t.Errorf("got %q, expected %q", area.Text(), expected)
	}
}

func TestFormCyclesOptionsAndOffersSuggestions(t *testing.T) {
	var submitted []string
	term := tuitest.New(t, 80, 24)
	term.PushPage(&widget.Form{
		Fields: []widget.Field{
			{Name: "size", Placeholder: "small", Options: []string{"small", "medium", "large"}},
			{Name: "tile", Suggestions: []widget.Item{{Label: "grass"}, {Label: "water"}}},
		},
		OnSubmit: func(texts []string) error {
			submitted = texts
			return nil
		},
	})
	term.PressKeys("left tab ctrl+f w enter enter")
	if expected := []string{"large", "water"}; !slices.Equal(submitted, expected) {
		t.Errorf("submitted %q, expected %q", submitted, expected)
	}
}

func TestPagerScrolls(t *testing.T) {
	pager := &widget.Pager{StartAtEnd: true}
	for i := range 100 {
		pager.Paragraphs = append(pager.Paragraphs, widget.Paragraph{Text: fmt.Sprintf("line %02d", i)})
	}
	term := tuitest.New(t, 80, 24)
	term.PushPage(pager)
	term.AssertVisible("line 99")
	term.PressKeys("home down")
	term.AssertVisible("line 01")
	term.AssertNotVisible("line 00")
}
