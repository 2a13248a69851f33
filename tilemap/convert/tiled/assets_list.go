package tiled

import (
	"cmp"
	"path"
	"slices"

	"tilery/tilemap"
	"tilery/tilemap/convert/exchange"
)

// Asset is a tileset, template or image file that a map needs for an export to Tiled.
type Asset struct {
	Path     string // relative to the map's directory
	External bool   // the import copied it from outside the source's directory
	Drawn    bool   // a visible layer needs it to be drawn
	// TileNames lists the map's own tiles that have no sprite, and whose glyphs and colours stand for parts of this image.
	TileNames []string
}

// ListAssets returns the assets of m that job can read, sorted by path.
func ListAssets(job *exchange.Job, m *tilemap.Map) (assets []Asset) {
	isImportedTile := func(tile tilemap.Tile) bool { return getMetadata(tile.Foreign) != nil }
	isImportedSheet := func(sheet *tilemap.Sheet) bool { return getMetadata(sheet.Foreign) != nil }
	hasImportedArt := slices.ContainsFunc(m.Tileset().LocalTiles(), isImportedTile) || slices.ContainsFunc(m.Tileset().Sheets(), isImportedSheet)
	if getMetadata(m.Info().Foreign) == nil && !hasImportedArt {
		return nil
	}
	ex, _ := newExporter(job, m) // after an error, the assets that were read are still listed
	drawn := ex.findDrawnAssets()
	tileNames := map[string][]string{}
	for _, tile := range m.Tileset().LocalTiles() {
		if ref := ex.findSourceTile(&tile); ref.tileset != nil && !m.Tileset().FindTile(tile.Name).Sprite.HasArt() {
			imagePath := resolvePath(ref.tileset.getDirectory(), ref.tileset.getImageOwner(ref.localID).Text("image"))
			imagePath = cmp.Or(imagePath, ref.tileset.filePath) // an embedded image has no path
			tileNames[imagePath] = append(tileNames[imagePath], tile.Name)
		}
	}
	for _, filePath := range ex.assets.listReadablePaths() {
		assets = append(assets, Asset{Path: filePath, External: ex.isExternalAsset(filePath), Drawn: drawn[filePath], TileNames: tileNames[filePath]})
	}
	return assets
}

// isExternalAsset reports whether the asset at filePath was outside the source's directory.
// The "external" list says so. A map that was imported before artVersion may lack that list.
func (ex *exporter) isExternalAsset(filePath string) bool {
	if slices.Contains(ex.metadata.List("external"), any(filePath)) {
		return true
	}
	originalPath := ex.getOriginalPath(filePath)
	return !ex.hasArtMetadata() && (countParentSegments(originalPath) > 0 || exchange.IsAbsolutePath(originalPath))
}

// getOriginalPath returns the path that the asset at filePath had from the source's directory.
func (ex *exporter) getOriginalPath(filePath string) string {
	file := ex.assets.files[filePath]
	if file.referrerPath == "" {
		return resolvePath(".", cmp.Or(ex.originalPaths.Text(filePath), filePath))
	}
	return resolvePath(path.Dir(ex.getOriginalPath(file.referrerPath)), file.reference)
}

// findDrawnAssets returns the set of paths of the assets that visible layers use.
func (ex *exporter) findDrawnAssets() map[string]bool {
	drawn := map[string]bool{}
	markTile := func(ref tileRef) {
		if ref.tileset == nil {
			return
		}
		markImage := func(localID int) {
			drawn[resolvePath(ref.tileset.getDirectory(), ref.tileset.getImageOwner(localID).Text("image"))] = true
		}
		drawn[ref.tileset.filePath] = true
		markImage(ref.localID)
		for _, frame := range ref.tileset.tiles[ref.localID].Records("animation") {
			markImage(frame.Int("tileid"))
		}
	}
	for layer, state := range iterateLayers(ex.document) {
		if layer.Text("type") == imageLayerType && !state.hidden {
			drawn[resolvePath(".", layer.Text("image"))] = true
		}
	}
	for _, layer := range ex.layers {
		if layer.element.Text("type") == tileLayerType && !layer.hidden {
			for _, tile := range iterateUsedTiles(layer.source) {
				markTile(ex.findSourceTile(tile))
			}
		}
	}
	for _, object := range ex.objects {
		if object.layer.hidden || ex.assets.resolveObject(object.element)["visible"] == false {
			continue
		}
		drawn[resolvePath(".", object.element.Text("template"))] = true
		if object.needsGID() {
			markTile(ex.findSourceTile(object.tile))
		} else {
			markTile(ex.tilesets.findObjectTile(object.element))
		}
	}
	return drawn
}
