package tilemap

import (
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
)

// structuralEdit is a bulkEdit that replaces whole parts of a map.
type structuralEdit struct {
	m         *Map
	swap      func()
	byteCount int
}

func (e *structuralEdit) swapWithMap() {
	e.swap()
	e.m.growTileTables() // the tileset may have grown since the restored layers were recorded
}

func (e *structuralEdit) estimateBytes() int { return e.byteCount }

// applyStructuralEdit calls and records swap. A second call of swap must undo the first.
// retainedBytes is the approximate memory that swap keeps reachable.
func (m *Map) applyStructuralEdit(retainedBytes int, swap func()) {
	m.applyEdit(edit{layer: m.overrides, bulk: &structuralEdit{m, swap, retainedBytes + 64}})
}

// SetInfo replaces the map's settings.
func (m *Map) SetInfo(info Info) {
	if !reflect.DeepEqual(info, m.info) {
		m.applyStructuralEdit(0, func() { m.info, info = info, m.info })
	}
}

// AddLayer adds an empty layer directly above the layer below, or at the bottom if below is nil.
func (m *Map) AddLayer(name string, below *Layer) (*Layer, error) {
	if err := m.checkLayerName(name); err != nil {
		return nil, err
	}
	if len(m.layers) == MaxLayers {
		return nil, fmt.Errorf("a map can have at most %d layers", MaxLayers)
	}
	l := m.newLayer(name, m.tiles)
	m.setLayers(slices.Insert(slices.Clone(m.layers), slices.Index(m.layers, below)+1, l), 0)
	return l, nil
}

// RemoveLayer removes an extra layer.
func (m *Map) RemoveLayer(l *Layer) error {
	if !l.IsExtra() {
		return fmt.Errorf("every map has %s; only extra layers can be removed", l.name)
	}
	m.setLayers(slices.DeleteFunc(slices.Clone(m.layers), func(other *Layer) bool { return other == l }), l.estimateBytes())
	m.updateConflicts(func(conflict *Conflict) bool { return !conflict.concernsLayer(l.name) })
	return nil
}

// RenameLayer renames an extra layer.
func (m *Map) RenameLayer(l *Layer, name string) error {
	if !l.IsExtra() {
		return fmt.Errorf("every map has %s; only extra layers can be renamed", l.name)
	}
	if err := m.checkLayerName(name); err != nil {
		return err
	}
	m.updateConflicts(func(conflict *Conflict) bool {
		conflict.renameLayer(l.name, name)
		return true
	})
	m.applyStructuralEdit(0, func() {
		l.name, name = name, l.name
		l.layerHash = layerHash{}
	})
	return nil
}

// IsExtra reports whether l is neither a standard layer nor the passability layer.
func (l *Layer) IsExtra() bool {
	return l != l.m.overrides && !slices.Contains(StandardLayerNames(), l.name)
}

func (m *Map) setLayers(layers []*Layer, retainedBytes int) {
	m.applyStructuralEdit(retainedBytes, func() { m.layers, layers = layers, m.layers })
}

func (m *Map) checkLayerName(name string) error {
	if strings.TrimSpace(name) == "" {
		return errors.New("a layer needs a name")
	}
	for _, l := range m.allLayers() {
		if l.name == name || !l.IsExtra() && strings.EqualFold(l.name, name) {
			return fmt.Errorf("there is already a layer called %q", l.name)
		}
	}
	return nil
}

// SetTileset replaces the map's tileset. Cells keep their tiles by name, so tiles must
// have every tile that is in use. IDs from the previous tileset become invalid.
func (m *Map) SetTileset(tiles *Tileset) error {
	tiles = tiles.copyFor(m)
	newIDs := make([]ID, m.tiles.Len()+1)
	for id, tile := range m.tiles.All() {
		count := m.CountTiles(Match{id})
		if count == 0 {
			continue
		}
		newIDs[id] = tiles.resolveID(tile.Name)
		if newIDs[id] == Empty {
			return fmt.Errorf("the tile %q would be lost, and %d cells use it; replace it first", tile.Name, count)
		}
	}
	var contents []layerContent
	for _, l := range m.layers {
		cells := newEmptyCellStore(m.size)
		if !l.IsEmpty() {
			cells = l.cells.clone()
		}
		for _, ids := range cells.iterateAllSpans() {
			for i, id := range ids {
				ids[i] = newIDs[id]
			}
		}
		contents = append(contents, newLayerContent(tiles, cells, maps.Clone(l.data)))
	}
	m.replaceContent(m.layers, contents, m.size, tiles)
	return nil
}

func (m *Map) replaceContent(layers []*Layer, contents []layerContent, size Point, tiles *Tileset) {
	m.applyStructuralEdit(m.EstimateBytes(), func() {
		m.size, size = size, m.size
		m.tiles, tiles = tiles, m.tiles
		for i, l := range layers {
			l.layerContent, contents[i] = contents[i], l.layerContent
		}
	})
}
