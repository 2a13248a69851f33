// Package builtin holds the editor's standard commands, with a file for each menu group.
// A command parses its argument, calls the state packages, and turns their results and typed
// errors into status messages and dialogs.
//
// It must not import package editor or a terminal library.
package builtin

import (
	"strconv"
	"strings"

	"tilery/editor/command"
	"tilery/tilemap"
)

// NewRegistry returns a registry with all standard commands. Some of them keep state, such as
// the last search, so each editor needs its own.
func NewRegistry() *command.Registry {
	registry := &command.Registry{}
	for _, group := range []struct {
		name     string
		commands []command.Command
	}{
		{"Files", listFileCommands()},
		{"Tools", listToolCommands()},
		{"Lua tools", listLuaToolCommands()},
		{"Selection", listSelectionCommands()},
		{"Tiles", listTileCommands()},
		{"Layers", listLayerCommands()},
		{"Cells", listCellCommands()},
		{"Map", listMapCommands()},
		{"Pack", listPackCommands()},
		{"Play", listPlayCommands()},
		{"Merge", listMergeCommands()},
		{"View", listViewCommands()},
		{"Cursor", listCursorCommands()},
	} {
		for _, definition := range group.commands {
			definition.Group = group.name
			if err := registry.Register(definition); err != nil {
				panic(err) // two entries of the tables share a name or a key
			}
		}
	}
	var layerBindings []command.Binding
	for number := 1; number <= 9; number++ {
		digit := strconv.Itoa(number)
		layerBindings = append(layerBindings, command.Binding{Keys: digit, Line: "layer " + digit})
	}
	layerBindings = append(layerBindings, command.Binding{Keys: "0", Line: "layer " + tilemap.Passability})
	if err := registry.Keymap.AddDefaults(layerBindings...); err != nil {
		panic(err) // an entry of the tables has a digit as its key
	}
	return registry
}

// option sets an optional field of a command.
type option func(*command.Command)

// defineCommand returns an entry of a command table. usage holds the names, separated by "|",
// and the arguments, as in "save|w [PATH]". keys are separated by ", ".
func defineCommand(usage, keys, help string, run command.Handler, options ...option) command.Command {
	nameList, arguments := command.SplitFirstWord(usage)
	names := strings.Split(nameList, "|")
	definition := command.Command{
		Name:        names[0],
		Aliases:     names[1:],
		Arguments:   arguments,
		Help:        help,
		DefaultKeys: strings.Split(keys, ", "),
		Run:         run,
	}
	for _, applyOption := range options {
		applyOption(&definition)
	}
	return definition
}

func withCompletions(listCompletions func(*command.Context) []string) option {
	return func(definition *command.Command) { definition.ListCompletions = listCompletions }
}

func keepLayerPinned(definition *command.Command) { definition.KeepsLayerPinned = true }

func continueStroke(definition *command.Command) { definition.ContinuesStroke = true }

// noArgs adapts a handler that takes no argument.
func noArgs(run func(*command.Context) error) command.Handler {
	return func(c *command.Context, _ string) error { return run(c) }
}

// noArgsNoError adapts a handler that takes no argument and cannot fail.
func noArgsNoError(run func(*command.Context)) command.Handler {
	return func(c *command.Context, _ string) error {
		run(c)
		return nil
	}
}

// toggleOption returns a handler that inverts the option at getOption, and reports it as label.
func toggleOption(label string, getOption func(*command.Context) *bool) command.Handler {
	return noArgsNoError(func(c *command.Context) {
		isOn := getOption(c)
		*isOn = !*isOn
		reportOption(c, label, *isOn)
	})
}

func reportOption(c *command.Context, label string, isOn bool) {
	state := "off"
	if isOn {
		state = "on"
	}
	c.SetStatusf("%s: %s", label, state)
}

// runIfNoError returns err or, if that is nil, the result of next.
func runIfNoError(err error, next func() error) error {
	if err != nil {
		return err
	}
	return next()
}

// doNothing is the continuation of an action that has no next step.
func doNothing() error { return nil }

// parseIntegers returns the integers at the start of text, and the remaining words.
// It accepts the separators of "3,4", "[3, 4]" and "3x4".
func parseIntegers(text string) (integers []int, rest string) {
	words := strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(" ,xX×[]", r) })
	for len(words) > 0 {
		integer, err := strconv.ParseInt(words[0], 10, 32)
		if err != nil {
			break
		}
		integers = append(integers, int(integer))
		words = words[1:]
	}
	return integers, strings.Join(words, " ")
}

// parsePositiveInteger reports whether text is exactly one integer greater than 0.
func parsePositiveInteger(text string) (integer int, ok bool) {
	integers, rest := parseIntegers(text)
	if len(integers) != 1 || rest != "" {
		return 0, false
	}
	return integers[0], integers[0] > 0
}
