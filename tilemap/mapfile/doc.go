// Package mapfile reads, writes and merges Tilery's YAML files: maps, tilesets and pack
// manifests. It runs no Lua, and may not import game, script, player or editor.
//
//	pack, path, err := mapfile.Locate("cellar.yaml")
//	file, err := pack.Load(path)
//	// Edit file.Map.
//	err = file.Save()
//
// A [File] keeps the text that it was parsed from, and a save changes only the lines
// whose values have changed. An error in a file's content is a [*tilemap.SourceError].
//
// A parameter called name is a slash-separated path within a pack. One called
// osPath is a path on disk.
package mapfile

// Version is the latest version of the three formats. New files are written with it.
const Version = 1
