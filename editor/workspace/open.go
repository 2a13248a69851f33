package workspace

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"tilery/editor/document"
	"tilery/internal/userpath"
	"tilery/tilemap"
	"tilery/tilemap/mapfile"
)

// LoadLevel returns the buffer for level: a map file, a pack (meaning its first map) or a built-in
// level. A missing or empty file gives a new map. Load does not give the buffer a tab.
func (w *Workspace) LoadLevel(level string) (*Buffer, error) {
	level = userpath.ExpandHome(level)
	pack, name, locateErr := mapfile.Locate(level)
	info, statErr := os.Stat(level)
	isMissing := locateErr != nil && errors.Is(statErr, fs.ErrNotExist)
	isEmpty := statErr == nil && info.Mode().IsRegular() && info.Size() == 0
	_, directoryErr := os.Stat(filepath.Dir(level))
	switch {
	case mapfile.IsYAML(level) && (isMissing || isEmpty):
		return w.getNewMapBuffer(level)
	case isMissing && filepath.Ext(level) == "" && directoryErr == nil:
		return w.LoadLevel(level + ".yaml")
	case locateErr != nil:
		return nil, locateErr
	}
	if name == "" {
		mapNames, _ := pack.ListMaps() // the level list may be enough
		candidates := slices.Concat(pack.Levels, mapNames)
		if len(candidates) == 0 {
			return nil, fmt.Errorf("%s has no maps; name a file in it to create one", level)
		}
		name = candidates[0]
	}
	if isFileMissing(pack, name) { // the level is listed, but has no file
		return w.getNewMapBuffer(pack.DisplayPath(name))
	}
	reportProgress := w.config.ReportProgress.WithLabel("open " + name)
	if err := reportProgress(0, 0); err != nil {
		return nil, err
	}
	buffer, err := w.LoadFromPack(pack, name)
	if err := cmp.Or(reportProgress(0, 0), err); err != nil {
		return nil, err
	}
	return buffer, nil
}

// LoadFromPack returns the open buffer of the map name in pack, or else a new one with no tab.
func (w *Workspace) LoadFromPack(pack *mapfile.Pack, name string) (*Buffer, error) {
	return w.getBuffer(pack, findStoredSpelling(pack.FS, name))
}

// getBuffer is LoadFromPack for a name that has its stored spelling.
func (w *Workspace) getBuffer(pack *mapfile.Pack, name string) (*Buffer, error) {
	fileKey := computeFileKey(pack, name) // computed once, because it makes many system calls
	if buffer := w.findBufferByKey(fileKey); buffer != nil {
		return buffer, nil
	}
	file, content, err := ReadMap(pack, name)
	if err != nil {
		return nil, err
	}
	return w.newBufferWithKey(file, content, fileKey), nil
}

// getNewMapBuffer returns the open buffer for osPath, or else a blank map for that path with no tab.
func (w *Workspace) getNewMapBuffer(osPath string) (*Buffer, error) {
	if err := mapfile.CheckMapName(osPath); err != nil {
		return nil, err
	}
	file, err := mapfile.NewFile(osPath, nil)
	if err != nil {
		return nil, err
	}
	if _, err := os.Stat(filepath.Dir(file.OSPath())); err != nil {
		return nil, fmt.Errorf("%s cannot be saved there: %w", osPath, err)
	}
	if buffer := w.FindBuffer(file.Pack, file.Path); buffer != nil {
		return buffer, nil
	}
	file.Map, err = w.NewBlankMap(file.Pack, file.Path)
	if err != nil {
		return nil, err
	}
	return w.NewBuffer(file, nil), nil
}

// NewBlankMap returns a map for the file name in pack, covered with the first passable floor tile that
// is not a sheet cell. It has the rules, the tileset and the sheets of the current map if the two share a directory.
func (w *Workspace) NewBlankMap(pack *mapfile.Pack, name string) (*tilemap.Map, error) {
	const width, height = 24, 16
	var info tilemap.Info
	var local tilemap.Definitions
	if w.current != nil && filepath.Dir(w.current.File.OSPath()) == filepath.Dir(pack.OSPath(name)) {
		info.Rules, info.Tileset = w.current.Map().Info().Rules, w.current.Map().Info().Tileset
		local = extractLocalSheets(w.current.Map().Tileset())
	}
	shared, err := pack.DefinitionsFor(name, info)
	if err != nil {
		return nil, err
	}
	tileset, err := tilemap.CombineDefinitions(shared, local)
	if err != nil {
		return nil, err
	}
	m, err := tilemap.New(tilemap.Pt(width, height), tileset)
	if err != nil {
		return nil, err
	}
	m.SetInfo(info)
	for id, tile := range tileset.All() {
		_, isSheetCell := tileset.FindSheetCell(tile.Name)
		if document.GetDefaultLayer(tile) == tilemap.Floor && !tile.Solid && !isSheetCell {
			m.Layer(tilemap.Floor).FillRegion(tilemap.SelectRegion(m.Bounds(), tilemap.AllCells), id)
			break
		}
	}
	return m, nil
}

// extractLocalSheets returns the local sheets of tileset, with the entries of their cells and the terrain sets.
func extractLocalSheets(tileset *tilemap.Tileset) tilemap.Definitions {
	local := tileset.LocalDefinitions()
	if len(local.Sheets) == 0 {
		return tilemap.Definitions{}
	}
	local.Errors = nil
	local.Tiles = slices.DeleteFunc(slices.Clone(local.Tiles), func(tile tilemap.Tile) bool {
		_, isSheetCell := tileset.FindSheetCell(tile.Name)
		return !isSheetCell
	})
	return local
}
