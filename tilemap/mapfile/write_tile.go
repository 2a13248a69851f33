package mapfile

import (
	"cmp"
	"maps"
	"slices"

	"tilery/internal/yamldoc"
	"tilery/tilemap"
)

// SaveTile adds tile to the tileset file at name, or replaces the tile that has
// the same name. The rest of the file is unchanged.
func (p *Pack) SaveTile(name string, tile tilemap.Tile) error { return p.StageTile(nil, name, tile) }

// StageTile adds to batch what [Pack.SaveTile] would write. It edits the content of
// the file on disk, so a batch can have only one such change for each tileset.
func (p *Pack) StageTile(batch Batch, name string, tile tilemap.Tile) error {
	data, err := p.readContent(name)
	if err != nil {
		return err
	}
	tileset, err := p.decodeTileset(name, p.DisplayPath(name), data)
	if err != nil {
		return err
	}
	root := tileset.doc.Root
	tile.Source = nil
	oldTiles := root.Get("tiles")
	newTiles := buildTilesNode(oldTiles, tileset.own.Tiles, append(slices.Clip(tileset.own.Tiles), tile))
	if err := validateTilesNode(newTiles); err != nil {
		return err
	}
	before := buildDefinitionsNode(tilemap.Definitions{}, oldTiles)
	after := buildDefinitionsNode(tilemap.Definitions{CellSize: findCellSizeToPin(tileset.own, tile)}, newTiles)
	output, err := tileset.doc.Rewrite(yamldoc.Merge(root, before, after))
	if err != nil {
		return err
	}
	return p.writeOutput(batch, name, output)
}

// validateTilesNode returns the error that loading tiles would give.
func validateTilesNode(tiles *yamldoc.Node) error {
	var d decoder
	d.readTiles(yamldoc.NewEntry("tiles", tiles))
	return d.Err
}

// buildTilesNode returns source, from which parsedTiles were read, with the definitions of tiles.
// If two of tiles have the same name, the later one replaces the earlier.
func buildTilesNode(source *yamldoc.Node, parsedTiles, tiles []tilemap.Tile) *yamldoc.Node {
	sourcesByName := make(map[string]any, len(parsedTiles))
	for _, tile := range parsedTiles {
		sourcesByName[tile.Name] = tile.Source
	}
	entries := make([]yamldoc.Entry, 0, len(tiles))
	indexesByName := map[string]int{}
	for i := range tiles {
		tile := &tiles[i]
		parsed, _ := cmp.Or(sourcesByName[tile.Name], tile.Source).(*tileSource)
		entry := buildTileEntry(tile, parsed)
		if index, isDuplicate := indexesByName[tile.Name]; isDuplicate {
			entries[index] = entry
		} else {
			indexesByName[tile.Name] = len(entries)
			entries = append(entries, entry)
		}
	}
	return replaceOrOmit(source, yamldoc.NewMap(entries...).SetBlockStyle())
}

// buildTileEntry returns the entry for tile, with the comments and layout of source, which may be nil.
func buildTileEntry(tile *tilemap.Tile, source *tileSource) yamldoc.Entry {
	if source == nil {
		return yamldoc.NewEntry(tile.Name, buildTileNode(tile))
	}
	entry := source.entry.WithKey(tile.Name)
	if source.tile != tile {
		entry.Value = yamldoc.Merge(entry.Value, buildTileNode(source.tile), buildTileNode(tile))
	}
	return entry
}

func buildTileNode(tile *tilemap.Tile) *yamldoc.Node {
	var fields, variants []yamldoc.Entry
	for _, variant := range tile.Over {
		variants = append(variants, yamldoc.NewEntry(variant.Name, buildTileNode(&variant)))
	}
	for _, field := range tile.Props {
		fields = append(fields, yamldoc.NewEntry(field.Name, buildFieldNode(field)))
	}
	leading := []yamldoc.Entry{
		newQuotedEntry("glyph", tile.Glyph),
		newQuotedEntry("ascii", tile.ASCII),
		newOptionalEntry("fg", tile.FG),
		newOptionalEntry("bg", tile.BG),
		newOptionalEntry("solid", tile.Solid),
		newOptionalEntry("layer", tile.Layer),
		newOptionalEntry("tags", tile.Tags),
		yamldoc.NewOptionalEntry("props", replaceOrOmit(nil, yamldoc.NewMap(fields...))),
	}
	record := buildScriptedRecord(leading, tile.Scripts,
		yamldoc.NewEntry("sprite", buildSpriteNode(tile.Sprite)),
		yamldoc.NewEntry("auto", buildAutotileNode(tile.Auto)),
		yamldoc.NewOptionalEntry("over", replaceOrOmit(nil, yamldoc.NewMap(variants...))),
		newEntry("foreign", tile.Foreign),
	)
	hasTextVariant := slices.ContainsFunc(tile.Over, func(variant tilemap.Tile) bool { return hasTextFrame(variant.Sprite) })
	if hasTextVariant {
		record.Get("over").SetBlockStyle()
	}
	if hasTextVariant || hasTextFrame(tile.Sprite) {
		record.SetBlockStyle()
	}
	return record
}

// buildFieldNode returns the shortest declaration of field: only its default, if that implies the rest.
func buildFieldNode(field tilemap.Field) *yamldoc.Node {
	if field.Type == inferFieldType(field) {
		field.Type = ""
	}
	entries := []yamldoc.Entry{
		newOptionalEntry("type", field.Type),
		newEntry("default", field.Default),
		newOptionalEntry("help", field.Help),
		newOptionalEntry("choices", field.Choices),
	}
	if field.Min != nil {
		entries = append(entries, newEntry("min", *field.Min))
	}
	if field.Max != nil {
		entries = append(entries, newEntry("max", *field.Max))
	}
	record := yamldoc.NewMap(entries...)
	defaultValue := record.Get("default")
	if defaultValue != nil && len(record.Entries()) == 1 && !defaultValue.Is(yamldoc.Map) {
		return defaultValue
	}
	return record
}

func buildAutotileNode(auto *tilemap.Auto) *yamldoc.Node {
	if auto == nil {
		return nil
	}
	var variants []yamldoc.Entry
	for _, sides := range slices.Sorted(maps.Keys(auto.Tiles)) {
		variants = append(variants, newEntry(formatSides(sides), auto.Tiles[sides]))
	}
	return yamldoc.NewMap(newOptionalEntry("joins", auto.Joins), yamldoc.NewEntry("tiles", yamldoc.NewMap(variants...)))
}

// formatSides is the inverse of parseSides.
func formatSides(sides tilemap.Sides) string {
	var letters []rune
	for bit, letter := range sideLetters {
		if sides&(1<<bit) != 0 {
			letters = append(letters, letter)
		}
	}
	return cmp.Or(string(letters), "none")
}
