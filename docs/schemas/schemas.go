// Package schemas embeds the JSON Schemas that text editors use to complete and
// validate Tilery's YAML files. It imports no other package of this module.
package schemas

import "embed"

// FS has a schema for each kind of file. Copies must share a directory, because
// map.json refers to tileset.json.
//
//go:embed *.json
var FS embed.FS

// FormatModeline returns the first line for a YAML file, which associates it with the schema
// at relativePath, such as ".schemas/map.json".
func FormatModeline(relativePath string) string {
	return "# yaml-language-server: $schema=" + relativePath + "\n"
}
