package clipboard

import (
	"errors"
	"slices"

	"tilery/tilemap"
	"tilery/tilemap/gen"
)

// Target is the destination of a paste.
type Target struct {
	// Layer receives a single-layer clip. Any other clip goes to the layers of the same names in its map.
	Layer *tilemap.Layer
	// CheckEditable returns an error if a layer must not be modified.
	CheckEditable func(*tilemap.Layer) error
}

// PlanImport returns [PlanPaste] for the clip. It caches the result for the last destination.
// A paste skips the cells whose tiles have not been imported.
func (c *Clip) PlanImport(destination *tilemap.Tileset) *TileImport {
	if c.lastImport == nil || c.lastImport.destination != destination {
		c.lastImport = PlanPaste(c.Map, destination)
	}
	return c.lastImport
}

// PastePattern paints area with the clip's tiles, repeated in both directions from a copy whose
// top left corner is at origin. It does not paste cell data.
func (c *Clip) PastePattern(target Target, origin tilemap.Point, area *tilemap.Region) error {
	return c.pasteLayers(target, origin, area, func(_, _ *tilemap.Layer, _ *tilemap.Region) {})
}

// PasteAt pastes the clip's tiles and cell data with its top left corner at origin. Only cells
// inside bounds change. A cell name that the map already has gets a numeric suffix, and the
// links among the pasted cells are updated to match.
func (c *Clip) PasteAt(target Target, origin tilemap.Point, bounds tilemap.Rect) error {
	m := target.Layer.Map()
	area := tilemap.SelectRegion(c.Map.Bounds().Add(origin).Intersect(bounds).Intersect(m.Bounds()), tilemap.AllCells)
	var cells []pastedCell
	err := c.pasteLayers(target, origin, area, func(source, destination *tilemap.Layer, painted *tilemap.Region) {
		for position := range DataWithin(destination, area.Frame()) {
			if painted.Has(position) {
				destination.SetData(position, nil)
			}
		}
		for offset, data := range DataWithin(source, area.Frame().Sub(origin)) {
			if position := origin.Add(offset); painted.Has(position) {
				cells = append(cells, pastedCell{destination, position, data})
			}
		}
	})
	pasteCellData(m, cells)
	return err
}

type pastedCell struct {
	layer    *tilemap.Layer
	position tilemap.Point
	data     *tilemap.Data
}

// pasteCellData sets the data of cells in m, renames those whose names are taken, and updates their links.
func pasteCellData(m *tilemap.Map, cells []pastedCell) {
	newLinks := map[string]string{}
	for _, cell := range cells {
		if name := GenerateUniqueName(m, cell.data.Name); name != cell.data.Name {
			newLinks[cell.data.Name] = name
			newLinks["#"+cell.data.Name] = "#" + name // the other spelling of a link within the map
			cell.data = new(*cell.data)
			cell.data.Name = name
		}
		cell.layer.SetData(cell.position, cell.data)
	}
	for _, cell := range cells {
		RewriteLinks(cell.layer, cell.position, func(link string) string { return newLinks[link] })
	}
}

// pasteLayers paints area with each non-empty layer of the clip, and then calls onPainted with
// the cells that received a tile.
func (c *Clip) pasteLayers(target Target, origin tilemap.Point, area *tilemap.Region, onPainted func(source, destination *tilemap.Layer, painted *tilemap.Region)) error {
	for _, source := range c.listNonEmptyLayers() {
		destination, err := c.resolveTargetLayer(source, target)
		if err != nil {
			return err
		}
		destinationIDs, err := c.PlanImport(destination.Map().Tileset()).mapTileIDs(source, destination.Tileset())
		if err != nil {
			return err
		}
		painted, clipBounds := tilemap.NewRegion(area.Frame()), c.Map.Bounds()
		changedCount := destination.PaintRegion(excludeEmptyCells(area, source, origin), func(position tilemap.Point) tilemap.ID {
			offset := position.Sub(origin)
			if !offset.In(clipBounds) {
				offset = offset.Mod(clipBounds)
			}
			id := destinationIDs[source.At(offset)]
			if id == tilemap.Empty {
				return destination.At(position)
			}
			painted.Add(position)
			return id
		})
		if changedCount > 0 && destination != destination.Map().Overrides() {
			gen.UpdateAutotiles(destination, painted)
		}
		onPainted(source, destination, painted)
	}
	return nil
}

// excludeEmptyCells returns the cells of area on which source, pasted at origin, has a tile. It
// returns all of area if that extends beyond source, which then repeats as a pattern.
func excludeEmptyCells(area *tilemap.Region, source *tilemap.Layer, origin tilemap.Point) *tilemap.Region {
	sourceFrame := area.Frame().Sub(origin)
	if !sourceFrame.In(source.Map().Bounds()) {
		return area
	}
	return tilemap.SelectRegion(sourceFrame, NonEmptyMask(source)).Shift(origin, area.Frame()).Intersect(area)
}

// resolveTargetLayer returns the layer that receives source, a layer of the clip. It adds the layer if the map lacks it.
func (c *Clip) resolveTargetLayer(source *tilemap.Layer, target Target) (*tilemap.Layer, error) {
	m := target.Layer.Map()
	if c.IsSingleLayer {
		if target.Layer == m.Overrides() {
			return nil, errors.New("tiles cannot go on the passability layer; choose another layer")
		}
		return target.Layer, target.CheckEditable(target.Layer)
	}
	if layer := m.LayerOrOverrides(source.Name()); layer != nil {
		return layer, target.CheckEditable(layer)
	}
	var layerBelow *tilemap.Layer
	for _, lower := range c.Map.Layers()[:slices.Index(c.Map.Layers(), source)] {
		if layer := m.Layer(lower.Name()); layer != nil {
			layerBelow = layer
		}
	}
	return m.AddLayer(source.Name(), layerBelow)
}
