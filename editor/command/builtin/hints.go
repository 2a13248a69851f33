package builtin

import (
	"tilery/editor/command"
	"tilery/editor/diagnostics"
	"tilery/editor/tools"
)

// ListHints returns the commands that the user is most likely to need next, most likely first.
// A front end that cannot show them all should still show the last.
func ListHints(c *command.Context) []tools.Hint {
	var hints []tools.Hint
	addHint := func(commandName, label string) {
		hints = append(hints, tools.Hint{CommandName: commandName, Label: label})
	}
	doc, toolbox := c.Document(), c.Toolbox
	switch {
	case toolbox.Pending() != nil:
		hints = append(hints, toolbox.PendingInfo().Hints...)
		addLuaToolHints(c, addHint)
		addHint("cancel", "cancel")
	case toolbox.PenDown:
		addHint("right", "paint along")
		addHint("pen", "lift the pen")
	case doc.Selection() != nil:
		addConflictHints(c, addHint)
		addHint("apply", toolbox.Tool().Info().Verb)
		addLuaToolHints(c, addHint)
		addSelectionHints(addHint)
	default:
		addConflictHints(c, addHint)
		addHint("apply", toolbox.Tool().Info().Verb)
		addLuaToolHints(c, addHint)
		addDefaultHints(c, addHint)
	}
	return hints
}

func addConflictHints(c *command.Context, addHint func(commandName, label string)) {
	if len(c.Document().Map().Conflicts()) > 0 {
		addHint("take-ours", "ours")
		addHint("take-theirs", "theirs")
		addHint("conflict-next", "next")
		addHint("conflicts", "list")
	}
}

func addSelectionHints(addHint func(commandName, label string)) {
	addHint("copy", "copy")
	addHint("cut", "cut")
	addHint("move", "move")
	addHint("rotate", "rotate")
	addHint("flip-x", "flip")
	addHint("pattern", "pattern")
	addHint("stamp-save", "save stamp")
	addHint("generate", "generate")
	addHint("cancel", "deselect")
}

func addDefaultHints(c *command.Context, addHint func(commandName, label string)) {
	doc := c.Document()
	if cell, err := doc.LinkCellAtCursor(); err == nil && cell.Link() != "" {
		addHint("follow", "follow")
	} else if err == nil {
		addHint("link", "link")
	}
	addHint("tile", "tile")
	if len(doc.Map().Tileset().Sheets()) > 0 {
		addHint("sheet", "sheet")
	}
	addHint("inspect", "edit")
	if c.Checker.Report().State == diagnostics.Paused {
		addHint("problems", "check")
	}
	if doc.IsDirty() {
		addHint("save", "save")
		addHint("undo", "undo")
	}
	addHint("play", "play")
	addHint("commands", "commands")
	addHint("quit", "quit")
	addHint("help", "help")
}
