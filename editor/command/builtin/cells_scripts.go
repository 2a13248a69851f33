package builtin

import (
	"cmp"
	"fmt"
	"strings"

	"tilery/editor/command"
	"tilery/editor/dialog"
	"tilery/editor/document"
	"tilery/internal/diag"
	"tilery/script"
	"tilery/tilemap"
)

const scriptPlaceholder = `For example: game.say("Hello, " .. event.mob)`

func listHookNames(*command.Context) []string {
	var names []string
	for _, hook := range document.ListScriptHooks() {
		names = append(names, hook.String())
	}
	return names
}

func newHookItem(hook tilemap.Hook, code string) dialog.Item {
	keyByHook := [...]string{tilemap.OnEnter: "e", tilemap.OnExit: "x", tilemap.OnBump: "b", tilemap.OnTurn: "t"}
	return dialog.Item{Label: hook.String(), Key: keyByHook[hook], Detail: dialog.TruncateToLine(code)}
}

func checkLuaSyntax(code string) error { return script.CheckSyntax(tilemap.Script{Code: code}) }

// editOrSetScript opens a script of cell or, if argument has code after the hook's name, sets it to that code.
func editOrSetScript(c *command.Context, cell document.CellRef, argument string) error {
	hookName, code := command.SplitFirstWord(argument)
	hook := cell.DefaultHook()
	if hookName != "" {
		hooks := document.ListScriptHooks()
		index, err := diag.FindByName("hook", "on_"+strings.TrimPrefix(strings.ToLower(hookName), "on_"), hooks, tilemap.Hook.String)
		if err != nil {
			return err
		}
		hook = hooks[index]
	}
	if code == "" {
		return editCellScript(c, cell, hook, 0, doNothing)
	}
	return runIfNoError(checkLuaSyntax(code), func() error { return cell.SetScript(hook, code) })
}

// editCellScript opens the script of cell for hook at line. A cell with no script of its own
// starts from that of its tile.
func editCellScript(c *command.Context, cell document.CellRef, hook tilemap.Hook, line int, onClose func() error) error {
	if err := cell.Document.CheckEditable(cell.Layer); err != nil {
		return err
	}
	editText(c, dialog.TextEditor{
		Title:       fmt.Sprintf("%s of %s at %s", hook, cell.Tile().Name, document.FormatPoint(cell.Position)),
		Text:        cmp.Or(cell.Data().Scripts[hook], cell.Tile().Scripts[hook]).Code,
		Placeholder: scriptPlaceholder,
		Line:        line,
		CheckSyntax: checkLuaSyntax,
		OnSave:      func(code string) error { return cell.SetScript(hook, code) },
		OnClose:     onClose,
	})
	return nil
}

// editTileScript opens the script of tile for hook at line. A change makes tile a local tile.
func editTileScript(c *command.Context, tile *tilemap.Tile, hook tilemap.Hook, line int, onClose func() error) {
	editText(c, dialog.TextEditor{
		Title:       fmt.Sprintf("%s of every %s", hook, tile.Name),
		Text:        tile.Scripts[hook].Code,
		Placeholder: scriptPlaceholder,
		Line:        line,
		CheckSyntax: checkLuaSyntax,
		OnSave: func(code string) error {
			edited := *tile
			edited.Scripts[hook] = document.ReplaceScriptCode(tile.Scripts[hook], code)
			return document.PutLocalTile(c.Document(), edited)
		},
		OnClose: onClose,
	})
}

// editText shows textEditor. Each call of its OnSave replaces the undo step of the previous
// call, so that the whole session is one step.
func editText(c *command.Context, textEditor dialog.TextEditor) {
	doc, saveText := c.Document(), textEditor.OnSave
	var draftStep *document.Step
	textEditor.OnSave = func(text string) error {
		doc.DiscardStep(draftStep)
		previousStep := doc.LastStep()
		err := saveText(text)
		if doc.LastStep() != previousStep {
			draftStep = doc.LastStep()
		}
		return err
	}
	c.UI.ShowTextEditor(textEditor)
}
