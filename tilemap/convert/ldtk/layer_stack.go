package ldtk

import (
	"tilery/tilemap"
	"tilery/tilemap/convert/exchange"
)

// layerStack distributes the tiles of one LDtk layer over layers of the map. A cell of those
// holds one tile, and a layer has one opacity, whereas LDtk stacks tiles, each with its own alpha.
type layerStack struct {
	li                 *levelImporter
	layers             []stackedLayer // bottom first
	style              tilemap.LayerStyle
	reservedLayerCount int
	// tops has, for each cell, the index of the highest layer with a piece that overlaps it.
	tops        map[tilemap.Point]int
	placedCount int // of the pieces that are not on the grid
}

type stackedLayer struct {
	*exchange.LayerBuilder
	alpha float64
}

func newLayerStack(li *levelImporter, bottom *exchange.LayerBuilder, reservedLayerCount int) *layerStack {
	return &layerStack{
		li:                 li,
		layers:             []stackedLayer{{bottom, 1}},
		style:              bottom.Style,
		reservedLayerCount: reservedLayerCount,
		tops:               map[tilemap.Point]int{},
	}
}

// addPiece puts piece, which overlaps cells, in front of all earlier pieces.
func (s *layerStack) addPiece(piece tilePiece, cells tilemap.Rect) {
	cellSize, bounds := s.li.cellSize, piece.bounds
	// The anchor is the cell that contains the centre of the piece's bottom left square.
	halfSide := min(bounds.Dx(), bounds.Dy(), cellSize) / 2
	anchor := tilemap.ClampPoint(tilemap.Pt(bounds.Min.X+halfSide, bounds.Max.Y-1-halfSide).Div(cellSize), s.li.level.size)
	isOnGrid := bounds.Min == anchor.Mul(cellSize) && bounds.Size() == tilemap.Pt(cellSize, cellSize)

	firstIndex := 0
	for cell := range tilemap.IteratePoints(cells) {
		if topIndex, isCovered := s.tops[cell]; isCovered && isOnGrid {
			firstIndex = max(firstIndex, topIndex+1)
		} else {
			firstIndex = max(firstIndex, topIndex) // placed art is drawn after the rest of its layer
		}
	}
	index := s.findLayer(firstIndex, anchor, piece.alpha)
	for cell := range tilemap.IteratePoints(cells) {
		s.tops[cell] = index
	}
	layer := s.layers[index]
	layer.Set(anchor, piece.id)
	if !isOnGrid {
		rect := pixelRect{float64(bounds.Min.X), float64(bounds.Min.Y), float64(bounds.Dx()), float64(bounds.Dy())}
		placement := s.li.newPlacement(anchor, rect, bounds.Size())
		s.placedCount++
		placement.Z = min(s.placedCount, tilemap.MaxPlacementValue)
		layer.SetData(anchor, &tilemap.Data{Placement: placement})
	} else if layer.Data(anchor) != nil {
		layer.SetData(anchor, nil)
	}
}

// findLayer returns the index, from firstIndex, of a layer that has alpha and is empty at anchor.
// It adds one if necessary. If the map has no room for that, it returns the top layer.
func (s *layerStack) findLayer(firstIndex int, anchor tilemap.Point, alpha float64) int {
	for index := firstIndex; index < len(s.layers); index++ {
		if s.layers[index].alpha == alpha && s.layers[index].At(anchor) == tilemap.Empty {
			return index
		}
	}
	bottom := s.layers[0]
	if s.li.builder.CountLayers()+s.reservedLayerCount >= tilemap.MaxLayers {
		s.li.job.Warnf("a map can have at most %d layers, so some covered tiles of %.40q are omitted", tilemap.MaxLayers, bottom.Name)
		return len(s.layers) - 1
	}
	added := s.li.builder.AddLayer(bottom.Name)
	added.Style = s.style
	added.Style.Opacity *= alpha
	s.layers = append(s.layers, stackedLayer{added, alpha})
	return len(s.layers) - 1
}
