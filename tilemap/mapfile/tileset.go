package mapfile

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"tilery/internal/diag"
	"tilery/internal/yamldoc"
	"tilery/maps"
	"tilery/tilemap"
)

// The defaults for a map if neither it nor its pack has a setting.
const (
	DefaultTileset = "dungeon"
	DefaultRules   = "walk"
)

const maxExtendsDepth = 16

// tilesetFile is a parsed tileset. It is immutable.
type tilesetFile struct {
	reference   string // a built-in name, or a path in the pack
	data        string
	doc         *yamldoc.Doc
	own         tilemap.Definitions
	base        *tilesetFile     // the tileset that it extends, or nil
	tiles       *tilemap.Tileset // its shared definitions are those of base, and own
	unknownKeys []*diag.Error
}

// parseReference converts setting, the rules or tileset that the file referrer
// names, to a built-in name or a path in the pack.
func parseReference(referrer, setting string) string {
	setting = strings.TrimSpace(setting)
	if IsSource(setting) {
		return joinRelativePath(referrer, setting)
	}
	return strings.ToLower(setting)
}

// RulesFor returns the ruleset of a map at name with the settings info:
// a built-in name, or a path in the pack that ends in .lua.
func (p *Pack) RulesFor(name string, info tilemap.Info) string {
	nearestPack, manifestPath := p.findNearestPack(name)
	return cmp.Or(parseReference(name, info.Rules), parseReference(manifestPath, nearestPack.Rules), DefaultRules)
}

// TilesetFor returns the tileset of a map at name with the settings info:
// a built-in name, or a path in the pack that ends in .yaml.
func (p *Pack) TilesetFor(name string, info tilemap.Info) string {
	nearestPack, manifestPath := p.findNearestPack(name)
	reference := cmp.Or(parseReference(name, info.Tileset), parseReference(manifestPath, nearestPack.Tileset))
	if reference != "" {
		return reference
	}
	return selectBuiltinTileset(p.RulesFor(name, info))
}

// DefinitionsFor returns the tiles and sheets of [Pack.TilesetFor]. The caller must not modify them.
func (p *Pack) DefinitionsFor(name string, info tilemap.Info) (tilemap.Definitions, error) {
	tileset, err := p.LoadSharedTileset(name, info)
	if err != nil {
		return tilemap.Definitions{}, err
	}
	return tileset.SharedDefinitions(), nil
}

// LoadSharedTileset loads [Pack.TilesetFor], as the tileset of a new map with no definitions of its own.
func (p *Pack) LoadSharedTileset(name string, info tilemap.Info) (*tilemap.Tileset, error) {
	tileset, err := p.loadMapTileset(name, info, diag.Pos{File: p.DisplayPath(name)})
	if err != nil {
		return nil, err
	}
	return tileset.tiles, nil
}

func selectBuiltinTileset(rules string) string {
	if name := extractStem(rules); slices.Contains(BuiltinTilesets(), name) {
		return name
	}
	return DefaultTileset
}

// suggestExtends returns a suffix for the error that tileName is unknown, if that
// is a built-in tile for rules and tileset extends no built-in tileset. Otherwise it returns "".
func (p *Pack) suggestExtends(tileset *tilesetFile, rules, tileName string) string {
	for tileset.base != nil {
		tileset = tileset.base
	}
	builtin, err := p.loadTileset(selectBuiltinTileset(rules), diag.Pos{})
	if err != nil || !IsYAML(tileset.reference) || !builtin.tiles.Has(tileName) {
		return ""
	}
	return fmt.Sprintf(" (to keep the built-in tiles, write `extends: %s` in %s)", builtin.reference, tileset.reference)
}

// loadMapTileset loads the tileset of a map at name. settingPos is the position of info.Tileset.
func (p *Pack) loadMapTileset(name string, info tilemap.Info, settingPos diag.Pos) (*tilesetFile, error) {
	if nearestPack, _ := p.findNearestPack(name); info.Tileset == "" && nearestPack.Tileset != "" {
		settingPos = nearestPack.Pos("tileset")
	}
	return p.loadTileset(p.TilesetFor(name, info), settingPos)
}

// loadTileset loads the tileset that is referred to at referencePos. While its files are
// unchanged, it returns the same pointer, also to concurrent callers.
func (p *Pack) loadTileset(reference string, referencePos diag.Pos) (*tilesetFile, error) {
	p.tilesetMutex.Lock()
	defer p.tilesetMutex.Unlock()
	if p.tilesets == nil {
		p.tilesets = map[string]*tilesetFile{}
	}
	return p.loadTilesetLocked(reference, referencePos, nil)
}

// loadTilesetLocked is loadTileset for the base of dependents, each of which extends the next.
func (p *Pack) loadTilesetLocked(reference string, referencePos diag.Pos, dependents []string) (*tilesetFile, error) {
	if slices.Contains(dependents, reference) || len(dependents) > maxExtendsDepth {
		return nil, diag.Errorf(referencePos, "tilesets cannot extend each other in a cycle, or more than %d levels deep: %s extends %s",
			maxExtendsDepth, strings.Join(dependents, " extends "), reference)
	}
	if !IsYAML(reference) && slices.Contains(BuiltinTilesets(), reference) {
		return loadBuiltinTileset(reference)
	}
	return p.refreshTileset(reference, referencePos, dependents)
}

// builtinTilesetLoaders has a function from [sync.OnceValues] for each built-in tileset that has
// been requested, by name. All packs share the results, because parsing the sprites takes milliseconds.
var builtinTilesetLoaders sync.Map

func loadBuiltinTileset(name string) (*tilesetFile, error) {
	load, _ := builtinTilesetLoaders.LoadOrStore(name, sync.OnceValues(func() (*tilesetFile, error) {
		pack := &Pack{tilesets: map[string]*tilesetFile{}}
		return pack.refreshTileset(name, diag.Pos{}, nil)
	}))
	return load.(func() (*tilesetFile, error))()
}

// refreshTileset reads the tileset and its bases, and parses those that differ from p.tilesets.
func (p *Pack) refreshTileset(reference string, referencePos diag.Pos, dependents []string) (*tilesetFile, error) {
	displayPath, data, err := p.readTileset(reference)
	if err != nil {
		return nil, diag.Errorf(referencePos, "%v", err)
	}
	tileset := p.tilesets[reference]
	if tileset == nil || tileset.data != data {
		tileset, err = p.decodeTileset(reference, displayPath, data)
		if err != nil {
			return nil, err
		}
	}
	var base *tilesetFile
	if extends := tileset.doc.Root.Get("extends"); extends != nil {
		base, err = p.loadTilesetLocked(parseReference(reference, extends.Text), extends.Pos(), append(dependents, reference))
		if err != nil {
			return nil, err
		}
	}
	if tileset.tiles == nil || tileset.base != base {
		tileset, err = tileset.withBase(base)
		if err != nil {
			return nil, err
		}
		p.tilesets[reference] = tileset
	}
	return tileset, nil
}

func (p *Pack) readTileset(reference string) (displayPath, data string, err error) {
	if !IsYAML(reference) {
		builtinPath := "tilesets/" + reference + ".yaml"
		builtinData, err := maps.FS.ReadFile(builtinPath)
		if err != nil {
			return "", "", fmt.Errorf("%s (the name of a file must end in .yaml)", diag.FormatUnknownName("tileset", reference, BuiltinTilesets()))
		}
		return builtinPath, string(builtinData), nil
	}
	data, err = p.readContent(reference)
	if fileErr, ok := errors.AsType[*diag.Error](err); ok {
		err = fmt.Errorf("cannot use this tileset: %s", fileErr.Message)
	}
	return p.DisplayPath(reference), data, err
}

// decodeTileset parses data. The result has no base and no tiles until withBase is called.
func (p *Pack) decodeTileset(reference, displayPath, data string) (*tilesetFile, error) {
	doc, err := yamldoc.Parse(displayPath, data, isGridPath)
	if err != nil {
		return nil, err
	}
	return p.readTilesetFile(reference, data, doc)
}

// readTilesetFile is decodeTileset for doc, which was parsed from data.
func (p *Pack) readTilesetFile(reference, data string, doc *yamldoc.Doc) (*tilesetFile, error) {
	var d decoder
	root := d.ReadDocument(doc, "a tileset", Version, listTilesetKeys()...)
	if d.ReadString(root.Entry("extends")) == "" && root.Get("sheets") == nil {
		d.RequireEntry(yamldoc.Entry{Value: root}, "tiles", "{}")
	}
	own := d.readDefinitions(root, p, reference)
	d.readConflicts(root)
	return &tilesetFile{reference: reference, data: data, doc: doc, own: own, unknownKeys: d.UnknownKeys}, d.Err
}

// withBase returns a copy of t that extends base, which may be nil.
func (t tilesetFile) withBase(base *tilesetFile) (*tilesetFile, error) {
	t.base = base
	var inherited tilemap.Definitions
	if base != nil {
		inherited = base.tiles.SharedDefinitions()
	}
	combined, err := tilemap.CombineDefinitions(inherited, t.own)
	if err != nil {
		return nil, diag.Errorf(t.doc.Root.Entry("tiles").Pos(), "%v", err)
	}
	flat := combined.Flatten()
	if !IsYAML(t.reference) {
		flat.CellSize = tilemap.Point{} // built-in art is scaled to the size of the user's
	}
	t.tiles, err = tilemap.CombineDefinitions(flat, tilemap.Definitions{})
	return &t, err
}
