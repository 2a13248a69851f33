// Package scaffold creates playable maps and packs from templates. It may not import the
// editor or any terminal package.
package scaffold

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"tilery/internal/diag"
	"tilery/internal/safefile"
	"tilery/tilemap"
	"tilery/tilemap/mapfile"
)

// Template is the starting point for one kind of game.
type Template struct {
	Name, Help string

	rules, tileset       string
	defaultSize, minSize tilemap.Point
	// paintLevel fills an empty map. It returns the moves of the level's replay, or "" to
	// record the ruleset's hints.
	paintLevel func(canvas) (moves string)
	// testsOnlyStart gives the level a replay without moves or digests, which passes as long as the game starts.
	// The pack also gets an example map, which is not among its levels, with a replay that wins it.
	testsOnlyStart bool
	// manifestSuffix is YAML that is appended to the pack.yaml of a generated pack.
	manifestSuffix string
	// rulesSource is the Lua of a template that has its own ruleset.
	rulesSource string
	// samplePack names the built-in pack that a new pack of the default size copies, if any.
	samplePack string
}

// FindTemplate returns the template with name, in any letter case. Its error suggests the closest name.
func FindTemplate(name string) (Template, error) {
	var names []string
	for _, template := range Templates() {
		if strings.EqualFold(template.Name, strings.TrimSpace(name)) {
			return template, nil
		}
		names = append(names, template.Name)
	}
	return Template{}, errors.New(diag.FormatUnknownName("template", name, names))
}

// CheckSize returns an error if size is too small for the template's level.
func (t Template) CheckSize(size tilemap.Point) error {
	if size.X < t.minSize.X || size.Y < t.minSize.Y {
		return fmt.Errorf("the %s template needs a size of at least %dx%d", t.Name, t.minSize.X, t.minSize.Y)
	}
	return nil
}

// CreateFiles writes one map if path ends in .yaml, and otherwise a pack in the directory path.
// It returns the path of the first map. A zero size selects the template's default. Unless
// force is true, an existing file gives [fs.ErrExist]. If Create fails, no file has changed.
func (t Template) CreateFiles(path string, size tilemap.Point, force bool) (levelPath string, err error) {
	if err := t.CheckSize(cmp.Or(size, t.defaultSize)); err != nil {
		return "", err
	}
	var files map[string][]byte
	var batch safefile.Batch
	switch {
	case mapfile.IsYAML(path):
		levelPath = path
		files, err = t.buildStandaloneMap(path, size)
	case strings.EqualFold(filepath.Ext(path), ".zip"):
		err = fmt.Errorf("%s: a zip cannot be edited; create the pack in a directory, and zip it later with `tilery export DIRECTORY -o %[1]s`", path)
	default:
		directory := filepath.Clean(path)
		// A pack.yaml would change the rules and tileset of any map that is already there.
		if !force && isNonEmptyDirectory(directory) {
			return "", fmt.Errorf("%s: %w; choose a new or empty directory, or write into this one with --force", directory, fs.ErrExist)
		}
		if _, err := StageGitAttributes(&batch, directory); err != nil {
			return "", err
		}
		levelPath, files, err = t.buildPack(directory, size)
	}
	if err != nil {
		return "", err
	}
	for _, filePath := range slices.Sorted(maps.Keys(files)) {
		batch.Create(filePath, files[filePath], force)
	}
	return levelPath, batch.Commit()
}

// isNonEmptyDirectory ignores hidden entries, such as .git.
func isNonEmptyDirectory(directory string) bool {
	entries, _ := os.ReadDir(directory)
	return slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return !strings.HasPrefix(entry.Name(), ".") })
}

// buildStandaloneMap returns the map at mapPath and its ruleset, if it has its own, by path.
// The map names its rules and tileset, so that it plays the same inside any pack.
func (t Template) buildStandaloneMap(mapPath string, size tilemap.Point) (map[string][]byte, error) {
	if err := mapfile.CheckMapName(mapPath); err != nil {
		return nil, err
	}
	stem := strings.TrimSuffix(mapPath, filepath.Ext(mapPath))
	info := tilemap.Info{Name: filepath.Base(stem), Rules: t.rules, Tileset: t.tileset}
	files := map[string][]byte{}
	if t.rulesSource != "" {
		info.Rules = filepath.Base(stem) + ".lua"
		files[stem+".lua"] = []byte(t.rulesSource)
	}
	data, _, err := t.buildLevel(info, size)
	files[mapPath] = data
	return files, err
}

// buildLevel returns the YAML of the template's map, and the result of paintLevel.
func (t Template) buildLevel(info tilemap.Info, size tilemap.Point) (data []byte, moves string, err error) {
	tileset, err := new(mapfile.Pack).LoadSharedTileset("", tilemap.Info{Tileset: t.tileset})
	if err != nil {
		return nil, "", err
	}
	m, err := tilemap.New(cmp.Or(size, t.defaultSize), tileset)
	if err != nil {
		return nil, "", err
	}
	m.SetInfo(info)
	moves = t.paintLevel(canvas{m})
	data, err = mapfile.Marshal(m)
	return data, moves, err
}
