package ldtk

import (
	"cmp"
	"slices"

	"tilery/tilemap"
	"tilery/tilemap/convert/exchange"
)

// importEntities converts each entity of layer to a named cell. An entity whose cell is
// occupied goes on an additional layer, so that every entity can be the target of a link.
func (li *levelImporter) importEntities(layer *layerInstance) {
	targets := []*exchange.LayerBuilder{li.addTargetLayer(layer)}
	targets[0].Style.Offset = tilemap.Point{} // each entity's placement includes the layer's offset
	for index := range layer.Entities {
		if li.builder.Err() != nil {
			return
		}
		entity := &layer.Entities[index]
		cell := li.findFirstCell(layer, int(entity.GridPosition[0]), int(entity.GridPosition[1]))
		position := tilemap.ClampPoint(cell, li.level.size)
		targetIndex := slices.IndexFunc(targets, func(target *exchange.LayerBuilder) bool { return target.At(position) == tilemap.Empty })
		if targetIndex < 0 {
			targetIndex = len(targets)
			added := li.builder.AddLayer(layer.Identifier)
			added.Style.Opacity, added.Style.SharesZ = layer.getOpacity(), true
			targets = append(targets, added)
		}
		isStart := exchange.IsStartName(entity.Identifier)
		if isStart {
			li.starts = append(li.starts, position)
		}
		// An author who names a standard layer wants its entities in play, with or without art.
		editorOnly := exchange.FindStandardLayerName(layer.Identifier) == "" && (entity.Tile == nil || isStart || layer.isHidden())
		target := targets[targetIndex]
		data := &tilemap.Data{Name: entity.cellName, Props: li.convertFields(entity.Fields, layer)}
		tileID := li.builder.TileID(playerName)
		if exchange.MakeSlug(entity.Identifier, "") != playerName || target.Name != tilemap.Mob {
			art := li.findEntityArt(entity, layer)
			tileID = li.useTile(li.getEntityTile(entity, art.cell, targets[0].Name, editorOnly))
			if art != (entityArt{}) {
				data.Placement = li.newPlacement(position, art.bounds, art.size)
				data.Placement.Z = min(index, tilemap.MaxPlacementValue)
			}
		}
		metadata := exchange.Record{
			"iid":  entity.IID,
			"px":   []any{entity.Position[0], entity.Position[1]},
			"size": []any{entity.Width, entity.Height},
		}
		data.Foreign = metadata.ToForeign(formatKey)
		target.Set(position, tileID)
		target.SetData(position, data)
	}
}

// getEntityTile returns the tile for the entities that have the identifier of entity, and cell as their art.
// If those have several tiles, the name of the first is a tag of the others.
func (im *projectImporter) getEntityTile(entity *entityInstance, cell tilemap.SheetCell, layerName string, editorOnly bool) *tilemap.Tile {
	type entityTileKey struct {
		identifier string
		cell       tilemap.SheetCell
		editorOnly bool
	}
	firstTile := im.firstEntityTiles[entity.Identifier]
	tile := im.registry.getTile(entityTileKey{entity.Identifier, cell, editorOnly}, func() tilemap.Tile {
		name := exchange.MakeSlug(entity.Identifier, "entity")
		tile := tilemap.Tile{
			Name:    name,
			Glyph:   exchange.PlaceholderGlyph(entity.Identifier),
			FG:      cmp.Or(parseColor(im.entitiesByUID[entity.DefinitionUID].Color), exchange.PlaceholderColor(name, 1)),
			Layer:   layerName,
			Props:   im.getDeclaredFields(entity.Identifier),
			Foreign: exchange.Record{"entity": exchange.MakeLabel(entity.Identifier, "")}.ToForeign(formatKey),
		}
		if cell.SheetName != "" {
			tile.Sprite = newSprite(cell)
		}
		if firstTile != nil {
			tile.Tags = append(tile.Tags, firstTile.Name)
		}
		for _, tag := range entity.Tags {
			tile.Tags = append(tile.Tags, exchange.MakeLabel(tag, "_"))
		}
		tile.Tags = slices.DeleteFunc(tile.Tags, func(tag string) bool { return tag == playerName })
		if editorOnly {
			tile.Tags = append(tile.Tags, tilemap.TagEditorOnly)
		}
		return tile
	})
	im.firstEntityTiles[entity.Identifier] = cmp.Or(firstTile, tile)
	return tile
}
