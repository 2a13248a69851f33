package tiled

import (
	"path"
	"strconv"

	"tilery/tilemap/convert/exchange"
)

// A map's tilesets can change after its import. This file keeps the document consistent with them.

// followUpdatedTilesets makes the document refer to the newer copy of each tileset whose sheet
// an import has since replaced. It must be called before the assets are loaded.
func (ex *exporter) followUpdatedTilesets() {
	isCurrent := map[string]bool{}
	pathsByName := map[string]string{} // by the name that an import gives to the tileset
	for _, sheet := range ex.source.Tileset().Sheets() {
		filePath := ex.locateTileset(sheet)
		isCurrent[filePath] = true
		name := exchange.MakeSlug(getFileStem(filePath), "tiles")
		if sheet.Name == name || sheet.Name == name+"_"+strconv.Itoa(getSheetLocalID(sheet)) {
			pathsByName[name] = filePath
		}
	}
	for _, entry := range ex.document.Records("tilesets") {
		source := entry.Text("source")
		newPath := pathsByName[exchange.MakeSlug(getFileStem(source), "tiles")]
		if source == "" || isCurrent[resolvePath(".", source)] || path.Base(newPath) != path.Base(source) {
			continue
		}
		entry["source"] = newPath
		if ex.originalPaths.Has(source) {
			ex.originalPaths[newPath] = ex.originalPaths[source]
		}
	}
}

// renumberTilesets raises the first GID of each tileset that the previous one has grown into,
// if a tile of the map needs that room. It updates the GIDs of the objects.
func (ex *exporter) renumberTilesets() {
	neededCounts := map[*tileset]int{}
	for _, tile := range ex.tiles {
		if ref := ex.findCellSource(tile.Name); ref.tileset != nil {
			neededCounts[ref.tileset] = max(neededCounts[ref.tileset], ref.localID+1)
		}
	}
	shifts := map[*tileset]int{}
	shift := 0
	for index, set := range ex.tilesets.listed {
		if index > 0 {
			previous := ex.tilesets.listed[index-1]
			if room := set.firstGID - previous.firstGID; neededCounts[previous] > room {
				shift += max(previous.countIDs(), neededCounts[previous]) - room
			}
		}
		shifts[set] = shift
	}
	if shift == 0 {
		return
	}
	for _, object := range ex.objects {
		if gid := getGID(object.element); gid != 0 {
			object.element["gid"] = float64(gid + uint32(shifts[ex.tilesets.findTile(gid).tileset]))
		}
	}
	for set, shift := range shifts {
		set.firstGID += shift
		set.entry["firstgid"] = float64(set.firstGID)
	}
}
