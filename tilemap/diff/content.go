package diff

import (
	"maps"
	"math"
	"reflect"
	"slices"

	"tilery/tilemap"
)

// CellContent is a [tilemap.Data] without its source positions. Recovery logs store it as JSON.
type CellContent struct {
	Name      string                     `json:"name,omitempty"`
	Props     map[string]any             `json:"props,omitempty"`
	Scripts   [tilemap.OnTurn + 1]string `json:"scripts"`
	Foreign   any                        `json:"foreign,omitempty"`
	Placement *tilemap.Placement         `json:"placement,omitempty"`
}

// NewCellContent returns the content of data, which may be nil.
func NewCellContent(data *tilemap.Data) CellContent {
	if data == nil {
		return CellContent{}
	}
	content := CellContent{Name: data.Name, Foreign: data.Foreign, Placement: data.Placement}
	if len(data.Props) > 0 {
		content.Props = data.Props
	}
	for hook, script := range data.Scripts {
		content.Scripts[hook] = script.Code
	}
	return content
}

// Equal reports whether c and other have the same values.
func (c CellContent) Equal(other CellContent) bool {
	return c.Name == other.Name && c.Scripts == other.Scripts && reflect.DeepEqual(c.Placement, other.Placement) &&
		areValuesEqual(c.Props, other.Props) && areValuesEqual(c.Foreign, other.Foreign)
}

// NewData returns data with the content c.
func (c CellContent) NewData() *tilemap.Data {
	data := &tilemap.Data{Name: c.Name, Props: c.Props, Foreign: c.Foreign, Placement: c.Placement}
	for hook, code := range c.Scripts {
		data.Scripts[hook].Code = code
	}
	return data
}

// areValuesEqual compares plain data. Unlike in [reflect.DeepEqual], NaN equals NaN.
func areValuesEqual(a, b any) bool {
	switch a := a.(type) {
	case float64:
		b, ok := b.(float64)
		return ok && (a == b || math.IsNaN(a) && math.IsNaN(b))
	case []any:
		b, ok := b.([]any)
		return ok && slices.EqualFunc(a, b, areValuesEqual)
	case map[string]any:
		b, ok := b.(map[string]any)
		return ok && maps.EqualFunc(a, b, areValuesEqual)
	}
	return reflect.DeepEqual(a, b)
}

// ValueChange is a value that differs between two trees of plain data.
type ValueChange struct {
	Key      []string // from the root to the value
	Old, New any      // nil if absent
}

// CompareValues returns the differences between the mappings oldValues and newValues, sorted by key.
// It descends into a mapping that both have.
func CompareValues(oldValues, newValues map[string]any) (changes []ValueChange) {
	keys := slices.AppendSeq(slices.Collect(maps.Keys(oldValues)), maps.Keys(newValues))
	slices.Sort(keys)
	for _, key := range slices.Compact(keys) {
		oldMapping, isOldMapping := oldValues[key].(map[string]any)
		newMapping, isNewMapping := newValues[key].(map[string]any)
		if isOldMapping && isNewMapping {
			for _, change := range CompareValues(oldMapping, newMapping) {
				change.Key = slices.Insert(change.Key, 0, key)
				changes = append(changes, change)
			}
		} else if !areValuesEqual(oldValues[key], newValues[key]) {
			changes = append(changes, ValueChange{[]string{key}, oldValues[key], newValues[key]})
		}
	}
	return changes
}
