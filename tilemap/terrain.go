package tilemap

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"tilery/internal/diag"
)

// The limits of a [TerrainSet].
const (
	MaxTerrains           = 254
	MaxTerrainProbability = 1e6
)

// TerrainSet labels tiles with the terrains that they show, so that a brush can select
// tiles that match their neighbours. A set in a [Tileset] must not be modified.
type TerrainSet struct {
	Name     string
	Type     TerrainType
	Terrains []Terrain
	// Tiles does not include the tiles of layouts; see [Tileset.ListTerrainTiles].
	Tiles []TerrainTile
	// Flips lists transformations that a brush may apply to the tiles, in any combination.
	Flips []Flip
	// PrefersUnflipped restricts flipped tiles to the patterns that no unflipped tile has.
	PrefersUnflipped bool
	Foreign          any   // data that is kept for export to the original format
	Err              error // set if the definition is malformed; the set then has no terrains
	Pos              SourcePos
}

// TerrainType determines which parts of two adjacent tiles must match.
type TerrainType string

// The first three types are those of Tiled's Wang sets.
const (
	CornerTerrain TerrainType = "corner" // adjacent tiles match at their corners
	EdgeTerrain   TerrainType = "edge"   // adjacent tiles match at their edges
	MixedTerrain  TerrainType = "mixed"  // adjacent tiles match at both
	BlobTerrain   TerrainType = "blob"   // a cell has one terrain, and joins the neighbours that have it too
)

// HasSlot reports whether the patterns of a set of type t use slot.
func (t TerrainType) HasSlot(slot TerrainSlot) bool {
	switch t {
	case CornerTerrain:
		return slot.IsCorner()
	case EdgeTerrain:
		return slot.IsEdge()
	case MixedTerrain:
		return slot != CentreSlot
	}
	return true
}

// Terrain is one kind of surface in a [TerrainSet].
type Terrain struct {
	Name string
	// Symbol stands for the terrain in the patterns of a file. 0 means the first character of Name.
	Symbol rune
	// Probability multiplies the probability of a tile, once for each slot that has the terrain.
	Probability float64
	// Layout, if not "", is the name of a [TerrainLayout] whose top left tile is Start.
	// Its tiles are the transitions from this terrain to Background.
	Layout     string
	Start      SheetCell
	Background TerrainID
	Pos        SourcePos
}

// TerrainID is 1 plus the index of a terrain in its set, or [NoTerrain].
type TerrainID uint8

// NoTerrain labels the parts of a tile that show none of the set's terrains.
const NoTerrain TerrainID = 0

// TerrainTile is a tile of a [TerrainSet].
type TerrainTile struct {
	Name    string
	Pattern TerrainPattern
	// Probability is the tile's weight among those that fit a cell. A brush recognises a
	// tile with probability 0, but never paints it.
	Probability float64
	Pos         SourcePos
}

// TerrainSlot is a part of a tile that has a terrain. The slots below [CentreSlot] go clockwise
// from the top edge, as in a Wang ID of Tiled, so edges are even and corners are odd.
type TerrainSlot uint8

// CentreSlot is the last slot. Only a [BlobTerrain] set uses it.
const CentreSlot TerrainSlot = 8

var slotOffsets = [...]Point{Pt(0, -1), Pt(1, -1), Pt(1, 0), Pt(1, 1), Pt(0, 1), Pt(-1, 1), Pt(-1, 0), Pt(-1, -1), Pt(0, 0)}

// FindTerrainSlot is the inverse of [TerrainSlot.Offset].
func FindTerrainSlot(offset Point) (TerrainSlot, bool) {
	index := slices.Index(slotOffsets[:], offset)
	return TerrainSlot(index), index >= 0
}

// Offset returns the direction of s from the centre of the tile. Each coordinate is -1, 0 or 1.
func (s TerrainSlot) Offset() Point { return slotOffsets[s] }

// IsCorner reports whether s is one of the four corners.
func (s TerrainSlot) IsCorner() bool { return s%2 == 1 }

// IsEdge reports whether s is one of the four edges.
func (s TerrainSlot) IsEdge() bool { return s%2 == 0 && s != CentreSlot }

// TerrainPattern has the terrain of each [TerrainSlot] of a tile.
type TerrainPattern [CentreSlot + 1]TerrainID

// ApplyFlip returns the pattern of the tile after flip.
func (p TerrainPattern) ApplyFlip(flip Flip) (flipped TerrainPattern) {
	centre := Pt(1, 1)
	for slot, terrain := range p {
		position := flip.TransformPoint(slotOffsets[slot].Add(centre), Pt(3, 3))
		flippedSlot, _ := FindTerrainSlot(position.Sub(centre))
		flipped[flippedSlot] = terrain
	}
	return flipped
}

// ClearUnusedSlots returns p with [NoTerrain] in the slots that setType does not use.
func (p TerrainPattern) ClearUnusedSlots(setType TerrainType) TerrainPattern {
	for slot := range p {
		if !setType.HasSlot(TerrainSlot(slot)) {
			p[slot] = NoTerrain
		}
	}
	return p
}

// CountSlots returns the number of slots that have terrain.
func (p TerrainPattern) CountSlots(terrain TerrainID) (count int) {
	for _, other := range p {
		if other == terrain {
			count++
		}
	}
	return count
}

// TerrainRef identifies a terrain of a tileset.
type TerrainRef struct {
	Set *TerrainSet
	ID  TerrainID
}

// Terrain returns the definition of the terrain.
func (r TerrainRef) Terrain() *Terrain { return &r.Set.Terrains[r.ID-1] }

// QualifiedName returns "SET/TERRAIN".
func (r TerrainRef) QualifiedName() string { return r.Set.Name + "/" + r.Terrain().Name }

// TerrainSets returns the terrain sets, in the order of their definition.
// A local set replaces a shared one of the same name.
func (ts *Tileset) TerrainSets() []*TerrainSet {
	var sets []*TerrainSet
	indexesByName := map[string]int{}
	for _, set := range slices.Concat(ts.shared.TerrainSets, ts.local.TerrainSets) {
		if index, isDefined := indexesByName[set.Name]; isDefined {
			sets[index] = set
			continue
		}
		indexesByName[set.Name] = len(sets)
		sets = append(sets, set)
	}
	return sets
}

// ListTerrains returns the terrains of all sets, and the shortest name that [Tileset.FindTerrain]
// accepts for each: the qualified name if several sets have a terrain with its name.
func (ts *Tileset) ListTerrains() (terrains []TerrainRef, names []string) {
	countsByName := map[string]int{}
	for _, set := range ts.TerrainSets() {
		for index, terrain := range set.Terrains {
			terrains = append(terrains, TerrainRef{set, TerrainID(index + 1)})
			countsByName[terrain.Name]++
		}
	}
	for _, terrain := range terrains {
		name := terrain.Terrain().Name
		if countsByName[name] > 1 {
			name = terrain.QualifiedName()
		}
		names = append(names, name)
	}
	return terrains, names
}

// FindTerrain returns the terrain whose name or qualified name is name.
func (ts *Tileset) FindTerrain(name string) (TerrainRef, error) {
	terrains, names := ts.ListTerrains()
	var ambiguousNames []string
	for index, terrain := range terrains {
		if names[index] == name || terrain.QualifiedName() == name {
			return terrain, nil
		}
		if terrain.Terrain().Name == name {
			ambiguousNames = append(ambiguousNames, names[index])
		}
	}
	if len(ambiguousNames) > 0 {
		return TerrainRef{}, fmt.Errorf("several sets have a terrain %q; write %s", name, strings.Join(ambiguousNames, " or "))
	}
	for _, set := range ts.TerrainSets() {
		if set.Err != nil { // it may be the set that was meant to have the terrain
			return TerrainRef{}, fmt.Errorf("there is no terrain %q, and the terrain set %s is malformed: %w", name, set.Name, set.Err)
		}
	}
	if len(terrains) == 0 {
		return TerrainRef{}, errors.New("the tileset has no terrains; define them under `terrain_sets`")
	}
	return TerrainRef{}, errors.New(diag.FormatUnknownName("terrain", name, names))
}

// ListTerrainTiles returns the tiles of the layouts of set, and then set.Tiles. Of two tiles with
// the same name it keeps the later. It reads the image header of each sheet that has a layout.
func (ts *Tileset) ListTerrainTiles(set *TerrainSet) ([]TerrainTile, error) {
	if set.Err != nil {
		return nil, set.Err
	}
	var tiles []TerrainTile
	for index, terrain := range set.Terrains {
		if terrain.Layout == "" {
			continue
		}
		layoutTiles, err := ts.expandLayout(TerrainRef{set, TerrainID(index + 1)})
		if err != nil {
			return nil, diag.Errorf(terrain.Pos, "terrain %s: %v", terrain.Name, err)
		}
		tiles = append(tiles, layoutTiles...)
	}
	for _, tile := range set.Tiles {
		if !ts.Has(tile.Name) {
			_, err := ts.FindID(tile.Name)
			return nil, diag.Errorf(tile.Pos, "terrain set %s: %v", set.Name, err)
		}
		tiles = append(tiles, tile)
	}
	lastIndexes := make(map[string]int, len(tiles))
	for index, tile := range tiles {
		lastIndexes[tile.Name] = index
	}
	distinctTiles := tiles[:0]
	for index, tile := range tiles {
		if lastIndexes[tile.Name] == index {
			distinctTiles = append(distinctTiles, tile)
		}
	}
	return distinctTiles, nil
}

// checkTerrainSets returns the first problem of each terrain set that has one.
func (ts *Tileset) checkTerrainSets() (problems []*SourceError) {
	for _, set := range ts.TerrainSets() {
		err := ts.checkTerrainSet(set)
		if located, ok := errors.AsType[*SourceError](err); ok {
			problems = append(problems, located)
		} else if err != nil {
			problems = append(problems, diag.Errorf(set.Pos, "terrain set %s: %v", set.Name, err))
		}
	}
	return problems
}

func (ts *Tileset) checkTerrainSet(set *TerrainSet) error {
	tiles, err := ts.ListTerrainTiles(set)
	if err != nil {
		return err
	}
	for _, tile := range tiles {
		if err := ts.CheckImplicitTile(tile.Name); err != nil {
			return diag.Errorf(tile.Pos, "terrain set %s: %v", set.Name, err)
		}
	}
	return nil
}
