package refactor

import (
	"tilery/editor/document"
	"tilery/editor/workspace"
	"tilery/tilemap"
)

// Scope is the part of a pack that an operation covers.
type Scope uint8

const (
	// SelectionScope is the current map's selection or, if there is none, the whole map.
	SelectionScope Scope = iota
	// PackScope is every map of the current map's pack.
	PackScope
)

// ReplaceResult is the outcome of [ReplaceTile].
type ReplaceResult struct {
	CellCount, MapCount int
	// InvalidMaps were skipped because they do not parse.
	InvalidMaps []string
	// MapsWithoutTile were skipped because their tileset lacks the replacement.
	MapsWithoutTile []string
}

// ReplaceTile replaces the tiles that have nameOrTag with the tile called replacement, on all
// editable layers within scope. replacement may be [document.EmptyTileName].
func ReplaceTile(ws *workspace.Workspace, nameOrTag, replacement string, scope Scope) (ReplaceResult, error) {
	tileset := ws.Current().Map().Tileset()
	if _, err := tileset.FindMatch(nameOrTag); err != nil {
		return ReplaceResult{}, err
	}
	if _, err := document.ResolveTileName(tileset, replacement); err != nil {
		return ReplaceResult{}, err
	}
	var result ReplaceResult
	err := ws.RunTransaction("replace", func(tx *workspace.Transaction) (err error) {
		replaceInRegion := func(buffer *workspace.Buffer, region *tilemap.Region) error {
			return tx.EditMap(buffer, func() error {
				result.replaceInMap(buffer.Document, region, nameOrTag, replacement)
				return nil
			})
		}
		if scope == PackScope {
			result.InvalidMaps, err = tx.VisitPackMaps(func(buffer *workspace.Buffer) error {
				return replaceInRegion(buffer, buffer.AllCells())
			})
		} else {
			err = replaceInRegion(ws.Current(), ws.Current().SelectionOrAll())
		}
		result.MapCount = tx.ChangedMapCount()
		return err
	})
	return result, err
}

// replaceInMap makes the replacement within region of doc, and adds the outcome to r.
func (r *ReplaceResult) replaceInMap(doc *document.Document, region *tilemap.Region, nameOrTag, replacement string) {
	m := doc.Map()
	match := document.MatchTiles(m.Tileset(), nameOrTag)
	if m.CountTiles(match) == 0 {
		return
	}
	id, err := document.ResolveTileName(m.Tileset(), replacement)
	if err != nil {
		r.MapsWithoutTile = append(r.MapsWithoutTile, doc.File.Path)
		return
	}
	for _, layer := range m.Layers() {
		if doc.CheckEditable(layer) == nil {
			matchingCells := region.And(layer.MatchMask(match))
			r.CellCount += matchingCells.Len()
			document.FillRegion(layer, matchingCells, id)
		}
	}
}
