package mapfile

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"

	"tilery/internal/diag"
	"tilery/tilemap"
)

// SaveAs writes the map to osPath, replacing any file there, and moves f to that path.
// It changes the map's settings and tiles as [File.CopyForPath] describes.
func (f *File) SaveAs(osPath string) error {
	moved, err := f.CopyForPath(osPath)
	if err != nil {
		return err
	}
	if err := moved.Save(); err != nil {
		return err
	}
	f.Pack, f.Path, f.Warnings = moved.Pack, moved.Path, moved.Warnings
	f.Map.SetInfo(moved.Map.Info())
	if tileset := moved.Map.Tileset(); tileset != f.Map.Tileset() {
		return f.Map.SetTileset(tileset)
	}
	return nil
}

// CopyForPath returns a copy of f for osPath, and writes nothing. The copy refers to the same rules and
// tileset by paths that are valid there. If the tileset is outside the new pack, its tiles
// become the map's own, and saving the copy also copies their images. If the rules are, the copy has a warning.
func (f *File) CopyForPath(osPath string) (*File, error) {
	pack, name, err := new(Finder).openEnclosingPack(osPath)
	if err != nil {
		return nil, err
	}
	moved := &File{Map: f.Map.Clone(), Pack: pack, Path: name, UnknownKeys: f.UnknownKeys, source: f.source}
	info := f.Map.Info()
	rules, isReachable := pack.translateReference(f.Pack, f.Rules())
	if !isReachable {
		rules = joinRelativePath(name, path.Base(f.Rules()))
		moved.Warnings = append(moved.Warnings, diag.Errorf(diag.Pos{File: osPath},
			"the rules %s are out of reach from here; to play the map, copy them to its directory", f.Pack.DisplayPath(f.Rules())))
	}
	if pack.RulesFor(name, info) != rules {
		info.Rules = formatReference(name, rules)
	}
	info.Music, isReachable = f.relocateMusic(pack, name)
	if !isReachable {
		moved.Warnings = append(moved.Warnings, diag.Errorf(diag.Pos{File: osPath},
			"the music %s is outside the new pack; copy it to the same path relative to the map", info.Music))
	}
	tileset, isReachable := pack.translateReference(f.Pack, f.Pack.TilesetFor(f.Path, f.Map.Info()))
	if !isReachable {
		tileset, err = moved.inlineTiles(f)
		if err != nil {
			return nil, err
		}
	}
	if pack.TilesetFor(name, info) != tileset {
		info.Tileset = formatReference(name, tileset)
	}
	moved.Map.SetInfo(info)
	return moved, moved.relocateSheets()
}

// relocateSheets makes the image paths of the map's own sheets relative to f. An image that is
// outside the pack of f gets a copy next to f, which is written when f is saved.
func (f *File) relocateSheets() error {
	local := f.Map.Tileset().LocalDefinitions()
	if len(local.Sheets) == 0 {
		return nil
	}
	local.Sheets = slices.Clone(local.Sheets)
	for i, sheet := range local.Sheets {
		local.Sheets[i] = f.AdoptSheet(sheet)
	}
	tileset, err := tilemap.CombineDefinitions(f.Map.Tileset().SharedDefinitions(), local)
	if err != nil {
		return err
	}
	return f.Map.SetTileset(tileset)
}

// AdoptSheet returns sheet, which may be of any pack, as a local sheet of f. An image that is outside
// the pack of f gets a copy next to f; see [File.StageImageCopies]. That pack must be a directory.
func (f *File) AdoptSheet(sheet *tilemap.Sheet) *tilemap.Sheet {
	sourcePack, imageName := ImagePath(sheet.Image)
	if sourcePack == nil {
		return sheet
	}
	movedName, isInside := makeRelativePath(f.Pack.Dir, sourcePack.OSPath(imageName))
	if !isInside || sourcePack.Dir == "" {
		movedName = f.planImageCopy(sheet)
	}
	moved := *sheet
	moved.Image = f.Pack.OpenImage(ManifestName, movedName)
	return RelocateSheet(&moved, f.Path)
}

// planImageCopy adds the image of sheet to f.imageCopies, and returns the copy's path in the pack of f.
// The name gets a numeric suffix if a different file has it. An image that cannot be read gives a warning.
func (f *File) planImageCopy(sheet *tilemap.Sheet) string {
	sourcePack, sourceName := ImagePath(sheet.Image)
	name := joinRelativePath(f.Path, path.Base(sourceName))
	var data string
	_, err := sheet.Image.ReadSize() // so that no other kind of file is copied
	if err == nil {
		data, err = sourcePack.readImageBytes(sourceName)
	}
	if err != nil {
		f.Warnings = append(f.Warnings, diag.Errorf(diag.Pos{File: f.OSPath()}, "the image of the sheet %q is not copied: %v", sheet.Name, err))
		return name
	}
	isTaken := func(name string) bool {
		if planned, isPlanned := f.imageCopies[name]; isPlanned {
			return planned != data
		}
		_, statErr := os.Lstat(f.Pack.OSPath(name))
		existing, _ := f.Pack.readImageBytes(name)
		return name == f.Path || statErr == nil && existing != data
	}
	for number := 2; isTaken(name); number++ {
		name = joinRelativePath(f.Path, fmt.Sprintf("%s_%d%s", extractStem(sourceName), number, path.Ext(sourceName)))
	}
	if f.imageCopies == nil {
		f.imageCopies = map[string]string{}
	}
	f.imageCopies[name] = data
	return name
}

// readImageBytes returns the content of the image file at name.
func (p *Pack) readImageBytes(name string) (string, error) {
	const maxBytes = 8 * MaxImagePixels // the size of the largest image, uncompressed with 16-bit channels
	info, err := p.statRegularFile(name)
	if err != nil {
		return "", err
	}
	if uint64(info.Size()) > maxBytes {
		return "", fmt.Errorf("%q is larger than %d MB", name, maxBytes>>20)
	}
	data, err := fs.ReadFile(p.FS, name)
	return string(data), err
}

// RelocateSheet returns a copy of sheet to be defined in the file referrer, which must be
// in the same pack as the sheet's image.
func RelocateSheet(sheet *tilemap.Sheet, referrer string) *tilemap.Sheet {
	moved := *sheet
	if pack, imageName := ImagePath(sheet.Image); pack != nil {
		moved.ImagePath = formatRelativePath(referrer, imageName)
	}
	return &moved
}

// translateReference converts reference, a ruleset or tileset of sourcePack, to a reference
// in p. It returns false if the file is not inside p.
func (p *Pack) translateReference(sourcePack *Pack, reference string) (string, bool) {
	if !IsSource(reference) {
		return reference, true
	}
	if sourcePack.Dir == "" {
		return "", false
	}
	return makeRelativePath(p.Dir, sourcePack.OSPath(reference))
}

// formatReference is the inverse of parseReference.
func formatReference(referrer, reference string) string {
	if !IsSource(reference) {
		return reference
	}
	return formatRelativePath(referrer, reference)
}

// formatRelativePath is the inverse of joinRelativePath.
func formatRelativePath(referrer, name string) string {
	relativePath, _ := filepath.Rel(filepath.FromSlash(path.Dir(referrer)), filepath.FromSlash(name))
	return filepath.ToSlash(relativePath)
}

// inlineTiles adds to the map's own tiles those that original gets from tileset files.
// It returns the name of the built-in tileset that provides the rest.
func (f *File) inlineTiles(original *File) (builtinName string, err error) {
	builtin, _ := original.Pack.loadMapTileset(original.Path, original.Map.Info(), diag.Pos{})
	isFromFile := map[string]bool{}
	for ; builtin != nil && IsYAML(builtin.reference); builtin = builtin.base {
		for _, tile := range builtin.own.Tiles {
			isFromFile[tile.Name] = true
		}
	}
	extendsBuiltin := builtin != nil
	if !extendsBuiltin {
		builtin, err = f.Pack.loadTileset(DefaultTileset, diag.Pos{})
		if err != nil {
			return "", err
		}
	}
	current := f.Map.Tileset()
	inlined := slices.DeleteFunc(slices.Clone(current.SharedTiles()), func(tile tilemap.Tile) bool {
		return extendsBuiltin && !isFromFile[tile.Name] && builtin.tiles.Has(tile.Name)
	})
	local := current.LocalDefinitions()
	local.Tiles = append(inlined, local.Tiles...)
	local.CellSize = cmp.Or(local.CellSize, current.SharedDefinitions().CellSize)
	local.Sheets = current.Sheets()
	local.TerrainSets = current.TerrainSets()
	tileset, err := tilemap.CombineDefinitions(builtin.tiles.SharedDefinitions(), local)
	if err != nil {
		return "", err
	}
	return builtin.reference, f.Map.SetTileset(tileset)
}
