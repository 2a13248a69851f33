package convert

import (
	"cmp"
	"maps"
	"path"
	"reflect"
	"slices"

	"tilery/tilemap"
	"tilery/tilemap/convert/exchange"
	"tilery/tilemap/mapfile"
)

// shareTilesets moves added, the [exchange.Pack.Tilesets] of m, to the tileset file of the pack that
// receives m. It returns the changed files by their paths in the pack. It returns none, and m keeps
// its definitions, if the move would change another map.
func shareTilesets(job *exchange.Job, m *tilemap.Map, added tilemap.Definitions, defaults *packDefaults) (map[string][]byte, error) {
	pack := defaults.pack
	inheritsTileset := m.Info().Tileset == "" &&
		pack.TilesetFor(defaults.mapPath, tilemap.Info{}) == pack.TilesetFor(mapfile.ManifestName, tilemap.Info{})
	if len(added.Sheets) == 0 || !inheritsTileset {
		return nil, nil
	}
	im := &tilesetImporter{job: job}
	tilesetPath, err := im.locateTileset(pack.Dir)
	if err == nil {
		err = im.openDocument(tilesetPath)
	}
	if err != nil || im.isNew && !im.becomesDefault || !im.isNew && im.name != pack.TilesetFor(mapfile.ManifestName, tilemap.Info{}) {
		return nil, nil //nolint:nilerr // the pack has no tileset file that can be extended
	}
	existing := im.document.Definitions()
	keepsCellSize := added.CellSize == defaults.tileset.CellSize()
	if !keepsCellSize && findArtCellSize(existing) != (tilemap.Point{}) || len(existing.Errors) > 0 ||
		wouldAffectOtherMaps(pack, defaults.mapPath, added, keepsCellSize) {
		return nil, nil
	}

	relocated := added
	relocated.Sheets = nil
	for _, sheet := range added.Sheets {
		located := *sheet
		located.Image = pack.OpenImage(defaults.mapPath, sheet.ImagePath)
		relocated.Sheets = append(relocated.Sheets, mapfile.RelocateSheet(&located, im.name))
	}
	merged := mergeDefinitions(existing, relocated, preferAdded)
	files := map[string][]byte{}
	files[im.name], err = im.document.Encode(merged)
	if err == nil && im.becomesDefault {
		im.pack.Tileset = im.name
		files[mapfile.ManifestName], err = im.pack.Encode()
	}
	return files, cmp.Or(err, removeLocalCopies(m, added))
}

// wouldAffectOtherMaps reports whether a map of pack other than mapPath would change if its shared tileset
// had added: it defines one of the same names, or keepsCellSize is false and it has no cell size of its own.
func wouldAffectOtherMaps(pack *mapfile.Pack, mapPath string, added tilemap.Definitions, keepsCellSize bool) bool {
	isAdded := indexSheetNames(added)
	names, err := pack.ListMaps()
	return err != nil || slices.ContainsFunc(names, func(name string) bool {
		if name == mapPath {
			return false
		}
		file, err := pack.LoadMap(name)
		if err != nil {
			return true
		}
		local := file.Map.Tileset().LocalDefinitions()
		return !keepsCellSize && local.CellSize == tilemap.Point{} ||
			slices.ContainsFunc(local.Sheets, func(sheet *tilemap.Sheet) bool { return isAdded[sheet.Name] }) ||
			slices.ContainsFunc(local.Tiles, func(tile tilemap.Tile) bool { return isCellOf(tile, isAdded) })
	})
}

func indexSheetNames(definitions tilemap.Definitions) map[string]bool {
	hasSheet := map[string]bool{}
	for _, sheet := range definitions.Sheets {
		hasSheet[sheet.Name] = true
	}
	return hasSheet
}

// isCellOf reports whether tile is named after a cell of a sheet whose name is in hasSheet.
func isCellOf(tile tilemap.Tile, hasSheet map[string]bool) bool {
	cell, isCellName := tilemap.ParseSheetCell(tile.Name)
	return isCellName && hasSheet[cell.SheetName]
}

// removeLocalCopies makes added a part of the shared definitions of m, and removes the local ones that equal them.
func removeLocalCopies(m *tilemap.Map, added tilemap.Definitions) error {
	hasSheet := indexSheetNames(added)
	tilesByName := map[string]tilemap.Tile{}
	for _, tile := range added.Tiles {
		tilesByName[tile.Name] = tile
	}
	local := m.Tileset().LocalDefinitions()
	local.Sheets = slices.DeleteFunc(slices.Clone(local.Sheets), func(sheet *tilemap.Sheet) bool { return hasSheet[sheet.Name] })
	local.Tiles = slices.DeleteFunc(slices.Clone(local.Tiles), func(tile tilemap.Tile) bool { return reflect.DeepEqual(tile, tilesByName[tile.Name]) })
	local.TerrainSets = slices.DeleteFunc(slices.Clone(local.TerrainSets), func(set *tilemap.TerrainSet) bool { return slices.Contains(added.TerrainSets, set) })
	tileset, err := tilemap.CombineDefinitions(mergeDefinitions(m.Tileset().SharedDefinitions(), added, preferAdded), local)
	if err != nil {
		return err
	}
	return m.SetTileset(tileset)
}

// addPackFiles adds packFiles, which are edits of the pack's files, to an import of one map. It
// makes the pack's root the output directory, to which all other paths become relative.
func (f *importedFiles) addPackFiles(packFiles map[string][]byte, job *exchange.Job, output *outputDirectory, pack *mapfile.Pack) {
	moveToRoot := func(files map[string][]byte) map[string][]byte {
		moved := map[string][]byte{}
		for name, data := range files {
			moved[path.Join(path.Dir(job.MapPath), name)] = data
		}
		return moved
	}
	f.contents, job.Files = moveToRoot(f.contents), moveToRoot(job.Files)
	f.levels = []string{job.MapPath}
	maps.Copy(f.contents, packFiles)
	output.path, output.editedNames = pack.Dir, slices.Sorted(maps.Keys(packFiles))
}
