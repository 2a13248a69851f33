package exchange

import (
	"fmt"
	"slices"
	"strings"

	"tilery/tilemap"
)

// maxKeyBytes is the limit for a name that becomes a YAML key. YAML allows a key 1024
// characters, and an escaped byte takes four.
const maxKeyBytes = 250

// Builder constructs a map whose tiles are discovered while its cells are read. Once a limit is
// exceeded it ignores further additions, and [Builder.Err] and [Builder.BuildMap] return the error.
type Builder struct {
	Info tilemap.Info
	Size tilemap.Point
	// CellSize becomes the [tilemap.Definitions.CellSize] of the map's own definitions.
	CellSize tilemap.Point

	job          *Job
	sharedTiles  *tilemap.Tileset
	ownTiles     []tilemap.Tile
	ownIndexes   map[string]int // in ownTiles, by name
	ownSheets    []*tilemap.Sheet
	sheetIndexes map[string]int // in ownSheets, by name
	sheetNames   NameAllocator
	terrainSets  []*tilemap.TerrainSet
	idsByName    map[string]tilemap.ID
	namesByID    []string
	tileNames    NameAllocator
	layerNames   NameAllocator
	layers       []*LayerBuilder
	err          error
}

// NewBuilder returns a builder for a map with the named rules and built-in tileset. If
// [Job.LoadDefinitions] is set, it supplies the shared tiles, such as those of the destination pack.
func (j *Job) NewBuilder(size tilemap.Point, rules, tileset string) (*Builder, error) {
	if err := tilemap.CheckSize(size); err != nil {
		return nil, j.Errorf(0, "%v", err)
	}
	info := tilemap.Info{Name: j.SourceStem(), Rules: rules, Tileset: tileset}
	shared, err := j.loadSharedDefinitions(info)
	if err != nil {
		return nil, err
	}
	sharedTiles, err := tilemap.CombineDefinitions(shared, tilemap.Definitions{})
	if err != nil {
		return nil, err
	}
	b := &Builder{
		Info:         info,
		Size:         size,
		job:          j,
		sharedTiles:  sharedTiles,
		ownIndexes:   map[string]int{},
		sheetIndexes: map[string]int{},
		idsByName:    map[string]tilemap.ID{},
		namesByID:    []string{""},
	}
	for _, sheet := range sharedTiles.Sheets() {
		b.sheetNames.AllocateName(sheet.Name)
	}
	for _, tile := range sharedTiles.All() {
		b.registerTileName(tile.Name)
		if cell, isCellName := tilemap.ParseSheetCell(tile.Name); isCellName {
			b.sheetNames.ReserveName(cell.SheetName) // a sheet of that name would inherit the tile
		}
	}
	for _, name := range append(tilemap.StandardLayerNames(), tilemap.Passability) {
		b.layerNames.AllocateName(name)
	}
	return b, nil
}

func (j *Job) loadSharedDefinitions(info tilemap.Info) (tilemap.Definitions, error) {
	if j.LoadDefinitions != nil {
		return j.LoadDefinitions(info)
	}
	return j.builtins.DefinitionsFor("", info)
}

// registerTileName returns the ID of name, and assigns the next one on first use.
// It returns tilemap.Empty if there is none left.
func (b *Builder) registerTileName(name string) tilemap.ID {
	if id := b.idsByName[name]; id != tilemap.Empty {
		return id
	}
	if len(b.idsByName) == tilemap.MaxTiles {
		b.setErrorf("the map needs more than the limit of %d different tiles", tilemap.MaxTiles)
		return tilemap.Empty
	}
	b.idsByName[name] = tilemap.ID(len(b.namesByID))
	b.namesByID = append(b.namesByID, name)
	b.tileNames.ReserveName(name)
	return b.idsByName[name]
}

// SharedTiles returns the tiles of the map's tileset.
func (b *Builder) SharedTiles() *tilemap.Tileset { return b.sharedTiles }

// TileID returns the ID of the tile or sheet cell with the given name, or tilemap.Empty.
// An ID is valid only for this builder; the finished map may number its tiles differently.
func (b *Builder) TileID(name string) tilemap.ID {
	if b.idsByName[name] == tilemap.Empty && b.isSheetCell(name) {
		return b.registerTileName(name)
	}
	return b.idsByName[name]
}

// TileName returns the name of the tile id.
func (b *Builder) TileName(id tilemap.ID) string { return b.namesByID[id] }

// TileCount returns the highest ID that has been assigned.
func (b *Builder) TileCount() int { return len(b.idsByName) }

// AddTile adds tile to the map's own tiles, with a suffix if its name is taken or denotes a sheet cell.
func (b *Builder) AddTile(tile tilemap.Tile) tilemap.ID {
	name := b.tileNames.AllocateName(tile.Name)
	for b.isSheetCell(name) {
		name = b.tileNames.AllocateName(name + "_tile")
	}
	tile.Name = name
	return b.DefineTile(tile)
}

// DefineTile adds tile to the map's own tiles. It replaces any tile of the same name.
func (b *Builder) DefineTile(tile tilemap.Tile) tilemap.ID {
	id := b.registerTileName(tile.Name)
	if index, exists := b.ownIndexes[tile.Name]; exists {
		b.ownTiles[index] = tile
	} else if id != tilemap.Empty {
		b.ownIndexes[tile.Name] = len(b.ownTiles)
		b.ownTiles = append(b.ownTiles, tile)
	}
	return id
}

// FindDefinition returns the own or shared tile with the given name, or nil. For a flipped sheet
// cell without a definition, it returns that of the unflipped cell. The caller must not modify it.
func (b *Builder) FindDefinition(name string) *tilemap.Tile {
	if index, isOwn := b.ownIndexes[name]; isOwn {
		return &b.ownTiles[index]
	}
	if id := b.idsByName[name]; id != tilemap.Empty && int(id) <= b.sharedTiles.Len() {
		return b.sharedTiles.Tile(id)
	}
	if unflippedName, flip := tilemap.CutFlipSuffix(name); flip != 0 && b.isSheetCell(name) {
		return b.FindDefinition(unflippedName)
	}
	return nil
}

// AllocateSheetName returns name, with a numeric suffix if a sheet or the cells of one have it.
func (b *Builder) AllocateSheetName(name string) string { return b.sheetNames.AllocateName(name) }

// DefineSheet adds sheet to the map's own sheets. It replaces any sheet of the same name.
func (b *Builder) DefineSheet(sheet *tilemap.Sheet) {
	if index, exists := b.sheetIndexes[sheet.Name]; exists {
		b.ownSheets[index] = sheet
		return
	}
	b.sheetNames.ReserveName(sheet.Name)
	b.sheetIndexes[sheet.Name] = len(b.ownSheets)
	b.ownSheets = append(b.ownSheets, sheet)
}

// DefineTerrainSet adds set to the map's own terrain sets. It replaces any set of the same name.
func (b *Builder) DefineTerrainSet(set *tilemap.TerrainSet) {
	b.terrainSets = slices.DeleteFunc(b.terrainSets, func(other *tilemap.TerrainSet) bool { return other.Name == set.Name })
	b.terrainSets = append(b.terrainSets, set)
}

// SheetCellID returns the ID of the tile of cell, or tilemap.Empty if its sheet is not defined.
func (b *Builder) SheetCellID(cell tilemap.SheetCell) tilemap.ID { return b.TileID(cell.String()) }

func (b *Builder) isSheetCell(name string) bool {
	cell, isCellName := tilemap.ParseSheetCell(name)
	_, isOwn := b.sheetIndexes[cell.SheetName]
	return isCellName && (isOwn || b.sharedTiles.Sheet(cell.SheetName) != nil)
}

// setErrorf records the first error.
func (b *Builder) setErrorf(format string, args ...any) {
	if b.err == nil {
		b.err = b.job.Errorf(0, format, args...)
	}
}

// Err returns the error for the first limit that was exceeded, or nil.
func (b *Builder) Err() error { return b.err }

// FindStandardLayerName returns the standard layer that name equals, ignoring case and surrounding spaces, or "".
func FindStandardLayerName(name string) string {
	name = strings.ToLower(strings.TrimSpace(name))
	if slices.Contains(tilemap.StandardLayerNames(), name) {
		return name
	}
	return ""
}

// EnsureLayer returns the standard layer, or the passability overrides, with the given name.
// The first call for a name determines where later extra layers go.
func (b *Builder) EnsureLayer(name string) *LayerBuilder {
	if index := slices.IndexFunc(b.layers, func(layer *LayerBuilder) bool { return layer.Name == name }); index >= 0 {
		return b.layers[index]
	}
	layer := &LayerBuilder{Name: name, Style: tilemap.DefaultLayerStyle(), builder: b}
	b.layers = append(b.layers, layer)
	return layer
}

// AddLayer adds an extra layer above the most recently created one, with a numeric suffix if name is taken.
func (b *Builder) AddLayer(name string) *LayerBuilder {
	if len(b.layers) > tilemap.MaxLayers {
		b.setErrorf("a map can have at most %d layers; merge some of them", tilemap.MaxLayers)
		return &LayerBuilder{builder: b}
	}
	return b.EnsureLayer(b.layerNames.AllocateName(MakeLabel(name, "layer")))
}

// InsertLayerAbove is [Builder.AddLayer] for a layer that is directly above below.
func (b *Builder) InsertLayerAbove(below *LayerBuilder, name string) *LayerBuilder {
	layer := b.AddLayer(name)
	if b.err == nil {
		b.layers = slices.Insert(b.layers[:len(b.layers)-1], slices.Index(b.layers, below)+1, layer)
	}
	return layer
}

// CountLayers returns the number of layers that the map will have, which [tilemap.MaxLayers] limits.
func (b *Builder) CountLayers() int {
	layerCount := len(tilemap.StandardLayerNames())
	for _, layer := range b.layers {
		if FindStandardLayerName(layer.Name) == "" && layer.Name != tilemap.Passability {
			layerCount++
		}
	}
	return layerCount
}

// CanAddLayer reports whether one more extra layer would be within tilemap.MaxLayers.
func (b *Builder) CanAddLayer() bool { return b.CountLayers() < tilemap.MaxLayers }

// ChargeCells charges cellCount cells of work against [MaxCells], and reports whether the builder has
// no error. It bounds the work that a small file can cause by declaring large sizes.
func (b *Builder) ChargeCells(cellCount int) bool {
	if b.err == nil {
		b.job.cellCount += cellCount
		b.err = b.job.CheckCellLimit(b.job.cellCount)
	}
	return b.err == nil
}

// BuildMap returns the finished map. The builder must not be used afterwards.
func (b *Builder) BuildMap() (*tilemap.Map, error) {
	b.checkAllKeys()
	if b.err != nil {
		return nil, b.err
	}
	m, err := b.assembleMap()
	if err != nil {
		return nil, b.job.Errorf(0, "%v", err)
	}
	return m, nil
}

func (b *Builder) checkAllKeys() {
	b.checkNestedKeys(b.Info.Foreign)
	for _, tile := range b.ownTiles {
		b.checkKey(tile.Name)
		for _, field := range tile.Props {
			b.checkKey(field.Name)
			b.checkNestedKeys(field.Default)
		}
	}
	for _, layer := range b.layers {
		b.checkKey(layer.Name)
		for _, data := range layer.data {
			b.checkNestedKeys(data.Props)
		}
	}
}

func (b *Builder) checkKey(key string) {
	if len(key) > maxKeyBytes {
		b.setErrorf("the name that starts with %.30q is longer than the %d bytes that a map allows; shorten it", key, maxKeyBytes)
	}
}

func (b *Builder) checkNestedKeys(value any) {
	switch value := value.(type) {
	case map[string]any:
		for key, member := range value {
			b.checkKey(key)
			b.checkNestedKeys(member)
		}
	case []any:
		for _, item := range value {
			b.checkNestedKeys(item)
		}
	}
}

// translateIDs returns the ID in tiles for each of the builder's IDs, or nil if all are equal.
func (b *Builder) translateIDs(tiles *tilemap.Tileset) ([]tilemap.ID, error) {
	mapIDs := make([]tilemap.ID, len(b.namesByID))
	isIdentity := true
	for builderID := 1; builderID < len(b.namesByID); builderID++ {
		mapID, err := tiles.FindID(b.namesByID[builderID])
		if err != nil {
			return nil, err
		}
		mapIDs[builderID] = mapID
		isIdentity = isIdentity && int(mapID) == builderID
	}
	if isIdentity {
		return nil, nil
	}
	return mapIDs, nil
}

func (b *Builder) assembleMap() (*tilemap.Map, error) {
	own := tilemap.Definitions{Tiles: b.ownTiles, Sheets: b.ownSheets, TerrainSets: b.terrainSets, CellSize: b.CellSize}
	tiles, err := tilemap.CombineDefinitions(b.sharedTiles.SharedDefinitions(), own)
	if err != nil {
		return nil, err
	}
	m, err := tilemap.New(b.Size, tiles)
	if err != nil {
		return nil, err
	}
	m.SetInfo(b.Info)
	mapIDs, err := b.translateIDs(m.Tileset())
	if err != nil {
		return nil, err
	}
	var layerBelow *tilemap.Layer
	for _, source := range b.layers {
		if source.Name == tilemap.Passability {
			source.loadInto(m.Overrides(), nil)
			continue
		}
		layer := m.Layer(source.Name)
		if layer == nil {
			layer, err = m.AddLayer(source.Name, layerBelow)
			if err != nil {
				return nil, fmt.Errorf("%w; merge some of them", err)
			}
		}
		layer.Foreign = source.Foreign
		layer.SetStyle(source.Style)
		source.loadInto(layer, mapIDs)
		layerBelow = layer
	}
	return m, nil
}
