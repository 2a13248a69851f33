package mapfile

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"tilery/internal/memorycap"
	"tilery/internal/yamldoc"
	"tilery/tilemap"
)

// layerSource is a layer as it was parsed. It is the layer's Origin.Source.
type layerSource struct {
	entry             yamldoc.Entry
	size              tilemap.Point
	legend            legend
	rows              *yamldoc.Node // or nil
	hasInnerSpaces    bool          // a row has a space before its last symbol
	hasTrailingSpaces bool          // a row is padded with spaces, and no row has a dot for an empty cell
	cells             []*cellSource
	cellsByPoint      map[tilemap.Point]*cellSource
	style             tilemap.LayerStyle
	foreign           any
}

// cellSource is a parsed item of a layer's cells. It is the Origin.Source of the cell's data.
type cellSource struct {
	entry      yamldoc.Entry
	ordinal    int // its index in the list, plus 1
	point      tilemap.Point
	hasTileKey bool
	tileName   string // "" if the tile comes from the rows
	data       *tilemap.Data
}

// getCellSource returns the item that data was parsed from, or nil. data may be nil.
func getCellSource(data *tilemap.Data) *cellSource {
	if data == nil {
		return nil
	}
	source, _ := data.Source.(*cellSource)
	return source
}

func isPassabilityLayer(layer *tilemap.Layer) bool { return layer == layer.Map().Overrides() }

func (d *decoder) readLayer(layer *tilemap.Layer, entry yamldoc.Entry) *layerSource {
	source := &layerSource{entry: entry, size: layer.Map().Size(), style: tilemap.DefaultLayerStyle()}
	layer.Origin = tilemap.Origin{Pos: entry.Pos(), Source: source}
	var record *yamldoc.Node
	if isPassabilityLayer(layer) {
		record = d.ReadRecord(entry, "rows")
		source.legend = newPassabilityLegend()
	} else {
		record = d.ReadRecord(entry, "legend", "rows", "cells", "opacity", "tint", "offset", "draw_order", "shares_z", "foreign")
		source.style = d.readLayerStyle(record)
		layer.SetStyle(source.style)
		source.legend = d.readLegend(record.Entry("legend"), layer.Tileset())
		source.foreign = record.Get("foreign").Value()
		layer.Foreign = source.foreign
	}
	source.rows = record.Get("rows")
	if source.rows != nil && d.Err == nil {
		d.checkRowCount(record.Entry("rows"), source.size.Y)
	}
	if source.rows != nil && d.Err == nil {
		d.readRows(layer, source)
	}
	if !isPassabilityLayer(layer) {
		source.cells = d.cellsByLayer[entry.Name()]
		if source.cells == nil {
			source.cells = d.readCells(record.Entry("cells"))
		}
		d.placeCells(layer, source)
	}
	return source
}

// checkRowCount checks that entry is a grid of height rows. Trailing blank lines count as rows only if needed.
func (d *decoder) checkRowCount(entry yamldoc.Entry, height int) {
	if !entry.Value.Is(yamldoc.Grid) && !entry.Value.IsQuoted() {
		d.ReportErrorf(entry.Pos(), "write `rows: |`, and each row on its own line below it; without the |, YAML joins the rows and drops those that start with #")
		return
	}
	lineCount, rowCount := 0, 0
	for y, line := range entry.Value.Rows() {
		lineCount++
		if trimRow(line) != "" {
			rowCount = y + 1
		}
	}
	if lineCount < height {
		if pos, found := entry.FindCommentAfterGrid(); found {
			d.ReportErrorf(pos, "%s (YAML reads it as a comment)", yamldoc.OutdentedRowMessage)
		}
		d.ReportErrorf(entry.Pos(), "size says %d rows, but this has %d; add rows, or change size", height, rowCount)
	} else if rowCount > height {
		d.ReportErrorf(entry.Value.RowPos(height, 0), "there are %d rows here, including blank lines, but size says %d; remove rows, or change size", rowCount, height)
	}
}

func (d *decoder) readRows(layer *tilemap.Layer, source *layerSource) {
	width, height := source.size.X, source.size.Y
	rowDecoder := source.legend.newRowDecoder(layer.Tileset())
	dots, areDotsEmpty := source.legend.makeEmptySymbol('.'), !source.legend.definesDots()
	var cells []tilemap.ID // allocated at the first non-blank row
	var firstShortRow struct{ y, cellCount, runeCount int }
	shortRowCount := 0
	hasEmptyDots, hasPadding := false, false
	for y, line := range source.rows.Rows() {
		if y == height {
			break
		}
		row, cellCount := trimRow(line), 0
		if row != "" {
			if cells == nil {
				const bytesPerCell = 4 // the layer, and as much again to work on it
				if err := memorycap.Check(bytesPerCell * int64(width*height)); err != nil {
					d.ReportErrorf(source.rows.Pos(), "%v", err)
					return
				}
				cells = make([]tilemap.ID, width*height)
			}
			var rest string
			cellCount, rest = rowDecoder.decodeRow(row, cells[y*width:][:width])
			if rest != "" {
				pos := source.rows.RowPos(y, utf8.RuneCountInString(row[:len(row)-len(rest)]))
				d.ReportErrorf(pos, "%s", describeRowError(layer, cellCount, takeClusters(rest, source.legend.symbolWidth)))
				return
			}
		}
		source.hasInnerSpaces = source.hasInnerSpaces || strings.IndexByte(row, ' ') >= 0
		hasEmptyDots = hasEmptyDots || areDotsEmpty && strings.Contains(row, dots)
		if cellCount < width {
			hasPadding = hasPadding || len(line) > len(row)
			if shortRowCount == 0 {
				firstShortRow.y, firstShortRow.cellCount, firstShortRow.runeCount = y, cellCount, utf8.RuneCountInString(row)
			}
			shortRowCount++
		}
	}
	source.hasTrailingSpaces = hasPadding && !hasEmptyDots
	if shortRowCount > 0 && !source.hasInnerSpaces && !source.hasTrailingSpaces {
		d.addWarningf(source.rows.RowPos(firstShortRow.y, firstShortRow.runeCount),
			"this row has %d of the map's %d cells, so the rest are empty (short rows in %s: %d); fill them in, or run `tilery fmt`",
			firstShortRow.cellCount, width, layer.Name(), shortRowCount)
	}
	if cells != nil {
		layer.LoadTiles(cells)
	}
}

// describeRowError explains why symbol, which follows cellCount cells in a row of layer, cannot be decoded.
func describeRowError(layer *tilemap.Layer, cellCount int, symbol string) string {
	switch width := layer.Map().Size().X; {
	case cellCount == width:
		return fmt.Sprintf("this row is longer than the %d cells that size gives; shorten it, or change size", width)
	case strings.Contains(symbol, "\t"):
		return "this row contains a tab; use spaces or dots for empty cells"
	case isPassabilityLayer(layer):
		return fmt.Sprintf("unknown symbol %q; in passability, x blocks, o opens, and a dot leaves it to the tiles", symbol)
	case strings.HasPrefix(symbol, "#"):
		return fmt.Sprintf("unknown symbol %q; add it to the legend of %s in quotes, as in %[1]q: wall, since an unquoted # starts a comment", symbol, layer.Name())
	}
	return fmt.Sprintf("unknown symbol %q; add it to the legend of %s, as in %[1]q: wall", symbol, layer.Name())
}

// trimRow removes trailing spaces and tabs. It is faster than strings.TrimRight.
func trimRow(line string) string {
	for line != "" && (line[len(line)-1] == ' ' || line[len(line)-1] == '\t') {
		line = line[:len(line)-1]
	}
	return line
}

// readCells returns the items of list, the cells of a layer. It needs no tileset.
func (d *decoder) readCells(list yamldoc.Entry) []*cellSource {
	items := d.ReadList(list)
	cells := make([]*cellSource, 0, len(items))
	for item, view := range yamldoc.IterateItems(items) {
		cell := d.readCellContent(item, view)
		cell.ordinal, cell.point = len(cells)+1, d.readPoint(d.RequireEntry(view, "at", "[0, 0]"), "[x, y]")
		cell.hasTileKey = view.Value.Get("tile") != nil
		if d.Err != nil {
			break
		}
		cells = append(cells, cell)
	}
	return cells
}

// placeCells writes source.cells to layer, over the tiles of its rows.
func (d *decoder) placeCells(layer *tilemap.Layer, source *layerSource) {
	source.cellsByPoint = make(map[tilemap.Point]*cellSource, len(source.cells))
	for _, cell := range source.cells {
		point, item := cell.point, cell.entry
		id, unknownTileErr := layer.At(point), error(nil)
		if cell.hasTileKey {
			id, unknownTileErr = layer.Tileset().FindID(cell.tileName)
		}
		switch duplicate := source.cellsByPoint[point]; {
		case !layer.Map().Contains(point):
			d.ReportErrorf(item.Value.Get("at").Pos(), "[%d, %d] is outside the map, which runs from [0, 0] to [%d, %d]",
				point.X, point.Y, source.size.X-1, source.size.Y-1)
		case duplicate != nil:
			d.ReportErrorf(item.Pos(), "[%d, %d] of %s is already defined on line %d; a cell of a layer has one tile",
				point.X, point.Y, layer.Name(), duplicate.entry.Pos().Line)
		case unknownTileErr != nil:
			d.checkTileName(item.Value.Entry("tile"), layer.Tileset())
		case id == tilemap.Empty:
			d.RequireEntry(item, "tile", "NAME")
		}
		if d.Err != nil {
			return
		}
		layer.SetCell(point, tilemap.Cell{Tile: id, Data: cell.data})
		source.cellsByPoint[point] = cell
	}
}

// readCellContent reads the tile and the data of item from view, which is item or its view from [yamldoc.IterateItems].
func (d *decoder) readCellContent(item, view yamldoc.Entry) *cellSource {
	record := d.ReadRecord(view, "at", "tile", "name", "props", "placement", "on_enter", "on_exit", "on_bump", "on_turn", "foreign")
	cell := &cellSource{entry: item, tileName: d.ReadString(record.Entry("tile"))}
	data := tilemap.Data{
		Name:      d.ReadString(record.Entry("name")),
		Props:     d.readProperties(record.Entry("props")),
		Scripts:   d.readScripts(record),
		Placement: d.readPlacement(record.Entry("placement")),
		Foreign:   record.Get("foreign").Value(),
		Pos:       view.Pos(),
		Source:    cell,
	}
	if hasContent(&data) {
		cell.data = new(data)
	}
	return cell
}

// hasContent reports whether data, which may be nil, has anything that a file stores.
func hasContent(data *tilemap.Data) bool {
	if data == nil {
		return false
	}
	for _, script := range data.Scripts {
		if script.Code != "" {
			return true
		}
	}
	return data.Name != "" || len(data.Props) > 0 || data.Placement != nil || data.Foreign != nil
}

// checkTileName reports an error unless entry is the name of a tile in tileset.
func (d *decoder) checkTileName(entry yamldoc.Entry, tileset *tilemap.Tileset) {
	tileName := d.ReadString(entry)
	if d.Err != nil {
		return
	}
	if _, err := tileset.FindID(tileName); err != nil {
		d.ReportErrorf(entry.Value.Pos(), "%v%s", err, d.unknownTileHint(tileName))
	}
}
