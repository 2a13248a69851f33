package refactor

import (
	"fmt"
	"strings"

	"tilery/editor/document"
	"tilery/editor/workspace"
	"tilery/game"
	"tilery/tilemap"
)

// CellRenameResult is the outcome of [RenameCell].
type CellRenameResult struct {
	// IsOldNameRemoved is true if the map has no cell with the old name any more, and the
	// cell has a new one. Only then are links updated, and the other fields set.
	IsOldNameRemoved bool
	UpdatedLinkCount int
	StaleReferences  StaleReferences
}

// RenameCell sets the name of cell, which must be in the current map, and updates the links to
// its old name throughout the pack. An empty name removes the name.
func RenameCell(ws *workspace.Workspace, cell document.CellRef, name string) (CellRenameResult, error) {
	oldName, m := cell.Data().Name, cell.Document.Map()
	if name == oldName {
		return CellRenameResult{}, nil
	}
	if _, position, err := game.FindNamedCell(m, name); err == nil {
		return CellRenameResult{}, fmt.Errorf("the cell at %s is called %q already", document.FormatPoint(position), name)
	}
	if mapPath, _ := game.SplitLink(name); mapPath != "" || strings.HasPrefix(name, "#") {
		return CellRenameResult{}, fmt.Errorf("%q would be read as a link; leave out the #", name)
	}
	file := cell.Document.File
	redirect := func(target document.LinkTarget) document.LinkTarget {
		if target.CellName == oldName && file.Pack.IsSameFile(target.MapPath, file.Path) {
			target.CellName = name
		}
		return target
	}
	var result CellRenameResult
	err := ws.RunTransaction("name", func(tx *workspace.Transaction) error {
		if err := editCell(ws, tx, cell, func(data *tilemap.Data) { data.Name = name }); err != nil {
			return err
		}
		_, _, lookupErr := game.FindNamedCell(m, oldName)
		result.IsOldNameRemoved = oldName != "" && name != "" && lookupErr != nil
		if !result.IsOldNameRemoved {
			return nil
		}
		_, err := tx.VisitPackMaps(func(buffer *workspace.Buffer) error {
			linkCount, err := rewriteBufferLinks(tx, buffer, redirect)
			result.UpdatedLinkCount += linkCount
			return err
		})
		if err == nil {
			result.StaleReferences, err = findStaleReferences(ws, oldName)
		}
		return err
	})
	if err != nil {
		return CellRenameResult{}, err
	}
	return result, nil
}

// editCell adds an update of the data of cell, which must be in an open map, to tx.
func editCell(ws *workspace.Workspace, tx *workspace.Transaction, cell document.CellRef, update func(*tilemap.Data)) error {
	return tx.EditMap(ws.FindBufferOf(cell.Document), func() error { return cell.UpdateData(update) })
}

// rewriteBufferLinks adds [document.RewriteLinks] on buffer to tx, and returns its result.
func rewriteBufferLinks(tx *workspace.Transaction, buffer *workspace.Buffer, redirect func(document.LinkTarget) document.LinkTarget) (linkCount int, err error) {
	err = tx.EditMap(buffer, func() error {
		linkCount = document.RewriteLinks(buffer.File, redirect)
		return nil
	})
	return linkCount, err
}
