package tilemap

import "tilery/internal/diag"

// Fields declares the properties of a tile, or the params of a ruleset or a generator.
type Fields []Field

// Find returns the field with the given name. The error for an unknown name suggests the
// closest match, and uses kind, such as "param", as the noun.
func (fs Fields) Find(kind, name string) (Field, error) {
	i, err := diag.FindByName(kind, name, fs, func(f Field) string { return f.Name })
	if err != nil {
		return Field{}, err
	}
	return fs[i], nil
}

// Defaults returns a new map of the value of each field that has a default.
func (fs Fields) Defaults() map[string]any {
	values := map[string]any{}
	for _, field := range fs {
		if field.Default != nil {
			values[field.Name] = field.Default
		}
	}
	return values
}

// ResolveParam validates and returns the value for the param with the given name.
// A string value is converted by [Field.ParseValue].
func (fs Fields) ResolveParam(name string, value any) (any, error) {
	field, err := fs.Find("param", name)
	if err != nil {
		return nil, err
	}
	if text, ok := value.(string); ok {
		return field.ParseValue(text)
	}
	return value, field.CheckValue(value)
}
