package command

import (
	"fmt"
	"slices"
	"strings"

	"tilery/internal/diag"
)

// Registry holds commands and their key bindings. The zero value is empty.
type Registry struct {
	Keymap Keymap

	commands []*Command
	byName   map[string]*Command // includes aliases
}

// Register adds command, and binds its default keys. It fails if the name, an alias or
// a key is taken, so a later command can replace neither an earlier one nor its keys.
func (r *Registry) Register(command Command) error {
	names := append([]string{command.Name}, command.Aliases...)
	for _, name := range names {
		if name == "" || name != strings.ToLower(name) || strings.Contains(name, " ") {
			return fmt.Errorf("%q is not a valid command name; use one word in lower case", name)
		}
		if r.byName[name] != nil {
			return fmt.Errorf("there is a command called %q already", name)
		}
	}
	var bindings []Binding
	for _, keys := range command.DefaultKeys {
		bindings = append(bindings, Binding{keys, command.Name})
	}
	if err := r.Keymap.AddDefaults(bindings...); err != nil {
		return err
	}
	if r.byName == nil {
		r.byName = map[string]*Command{}
	}
	for _, name := range names {
		r.byName[name] = &command
	}
	r.commands = slices.Insert(r.commands, r.findGroupEnd(command.Group), &command)
	return nil
}

// findGroupEnd returns the index after the last command of group or, for a new group, after all commands.
func (r *Registry) findGroupEnd(group string) int {
	for i, command := range slices.Backward(r.commands) {
		if command.Group == group {
			return i + 1
		}
	}
	return len(r.commands)
}

// Commands returns all commands, with those of one group adjacent. Do not modify them.
func (r *Registry) Commands() []*Command { return r.commands }

// FindCommand returns the command with that name or alias, in any letter case, or nil.
func (r *Registry) FindCommand(name string) *Command { return r.byName[strings.ToLower(name)] }

// ParseLine splits a command line, which may start with a colon, into a command and its argument.
func (r *Registry) ParseLine(line string) (command *Command, argument string, err error) {
	name, argument := SplitFirstWord(strings.TrimPrefix(strings.TrimSpace(line), ":"))
	command = r.FindCommand(name)
	if command == nil {
		_, err = diag.FindByName("command", name, r.commands, func(known *Command) string { return known.Name })
		return nil, "", err
	}
	if argument != "" && command.Arguments == "" {
		return nil, "", fmt.Errorf(":%s takes no argument", command.Name)
	}
	return command, argument, nil
}
