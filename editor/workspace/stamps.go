package workspace

import (
	"io/fs"
	"path"
	"strings"

	"tilery/editor/document"
	"tilery/internal/safefile"
	"tilery/tilemap"
	"tilery/tilemap/mapfile"
)

// stampDirectory is where a pack keeps its stamps, as ordinary map files.
const stampDirectory = "stamps"

// ListStamps returns the names of the stamps of pack.
func ListStamps(pack *mapfile.Pack) []string {
	var names []string
	stampPaths, _ := fs.Glob(pack.FS, stampDirectory+"/*.yaml") // the pattern is valid
	for _, stampPath := range stampPaths {
		names = append(names, strings.TrimSuffix(path.Base(stampPath), ".yaml"))
	}
	return names
}

// LoadStamp reads the stamp of pack called name.
func LoadStamp(pack *mapfile.Pack, name string) (*tilemap.Map, error) {
	file, err := pack.LoadMap(path.Join(stampDirectory, strings.TrimSuffix(name, ".yaml")+".yaml"))
	if err != nil {
		return nil, err
	}
	return file.Map, nil
}

// SaveStamp writes stamp, which was copied from source, to the pack of source. That pack must
// be a directory. Unless force is true, an existing stamp called name gives an [*ExistsError].
func SaveStamp(source *mapfile.File, name string, stamp *tilemap.Map, force bool) error {
	fileName, err := ParseFileName(name)
	if err != nil {
		return err
	}
	pack, stampPath := source.Pack, path.Join(stampDirectory, fileName)
	if !force && !isFileMissing(pack, stampPath) {
		return &ExistsError{pack.OSPath(stampPath)}
	}
	tilesetPath := pack.TilesetFor(source.Path, source.Map.Info())
	stamp.SetInfo(tilemap.Info{Tileset: document.FormatReference(stampPath, tilesetPath)})
	file, local := pack.NewFile(stampPath, stamp), stamp.Tileset().LocalDefinitions()
	local.Sheets, _, err = document.AdoptSheets(file, local.Sheets)
	if err != nil {
		return err
	}
	if err := document.SetDefinitions(stamp, stamp.Tileset().SharedDefinitions(), local); err != nil {
		return err
	}
	content, err := file.Encode()
	if err != nil {
		return err
	}
	var batch safefile.Batch
	batch.Create(pack.OSPath(stampPath), content, force)
	return batch.Commit()
}
