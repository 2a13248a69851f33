package builtin

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"tilery/editor/command"
	"tilery/editor/dialog"
	"tilery/editor/document"
	"tilery/editor/refactor"
	"tilery/editor/tools"
	"tilery/editor/workspace"
	"tilery/game"
	"tilery/tilemap"
)

func followLink(c *command.Context) error {
	cell, err := c.Document().LinkCellAtCursor()
	if err != nil {
		return err
	}
	if cell.Link() == "" {
		return fmt.Errorf("this %s leads nowhere yet; :link picks its target", cell.Tile().Name)
	}
	target := cell.Target()
	buffer, err := c.Workspace.LoadFromPack(cell.Document.File.Pack, target.MapPath)
	if err != nil {
		return err
	}
	_, position, err := game.FindNamedCell(buffer.Map(), target.CellName)
	if err != nil {
		return err
	}
	showBuffer(c, buffer)
	c.Toolbox.SetCursor(position)
	return nil
}

// showLinkTargetMenu offers to pick the target of source with the cursor, to choose it from the
// named cells of the pack, or to type it. setLink receives a link, or nil for none.
func showLinkTargetMenu(c *command.Context, source document.LinkCell, setLink func(any) error) error {
	items := []dialog.Item{{Label: "pick with the cursor…", OnSelect: func() error {
		beginLinkPick(c, source)
		return nil
	}}}
	_, err := c.Workspace.VisitPackMaps(func(buffer *workspace.Buffer) error {
		items = append(items, listNamedCellItems(source, buffer.Document, setLink)...)
		return nil
	})
	items = append(items, dialog.Item{Label: "no link", OnSelect: func() error { return setLink(nil) }})
	c.UI.ShowMenu(dialog.Menu{Title: "Target of the " + source.Tile().Name, Search: func(query string) []dialog.Item {
		matches := dialog.FilterItems(items, query)
		link := strings.TrimSpace(query)
		if link != "" && (len(matches) == 0 || matches[0].Label != link) {
			matches = append(matches, dialog.Item{Label: link, Detail: "as typed", OnSelect: func() error { return setLink(link) }})
		}
		return matches
	}})
	return err
}

func listNamedCellItems(source document.LinkCell, doc *document.Document, setLink func(any) error) []dialog.Item {
	var items []dialog.Item
	for _, layer := range doc.Map().Layers() {
		for position, data := range layer.AllData() {
			if data.Name == "" {
				continue
			}
			link := document.FormatLink(source.Document.File.Path, document.LinkTarget{MapPath: doc.File.Path, CellName: data.Name})
			items = append(items, dialog.Item{
				Label:    link,
				Detail:   document.FormatPoint(position),
				Tile:     layer.Tile(position),
				OnSelect: func() error { return setLink(link) },
			})
		}
	}
	return items
}

func linkCellAtCursor(c *command.Context) error {
	source, err := c.Document().LinkCellAtCursor()
	if err != nil {
		return err
	}
	beginLinkPick(c, source)
	return nil
}

// linkPick is the pending operation that waits for the cursor to be on the target of a link.
type linkPick struct {
	context *command.Context
	source  document.LinkCell
	// sourceTile is the tile that source had when the operation began.
	sourceTile *tilemap.Tile
}

func beginLinkPick(c *command.Context, source document.LinkCell) {
	c.Toolbox.BeginPending(&linkPick{c, source, source.Tile()})
	c.SetStatusf("Move to the link's target, in this map or another")
}

func (*linkPick) Info(tilemap.Point) tools.PendingInfo {
	return tools.PendingInfo{
		Label: "Link",
		Hints: []tools.Hint{
			{CommandName: "apply", Label: "link here"},
			{CommandName: "tab-next", Label: "next open map"},
			{CommandName: "levels", Label: "any map"},
		},
		Lifetime: tools.UntilCommitted,
	}
}

func (*linkPick) ApplyPreview(*tools.Target, tilemap.Point) error { return nil }

func (p *linkPick) CommitOperation(toolbox *tools.Toolbox, _ tilemap.Point) (tools.Result, error) {
	if !p.isSourceValid() {
		toolbox.CancelPending()
		return tools.Result{}, errors.New("the cell that the link starts from has changed; begin again")
	}
	return tools.Result{}, linkToCursor(p.context, p.source)
}

func (p *linkPick) isSourceValid() bool {
	doc := p.source.Document
	isOpen := p.context.Workspace.FindBufferOf(doc) != nil
	return isOpen && slices.Contains(doc.Layers(), p.source.Layer) && p.source.Tile() == p.sourceTile
}

func linkToCursor(c *command.Context, source document.LinkCell) error {
	if !c.Workspace.Current().IsInPack(source.Document.File.Pack) {
		return errors.New("a link cannot leave its pack")
	}
	target, err := c.Document().LinkTargetAtCursor()
	if err != nil {
		return err
	}
	if target.Document == source.Document && target.Position == source.Position {
		return errors.New("move the cursor to the link's target first")
	}
	if err := refactor.LinkCells(c.Workspace, source, target); err != nil {
		return err
	}
	reportLink(c, source)
	if plan, ok := refactor.PlanReturnLink(source, target); ok {
		offerReturnLink(c, plan)
	}
	return nil
}

func reportLink(c *command.Context, source document.LinkCell) {
	c.SetStatusf("%s leads to %s", source.Tile().Name, source.Link())
}

func offerReturnLink(c *command.Context, plan refactor.ReturnLink) {
	destination := document.FormatPoint(plan.Target.Position) + " in " + plan.Target.Document.Name()
	var text string
	if plan.NewTileID == tilemap.Empty {
		text = fmt.Sprintf("The %s here would lead to %s.", plan.Source.Tile().Name, destination)
	} else {
		text = fmt.Sprintf("This puts %s at %s, leading to %s.", plan.Target.Tile().Name, document.FormatPoint(plan.Source.Position), destination)
	}
	addReturnLink := func() error {
		err := refactor.AddReturnLink(c.Workspace, plan)
		if err == nil {
			reportLink(c, plan.Source)
		}
		return err
	}
	c.UI.ShowMenu(dialog.NewQuestion("Link the way back too?", text,
		dialog.Item{Label: "Both ways", Key: "y", OnSelect: addReturnLink},
		dialog.Item{Label: "One way", Key: "n"},
	))
}
