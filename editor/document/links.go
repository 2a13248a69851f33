package document

import (
	"errors"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"tilery/editor/clipboard"
	"tilery/game"
	"tilery/tilemap"
	"tilery/tilemap/mapfile"
)

// LinkTarget is the destination of a link.
type LinkTarget struct {
	MapPath  string // within the pack
	CellName string
}

// ResolveLink returns the target of link, which is written in the map at sourcePath.
func ResolveLink(sourcePath, link string) LinkTarget {
	relativePath, cellName := game.SplitLink(link)
	if relativePath == "" {
		return LinkTarget{sourcePath, cellName}
	}
	return LinkTarget{path.Join(path.Dir(sourcePath), strings.ReplaceAll(relativePath, `\`, "/")), cellName}
}

// FormatLink is the inverse of [ResolveLink].
func FormatLink(sourcePath string, target LinkTarget) string {
	if target.MapPath == sourcePath {
		return target.CellName
	}
	return FormatReference(sourcePath, target.MapPath) + "#" + target.CellName
}

// FormatReference returns targetPath relative to the file at sourcePath. Both are paths within
// a pack. A targetPath without an extension is a built-in name, and is returned unchanged.
func FormatReference(sourcePath, targetPath string) string {
	if path.Ext(targetPath) == "" {
		return targetPath
	}
	relativePath, _ := filepath.Rel(path.Dir(sourcePath), targetPath) // cannot fail for two local paths
	return filepath.ToSlash(relativePath)
}

// RewriteLinks replaces the target of each link in file with the result of redirect.
// It returns the number of links that changed.
func RewriteLinks(file *mapfile.File, redirect func(LinkTarget) LinkTarget) int {
	changedCount := 0
	rewrite := func(link string) string {
		oldTarget := ResolveLink(file.Path, link)
		newTarget := redirect(oldTarget)
		if newTarget == oldTarget {
			return ""
		}
		changedCount++
		return FormatLink(file.Path, newTarget)
	}
	for _, layer := range file.Map.Layers() {
		for position := range layer.AllData() {
			clipboard.RewriteLinks(layer, position, rewrite)
		}
	}
	return changedCount
}

// LinkCell is a cell together with a property of its tile that holds a link.
type LinkCell struct {
	CellRef
	PropertyName string
}

// Link returns the cell's link, or "" if it is not set.
func (c LinkCell) Link() string { return tilemap.FormatValue(c.GetProperty(c.PropertyName)) }

// Target returns the destination of the cell's link.
func (c LinkCell) Target() LinkTarget { return ResolveLink(c.Document.File.Path, c.Link()) }

// AsLinkCell returns the cell with the first link property of its tile, and whether there is one.
func (c CellRef) AsLinkCell() (LinkCell, bool) {
	if tile := c.Tile(); tile != nil {
		for _, field := range tile.Props {
			if field.Type == tilemap.TypeLink {
				return LinkCell{c, field.Name}, true
			}
		}
	}
	return LinkCell{}, false
}

// LinkCellAtCursor returns the cell at the cursor whose tile has a link property. The
// current layer has priority, and then the topmost layer.
func (d *Document) LinkCellAtCursor() (LinkCell, error) {
	candidates := append(slices.Clip(d.Map().Layers()), d.Layer())
	for _, layer := range slices.Backward(candidates) {
		if cell, found := (CellRef{d, layer, d.Cursor}).AsLinkCell(); found {
			return cell, nil
		}
	}
	return LinkCell{}, errors.New("no tile here has a link; paint one that does, such as a teleporter or stairs")
}

// LinkTargetAtCursor returns the cell at the cursor that is best as the target of a link: one
// that has a link or a name, otherwise the lowest, because mobs and items can move.
func (d *Document) LinkTargetAtCursor() (CellRef, error) {
	if cell, err := d.LinkCellAtCursor(); err == nil {
		return cell.CellRef, nil
	}
	var lowest CellRef
	for _, layer := range d.Map().Layers() {
		cell := CellRef{d, layer, d.Cursor}
		if cell.Data().Name != "" {
			return cell, nil
		}
		if cell.Tile() != nil && lowest.Layer == nil {
			lowest = cell
		}
	}
	if lowest.Layer == nil {
		return d.CellAtCursor()
	}
	return lowest, nil
}
