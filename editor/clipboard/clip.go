// Package clipboard holds a rectangle of cells that is copied from one map, and pastes it into
// the same or another map: as a copy, a stamp, a repeating pattern or plain text. Tiles are
// matched by name and sheets by their pixels, so the two maps may have different tilesets.
//
// It writes no file, and must not import any other editor package.
package clipboard

import (
	"iter"
	"slices"

	"tilery/tilemap"
)

// Clip is an immutable map whose empty cells are transparent when it is pasted.
type Clip struct {
	Map *tilemap.Map
	// IsSingleLayer is set for a clip of one layer, which is pasted on the target's current layer.
	IsSingleLayer bool

	lastImport *TileImport
}

// ListLayers returns the layers of m, followed by its passability overrides.
func ListLayers(m *tilemap.Map) []*tilemap.Layer {
	return append(slices.Clip(m.Layers()), m.Overrides())
}

// CopyRegion returns a clip of the cells of area in layers, which must belong to one map.
// area must lie inside that map, and neither area nor layers may be empty.
func CopyRegion(layers []*tilemap.Layer, area *tilemap.Region) *Clip {
	bounds := area.Bounds()
	m := deriveMap(layers, bounds.Size(), func(source, target *tilemap.Layer, cells []tilemap.ID) {
		for start, length := range area.Runs() {
			offset := start.Sub(bounds.Min)
			copy(cells[offset.Y*bounds.Dx()+offset.X:], source.Span(start, length))
		}
		target.LoadTiles(cells)
		for position, data := range DataWithin(source, bounds) {
			if area.Has(position) {
				target.SetData(position.Sub(bounds.Min), data)
			}
		}
	})
	return &Clip{Map: m, IsSingleLayer: len(layers) == 1 && layers[0].Name() != tilemap.Passability}
}

// NewTileClip returns a single-layer clip of the given size. tileNames has a tile of tileset, or "", for each cell in row order.
func NewTileClip(tileset *tilemap.Tileset, size tilemap.Point, tileNames []string) (*Clip, error) {
	m, err := tilemap.New(size, tileset)
	if err != nil {
		return nil, err
	}
	for index, name := range tileNames {
		if name == "" {
			continue
		}
		id, err := m.Tileset().FindID(name)
		if err != nil {
			return nil, err
		}
		m.Layer(tilemap.Floor).SetTile(tilemap.Pt(index%size.X, index/size.X), id)
	}
	return &Clip{Map: m, IsSingleLayer: true}, nil
}

// deriveMap returns a map of the given size with the tileset and layer names of sources. For each
// non-empty source it calls fillLayer with the new layer and a zeroed buffer for its cells.
func deriveMap(sources []*tilemap.Layer, size tilemap.Point, fillLayer func(source, target *tilemap.Layer, cells []tilemap.ID)) *tilemap.Map {
	// The size and the layers come from an existing map, so they cannot exceed a limit.
	m, _ := tilemap.New(size, sources[0].Map().Tileset())
	var layerBelow *tilemap.Layer
	for _, source := range sources {
		target := m.LayerOrOverrides(source.Name())
		if target == nil {
			target, _ = m.AddLayer(source.Name(), layerBelow)
		}
		if !source.IsEmpty() {
			fillLayer(source, target, make([]tilemap.ID, size.X*size.Y))
		}
		layerBelow = target
	}
	return m
}

// DataWithin yields the cells of layer inside area that have data, in row order.
func DataWithin(layer *tilemap.Layer, area tilemap.Rect) iter.Seq2[tilemap.Point, *tilemap.Data] {
	const maxScannedCells = 1 << 16 // above this, filtering all of the layer's data is faster
	return func(yield func(tilemap.Point, *tilemap.Data) bool) {
		if area.Dx()*area.Dy() > maxScannedCells {
			for position, data := range layer.AllData() {
				if position.In(area) && !yield(position, data) {
					return
				}
			}
			return
		}
		for position := range tilemap.IteratePoints(area) {
			if data := layer.Data(position); data != nil && !yield(position, data) {
				return
			}
		}
	}
}

// NonEmptyMask returns the mask of the cells of layer that have a tile.
func NonEmptyMask(layer *tilemap.Layer) tilemap.Mask {
	return layer.MatchMask(tilemap.NewMatch(tilemap.Empty)).Not()
}

// Size returns the clip's width and height.
func (c *Clip) Size() tilemap.Point { return c.Map.Size() }

func (c *Clip) listNonEmptyLayers() []*tilemap.Layer {
	return slices.DeleteFunc(ListLayers(c.Map), (*tilemap.Layer).IsEmpty)
}

// IsEmpty reports whether the clip has no tile.
func (c *Clip) IsEmpty() bool { return len(c.listNonEmptyLayers()) == 0 }
