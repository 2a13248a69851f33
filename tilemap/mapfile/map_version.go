package mapfile

import (
	"cmp"
	"maps"
	"slices"
	"sync"

	"tilery/internal/diag"
	"tilery/internal/yamldoc"
	"tilery/tilemap"
)

// Another version of a map may use tiles that the tileset on disk does not define.
// The decoders in this file therefore need only the names of tiles.

// collectTileNames returns the set of the tiles that the layers and the conflicts of the map root name.
// It sets d.cellsByLayer, so that readLayers does not read the lists of cells again.
func (d *decoder) collectTileNames(root *yamldoc.Node) map[string]bool {
	names := map[string]bool{}
	d.cellsByLayer = map[string][]*cellSource{}
	addName := func(name *yamldoc.Node) {
		if name != nil {
			names[name.Text] = true
		}
	}
	for _, layer := range root.Get("layers").Entries() {
		for _, symbol := range layer.Value.Get("legend").Entries() {
			addName(symbol.Value)
		}
		d.cellsByLayer[layer.Name()] = d.readCells(layer.Value.Entry("cells"))
		for _, cell := range d.cellsByLayer[layer.Name()] {
			names[cell.tileName] = true
		}
	}
	for _, conflict := range root.Get(conflictsKey).Entries() {
		if conflict.Value.Get("at") != nil {
			addName(conflict.Value.Get("ours").Get("tile"))
			addName(conflict.Value.Get("theirs").Get("tile"))
		} else {
			maps.Copy(names, new(decoder).collectTileNames(conflict.Value.Get("theirs")))
		}
	}
	delete(names, "")
	return names
}

// loadTilesetWithPlaceholders returns the tileset of f, or none if that cannot be
// loaded, with a placeholder for each tile that f uses and that has no definition.
func (f *File) loadTilesetWithPlaceholders() (*tilesetFile, error) {
	var shared tilemap.Definitions
	if tileset, err := f.loadTileset(); err == nil {
		shared = tileset.tiles.SharedDefinitions()
	}
	defined, err := tilemap.CombineDefinitions(shared, f.source.definitions)
	if err != nil {
		return nil, diag.Errorf(f.Pos("tiles"), "%v", err)
	}
	shared.Tiles = slices.Clip(shared.Tiles)
	for _, name := range slices.Sorted(maps.Keys(new(decoder).collectTileNames(f.source.doc.Root))) {
		if !defined.Has(name) {
			shared.Tiles = append(shared.Tiles, tilemap.Tile{Name: name, Glyph: "?", FG: "magenta"})
		}
	}
	tiles, err := tilemap.CombineDefinitions(shared, tilemap.Definitions{})
	return &tilesetFile{tiles: tiles}, err
}

// mapVersion is the size, the layers and the conflicts of a map file. Its tiles have only names.
type mapVersion struct {
	source    *mapSource
	m         *tilemap.Map
	tileNames map[string]bool // the result of collectTileNames
}

// decodeVersions decodes the maps docs, in parallel. A tile has the same ID in all of them.
func decodeVersions(docs ...*yamldoc.Doc) ([]*mapVersion, error) {
	versions, decoders, errs := make([]*mapVersion, len(docs)), make([]decoder, len(docs)), make([]error, len(docs))
	runInParallel(len(docs), func(i int) {
		d := &decoders[i]
		d.unknownTileHint = func(string) string { return "" }
		versions[i] = &mapVersion{source: d.readMapSource(docs[i], new(Pack), ""), tileNames: d.collectTileNames(docs[i].Root)}
		errs[i] = d.Err
	})
	if err := cmp.Or(errs...); err != nil {
		return nil, err
	}
	names := map[string]bool{unresolvedTile: true}
	for _, version := range versions {
		maps.Copy(names, version.tileNames)
	}
	var tiles []tilemap.Tile
	for _, name := range slices.Sorted(maps.Keys(names)) {
		tiles = append(tiles, tilemap.Tile{Name: name})
	}
	tileset, err := tilemap.NewTileset(tiles, nil)
	if err != nil {
		return nil, err
	}
	runInParallel(len(docs), func(i int) { errs[i] = versions[i].readLayers(&decoders[i], tileset) })
	return versions, cmp.Or(errs...)
}

// runInParallel calls run for each index below count, and waits for all calls.
func runInParallel(count int, run func(index int)) {
	var group sync.WaitGroup
	for index := range count {
		group.Go(func() { run(index) })
	}
	group.Wait()
}

func (v *mapVersion) readLayers(d *decoder, tileset *tilemap.Tileset) (err error) {
	root := v.source.doc.Root
	v.m, err = tilemap.New(v.source.size, tileset)
	if err != nil {
		return diag.Errorf(root.Get("size").Pos(), "%v", err)
	}
	v.source.layers = d.readLayers(v.m, root)
	v.m.SetConflicts(v.source.conflicts)
	return d.Err
}

func (v *mapVersion) newEncoder() *encoder {
	return &encoder{m: v.m, source: v.source, isTileDefined: v.m.Tileset().Has, formats: map[string]layerFormat{}}
}

// buildGridRoot returns the root of the file, with the current size, layers and conflicts of the map.
func (e *encoder) buildGridRoot() *yamldoc.Node {
	root := e.source.doc.Root
	buildGridNode := func(size tilemap.Point, layers, passability *yamldoc.Node) *yamldoc.Node {
		return buildMapNode(tilemap.Info{}, size, tilemap.Definitions{}, nil, layers, passability)
	}
	before := buildGridNode(e.source.size, root.Get("layers"), root.Get(tilemap.Passability))
	after := buildGridNode(e.m.Size(), e.buildLayersNode(root.Get("layers")), e.buildLayerEntry(e.m.Overrides()).Value)
	return replaceConflicts(yamldoc.Merge(root, before, after), e.m.Conflicts())
}
