package script

import (
	"cmp"
	"math/rand/v2"
	"strings"
	"time"

	lua "github.com/yuin/gopher-lua"

	"tilery/game"
	"tilery/internal/diag"
	"tilery/script/sandbox"
	"tilery/tilemap/mapfile"
)

// Console runs Lua on maps outside any game, for `tilery script` and the editor.
// Its globals persist from one run to the next, and no trigger fires.
type Console struct {
	host            *host
	modules         *moduleResolver           // for the current run
	loadedSources   map[string]sandbox.Source // by module name; zero for a module that was not found
	previewDeadline time.Time                 // zero unless the runs are previews
}

// NewConsole returns a console that passes each printed line to printLine, and
// seeds math.random with seed.
func NewConsole(printLine func(string), seed uint64) *Console {
	console := &Console{loadedSources: map[string]sandbox.Source{}}
	h := newHost(sandbox.Options{
		Print:     func(line string) { printLine(diag.SanitizeText(line)) },
		Require:   console.resolveModule,
		Interrupt: console.checkInterrupts,
	})
	h.random = rand.NewPCG(seed, 0)
	h.noMapMessage = "there is no map; name one after the script"
	h.L.SetGlobal("state", h.L.CreateTable(0, 0))
	h.L.SetGlobal("params", h.L.CreateTable(0, 0))
	console.host = h
	return console
}

// SetInterrupt makes later runs call interrupt every few milliseconds, from any goroutine. An error
// from it aborts the run.
func (c *Console) SetInterrupt(interrupt func() error) { c.host.solver.interrupt = interrupt }

// checkInterrupts is the sandbox's interrupt.
func (c *Console) checkInterrupts() error {
	if interrupt := c.host.solver.interrupt; interrupt != nil {
		return cmp.Or(interrupt(), c.checkPreviewLimits())
	}
	return c.checkPreviewLimits()
}

// EvalLine runs line on the map of file, and prints its values if it is an
// expression. file may be nil. If the map has a journal and line fails, its
// changes are rolled back. require finds the modules that the map's games find.
func (c *Console) EvalLine(file *mapfile.File, line string) error {
	chunk, err := sandbox.Compile(sandbox.Source{File: "console", Text: "return " + line})
	if err != nil {
		chunk, err = sandbox.Compile(sandbox.Source{File: "console", Text: line})
	}
	if err != nil {
		return err
	}
	state := c.host.L
	stackBase := state.GetTop()
	defer state.SetTop(stackBase)
	if err := c.runChunk(Tool{chunk: chunk}, file, lua.MultRet); err != nil {
		return err
	}
	var values []string
	for i := stackBase + 1; i <= state.GetTop(); i++ {
		values = append(values, formatValue(state.Get(i), maxPrintedDepth))
	}
	if len(values) > 0 {
		c.host.printLine(strings.Join(values, "\t"))
	}
	return nil
}

// runChunk runs tool, and leaves resultCount results on the Lua stack.
func (c *Console) runChunk(tool Tool, file *mapfile.File, resultCount int) error {
	c.resetModules(tool, file)
	h := c.host
	h.turn = nil
	h.solver.beginRun(file)
	rollBack := func() {}
	if file != nil {
		h.turn = game.NewDetachedTurn(file.Map, file.Path)
		if journal := file.Map.Journal(); journal != nil {
			mark := journal.Mark()
			rollBack = func() { journal.Rollback(mark) }
		}
	}
	h.resetQuota()
	if c.isPreview() {
		h.ResetBudget(previewStepLimit)
	}
	err := h.Call(h.LoadChunk(tool.chunk), resultCount)
	if err != nil {
		rollBack()
	}
	return err
}

// resetModules sets the search path for a run of tool on file. If a loaded module is stale, it
// unloads all of them, because any of the others may hold a reference to that one.
func (c *Console) resetModules(tool Tool, file *mapfile.File) {
	c.modules = &moduleResolver{}
	if pack := tool.directory.pack; pack != nil {
		c.modules.addDirectory(tool.directory)
		c.modules.addDirectory(packDirectory{pack, "."})
	}
	if file != nil && file.Pack != nil {
		c.modules.addMap(file)
	}
	if hasStaleModule(c.loadedSources, c.modules) {
		for name := range c.loadedSources {
			c.host.UnloadModule(name)
		}
		clear(c.loadedSources)
	}
}

// hasStaleModule reports whether resolver finds another source for any name in sources, because
// its file was edited, created or deleted.
func hasStaleModule(sources map[string]sandbox.Source, resolver *moduleResolver) bool {
	for name, source := range sources {
		current, _ := resolver.resolveModule(name) // a missing module has the zero source
		if current != source {
			return true
		}
	}
	return false
}

// WatchModules returns a function that reports whether a module that the console's runs have
// required has changed on disk. The console must have run a tool, and must run nothing later.
func (c *Console) WatchModules() (hasChanged func() bool) {
	sources, rulesetDirectory, searchPath := c.loadedSources, c.modules.rulesetDirectory, c.modules.searchPath
	return func() bool {
		return hasStaleModule(sources, &moduleResolver{rulesetDirectory: rulesetDirectory, searchPath: searchPath})
	}
}

func (c *Console) resolveModule(name string) (sandbox.Source, error) {
	const maxWatchedCount = 64 // a script can ask for any number of missing modules
	source, err := c.modules.resolveModule(name)
	if err == nil || len(c.loadedSources) < maxWatchedCount {
		c.loadedSources[name] = source
	}
	return source, err
}

// Limits on how much of a table the console prints.
const (
	maxPrintedDepth = 3
	maxPrintedItems = 20
)

// formatValue formats value for the console, with tables expanded to depth levels.
func formatValue(value lua.LValue, depth int) string {
	if value.Type() == lua.LTUserData {
		return describeValue(value)
	}
	table, isTable := value.(*lua.LTable)
	if !isTable || depth == 0 {
		return sandbox.ToString(value)
	}
	var items []string
	for i, key := range sandbox.SortedKeys(table) {
		if i == maxPrintedItems {
			items = append(items, "…")
			break
		}
		field := table.RawGet(key)
		item := formatValue(field, depth-1)
		if field.Type() == lua.LTString {
			item = describeValue(field)
		}
		if key != lua.LNumber(i+1) {
			item = strings.TrimPrefix(formatKeyPath(key), ".") + " = " + item
		}
		items = append(items, item)
	}
	return "{" + strings.Join(items, ", ") + "}"
}
