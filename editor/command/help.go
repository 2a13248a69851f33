package command

import (
	"strings"

	"tilery/editor/dialog"
)

// Group is the commands that share a [Command.Group].
type Group struct {
	Name     string
	Commands []*Command
}

// ListGroups returns the commands by group, in the order in which the groups were first used.
func (r *Registry) ListGroups() []Group {
	var groups []Group
	for _, command := range r.commands {
		if len(groups) == 0 || groups[len(groups)-1].Name != command.Group {
			groups = append(groups, Group{Name: command.Group})
		}
		group := &groups[len(groups)-1]
		group.Commands = append(group.Commands, command)
	}
	return groups
}

// BuildHelpPage describes the mouse and every command, with the keys that are bound to it.
func (r *Registry) BuildHelpPage() dialog.Page {
	return r.buildHelpPage(func(*Command) []lineHelp { return nil })
}

// ShowHelp shows [Registry.BuildHelpPage], with the variants of each command.
func ShowHelp(c *Context) {
	c.UI.ShowPage(c.Registry.buildHelpPage(func(command *Command) []lineHelp { return listVariantLines(c, command) }))
}

func (r *Registry) buildHelpPage(listVariants func(*Command) []lineHelp) dialog.Page {
	sections := []dialog.Section{{Heading: "Mouse", Definitions: []dialog.Definition{
		{Term: "left", Description: "Use the tool. With Select, drag a selection to move it"},
		{Term: "right", Description: "Pick a tile, or drag to copy a rectangle as a stamp"},
		{Term: "on a sheet", Description: "Choose a tile, or drag to make a stamp"},
		{Term: "middle, wheel", Description: "Scroll. With Ctrl the wheel zooms"},
	}}}
	for _, group := range r.ListGroups() {
		section := dialog.Section{Heading: group.Name}
		for _, command := range group.Commands {
			section.Definitions = append(section.Definitions, dialog.Definition{
				Term:        strings.Join(r.Keymap.ListKeys(command.Name), ", "),
				Description: command.Help + "  :" + command.Usage(),
			})
			for _, variant := range listVariants(command) {
				section.Definitions = append(section.Definitions, dialog.Definition{
					Term:        strings.Join(r.Keymap.ListKeys(variant.line), ", "),
					Description: variant.help + "  :" + variant.line,
				})
			}
		}
		sections = append(sections, section)
	}
	return dialog.Page{Title: "Keys and commands", Sections: sections}
}

// DescribeLine returns the help text and the key of the command that line runs, or "" if line is invalid.
func (r *Registry) DescribeLine(line string) string {
	command, _, err := r.ParseLine(line)
	if err != nil {
		return ""
	}
	return command.Help + "  " + r.Keymap.FindKey(command.Name)
}
