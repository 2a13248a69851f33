package tilemap

import (
	"errors"
	"fmt"
	"image"
	"strconv"
	"strings"
)

// ImageSource provides the pixels of an image file. It is safe for concurrent use.
type ImageSource interface {
	// ReadSize returns the width and the height, without decoding the pixels.
	ReadSize() (Point, error)
	// LoadImage returns the decoded image, which the caller must not modify.
	LoadImage() (*image.NRGBA, error)
}

// Sheet is an image that is divided into a grid of cells. Each cell is a tile, named by
// [SheetCell.String], without a definition of its own. A sheet in a [Tileset] must not be modified.
type Sheet struct {
	Name string
	// ImagePath is the image's path as written, relative to the file that defines the sheet.
	ImagePath string
	Image     ImageSource // set by the reader of that file
	// Area restricts the sheet to a part of the image. The zero value selects all of it.
	Area Rect
	// TileSize is the size of a cell in pixels. The zero value makes the whole sheet one cell.
	TileSize Point
	// Margin is the distance of the first cell from the top and the left edge, and Spacing
	// the distance between cells, in pixels.
	Margin, Spacing int
	Offset          Point // moves the art of every cell when it is drawn, in pixels
	Transparent     Color // a colour of the image that is drawn as transparent
	// MapCellSize is the size of the map cell that the art was drawn for, in pixels.
	// The zero value means [Tileset.CellSize].
	MapCellSize Point
	Foreign     any   // data that is kept for export to the original format
	Err         error // set if the definition is malformed; the cells then have no art
	Origin
}

// ReadGridSize returns the number of columns and rows. It reads only the image's header.
func (s *Sheet) ReadGridSize() (Point, error) {
	area, err := s.readArea()
	if err != nil {
		return Point{}, err
	}
	return s.computeGridSize(area), nil
}

// computeGridSize returns the number of columns and rows that fit in area.
func (s *Sheet) computeGridSize(area Rect) Point {
	if s.TileSize == (Point{}) {
		return Pt(1, 1)
	}
	countCells := func(length, cellLength int) int {
		return max((length-s.Margin+s.Spacing)/(cellLength+s.Spacing), 0)
	}
	return Pt(countCells(area.Dx(), s.TileSize.X), countCells(area.Dy(), s.TileSize.Y))
}

// readArea returns the part of the image that the sheet covers.
func (s *Sheet) readArea() (Rect, error) {
	if s.Err != nil {
		return Rect{}, s.Err
	}
	if s.Image == nil {
		return Rect{}, errors.New("the image is not loaded")
	}
	size, err := s.Image.ReadSize()
	switch {
	case err != nil:
		return Rect{}, err
	case s.Area.Empty():
		return Rect{Max: size}, nil
	case !s.Area.In(Rect{Max: size}):
		return Rect{}, fmt.Errorf("the area extends outside the image, which is %d by %d pixels", size.X, size.Y)
	}
	return s.Area, nil
}

// ReadCellBounds returns the pixels of the image that belong to the cell with that index.
func (s *Sheet) ReadCellBounds(index int) (Rect, error) {
	area, err := s.readArea()
	if err != nil {
		return Rect{}, err
	}
	gridSize := s.computeGridSize(area)
	if cellCount := gridSize.X * gridSize.Y; index >= cellCount {
		return Rect{}, fmt.Errorf("the sheet %q has %d cells, counted from 0, so it has no cell %d", s.Name, cellCount, index)
	}
	if s.TileSize == (Point{}) {
		return area, nil
	}
	column, row := index%gridSize.X, index/gridSize.X
	corner := area.Min.Add(Pt(s.Margin+column*(s.TileSize.X+s.Spacing), s.Margin+row*(s.TileSize.Y+s.Spacing)))
	return Rect{Min: corner, Max: corner.Add(s.TileSize)}, nil
}

// loadCell returns a new image of the cell with that index, with its top left corner at 0,0.
func (s *Sheet) loadCell(index int) (*image.NRGBA, error) {
	bounds, err := s.ReadCellBounds(index)
	if err != nil {
		return nil, err
	}
	source, err := s.Image.LoadImage()
	if err != nil {
		return nil, err
	}
	if !bounds.In(source.Rect) {
		return nil, errors.New("the image changed while it was being read")
	}
	cell := image.NewNRGBA(Rect{Max: bounds.Size()})
	for y := range bounds.Dy() {
		copy(cell.Pix[y*cell.Stride:][:cell.Stride], source.Pix[source.PixOffset(bounds.Min.X, bounds.Min.Y+y):])
	}
	key, hasKey := s.Transparent.RGB()
	for i := 0; hasKey && i < len(cell.Pix); i += 4 {
		if pixel := cell.Pix[i : i+4]; [4]uint8(pixel) == [4]uint8{key.R, key.G, key.B, 255} {
			clear(pixel)
		}
	}
	return cell, nil
}

// SheetCell identifies a cell of a sheet, in an orientation.
type SheetCell struct {
	SheetName string
	Index     int // counted from 0, in row order
	Flip      Flip
}

// String returns the name of the cell's tile, such as "town_37" or "town_37_hv".
func (c SheetCell) String() string {
	return c.SheetName + "_" + strconv.Itoa(c.Index) + c.Flip.Suffix()
}

// ParseSheetCell is the inverse of [SheetCell.String]. It does not check that the sheet exists.
func ParseSheetCell(name string) (SheetCell, bool) {
	baseName, flip := CutFlipSuffix(name)
	separator := strings.LastIndexByte(baseName, '_')
	index, err := strconv.ParseUint(baseName[separator+1:], 10, 31)
	if separator < 1 || err != nil {
		return SheetCell{}, false
	}
	cell := SheetCell{baseName[:separator], int(index), flip}
	return cell, cell.String() == name // rejects leading zeros
}
