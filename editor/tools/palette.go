package tools

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"tilery/editor/clipboard"
	"tilery/editor/document"
	"tilery/tilemap"
	"tilery/tilemap/gen"
)

const maxRecentTileCount = 12

// Palette holds the paint source: a pattern if one is set, otherwise a mix or a terrain
// if one is set, otherwise the current tile of the current layer.
type Palette struct {
	toolbox         *Toolbox
	tileNameByLayer map[string]string
	recentTileNames []string // newest first
	pattern         *clipboard.Clip
	mix             Mix
	terrain         terrainName
	terrainModes    map[tilemap.TerrainType]gen.TerrainMode
	terrainCache    terrainCache
	// mixSeed changes only after painting, so that a preview matches the edit.
	mixSeed uint64
	// isLayerPinned makes SelectTile keep the current layer.
	isLayerPinned bool
}

// Tiles returns the named tiles whose default layer is the current layer, or all named tiles if
// there are none. The cells of sheets are in the [SheetPicker].
func (p *Palette) Tiles() []*tilemap.Tile {
	layer := p.toolbox.doc.Layer()
	allTiles := slices.DeleteFunc(document.ListPaintableTiles(layer.Tileset()), func(tile *tilemap.Tile) bool {
		_, isSheetCell := layer.Tileset().FindSheetCell(tile.Name)
		return isSheetCell && tile.Auto == nil
	})
	layerTiles := slices.DeleteFunc(slices.Clone(allTiles), func(tile *tilemap.Tile) bool {
		return document.GetDefaultLayer(tile) != layer.Name()
	})
	if len(layerTiles) == 0 {
		return allTiles
	}
	return layerTiles
}

// RecentTiles returns the tiles that were last selected or painted, newest first.
func (p *Palette) RecentTiles() []*tilemap.Tile {
	var tiles []*tilemap.Tile
	for _, name := range p.recentTileNames {
		if tile := document.FindTile(p.toolbox.doc.Map().Tileset(), name); tile != nil {
			tiles = append(tiles, tile)
		}
	}
	return tiles
}

// CurrentTile returns the tile for the current layer, or nil if the tileset is empty.
func (p *Palette) CurrentTile() *tilemap.Tile {
	layer := p.toolbox.doc.Layer()
	if tile := document.FindTile(layer.Tileset(), p.tileNameByLayer[layer.Name()]); tile != nil {
		return tile
	}
	// On a map that is drawn with a sheet, an unrelated named tile is rarely the expected one.
	if len(layer.Tileset().Sheets()) > 0 && (layer.IsExtra() || layer.Name() == tilemap.Floor) {
		return document.FindTile(layer.Tileset(), cmp.Or(p.findRecentSheetCell(), tilemap.SheetCell{SheetName: layer.Tileset().Sheets()[0].Name}.String()))
	}
	tiles := p.Tiles()
	if len(tiles) == 0 {
		return nil
	}
	// A new map is covered with its first passable tile, so painting that would show nothing.
	solidIndex := slices.IndexFunc(tiles, func(tile *tilemap.Tile) bool { return tile.Solid })
	if layer.Name() == tilemap.Floor && solidIndex >= 0 {
		return tiles[solidIndex]
	}
	return tiles[0]
}

// findRecentSheetCell returns the name of the newest recent tile that is a cell of a sheet of the map, or "".
func (p *Palette) findRecentSheetCell() string {
	for _, name := range p.recentTileNames {
		if _, isSheetCell := p.toolbox.doc.Map().Tileset().FindSheetCell(name); isSheetCell {
			return name
		}
	}
	return ""
}

// DescribePaintSource returns a short name for what tools paint with.
func (p *Palette) DescribePaintSource() string {
	switch {
	case p.pattern != nil:
		return fmt.Sprintf("pattern %d×%d", p.pattern.Size().X, p.pattern.Size().Y)
	case p.mix.newSampler(p.toolbox.doc.Layer().Tileset(), p.mixSeed) != nil:
		return fmt.Sprintf("mix of %d", len(p.mix))
	case p.CurrentTerrain() != nil:
		return "terrain " + p.CurrentTerrain().Name
	case p.CurrentTile() == nil:
		return "no tile"
	}
	return p.CurrentTile().Name
}

// SetCurrentTile makes the tile called name the paint source of the current layer. If the
// current tool does not paint, it switches to the brush.
func (p *Palette) SetCurrentTile(name string) {
	p.tileNameByLayer[p.toolbox.doc.Layer().Name()] = name
	p.pattern, p.mix, p.terrain = nil, nil, terrainName{}
	p.UnpinLayer()
	p.toolbox.SheetPicker.RevealTile(name)
	if p.toolbox.tool.Info().Effect != Paints && p.toolbox.pending == nil {
		p.toolbox.SetTool(Brush{})
	}
}

// SelectTile makes the tile called name the paint source, and switches to its default layer.
// It keeps the current layer if that is pinned, if it is an extra layer and the tile is a floor tile,
// or if the tile is a sheet cell that names no layer. It cancels a paste, which would take the next click.
func (p *Palette) SelectTile(name string) error {
	doc := p.toolbox.doc
	if err := checkSheetIndex(doc.Map().Tileset(), name); err != nil {
		return err
	}
	tile := document.FindTile(doc.Layer().Tileset(), name)
	fitsCurrentLayer := tile != nil
	if !fitsCurrentLayer {
		p.UnpinLayer()
		tile = cmp.Or(document.FindTile(doc.Map().Tileset(), name), document.FindTile(doc.Map().Overrides().Tileset(), name))
	}
	if tile == nil {
		_, err := doc.Map().Tileset().FindID(name)
		return err
	}
	defaultLayer := document.GetDefaultLayer(tile)
	_, isSheetCell := doc.Layer().Tileset().FindSheetCell(name)
	keepsLayer := p.isLayerPinned || doc.Layer().IsExtra() && defaultLayer == tilemap.Floor || isSheetCell && tile.Layer == ""
	if !keepsLayer && doc.Map().LayerOrOverrides(defaultLayer) != nil {
		doc.SetLayer(defaultLayer)
	} else if !fitsCurrentLayer {
		doc.SetLayer(tilemap.Floor)
	}
	if _, isPasting := p.toolbox.pending.(*pasteOperation); isPasting {
		p.toolbox.CancelPending()
	}
	p.SetCurrentTile(name)
	p.addRecentTile(name)
	return nil
}

// checkSheetIndex returns an error if name is that of a cell past the end of a sheet of tileset.
func checkSheetIndex(tileset *tilemap.Tileset, name string) error {
	cell, isSheetCell := tileset.FindSheetCell(name)
	if !isSheetCell || !tileset.FindTile(name).IsImplicit {
		return nil
	}
	sheet := tileset.Sheet(cell.SheetName)
	if _, err := sheet.ReadGridSize(); err != nil {
		return nil //nolint:nilerr // without its image, the sheet's cells can still be painted
	}
	_, err := sheet.ReadCellBounds(cell.Index)
	return err
}

// transformPaintSource flips or rotates the pattern, the tiles of the mix, or the current tile.
func (p *Palette) transformPaintSource(transform clipboard.Transform) error {
	const advice = "select the cells to flip or rotate first"
	flipName, tile := clipboard.NewTileFlipper(p.toolbox.doc.Layer().Tileset(), transform.Flip()), p.CurrentTile()
	switch {
	case p.pattern != nil:
		p.pattern = p.pattern.ApplyTransform(transform)
	case p.mix != nil:
		p.mix = slices.Clone(p.mix)
		for i, entry := range p.mix {
			p.mix[i].TileName = flipName(entry.TileName)
		}
	case tile == nil || p.CurrentTerrain() != nil || len(p.toolbox.doc.Layer().Tileset().Sheets()) == 0 && flipName(tile.Name) == tile.Name:
		return errors.New(advice)
	case flipName(tile.Name) == tile.Name:
		return fmt.Errorf("%s has no flipped form; choose a cell of a sheet, or %s", tile.Name, advice)
	default:
		p.SetCurrentTile(flipName(tile.Name))
	}
	return nil
}

// SelectTileOnLayer is [Palette.SelectTile] with the current layer pinned.
func (p *Palette) SelectTileOnLayer(name string) error {
	p.PinLayer()
	return p.SelectTile(name)
}

// SelectTileAndLayer is [Palette.SelectTile] with the current layer unpinned.
func (p *Palette) SelectTileAndLayer(name string) error {
	p.UnpinLayer()
	return p.SelectTile(name)
}

// CycleTile selects the tile that is offset entries after the current tile, wrapping around.
// For a cell of a sheet, the entries are the cells of that sheet.
func (p *Palette) CycleTile(offset int) {
	tiles, tileset := p.Tiles(), p.toolbox.doc.Layer().Tileset()
	if current := p.CurrentTile(); current != nil && !slices.Contains(tiles, current) {
		if cell, isSheetCell := tileset.FindSheetCell(current.Name); isSheetCell {
			gridSize, _ := tileset.Sheet(cell.SheetName).ReadGridSize() // zero if the image cannot be read
			cellCount := max(gridSize.X*gridSize.Y, 1)
			cell.Index = (cell.Index + offset + cellCount) % cellCount
			p.SetCurrentTile(cell.String())
			return
		}
	}
	if len(tiles) == 0 {
		return
	}
	index := slices.Index(tiles, p.CurrentTile()) + offset
	p.SetCurrentTile(tiles[(index+2*len(tiles))%len(tiles)].Name)
}

// SetLayer makes layer the current layer. Changing the layer clears the pattern and the mix.
func (p *Palette) SetLayer(layer *tilemap.Layer) {
	if layer != p.toolbox.doc.Layer() {
		p.pattern, p.mix = nil, nil
	}
	p.toolbox.doc.SetLayer(layer.Name())
	if p.toolbox.pending == nil { // the picker keeps showing the cells of a stamp
		p.toolbox.SheetPicker.RevealTile(p.tileNameByLayer[layer.Name()])
	}
}

// PinLayer makes the next [Palette.SelectTile] keep the current layer.
func (p *Palette) PinLayer() { p.isLayerPinned = true }

// UnpinLayer cancels [Palette.PinLayer].
func (p *Palette) UnpinLayer() { p.isLayerPinned = false }

// NoteLayerRenamed gives the layer newName the current tile of the layer oldName.
func (p *Palette) NoteLayerRenamed(oldName, newName string) {
	p.tileNameByLayer[newName] = p.tileNameByLayer[oldName]
}

// Mix returns the mix that is set, or nil.
func (p *Palette) Mix() Mix { return p.mix }

// SetMix makes mix the paint source. Its tiles must be valid for the current layer.
func (p *Palette) SetMix(mix Mix) error {
	layer := p.toolbox.doc.Layer()
	for _, entry := range mix {
		if _, err := document.ResolveTileName(layer.Tileset(), entry.TileName); err != nil {
			return err
		}
	}
	if mix.newSampler(layer.Tileset(), p.mixSeed) == nil {
		return errors.New("name some tiles, each with its weight, as in: grass 8 meadow 2")
	}
	p.SetCurrentTile(p.tileNameByLayer[layer.Name()])
	p.mix = mix
	return nil
}

// pickTile makes the tile at position the current tile and its layer the current layer, and
// returns the tile's name. For a variant of an auto tile it picks the auto tile.
func (p *Palette) pickTile(position tilemap.Point) (string, error) {
	doc := p.toolbox.doc
	layer := findLayerToPick(doc, position)
	if overrides := doc.Map().Overrides(); doc.Layer() == overrides && overrides.At(position) != tilemap.Empty {
		layer = overrides
	}
	if layer == nil {
		return "", errors.New("there is no tile here to pick")
	}
	if name := p.pickTerrain(layer, position); name != "" {
		return "terrain " + name, nil
	}
	id := layer.At(position)
	baseID := cmp.Or(document.FindAutotileBases(layer.Tileset())[id], id)
	name := layer.Tileset().Tile(baseID).Name
	doc.SetLayer(layer.Name())
	p.SetCurrentTile(name)
	p.addRecentTile(name)
	return name, nil
}

// findLayerToPick is [document.Document.TargetLayerAt], except that an invisible tile of another layer,
// such as an imported collision shape, does not cover the visible tiles below it.
func findLayerToPick(doc *document.Document, position tilemap.Point) *tilemap.Layer {
	target := doc.TargetLayerAt(position)
	if target == doc.Layer() {
		return target
	}
	for _, layer := range slices.Backward(doc.Map().Layers()) {
		tile := layer.Tile(position)
		if tile == nil || doc.IsHidden(layer) || layer.Style().Opacity == 0 {
			continue
		}
		if tile.Sprite.HasArt() || tile.BG != "" || strings.TrimSpace(tile.Glyph) != "" {
			return layer
		}
	}
	return target
}

// notePaintUsed is called after each edit that used the paint source.
func (p *Palette) notePaintUsed() {
	p.mixSeed++
	if tile := p.CurrentTile(); tile != nil {
		p.addRecentTile(tile.Name)
	}
}

func (p *Palette) addRecentTile(name string) {
	if doc := p.toolbox.doc; doc.Layer() == doc.Map().Overrides() {
		return
	}
	names := slices.DeleteFunc(p.recentTileNames, func(other string) bool { return other == name })
	names = slices.Insert(names, 0, name)
	p.recentTileNames = names[:min(len(names), maxRecentTileCount)]
}
