package player

import (
	"slices"

	"tilery/game"
	"tilery/tilemap"
)

// LegalCells is the cells on which at least one of the ruleset's actions is legal.
type LegalCells []*tilemap.Region

// Has reports whether cell is one of them.
func (cells LegalCells) Has(cell tilemap.Point) bool {
	return slices.ContainsFunc(cells, func(region *tilemap.Region) bool { return region.Has(cell) })
}

// selectLegalCells returns nil if some action is legal on every cell. It also
// returns nil after an error in the rules, which playing the action reports.
func selectLegalCells(g *game.Game) LegalCells {
	var cells LegalCells
	for index, action := range g.Spec().Actions {
		if !action.OnCell {
			continue
		}
		region, err := g.SelectActionCells(index)
		if err != nil || region == nil {
			return nil
		}
		cells = append(cells, region)
	}
	return cells
}
