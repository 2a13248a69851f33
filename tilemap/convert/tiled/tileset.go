package tiled

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"tilery/tilemap"
	"tilery/tilemap/convert/exchange"
)

// The top four bits of a GID are flags: flipped horizontally, vertically and diagonally, and
// rotated by 120 degrees in a hexagonal map. Tile names spell them with flipLetters.
const (
	flipLetters = "hvdr"
	maxGID      = 1<<28 - 1
)

func formatFlips(gid uint32) (letters string) {
	for index, letter := range flipLetters {
		if gid>>(31-index)&1 == 1 {
			letters += string(letter)
		}
	}
	return letters
}

func parseFlips(letters string) (flags uint32) {
	for index, letter := range flipLetters {
		if strings.ContainsRune(letters, letter) {
			flags |= 1 << (31 - index)
		}
	}
	return flags
}

// tileset is a Tiled tileset, embedded or external.
type tileset struct {
	entry      record // the <tileset> element that refers to it, or embeds it
	definition record // nil if an external tileset cannot be read
	name       string // unique in the map
	filePath   string // "" if embedded
	firstGID   int
	tiles      map[int]record // by local ID
	generated  bool           // written by an export, for Tilery's own tiles
	// nativeSheetName is set if an export wrote the tileset for a sheet of that name.
	nativeSheetName string
	assets          *assetSet

	sheets    map[int]*tilemap.Sheet // by sheetSpec.localID
	cellCount int                    // of the sheet for wholeTileset
}

// isFromTilery reports whether an export created the tileset. The next export creates it again.
func (t *tileset) isFromTilery() bool { return t.generated || t.nativeSheetName != "" }

// getDirectory returns the directory that the tileset's references are relative to.
func (t *tileset) getDirectory() string { return path.Dir(t.filePath) }

// getIdentifyingPath returns the path that identifies the tileset among those of other maps:
// its file, or the image of an embedded tileset. It is "" for an embedded image collection.
func (t *tileset) getIdentifyingPath() string {
	if imagePath := t.definition.Text("image"); t.filePath == "" && imagePath != "" {
		return resolvePath(".", imagePath)
	}
	return t.filePath
}

// getGridSize returns the column and row counts of a tileset that is cut from one image.
// As in Tiled, the image's real size takes precedence over the declared size.
func (t *tileset) getGridSize() tilemap.Point {
	imageSize := tilemap.Pt(t.definition.Int("imagewidth"), t.definition.Int("imageheight"))
	if file := t.assets.openImage(t.getDirectory(), t.definition); file != nil {
		imageSize = cmp.Or(file.size, imageSize)
	}
	margin, spacing := t.definition.Int("margin"), t.definition.Int("spacing")
	countTiles := func(imageLength, tileLength int) int {
		return max(imageLength-margin+spacing, 0) / max(tileLength+spacing, 1)
	}
	return tilemap.Pt(countTiles(imageSize.X, t.definition.Int("tilewidth")), countTiles(imageSize.Y, t.definition.Int("tileheight")))
}

// countIDs returns one more than the highest local ID.
func (t *tileset) countIDs() int {
	gridSize := t.getGridSize()
	count := max(t.definition.Int("tilecount"), gridSize.X*gridSize.Y)
	for localID := range t.tiles {
		count = max(count, localID+1)
	}
	return count
}

func hasImage(owner record) bool { return owner.Text("image") != "" || owner.Has("imagedata") }

// getImageOwner returns the record that has the image of a tile: its own, or the tileset's.
func (t *tileset) getImageOwner(localID int) record {
	if tile := t.tiles[localID]; hasImage(tile) {
		return tile
	}
	return t.definition
}

// getTileImage returns how the tile localID is drawn as an object.
func (t *tileset) getTileImage(localID int) tileImage {
	size := getVector(t.definition, "tilewidth", "tileheight")
	if tile := t.tiles[localID]; hasImage(tile) {
		var fileSize tilemap.Point
		if file := t.assets.openImage(t.getDirectory(), tile); file != nil {
			fileSize = file.size
		}
		size = cmp.Or(getSize(tile), toVector(fileSize), getVector(tile, "imagewidth", "imageheight"), size)
	}
	return tileImage{size: size, offset: getPosition(t.definition.Record("tileoffset")), alignment: t.definition.Text("objectalignment")}
}

// tileRef is a tile of a Tiled tileset, with the flips that a cell or an object applies to it.
type tileRef struct {
	tileset *tileset
	localID int
	flips   string
}

// tileUsage is what a layer imposes on its tiles.
type tileUsage struct{ solid, hidden bool }

// newVariant returns a tile for ref that is not a plain sheet cell: it has no art, is solid only
// by usage, or has a hexagonal rotation. Its metadata identifies the Tiled tile.
func (ref tileRef) newVariant(usage tileUsage) tilemap.Tile {
	tile := convertTileProperties(ref.tileset.tiles[ref.localID])
	tile.Name = ref.tileset.name + "_" + strconv.Itoa(ref.localID)
	tile.Sprite = ref.newSprite()
	if tile.Sprite == nil {
		tile.Glyph, tile.BG = " ", exchange.PlaceholderColor(tile.Name, 0.45)
	}
	metadata := record{"set": ref.tileset.name, "id": float64(ref.localID)}
	if ref.flips != "" {
		tile.Name += "_" + ref.flips
		metadata["flip"] = ref.flips
	}
	if usage.hidden {
		tile.Name += "_hidden"
		tile.BG = ""
		metadata["hidden"] = true
	}
	if usage.solid {
		tile.Name += "_solid"
		tile.Solid = true
		metadata["solid"] = true
	}
	tile.Foreign = metadata.ToForeign(formatKey)
	return tile
}

// convertTileProperties returns an unnamed tile with the class and the properties of definition,
// a <tile> element that may be nil.
func convertTileProperties(definition record) tilemap.Tile {
	class := getClass(definition)
	tile := tilemap.Tile{Solid: exchange.IsSolidName(class)}
	if class != "" && class != "player" { // the rules would treat that tag as the player, on any layer
		tile.Tags = []string{exchange.MakeLabel(class, "_")}
	}
	values, properties := getPropertyValues(definition), indexProperties(definition)
	for _, key := range slices.Sorted(maps.Keys(values)) {
		field := tilemap.Field{Name: key, Type: tilemap.TypeOf(values[key]), Default: values[key]}
		if linkType := getLinkType(properties[key]); linkType != "" { // a tileset cannot refer to a map's object
			field = tilemap.Field{Name: key, Type: linkType}
		}
		tile.Props = append(tile.Props, field)
		tile.Solid = tile.Solid || exchange.IsSolidName(key) && values[key] == true
	}
	return tile
}

// tilesetIndex finds the tilesets of one map.
type tilesetIndex struct {
	assets *assetSet
	listed []*tileset          // those in the map's document, by ascending firstGID
	byPath map[string]*tileset // external ones, including those that only templates use
	names  exchange.NameAllocator
}

func newTilesetIndex(assets *assetSet, document record) *tilesetIndex {
	index := &tilesetIndex{assets: assets, byPath: map[string]*tileset{}}
	for _, entry := range document.Records("tilesets") {
		index.listed = append(index.listed, index.openTileset(".", entry))
	}
	slices.SortStableFunc(index.listed, func(a, b *tileset) int { return cmp.Compare(a.firstGID, b.firstGID) })
	return index
}

// appendTileset lists entry, a <tileset> element of the map whose first GID is the highest.
func (index *tilesetIndex) appendTileset(entry record) *tileset {
	set := index.openTileset(".", entry)
	index.listed = append(index.listed, set)
	return set
}

// openTileset returns the tileset for entry, a <tileset> element of a file in directory.
func (index *tilesetIndex) openTileset(directory string, entry record) *tileset {
	set := &tileset{entry: entry, definition: entry, firstGID: entry.Int("firstgid"), tiles: map[int]record{}, assets: index.assets, sheets: map[int]*tilemap.Sheet{}}
	name := entry.Text("name")
	if source := entry.Text("source"); source != "" {
		set.filePath = resolvePath(directory, source)
		set.definition = index.assets.documents[set.filePath]
		// The file name is known even if the file is missing.
		name = getFileStem(set.filePath)
		index.byPath[set.filePath] = cmp.Or(index.byPath[set.filePath], set)
	}
	set.name = index.names.AllocateName(exchange.MakeSlug(name, "tiles"))
	set.generated = isGenerated(set.definition)
	if set.filePath == "" {
		set.nativeSheetName = getNativeSheetName(entry)
	}
	for _, tile := range set.definition.Records("tiles") {
		set.tiles[tile.Int("id")] = tile
	}
	return set
}

// findTile returns the tile that gid refers to. Its tileset is nil if there is none.
func (index *tilesetIndex) findTile(gid uint32) tileRef {
	id := int(gid & maxGID)
	next, _ := slices.BinarySearchFunc(index.listed, id+1, func(set *tileset, id int) int { return cmp.Compare(set.firstGID, id) })
	if next == 0 || id == 0 {
		return tileRef{}
	}
	set := index.listed[next-1]
	return tileRef{set, id - set.firstGID, formatFlips(gid)}
}

func getGID(object record) uint32 { return uint32(object.Number("gid")) }

// findObjectTile returns the tile that object has or inherits from its template.
// The result's tileset is nil for a shape.
func (index *tilesetIndex) findObjectTile(object record) tileRef {
	template, directory := index.assets.getTemplate(object)
	inheritedGID := getGID(template.Record("object"))
	if object.Has("gid") || inheritedGID == 0 {
		return index.findTile(getGID(object))
	}
	entry := template.Record("tileset")
	filePath := resolvePath(directory, entry.Text("source"))
	if index.byPath[filePath] == nil {
		index.byPath[filePath] = index.openTileset(directory, entry)
	}
	localID := max(int(inheritedGID&maxGID)-entry.Int("firstgid"), 0)
	return tileRef{index.byPath[filePath], localID, formatFlips(inheritedGID)}
}

// findObjectCell returns the cell of object, which may be outside the map, in a layer with geometry g.
func (index *tilesetIndex) findObjectCell(g geometry, object record) tilemap.Point {
	resolved := index.assets.resolveObject(object)
	if ref := index.findObjectTile(object); ref.tileset != nil {
		return g.findTileObjectCell(resolved, ref.tileset.getTileImage(ref.localID))
	}
	return g.findShapeCell(resolved)
}
