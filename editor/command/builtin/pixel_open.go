package builtin

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"tilery/editor/command"
	"tilery/editor/dialog"
	"tilery/editor/document"
	"tilery/editor/pixel"
	"tilery/editor/refactor"
	"tilery/editor/workspace"
	"tilery/internal/diag"
	"tilery/tilemap"
	"tilery/tilemap/mapfile"
)

// editSprite opens the pixel editor for argument, as [pixel.ParseTarget] reads it, or for the current tile.
func editSprite(c *command.Context, argument string) error {
	doc := c.Document()
	if argument == "" {
		currentTile := c.Toolbox.Palette.CurrentTile()
		if currentTile == nil || doc.Layer() == doc.Map().Overrides() {
			return errors.New("choose the tile to draw first, or create one with :tile-new")
		}
		argument = currentTile.Name
	}
	target, err := pixel.ParseTarget(argument, doc.Map().Tileset())
	if err != nil {
		return err
	}
	session, err := newPixelSession(c, target)
	if err != nil {
		return err
	}
	c.UI.ShowPixelEditor(session)
	return nil
}

// listSpriteTargets returns the tiles of the map, each followed by its variants.
func listSpriteTargets(c *command.Context) []string {
	var targets []string
	for _, tile := range c.Document().Map().Tileset().All() {
		if tile.IsImplicit {
			continue
		}
		targets = append(targets, tile.Name)
		for _, variant := range tile.Over {
			targets = append(targets, pixel.Target{TileName: tile.Name, OverName: variant.Name}.String())
		}
	}
	return targets
}

// addSpriteRows adds a row for the tile's sprite, one for that of each variant, and one that adds a variant.
func (e *tileEditor) addSpriteRows() {
	c := e.context
	openTarget := func(overName string) func() error {
		return func() error { return editSprite(c, pixel.Target{TileName: e.tile.Name, OverName: overName}.String()) }
	}
	e.Items = append(e.Items, dialog.Item{Label: "sprite", Key: "i", Detail: describeSprite(e.tile.Sprite), OnSelect: openTarget("")})
	for _, variant := range e.tile.Over {
		e.Items = append(e.Items, dialog.Item{Label: "sprite over " + variant.Name, Detail: describeSprite(variant.Sprite), OnSelect: openTarget(variant.Name)})
	}
	e.Items = append(e.Items, dialog.Item{Label: "sprite over a tile…", Key: "o", OnSelect: func() error {
		var items []dialog.Item
		for _, tile := range document.ListPaintableTiles(c.Document().Map().Tileset()) {
			items = append(items, newTileItem(tile, openTarget(tile.Name)))
		}
		c.UI.ShowMenu(dialog.NewSearchMenu("Draw "+e.tile.Name+" on top of", items))
		return nil
	}})
}

func describeSprite(sprite *tilemap.Sprite) string {
	switch {
	case !sprite.HasArt():
		return "none; draw one"
	case len(sprite.Frames) > 1:
		return diag.FormatCount(len(sprite.Frames), "frame")
	case sprite.Frames[0].Rows == nil:
		return sprite.Frames[0].String()
	}
	size := sprite.Frames[0].TextSize()
	return fmt.Sprintf("%d×%d", size.X, size.Y)
}

// loadInitialArt returns the art with which the pixel editor opens: that of target, that of its tile
// for a new variant, or a transparent frame. A sprite that cannot be decoded is an error, so that
// applying a blank one cannot replace it.
func loadInitialArt(tileset *tilemap.Tileset, target pixel.Target, destination refactor.SpriteDestination) (pixel.Art, error) {
	tile := tileset.FindTile(target.TileName)
	sprite := cmp.Or(target.FindSprite(tile), pixel.Target{TileName: target.TileName}.FindSprite(tile))
	if sprite == nil {
		return pixel.NewBlankArt(destination.CellSize), nil
	}
	art, err := pixel.DecodeSprite(sprite, tileset, destination.CellSize)
	if err != nil {
		return art, fmt.Errorf("cannot edit the sprite of %s: %w", target, err)
	}
	if target.FindSprite(tile) == nil || destination.IsOverride { // the palette is a copy, so it is not shared
		art = art.RemoveUnusedColors()
	}
	return art, nil
}

// offerDraftRecovery asks about each sprite that an earlier session left unapplied in a map of pack.
func offerDraftRecovery(c *command.Context, pack *mapfile.Pack) {
	for _, draft := range slices.Backward(c.Workspace.FindOrphanDrafts(pack)) {
		target, art, err := readDraft(draft)
		text := fmt.Sprintf("The pixel editor stopped with changes to %s in %s, made %s.", target, draft.MapName, draft.LastEditTime.Format("on 2 Jan at 15:04"))
		items := []dialog.Item{
			{Label: "Recover", Key: "r", Detail: "open it in the pixel editor", OnSelect: func() error { return recoverDraft(c, pack, draft, target, art) }},
			{Label: "Later", Key: "l", Detail: "ask again next time"},
			// Discarding cannot be undone, so it has no key that typing ahead could trigger.
			{Label: "Discard", Detail: "delete the unsaved work", OnSelect: func() error {
				draft.RemoveLog()
				return nil
			}},
		}
		if err != nil {
			text, items = fmt.Sprintf("%s: %v", draft.LogPath, err), items[1:]
		}
		c.UI.ShowMenu(dialog.NewQuestion("Recover an unsaved sprite?", text, items...))
	}
}

func readDraft(draft workspace.OrphanDraft) (pixel.Target, pixel.Art, error) {
	content, err := draft.ReadSnapshot()
	if err != nil {
		return pixel.Target{}, pixel.Art{}, err
	}
	return pixel.DecodeDraft(content)
}

// recoverDraft opens the pixel editor with art, the content of draft, as its first undo step.
func recoverDraft(c *command.Context, pack *mapfile.Pack, draft workspace.OrphanDraft, target pixel.Target, art pixel.Art) error {
	buffer, err := c.Workspace.LoadDraftMap(pack, draft)
	if err != nil {
		return err
	}
	c.Workspace.ActivateBuffer(buffer)
	session, err := newPixelSession(c, target)
	if err != nil {
		return err
	}
	if err := session.drawing.ReplaceArt("recover", art, buffer.Map().Tileset()); err != nil {
		session.Close()
		return err
	}
	session.updateDraftLog()
	session.draftLog.Flush() // the orphan may be removed only when the new log holds its work
	err = session.draftLog.TakeError()
	if err == nil {
		draft.RemoveLog()
	}
	session.context.SetStatusf("Recovered. Apply it to keep it")
	session.context.ReportError(err)
	c.UI.ShowPixelEditor(session)
	return nil
}
