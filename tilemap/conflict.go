package tilemap

import (
	"fmt"
	"slices"
	"strings"
)

// ConflictKind tells what a [Conflict] is about.
type ConflictKind uint8

// The kinds of conflict.
const (
	// CellConflict is two contents for one cell of one layer.
	CellConflict ConflictKind = iota
	// KeyConflict is two values for any other key of a file, such as a setting or a tile's glyph.
	KeyConflict
	// GridConflict is two versions of the size and all layers, which cannot be merged by cell.
	GridConflict
)

// Side is one of the two versions in a merge.
type Side uint8

// The sides.
const (
	Ours Side = iota
	Theirs
)

// String returns "ours" or "theirs".
func (s Side) String() string { return [...]string{"ours", "theirs"}[s] }

// Conflict is a part of a file that the two sides of a merge changed differently. Until it is
// resolved, the file has our value. It does not affect play or hashes.
type Conflict struct {
	Kind      ConflictKind
	LayerName string           // of a CellConflict; it may be [Passability]
	Position  Point            // of a CellConflict
	Key       []string         // of a KeyConflict: the keys from the top level of the file to the value
	Reason    string           // of a GridConflict: why the cells cannot be merged
	Sides     [2]ConflictValue // by Side
	Origin
}

// ConflictValue is one side of a [Conflict]. It is zero for an empty cell, a removed key, and our grid.
type ConflictValue struct {
	TileName string // of a CellConflict
	Data     *Data  // of a CellConflict
	Value    any    // of another conflict, with the types of [Data.Props]
}

// FormatKey returns the keys of a KeyConflict, joined by dots.
func (c Conflict) FormatKey() string { return strings.Join(c.Key, ".") }

// findLayerKey returns the name of the layer that a KeyConflict is in, if there is one.
func (c *Conflict) findLayerKey() (layerName string, isInLayer bool) {
	if len(c.Key) < 2 || c.Key[0] != "layers" {
		return "", false
	}
	return c.Key[1], true
}

func (c *Conflict) concernsLayer(name string) bool {
	layerKey, isInLayer := c.findLayerKey()
	return c.LayerName == name || isInLayer && layerKey == name
}

func (c *Conflict) renameLayer(oldName, newName string) {
	switch {
	case c.LayerName == oldName:
		c.LayerName = newName
	case c.concernsLayer(oldName):
		c.Key = slices.Clone(c.Key)
		c.Key[1] = newName
	}
}

// Conflicts returns the unresolved conflicts. The caller must not modify the slice. A CellConflict moves
// with its cell when the map is resized, and is removed with its row, column or layer.
func (m *Map) Conflicts() []Conflict { return m.conflicts }

// SetConflicts replaces the unresolved conflicts. It takes ownership of the slice.
func (m *Map) SetConflicts(conflicts []Conflict) {
	const bytesPerConflict = 256
	if len(conflicts) > 0 || len(m.conflicts) > 0 {
		m.applyStructuralEdit(bytesPerConflict*len(m.conflicts), func() { m.conflicts, conflicts = conflicts, m.conflicts })
	}
}

// updateConflicts calls update with a copy of each conflict, and keeps the copies for which it returns true.
func (m *Map) updateConflicts(update func(*Conflict) (isKept bool)) {
	var kept []Conflict
	for _, conflict := range m.conflicts {
		if update(&conflict) {
			kept = append(kept, conflict)
		}
	}
	m.SetConflicts(kept)
}

// LayerOrOverrides is [Map.Layer], but returns [Map.Overrides] for the name [Passability].
func (m *Map) LayerOrOverrides(name string) *Layer {
	if name == Passability {
		return m.overrides
	}
	return m.Layer(name)
}

// ResolveCellConflicts removes each CellConflict for which isSelected returns true, and gives its cell
// the content of side. It returns their number. After an error, the map is unchanged.
func (m *Map) ResolveCellConflicts(side Side, isSelected func(Conflict) bool) (int, error) {
	type write struct {
		layer    *Layer
		position Point
		cell     Cell
	}
	var writes []write
	var remaining []Conflict
	for _, conflict := range m.conflicts {
		if conflict.Kind != CellConflict || !isSelected(conflict) {
			remaining = append(remaining, conflict)
			continue
		}
		layer, value := m.LayerOrOverrides(conflict.LayerName), conflict.Sides[side]
		if layer == nil || !m.Contains(conflict.Position) {
			return 0, fmt.Errorf("the conflict at %d,%d of the layer %q is outside the map", conflict.Position.X, conflict.Position.Y, conflict.LayerName)
		}
		id, err := layer.tiles.FindID(value.TileName)
		if err != nil && value.TileName != "" {
			return 0, fmt.Errorf("cannot take %s at %d,%d: %w", side, conflict.Position.X, conflict.Position.Y, err)
		}
		writes = append(writes, write{layer, conflict.Position, Cell{id, value.Data}})
	}
	for _, w := range writes {
		w.layer.SetCell(w.position, w.cell)
	}
	if writes != nil {
		m.SetConflicts(remaining)
	}
	return len(writes), nil
}
