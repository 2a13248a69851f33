package convert

import (
	"cmp"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"tilery/tilemap/convert/exchange"
	"tilery/tilemap/convert/tiled"
	"tilery/tilemap/mapfile"
)

const maxZipFileCount = 2 * exchange.MaxLevels

// alwaysIncludedPattern matches the files that a zip includes without reading their kind.
var alwaysIncludedPattern = regexp.MustCompile(`(?i)(\.lua|\.replay\.yaml|(^|/)(readme|licen[cs]e|copying|credits|authors)(\.(md|txt))?)$`)

// fileCollector selects the files of a pack that belong in an export. A name is a slash
// path within the pack.
type fileCollector struct {
	job        *exchange.Job
	pack       *mapfile.Pack
	files      map[string][]byte
	byteCount  int
	assets     map[string]tiled.Asset // the images of sheets, sounds, music, and what the maps need for an export to Tiled
	otherFiles []string               // files that are needed only if they are assets

	derivedTiles []derivedTiles
}

func newFileCollector(job *exchange.Job, pack *mapfile.Pack) *fileCollector {
	return &fileCollector{job: job, pack: pack, files: map[string][]byte{}, assets: map[string]tiled.Asset{}}
}

func (c *fileCollector) hasFile(name string) bool {
	_, found := c.files[name]
	return found
}

// addFile adds the file on disk, unless the collector has one of that name.
func (c *fileCollector) addFile(name string) error {
	if c.hasFile(name) {
		return nil
	}
	data, err := readPackFile(c.pack, mapfile.ManifestName, name)
	if err != nil {
		return c.job.Errorf(0, "%v", err)
	}
	return c.addContent(name, data)
}

func (c *fileCollector) addContent(name string, data []byte) error {
	c.byteCount += len(data)
	if c.byteCount > exchange.MaxBytes || len(c.files) > maxZipFileCount {
		return c.job.Errorf(0, "the pack is too large: the limit is %d MB, in %d files", exchange.MaxBytes>>20, maxZipFileCount)
	}
	c.files[name] = data
	return nil
}

// addMap is addFile for a map, and also records its assets.
func (c *fileCollector) addMap(name string) error {
	if c.hasFile(name) {
		return nil
	}
	if err := c.addFile(name); err != nil {
		return err
	}
	file, err := c.pack.LoadMap(name)
	if err != nil {
		return err
	}
	c.recordAssets(file)
	return nil
}

// addLoadedMap is addMap for a map as it is in memory, saved or not.
func (c *fileCollector) addLoadedMap(file *mapfile.File) error {
	data, err := file.Encode()
	if err != nil {
		return err
	}
	c.recordAssets(file)
	return c.addContent(file.Path, data)
}

// recordAssets records the assets of the map in file.
func (c *fileCollector) recordAssets(file *mapfile.File) {
	c.recordSheets(file.Map.Tileset().Sheets(), file.Map.FindDrawnSheets())
	c.recordMusic(file)
	// A separate job keeps warnings about an export to Tiled out of the zip's.
	assetJob := &exchange.Job{MapPath: file.Path}
	assetJob.ReadSourceFile = func(reference string) ([]byte, error) { return readPackFile(c.pack, file.Path, reference) }
	for _, asset := range tiled.ListAssets(assetJob, file.Map) {
		name := path.Join(path.Dir(file.Path), asset.Path)
		c.recordAsset(name, asset)
		if len(asset.TileNames) > 0 {
			c.derivedTiles = append(c.derivedTiles, derivedTiles{imageName: name, mapName: file.Path, tileNames: asset.TileNames})
		}
	}
}

// recordAsset merges asset with the earlier uses of the file name: it is external, or drawn, if it is so in any.
func (c *fileCollector) recordAsset(name string, asset tiled.Asset) {
	asset.External = asset.External || c.assets[name].External
	asset.Drawn = asset.Drawn || c.assets[name].Drawn
	c.assets[name] = asset
}

// addAssets adds the recorded assets, and warns of the files that are omitted. An untrusted
// source can make an import copy any image on the disk, so if isPublishing is true, an
// external asset is added only if a visible layer draws it, and a warning names it.
func (c *fileCollector) addAssets(isPublishing bool) error {
	var includedExternal, omittedExternal []string
	for _, name := range slices.Sorted(maps.Keys(c.assets)) {
		if asset := c.assets[name]; isPublishing && asset.External {
			if !asset.Drawn {
				omittedExternal = append(omittedExternal, name)
				continue
			}
			includedExternal = append(includedExternal, name)
		}
		if err := c.addFile(name); err != nil {
			return err
		}
	}
	if err := c.clearDerivedTiles(omittedExternal); err != nil {
		return err
	}
	if len(includedExternal) > 0 { // never truncated: the user must be able to review each file
		c.job.Warnf("the export includes these files, which an import copied from outside its source's directory: %s",
			strings.Join(includedExternal, ", "))
	}
	if len(omittedExternal) > 0 {
		c.job.Warnf("these files came from outside the source's directory and no visible layer draws them, so they are left out: %.400s",
			strings.Join(omittedExternal, ", "))
	}
	unused := slices.DeleteFunc(c.otherFiles, func(name string) bool {
		_, isAsset := c.assets[name]
		return isAsset || c.hasFile(name)
	})
	if len(unused) > 0 {
		c.job.Warnf("the pack does not use these files, so they are left out: %.400s", strings.Join(unused, ", "))
	}
	return nil
}

// addPack adds the pack's levels and every other map, tileset, replay, Lua file, README and
// licence. It skips hidden files and directories.
func (c *fileCollector) addPack() error {
	for _, level := range c.pack.Levels {
		if err := c.addMap(level); err != nil {
			return err
		}
	}
	return fs.WalkDir(c.pack.FS, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return c.job.Errorf(0, "%v", err)
		}
		isHidden := name != "." && strings.HasPrefix(entry.Name(), ".")
		switch {
		case isHidden && entry.IsDir():
			return fs.SkipDir
		case isHidden || entry.IsDir() || c.hasFile(name):
			return nil
		case alwaysIncludedPattern.MatchString(name):
			return c.addFile(name)
		}
		switch c.pack.KindOf(name) {
		case mapfile.MapFile:
			return c.addMap(name)
		case mapfile.TilesetFile:
			return c.addTileset(name)
		case mapfile.OtherFile:
			c.otherFiles = append(c.otherFiles, name)
			return nil
		default:
			return c.addFile(name)
		}
	})
}

// addStandaloneDependencies adds the maps, tilesets and Lua that file refers to, directly or
// indirectly, and a generated pack.yaml. The collector must already have file.
func (c *fileCollector) addStandaloneDependencies(file *mapfile.File) error {
	for queue := []string{file.Path}; len(queue) > 0; queue = queue[1:] {
		for _, name := range findDependencies(c.pack, queue[0], c.files[queue[0]]) {
			if c.hasFile(name) {
				continue
			}
			var err error
			switch kind := c.pack.KindOf(name); {
			case kind == mapfile.MapFile:
				err = c.addMap(name)
			case kind == mapfile.TilesetFile:
				err = c.addTileset(name)
			case kind != mapfile.OtherFile || mapfile.IsLua(name):
				err = c.addFile(name)
			default:
				continue
			}
			if err != nil {
				return err
			}
			queue = append(queue, name)
		}
	}
	info := file.Map.Info()
	pack := &mapfile.Pack{Name: cmp.Or(info.Name, c.job.SourceStem()), Author: info.Author, Levels: []string{file.Path}}
	manifest, err := pack.Encode()
	if err != nil {
		return err
	}
	return c.addContent(mapfile.ManifestName, manifest)
}
