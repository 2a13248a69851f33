package builtin

import (
	"strings"

	"tilery/editor/command"
	"tilery/editor/workspace"
)

func listFileCommands() []command.Command {
	return []command.Command{
		defineCommand("save|w|write [PATH]", "ctrl+s, O s", "Save the map", saveCurrent),
		defineCommand("undo", "u, ctrl+z", "Undo the last change", noArgs(undoStep)),
		defineCommand("redo", "U, ctrl+r, ctrl+y", "Redo the last undone change", noArgs(redoStep)),
		defineCommand("open|e|edit [PATH]", "ctrl+o, O o", "Open a map, a pack or another tool's file", openOrBrowse),
		defineCommand("new [PATH]", "ctrl+n, O n", "Create a new map", createMap),
		defineCommand("save-as [PATH]", "O a", "Save under another name", saveCurrentAs),
		defineCommand("save-all|wa", "O S", "Save every modified map", noArgs(saveAllBuffers)),
		defineCommand("import [PATH [FLAGS]]", "O i", "Convert another tool's file, and open it", importOrBrowse),
		defineCommand("export [PATH]", "O e", "Write the map in another format", exportMap),
		defineCommand("close", "ctrl+w, O c", "Close the map", noArgs(closeCurrent)),
		defineCommand("quit|q|qa", "q, ctrl+q", "Quit the editor", noArgs(confirmQuit)),
		defineCommand("save-quit|wq|x", "O x", "Save all changes and quit", noArgs(saveAndQuit)),
		defineCommand("discard|q!|qa!", "O !", "Quit and discard unsaved changes", noArgs(quitEditor)),
		defineCommand("commands", ":, ctrl+p", "Search the commands, or type one", noArgsNoError(command.ShowPalette), keepLayerPinned),
		defineCommand("help", "?, f1", "List the keys and commands", noArgsNoError(command.ShowHelp)),
	}
}

func undoStep(c *command.Context) error {
	result, err := c.Workspace.Undo()
	reportHistoryResult(c, result, "Undone", "Nothing to undo")
	return err
}

func redoStep(c *command.Context) error {
	result, err := c.Workspace.Redo()
	reportHistoryResult(c, result, "Redone", "Nothing to redo")
	return err
}

func reportHistoryResult(c *command.Context, result workspace.HistoryResult, participle, emptyMessage string) {
	if result.Label == "" {
		c.SetStatusf("%s", emptyMessage)
		return
	}
	message := participle + ": " + result.Label
	if len(result.SkippedMaps) > 0 {
		message += "; but not in " + strings.Join(result.SkippedMaps, ", ") + ", because of later edits"
	}
	c.SetStatusf("%s", appendSentence(message, result.Note))
}

// appendSentence returns text followed by sentence, which may be "".
func appendSentence(text, sentence string) string {
	if sentence == "" {
		return text
	}
	return text + ". " + sentence
}
