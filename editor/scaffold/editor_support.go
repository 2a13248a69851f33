package scaffold

import (
	"testing/fstest"

	"tilery/docs/schemas"
	"tilery/script"
	"tilery/tilemap/mapfile"
)

// supportDirectory holds the JSON schemas and the Lua stubs of a pack.
const supportDirectory = ".tilery"

// luaServerSettings describes the sandbox to the Lua Language Server.
const luaServerSettings = `{
  "runtime.version": "Lua 5.1",
  "runtime.builtin": {"coroutine": "disable", "debug": "disable", "io": "disable", "os": "disable"},
  "workspace.library": ["` + supportDirectory + `"]
}
`

// addEditorSupport adds to packFS, the files of pack, what a text editor needs to complete
// and check its YAML and Lua.
func addEditorSupport(packFS fstest.MapFS, pack *mapfile.Pack) error {
	schemaNames := map[mapfile.Kind]string{mapfile.MapFile: "map.json", mapfile.TilesetFile: "tileset.json", mapfile.PackFile: "pack.json"}
	for name, file := range packFS {
		if schemaName, hasSchema := schemaNames[pack.KindOf(name)]; hasSchema {
			file.Data = append([]byte(schemas.FormatModeline(supportDirectory+"/"+schemaName)), file.Data...)
		}
	}
	for _, schemaName := range schemaNames {
		data, err := schemas.FS.ReadFile(schemaName)
		if err != nil {
			return err
		}
		packFS[supportDirectory+"/"+schemaName] = &fstest.MapFile{Data: data}
	}
	packFS[".luarc.json"] = &fstest.MapFile{Data: []byte(luaServerSettings)}
	packFS[supportDirectory+"/tilery.lua"] = &fstest.MapFile{Data: []byte(script.GenerateStubs())}
	return nil
}
