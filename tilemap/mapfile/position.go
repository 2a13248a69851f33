package mapfile

import (
	"cmp"
	"slices"
	"strconv"
	"unicode/utf8"

	"tilery/internal/yamldoc"
	"tilery/tilemap"
)

// Pos returns the position, when the file was parsed, of the value at the path keys, or else of
// its nearest ancestor. The keys of a list are "0", "1" and so on. If the map inherits
// "rules" or "tileset" from its pack, the position is in pack.yaml.
func (f *File) Pos(keys ...string) tilemap.SourcePos {
	pos := findPos(f.source.doc, f.Pack.DisplayPath(f.Path), keys)
	isInheritable := len(keys) == 1 && (keys[0] == "rules" || keys[0] == "tileset")
	if pos.Line == 0 && isInheritable {
		nearestPack, _ := f.Pack.findNearestPack(f.Path)
		if inherited := nearestPack.Pos(keys...); inherited.Line > 0 {
			return inherited
		}
	}
	return pos
}

// Pos is [File.Pos] for pack.yaml.
func (p *Pack) Pos(keys ...string) tilemap.SourcePos {
	return findPos(p.doc, p.DisplayPath(ManifestName), keys)
}

func findPos(doc *yamldoc.Doc, displayPath string, keys []string) tilemap.SourcePos {
	if doc == nil {
		return tilemap.SourcePos{File: displayPath}
	}
	var pos tilemap.SourcePos
	node := doc.Root
	for _, key := range keys {
		entry := node.Entry(key)
		index, err := strconv.Atoi(key)
		if err == nil && node.Is(yamldoc.List) && index >= 0 && index < len(node.Entries()) {
			entry = node.Entries()[index]
		}
		node = entry.Value
		if node == nil {
			break
		}
		pos = node.Pos()
		if pos.Line != entry.Pos().Line {
			pos = entry.Pos()
		}
	}
	pos.File = displayPath
	return pos
}

// CellPos returns the position, when the file was parsed, of the cell at point:
// its item in the cells of layer, or else its symbol in the rows.
func (f *File) CellPos(layer *tilemap.Layer, point tilemap.Point) tilemap.SourcePos {
	source := f.source.findLayer(layer)
	if source == nil {
		return f.Pos("layers")
	}
	pos := source.entry.Pos()
	if cell := cmp.Or(getCellSource(layer.Data(point)), source.cellsByPoint[point]); cell != nil {
		pos = cell.entry.Pos()
	} else if source.rows != nil && point.In(tilemap.Rect{Max: source.size}) {
		pos = source.rows.RowPos(point.Y, source.countRunesBefore(point))
	}
	pos.File = f.Pack.DisplayPath(f.Path)
	return pos
}

// LegendPos returns the position, when the file was parsed, of the entry for tileName in
// the legend of layer, and whether there was one.
func (f *File) LegendPos(layer *tilemap.Layer, tileName string) (tilemap.SourcePos, bool) {
	if source := f.source.findLayer(layer); source != nil {
		for _, symbol := range source.legend.symbols {
			if symbol.tileName == tileName {
				pos := symbol.entry.Value.Pos()
				pos.File = f.Pack.DisplayPath(f.Path)
				return pos, true
			}
		}
	}
	return tilemap.SourcePos{}, false
}

// countRunesBefore returns the number of runes to the left of point in its row.
func (s *layerSource) countRunesBefore(point tilemap.Point) int {
	clusterCount := point.X * s.legend.symbolWidth
	hasMultiRuneCluster := func(symbol legendSymbol) bool { return utf8.RuneCountInString(symbol.text) > s.legend.symbolWidth }
	if slices.ContainsFunc(s.legend.symbols, hasMultiRuneCluster) {
		for y, row := range s.rows.Rows() {
			if y == point.Y {
				return utf8.RuneCountInString(takeClusters(row, clusterCount))
			}
		}
	}
	return clusterCount
}
