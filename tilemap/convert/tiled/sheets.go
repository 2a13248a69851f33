package tiled

import (
	"hash/crc32"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"tilery/tilemap"
)

// A tileset that is cut from one image becomes one sheet, and an image collection becomes
// a sheet of one cell for each tile. Such a sheet has this metadata:
//
//	set        the name of an embedded tileset, or
//	file       the path of an external one, from the directory of the sheet's image
//	checksum   the CRC-32 of that file, which shows whether shared definitions are out of date
//	id         the tile's local ID, in an image collection
//	converted  true if the sheet's image is not the file that the tileset names

// Limits of the map format.
const (
	maxPixelDistance = 1 << 15
	maxFrameDuration = time.Hour
)

// wholeTileset is the sheetSpec.localID of a tileset that is cut from one image.
const wholeTileset = -1

// sheetSpec describes a sheet of a tileset, without its name and its image.
type sheetSpec struct {
	tilemap.Sheet
	localID int
	owner   record // the tileset or the tile that has the image
}

// listSheetSpecs returns the sheets that the tileset's definition describes.
func (t *tileset) listSheetSpecs() (specs []sheetSpec) {
	newSpec := func(localID int, owner record) sheetSpec {
		offset := roundToPixels(getPosition(t.definition.Record("tileoffset")))
		return sheetSpec{tilemap.Sheet{Offset: offset, Transparent: getTransparentColor(owner)}, localID, owner}
	}
	if hasImage(t.definition) {
		spec := newSpec(wholeTileset, t.definition)
		spec.TileSize = getTileSize(t.definition)
		spec.Margin = min(max(t.definition.Int("margin"), 0), maxPixelDistance)
		spec.Spacing = min(max(t.definition.Int("spacing"), 0), maxPixelDistance)
		if spec.TileSize != (tilemap.Point{}) {
			specs = append(specs, spec)
		}
	}
	for _, localID := range slices.Sorted(maps.Keys(t.tiles)) {
		if tile := t.tiles[localID]; hasImage(tile) && localID >= 0 {
			spec := newSpec(localID, tile)
			spec.Area = getBounds(tile).Intersect(tilemap.Rect{Max: tilemap.Pt(maxPixelDistance, maxPixelDistance)})
			specs = append(specs, spec)
		}
	}
	return specs
}

// getTileSize returns the tile size of a map or a tileset, or zero if a map file cannot store it.
func getTileSize(element record) tilemap.Point {
	size := tilemap.Pt(element.Int("tilewidth"), element.Int("tileheight"))
	if min(size.X, size.Y) < 1 || max(size.X, size.Y) > maxPixelDistance {
		return tilemap.Point{}
	}
	return size
}

// getTransparentColor returns the colour key of the image of owner, or "".
func getTransparentColor(owner record) tilemap.Color {
	rgba, isValid := parseColor(owner.Text("transparentcolor"))
	if !isValid {
		return ""
	}
	rgba.A = 255
	return formatColor(rgba)
}

// hasSameGeometry reports whether a and b cut the same cells from an image, and draw them alike.
func hasSameGeometry(a, b *tilemap.Sheet) bool {
	keyOfA, _ := a.Transparent.RGB()
	keyOfB, _ := b.Transparent.RGB()
	return a.TileSize == b.TileSize && a.Margin == b.Margin && a.Spacing == b.Spacing &&
		a.Area == b.Area && a.Offset == b.Offset && keyOfA == keyOfB
}

// createSheets binds the tileset to a new sheet for each of its usable images. register
// receives each sheet with its preferred name, and may rename it.
func (t *tileset) createSheets(copies assetCopies, register func(*tilemap.Sheet)) {
	job := t.assets.job
	checksum := float64(crc32.ChecksumIEEE(t.assets.files[t.filePath].data))
	for _, spec := range t.listSheetSpecs() {
		sheet := &spec.Sheet
		isConverted, isUsable := t.assets.attachImage(sheet, t.getDirectory(), spec.owner, copies)
		if !isUsable {
			continue
		}
		metadata := record{}
		if filePath, isCopied := copies[t.filePath]; isCopied {
			metadata["file"] = makeRelativePath(path.Dir(toPackPath(job, sheet.ImagePath)), toPackPath(job, filePath))
			metadata["checksum"] = checksum
		} else {
			metadata["set"] = t.name
		}
		if isConverted {
			metadata["converted"] = true
		}
		sheet.Name = t.name
		if spec.localID != wholeTileset {
			sheet.Name += "_" + strconv.Itoa(spec.localID)
			metadata["id"] = float64(spec.localID)
		}
		if t.nativeSheetName == "" {
			sheet.Foreign = addMetadata(sheet.Foreign, metadata)
		}
		register(sheet)
		t.bindSheet(spec.localID, sheet)
	}
}

// bindSheet records that sheet has the art of the tile localID, or of wholeTileset.
func (t *tileset) bindSheet(localID int, sheet *tilemap.Sheet) {
	t.sheets[localID] = sheet
	if localID != wholeTileset {
		return
	}
	t.cellCount = maxGID // if the image is missing, the map's cells are still exported
	if gridSize, err := sheet.ReadGridSize(); err == nil {
		t.cellCount = gridSize.X * gridSize.Y
	}
}

// findCell returns the sheet cell that has the art of the tile localID, or false if it has no art.
func (t *tileset) findCell(localID int) (tilemap.SheetCell, bool) {
	switch {
	case localID < 0:
	case t.sheets[localID] != nil:
		return tilemap.SheetCell{SheetName: t.sheets[localID].Name}, true
	case localID < t.cellCount:
		return tilemap.SheetCell{SheetName: t.sheets[wholeTileset].Name, Index: localID}, true
	}
	return tilemap.SheetCell{}, false
}

// listDefinitions returns the bound sheets, their terrain sets, and a definition for each of
// their cells that has a class, properties or an animation.
func (t *tileset) listDefinitions() (definitions tilemap.Definitions) {
	for _, localID := range slices.Sorted(maps.Keys(t.sheets)) {
		definitions.Sheets = append(definitions.Sheets, t.sheets[localID])
	}
	for _, localID := range slices.Sorted(maps.Keys(t.tiles)) {
		cell, hasArt := t.findCell(localID)
		if !hasArt {
			continue
		}
		tile := convertTileProperties(t.tiles[localID])
		tile.Name = cell.String()
		if t.tiles[localID].Has("animation") {
			tile.Sprite = tileRef{tileset: t, localID: localID}.newSprite()
		}
		if tile.Sprite != nil || tile.Solid || tile.Tags != nil || tile.Props != nil {
			definitions.Tiles = append(definitions.Tiles, tile)
		}
	}
	definitions.TerrainSets = t.listTerrainSets()
	return definitions
}

// getFlip returns the flips of ref that a square grid can show. With the flag r, which only a
// hexagonal map has, the flag d is a rotation by 60 degrees.
func (ref tileRef) getFlip() tilemap.Flip {
	letters := ref.flips
	if strings.Contains(letters, "r") {
		letters = strings.TrimRight(letters, "dr")
	}
	_, flip := tilemap.CutFlipSuffix("_" + letters)
	return flip
}

// newSprite returns the flipped and animated art of ref, or nil if it has none.
func (ref tileRef) newSprite() *tilemap.Sprite {
	cell, hasArt := ref.tileset.findCell(ref.localID)
	if !hasArt {
		return nil
	}
	cell.Flip = ref.getFlip()
	var frames []tilemap.Frame
	for _, entry := range ref.tileset.tiles[ref.localID].Records("animation") {
		frameCell, hasArt := ref.tileset.findCell(entry.Int("tileid"))
		if !hasArt || len(frames) == tilemap.MaxSpriteFrames {
			continue
		}
		frameCell.Flip = cell.Flip
		duration := min(time.Duration(entry.Int("duration"))*time.Millisecond, maxFrameDuration)
		if duration <= 0 { // Tiled stops at such a frame
			duration = maxFrameDuration
		}
		frames = append(frames, tilemap.Frame{SheetCell: frameCell, Duration: duration})
	}
	if frames == nil {
		frames = []tilemap.Frame{{SheetCell: cell}}
	}
	return &tilemap.Sprite{Frames: frames}
}
