package refactor

import (
	"fmt"
	"slices"

	"tilery/editor/document"
	"tilery/editor/workspace"
	"tilery/tilemap"
	"tilery/tilemap/mapfile"
)

// FindWritableTileset returns the path, within its pack, of the tileset of file. ok is false
// if that tileset is built in or the pack is not a directory.
func FindWritableTileset(file *mapfile.File) (tilesetPath string, ok bool) {
	tilesetPath = file.Pack.TilesetFor(file.Path, file.Map.Info())
	return tilesetPath, mapfile.IsYAML(tilesetPath) && file.Pack.Dir != ""
}

// ShareTile moves tile from the current map's local tiles to the tileset file at tilesetPath,
// which [FindWritableTileset] returned. It writes that file at once.
func ShareTile(ws *workspace.Workspace, tile tilemap.Tile, tilesetPath string) error {
	buffer := ws.Current()
	pack := buffer.File.Pack
	if sheet := findLocalSheet(buffer.Map().Tileset(), &tile); sheet != nil {
		return fmt.Errorf("%s uses the sheet %s, which only this map defines; move that sheet to %s first", tile.Name, sheet.Name, tilesetPath)
	}
	change, err := planTilesetChange(buffer, tilesetPath, tile)
	if err != nil {
		return err
	}
	return ws.RunTransaction("share tile", func(tx *workspace.Transaction) error {
		if _, err := tx.ApplySideEffect(buffer, change.toggleContent); err != nil {
			return err
		}
		m := buffer.Map()
		shared, err := pack.DefinitionsFor(buffer.File.Path, m.Info())
		if err != nil {
			return err
		}
		return tx.EditMap(buffer, func() error { return document.SetDefinitions(m, shared, document.OmitLocalTile(m, tile.Name)) })
	})
}

// findLocalSheet returns a local sheet of tileset that tile or one of its variants takes art from, or nil.
func findLocalSheet(tileset *tilemap.Tileset, tile *tilemap.Tile) *tilemap.Sheet {
	for _, appearance := range append([]tilemap.Tile{*tile}, tile.Over...) {
		if appearance.Sprite == nil {
			continue
		}
		for _, frame := range appearance.Sprite.Frames {
			if slices.Contains(tileset.LocalDefinitions().Sheets, frame.Sheet) {
				return frame.Sheet
			}
		}
	}
	return nil
}

// tilesetChange is a reversible change to the tileset file of buffer.
type tilesetChange struct {
	buffer                 *workspace.Buffer
	pack                   *mapfile.Pack
	tilesetPath            string
	oldContent, newContent []byte
}

// planTilesetChange returns the change that stores tile in the file at tilesetPath. It writes nothing.
func planTilesetChange(buffer *workspace.Buffer, tilesetPath string, tile tilemap.Tile) (*tilesetChange, error) {
	pack := buffer.File.Pack
	oldContent, err := pack.ReadFile(tilesetPath)
	if err != nil {
		return nil, err
	}
	change := &tilesetChange{buffer: buffer, pack: pack, tilesetPath: tilesetPath, oldContent: oldContent}
	return change, pack.StageTile(change, tilesetPath, tile)
}

// Write implements [mapfile.Batch]. It only records content.
func (c *tilesetChange) Write(_ string, content []byte) { c.newContent = content }

// toggleContent is a [document.SideEffect].
func (c *tilesetChange) toggleContent() (note string, err error) {
	if !workspace.HasFileContent(c.pack.OSPath(c.tilesetPath), c.oldContent) {
		return "", &document.ObsoleteError{Reason: c.tilesetPath + " has changed since, and is left as it is"}
	}
	if err := c.pack.WriteFile(c.tilesetPath, c.newContent); err != nil {
		return "", err
	}
	c.oldContent, c.newContent = c.newContent, c.oldContent
	c.buffer.SyncSharedTiles()
	return "", nil
}
