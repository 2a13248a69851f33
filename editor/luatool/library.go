package luatool

import (
	"cmp"
	"maps"
	"math/rand/v2"
	"strings"

	"tilery/editor/document"
	"tilery/editor/tools"
	"tilery/script"
	"tilery/tilemap"
	"tilery/tilemap/mapfile"
)

// Library is the Lua tools of one editor. It remembers each tool's params until the editor closes.
type Library struct {
	userDirectory string
	toolbox       *tools.Toolbox
	openMap       func(mapPath string) *tilemap.Map

	paramsByName map[string]map[string]any
	lastTool     *Tool // the one that was loaded last, or nil
}

// NewLibrary returns a library whose tools act through toolbox. userDirectory holds the user's tools,
// and may be "". openMap is [script.SolverOptions.Open].
func NewLibrary(userDirectory string, toolbox *tools.Toolbox, openMap func(mapPath string) *tilemap.Map) *Library {
	return &Library{userDirectory: userDirectory, toolbox: toolbox, openMap: openMap, paramsByName: map[string]map[string]any{}}
}

// UserDirectory returns the directory of the user's tools, or "".
func (l *Library) UserDirectory() string { return l.userDirectory }

// LastTool returns the tool that was loaded last, or nil.
func (l *Library) LastTool() *Tool { return l.lastTool }

// Entry describes a tool for a menu.
type Entry struct{ Name, Description string }

// maxParsedBytes bounds the time that [Library.ListEntries] takes in a pack with very many tools.
const maxParsedBytes = 1 << 20

// ListEntries describes the tools that are available in pack. It omits plain scripts, and runs no code.
func (l *Library) ListEntries(pack *mapfile.Pack) []Entry {
	var entries []Entry
	parsedBytes := 0
	for _, file := range ListFiles(l.userDirectory, pack) {
		description, isTool := "", true
		if parsedBytes < maxParsedBytes || file.Origin != FromPack {
			var byteCount int
			description, isTool, byteCount = describeFile(file)
			parsedBytes += byteCount
		}
		originLabel := map[Origin]string{FromUser: " (yours)", FromPack: " (from the pack)"}[file.Origin]
		if isTool {
			entries = append(entries, Entry{file.Name, cmp.Or(description, file.Name) + originLabel})
		}
	}
	return entries
}

// describeFile returns the title and the help of file, and its size. A file that cannot be parsed
// counts as a tool, so that the user can choose it and read the error.
func describeFile(file File) (description string, isTool bool, byteCount int) {
	text, err := file.readText()
	if err != nil {
		return "The file cannot be read", true, 0
	}
	header, returnsValue, err := script.ReadToolHeader(file.getShortPath(), text)
	if err != nil {
		return "The file has an error", true, len(text)
	}
	if header.Title == "" || header.Help == "" || strings.EqualFold(header.Title, file.Name) {
		return cmp.Or(header.Help, header.Title), returnsValue, len(text)
	}
	return header.Title + ": " + header.Help, returnsValue, len(text)
}

// LoadTool runs the file of the tool called name, for its declaration. The map of doc does not change.
func (l *Library) LoadTool(doc *document.Document, name string) (*Tool, error) {
	file, err := FindFile(l.userDirectory, doc.File.Pack, name)
	if err != nil {
		return nil, err
	}
	tool := &Tool{library: l, file: file, seed: rand.Uint64()}
	tool.loadFile(doc)
	if tool.loadErr != nil {
		return nil, tool.loadErr
	}
	l.lastTool = tool
	return tool, nil
}

// ReloadActiveTool loads the tool that is in use again, if its file or one of its modules has
// changed. It returns that tool, or nil if there was no change. After an error, the tool stays in
// use, and fails with that error until its file is corrected.
func (l *Library) ReloadActiveTool(doc *document.Document) (*Tool, error) {
	previous := l.FindActiveTool()
	if previous == nil || l.toolbox.IsButtonDown() || !previous.hasChangedOnDisk() {
		return nil, nil
	}
	tool := &Tool{library: l, file: previous.file, seed: previous.seed, spec: previous.spec}
	tool.loadFile(doc)
	if l.lastTool == previous {
		l.lastTool = tool
	}
	tool.MakeActive()
	return tool, tool.loadErr
}

// FindActiveTool returns the Lua tool that Space would apply, or nil.
func (l *Library) FindActiveTool() *Tool {
	if pending, isLuaTool := l.toolbox.Pending().(pendingRun); isLuaTool {
		return pending.tool
	}
	if !l.toolbox.IsToolInUse() {
		return nil
	}
	tool, _ := l.toolbox.Tool().(*Tool)
	return tool
}

// Params returns the values that the user has set for the tool's params. It omits a value that an
// edit of the file has made invalid.
func (t *Tool) Params() map[string]any {
	params := map[string]any{}
	for _, field := range t.spec.Params {
		value := t.library.paramsByName[t.file.Name][field.Name]
		if value != nil && field.CheckValue(value) == nil {
			params[field.Name] = value
		}
	}
	return params
}

// SetParams replaces the values of the tool's params. A param that params lacks has its default.
func (t *Tool) SetParams(params map[string]any) {
	changed := maps.Clone(params)
	for _, field := range t.spec.Params { // so that an edit of the default in the file takes effect
		if tilemap.FormatValue(changed[field.Name]) == tilemap.FormatValue(field.Default) {
			delete(changed, field.Name)
		}
	}
	t.library.paramsByName[t.file.Name] = changed
	t.preview = previewCache{}
}
