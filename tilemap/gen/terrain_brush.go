package gen

import (
	"fmt"

	"tilery/tilemap"
)

// TerrainMode is which corners and edges of the covered cells a [TerrainBrush] paints.
// A blob set ignores it.
type TerrainMode string

// The values of [TerrainMode].
const (
	// DefaultTerrainMode is ThinTerrainMode in an edge set, and otherwise FullTerrainMode.
	DefaultTerrainMode TerrainMode = ""
	// FullTerrainMode paints every corner and edge of each cell.
	FullTerrainMode TerrainMode = "full"
	// ThinTerrainMode paints the top left corner of each cell if the terrain is only on corners.
	// Otherwise it paints the edges and corners that are between covered cells.
	ThinTerrainMode TerrainMode = "thin"
)

// ParseTerrainMode validates text, which may be empty.
func ParseTerrainMode(text string) (TerrainMode, error) {
	mode := TerrainMode(text)
	if mode != DefaultTerrainMode && mode != FullTerrainMode && mode != ThinTerrainMode {
		return "", fmt.Errorf("the terrain mode must be %s or %s, not %.24q", FullTerrainMode, ThinTerrainMode, text)
	}
	return mode, nil
}

// ResolveDefault returns the mode that m stands for in a set of type setType.
func (m TerrainMode) ResolveDefault(setType tilemap.TerrainType) TerrainMode {
	switch {
	case m != DefaultTerrainMode:
		return m
	case setType == tilemap.EdgeTerrain:
		return ThinTerrainMode
	}
	return FullTerrainMode
}

// TerrainBrush paints one terrain, and replaces adjacent tiles with transitions.
type TerrainBrush struct {
	Index *TerrainIndex
	// Terrain is NoTerrain to erase. Erasing always has FullTerrainMode.
	Terrain tilemap.TerrainID
	Mode    TerrainMode
	// Seed and the position of a cell determine each random choice.
	Seed uint64
	// ReportWork, if not nil, is called with the cost of each step, in comparisons of two patterns.
	// It may panic to abort, because all calls precede the first change to the layer.
	ReportWork func(patternCount int)
	// ReportProgress may be nil. It has no total, and is called only if ReportWork is nil.
	ReportProgress ProgressFunc
}

// workPerCell is the argument of TerrainBrush.ReportWork for reading the neighbours of a cell.
const workPerCell = 160

// TerrainResult describes the outcome of [TerrainBrush.PaintRegion].
type TerrainResult struct {
	ChangedCount int
	// MismatchCount is the number of cells that need a transition which the set lacks. They keep their tiles.
	MismatchCount int
}

// terrainPlan is the tiles that a brush will write.
type terrainPlan struct {
	// covered is the cells that get a new random variant even if they keep their pattern.
	covered *tilemap.Region
	// uniform is the cells whose group is uniformGroup. It has no entry in groups, to save memory.
	uniform       *tilemap.Region
	uniformGroup  *patternGroup
	groups        map[tilemap.Point]*patternGroup
	mismatchCount int
}

// PaintRegion paints the cells of region in layer, whose tileset must be that of b.Index, and then calls
// [UpdateAutotiles]. The cost is proportional to the frame of region. After an error, layer is unchanged.
func (b TerrainBrush) PaintRegion(layer *tilemap.Layer, region *tilemap.Region) (_ TerrainResult, err error) {
	defer recoverAbort(&err)
	bounds := layer.Map().Bounds()
	region = tilemap.SelectRegion(region.Bounds().Intersect(bounds), region.Mask())
	if b.Terrain != tilemap.NoTerrain {
		if _, err := b.Index.FindIconTile(b.Terrain); err != nil {
			return TerrainResult{}, err
		}
	}
	if region.Len() == 0 {
		return TerrainResult{}, nil
	}
	if b.ReportWork == nil {
		b.ReportWork = func(int) { b.ReportProgress.reportOrAbort(0, 0) }
	}
	var plan terrainPlan
	if b.Index.set.Type == tilemap.BlobTerrain {
		plan = b.planBlob(layer, region)
	} else {
		plan = b.planWang(layer, region)
	}
	if err := b.assignTileIDs(plan); err != nil {
		return TerrainResult{}, err
	}
	positions := make([]tilemap.Point, 0, len(plan.groups))
	for position := range plan.groups {
		positions = append(positions, position)
	}
	planned := plan.uniform.Union(tilemap.RegionOf(positions...))
	changedCount := layer.PaintRegion(planned, func(position tilemap.Point) tilemap.ID {
		group, currentID := plan.uniformGroup, layer.At(position)
		if !plan.uniform.Has(position) {
			group = plan.groups[position]
		}
		switch {
		case !plan.covered.Has(position) && b.Index.FindPattern(currentID) == group.pattern:
			return currentID
		case len(group.tileIDs) == 0:
			return tilemap.Empty
		case len(group.tileIDs) == 1:
			return group.tileIDs[0]
		}
		return group.tileIDs[findWeightedIndex(group.cumulativeWeights, b.hashPosition(position).Hi)]
	})
	if changedCount > 0 {
		UpdateAutotiles(layer, planned)
	}
	return TerrainResult{ChangedCount: changedCount, MismatchCount: plan.mismatchCount}, nil
}

// assignTileIDs fills the tileIDs of the groups that plan uses.
func (b TerrainBrush) assignTileIDs(plan terrainPlan) error {
	isUsed := map[*patternGroup]bool{plan.uniformGroup: true}
	for _, group := range plan.groups {
		isUsed[group] = true
	}
	for _, group := range b.Index.groups {
		if !isUsed[group] {
			continue
		}
		for i, name := range group.tileNames {
			id, err := b.Index.tileset.FindID(name)
			if err != nil {
				return err
			}
			group.tileIDs[i] = id
		}
	}
	return nil
}

func (b TerrainBrush) hashPosition(position tilemap.Point) tilemap.Hash {
	return tilemap.Hash{Lo: b.Seed}.MixUint64(uint64(position.X)).MixUint64(uint64(position.Y))
}

// newUniformPattern returns the pattern that has b.Terrain in every slot.
func (b TerrainBrush) newUniformPattern() (uniform pattern) {
	for slot := range uniform {
		uniform[slot] = b.Terrain
	}
	return uniform.ClearUnusedSlots(b.Index.set.Type)
}
