package refactor

import (
	"tilery/editor/clipboard"
	"tilery/editor/document"
	"tilery/editor/workspace"
	"tilery/tilemap"
)

// LinkCells points the link of source at target, and names target if it has no name.
// Both must be in open maps of one pack.
func LinkCells(ws *workspace.Workspace, source document.LinkCell, target document.CellRef) error {
	return ws.RunTransaction("link", func(tx *workspace.Transaction) error { return addLink(ws, tx, source, target) })
}

func addLink(ws *workspace.Workspace, tx *workspace.Transaction, source document.LinkCell, target document.CellRef) error {
	if err := source.Document.CheckEditable(source.Layer); err != nil {
		return err
	}
	name := target.Data().Name
	if name == "" {
		name = generateTargetName(target)
	}
	if err := editCell(ws, tx, target, func(data *tilemap.Data) { data.Name = name }); err != nil {
		return err
	}
	link := document.FormatLink(source.Document.File.Path, document.LinkTarget{MapPath: target.Document.File.Path, CellName: name})
	return editCell(ws, tx, source.CellRef, func(data *tilemap.Data) { data.Props[source.PropertyName] = link })
}

// generateTargetName returns a name that no cell in the map of target has.
func generateTargetName(target document.CellRef) string {
	baseName := "arrival"
	if _, hasLink := target.AsLinkCell(); hasLink {
		baseName = target.Tile().Name
	}
	return clipboard.GenerateUniqueName(target.Document.Map(), baseName)
}

// ReturnLink is a link that would lead from the target of another link back to its source.
type ReturnLink struct {
	Source document.LinkCell
	Target document.CellRef
	// NewTileID is the tile to paint at Source first, or [tilemap.Empty] if the tile there can hold a link.
	NewTileID tilemap.ID
}

// PlanReturnLink returns the link from target back to source. ok is false if that link exists
// already, or if target cannot hold a link and there is no room for a copy of the source's tile.
func PlanReturnLink(source document.LinkCell, target document.CellRef) (plan ReturnLink, ok bool) {
	if targetLink, hasLink := target.AsLinkCell(); hasLink {
		sourceAsTarget := document.LinkTarget{MapPath: source.Document.File.Path, CellName: source.Data().Name}
		isLinked := sourceAsTarget.CellName != "" && targetLink.Target() == sourceAsTarget
		return ReturnLink{Source: targetLink, Target: source.CellRef}, !isLinked
	}
	targetMap := target.Document.Map()
	cell := document.CellRef{Document: target.Document, Layer: targetMap.Layer(source.Layer.Name()), Position: target.Position}
	tileID, err := targetMap.Tileset().FindID(source.Tile().Name)
	if err != nil || cell.Layer == nil || cell.Tile() != nil {
		return ReturnLink{}, false
	}
	return ReturnLink{document.LinkCell{CellRef: cell, PropertyName: source.PropertyName}, source.CellRef, tileID}, true
}

// AddReturnLink carries out plan.
func AddReturnLink(ws *workspace.Workspace, plan ReturnLink) error {
	source := plan.Source
	return ws.RunTransaction("link back", func(tx *workspace.Transaction) error {
		err := tx.EditMap(ws.FindBufferOf(source.Document), func() error {
			if plan.NewTileID != tilemap.Empty {
				source.Layer.SetTile(source.Position, plan.NewTileID)
			}
			return nil
		})
		if err != nil {
			return err
		}
		return addLink(ws, tx, source, plan.Target)
	})
}
