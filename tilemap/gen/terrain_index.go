package gen

import (
	"fmt"
	"slices"

	"tilery/tilemap"
)

type pattern = tilemap.TerrainPattern

// TerrainIndex finds the tiles of a terrain set by their patterns, and the reverse.
// It belongs to one tileset, and is not safe for concurrent use.
type TerrainIndex struct {
	tileset *tilemap.Tileset
	set     *tilemap.TerrainSet
	// groups has the paintable tiles, in the order in which each pattern first occurs.
	groups          []*patternGroup
	groupsByPattern map[pattern]*patternGroup
	patternsByName  map[string]pattern
	patternsByID    []*pattern // a cache; nil for an ID that has not been looked up
}

// patternGroup is the tiles that have one pattern.
type patternGroup struct {
	pattern           pattern
	tileNames         []string
	tileIDs           []tilemap.ID // each is Empty until the tile is first painted
	cumulativeWeights []float64
}

// NewTerrainIndex returns the index of set, which belongs to tileset.
// Its cost is proportional to the number of tiles in set.
func NewTerrainIndex(tileset *tilemap.Tileset, set *tilemap.TerrainSet) (*TerrainIndex, error) {
	tiles, err := tileset.ListTerrainTiles(set)
	if err != nil {
		return nil, err
	}
	index := &TerrainIndex{
		tileset:         tileset,
		set:             set,
		groupsByPattern: map[pattern]*patternGroup{},
		patternsByName:  make(map[string]pattern, len(tiles)),
		patternsByID:    []*pattern{tilemap.Empty: {}},
	}
	for _, tile := range tiles {
		index.patternsByName[tile.Name] = tile.Pattern
		index.addTile(tile)
	}
	var flippedTiles []tilemap.TerrainTile
	for _, flip := range combineFlips(set.Flips)[1:] {
		for _, tile := range tiles {
			tile.Name, tile.Pattern = tileset.FlipTileName(tile.Name, flip), tile.Pattern.ApplyFlip(flip)
			_, isListed := index.patternsByName[tile.Name] // also true for a tile that cannot be flipped
			if !isListed && (!set.PrefersUnflipped || index.groupsByPattern[tile.Pattern] == nil) {
				flippedTiles = append(flippedTiles, tile)
			}
		}
	}
	for _, tile := range flippedTiles {
		index.addTile(tile)
	}
	return index, nil
}

// TileCount returns the number of tiles in the set, including the flipped ones that it allows.
func (x *TerrainIndex) TileCount() int { return len(x.patternsByName) * len(combineFlips(x.set.Flips)) }

// combineFlips returns the identity, followed by every other combination of flips.
func combineFlips(flips []tilemap.Flip) []tilemap.Flip {
	combinations := []tilemap.Flip{0}
	for i := 0; i < len(combinations); i++ {
		for _, flip := range flips {
			if combined := combinations[i].Compose(flip); !slices.Contains(combinations, combined) {
				combinations = append(combinations, combined)
			}
		}
	}
	return combinations
}

func (x *TerrainIndex) addTile(tile tilemap.TerrainTile) {
	weight := tile.Probability
	for _, terrain := range tile.Pattern {
		if terrain != tilemap.NoTerrain {
			// The conversion forbids a fused multiply-add, which rounds differently on some processors.
			weight = float64(weight * x.set.Terrains[terrain-1].Probability)
		}
	}
	if weight == 0 {
		return
	}
	group := x.groupsByPattern[tile.Pattern]
	if group == nil {
		group = &patternGroup{pattern: tile.Pattern}
		x.groupsByPattern[tile.Pattern] = group
		x.groups = append(x.groups, group)
	}
	group.cumulativeWeights = append(group.cumulativeWeights, group.totalWeight()+weight)
	group.tileNames = append(group.tileNames, tile.Name)
	group.tileIDs = append(group.tileIDs, tilemap.Empty)
}

func (g *patternGroup) totalWeight() float64 {
	if len(g.cumulativeWeights) == 0 {
		return 0
	}
	return g.cumulativeWeights[len(g.cumulativeWeights)-1]
}

// findWeightedIndex converts random, which is uniformly distributed, to an index whose
// probability is proportional to its weight.
func findWeightedIndex(cumulativeWeights []float64, random uint64) int {
	fraction := float64(random>>11) / (1 << 53)
	index, _ := slices.BinarySearch(cumulativeWeights, fraction*cumulativeWeights[len(cumulativeWeights)-1])
	return index
}

// FindPattern returns the pattern of the tile id, which has no terrain if the tile is not in the set.
// It recognises a tile of the set in every orientation, also in those that the set does not paint.
func (x *TerrainIndex) FindPattern(id tilemap.ID) tilemap.TerrainPattern {
	if int(id) >= len(x.patternsByID) {
		x.patternsByID = append(x.patternsByID, make([]*pattern, int(id)+1-len(x.patternsByID))...)
	}
	if cached := x.patternsByID[id]; cached != nil {
		return *cached
	}
	var result pattern
	for flip := range tilemap.Flip(8) {
		if listed, ok := x.patternsByName[x.tileset.FlipTileName(x.tileset.Tile(id).Name, flip)]; ok {
			inverse := flip.Compose(flip).Compose(flip) // four repetitions of any flip are the identity
			result = listed.ApplyFlip(inverse)
			break
		}
	}
	x.patternsByID[id] = new(result)
	return result
}

// FindMainTerrain returns the terrain that covers most of the tile id. It is NoTerrain
// only if the tile is not in the set.
func (x *TerrainIndex) FindMainTerrain(id tilemap.ID) tilemap.TerrainID {
	tilePattern := x.FindPattern(id)
	mainTerrain, maxCount := tilemap.NoTerrain, 0
	for _, terrain := range tilePattern {
		if count := tilePattern.CountSlots(terrain); terrain != tilemap.NoTerrain && count > maxCount {
			mainTerrain, maxCount = terrain, count
		}
	}
	return mainTerrain
}

// MatchEquivalentTiles returns the tiles that show the same terrains as the tile id:
// those with its pattern or, in a blob set, its centre. It is nil if id is not in the set.
func (x *TerrainIndex) MatchEquivalentTiles(id tilemap.ID) (match tilemap.Match) {
	expected := x.FindPattern(id)
	if expected == (pattern{}) {
		return nil
	}
	for otherID := range x.tileset.All() {
		other := x.FindPattern(otherID)
		if other == expected || x.set.Type == tilemap.BlobTerrain && other[tilemap.CentreSlot] == expected[tilemap.CentreSlot] {
			match = append(match, otherID)
		}
	}
	return match
}

// FindIconTile returns the first tile that has the most slots of terrain.
// It fails if no paintable tile has any.
func (x *TerrainIndex) FindIconTile(terrain tilemap.TerrainID) (*tilemap.Tile, error) {
	tileName, maxCount := "", 0
	for _, group := range x.groups {
		if count := group.pattern.CountSlots(terrain); count > maxCount {
			tileName, maxCount = group.tileNames[0], count
		}
	}
	if maxCount == 0 {
		return nil, fmt.Errorf("the terrain %s has no tile with a probability above 0", x.set.Terrains[terrain-1].Name)
	}
	return x.tileset.FindTile(tileName), nil
}
