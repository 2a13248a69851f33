// Package editor is the map editor without a screen. [Editor] creates and connects the parts,
// each of which has its own package:
//
//   - document: one open map, with its undo history, cursor and selection
//   - workspace: the open maps and their files
//   - refactor: edits that span several files of a pack
//   - tools: the tools, the palette, the clipboard and the pending operation
//   - luatool: the tools that are written in Lua
//   - diagnostics: the checker, the solver and the comparison with an older version, in the background
//   - dialog: the dialogs, as data
//   - command and command/builtin: the commands, which alone show dialogs and set the status
//
// A front end implements [command.UI], passes input to the Editor, and draws its state.
// Of the packages under editor, only tui may import a terminal library.
package editor

import (
	"time"

	"tilery/editor/command"
	"tilery/editor/command/builtin"
	"tilery/editor/diagnostics"
	"tilery/editor/luatool"
	"tilery/editor/tools"
	"tilery/editor/workspace"
	"tilery/tilemap"
)

// TickInterval is how often a front end should call [Editor.RunTick].
const TickInterval = 150 * time.Millisecond

// Config connects an [Editor] to its environment. Every field is optional.
type Config struct {
	// RecoveryDirectory receives the logs of unsaved edits.
	RecoveryDirectory string
	// KeymapPath is the YAML file with the user's key bindings.
	KeymapPath string
	// ToolDirectory holds the user's Lua tools.
	ToolDirectory string
	Formats       command.Formats
	// OnOpen receives the path of each map file that is opened, created or renamed.
	OnOpen func(osPath string)
}

// Editor owns the parts of the editor, and gives a front end the same access to them that
// commands have. It must be used from one goroutine.
type Editor struct {
	*command.Context
	keymapPath      string
	backgroundTasks builtin.BackgroundTasks
}

// New returns an editor with no map. [Editor.Open] must succeed before any other use but Close.
func New(config Config, ui command.UI) *Editor {
	toolbox := tools.NewToolbox()
	ws := workspace.New(workspace.Config{
		RecoveryDirectory: config.RecoveryDirectory,
		OnOpen:            config.OnOpen,
		BeforeEdit:        toolbox.CancelTransient,
		OnActivate:        toolbox.SetDocument,
		ReportProgress:    ui.ReportProgress,
	})
	return &Editor{
		Context: &command.Context{
			UI:        ui,
			Registry:  builtin.NewRegistry(),
			Workspace: ws,
			LuaTools:  luatool.NewLibrary(config.ToolDirectory, toolbox, ws.OpenUnsavedMap),
			Toolbox:   toolbox,
			Checker:   diagnostics.NewChecker(ws, ui.RunInBackground),
			Solver:    diagnostics.NewSolver(ui.RunInBackground),
			Analyzer:  diagnostics.NewAnalyzer(ws, ui.RunInBackground),
			Comparer:  diagnostics.NewComparer(ws, ui.RunInBackground),
			Formats:   config.Formats,
			View:      command.ViewOptions{ShowMinimap: true, ShowOverlay: true, ShowSheet: true, ShowTheirSide: true},
		},
		keymapPath: config.KeymapPath,
	}
}

// Open shows level, which is as for [builtin.OpenLevel]. It may open a dialog.
func (e *Editor) Open(level string) error { return builtin.OpenLevel(e.Context, level) }

// LoadKeymap applies the user's key bindings. After an error, the bindings are unchanged.
func (e *Editor) LoadKeymap() error { return e.Registry.LoadKeymap(e.keymapPath) }

// RunAction runs one user action, such as the callback of a dialog. It clears the status first,
// and reports the action's error there.
func (e *Editor) RunAction(action func() error) {
	e.ClearStatus()
	e.backgroundTasks.NoteUserAction()
	e.ReportError(action())
}

// RunCommand runs a command line, as typed after the colon, as a user action.
func (e *Editor) RunCommand(line string) {
	e.RunAction(func() error { return e.RunLine(line) })
}

// HandleKey runs the command that is bound to the key called name. For the first key of a
// two-key binding, it shows a menu of the second keys.
func (e *Editor) HandleKey(name string) {
	line, continuations := e.Registry.Keymap.LookUpKey(name)
	switch {
	case line != "":
		e.RunCommand(line)
	case len(continuations) > 0:
		e.ShowContinuations(continuations)
	}
}

// HandlePaste starts a paste of text from the system clipboard.
func (e *Editor) HandlePaste(text string) {
	e.RunAction(func() error { return e.Toolbox.Clipboard.BeginTextPaste(text) })
}

// HandlePress starts a gesture with the primary mouse button on the cell at position.
func (e *Editor) HandlePress(position tilemap.Point) {
	e.RunAction(func() error { return e.ReportToolResult(e.Toolbox.HandlePress(position)) })
}

// HandleDrag continues that gesture. position may be outside the map.
func (e *Editor) HandleDrag(position tilemap.Point) {
	if !e.Toolbox.IsButtonDown() { // the status may have the error that ended the gesture
		return
	}
	e.RunAction(func() error { return e.ReportToolResult(e.Toolbox.HandleDrag(position)) })
}

// HandleRelease ends that gesture. It keeps the status of the press unless it has one of its own.
func (e *Editor) HandleRelease() {
	e.backgroundTasks.NoteUserAction()
	e.ReportError(e.ReportToolResult(e.Toolbox.HandleRelease()))
}

// ListHints returns the entries of the hint line. See [builtin.ListHints].
func (e *Editor) ListHints() []tools.Hint { return builtin.ListHints(e.Context) }

// RunTick polls the open files and keeps the check up to date. Call it only while no dialog is open.
func (e *Editor) RunTick() {
	builtin.ReloadLuaTool(e.Context)
	e.backgroundTasks.RunTick(e.Context)
}

// Close stops the background work. Unsaved edits stay in the recovery directory.
func (e *Editor) Close() {
	e.Solver.CancelSearch()
	e.Analyzer.Stop()
	e.Workspace.Close()
}
