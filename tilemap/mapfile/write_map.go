package mapfile

import (
	"reflect"
	"slices"

	"tilery/internal/yamldoc"
	"tilery/tilemap"
)

// encoder converts a map to YAML. It reuses each node of source whose value is still correct.
type encoder struct {
	m               *tilemap.Map
	source          *mapSource
	isStandardForm  bool
	ownTiles        []tilemap.Tile             // the tiles that the file must define
	ownSheets       []*tilemap.Sheet           // likewise
	isTileDefined   func(tileName string) bool // when the output is loaded
	previousFormats map[string]layerFormat     // of the previous save, by layer name
	formats         map[string]layerFormat
}

// layerFormat records the choices of a save that the layer's source did not determine.
// The next save repeats them, so that it too changes only the edited lines.
type layerFormat struct {
	legend         legend
	hasRows        bool
	plainCellCount int // non-empty cells without data
}

// Marshal returns m in the standard form, with generated legends.
// Tiles and cells that were parsed from a file keep their comments.
func Marshal(m *tilemap.Map) ([]byte, error) {
	e := encoder{m: m, source: newEmptySource("map"), isStandardForm: true, ownTiles: m.Tileset().LocalTiles(), isTileDefined: m.Tileset().Has}
	e.ownSheets = m.Tileset().LocalDefinitions().Sheets
	return joinOutput(e.encodeMap())
}

// Encode returns what [File.Save] would write: the parsed bytes, modified only where the map has changed.
func (f *File) Encode() ([]byte, error) { return joinOutput(f.newEncoder(false).encodeMap()) }

// Format returns the file in the standard form. It keeps comments, anchors, the order of keys, and unknown keys.
func (f *File) Format() ([]byte, error) { return joinOutput(f.newEncoder(true).encodeMap()) }

func (f *File) newEncoder(isStandardForm bool) *encoder {
	tileset := f.Map.Tileset()
	e := &encoder{m: f.Map, source: f.source, isStandardForm: isStandardForm, ownTiles: slices.Clip(tileset.LocalTiles()), isTileDefined: tileset.Has}
	e.ownSheets = slices.Clip(tileset.LocalDefinitions().Sheets)
	if formats := f.source.savedFormats.Load(); formats != nil {
		e.previousFormats = *formats
	}
	if current, err := f.Pack.loadMapTileset(f.Path, f.Map.Info(), f.Pos()); err == nil {
		e.inlineMissingSheets(current.tiles, f.Path)
		e.inlineMissingTiles(current.tiles)
	}
	return e
}

// inlineMissingSheets adds to ownSheets each sheet of the map that sharedTiles, the current
// content of its tileset, lacks, if the map at mapPath uses a cell of it.
func (e *encoder) inlineMissingSheets(sharedTiles *tilemap.Tileset, mapPath string) {
	tileset := e.m.Tileset()
	for id, tile := range tileset.AllInStableOrder() {
		cell, isSheetCell := tileset.FindSheetCell(tile.Name)
		if isSheetCell && sharedTiles.Sheet(cell.SheetName) == nil && !e.hasOwnSheet(cell.SheetName) && e.m.CountTiles(tilemap.Match{id}) > 0 {
			e.ownSheets = append(e.ownSheets, RelocateSheet(tileset.Sheet(cell.SheetName), mapPath))
		}
	}
}

func (e *encoder) hasOwnSheet(name string) bool {
	return slices.ContainsFunc(e.ownSheets, func(sheet *tilemap.Sheet) bool { return sheet.Name == name })
}

// inlineMissingTiles adds to ownTiles each tile that the map uses and that sharedTiles,
// the current content of its tileset, lacks. Otherwise the saved file would not load.
func (e *encoder) inlineMissingTiles(sharedTiles *tilemap.Tileset) {
	tileset := e.m.Tileset()
	isOwn := map[string]bool{}
	for _, tile := range e.ownTiles {
		isOwn[tile.Name] = true
	}
	e.isTileDefined = func(tileName string) bool {
		cell, isSheetCell := tileset.FindSheetCell(tileName)
		return tileset.Has(tileName) && (isOwn[tileName] || sharedTiles.Has(tileName) || isSheetCell && e.hasOwnSheet(cell.SheetName))
	}
	for id, tile := range tileset.AllInStableOrder() {
		if !e.isTileDefined(tile.Name) && e.m.CountTiles(tilemap.Match{id}) > 0 {
			e.ownTiles = append(e.ownTiles, *tile)
			isOwn[tile.Name] = true
		}
	}
}

func (e *encoder) encodeMap() (yamldoc.Output, error) {
	source, root := e.source, e.source.doc.Root
	e.formats = map[string]layerFormat{}
	tiles := buildTilesNode(root.Get("tiles"), source.definitions.Tiles, e.ownTiles)
	if tiles != root.Get("tiles") {
		if err := validateTilesNode(tiles); err != nil {
			return nil, err
		}
	}
	oldInfo, newInfo := source.info, e.m.Info()
	if root != nil && reflect.DeepEqual(oldInfo.Foreign, newInfo.Foreign) {
		// Foreign data can be most of the file. Merge keeps a key that is absent from both sides.
		oldInfo.Foreign, newInfo.Foreign = nil, nil
	}
	before := buildMapNode(oldInfo, source.size, source.definitions, root.Get("tiles"), root.Get("layers"), root.Get(tilemap.Passability))
	local := e.m.Tileset().LocalDefinitions()
	local.Sheets = e.ownSheets
	after := buildMapNode(newInfo, e.m.Size(), local, tiles, e.buildLayersNode(root.Get("layers")), e.buildLayerEntry(e.m.Overrides()).Value)
	if root != nil {
		after = yamldoc.Merge(root, before, after)
	}
	after = replaceConflicts(after, e.m.Conflicts())
	if e.isStandardForm {
		return source.doc.Format(after)
	}
	return source.doc.Rewrite(after)
}

func buildMapNode(info tilemap.Info, size tilemap.Point, local tilemap.Definitions, tiles, layers, passability *yamldoc.Node) *yamldoc.Node {
	return yamldoc.NewMap(
		newEntry("version", Version),
		newOptionalEntry("name", info.Name),
		newOptionalEntry("author", info.Author),
		newOptionalEntry("credits", info.Credits),
		newPointEntry("size", size),
		newOptionalEntry("tileset", info.Tileset),
		newOptionalEntry("rules", info.Rules),
		newOptionalEntry("music", info.Music),
		newPropertiesEntry("params", info.Params),
		newPropertiesEntry("saved_state", info.SavedState),
		newOptionalPointEntry("cell_size", local.CellSize),
		yamldoc.NewEntry("sheets", buildSheetsNode(local.Sheets)),
		yamldoc.NewOptionalEntry("tiles", tiles),
		yamldoc.NewEntry("terrain_sets", buildTerrainSetsNode(local.TerrainSets)),
		yamldoc.NewOptionalEntry("layers", layers),
		yamldoc.NewEntry(tilemap.Passability, passability),
		newEntry("foreign", info.Foreign),
	)
}

// buildLayersNode lists the standard layers in their order in source, each
// followed by the extra layers that are drawn directly above it.
func (e *encoder) buildLayersNode(source *yamldoc.Node) *yamldoc.Node {
	groups := map[string][]yamldoc.Entry{} // by standard layer; "" is for those below the floor
	groupName := ""
	layers := e.m.Layers()
	for i, layer := range layers {
		entry := e.buildLayerEntry(layer)
		if !layer.IsExtra() {
			groupName = layer.Name()
		}
		determinesOrder := layer.IsExtra() || i+1 < len(layers) && layers[i+1].IsExtra()
		if entry.Value == nil && determinesOrder {
			entry.Value = yamldoc.NewMap()
		}
		groups[groupName] = append(groups[groupName], entry)
	}
	entries := groups[""]
	for _, name := range orderStandardLayers(source) {
		entries = append(entries, groups[name]...)
	}
	return replaceOrOmit(source, yamldoc.NewMap(entries...).SetBlockStyle())
}

// orderStandardLayers returns the names of the standard layers in their order in source.
// One that source lacks follows the layer that is drawn below it.
func orderStandardLayers(source *yamldoc.Node) (names []string) {
	for _, entry := range source.Entries() {
		if slices.Contains(tilemap.StandardLayerNames(), entry.Name()) {
			names = append(names, entry.Name())
		}
	}
	nameBelow := ""
	for _, name := range tilemap.StandardLayerNames() {
		if !slices.Contains(names, name) {
			names = slices.Insert(names, slices.Index(names, nameBelow)+1, name)
		}
		nameBelow = name
	}
	return names
}

// buildLayerEntry returns the entry for layer. It has no value if layer is empty and was not in the file.
func (e *encoder) buildLayerEntry(layer *tilemap.Layer) yamldoc.Entry {
	source := e.source.findLayer(layer)
	if source == nil {
		source = &layerSource{legend: legend{symbolWidth: 1}, style: tilemap.DefaultLayerStyle()}
	}
	oldValue := source.entry.Value
	oldLegend, oldRows, oldCells := oldValue.Get("legend"), oldValue.Get("rows"), oldValue.Get("cells")
	newLegend, newRows, newCells := oldLegend, oldRows, oldCells

	format := e.previousFormats[layer.Name()]
	format.hasRows, format.plainCellCount = chooseRows(layer, source, format)
	items := collectCellItems(layer, source, format.hasRows)
	if isPassabilityLayer(layer) {
		format.legend = newPassabilityLegend()
	} else {
		format.legend = e.updateLegend(layer, source, items, format)
		newLegend = format.legend.buildNode(oldLegend, e.isStandardForm)
		newCells = buildCellsNode(oldCells, items, e.isStandardForm)
	}
	if format.hasRows {
		newRows = e.buildRowsNode(layer, source, format.legend, items)
	}
	e.formats[layer.Name()] = format

	entry := source.entry.WithKey(layer.Name())
	entry.Value = buildLayerNode(newLegend, newRows, newCells, layer.Style(), layer.Foreign)
	if oldValue != nil {
		entry.Value = yamldoc.Merge(oldValue, buildLayerNode(oldLegend, oldRows, oldCells, source.style, source.foreign), entry.Value)
	} else if len(entry.Value.Entries()) == 0 {
		entry.Value = nil
	}
	return entry
}

func buildLayerNode(legend, rows, cells *yamldoc.Node, style tilemap.LayerStyle, foreign any) *yamldoc.Node {
	return yamldoc.NewMap(append(buildLayerStyleEntries(style),
		yamldoc.NewOptionalEntry("legend", legend),
		yamldoc.NewEntry("rows", rows),
		yamldoc.NewOptionalEntry("cells", cells),
		newEntry("foreign", foreign),
	)...).SetBlockStyle()
}

// chooseRows decides whether layer is written with rows, or only as a list of cells. A list changes
// to rows only if many cells are added in one save, so painting one cell never rewrites the layer.
func chooseRows(layer *tilemap.Layer, source *layerSource, previous layerFormat) (hasRows bool, plainCellCount int) {
	const maxListedPlainCells = 20_000
	area := layer.Map().Size().X * layer.Map().Size().Y
	plainCellCount = area - layer.CountTiles(tilemap.Match{tilemap.Empty})
	if source.rows != nil || isPassabilityLayer(layer) || layer.Name() == tilemap.Floor && len(source.cells) == 0 {
		return source.rows != nil || plainCellCount > 0, plainCellCount
	}
	for _, data := range layer.AllData() {
		if hasContent(data) {
			plainCellCount--
		}
	}
	parsedCount := 0
	for _, cell := range source.cells {
		if cell.data == nil {
			parsedCount++
		}
	}
	maxAddedCount := max(min(16, area/8), area/4096, 1)
	isLargeEdit := plainCellCount > max(parsedCount, previous.plainCellCount)+maxAddedCount
	return plainCellCount > parsedCount && (previous.hasRows || isLargeEdit || plainCellCount > maxListedPlainCells), plainCellCount
}
