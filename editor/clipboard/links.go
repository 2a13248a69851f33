package clipboard

import (
	"cmp"
	"fmt"
	"maps"

	"tilery/tilemap"
)

// GenerateUniqueName returns name, with a numeric suffix if a cell of m already has that name.
func GenerateUniqueName(m *tilemap.Map, name string) string {
	isTaken := func(name string) bool {
		for range m.CellsNamed(name) {
			return true
		}
		return false
	}
	if name == "" || !isTaken(name) {
		return name
	}
	// An exponential search finds a free suffix in logarithmic time.
	addSuffix := func(suffix int) string { return fmt.Sprintf("%s_%d", name, suffix) }
	takenSuffix, freeSuffix := 1, 2
	for isTaken(addSuffix(freeSuffix)) {
		takenSuffix, freeSuffix = freeSuffix, 2*freeSuffix
	}
	for freeSuffix-takenSuffix > 1 {
		if middle := (takenSuffix + freeSuffix) / 2; isTaken(addSuffix(middle)) {
			takenSuffix = middle
		} else {
			freeSuffix = middle
		}
	}
	return addSuffix(freeSuffix)
}

// RewriteLinks replaces each link in the properties of the cell at position with the
// result of getTarget, unless that is "".
func RewriteLinks(layer *tilemap.Layer, position tilemap.Point, getTarget func(link string) string) {
	if layer.Data(position) == nil {
		return
	}
	for _, field := range layer.Tile(position).Props {
		value, changed := replaceLinks(field, layer.Data(position).Props[field.Name], getTarget)
		if changed {
			data := *layer.Data(position)
			data.Props = maps.Clone(data.Props)
			data.Props[field.Name] = value
			layer.SetData(position, &data)
		}
	}
}

// replaceLinks returns value with its links replaced, and whether any changed. It does not modify value.
func replaceLinks(field tilemap.Field, value any, getTarget func(link string) string) (result any, changed bool) {
	replaceLink := func(value any) any {
		link, _ := value.(string)
		if link == "" {
			return value
		}
		target := cmp.Or(getTarget(link), link)
		changed = changed || target != link
		return target
	}
	items, isList := value.([]any)
	switch {
	case field.Type == tilemap.TypeLink:
		result = replaceLink(value)
	case field.Type == tilemap.TypeLinks && isList:
		replaced := make([]any, len(items))
		for index, item := range items {
			replaced[index] = replaceLink(item)
		}
		result = replaced
	}
	return result, changed
}
