// Package fieldform builds a form for typed [tilemap.Field] values, such as the
// params of a ruleset or the properties of a tile. The player and the editor both
// use it. It must not import editor.
package fieldform

import (
	"tilery/internal/tui/widget"
	"tilery/player"
	"tilery/tilemap"
)

// Config describes a form.
type Config struct {
	Title  string
	Fields []tilemap.Field
	// Values holds the initial values by field name. A field with none shows its default.
	Values map[string]any
	// Suggest, if set, returns the suggestions for a field, such as tiles or links.
	Suggest func(tilemap.Field) []widget.Item
	// OnSubmit is called after the form has closed, with a value for each field that
	// is not blank. If it returns an error, the form opens again and shows the error.
	OnSubmit func(values map[string]any) error
}

// New returns the form that config describes.
func New(config Config) *widget.Form {
	form := &widget.Form{Title: config.Title, OnSubmit: config.submitTexts}
	for _, field := range config.Fields {
		form.Fields = append(form.Fields, config.convertField(field))
	}
	return form
}

func (c Config) convertField(field tilemap.Field) widget.Field {
	converted := widget.Field{
		Name:        field.Name,
		Help:        field.Help,
		InitialText: tilemap.FormatValue(c.Values[field.Name]),
		Placeholder: tilemap.FormatValue(field.Default),
		Multiline:   field.Type == tilemap.TypeText,
		Options:     field.Choices,
		Validate: func(text string) error {
			_, err := player.ParseFieldText(field, text, c.Values[field.Name])
			return err
		},
	}
	if field.Type == tilemap.TypeBool {
		converted.Options = []string{"true", "false"}
	}
	if c.Suggest != nil {
		converted.Suggestions = c.Suggest(field)
	}
	return converted
}

func (c Config) submitTexts(texts []string) error {
	values := map[string]any{}
	for i, field := range c.Fields {
		value, err := player.ParseFieldText(field, texts[i], c.Values[field.Name])
		if err != nil {
			return err
		}
		if value != nil {
			values[field.Name] = value
		}
	}
	return c.OnSubmit(values)
}
