package luatool

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"tilery/editor/document"
	"tilery/editor/tools"
	"tilery/internal/diag"
	"tilery/script"
	"tilery/tilemap"
)

// Tool is one version of a Lua tool's file. Each use runs that file in a new sandbox, so neither a
// preview nor a failed run leaves any state.
type Tool struct {
	library *Library
	file    File

	text     string
	compiled script.Tool
	spec     script.ToolSpec
	loadErr  error
	// hasStaleModule is nil until the file has run.
	hasStaleModule func() bool

	// seed changes after each use. A preview has the seed of the use that it shows.
	seed    uint64
	preview previewCache
}

// Name returns the name that selects the tool.
func (t *Tool) Name() string { return t.file.Name }

// Spec returns what the tool declares.
func (t *Tool) Spec() script.ToolSpec { return t.spec }

// Info implements [tools.Tool].
func (t *Tool) Info() tools.Info {
	info := tools.Info{Name: cmp.Or(t.spec.Title, t.file.Name), Verb: "apply", GestureKind: tools.Click, Effect: tools.Paints, IsAtomic: true}
	switch t.spec.Gesture {
	case script.StrokeGesture:
		info.GestureKind = tools.Stroke
	case script.RectGesture:
		info.GestureKind, info.Verb = tools.Span, "start"
	}
	return info
}

// MakeActive makes t the current tool. A tool without a gesture becomes the pending operation instead.
func (t *Tool) MakeActive() {
	toolbox := t.library.toolbox
	if t.spec.Gesture != script.NoGesture {
		toolbox.SetTool(t)
		return
	}
	if current, isLuaTool := toolbox.Tool().(*Tool); isLuaTool && current.Name() == t.Name() {
		toolbox.SetTool(tools.Brush{}) // that version of the file had a gesture
	}
	toolbox.BeginPending(pendingRun{t})
}

// loadFile reads the file, and runs it for its declaration. It stores any error in t.loadErr.
func (t *Tool) loadFile(doc *document.Document) {
	t.text, t.loadErr = t.file.readText()
	if t.loadErr == nil {
		t.compiled, t.loadErr = t.file.compileText(t.text)
	}
	if t.loadErr != nil {
		return
	}
	t.loadErr = doc.RunAndRollBack(func() error {
		console, reportProgress := t.newConsole(func(string) {}), doc.BeginProgress("load "+t.file.Name)
		console.SetInterrupt(func() error { return reportProgress(0, 0) })
		loaded, err := t.runFile(console, doc)
		if err == nil {
			t.spec = loaded.Spec
		}
		return err
	})
}

func (t *Tool) hasChangedOnDisk() bool {
	text, _ := t.file.readText() // loadFile reports the error, once
	return text != t.text || t.hasStaleModule != nil && t.hasStaleModule()
}

func (t *Tool) newConsole(printLine func(string)) *script.Console {
	console := script.NewConsole(printLine, t.seed)
	console.SetSolverOptions(script.SolverOptions{Open: t.library.openMap})
	return console
}

// runFile runs the file of t in console, on the map of doc. The result is not nil unless there is an error.
func (t *Tool) runFile(console *script.Console, doc *document.Document) (*script.LoadedTool, error) {
	loaded, err := console.LoadTool(t.compiled, doc.File)
	t.hasStaleModule = console.WatchModules()
	if loaded == nil && err == nil {
		err = diag.Errorf(t.compiled.FindReturnPosition(), "a tool must return a table with the function run")
	}
	return loaded, err
}

// runGesture runs the file of t in console, and then its function run for gesture.
func (t *Tool) runGesture(console *script.Console, doc *document.Document, gesture tools.Gesture) error {
	loaded, err := t.runFile(console, doc)
	if err != nil {
		return err
	}
	input := NewInput(doc, t.library.toolbox.Palette, t.Params())
	input.Start, input.Cells = gesture.Start, []tilemap.Point{gesture.End}
	if t.spec.Gesture == script.StrokeGesture {
		input.Start, input.Cells = gesture.StrokeOrigin, listSegmentCells(gesture, doc.Map())
	}
	return loaded.RunOnCells(input)
}

// NewInput returns the input of a tool for doc and palette. The caller adds the gesture.
func NewInput(doc *document.Document, palette *tools.Palette, params map[string]any) script.ToolInput {
	input := script.ToolInput{Selection: doc.Selection(), LayerName: doc.Layer().Name(), Params: params}
	if tile := palette.CurrentTile(); tile != nil {
		input.TileName = tile.Name
	}
	return input
}

// listSegmentCells returns the cells of m that gesture adds to a stroke. The start of a segment
// is the end of the previous one.
func listSegmentCells(gesture tools.Gesture, m *tilemap.Map) []tilemap.Point {
	return slices.DeleteFunc(slices.Collect(tilemap.IterateLine(gesture.Start, gesture.End)), func(cell tilemap.Point) bool {
		return !m.Contains(cell) || cell == gesture.Start && cell != gesture.End
	})
}

// maxMessageLineCount is the number of a tool's last printed lines that the status shows.
const maxMessageLineCount = 4

// Apply implements [tools.Tool].
func (t *Tool) Apply(target *tools.Target, gesture tools.Gesture) error {
	if target.IsPreview() {
		return t.applyPreview(target, gesture)
	}
	if t.loadErr != nil {
		return t.loadErr
	}
	var lines []string
	console := t.newConsole(func(line string) {
		lines = append(lines[max(len(lines)+1-maxMessageLineCount, 0):], fmt.Sprintf("%.200s", line))
	})
	doc := target.Document()
	console.SetInterrupt(func() error { return doc.ReportEditProgress(0, 0) })
	isClipped, err := doc.RunRestricted(func() error { return t.runGesture(console, doc, gesture) })
	if err != nil {
		return err
	}
	t.seed++
	t.preview = previewCache{}
	if isClipped {
		lines = append(lines, document.ClippedEditNote)
	}
	target.SetMessage(diag.SanitizeLine(strings.Join(lines, " · ")))
	return nil
}

// pendingRun previews a tool that has no gesture, until the user accepts the result.
type pendingRun struct{ tool *Tool }

// Info implements [tools.PendingOperation].
func (p pendingRun) Info(tilemap.Point) tools.PendingInfo {
	return tools.PendingInfo{Label: p.tool.Info().Name, Hints: []tools.Hint{{CommandName: "apply", Label: "keep"}}, HidesSelection: true}
}

// ApplyPreview implements [tools.PendingOperation].
func (p pendingRun) ApplyPreview(target *tools.Target, pointer tilemap.Point) error {
	return p.tool.Apply(target, tools.Gesture{Start: pointer, End: pointer})
}

// CommitOperation implements [tools.PendingOperation].
func (p pendingRun) CommitOperation(toolbox *tools.Toolbox, pointer tilemap.Point) (tools.Result, error) {
	return toolbox.ApplyTool(p.tool, tools.Gesture{Start: pointer, End: pointer})
}
