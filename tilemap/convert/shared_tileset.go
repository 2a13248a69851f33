package convert

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"tilery/tilemap"
	"tilery/tilemap/convert/exchange"
	"tilery/tilemap/mapfile"
)

// moveDefinitionsToTileset moves the shareable definitions of the imported levels to the tileset file of pack, and
// returns that file's content by its name. If the pack has no such file, it gets a new one.
//
// The file keeps its other definitions, because maps that the import does not replace may use them.
// The result is empty if the levels keep their definitions.
func moveDefinitionsToTileset(job *exchange.Job, imported *exchange.Pack, pack *mapfile.Pack, previous *previousImport) (map[string][]byte, error) {
	levels, added := imported.Levels, imported.Tilesets
	for _, level := range levels {
		if level.Map.Info().Tileset != "" { // the level does not inherit the pack's tileset
			return nil, nil
		}
		if imported.SharesDefinitions {
			added = mergeDefinitions(added, level.Map.Tileset().LocalDefinitions(), preferAdded)
		}
	}
	name, document, err := openSharedTileset(job, levels, pack, previous)
	if err != nil {
		return nil, err
	}
	existing := document.Definitions()
	isEdited := previous.isEdited(name)
	if previous.userPack == nil { // the levels were made for the tileset of a new pack, whatever the file extends
		document, err = pack.NewTilesetDocument(name, pack.TilesetFor(mapfile.ManifestName, tilemap.Info{}))
		if err != nil {
			return nil, err
		}
	}
	if cellSize := findArtCellSize(existing); isEdited && cmp.Or(cellSize, added.CellSize) != added.CellSize {
		job.Warnf("the art of %s is for cells of %d by %d pixels, so each imported map has its own tiles and sheets", name, cellSize.X, cellSize.Y)
		return nil, nil
	}
	if !isEdited && !imported.SharesDefinitions { // the source may no longer define some cells of its sheets
		isReplaced := indexSheetNames(added)
		existing.Tiles = slices.DeleteFunc(slices.Clone(existing.Tiles), func(tile tilemap.Tile) bool { return isCellOf(tile, isReplaced) })
	}
	merged := mergeDefinitions(existing, added, func(existingTile, addedTile tilemap.Tile) tilemap.Tile {
		if !isEdited {
			return addedTile
		}
		existingTile.Sprite = cmp.Or(addedTile.Sprite, existingTile.Sprite)
		return existingTile
	})
	if imported.SharesDefinitions || len(added.Sheets) > 0 {
		merged.CellSize = added.CellSize
	}
	content, err := document.Encode(merged)
	if err != nil {
		return nil, err
	}
	pack.Tileset = name
	for _, level := range levels {
		if imported.SharesDefinitions {
			err = makeDefinitionsShared(level.Map)
		} else {
			err = removeLocalCopies(level.Map, added)
		}
		if err != nil {
			return nil, err
		}
	}
	return map[string][]byte{name: content}, nil
}

// openSharedTileset returns the tileset file for an import into pack: the one that the pack names, that of
// the previous import, or else a new one. It is at the pack's root, from which the image paths start.
func openSharedTileset(job *exchange.Job, levels []exchange.Level, pack *mapfile.Pack, previous *previousImport) (string, *mapfile.TilesetDocument, error) {
	isLevel := func(name string) bool {
		return slices.ContainsFunc(levels, func(level exchange.Level) bool { return strings.EqualFold(level.File, name) })
	}
	if previous.tileset != "" && !strings.Contains(previous.tileset, "/") {
		if isLevel(previous.tileset) {
			return "", nil, job.Errorf(0, "a level would replace the pack's tileset, %s; rename one of them", previous.tileset)
		}
		document, err := previous.pack.LoadTilesetDocument(previous.tileset)
		return previous.tileset, document, err
	}
	name := defaultTilesetName
	for number := 2; isLevel(name) || previous.output.hasFile(name); number++ {
		name = "tiles_" + strconv.Itoa(number) + ".yaml"
	}
	document, err := pack.NewTilesetDocument(name, pack.TilesetFor(mapfile.ManifestName, tilemap.Info{}))
	return name, document, err
}

// makeDefinitionsShared gives m the same tiles and sheets, with none of them local.
func makeDefinitionsShared(m *tilemap.Map) error {
	tileset, err := tilemap.CombineDefinitions(m.Tileset().Flatten(), tilemap.Definitions{})
	if err != nil {
		return err
	}
	return m.SetTileset(tileset)
}
