package tilemap

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"maps"
	"slices"

	"tilery/internal/diag"
)

// Tileset assigns an [ID] to each tile that a map can use. Without sheets it is immutable.
// With sheets, the tileset of a map grows as [Tileset.FindID] is called for their cells,
// and is as unsafe for concurrent use as that map; [Tileset.Len] tells whether it has grown.
type Tileset struct {
	shared, local Definitions
	cellSize      Point // zero if no definition determines it
	sheets        []*Sheet
	sheetIndexes  map[string]int
	owner         *Map // the map for which the tileset may grow, or nil
	definedCount  int  // the IDs above it belong to implicit tiles

	tiles      []*Tile // by ID; nil for Empty
	nameHashes []Hash  // by ID
	hasScript  []bool  // by ID
	ids        map[string]ID
	matches    map[string]Match // by tile name or tag
	solid      Match
	scripted   [OnTurn + 1]Match // by Hook
}

var errTooManyTiles = fmt.Errorf("a map can have at most %d different tiles", MaxTiles)

// NewTileset is [CombineDefinitions] for definitions that have only tiles.
func NewTileset(shared, local []Tile) (*Tileset, error) {
	return CombineDefinitions(Definitions{Tiles: shared}, Definitions{Tiles: local})
}

// CombineDefinitions returns the tileset of a map that has the shared definitions of a tileset
// file, and local ones. A local tile or sheet replaces a shared one of the same name.
// The tileset takes ownership of the slices.
func CombineDefinitions(shared, local Definitions) (*Tileset, error) {
	ts := &Tileset{
		shared:       shared,
		local:        local,
		cellSize:     cmp.Or(local.CellSize, shared.CellSize, local.inferCellSize()),
		sheetIndexes: map[string]int{},
		tiles:        []*Tile{nil},
		nameHashes:   []Hash{{}},
		hasScript:    []bool{false},
		ids:          map[string]ID{},
		matches:      map[string]Match{},
	}
	for _, sheet := range slices.Concat(shared.Sheets, local.Sheets) {
		ts.addSheet(sheet)
	}
	for _, list := range [][]Tile{shared.Tiles, local.Tiles} {
		for i := range list {
			tile := ts.linkTile(&list[i])
			if id, ok := ts.ids[tile.Name]; ok {
				ts.tiles[id] = tile
				continue
			}
			if ts.Len() == MaxTiles {
				return nil, errTooManyTiles
			}
			ts.appendTile(tile)
		}
	}
	ts.definedCount = ts.Len()
	for id, tile := range ts.All() {
		ts.indexTile(id, tile)
	}
	return ts, nil
}

func (ts *Tileset) appendTile(tile *Tile) ID {
	id := ID(len(ts.tiles))
	ts.ids[tile.Name] = id
	ts.tiles = append(ts.tiles, tile)
	ts.nameHashes = append(ts.nameHashes, HashString(tile.Name))
	ts.hasScript = append(ts.hasScript, false)
	return id
}

func (ts *Tileset) indexTile(id ID, tile *Tile) {
	for _, nameOrTag := range append([]string{tile.Name}, tile.Tags...) {
		if match := ts.matches[nameOrTag]; !match.Has(id) {
			ts.matches[nameOrTag] = append(match, id)
		}
	}
	if tile.Solid {
		ts.solid = append(ts.solid, id)
	}
	for hook, script := range tile.Scripts {
		if script.Code != "" {
			ts.scripted[hook] = append(ts.scripted[hook], id)
			ts.hasScript[id] = true
		}
	}
}

// SharedTiles returns the tiles of the tileset file. The caller must not modify them.
func (ts *Tileset) SharedTiles() []Tile { return ts.shared.Tiles }

// LocalTiles returns the tiles that the map file defines. The caller must not modify them.
func (ts *Tileset) LocalTiles() []Tile { return ts.local.Tiles }

// Len returns the number of tiles, which is also the highest ID.
func (ts *Tileset) Len() int { return len(ts.tiles) - 1 }

// DefinedCount returns the number of tiles that have a definition. They have the lowest IDs.
// Unlike [Tileset.Len], it never changes.
func (ts *Tileset) DefinedCount() int { return ts.definedCount }

// Tile returns the tile with that id, or nil for Empty.
func (ts *Tileset) Tile(id ID) *Tile { return ts.tiles[id] }

// All yields the tiles in the order of their IDs: first those with a definition, in its order,
// and then the implicit ones that have an ID.
func (ts *Tileset) All() iter.Seq2[ID, *Tile] {
	return func(yield func(ID, *Tile) bool) {
		for i, tile := range ts.tiles[1:] {
			if !yield(ID(i+1), tile) {
				return
			}
		}
	}
}

// FindID returns the ID of the named tile. The error suggests the closest name.
// An implicit tile has an ID only in the tileset that [Map.Tileset] returns.
func (ts *Tileset) FindID(name string) (ID, error) {
	if id := ts.resolveID(name); id != Empty {
		return id, nil
	}
	if ts.Has(name) && ts.owner != nil {
		return Empty, errTooManyTiles
	}
	return Empty, errors.New(diag.FormatUnknownName("tile", name, ts.listSuggestions(maps.Keys(ts.ids))))
}

// Has reports whether there is a tile with the given name.
func (ts *Tileset) Has(name string) bool {
	if ts.ids[name] != Empty {
		return true
	}
	_, isSheetCell := ts.FindSheetCell(name)
	return isSheetCell
}

// Lookup returns the tiles that have nameOrTag as their name or as a tag. It assigns no ID, so
// the result lacks the implicit tiles that have none; no cell holds those. It is nil only if
// nameOrTag is unknown.
func (ts *Tileset) Lookup(nameOrTag string) (Match, bool) {
	if match, ok := ts.matches[nameOrTag]; ok {
		return match, true
	}
	if _, isSheetCell := ts.FindSheetCell(nameOrTag); isSheetCell {
		return Match{}, true
	}
	return nil, false
}

// FindMatch is [Tileset.Lookup] for user input: the error suggests the closest name or tag.
func (ts *Tileset) FindMatch(nameOrTag string) (Match, error) {
	match, ok := ts.Lookup(nameOrTag)
	if !ok {
		return nil, errors.New(diag.FormatUnknownName("tile or tag", nameOrTag, ts.listSuggestions(maps.Keys(ts.matches))))
	}
	return match, nil
}

// Match is a set of tiles, as IDs in ascending order. It may contain [Empty].
type Match []ID

// NewMatch returns the set of the given tiles.
func NewMatch(ids ...ID) Match { return slices.Compact(slices.Sorted(slices.Values(ids))) }

// Has reports whether id is in the set.
func (m Match) Has(id ID) bool {
	if len(m) == 1 {
		return m[0] == id
	}
	_, ok := slices.BinarySearch(m, id)
	return ok
}
