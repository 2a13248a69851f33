package convert

import (
	"bytes"
	"maps"
	"slices"

	"tilery/tilemap/mapfile"
	"tilery/tilemap/sound"
)

// recordMusic records the music of the map in file as an asset, or warns that it is missing.
func (c *fileCollector) recordMusic(file *mapfile.File) {
	music := file.Map.Info().Music
	if music == "" {
		return
	}
	name, err := c.pack.ResolvePath(file.Path, music)
	if err != nil {
		c.job.Warnf("the music of %s is left out: %v", file.Path, err)
		return
	}
	c.recordAsset(name, c.assets[name])
}

// recordEffects records the sound effects of the pack as assets. The directory of a standalone
// map may have unrelated files, so its effects must replace a built-in one or be named in a collected file.
func (c *fileCollector) recordEffects() {
	contents := slices.Collect(maps.Values(c.files))
	for effectName, name := range sound.ListEffectFiles(c.pack) {
		containsName := func(content []byte) bool { return bytes.Contains(content, []byte(effectName)) }
		if !c.pack.Standalone || sound.IsBuiltIn(effectName) || slices.ContainsFunc(contents, containsName) {
			c.recordAsset(name, c.assets[name])
		}
	}
}
