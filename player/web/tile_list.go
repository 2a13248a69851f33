package web

import (
	"cmp"
	"slices"

	"tilery/game"
	"tilery/tilemap"
	"tilery/tilemap/render"
)

// tileList builds [Board.Tiles] and [Board.Glides] from a grid.
type tileList struct {
	grid  *render.Grid
	atlas *atlas
	// sources has the cell from which each gliding tile comes.
	sources map[layerCell]tilemap.Point
	// placedTiles wait to be sorted.
	placedTiles []placedTile

	tiles  []int32
	glides []Glide
}

type layerCell struct {
	layerName string
	cell      tilemap.Point
}

// placedTile is a tile that has a [tilemap.Placement].
type placedTile struct {
	layerCell
	artIndex int32
	z        int
	bottom   float64 // in the pixels of the map's art
}

func (l *tileList) setMovements(movements []game.Movement) {
	l.sources = make(map[layerCell]tilemap.Point, len(movements))
	for _, movement := range movements {
		l.sources[layerCell{movement.Layer, movement.To}] = movement.From
	}
}

func (l *tileList) addLayers() {
	for _, layer := range l.grid.Scene().Layers {
		if !layer.Style().SharesZ {
			l.flushPlacedTiles()
		}
		if layer.Style().Opacity > 0 {
			l.addLayer(layer)
		}
	}
	l.flushPlacedTiles()
}

func (l *tileList) addLayer(layer *tilemap.Layer) {
	window := l.grid.Window()
	// Most cells have the same tiles as the previous one.
	var previousStack []render.StackEntry
	var artIndex int32
	for cell := range render.IterateInDrawOrder(window, layer.Style().DrawOrder) {
		stack := l.grid.Stack(cell)
		depth := findDepth(stack, layer)
		if depth < 0 {
			continue
		}
		if !slices.Equal(stack, previousStack) {
			artIndex = l.atlas.getEntryArt(stack, depth)
			previousStack = stack
		}
		l.addEntry(&stack[depth], cell, artIndex)
	}
	for cell := range layer.AllPlacements() {
		if cell.In(window) {
			continue
		}
		stack := l.grid.Scene().AppendStack(nil, cell)
		if depth := findDepth(stack, layer); depth >= 0 && stack[depth].Placement != nil {
			l.addEntry(&stack[depth], cell, l.atlas.getEntryArt(stack, depth))
		}
	}
}

// findDepth returns the index of the entry of layer in stack, or -1.
func findDepth(stack []render.StackEntry, layer *tilemap.Layer) int {
	for depth := range stack {
		if stack[depth].Layer == layer {
			return depth
		}
	}
	return -1
}

func (l *tileList) addEntry(entry *render.StackEntry, cell tilemap.Point, artIndex int32) {
	location := layerCell{entry.Layer.Name(), cell}
	switch placement := entry.Placement; {
	case artIndex == noArt:
	case placement == nil:
		l.addTile(location, artIndex)
	case !placement.IsHidden:
		bottom := float64(cell.Y*entry.Layer.Tileset().CellSize().Y) + placement.Y
		l.placedTiles = append(l.placedTiles, placedTile{location, artIndex, placement.Z, bottom})
	}
}

func (l *tileList) addTile(location layerCell, artIndex int32) {
	if source, isGliding := l.sources[location]; isGliding {
		l.glides = append(l.glides, Glide{len(l.tiles) / valuesPerTile, source})
	}
	l.tiles = append(l.tiles, artIndex, int32(location.cell.X), int32(location.cell.Y))
}

// flushPlacedTiles adds the waiting tiles, in the order of [tilemap.Placement.Z].
func (l *tileList) flushPlacedTiles() {
	slices.SortStableFunc(l.placedTiles, func(a, b placedTile) int {
		return cmp.Or(cmp.Compare(a.z, b.z), cmp.Compare(a.bottom, b.bottom), tilemap.CompareRowOrder(a.cell, b.cell))
	})
	for _, tile := range l.placedTiles {
		l.addTile(tile.layerCell, tile.artIndex)
	}
	l.placedTiles = l.placedTiles[:0]
}
