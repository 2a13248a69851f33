package document

import (
	"errors"
	"maps"
	"reflect"
	"slices"
	"strings"

	"tilery/internal/diag"
	"tilery/tilemap"
	"tilery/tilemap/mapfile"
)

// CellRef identifies one cell of one layer of a document.
type CellRef struct {
	Document *Document
	Layer    *tilemap.Layer
	Position tilemap.Point
}

// CellAtCursor returns the cell at the cursor, on the layer that [Document.TargetLayerAt] selects.
func (d *Document) CellAtCursor() (CellRef, error) {
	layer := d.TargetLayerAt(d.Cursor)
	if layer == nil {
		return CellRef{}, errors.New("there is no tile here; paint one first")
	}
	return CellRef{d, layer, d.Cursor}, nil
}

// Tile returns the cell's tile, or nil if the cell is empty.
func (c CellRef) Tile() *tilemap.Tile { return c.Layer.Tile(c.Position) }

// Data returns a shallow copy of the cell's data, which is zero if it has none.
func (c CellRef) Data() tilemap.Data {
	if data := c.Layer.Data(c.Position); data != nil {
		return *data
	}
	return tilemap.Data{}
}

// GetProperty returns the value of the property name, or the tile's default for it.
func (c CellRef) GetProperty(name string) any { return c.Layer.Prop(c.Position, name) }

// Fields returns the properties that the cell's tile declares, followed by any others that the cell has.
func (c CellRef) Fields() tilemap.Fields {
	return AppendUndeclaredFields(c.Tile().Props, c.Data().Props)
}

// AppendUndeclaredFields returns a copy of declared with an untyped field for each other key of values.
func AppendUndeclaredFields(declared tilemap.Fields, values map[string]any) tilemap.Fields {
	fields := slices.Clone(declared)
	for _, name := range slices.Sorted(maps.Keys(values)) {
		if !slices.ContainsFunc(declared, func(field tilemap.Field) bool { return field.Name == name }) {
			fields = append(fields, tilemap.Field{Name: name, Type: tilemap.TypeAny})
		}
	}
	return fields
}

// Attribute is a property or a script of a cell, as text.
type Attribute struct{ Name, Value string }

// ListAttributes returns the properties and then the scripts that are set on the cell itself.
func (c CellRef) ListAttributes() []Attribute {
	var attributes []Attribute
	data := c.Data()
	for _, field := range c.Fields() {
		if value := data.Props[field.Name]; value != nil {
			attributes = append(attributes, Attribute{field.Name, tilemap.FormatValue(value)})
		}
	}
	for _, hook := range ListScriptHooks() {
		if code := data.Scripts[hook].Code; code != "" {
			attributes = append(attributes, Attribute{hook.String(), code})
		}
	}
	return attributes
}

// UpdateData calls update with a copy of the cell's data, and stores the result. Properties
// set to nil are removed. Call it inside an edit: it returns an error, which reverts that
// edit, if the data changed and the layer is not editable.
func (c CellRef) UpdateData(update func(*tilemap.Data)) error {
	oldData, data := c.Data(), c.Data()
	data.Props = map[string]any{}
	maps.Copy(data.Props, oldData.Props)
	update(&data)
	maps.DeleteFunc(data.Props, func(_ string, value any) bool { return value == nil })
	if len(data.Props) == 0 {
		data.Props = nil
	}
	switch {
	case reflect.DeepEqual(data, oldData):
		return nil
	case reflect.DeepEqual(data, tilemap.Data{}):
		c.Layer.SetData(c.Position, nil)
	default:
		c.Layer.SetData(c.Position, &data)
	}
	return c.Document.CheckEditable(c.Layer)
}

func (c CellRef) editData(label string, update func(*tilemap.Data)) error {
	return c.Document.EditMap(label, func() error { return c.UpdateData(update) })
}

// SetProperty sets the property name as one undo step. A nil value removes it.
func (c CellRef) SetProperty(name string, value any) error {
	return c.editData("set "+name, func(data *tilemap.Data) { data.Props[name] = value })
}

// SetPropertyFromText is [CellRef.SetProperty] for a value that the user typed. text is parsed
// as the property's declared type or, if there is none, as YAML. Empty text removes the property.
func (c CellRef) SetPropertyFromText(name, text string) error {
	if name == "" {
		return errors.New("a property needs a name, as in :set damage 2")
	}
	field, err := c.Tile().Props.Find("property", name)
	hasDeclaredType := err == nil && field.Type != tilemap.TypeAny && field.Type != tilemap.TypeLinks
	var value any
	switch {
	case text == "":
		return c.SetProperty(name, nil)
	case hasDeclaredType:
		value, err = field.ParseValue(text)
	case strings.ContainsAny(text[:1], `[{"'`) || !strings.ContainsAny(text, ":#"):
		value, err = mapfile.ParseValue(text)
	default: // YAML would read a mapping or a comment into this text
		value, err = text, nil
	}
	if err != nil {
		return err
	}
	return c.SetProperty(name, value)
}

// SetScript sets the cell's script for hook as one undo step. If code is new and equals the
// tile's script, the cell inherits that script instead of storing a copy.
func (c CellRef) SetScript(hook tilemap.Hook, code string) error {
	return c.editData(hook.String(), func(data *tilemap.Data) {
		inherited := c.Tile().Scripts[hook]
		script := ReplaceScriptCode(data.Scripts[hook], code)
		if script.Pos == (diag.Pos{}) && ReplaceScriptCode(inherited, code) == inherited {
			script = tilemap.Script{}
		}
		data.Scripts[hook] = script
	})
}

// DefaultHook returns the first hook that has a script or, if none has, the usual hook for the tile.
func (c CellRef) DefaultHook() tilemap.Hook {
	for _, hook := range ListScriptHooks() {
		if c.Layer.Script(c.Position, hook) != nil {
			return hook
		}
	}
	if c.Tile().Solid || c.Layer == c.Document.Map().Mobs() {
		return tilemap.OnBump
	}
	return tilemap.OnEnter
}

// ListScriptHooks returns the hooks for which a cell or a tile can have a script.
func ListScriptHooks() []tilemap.Hook {
	return []tilemap.Hook{tilemap.OnEnter, tilemap.OnExit, tilemap.OnBump, tilemap.OnTurn}
}

// ReplaceScriptCode returns a script that contains code. If code differs from that of script
// only in trailing white space, it returns script itself, with its source position.
func ReplaceScriptCode(script tilemap.Script, code string) tilemap.Script {
	const whiteSpace = " \t\n"
	code = strings.TrimRight(code, whiteSpace)
	if code == strings.TrimRight(script.Code, whiteSpace) {
		return script
	}
	if strings.Contains(code, "\n") {
		code += "\n"
	}
	return tilemap.Script{Code: code}
}
