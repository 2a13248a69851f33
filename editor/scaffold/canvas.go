package scaffold

import (
	"cmp"
	"strings"

	"tilery/tilemap"
)

// canvas is a map that a template paints. Each tile goes on its default layer.
type canvas struct{ *tilemap.Map }

// lookUpTile returns the ID and the default layer of a tile. It panics if the tileset lacks
// tileName, because templates and their tilesets are both built in.
func (c canvas) lookUpTile(tileName string) (tilemap.ID, *tilemap.Layer) {
	id, err := c.Tileset().FindID(tileName)
	if err != nil {
		panic(err)
	}
	return id, c.Layer(cmp.Or(c.Tileset().Tile(id).Layer, tilemap.Floor))
}

func (c canvas) fillRect(area tilemap.Rect, tileName string) {
	id, layer := c.lookUpTile(tileName)
	layer.FillRegion(tilemap.SelectRegion(area, tilemap.AllCells), id)
}

func (c canvas) putTile(position tilemap.Point, tileName string, data *tilemap.Data) {
	id, layer := c.lookUpTile(tileName)
	layer.SetCell(position, tilemap.Cell{Tile: id, Data: data})
}

// paintRoom fills the map with floor, inside a wall if it is large enough for one.
// It returns the corners of the floor.
func (c canvas) paintRoom() (topLeft, bottomRight tilemap.Point) {
	const minWalledWidth, minWalledHeight = 6, 3
	interior := c.Bounds()
	if interior.Dx() >= minWalledWidth && interior.Dy() >= minWalledHeight {
		c.fillRect(interior, "wall")
		interior = interior.Inset(1)
	}
	c.fillRect(interior, "floor")
	return interior.Min, interior.Max.Sub(tilemap.Pt(1, 1))
}

// setParam makes name the map's only param.
func (c canvas) setParam(name string, value int) {
	info := c.Info()
	info.Params = map[string]any{name: float64(value)}
	c.SetInfo(info)
}

// formatRoute returns the moves from start to end, which must not be left of or above start.
func formatRoute(start, end tilemap.Point) string {
	return strings.Repeat("right ", end.X-start.X) + strings.Repeat("down ", end.Y-start.Y)
}
