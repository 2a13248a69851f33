package mapfile

import (
	"slices"
	"strings"

	"tilery/internal/diag"
	"tilery/internal/yamldoc"
	"tilery/tilemap"
)

// decoder converts the nodes of a map or tileset file to tilemap values.
// Like the embedded Reader, it keeps the first error in Err.
type decoder struct {
	yamldoc.Reader
	warnings        []*diag.Error
	palettes        map[*yamldoc.Entry]tilemap.Palette // by first entry, which the aliases of a palette share
	cellsByLayer    map[string][]*cellSource           // results of readCells that readLayer is to use
	unknownTileHint func(tileName string) string       // a suffix for the error that a layer has an unknown tile
}

func (d *decoder) addWarningf(pos diag.Pos, format string, args ...any) {
	d.warnings = append(d.warnings, diag.Errorf(pos, format, args...))
}

// LoadMap reads and parses the map at name.
func (p *Pack) LoadMap(name string) (*File, error) {
	data, err := p.readContent(name)
	if err != nil {
		return nil, err
	}
	return p.decodeMap(name, data)
}

// DecodeMap parses data as the content of a map at name. The file need not exist.
func (p *Pack) DecodeMap(name string, data []byte) (*File, error) {
	return p.decodeMap(name, string(data))
}

// DecodeRevision is [Pack.DecodeMap] for another version of the map, such as one from git. That may use
// a tile or a tileset that the pack lacks, so each such tile gets a placeholder. Do not save the result.
func (p *Pack) DecodeRevision(name string, data []byte) (*File, error) {
	doc, err := yamldoc.Parse(p.DisplayPath(name), string(data), isGridPath)
	if err != nil {
		return nil, err
	}
	return p.readMap(name, doc, (*File).loadTilesetWithPlaceholders)
}

// isGridPath matches passability.rows and layers.NAME.rows, at the top level and in a side of a conflict.
func isGridPath(keys []string) bool {
	for len(keys) > 3 && keys[0] == conflictsKey {
		keys = keys[3:]
	}
	isInLayer := len(keys) == 2 && keys[0] == tilemap.Passability || len(keys) == 3 && keys[0] == "layers"
	return isInLayer && keys[len(keys)-1] == "rows"
}

func (p *Pack) decodeMap(name, data string) (*File, error) {
	doc, err := yamldoc.Parse(p.DisplayPath(name), data, isGridPath)
	if IsLua(name) && (err != nil || doc.Root.Get("size") == nil) {
		return nil, diag.Errorf(diag.Pos{File: p.DisplayPath(name)}, "this is a script, not a map; name a map or a pack that uses it")
	}
	if err != nil {
		return nil, err
	}
	return p.readMap(name, doc, (*File).loadTileset)
}

func (f *File) loadTileset() (*tilesetFile, error) {
	return f.Pack.loadMapTileset(f.Path, f.source.info, f.Pos("tileset"))
}

// readMap decodes doc as the map at name, with the tileset that loadTileset returns for the file.
func (p *Pack) readMap(name string, doc *yamldoc.Doc, loadTileset func(*File) (*tilesetFile, error)) (*File, error) {
	var d decoder
	source := d.readMapSource(doc, p, name)
	if d.Err != nil {
		return nil, d.Err
	}
	file := &File{Pack: p, Path: name, source: source}
	tileset, err := loadTileset(file)
	if err != nil {
		return nil, err
	}
	file.Map, err = file.createEmptyMap(tileset.tiles)
	if err != nil {
		return nil, err
	}
	d.unknownTileHint = func(tileName string) string { return p.suggestExtends(tileset, file.Rules(), tileName) }
	source.layers = d.readLayers(file.Map, doc.Root)
	file.Map.SetConflicts(source.conflicts)
	if d.Err != nil {
		return nil, d.Err
	}
	file.Warnings, file.UnknownKeys = d.warnings, d.UnknownKeys
	for ancestor := tileset; ancestor != nil; ancestor = ancestor.base {
		file.UnknownKeys = append(file.UnknownKeys, ancestor.unknownKeys...)
	}
	file.UnknownKeys = append(file.UnknownKeys, p.UnknownKeys...)
	return file, nil
}

// readMapSource reads all of doc, the map at name in pack, except for its layers.
func (d *decoder) readMapSource(doc *yamldoc.Doc, pack *Pack, name string) *mapSource {
	root := d.ReadDocument(doc, "a map", Version, listMapKeys()...)
	return &mapSource{doc: doc, size: d.readSize(root), info: d.readInfo(root), definitions: d.readDefinitions(root, pack, name), conflicts: d.readConflicts(root)}
}

// createEmptyMap returns a map with the size, settings and definitions of f.source, and the shared tiles of tileset.
func (f *File) createEmptyMap(tileset *tilemap.Tileset) (*tilemap.Map, error) {
	if local := f.source.definitions; local.Tiles != nil || local.Sheets != nil || local.TerrainSets != nil || local.Errors != nil || local.CellSize.X > 0 {
		var err error
		tileset, err = tilemap.CombineDefinitions(tileset.SharedDefinitions(), local)
		if err != nil {
			return nil, diag.Errorf(f.Pos("tiles"), "%v", err)
		}
	}
	m, err := tilemap.New(f.source.size, tileset)
	if err != nil {
		return nil, diag.Errorf(f.Pos("size"), "%v", err)
	}
	m.SetInfo(f.source.info)
	return m, nil
}

func (d *decoder) readSize(root *yamldoc.Node) tilemap.Point {
	if root.Get("size") == nil && root.Get("layers") == nil {
		otherFormats := []struct{ key, description string }{{"levels", "a pack"}, {"moves", "a replay"}, {"tiles", "a tileset"}}
		for _, format := range otherFormats {
			if root.Get(format.key) != nil {
				d.ReportErrorf(root.Pos(), "this looks like %s, not a map: it has no size and no layers", format.description)
			}
		}
	}
	return d.readPoint(d.RequireEntry(yamldoc.Entry{Value: root}, "size", "[20, 12]"), "[width, height]")
}

// readPoint reads a list of two integers. expectedForm describes it in errors.
func (d *decoder) readPoint(entry yamldoc.Entry, expectedForm string) tilemap.Point {
	if entry.Value == nil {
		return tilemap.Point{}
	}
	if !entry.Value.Is(yamldoc.List) {
		d.ReportTypeError(entry, expectedForm)
		return tilemap.Point{}
	}
	coordinates := entry.Value.Entries()
	if len(coordinates) != 2 {
		d.ReportErrorf(entry.Value.Pos(), "%s must be two numbers, as in %s", entry.Name(), expectedForm)
		return tilemap.Point{}
	}
	x, y := coordinates[0], coordinates[1]
	x.Key, y.Key = entry.Key, entry.Key // so that an error names the key
	return tilemap.Pt(d.ReadInt(x), d.ReadInt(y))
}

func (d *decoder) readInfo(root *yamldoc.Node) tilemap.Info {
	return tilemap.Info{
		Name:       d.ReadString(root.Entry("name")),
		Author:     d.ReadString(root.Entry("author")),
		Credits:    d.ReadString(root.Entry("credits")),
		Tileset:    d.ReadString(root.Entry("tileset")),
		Rules:      d.ReadString(root.Entry("rules")),
		Music:      d.readMusic(root.Entry("music")),
		Params:     d.readProperties(root.Entry("params")),
		SavedState: d.readProperties(root.Entry("saved_state")),
		Foreign:    root.Get("foreign").Value(),
	}
}

// readProperties reads a map of plain data. It warns about unquoted text
// such as Room #3, whose end YAML parses as a comment.
func (d *decoder) readProperties(entry yamldoc.Entry) map[string]any {
	for _, property := range d.ReadMap(entry) {
		comment := property.Value.TrailingComment()
		if property.Value.Is(yamldoc.String) && len(comment) > 1 && comment[1] != ' ' {
			d.addWarningf(property.Value.Pos(), "YAML reads %.24q as a comment; if it is part of %s, put the whole text in quotes", comment, property.Name())
		}
	}
	return d.ReadValues(entry)
}

// readLayers fills the layers and passability overrides of m, and returns their sources in file order.
func (d *decoder) readLayers(m *tilemap.Map, root *yamldoc.Node) (sources []*layerSource) {
	layers := root.Entry("layers")
	d.addExtraLayers(m, layers)
	for _, entry := range d.ReadMap(layers) {
		if d.Err != nil {
			return nil
		}
		sources = append(sources, d.readLayer(m.Layer(entry.Name()), entry))
	}
	if overrides := root.Entry(tilemap.Passability); overrides.Value != nil {
		sources = append(sources, d.readLayer(m.Overrides(), overrides))
	}
	return sources
}

// addExtraLayers adds each non-standard layer to m, directly above the one that precedes it in the file.
func (d *decoder) addExtraLayers(m *tilemap.Map, layers yamldoc.Entry) {
	var previous *tilemap.Layer
	for _, entry := range d.ReadMap(layers) {
		name := entry.Name()
		if standard := m.Layer(name); standard != nil {
			previous = standard
			continue
		}
		added, err := m.AddLayer(name, previous)
		if err != nil {
			d.ReportErrorf(entry.Pos(), "%v%s", err, suggestLayerName(name))
			return
		}
		previous = added
		singular := strings.TrimSuffix(name, "s")
		if slices.Contains(tilemap.StandardLayerNames(), singular) && layers.Value.Get(singular) == nil {
			d.UnknownKeys = append(d.UnknownKeys, diag.Errorf(entry.Pos(), "%q is an extra layer, which the rules do not use; did you mean %q?", name, singular))
		}
	}
}

// suggestLayerName returns a suffix for the error that layerName is invalid.
func suggestLayerName(layerName string) string {
	switch lowerName := strings.ToLower(layerName); {
	case lowerName == tilemap.Passability:
		return "; it is a top-level key, not one of `layers`"
	case slices.Contains(tilemap.StandardLayerNames(), lowerName):
		return "; write its name in lower case"
	}
	return ""
}
