package tools

import (
	"errors"
	"slices"

	"tilery/editor/document"
	"tilery/tilemap"
	"tilery/tilemap/gen"
)

// terrainPreviewMargin is the distance outside the window from which painted terrain is
// taken to affect the visible tiles, in cells. It bounds the cost of a preview.
const terrainPreviewMargin = 96

// TerrainChoice is a terrain that the palette offers.
type TerrainChoice struct {
	tilemap.TerrainRef
	// Name is the shortest name that [Palette.SelectTerrain] accepts.
	Name string
	// Swatch has Name, and the appearance of a typical tile of the terrain. It is in no tileset.
	Swatch *tilemap.Tile
	icon   *tilemap.Tile     // that typical tile; nil if err is set
	index  *gen.TerrainIndex // nil if err is set
	err    error             // why the terrain cannot be painted
}

// terrainCache holds the terrains of one tileset.
type terrainCache struct {
	tileset *tilemap.Tileset
	// gridSizes has the size of each sheet of tileset. It determines the tiles of a layout,
	// and changes when an image is reloaded.
	gridSizes []tilemap.Point
	choices   []TerrainChoice
}

// Terrains returns the terrains of the current map. The caller must not modify them.
func (p *Palette) Terrains() []TerrainChoice {
	tileset := p.toolbox.doc.Map().Tileset()
	var gridSizes []tilemap.Point
	if len(tileset.TerrainSets()) > 0 {
		for _, sheet := range tileset.Sheets() {
			gridSize, _ := sheet.ReadGridSize()
			gridSizes = append(gridSizes, gridSize)
		}
	}
	if cache := p.terrainCache; cache.tileset != tileset || !slices.Equal(cache.gridSizes, gridSizes) {
		p.terrainCache = terrainCache{tileset, gridSizes, listTerrainChoices(tileset)}
	}
	return p.terrainCache.choices
}

func listTerrainChoices(tileset *tilemap.Tileset) (choices []TerrainChoice) {
	var index *gen.TerrainIndex
	var err error
	terrains, names := tileset.ListTerrains()
	for i, terrain := range terrains {
		if i == 0 || terrain.Set != terrains[i-1].Set {
			index, err = gen.NewTerrainIndex(tileset, terrain.Set)
		}
		choice := TerrainChoice{TerrainRef: terrain, Name: names[i], Swatch: &tilemap.Tile{Glyph: "?"}, index: index, err: err}
		if err == nil {
			choice.icon, choice.err = index.FindIconTile(terrain.ID)
		}
		if choice.icon != nil {
			*choice.Swatch = *choice.icon
		}
		choice.Swatch.Name = choice.Name
		choices = append(choices, choice)
	}
	return choices
}

// CurrentTerrain returns the terrain that is the paint source, or nil.
func (p *Palette) CurrentTerrain() *TerrainChoice {
	if doc := p.toolbox.doc; p.terrain.setName == "" || doc.Layer() == doc.Map().Overrides() {
		return nil
	}
	choices := p.Terrains()
	for i, choice := range choices {
		if p.terrain == (terrainName{choice.Set.Name, choice.Terrain().Name}) && choice.err == nil {
			return &choices[i]
		}
	}
	return nil
}

// terrainName identifies a terrain in any tileset. The zero value is no terrain.
type terrainName struct{ setName, terrainName string }

// SelectTerrain makes the terrain called name the paint source. It keeps the current layer,
// unless that is the passability layer or the terrain's tiles name another.
func (p *Palette) SelectTerrain(name string) error {
	terrain, err := p.toolbox.doc.Map().Tileset().FindTerrain(name)
	if err != nil {
		return err
	}
	choices := p.Terrains()
	choice := choices[slices.IndexFunc(choices, func(choice TerrainChoice) bool { return choice.TerrainRef == terrain })]
	if choice.err != nil {
		return choice.err
	}
	if choice.icon.Layer == "" {
		p.PinLayer()
	}
	if err := p.SelectTile(choice.icon.Name); err != nil {
		return err
	}
	p.terrain = terrainName{terrain.Set.Name, terrain.Terrain().Name}
	return nil
}

// TerrainMode returns the mode in which tools paint the current terrain. It returns the
// default mode if there is no current terrain, or if its set is a blob set, which has no modes.
func (p *Palette) TerrainMode() gen.TerrainMode {
	terrain := p.CurrentTerrain()
	if terrain == nil || terrain.Set.Type == tilemap.BlobTerrain {
		return gen.DefaultTerrainMode
	}
	return p.terrainModes[terrain.Set.Type].ResolveDefault(terrain.Set.Type)
}

// SetTerrainMode sets the mode for all sets that have the type of the current terrain's.
func (p *Palette) SetTerrainMode(mode gen.TerrainMode) error {
	if p.TerrainMode() == gen.DefaultTerrainMode {
		return errors.New("first choose a terrain of a corner, edge or mixed set with :terrain")
	}
	if p.terrainModes == nil {
		p.terrainModes = map[tilemap.TerrainType]gen.TerrainMode{}
	}
	p.terrainModes[p.CurrentTerrain().Set.Type] = mode
	return nil
}

// pickTerrain selects the main terrain of the cell at position in layer, and returns its name.
// It returns "" unless a terrain is the paint source and the cell's tile is in a terrain set.
func (p *Palette) pickTerrain(layer *tilemap.Layer, position tilemap.Point) string {
	if p.CurrentTerrain() == nil {
		return ""
	}
	for _, choice := range p.Terrains() {
		if choice.err == nil && choice.index.FindMainTerrain(layer.At(position)) == choice.ID {
			p.toolbox.doc.SetLayer(layer.Name())
			p.PinLayer()
			if p.SelectTerrain(choice.Name) == nil {
				return choice.Name
			}
		}
	}
	return ""
}

// paintTerrain paints region in the current layer with the terrain id of the set of choice.
// NoTerrain erases. Like auto-tiles, transitions may extend beyond the selection.
func (t *Target) paintTerrain(region *tilemap.Region, choice *TerrainChoice, id tilemap.TerrainID) error {
	layer, palette := t.doc.Layer(), t.toolbox.Palette
	if err := t.doc.CheckEditable(layer); err != nil {
		return err
	}
	brush := gen.TerrainBrush{Index: choice.index, Terrain: id, Mode: palette.TerrainMode(), Seed: palette.mixSeed, ReportProgress: t.doc.ReportEditProgress}
	result, err := brush.PaintRegion(layer, t.clipToSelection(region))
	t.result.TerrainMismatchCount += result.MismatchCount
	return err
}

// matchSimilarTiles returns the tiles that a flood fill treats as equal to the tile id of layer: the
// variants of an auto-tile or, while a terrain is the paint source, the tiles with the same terrains.
func (p *Palette) matchSimilarTiles(layer *tilemap.Layer, id tilemap.ID) tilemap.Match {
	if terrain := p.CurrentTerrain(); terrain != nil {
		if match := terrain.index.MatchEquivalentTiles(id); match != nil {
			return match
		}
	}
	return document.MatchAutotileVariants(layer.Tileset(), id)
}

// extendForTerrain returns the cells that a preview of window must paint.
func (t *Toolbox) extendForTerrain(window tilemap.Rect) tilemap.Rect {
	if t.Palette.CurrentTerrain() == nil {
		return window
	}
	return window.Inset(-terrainPreviewMargin).Intersect(t.doc.Map().Bounds())
}
