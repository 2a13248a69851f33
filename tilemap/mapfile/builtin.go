package mapfile

import (
	"io/fs"
	"path"

	"tilery/maps"
)

// BuiltinPacks returns the built-in packs, sorted by name.
func BuiltinPacks() (packs []*Pack) {
	for _, name := range listBuiltinPackNames() {
		if pack, err := openBuiltinPack(name); err == nil {
			packs = append(packs, pack)
		}
	}
	return packs
}

// BuiltinTilesets returns the sorted names of the built-in tilesets.
func BuiltinTilesets() []string {
	names, _ := fs.Glob(maps.FS, "tilesets/*.yaml")
	for i, name := range names {
		names[i] = extractStem(name)
	}
	return names
}

func listBuiltinPackNames() []string {
	names, _ := fs.Glob(maps.FS, "*/"+ManifestName)
	for i, name := range names {
		names[i] = path.Dir(name)
	}
	return names
}

func openBuiltinPack(builtinName string) (*Pack, error) {
	root, err := fs.Sub(maps.FS, builtinName)
	if err != nil {
		return nil, err
	}
	pack, err := OpenPack(root, builtinName)
	if err != nil {
		return nil, err
	}
	pack.BuiltinName = builtinName
	return pack, nil
}
