package tilemap

import (
	"cmp"
	"iter"
	"maps"
	"slices"
)

// A sheet can have more cells, times eight orientations, than there are IDs. So the tile of
// a cell is implicit: it gets its ID from the first [Tileset.FindID]. That modifies the
// tileset, so each map has a private copy of a tileset that has sheets. An ID is never
// taken back, not even by undo; no result may depend on which cells have one.

// Sheets returns the sheets, in the order of their definition. The caller must not modify the slice.
func (ts *Tileset) Sheets() []*Sheet { return ts.sheets }

// Sheet returns the sheet with the given name, or nil.
func (ts *Tileset) Sheet(name string) *Sheet {
	if index, ok := ts.sheetIndexes[name]; ok {
		return ts.sheets[index]
	}
	return nil
}

// addSheet adds sheet, or replaces the one that has its name.
func (ts *Tileset) addSheet(sheet *Sheet) {
	if index, ok := ts.sheetIndexes[sheet.Name]; ok {
		ts.sheets[index] = sheet
		return
	}
	ts.sheetIndexes[sheet.Name] = len(ts.sheets)
	ts.sheets = append(ts.sheets, sheet)
}

// FindSheetCell returns the sheet cell that name denotes, if ts has that sheet.
// It does not read the image, so the index may be past the last cell.
func (ts *Tileset) FindSheetCell(name string) (SheetCell, bool) {
	if len(ts.sheets) == 0 {
		return SheetCell{}, false
	}
	cell, ok := ParseSheetCell(name)
	return cell, ok && ts.Sheet(cell.SheetName) != nil
}

// FindTile returns the tile with the given name, or nil. Unlike [Tileset.FindID], it does not
// assign an ID to an implicit tile, which is then a new value on each call.
func (ts *Tileset) FindTile(name string) *Tile {
	if id, ok := ts.ids[name]; ok {
		return ts.tiles[id]
	}
	cell, ok := ts.FindSheetCell(name)
	if !ok {
		return nil
	}
	unflippedName := SheetCell{SheetName: cell.SheetName, Index: cell.Index}.String()
	base := ts.tiles[ts.ids[unflippedName]]
	if base == nil {
		base = ts.linkTile(&Tile{Name: unflippedName})
	}
	// A flipped cell has the tags, the scripts and the animation of the unflipped one.
	flipped := base.mapSprites(func(sprite *Sprite) *Sprite {
		return sprite.mapFrames(func(frame *Frame) { frame.Flip = frame.Flip.Compose(cell.Flip) })
	})
	flipped.Name = name
	flipped.IsImplicit = true
	flipped.Auto = nil
	flipped.Source = nil
	return flipped
}

// OmitImplicitTiles returns the tiles of match that have a definition. It shares the memory of match.
func (ts *Tileset) OmitImplicitTiles(match Match) Match {
	for len(match) > 0 && int(match[len(match)-1]) > ts.definedCount {
		match = match[:len(match)-1]
	}
	return match
}

// AllInStableOrder is like [Tileset.All], but yields the implicit tiles by sheet name, index and
// flip, so that their order does not depend on when each got its ID.
func (ts *Tileset) AllInStableOrder() iter.Seq2[ID, *Tile] {
	type implicitTile struct {
		SheetCell
		id ID
	}
	return func(yield func(ID, *Tile) bool) {
		var implicitTiles []implicitTile
		for id, tile := range ts.All() {
			if int(id) > ts.definedCount {
				cell, _ := ParseSheetCell(tile.Name)
				implicitTiles = append(implicitTiles, implicitTile{cell, id})
			} else if !yield(id, tile) {
				return
			}
		}
		slices.SortFunc(implicitTiles, func(a, b implicitTile) int {
			return cmp.Or(cmp.Compare(a.SheetName, b.SheetName), cmp.Compare(a.Index, b.Index), cmp.Compare(a.Flip, b.Flip))
		})
		for _, implicit := range implicitTiles {
			if !yield(implicit.id, ts.tiles[implicit.id]) {
				return
			}
		}
	}
}

// listSuggestions returns the candidates for the correction of a misspelled name: the first
// cell of each sheet, and names without those of sheet cells, which may or may not have an ID.
func (ts *Tileset) listSuggestions(names iter.Seq[string]) (suggestions []string) {
	for name := range names {
		if _, isSheetCell := ts.FindSheetCell(name); !isSheetCell {
			suggestions = append(suggestions, name)
		}
	}
	for _, sheet := range ts.sheets {
		suggestions = append(suggestions, SheetCell{SheetName: sheet.Name}.String())
	}
	return suggestions
}

// FlipTileName returns the name of the tile that looks like the named one after flip. That is
// the name itself unless the tile is a sheet cell, or the flipped name has a definition:
// rules identify other tiles, such as the player, by their names.
func (ts *Tileset) FlipTileName(name string, flip Flip) string {
	baseName, currentFlip := CutFlipSuffix(name)
	if flippedName := baseName + currentFlip.Compose(flip).Suffix(); ts.Has(baseName) && ts.Has(flippedName) {
		return flippedName
	}
	return name
}

// linkTile returns tile with the Sheet of each frame set. A tile that is named after
// a sheet cell, and has no sprite, gets that cell. It copies tile if it has to change it.
func (ts *Tileset) linkTile(tile *Tile) *Tile {
	if len(ts.sheets) == 0 {
		return tile
	}
	if cell, ok := ts.FindSheetCell(tile.Name); ok && tile.Sprite == nil {
		withSprite := *tile
		withSprite.Sprite = &Sprite{Frames: []Frame{{SheetCell: cell}}, Pos: tile.Pos}
		tile = &withSprite
	}
	return tile.mapSprites(func(sprite *Sprite) *Sprite {
		return sprite.mapFrames(func(frame *Frame) { frame.Sheet = ts.Sheet(frame.SheetName) })
	})
}

// resolveID returns the ID of the named tile, or Empty. In a map's private tileset,
// it assigns one to an implicit tile if any is free.
func (ts *Tileset) resolveID(name string) ID {
	if id, ok := ts.ids[name]; ok || ts.owner == nil || ts.Len() == MaxTiles {
		return id
	}
	tile := ts.FindTile(name)
	if tile == nil {
		return Empty
	}
	id := ts.appendTile(tile)
	ts.indexTile(id, tile)
	ts.owner.growTileTables()
	return id
}

// copyFor returns the tileset that the map owner is to use: ts itself if that is immutable.
func (ts *Tileset) copyFor(owner *Map) *Tileset {
	if len(ts.sheets) == 0 {
		return ts
	}
	private := *ts
	private.owner = owner
	private.tiles = slices.Clone(ts.tiles)
	private.nameHashes = slices.Clone(ts.nameHashes)
	private.hasScript = slices.Clone(ts.hasScript)
	private.ids = maps.Clone(ts.ids)
	// Clipping makes an append to either tileset's list leave the other's unchanged.
	private.solid = slices.Clip(ts.solid)
	for hook, match := range ts.scripted {
		private.scripted[hook] = slices.Clip(match)
	}
	private.matches = make(map[string]Match, len(ts.matches))
	for nameOrTag, match := range ts.matches {
		private.matches[nameOrTag] = slices.Clip(match)
	}
	return &private
}

// growTileTables extends the tables that each layer indexes by ID to the size of its tileset.
func (m *Map) growTileTables() {
	for _, l := range m.layers {
		for len(l.counts) <= l.tiles.Len() {
			l.counts = append(l.counts, 0)
			if l.cellsByTile != nil {
				l.cellsByTile = append(l.cellsByTile, nil)
			}
		}
	}
}
