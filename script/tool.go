package script

import (
	"cmp"
	"errors"
	"maps"
	"path"
	"time"

	lua "github.com/yuin/gopher-lua"

	"tilery/internal/diag"
	"tilery/script/sandbox"
	"tilery/tilemap"
	"tilery/tilemap/mapfile"
)

// Tool is a compiled Lua file for a [Console]: a plain script, or an editor tool, which returns
// a table with the function run.
type Tool struct {
	source    sandbox.Source
	chunk     *sandbox.Chunk
	directory packDirectory // its pack is nil if the tool is in none
}

// CompileTool compiles text. Errors refer to it as fileName.
func CompileTool(fileName, text string) (Tool, error) {
	source := sandbox.Source{File: fileName, Text: text}
	chunk, err := sandbox.Compile(source)
	return Tool{source: source, chunk: chunk}, err
}

// WithLocation returns the tool as the file at filePath in pack. It can then
// require the modules in its own directory and in the root of pack.
func (t Tool) WithLocation(pack *mapfile.Pack, filePath string) Tool {
	t.directory = packDirectory{pack, path.Dir(filePath)}
	return t
}

// FindReturnPosition returns the position of the value that the file returns, or else of its first line.
func (t Tool) FindReturnPosition() tilemap.SourcePos {
	value, _ := sandbox.FindReturnedValue(t.source) // the source has compiled
	return diag.Pos{File: t.source.File, Line: max(value.Line, 1)}
}

// RunTool runs the file of tool on the map of file, as [Console.EvalLine] runs a line.
// It ignores what the file returns.
func (c *Console) RunTool(tool Tool, file *mapfile.File) error { return c.runChunk(tool, file, 0) }

// LoadedTool is an editor tool whose file has run. It is valid until its console's next run.
type LoadedTool struct {
	Spec ToolSpec

	console     *Console
	runFunction *lua.LFunction
}

// LoadTool is [Console.RunTool], and returns the editor tool that the file has declared.
// The result is nil for a plain script.
func (c *Console) LoadTool(tool Tool, file *mapfile.File) (*LoadedTool, error) {
	if err := c.runChunk(tool, file, 1); err != nil {
		return nil, c.convertPreviewError(err)
	}
	table, isTable := c.host.L.Get(-1).(*lua.LTable)
	c.host.L.Pop(1)
	if !isTable || table.RawGetString("run") == lua.LNil {
		return nil, nil
	}
	spec, runFunction, err := readToolDeclaration(table)
	if invalid, isInvalid := errors.AsType[*diag.Error](err); isInvalid {
		return nil, &diag.Error{Pos: cmp.Or(invalid.Pos, tool.FindReturnPosition()), Message: diag.SanitizeLine(invalid.Message)}
	}
	return &LoadedTool{spec, c, runFunction}, nil
}

// ToolInput is the state of the editor that a tool receives.
type ToolInput struct {
	// Start is where the gesture began.
	Start tilemap.Point
	// Cells has the x and y of each call of run.
	Cells []tilemap.Point
	// Selection is nil if no cell is selected.
	Selection           *tilemap.Region
	LayerName, TileName string
	// Params replaces defaults of [ToolSpec.Params]. Its values must be valid.
	Params map[string]any
}

// RunOnCells calls the tool's function run for each of input.Cells. These calls and the run of the file
// share one set of limits. After an error, the caller must roll back the map.
func (t *LoadedTool) RunOnCells(input ToolInput) error {
	h := t.console.host
	params := t.Spec.Params.Defaults()
	maps.Copy(params, input.Params)
	var paramNames []string
	for _, param := range t.Spec.Params {
		paramNames = append(paramNames, param.Name)
	}
	paramsMetatable := h.makeStrict(h.L.CreateTable(0, 2), "param", paramNames)
	contextMetatable := h.makeStrict(h.L.CreateTable(0, 2), "field of context", []string{"selection"})
	for _, cell := range input.Cells {
		context := h.toLua(map[string]any{
			"x": float64(cell.X), "y": float64(cell.Y),
			"start_x": float64(input.Start.X), "start_y": float64(input.Start.Y),
			"layer": input.LayerName, "tile": input.TileName,
			"params": params, "preview": t.console.isPreview(),
		}).(*lua.LTable)
		if input.Selection != nil {
			context.RawSetString("selection", h.newUserData("Region", regionValue{input.Selection}))
		}
		context.RawGetString("params").(*lua.LTable).Metatable = paramsMetatable
		context.Metatable = contextMetatable
		if err := h.Call(t.runFunction, 0, context); err != nil {
			return t.console.convertPreviewError(err)
		}
	}
	return nil
}

// previewStepLimit is the budget of a preview, which is about 20 ms of work.
const previewStepLimit = 1_000_000

// ErrSlowPreview is the cause of the error from a tool that has exceeded the limits of a preview.
var ErrSlowPreview = errors.New("too slow for a preview")

// BeginPreview makes the console's later runs previews. They have a small step budget, and stop at deadline.
func (c *Console) BeginPreview(deadline time.Time) {
	c.previewDeadline = deadline
	c.host.solver.options.Timeout = time.Until(deadline)
}

func (c *Console) isPreview() bool { return !c.previewDeadline.IsZero() }

func (c *Console) hasExceededPreviewLimits() bool {
	return c.isPreview() && (c.host.StepCount() > previewStepLimit || !time.Now().Before(c.previewDeadline))
}

func (c *Console) checkPreviewLimits() error {
	if c.hasExceededPreviewLimits() {
		return &locatedError{c.host.CurrentPosition(), ErrSlowPreview}
	}
	return nil
}

// convertPreviewError gives err the cause [ErrSlowPreview] if a limit of the preview has caused it.
func (c *Console) convertPreviewError(err error) error {
	if located, hasPosition := errors.AsType[*diag.Error](err); hasPosition && c.hasExceededPreviewLimits() {
		return &locatedError{located.Pos, ErrSlowPreview}
	}
	return err
}
