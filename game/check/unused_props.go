package check

import (
	"fmt"
	"slices"
	"strings"

	"tilery/tilemap"
	"tilery/tilemap/mapfile"
)

// A property that no code reads is not a problem in itself: it may be data for
// another program. It is reported only if a similar tile has a script that reads
// a property of that name, so that the author evidently expects an effect.

// cellProp is a property of one cell.
type cellProp struct {
	layer *tilemap.Layer
	at    tilemap.Point
	name  string
}

// builtinProps describes the properties that the scripted tiles of built-in tilesets declare.
type builtinProps struct {
	// tilesetsByTile has the names of the tilesets in which a tile declares a property.
	tilesetsByTile map[propKey][]string
	// exampleByTileset has the simplest tile of a tileset that declares a property.
	exampleByTileset map[propKey]*tilemap.Tile
}

// propKey is a property's name within the tile or the tileset named scope.
type propKey struct{ scope, name string }

// loadBuiltinProps reads the built-in tilesets on its first call.
func (c *Checker) loadBuiltinProps() *builtinProps {
	if c.builtinProps != nil {
		return c.builtinProps
	}
	props := &builtinProps{tilesetsByTile: map[propKey][]string{}, exampleByTileset: map[propKey]*tilemap.Tile{}}
	for _, tilesetName := range mapfile.BuiltinTilesets() {
		definitions, _ := c.pack.DefinitionsFor("", tilemap.Info{Tileset: tilesetName}) // a built-in tileset always loads
		for _, tile := range definitions.Tiles {
			if tile.Scripts == (tilemap.Scripts{}) {
				continue
			}
			for _, field := range tile.Props {
				tileKey := propKey{tile.Name, field.Name}
				props.tilesetsByTile[tileKey] = append(props.tilesetsByTile[tileKey], tilesetName)
				tilesetKey := propKey{tilesetName, field.Name}
				if example := props.exampleByTileset[tilesetKey]; example == nil || len(tile.Props) < len(example.Props) {
					props.exampleByTileset[tilesetKey] = &tile
				}
			}
		}
	}
	c.builtinProps = props
	return props
}

// mayBeUnusedProp is a quick test of whether the property name, with this value,
// could be reported on a cell of tile.
func (c *mapChecker) mayBeUnusedProp(tile *tilemap.Tile, name string, value any) bool {
	isBlank := value == nil || value == false || value == ""
	if isBlank || c.code.inspector == nil || c.code.readsAnyProp || c.code.readProps[name] {
		return false
	}
	return !c.mayTileReadProps(tile) && c.suggestPropFix(tile, name) != ""
}

// addUnusedPropCandidate records a property for checkUnusedProps, unless its own cell may read it.
func (c *mapChecker) addUnusedPropCandidate(layer *tilemap.Layer, at tilemap.Point, name string, value any) {
	if len(c.unusedPropCandidates) > maxFindings || !c.mayBeUnusedProp(layer.Tile(at), name, value) {
		return
	}
	if data := layer.Data(at); data == nil || !c.mayScriptsReadProps(&data.Scripts) {
		c.unusedPropCandidates = append(c.unusedPropCandidates, cellProp{layer, at, name})
	}
}

// checkUnusedProps reports each candidate that no script reads, in this map or in one that refers to it.
func (c *mapChecker) checkUnusedProps() {
	if len(c.unusedPropCandidates) == 0 {
		return
	}
	for _, mapPath := range c.findReferringMaps(c.file.Path) {
		if other, err := c.loadMap(mapPath); err == nil {
			c.code.inspectMap(other.Map)
		}
	}
	for _, prop := range c.unusedPropCandidates {
		tile := prop.layer.Tile(prop.at)
		if c.code.readsAnyProp || c.code.readProps[prop.name] || c.mayBecomeReader(tile, prop.name) {
			continue
		}
		c.reportCell(prop.layer, prop.at, "%s: the property %q has no effect, as no script of this tile reads it; %s",
			tile.Name, prop.name, c.suggestPropFix(tile, prop.name))
	}
}

func (c *mapChecker) mayTileReadProps(tile *tilemap.Tile) bool {
	return c.mayScriptsReadProps(&tile.Scripts)
}

func (c *mapChecker) mayScriptsReadProps(scripts *tilemap.Scripts) bool {
	return slices.ContainsFunc(scripts[:], func(script tilemap.Script) bool { return c.code.inspectScript(script).MayReadOwnProps })
}

// listReaderTiles returns the tiles of the map's tileset that declare the property name and may read it.
func (c *mapChecker) listReaderTiles(name string) []*tilemap.Tile {
	if c.readerTiles == nil {
		c.readerTiles = map[string][]*tilemap.Tile{}
		for _, tile := range c.m.Tileset().All() {
			if !tile.IsImplicit && len(tile.Props) > 0 && c.mayTileReadProps(tile) {
				for _, field := range tile.Props {
					c.readerTiles[field.Name] = append(c.readerTiles[field.Name], tile)
				}
			}
		}
	}
	return c.readerTiles[name]
}

// mayBecomeReader reports whether play could change tile into one that reads the
// property name: a tile that a script names, or a variant such as door for door_open.
func (c *mapChecker) mayBecomeReader(tile *tilemap.Tile, name string) bool {
	return slices.ContainsFunc(c.listReaderTiles(name), func(reader *tilemap.Tile) bool {
		isVariant := strings.HasPrefix(tile.Name, reader.Name+"_") || strings.HasPrefix(reader.Name, tile.Name+"_")
		return isVariant || c.code.quotedWords[reader.Name]
	})
}

// suggestPropFix says how the property name could have an effect on tile. It
// returns "" if nothing indicates that the property is more than data.
func (c *mapChecker) suggestPropFix(tile *tilemap.Tile, name string) string {
	builtin := c.loadBuiltinProps()
	rulesName := strings.ToLower(c.entryFile.Rules())
	tilesetNames := builtin.tilesetsByTile[propKey{tile.Name, name}]
	isImported := c.m.Info().Foreign != nil || tile.Foreign != nil
	isDeclared := slices.ContainsFunc(tile.Props, func(field tilemap.Field) bool { return field.Name == name })
	switch {
	case slices.Contains(tilesetNames, rulesName) && tile.Foreign == nil:
		return fmt.Sprintf("the %s of the tileset %s does", tile.Name, rulesName)
	case isImported:
		return ""
	}
	if example := builtin.exampleByTileset[propKey{rulesName, name}]; example != nil {
		return fmt.Sprintf("give it a script like that of %s in the tileset %s", example.Name, rulesName)
	}
	if isDeclared {
		return ""
	}
	if readers := c.listReaderTiles(name); len(readers) > 0 {
		return fmt.Sprintf("give it a script like that of %s", readers[0].Name)
	}
	if len(tilesetNames) > 0 {
		return fmt.Sprintf("the %s of the tileset %s does", tile.Name, tilesetNames[0])
	}
	return ""
}
