package tui

import "image"

// MultiplyPoints multiplies a and b, coordinate by coordinate.
func MultiplyPoints(a, b image.Point) image.Point { return image.Pt(a.X*b.X, a.Y*b.Y) }

// ScaleRectangle returns the pixels of cells, in a grid whose cells have cellSize pixels.
func ScaleRectangle(cells image.Rectangle, cellSize image.Point) image.Rectangle {
	return image.Rectangle{Min: MultiplyPoints(cells.Min, cellSize), Max: MultiplyPoints(cells.Max, cellSize)}
}

// FindGridCell returns the cell that contains pixel, which may be negative, in a grid whose
// cells have cellSize pixels.
func FindGridCell(pixel, cellSize image.Point) image.Point {
	return image.Pt(divideFloor(pixel.X, cellSize.X), divideFloor(pixel.Y, cellSize.Y))
}

// FindGridCells returns the cells that contain at least one of pixels.
func FindGridCells(pixels image.Rectangle, cellSize image.Point) image.Rectangle {
	if pixels.Empty() {
		return image.Rectangle{}
	}
	one := image.Pt(1, 1)
	return image.Rectangle{Min: FindGridCell(pixels.Min, cellSize), Max: FindGridCell(pixels.Max.Sub(one), cellSize).Add(one)}
}

// divideFloor divides by a positive divisor, and rounds toward negative infinity.
func divideFloor(dividend, divisor int) int {
	if dividend < 0 {
		return (dividend - divisor + 1) / divisor
	}
	return dividend / divisor
}
