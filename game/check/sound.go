package check

import (
	"maps"
	"slices"

	"tilery/tilemap/mapfile"
	"tilery/tilemap/sound"
)

// checkMusic reports a music file that is missing or invalid.
func (c *mapChecker) checkMusic() {
	music := c.m.Info().Music
	if music == "" {
		return
	}
	if _, err := sound.LoadMusic(c.file.Pack, mapfile.MusicPath(c.file.Path, music)); err != nil {
		c.findings = append(c.findings, Finding{Pos: c.file.Pos("music"), Message: "music: " + err.Error(), Path: c.file.Path})
	}
}

// checkEffectFiles reports the invalid files among the sound effects of pack.
func checkEffectFiles(pack *mapfile.Pack) []Finding {
	var findings []Finding
	for _, filePath := range slices.Sorted(maps.Values(sound.ListEffectFiles(pack))) {
		if _, err := sound.LoadEffectFile(pack, filePath); err != nil {
			findings = append(findings, NewErrorFinding(err, pack.DisplayPath(filePath)))
		}
	}
	return findings
}

// checkSoundsInTexts reports the unknown sounds that the params and the properties of cells play.
func (c *mapChecker) checkSoundsInTexts() {
	if c.code.inspector == nil {
		return
	}
	params := c.m.Info().Params
	for _, paramName := range slices.Sorted(maps.Keys(params)) {
		text, _ := params[paramName].(string)
		for _, name := range c.code.inspector.InspectText(text).SoundNames {
			if err := c.checkEffectName(name); err != nil {
				c.findings = append(c.findings, Finding{Pos: c.file.Pos("params", paramName), Message: paramName + ": " + err.Error(), Path: c.file.Path})
			}
		}
	}
	for _, layer := range c.m.Layers() {
		for at, data := range layer.AllData() {
			for _, value := range data.Props {
				text, _ := value.(string)
				for _, name := range c.code.inspector.InspectText(text).SoundNames {
					if err := c.checkEffectName(name); err != nil {
						c.reportCell(layer, at, "%v", err)
					}
				}
			}
		}
	}
}

// checkEffectName returns an error unless name is a sound effect of c.pack.
func (c *Checker) checkEffectName(name string) error {
	if c.effectFiles == nil {
		c.effectFiles = sound.ListEffectFiles(c.pack)
	}
	return c.effectFiles.CheckName(name)
}
