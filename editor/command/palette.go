package command

import (
	"slices"
	"strings"

	"tilery/editor/dialog"
)

// ShowPalette shows the command palette, which searches the commands and runs a typed command line.
func ShowPalette(c *Context) {
	var items []dialog.Item
	for _, command := range c.Registry.Commands() {
		items = append(items, newCommandItem(c, command))
		items = append(items, ListVariantItems(c, command)...)
	}
	c.UI.ShowMenu(dialog.Menu{Title: "Commands", Search: func(query string) []dialog.Item {
		return searchCommands(c, items, strings.TrimLeft(query, ": "))
	}})
}

func newCommandItem(c *Context, command *Command) dialog.Item {
	item := newLineItem(c, command.Name)
	item.Detail = command.Help
	item.Key = c.Registry.Keymap.FindKey(command.Name)
	item.Completion = command.Name + " "
	return item
}

// ListVariantItems returns a menu item for each [Variant] of command.
func ListVariantItems(c *Context, command *Command) []dialog.Item {
	var items []dialog.Item
	for _, variant := range listVariantLines(c, command) {
		item := newLineItem(c, variant.line)
		item.Detail = variant.help
		item.Key = c.Registry.Keymap.FindKey(variant.line)
		item.Completion = variant.line + " "
		items = append(items, item)
	}
	return items
}

func newLineItem(c *Context, line string) dialog.Item {
	return dialog.Item{Label: line, OnSelect: func() error { return c.RunLine(line) }}
}

// searchCommands returns the palette's rows for query. A command whose name or alias is query comes first.
func searchCommands(c *Context, items []dialog.Item, query string) []dialog.Item {
	name, argument := SplitFirstWord(query)
	command := c.Registry.FindCommand(name)
	isCommandLine := command != nil && (argument == "" || command.Arguments != "")
	if isCommandLine && strings.Contains(query, " ") {
		return listArgumentItems(c, command, argument)
	}
	matches := dialog.FilterItems(items, query)
	switch {
	case isCommandLine:
		others := slices.DeleteFunc(matches, func(item dialog.Item) bool { return item.Label == command.Name })
		return slices.Insert(others, 0, newCommandItem(c, command))
	case len(matches) == 0:
		item := newLineItem(c, query)
		item.Detail = "there is no such command"
		return []dialog.Item{item}
	}
	return matches
}

// listArgumentItems returns the command line as typed, followed by the completions that match argument.
func listArgumentItems(c *Context, command *Command, argument string) []dialog.Item {
	typedItem := newLineItem(c, command.Name+" "+argument)
	typedItem.Key = c.Registry.Keymap.FindKey(command.Name)
	typedItem.Detail = strings.TrimSpace(command.Arguments + "  " + command.Help)
	items := []dialog.Item{typedItem}
	if command.ListCompletions == nil {
		return items
	}
	var candidates []dialog.Item
	for _, completion := range command.ListCompletions(c) {
		if completion != argument {
			candidates = append(candidates, dialog.Item{Label: completion})
		}
	}
	for _, match := range dialog.FilterItems(candidates, argument) {
		item := newLineItem(c, command.Name+" "+match.Label)
		item.Completion = item.Label
		items = append(items, item)
	}
	return items
}

// ShowMainMenu shows a menu of the command groups, each of which opens a menu of its commands.
func ShowMainMenu(c *Context) {
	var groupItems []dialog.Item
	for _, group := range c.Registry.ListGroups() {
		var items []dialog.Item
		var names []string
		for _, command := range group.Commands {
			items = append(items, newCommandItem(c, command))
			items = append(items, ListVariantItems(c, command)...)
			names = append(names, command.Name)
		}
		groupItems = append(groupItems, dialog.Item{
			Label:  group.Name,
			Detail: dialog.TruncateToLine(strings.Join(names, ", ")),
			OnSelect: func() error {
				c.UI.ShowMenu(dialog.NewSearchMenu(group.Name, items))
				return nil
			},
		})
	}
	c.UI.ShowMenu(dialog.Menu{Title: "Menu", Items: groupItems})
}
