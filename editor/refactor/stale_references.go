package refactor

import (
	"regexp"
	"slices"

	"tilery/editor/workspace"
	"tilery/tilemap"
)

// StaleReferences lists the maps that may still use a name after a rename.
type StaleReferences struct {
	Name string
	// ReferringMaps have Name in a script or a text, which a rename does not rewrite.
	ReferringMaps []string
	// UnreadableMaps could not be searched.
	UnreadableMaps []string
}

// findStaleReferences searches the current map's pack for name as a Lua string, as a part of a
// link in such a string, or as the argument of a text command such as [walk NAME].
func findStaleReferences(ws *workspace.Workspace, name string) (StaleReferences, error) {
	quotedName := regexp.QuoteMeta(name)
	pattern := regexp.MustCompile(`["'#/]` + quotedName + `["'#]|\[\w+ ([^\]]*[#/])?` + quotedName + `[\]#]`)
	references := StaleReferences{Name: name}
	unreadableMaps, err := ws.VisitPackMaps(func(buffer *workspace.Buffer) error {
		if slices.ContainsFunc(listScriptsAndTexts(buffer.Map()), pattern.MatchString) {
			references.ReferringMaps = append(references.ReferringMaps, buffer.File.Path)
		}
		return nil
	})
	references.UnreadableMaps = unreadableMaps
	return references, err
}

// listScriptsAndTexts returns the code of the cell scripts of m, and the values of its text properties.
func listScriptsAndTexts(m *tilemap.Map) []string {
	var texts []string
	for _, layer := range m.Layers() {
		for position, data := range layer.AllData() {
			for _, script := range data.Scripts {
				texts = append(texts, script.Code)
			}
			for _, field := range layer.Tile(position).Props {
				if text, ok := data.Props[field.Name].(string); ok && field.Type == tilemap.TypeText {
					texts = append(texts, text)
				}
			}
		}
	}
	return texts
}
