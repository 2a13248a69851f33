package tilemap

import (
	"fmt"
	"slices"

	"tilery/internal/diag"
)

// The limits of a map.
const (
	MaxCells  = 4096 * 4096 // in any shape
	MaxLayers = 64
	MaxTiles  = 65535
)

// The layers that every map has, in the order that they are drawn.
const (
	Floor   = "floor"
	Doodad  = "doodad"
	Mob     = "mob"
	Effect  = "effect"
	Trigger = "trigger"
)

const standardLayerCount = 5

// StandardLayerNames returns the names of the layers that every map has, bottom first.
func StandardLayerNames() []string { return []string{Floor, Doodad, Mob, Effect, Trigger} }

// Info holds a map's settings, as written in its file. Its Go maps are shared between copies,
// and must not be modified: pass a new value to [Map.SetInfo].
type Info struct {
	Name    string
	Author  string
	Credits string // licence and attribution text, of any length
	Tileset string // "" selects the tileset of the pack or of the rules
	Rules   string // "" selects the rules of the pack
	Music   string // the path of a .wav or .ogg file, relative to the map; "" for none
	Params  map[string]any
	// SavedState is the state of a game in progress, from which a game on this map continues.
	SavedState map[string]any
	Foreign    any // data that is kept for export to the original format
}

// Map is a rectangle of cells in layers.
type Map struct {
	info        Info
	size        Point
	tiles       *Tileset
	layers      []*Layer // bottom first
	floor, mobs *Layer
	overrides   *Layer
	conflicts   []Conflict
	journal     *Journal
	onChange    func() // see NotifyOnNextChange

	floodFiller      floodFiller
	orthogonalSearch orthogonalSearch
	dataHashes       map[*Data]Hash // the cache of hashData
	cachedDataBytes  int
}

// New returns an empty map with the standard layers.
func New(size Point, tiles *Tileset) (*Map, error) {
	if err := CheckSize(size); err != nil {
		return nil, err
	}
	m := &Map{size: size}
	m.tiles = tiles.copyFor(m)
	for _, name := range StandardLayerNames() {
		m.layers = append(m.layers, m.newLayer(name, m.tiles))
	}
	m.floor, m.mobs = m.Layer(Floor), m.Layer(Mob)
	m.overrides = m.newLayer(Passability, overrideTiles)
	return m, nil
}

// CheckSize returns an error if size is empty or has more than [MaxCells] cells.
func CheckSize(size Point) error {
	if size.X < 1 || size.Y < 1 {
		return fmt.Errorf("a map must be at least 1 by 1, not %d by %d", size.X, size.Y)
	}
	if size.X > MaxCells/size.Y {
		return fmt.Errorf("%d by %d is too large: a map can have 4096 by 4096 cells, in any shape", size.X, size.Y)
	}
	return nil
}

// Clone returns an independent copy without a journal. It does not modify m or its caches.
func (m *Map) Clone() *Map {
	c := &Map{info: m.info, size: m.size, conflicts: m.conflicts}
	c.tiles = m.tiles.copyFor(c)
	for _, l := range m.layers {
		c.layers = append(c.layers, l.cloneInto(c))
	}
	c.floor, c.mobs = c.Layer(Floor), c.Layer(Mob)
	c.overrides = m.overrides.cloneInto(c)
	return c
}

// EstimateBytes returns the approximate memory use of a clone of the map.
func (m *Map) EstimateBytes() int {
	total := m.overrides.estimateBytes()
	for _, l := range m.layers {
		total += l.estimateBytes()
	}
	return total
}

// Info returns the map's settings.
func (m *Map) Info() Info { return m.info }

// Size returns the width and the height.
func (m *Map) Size() Point { return m.size }

// Bounds returns the rectangle of all cells.
func (m *Map) Bounds() Rect { return Rect{Max: m.size} }

// Contains reports whether p is a cell of the map.
func (m *Map) Contains(p Point) bool {
	return uint(p.X) < uint(m.size.X) && uint(p.Y) < uint(m.size.Y)
}

// Tileset returns the tiles that the map can use.
func (m *Map) Tileset() *Tileset { return m.tiles }

// Layers returns the layers, bottom first. The caller must not modify the slice.
func (m *Map) Layers() []*Layer { return m.layers }

// Mobs returns the mob layer.
func (m *Map) Mobs() *Layer { return m.mobs }

// Layer returns the layer with the given name, or nil.
func (m *Map) Layer(name string) *Layer {
	for _, l := range m.layers {
		if l.name == name {
			return l
		}
	}
	return nil
}

// FindLayer is [Map.Layer] for user input: the error suggests the closest name.
func (m *Map) FindLayer(name string) (*Layer, error) {
	i, err := diag.FindByName("layer", name, m.layers, (*Layer).Name)
	if err != nil {
		return nil, err
	}
	return m.layers[i], nil
}

// allLayers returns the layers and, last, the passability overrides.
func (m *Map) allLayers() []*Layer { return append(slices.Clip(m.layers), m.overrides) }

// cellIndex returns the number of the cell at p, counted in row order.
func (m *Map) cellIndex(p Point) int32 { return int32(p.Y*m.size.X + p.X) }

// cellPoint is the inverse of cellIndex.
func (m *Map) cellPoint(index int32) Point {
	width := int32(m.size.X)
	return Pt(int(index%width), int(index/width))
}
