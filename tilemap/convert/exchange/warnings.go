package exchange

import (
	"fmt"
	"slices"
	"strings"

	"tilery/internal/diag"
	"tilery/tilemap"
)

const maxWarnings = 100

// Warnf adds a warning about something that the conversion cannot preserve. It ignores
// duplicates, and replaces all warnings past the limit with a single notice.
func (j *Job) Warnf(format string, args ...any) {
	if len(j.Warnings) > maxWarnings {
		return
	}
	text := diag.SanitizeLine(fmt.Sprintf(format, args...))
	if j.seenWarnings[text] {
		return
	}
	if j.seenWarnings == nil {
		j.seenWarnings = map[string]bool{}
	}
	j.seenWarnings[text] = true
	if len(j.Warnings) == maxWarnings {
		text = "further warnings are omitted"
	}
	j.Warnings = append(j.Warnings, text)
}

// WarnAboutLostData warns about the parts of m that are lost in a format that stores only tiles.
// formatName is the subject of the warning.
func (j *Job) WarnAboutLostData(m *tilemap.Map, formatName string) {
	var lostParts []string
	addIf := func(isPresent bool, part string) {
		if isPresent && !slices.Contains(lostParts, part) {
			lostParts = append(lostParts, part)
		}
	}
	for _, layer := range m.Layers() {
		for _, data := range layer.AllData() {
			addIf(data.Name != "", "cell names")
			addIf(len(data.Props) > 0, "properties")
			addIf(HasScripts(data.Scripts), "scripts")
		}
	}
	for id, tile := range m.Tileset().All() {
		addIf(HasScripts(tile.Scripts) && m.CountTiles(tilemap.Match{id}) > 0, "scripts")
	}
	addIf(!m.Overrides().IsEmpty(), "passability overrides")
	addIf(len(m.Info().Params) > 0, "params")
	if lostParts != nil {
		j.Warnf("%s cannot hold this map's %s", formatName, strings.Join(lostParts, ", "))
	}
}

// HasScripts reports whether any hook in scripts has code.
func HasScripts(scripts tilemap.Scripts) bool {
	return slices.ContainsFunc(scripts[:], func(script tilemap.Script) bool { return script.Code != "" })
}

// HasCellData reports whether data has a name, properties or scripts, as opposed to only metadata.
func HasCellData(data *tilemap.Data) bool {
	return data.Name != "" || len(data.Props) > 0 || HasScripts(data.Scripts)
}
