package mapfile

import (
	"slices"

	"tilery/internal/diag"
	"tilery/internal/yamldoc"
	"tilery/tilemap"
)

// TilesetDocument is the text of a tileset file, whose definitions can be replaced.
type TilesetDocument struct {
	file *tilesetFile
}

// LoadTilesetDocument parses the tileset file at name. It does not read the tileset that it extends.
func (p *Pack) LoadTilesetDocument(name string) (*TilesetDocument, error) {
	data, err := p.readContent(name)
	if err != nil {
		return nil, err
	}
	file, err := p.decodeTileset(name, p.DisplayPath(name), data)
	return &TilesetDocument{file}, err
}

// NewTilesetDocument returns a tileset for the path name that has no definitions. It extends
// base, which is a built-in name or a path in the pack.
func (p *Pack) NewTilesetDocument(name, base string) (*TilesetDocument, error) {
	root := yamldoc.NewMap(newEntry("version", Version), newEntry("extends", formatReference(name, base)))
	data, err := joinOutput(yamldoc.NewEmptyDoc(p.DisplayPath(name), nil).Format(root))
	if err != nil {
		return nil, err
	}
	file, err := p.decodeTileset(name, p.DisplayPath(name), string(data))
	return &TilesetDocument{file}, err
}

// Definitions returns what the file itself defines. The caller must not modify the slices.
func (d *TilesetDocument) Definitions() tilemap.Definitions { return d.file.own }

// Encode returns the text with definitions in place of its own. It keeps the comments, the
// layout and the unknown keys. It fails if the file has a malformed value for `sheets`, `terrain_sets` or `cell_size`.
func (d *TilesetDocument) Encode(definitions tilemap.Definitions) ([]byte, error) {
	root, own := d.file.doc.Root, d.file.own
	if len(own.Errors) > 0 {
		return nil, own.Errors[0]
	}
	oldTiles := root.Get("tiles")
	newTiles := buildTilesNode(oldTiles, own.Tiles, definitions.Tiles)
	if err := validateTilesNode(newTiles); err != nil {
		return nil, err
	}
	updated := yamldoc.Merge(root, buildDefinitionsNode(own, oldTiles), buildDefinitionsNode(definitions, newTiles))
	return joinOutput(d.file.doc.Rewrite(updated))
}

// buildDefinitionsNode returns an operand for Merge. The constant keys only make a new key follow them.
func buildDefinitionsNode(definitions tilemap.Definitions, tiles *yamldoc.Node) *yamldoc.Node {
	return yamldoc.NewMap(
		newEntry("version", Version),
		newEntry("name", ""),
		newEntry("extends", ""),
		newOptionalPointEntry("cell_size", definitions.CellSize),
		yamldoc.NewEntry("sheets", buildSheetsNode(definitions.Sheets)),
		yamldoc.NewOptionalEntry("tiles", tiles),
		yamldoc.NewEntry("terrain_sets", buildTerrainSetsNode(definitions.TerrainSets)),
	)
}

// ListTilesetFiles returns the paths of the tileset files of a map at name with the settings
// info: that of [Pack.TilesetFor], and then each one that it extends. A built-in tileset has no path.
func (p *Pack) ListTilesetFiles(name string, info tilemap.Info) (paths []string, err error) {
	tileset, err := p.loadMapTileset(name, info, diag.Pos{File: p.DisplayPath(name)})
	for ; tileset != nil && IsYAML(tileset.reference); tileset = tileset.base {
		paths = append(paths, tileset.reference)
	}
	return paths, err
}

// HasCustomArt reports whether the map, or one of its tileset files, defines a sheet or a sprite.
func (f *File) HasCustomArt() bool {
	hasArt := func(definitions tilemap.Definitions) bool {
		return len(definitions.Sheets) > 0 || slices.ContainsFunc(definitions.Tiles, func(tile tilemap.Tile) bool { return tile.Sprite.HasArt() })
	}
	tileset, _ := f.Pack.loadMapTileset(f.Path, f.Map.Info(), f.Pos())
	for ; tileset != nil && IsYAML(tileset.reference); tileset = tileset.base {
		if hasArt(tileset.own) {
			return true
		}
	}
	return hasArt(f.Map.Tileset().LocalDefinitions())
}
