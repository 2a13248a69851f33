// Package command defines what an editor command is, the [Registry] through which keys, mouse
// buttons, the command palette and the help find commands, and the [Context] that they run in.
//
// It defines no commands, and must not import package builtin or a terminal library.
package command

import "strings"

// Handler runs a command. argument is the text after the command's name, without surrounding spaces.
type Handler func(c *Context, argument string) error

// Command is an action that the user can run by name or by key.
type Command struct {
	Name    string
	Aliases []string
	// Arguments describes the argument for the help, as in "[PATH]". If it is "", an argument is an error.
	Arguments string
	// Group is the heading under which the menu and the help list the command.
	Group string
	Help  string
	// DefaultKeys holds key names. Two names separated by a space are pressed in sequence.
	DefaultKeys []string
	Run         Handler
	// ListCompletions, if not nil, returns the arguments that the command palette suggests.
	ListCompletions func(c *Context) []string
	// ListVariants, if not nil, returns the arguments that the command palette, the menu and the
	// help list as if each were a command.
	ListVariants func(c *Context) []Variant
	// ContinuesStroke is true for a cursor movement, which does not end the stroke in progress.
	ContinuesStroke bool
	// KeepsLayerPinned is true for a command that may come between choosing a layer and
	// choosing a tile for it. Every other command unpins the layer.
	KeepsLayerPinned bool
}

// Variant is an argument of a command that has its own help text, such as the name of a Lua tool.
type Variant struct{ Argument, Help string }

// listVariantLines returns the command line of each variant of command.
func listVariantLines(c *Context, command *Command) (lines []lineHelp) {
	if command.ListVariants == nil {
		return nil
	}
	for _, variant := range command.ListVariants(c) {
		lines = append(lines, lineHelp{command.Name + " " + variant.Argument, variant.Help})
	}
	return lines
}

// lineHelp is a command line and its help text.
type lineHelp struct{ line, help string }

// Usage returns the command's name and the description of its argument.
func (c *Command) Usage() string { return strings.TrimSpace(c.Name + " " + c.Arguments) }

// SplitFirstWord returns the first word of line and the rest, both without surrounding spaces.
func SplitFirstWord(line string) (word, rest string) {
	word, rest, _ = strings.Cut(strings.TrimSpace(line), " ")
	return word, strings.TrimSpace(rest)
}
