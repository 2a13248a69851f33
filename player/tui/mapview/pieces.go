package mapview

import (
	"tilery/tilemap"
	"tilery/tilemap/render"
)

// pieceFinder tells which adjacent mobs form one piece: those that are variants of an
// auto-tile, and connect to each other.
type pieceFinder struct {
	grid        *render.Grid
	sidesByName map[string]tilemap.Sides // nil until its first use
}

// getJoinedSides returns the sides on which the mob at position connects to its neighbours.
func (f *pieceFinder) getJoinedSides(position tilemap.Point) tilemap.Sides {
	for _, entry := range f.grid.Stack(position) {
		if entry.Layer.Name() != tilemap.Mob {
			continue
		}
		if f.sidesByName == nil {
			f.sidesByName = indexVariantSides(entry.Layer.Map().Tileset())
		}
		return f.sidesByName[entry.Tile.Name]
	}
	return 0
}

// indexVariantSides returns, by name, the sides that each auto-tile variant in tileset joins.
// A variant for several sets of sides gets only the sides that are in all of them.
func indexVariantSides(tileset *tilemap.Tileset) map[string]tilemap.Sides {
	sidesByName := map[string]tilemap.Sides{}
	for _, tile := range tileset.All() {
		if tile.Auto == nil {
			continue
		}
		for sides, name := range tile.Auto.Tiles {
			if otherSides, isIndexed := sidesByName[name]; isIndexed {
				sides &= otherSides
			}
			sidesByName[name] = sides
		}
	}
	return sidesByName
}

// coversBorder reports whether the mob at position extends over a part of its cell's border.
// Each coordinate of part is -1, 0 or 1, so that 0,-1 is the top edge and 1,1 the bottom right corner.
func (f *pieceFinder) coversBorder(position, part tilemap.Point) bool {
	horizontal := [3]tilemap.Sides{1 << tilemap.Left, 0, 1 << tilemap.Right}[part.X+1]
	vertical := [3]tilemap.Sides{1 << tilemap.Up, 0, 1 << tilemap.Down}[part.Y+1]
	if f.getJoinedSides(position)&(horizontal|vertical) != horizontal|vertical {
		return false
	}
	// A corner is covered only if the diagonal cell is also in the piece.
	return f.getJoinedSides(position.Add(tilemap.Pt(part.X, 0)))&vertical == vertical
}
