package ldtk

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"

	"tilery/tilemap"
	"tilery/tilemap/convert/exchange"
	"tilery/tilemap/mapfile"
)

// levelImporter converts one level to a map. The map uses the project's finest grid, so a
// cell of a coarser layer covers several cells.
type levelImporter struct {
	*projectImporter
	level   *plannedLevel
	builder *exchange.Builder

	tileIDs        map[*tilemap.Tile]tilemap.ID
	usedSheets     map[*tilemap.Sheet]bool
	assignedLayers map[string]bool // the standard layers that are in use
	starts         []tilemap.Point
}

func (im *projectImporter) importLevel(planned *plannedLevel) (*tilemap.Map, error) {
	builder, err := im.job.NewBuilder(planned.size, mapfile.DefaultRules, mapfile.DefaultTileset)
	if err != nil {
		return nil, err
	}
	li := &levelImporter{
		projectImporter: im,
		level:           planned,
		builder:         builder,
		tileIDs:         map[*tilemap.Tile]tilemap.ID{},
		usedSheets:      map[*tilemap.Sheet]bool{},
		assignedLayers:  map[string]bool{},
	}
	li.useTilesets()
	// The background image is above the ground, unless it would then cover a layer of the project.
	hasFloorLayer := slices.ContainsFunc(planned.Layers, func(layer layerInstance) bool {
		return exchange.FindStandardLayerName(layer.Identifier) == tilemap.Floor
	})
	groundColor := parseColor(planned.BackgroundColor)
	if hasFloorLayer && li.importBackground() {
		groundColor = ""
	}
	floor := builder.EnsureLayer(tilemap.Floor)
	if !hasFloorLayer {
		li.importBackground()
	}
	for index := range slices.Backward(planned.Layers) {
		if err := li.importLayer(&planned.Layers[index], index); err != nil {
			return nil, err
		}
	}
	li.addGround(floor, groundColor)
	builder.Info.Name = exchange.MakeLabel(planned.Identifier, "Level")
	builder.Info.Foreign = li.newLevelMetadata().ToForeign(formatKey)
	m, err := builder.BuildMap()
	if err != nil {
		return nil, err
	}
	im.job.AddPlayer(m, li.starts, nil)
	return m, nil
}

// useTilesets defines the cell size, and the sheets and tags of all tilesets, in the level's map.
func (li *levelImporter) useTilesets() {
	const costPerDefinition = 256 // in cells
	li.builder.CellSize = tilemap.Pt(li.cellSize, li.cellSize)
	for _, art := range li.tilesets {
		if !li.builder.ChargeCells(costPerDefinition * (1 + len(art.tagTiles))) {
			return
		}
		li.useSheet(art.sheet)
		for _, tile := range art.tagTiles {
			li.useTile(tile)
		}
	}
}

// addGround fills the empty cells of floor with a tile of color. In LDtk every cell has the
// level's background, and only solid values block movement.
func (li *levelImporter) addGround(floor *exchange.LayerBuilder, color tilemap.Color) {
	if floor.HasEmptyCell() {
		ground := li.registry.getTile(color, func() tilemap.Tile {
			return tilemap.Tile{Name: "open_ground", Glyph: " ", BG: color, Foreign: exchange.NewAddedMarker(formatKey)}
		})
		floor.FillEmpty(tilemap.Rect{Max: li.level.size}, li.useTile(ground))
	}
}

func (li *levelImporter) newLevelMetadata() exchange.Record {
	planned := li.level
	metadata := exchange.Record{
		"iid":   planned.IID,
		"grid":  float64(li.cellSize),
		"at":    []any{planned.WorldX, planned.WorldY},
		"depth": planned.WorldDepth,
	}
	if planned.worldName != "" {
		metadata["world"] = planned.worldName
	}
	if values := li.convertFields(planned.Fields, &layerInstance{GridSize: int32(li.cellSize)}); values != nil {
		metadata["fields"] = values
		li.job.Warnf("a map has no fields of its own, so those of levels are stored under `foreign:`")
	}
	return metadata
}

// parseColor returns hex as a color, or "" if it is invalid.
func parseColor(hex string) tilemap.Color {
	if _, ok := tilemap.Color(hex).RGB(); !ok {
		return ""
	}
	return tilemap.Color(hex)
}

// addTargetLayer returns the standard layer that layer's identifier denotes, if it is not in
// use, or else a new extra layer.
func (li *levelImporter) addTargetLayer(layer *layerInstance) (target *exchange.LayerBuilder) {
	if name := exchange.FindStandardLayerName(layer.Identifier); name != "" && !li.assignedLayers[name] {
		target = li.builder.EnsureLayer(name)
		li.assignedLayers[name] = true
	} else {
		target = li.builder.AddLayer(layer.Identifier)
	}
	target.Style = li.getLayerStyle(layer)
	target.Foreign = exchange.Record{"type": layer.Type, "grid": float64(layer.GridSize)}.ToForeign(formatKey)
	return target
}

// roundOffsetToCells returns the number of cells by which the content of layer is moved.
func (im *projectImporter) roundOffsetToCells(layer *layerInstance) tilemap.Point {
	return roundPoint(layer.OffsetX/float64(im.cellSize), layer.OffsetY/float64(im.cellSize))
}

// getLayerStyle returns the opacity of layer, and the part of its offset that is not whole cells.
func (im *projectImporter) getLayerStyle(layer *layerInstance) tilemap.LayerStyle {
	style := tilemap.LayerStyle{Opacity: layer.getOpacity()}
	remainder := roundPoint(layer.OffsetX, layer.OffsetY).Sub(im.roundOffsetToCells(layer).Mul(im.cellSize))
	if remainder.In(tilemap.Rect{}.Inset(-im.cellSize)) { // false only for an offset that was clamped
		style.Offset = remainder
	}
	return style
}

// importLayer imports layer, above which the level has remainingLayerCount more.
func (li *levelImporter) importLayer(layer *layerInstance, remainingLayerCount int) error {
	reservedLayerCount := 2 * remainingLayerCount // an IntGrid layer with tiles takes two
	if int(layer.GridSize) != li.cellSize {
		li.job.Warnf("the layers have different grid sizes, so maps use the finest, and a cell of %.40q covers several", layer.Identifier)
	}
	if len(layer.AutoLayerTiles) > 0 {
		li.job.Warnf("auto-layer rules are omitted; the tiles that they generated are kept")
	}
	tiles := slices.Concat(layer.GridTiles, layer.AutoLayerTiles)
	switch layer.Type {
	case "Entities":
		li.importEntities(layer)
	case "IntGrid":
		if err := li.importIntGrid(layer); err != nil {
			return err
		}
		if len(tiles) > 0 {
			target := li.builder.AddLayer(layer.Identifier + "_tiles")
			target.Style = li.getLayerStyle(layer)
			li.importTiles(layer, target, tiles, reservedLayerCount)
		}
	default:
		li.importTiles(layer, li.addTargetLayer(layer), tiles, reservedLayerCount)
	}
	return li.builder.Err()
}

// findCoveredCells returns the cells whose centers are in a square, given in the pixels of
// layer. The result has at least one cell.
func (li *levelImporter) findCoveredCells(layer *layerInstance, x, y, sideLength int) tilemap.Rect {
	roundToCell := func(x, y int) tilemap.Point {
		cellSize := float64(li.cellSize)
		return roundPoint((float64(x)+layer.OffsetX)/cellSize, (float64(y)+layer.OffsetY)/cellSize)
	}
	first := roundToCell(x, y)
	return tilemap.RectOf(first, first).Union(tilemap.Rect{Min: first, Max: roundToCell(x+sideLength, y+sideLength)})
}

// findFirstCell returns the top left cell of the map under a cell of layer's own grid.
func (li *levelImporter) findFirstCell(layer *layerInstance, column, row int) tilemap.Point {
	return li.findCoveredCells(layer, column*int(layer.GridSize), row*int(layer.GridSize), 1).Min
}

var (
	solidNamePattern    = regexp.MustCompile(`(?i)wall|solid|colli[ds]`)
	passableNamePattern = regexp.MustCompile(`(?i)ladder|water|floor|stair|platform`)
)

func (li *levelImporter) importIntGrid(layer *layerInstance) error {
	columnCount, gridSize := int(layer.ColumnCount), int(layer.GridSize)
	if columnCount < 1 || len(layer.IntGrid) != columnCount*int(layer.RowCount) {
		return li.job.Errorf(0, "the layer %.40q of %.40q has %d values for %d by %d cells; if the project is older than 0.8, save it in a newer LDtk",
			layer.Identifier, li.level.Identifier, len(layer.IntGrid), layer.ColumnCount, layer.RowCount)
	}
	target := li.addTargetLayer(layer)
	tileIDs := map[int32]tilemap.ID{}
	layerDefinitions := li.project.Definitions.Layers
	if index := slices.IndexFunc(layerDefinitions, func(definition layerDefinition) bool { return definition.UID == layer.DefinitionUID }); index >= 0 {
		for _, value := range layerDefinitions[index].IntGridValues {
			tileIDs[value.Value] = li.useTile(li.getIntGridTile(layer, value, target.Name))
		}
	}
	for index, value := range layer.IntGrid {
		if value == 0 {
			continue
		}
		if _, isDefined := tileIDs[value]; !isDefined {
			tileIDs[value] = li.useTile(li.getIntGridTile(layer, intGridValue{Value: value}, target.Name))
		}
		target.FillEmpty(li.findCoveredCells(layer, index%columnCount*gridSize, index/columnCount*gridSize, gridSize), tileIDs[value])
	}
	return nil
}

// getIntGridTile returns the tile for value. As in LDtk, the values of a layer that has rules are not drawn.
func (im *projectImporter) getIntGridTile(layer *layerInstance, value intGridValue, targetName string) *tilemap.Tile {
	type intGridKey struct {
		layerIdentifier string
		value           int32
		editorOnly      bool
	}
	hasRules := len(layer.AutoLayerTiles) > 0 || im.tilesetsByUID[layer.TilesetUID] != nil && layer.TilesetUID != 0
	editorOnly := hasRules || layer.isHidden() && exchange.FindStandardLayerName(targetName) == ""
	return im.registry.getTile(intGridKey{layer.Identifier, value.Value, editorOnly}, func() tilemap.Tile {
		tile := newIntGridTile(layer, value, targetName)
		if editorOnly {
			tile.Tags = []string{tilemap.TagEditorOnly}
		}
		return tile
	})
}

func newIntGridTile(layer *layerInstance, value intGridValue, targetName string) tilemap.Tile {
	name := exchange.MakeSlug(value.Identifier, fmt.Sprint(exchange.MakeSlug(layer.Identifier, "value"), "_", value.Value))
	return tilemap.Tile{
		Name:  name,
		Glyph: " ",
		ASCII: fmt.Sprint(uint(value.Value) % 100),
		BG:    cmp.Or(parseColor(value.Color), exchange.PlaceholderColor(name, 0.6)),
		Layer: targetName,
		Solid: solidNamePattern.MatchString(value.Identifier) ||
			solidNamePattern.MatchString(layer.Identifier) && !passableNamePattern.MatchString(value.Identifier),
		Foreign: exchange.Record{"value": float64(value.Value)}.ToForeign(formatKey),
	}
}
