package document

import (
	"cmp"
	"reflect"
	"slices"

	"tilery/editor/clipboard"
	"tilery/tilemap"
	"tilery/tilemap/mapfile"
)

// EmptyTileName is what a user types in place of a tile's name to mean an empty cell.
const EmptyTileName = "-"

// FindTile returns the tile of tileset called name, or nil.
func FindTile(tileset *tilemap.Tileset, name string) *tilemap.Tile {
	if !tileset.Has(name) {
		return nil
	}
	id, _ := tileset.FindID(name)
	return tileset.Tile(id)
}

// GetDefaultLayer returns the name of the layer on which tile is normally painted.
func GetDefaultLayer(tile *tilemap.Tile) string { return cmp.Or(tile.Layer, tilemap.Floor) }

// ListPaintableTiles returns the tiles that tileset defines, except the variants of auto tiles.
func ListPaintableTiles(tileset *tilemap.Tileset) []*tilemap.Tile {
	var tiles []*tilemap.Tile
	bases := FindAutotileBases(tileset)
	for id, tile := range tileset.All() {
		if bases[id] == tilemap.Empty && !tile.IsImplicit {
			tiles = append(tiles, tile)
		}
	}
	return tiles
}

// ListNamedAndPaintedTiles returns the tiles that the tileset of m defines, followed by the sheet cells that m uses.
func ListNamedAndPaintedTiles(m *tilemap.Map) []*tilemap.Tile {
	var tiles []*tilemap.Tile
	for id, tile := range m.Tileset().AllInStableOrder() {
		if !tile.IsImplicit || m.CountTiles(tilemap.Match{id}) > 0 {
			tiles = append(tiles, tile)
		}
	}
	return tiles
}

// PutLocalTile adds or replaces tile among the tiles that the map of doc defines itself, as
// one undo step. A local tile overrides a shared or implicit tile of the same name.
func PutLocalTile(doc *Document, tile tilemap.Tile) error {
	tileset := doc.Map().Tileset()
	if existing := FindTile(tileset, tile.Name); existing != nil && reflect.DeepEqual(*existing, tile) {
		return nil
	}
	tileset, err := clipboard.AddLocalDefinitions(tileset, []tilemap.Tile{tile}, nil, tilemap.Point{})
	if err != nil {
		return err
	}
	return doc.EditMap("tile "+tile.Name, func() error { return doc.Map().SetTileset(tileset) })
}

// RemoveLocalTile removes the local tile called name from the map of doc, as one undo step.
func RemoveLocalTile(doc *Document, name string) error {
	m := doc.Map()
	return doc.EditMap("remove tile", func() error { return SetDefinitions(m, m.Tileset().SharedDefinitions(), OmitLocalTile(m, name)) })
}

// OmitLocalTile returns the local definitions of m without the tile called name.
func OmitLocalTile(m *tilemap.Map, name string) tilemap.Definitions {
	local := m.Tileset().LocalDefinitions()
	local.Tiles = slices.DeleteFunc(slices.Clone(local.Tiles), func(tile tilemap.Tile) bool { return tile.Name == name })
	return local
}

// SetDefinitions gives m the tileset that combines shared and local.
func SetDefinitions(m *tilemap.Map, shared, local tilemap.Definitions) error {
	tileset, err := tilemap.CombineDefinitions(shared, local)
	if err != nil {
		return err
	}
	return m.SetTileset(tileset)
}

// ReloadSharedTiles gives the map of file the current content of its tileset file. The painted
// tiles and their sheets become local if the tileset does not define them, so that no cell is lost.
func ReloadSharedTiles(file *mapfile.File) error {
	shared, err := file.Pack.DefinitionsFor(file.Path, file.Map.Info())
	if err != nil {
		return err
	}
	tileset, err := tilemap.CombineDefinitions(shared, file.Map.Tileset().LocalDefinitions())
	if err != nil {
		return err
	}
	_, err = ImportTiles(file, clipboard.PlanTilesetChange(file.Map, tileset))
	return err
}

// ResolveTileName returns the ID of the tile called name, which may be [EmptyTileName].
func ResolveTileName(tileset *tilemap.Tileset, name string) (tilemap.ID, error) {
	id, err := tileset.FindID(name)
	if err != nil && name == EmptyTileName {
		return tilemap.Empty, nil
	}
	return id, err
}
