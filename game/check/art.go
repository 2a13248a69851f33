package check

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"tilery/tilemap"
	"tilery/tilemap/convert/exchange"
	"tilery/tilemap/mapfile"
)

// checkArt reports the tiles of the map that fall back to their glyphs.
func (c *mapChecker) checkArt() {
	tileset := c.m.Tileset()
	for _, problem := range removeOmittedImageErrors(tileset.CheckArt(), tileset, c.m.FindDrawnSheets) {
		c.reportError(problem)
	}
	for id, tile := range tileset.AllInStableOrder() {
		if c.isFull() || c.m.CountTiles(tilemap.Match{id}) == 0 {
			continue
		}
		if err := tileset.CheckImplicitTile(tile.Name); err != nil {
			layer, at := c.m.FindFirst(tilemap.Match{id})
			finding := c.newCellFinding(layer, at, "tile %s: %v", tile.Name, err)
			if legendPos, isInLegend := c.file.LegendPos(layer, tile.Name); isInLegend {
				finding.Pos = legendPos
			}
			c.findings = append(c.findings, finding)
		}
	}
}

// removeOmittedImageErrors removes from problems, the art errors of tileset, those for the images that
// a zip omits: the missing images of external sheets that findDrawnSheets does not return.
func removeOmittedImageErrors(problems []*tilemap.SourceError, tileset *tilemap.Tileset, findDrawnSheets func() map[*tilemap.Sheet]bool) []*tilemap.SourceError {
	if len(problems) == 0 {
		return nil
	}
	isDrawn := findDrawnSheets()
	isOmitted := map[tilemap.SourcePos]bool{}
	for _, sheet := range tileset.Sheets() {
		pack, imageName := mapfile.ImagePath(sheet.Image)
		if pack != nil && exchange.IsExternalSheet(sheet) && !isDrawn[sheet] {
			_, err := fs.Stat(pack.FS, imageName)
			isOmitted[sheet.Pos] = errors.Is(err, fs.ErrNotExist)
		}
	}
	return slices.DeleteFunc(problems, func(problem *tilemap.SourceError) bool { return problem.Line > 0 && isOmitted[problem.Pos] })
}

// checkTilesetArt checks the art of the tileset file at source, and of those that it extends.
//
// Without a pack.yaml, the directory of the map that uses the tileset is what limits its paths.
// That directory is unknown here, so a path that leaves the tileset's own is not reported.
func checkTilesetArt(source mapfile.FileRef) (findings []Finding) {
	tileset, err := source.Pack.LoadSharedTileset(source.Path, tilemap.Info{Tileset: path.Base(source.Path)})
	if err != nil {
		if source.Pack.Standalone {
			return nil
		}
		return []Finding{NewErrorFinding(err, source.String())}
	}
	findNoSheets := func() map[*tilemap.Sheet]bool { return nil } // each map reports the sheets that it draws
	for _, problem := range removeOmittedImageErrors(tileset.CheckArt(), tileset, findNoSheets) {
		isUncertain := source.Pack.Standalone && slices.ContainsFunc(tileset.Sheets(), func(sheet *tilemap.Sheet) bool {
			_, imageName := mapfile.ImagePath(sheet.Image)
			return sheet.Pos == problem.Pos && strings.HasPrefix(imageName, "../")
		})
		if !isUncertain {
			findings = append(findings, NewErrorFinding(problem, source.String()))
		}
	}
	slices.SortStableFunc(findings, compareFindings)
	return findings
}
