package check

import (
	"maps"
	"slices"

	"tilery/game"
	"tilery/tilemap"
	"tilery/tilemap/mapfile"
)

// checkCells checks the names, properties and links of the map's cells.
func (c *mapChecker) checkCells() {
	cellByName := map[string]tilemap.Point{}
	for _, layer := range c.m.Layers() {
		for at, data := range layer.AllData() {
			if first, isTaken := cellByName[data.Name]; isTaken {
				c.reportCell(layer, at, "the name %q is also that of the cell %d,%d; a link can only find one", data.Name, first.X, first.Y)
			} else if data.Name != "" {
				cellByName[data.Name] = at
			}
			for _, name := range slices.Sorted(maps.Keys(data.Props)) {
				if c.checkProp(layer, at, name, data.Props[name]) {
					c.addUnusedPropCandidate(layer, at, name, data.Props[name])
				}
			}
			for _, script := range data.Scripts {
				c.checkScriptLinks(layer, at, script)
			}
		}
		for id, tile := range c.m.Tileset().AllInStableOrder() {
			if layer.CountTiles(tilemap.NewMatch(id)) > 0 {
				c.checkTile(layer, id, tile)
			}
		}
	}
}

// checkTile checks the scripts and default properties of tile, whose ID is id.
// It reports each problem once, at the first cell of layer that does not override it.
func (c *mapChecker) checkTile(layer *tilemap.Layer, id tilemap.ID, tile *tilemap.Tile) {
	findFirstCell := func(isMatch func(tilemap.Point) bool) (tilemap.Point, bool) {
		for at := range layer.MatchMask(tilemap.NewMatch(id)).Points(c.m.Bounds()) {
			if isMatch(at) {
				return at, true
			}
		}
		return tilemap.Point{}, false
	}
	for hook := range tile.Scripts {
		script := &tile.Scripts[hook]
		if script.Code == "" {
			continue
		}
		at, isUsed := findFirstCell(func(at tilemap.Point) bool { return layer.Script(at, tilemap.Hook(hook)) == script })
		if isUsed {
			c.checkScriptLinks(layer, at, *script)
		}
	}
	for _, field := range tile.Props {
		links := field.Links(field.Default)
		if len(links) == 0 && !c.mayBeUnusedProp(tile, field.Name, field.Default) {
			continue
		}
		at, isUsed := findFirstCell(func(at tilemap.Point) bool {
			data := layer.Data(at)
			return data == nil || data.Props[field.Name] == nil
		})
		if !isUsed {
			continue
		}
		for _, link := range links {
			c.checkLink(layer, at, link)
		}
		c.addUnusedPropCandidate(layer, at, field.Name, field.Default)
	}
}

// checkScriptLinks checks the links and map paths that are literals in script.
func (c *mapChecker) checkScriptLinks(layer *tilemap.Layer, at tilemap.Point, script tilemap.Script) {
	inspection := c.code.inspectScript(script)
	for _, link := range inspection.RequiredLinks {
		c.checkLink(layer, at, link)
	}
	for _, relativePath := range inspection.RequiredMaps {
		if _, err := c.resolveMap(c.file, relativePath); err != nil {
			c.reportCell(layer, at, "the link %q is broken: %v", relativePath, err)
		}
	}
}

// checkProp checks a cell's property against its tile's declaration, and reports
// whether its name and the type of its value are valid.
func (c *mapChecker) checkProp(layer *tilemap.Layer, at tilemap.Point, name string, value any) bool {
	tile := layer.Tile(at)
	if len(tile.Props) == 0 {
		return true // a tile that declares no properties accepts any
	}
	field, err := tile.Props.Find("property", name)
	if err != nil && c.code.mayUseName(name) {
		return true // a script may read a property that is not declared
	}
	if err == nil {
		err = field.CheckValue(value)
	}
	if tileName, _ := value.(string); err == nil && field.Type == tilemap.TypeTile && tileName != "" {
		err = c.checkTileName(tileName)
	}
	if err != nil {
		c.reportCell(layer, at, "%s: %v", tile.Name, err)
		return false
	}
	for _, link := range field.Links(value) {
		c.checkLink(layer, at, link)
	}
	return true
}

// checkTileName returns an error if the tileset lacks the named tile, or if that is outside its sheet.
func (c *mapChecker) checkTileName(name string) error {
	tileset := c.m.Tileset()
	if tileset.Has(name) {
		return tileset.CheckImplicitTile(name)
	}
	_, err := tileset.FindID(name)
	return err
}

func (c *mapChecker) checkLink(layer *tilemap.Layer, at tilemap.Point, link string) {
	if c.isFull() {
		return // suggesting a name for a broken link is slow
	}
	target, _, err := c.resolveLink(c.file, link)
	// If only the cell is missing, a script that names cells could create it.
	if err != nil && (target == nil || !c.code.mayUseName("set_name")) {
		c.reportCell(layer, at, "the link %q is broken: %v", link, err)
	}
}

// resolveLink returns the cell that link names in source. If only the cell is
// missing, it returns the target map together with the error.
func (c *mapChecker) resolveLink(source *mapfile.File, link string) (target *mapfile.File, at tilemap.Point, err error) {
	relativePath, cellName := game.SplitLink(link)
	target, err = c.resolveMap(source, relativePath)
	if err != nil {
		return nil, at, err
	}
	_, at, err = game.FindNamedCell(target.Map, cellName)
	return target, at, err
}

// resolveMap returns the map at relativePath from source, which "" names.
func (c *mapChecker) resolveMap(source *mapfile.File, relativePath string) (*mapfile.File, error) {
	if relativePath == "" {
		return source, nil
	}
	mapPath, err := c.resolvePath(source.Path, relativePath)
	if err != nil {
		return nil, err
	}
	if mapPath == c.file.Path {
		return c.file, nil
	}
	return c.loadMap(mapPath)
}
