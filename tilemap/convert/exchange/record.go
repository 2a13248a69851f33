package exchange

import (
	"maps"
	"math"
	"slices"

	"tilery/tilemap"
)

// Record is a mapping of plain data, such as the metadata under `foreign:`. Users can edit
// that by hand, so every getter returns the zero value for a missing key or a wrong type.
type Record map[string]any

// GetMetadata returns the part of a `foreign:` value that belongs to format, or nil.
func GetMetadata(foreign any, format string) Record { return AsRecord(AsRecord(foreign)[format]) }

// ToForeign returns a `foreign:` value that has r as the part for format.
func (r Record) ToForeign(format string) any { return map[string]any{format: r.ToMap()} }

// ToMap returns r as a map[string]any. Plain data must not contain the type Record.
func (r Record) ToMap() map[string]any { return r }

// AsRecord returns value as a Record, or nil if it is not a map[string]any.
func AsRecord(value any) Record {
	mapping, _ := value.(map[string]any)
	return mapping
}

// Has reports whether key has a non-nil value.
func (r Record) Has(key string) bool { return r[key] != nil }

// SortedKeys returns the keys, sorted.
func (r Record) SortedKeys() []string {
	keys := slices.AppendSeq(make([]string, 0, len(r)), maps.Keys(r))
	slices.Sort(keys)
	return keys
}

// Text returns the string under key.
func (r Record) Text(key string) string {
	text, _ := r[key].(string)
	return text
}

// Bool returns the boolean under key.
func (r Record) Bool(key string) bool { return r[key] == true }

// Number returns the number under key, or 0 if it is not finite.
func (r Record) Number(key string) float64 {
	if number, _ := tilemap.ToFloat(r[key]); !math.IsNaN(number) && !math.IsInf(number, 0) {
		return number
	}
	return 0
}

// Int returns the number under key, converted by [FloorToInt].
func (r Record) Int(key string) int { return FloorToInt(r.Number(key)) }

// FloorToInt rounds number down, and clamps it to ±2³⁰ so that the product of two results
// cannot overflow. NaN gives 0.
func FloorToInt(number float64) int {
	const limit = 1 << 30
	if math.IsNaN(number) {
		return 0
	}
	return int(math.Floor(min(max(number, -limit), limit)))
}

// Record returns the mapping under key.
func (r Record) Record(key string) Record { return AsRecord(r[key]) }

// List returns the list under key.
func (r Record) List(key string) []any {
	list, _ := r[key].([]any)
	return list
}

// Records returns the items of the list under key that are mappings.
func (r Record) Records(key string) []Record {
	list := r.List(key)
	records := slices.Grow([]Record(nil), len(list))
	for _, item := range list {
		if record := AsRecord(item); record != nil {
			records = append(records, record)
		}
	}
	return records
}

// Append appends item to the list under key.
func (r Record) Append(key string, item Record) { r[key] = append(r.List(key), item.ToMap()) }

// Clone returns a deep copy, which is never nil.
func (r Record) Clone() Record {
	clone := make(Record, len(r))
	for key, value := range r {
		clone[key] = cloneValue(value)
	}
	return clone
}

func cloneValue(value any) any {
	switch value := value.(type) {
	case map[string]any:
		return Record(value).Clone().ToMap()
	case []any:
		items := make([]any, len(value))
		for index, item := range value {
			items[index] = cloneValue(item)
		}
		return items
	}
	return value
}
