package dialog

import (
	"strings"

	"tilery/tilemap"
)

// Values holds the values of a [Form], by field name.
type Values map[string]any

// GetString returns the value of the field name as text, without surrounding white space.
func (v Values) GetString(name string) string {
	return strings.TrimSpace(tilemap.FormatValue(v[name]))
}

// GetInt returns the value of the integer field name, or 0 if the field is blank. A value
// too large for a float64 to hold exactly is clamped.
func (v Values) GetInt(name string) int64 {
	const limit = 1 << 53
	switch number := v[name].(type) {
	case float64:
		return int64(min(max(number, -limit), limit))
	case int64:
		return min(max(number, -limit), limit)
	case uint64:
		return int64(min(number, limit))
	}
	return 0
}

// NewPrompt returns a form with one text field, which is named label and contains initialText.
func NewPrompt(title, label, initialText string, onSubmit func(text string) error) Form {
	return Form{
		Title:    title,
		Fields:   []tilemap.Field{{Name: label, Type: tilemap.TypeString}},
		Values:   Values{label: initialText},
		OnSubmit: func(values Values) error { return onSubmit(values.GetString(label)) },
	}
}
