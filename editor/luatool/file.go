// Package luatool finds the editor tools that are written in Lua, and runs them as a [tools.Tool].
// Listing tools only parses their files: a tool's code first runs when the user chooses it.
//
// It never prompts or sets a status message. It must not import the workspace, dialog or command packages.
package luatool

import (
	"cmp"
	"embed"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"tilery/internal/diag"
	"tilery/script"
	"tilery/tilemap/mapfile"
)

// DirectoryName is the directory of tools, in a pack and in the user's configuration.
const DirectoryName = "tools"

// maxFileMegabytes refuses a huge file unread. The sandbox has the exact limit, which is lower.
const maxFileMegabytes = 1

//go:embed examples/*.lua
var exampleFS embed.FS

// Origin is where a tool's file is. Of two tools with one name, that with the lower origin is used,
// so that a pack cannot replace a tool that the user has installed.
type Origin uint8

// The origins of tools.
const (
	FromUser Origin = iota
	FromPack
	BuiltIn
)

// File is the location of a tool.
type File struct {
	Name   string
	Origin Origin

	pack *mapfile.Pack
	path string // within pack
}

// isListedName excludes a name with a leading underscore, which marks a module.
func isListedName(name string) bool { return script.IsToolName(name) && !strings.HasPrefix(name, "_") }

// ListFiles returns the tools in userDirectory, those of pack and the built-in ones, sorted by
// name, with one file for each name. userDirectory may be "". It reads no tool.
func ListFiles(userDirectory string, pack *mapfile.Pack) []File {
	files := slices.Concat(listUserFiles(userDirectory), ListPackFiles(pack), listDirectory(&mapfile.Pack{FS: exampleFS}, "examples", BuiltIn))
	slices.SortStableFunc(files, func(a, b File) int { return cmp.Compare(a.Name, b.Name) })
	return slices.CompactFunc(files, func(a, b File) bool { return a.Name == b.Name })
}

// ListPackFiles returns the tools of pack.
func ListPackFiles(pack *mapfile.Pack) []File { return listDirectory(pack, DirectoryName, FromPack) }

func listUserFiles(directory string) []File {
	if directory == "" {
		return nil
	}
	return listDirectory(&mapfile.Pack{FS: os.DirFS(directory), Dir: directory}, ".", FromUser)
}

func listDirectory(pack *mapfile.Pack, directory string, origin Origin) []File {
	if info, err := fs.Stat(pack.FS, directory); err != nil || !info.IsDir() { // opening a named pipe would block
		return nil
	}
	var files []File
	entries, _ := fs.ReadDir(pack.FS, directory) // an unreadable directory has no tools
	for _, entry := range entries {
		name, isLua := strings.CutSuffix(entry.Name(), ".lua")
		if isLua && !entry.IsDir() && isListedName(name) {
			files = append(files, File{name, origin, pack, path.Join(directory, entry.Name())})
		}
	}
	return files
}

// FindFile returns the tool called name among those of [ListFiles].
func FindFile(userDirectory string, pack *mapfile.Pack, name string) (File, error) {
	files := ListFiles(userDirectory, pack)
	index, err := diag.FindByName("tool", name, files, func(file File) string { return file.Name })
	if err != nil {
		return File{}, err
	}
	return files[index], nil
}

// OSPath returns the path of the file on disk, or "" if it is built in or in a zip.
func (f File) OSPath() string { return f.pack.OSPath(f.path) }

// getShortPath returns the path that the editor's messages show, which must fit on the status line.
func (f File) getShortPath() string { return DirectoryName + "/" + f.Name + ".lua" }

func (f File) readText() (string, error) {
	data, err := f.pack.ReadLimitedFile(f.path, maxFileMegabytes)
	if err != nil {
		return "", err
	}
	return mapfile.DecodeText(f.getShortPath(), data)
}

func (f File) compileText(text string) (script.Tool, error) {
	tool, err := script.CompileTool(f.getShortPath(), text)
	if f.Origin != BuiltIn {
		tool = tool.WithLocation(f.pack, f.path)
	}
	return tool, err
}

// CompileTool reads and compiles the file.
func (f File) CompileTool() (script.Tool, error) {
	text, err := f.readText()
	if err != nil {
		return script.Tool{}, err
	}
	return f.compileText(text)
}

// DisplayPath returns the path of a pack's tool, as the command line shows it.
func (f File) DisplayPath() string { return f.pack.DisplayPath(f.path) }

// CheckSource returns the first problem that the text of the file shows. It runs no code.
func (f File) CheckSource() error {
	text, err := f.readText()
	if err != nil {
		return err
	}
	if _, err := script.CompileTool(f.DisplayPath(), text); err != nil {
		return err
	}
	_, _, err = script.ReadToolHeader(f.DisplayPath(), text)
	return err
}

// toolTemplate is the text of a new tool.
const toolTemplate = `---@type Tool
return {
  help = "Paint a square of the current tile",
  gesture = "click", -- or "stroke", "rect" or "none"
  params = { { name = "size", default = 3, min = 1 } },
  run = function(context)
    local size = context.params.size
    map.fill(context.layer, map.rect(context.x, context.y, size, size), context.tile)
  end,
}
`

// PrepareFile returns the path on disk of the tool called name, for a text editor. If the tool has no
// such path, it creates a file in pack or, if that is read-only, in userDirectory. The new file is
// a copy of the tool or, for an unknown name, a template.
func PrepareFile(userDirectory string, pack *mapfile.Pack, name string) (osPath string, err error) {
	text := toolTemplate
	file, findErr := FindFile(userDirectory, pack, name)
	switch {
	case !isListedName(name):
		return "", errors.New("the name of a tool is one word of letters, digits, - and _")
	case findErr == nil && file.OSPath() != "":
		_, err = file.pack.ResolvePath(mapfile.ManifestName, file.path) // rejects a symbolic link that leaves a pack
		return file.OSPath(), err
	case findErr == nil:
		text, err = file.readText()
	}
	if err != nil {
		return "", err
	}
	rootPath, relativePath := pack.Dir, filepath.Join(DirectoryName, name+".lua")
	if rootPath == "" {
		if userDirectory == "" {
			return "", errors.New("the pack is read-only; save the map in a directory first")
		}
		rootPath, relativePath = userDirectory, name+".lua"
	}
	return filepath.Join(rootPath, relativePath), createFile(rootPath, relativePath, text)
}

// createFile writes text to a new file, and creates its directories. It follows no symbolic link out of rootPath.
func createFile(rootPath, relativePath, text string) error {
	if err := os.MkdirAll(rootPath, 0o777); err != nil {
		return err
	}
	root, err := os.OpenRoot(rootPath)
	if err != nil {
		return err
	}
	defer root.Close()
	if err := root.MkdirAll(filepath.Dir(relativePath), 0o777); err != nil {
		return err
	}
	file, err := root.OpenFile(relativePath, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = file.WriteString(text)
	return errors.Join(err, file.Close())
}
