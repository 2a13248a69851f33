package convert

import (
	"cmp"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strings"

	"tilery/internal/diag"
	"tilery/tilemap"
	"tilery/tilemap/convert/exchange"
	"tilery/tilemap/mapfile"
)

// defaultTilesetName is the path of the tileset file that an import creates in a pack.
const defaultTilesetName = "tiles.yaml"

// tilesetImporter adds the definitions of one source to a tileset file, which it creates if necessary.
type tilesetImporter struct {
	job     *exchange.Job
	options Options
	output  *outputDirectory // the directory of the tileset file

	pack     *mapfile.Pack
	name     string // of the tileset file in pack
	document *mapfile.TilesetDocument
	isNew    bool // the file does not exist yet
	// becomesDefault is true if pack.yaml is to name the file, which is new, as the pack's tileset.
	becomesDefault bool
}

// importTileset is [FormatTable.Import] for a format that holds tiles and no map.
func importTileset(job *exchange.Job, format Format, data, destination string, output *outputDirectory, options Options) (*Result, error) {
	im := &tilesetImporter{job: job, options: options, output: output}
	destination, err := im.locateTileset(destination)
	if err != nil {
		return nil, err
	}
	if err := im.openDocument(destination); err != nil {
		return nil, err
	}
	output.attachJob(job, destination, true)
	references := newReferenceReader(job, output)
	job.ReadSourceFile, job.IsExternal = references.readFile, references.isExternal
	attachPack(job, im.pack, im.name)
	var added tilemap.Definitions
	if format.Name == sheetFormatName {
		added, err = im.readSheetImage(data)
	} else {
		added, err = format.ReadTileset(job, data)
	}
	if err != nil {
		return nil, err
	}
	content, err := im.encodeTileset(added)
	if err != nil {
		return nil, err
	}
	references.warnAboutExternalCopies()
	result := &Result{Path: destination}
	result.CompanionCount, err = im.commitFiles(content)
	if err != nil {
		return nil, err
	}
	if im.becomesDefault {
		result.ManifestPath = im.pack.DisplayPath(mapfile.ManifestName)
	}
	im.warnIfUnused()
	result.SheetTiles = describeSheets(added.Sheets, im.pack, im.name)
	result.Warnings = job.Warnings
	return result, nil
}

// locateTileset sets im.pack and im.name, and returns the path of the tileset file.
// For a pack's directory, that is the pack's tileset file, or else a new one.
func (im *tilesetImporter) locateTileset(destination string) (string, error) {
	if destination == "" {
		return "", optionError("name the tileset to write, as in -o " + defaultTilesetName)
	}
	if !mapfile.IsYAML(destination) {
		pack, name, err := mapfile.Locate(destination)
		if err != nil || name != "" || pack.Dir == "" {
			return "", diag.Errorf(diag.Pos{File: destination}, "a tileset needs a name that ends in .yaml, or the directory of an existing pack")
		}
		name = pack.TilesetFor(mapfile.ManifestName, tilemap.Info{})
		if !mapfile.IsYAML(name) || !fs.ValidPath(name) {
			name = defaultTilesetName
		}
		destination = pack.DisplayPath(name)
	}
	file, err := mapfile.NewFile(destination, nil)
	if err != nil {
		return "", err
	}
	if kind := file.Pack.KindOf(file.Path); kind == mapfile.PackFile || kind == mapfile.ReplayFile {
		return "", diag.Errorf(diag.Pos{File: destination}, "a tileset cannot have this name; choose another, such as %s", defaultTilesetName)
	}
	im.pack, im.name = file.Pack, file.Path
	return destination, nil
}

// openDocument sets im.document to the tileset file at destination, or to a new one.
func (im *tilesetImporter) openDocument(destination string) (err error) {
	if _, statErr := os.Stat(destination); statErr == nil {
		if im.pack.KindOf(im.name) != mapfile.TilesetFile {
			return diag.Errorf(diag.Pos{File: destination}, "this file is not a tileset, so no tiles can be added to it; choose another name")
		}
		im.document, err = im.pack.LoadTilesetDocument(im.name)
		return err
	}
	im.isNew = true
	var base string
	base, im.becomesDefault = im.selectBase()
	im.document, err = im.pack.NewTilesetDocument(im.name, base)
	return err
}

// selectBase returns the tileset that a new file is to extend, and whether the file can become
// the pack's default without removing a tile from any map.
func (im *tilesetImporter) selectBase() (base string, canBecomeDefault bool) {
	if im.pack.Standalone {
		return mapfile.DefaultTileset, false
	}
	base = im.pack.TilesetFor(mapfile.ManifestName, tilemap.Info{})
	if base == im.name { // pack.yaml already names the missing file
		return findBuiltinTileset(im.pack.Rules), false
	}
	if im.pack.Tileset != "" {
		return base, true
	}
	inherited := map[string]bool{} // without a setting, each map's rules select its tileset
	for name, info := range im.loadMapSettings() {
		if info.Tileset == "" {
			inherited[im.pack.TilesetFor(name, info)] = true
		}
	}
	if len(inherited) == 1 {
		base = slices.Collect(maps.Keys(inherited))[0]
	}
	return base, len(inherited) <= 1
}

// findBuiltinTileset returns the name of the tileset that rules select by default.
func findBuiltinTileset(rules string) string {
	return (&mapfile.Pack{Rules: rules}).TilesetFor(mapfile.ManifestName, tilemap.Info{})
}

// loadMapSettings returns the rules and the tileset that each valid map of the pack names, by path.
func (im *tilesetImporter) loadMapSettings() map[string]tilemap.Info {
	settings := map[string]tilemap.Info{}
	names, _ := im.pack.ListMaps()
	for _, name := range names {
		if file, err := im.pack.LoadMap(name); err == nil {
			settings[name] = tilemap.Info{Rules: file.Map.Info().Rules, Tileset: file.Map.Info().Tileset}
		}
	}
	return settings
}

// encodeTileset returns the file with added. Replacing a different definition requires Force.
func (im *tilesetImporter) encodeTileset(added tilemap.Definitions) ([]byte, error) {
	existing := im.document.Definitions()
	if conflict := findConflict(existing, added); conflict != "" && !im.options.Force {
		return nil, existsError(im.pack.DisplayPath(im.name) + ": a different " + conflict)
	}
	merged := mergeDefinitions(existing, added, preferAdded)
	merged.CellSize = im.selectCellSize(existing, added, merged)
	return im.document.Encode(merged)
}

// selectCellSize returns the `cell_size` for merged. Art that the file keeps must keep its scale.
func (im *tilesetImporter) selectCellSize(existing, added, merged tilemap.Definitions) tilemap.Point {
	current, err := im.pack.LoadSharedTileset(mapfile.ManifestName, tilemap.Info{Tileset: im.name})
	if err == nil && current.SharedDefinitions().CellSize != findArtCellSize(existing) {
		return existing.CellSize // the tileset that the file extends determines the size
	}
	kept := existing
	kept.Sheets = slices.DeleteFunc(slices.Clone(existing.Sheets), func(sheet *tilemap.Sheet) bool {
		return slices.ContainsFunc(added.Sheets, func(other *tilemap.Sheet) bool { return other.Name == sheet.Name })
	})
	cellSize := cmp.Or(findArtCellSize(kept), added.CellSize)
	merged.CellSize = existing.CellSize
	if cellSize == findArtCellSize(merged) {
		return existing.CellSize
	}
	return cellSize
}

// commitFiles writes content as the tileset file, the companion files, and pack.yaml if it changes.
func (im *tilesetImporter) commitFiles(content []byte) (companionCount int, err error) {
	files := map[string][]byte{im.name: content}
	if im.becomesDefault {
		im.pack.Tileset = im.name
		files[mapfile.ManifestName], err = im.pack.Encode()
		if err != nil {
			return 0, err
		}
	}
	companions := map[string][]byte{}
	for name, data := range im.job.Files {
		companions[path.Join(path.Dir(im.name), name)] = data
	}
	im.output.path = im.pack.Dir
	im.output.editedNames = slices.Collect(maps.Keys(files))
	return im.output.commitFiles(files, companions, nil, im.options.Force)
}

// warnIfUnused says how to use the tileset file, unless the pack's default includes it.
// Then it names the maps that have another tileset.
func (im *tilesetImporter) warnIfUnused() {
	isIncluded := func(mapName string, info tilemap.Info) bool {
		paths, _ := im.pack.ListTilesetFiles(mapName, info)
		return slices.Contains(paths, im.name)
	}
	if im.pack.Standalone {
		if im.isNew {
			im.job.Warnf("the directory is not a pack; to use the tiles, write `tileset: %s` in a map next to that file", im.name)
		}
		return
	}
	var otherMaps []string
	settings := im.loadMapSettings()
	for _, name := range slices.Sorted(maps.Keys(settings)) {
		if !isIncluded(name, settings[name]) {
			otherMaps = append(otherMaps, name)
		}
	}
	switch {
	case !isIncluded(mapfile.ManifestName, tilemap.Info{}) && len(otherMaps) == len(settings):
		im.job.Warnf("no map uses this tileset; write `tileset: %s` in %s or in a map", im.name, mapfile.ManifestName)
	case isIncluded(mapfile.ManifestName, tilemap.Info{}) && len(otherMaps) > 0:
		im.job.Warnf("these maps name another tileset, so they do not get the tiles: %.400s", strings.Join(otherMaps, ", "))
	}
}
