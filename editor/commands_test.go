package editor_test

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"tilery/editor/command"
	"tilery/editor/command/builtin"
	"tilery/internal/must"
)

var updateDocs = flag.Bool("update", false, "rewrite the generated list of commands")

func TestEveryCommandHasPlainKeyWithoutConflict(t *testing.T) {
	registry := builtin.NewRegistry() // panics if two default keys conflict
	for _, definition := range registry.Commands() {
		hasPlainKey := slices.ContainsFunc(definition.DefaultKeys, func(keys string) bool { return keys != "" && !strings.Contains(keys, "ctrl+") })
		if !hasPlainKey {
			t.Errorf("%s has no key without Ctrl", definition.Name)
		}
	}
}

func TestPaletteFindsCommandsAndRunsLines(t *testing.T) {
	s := startSession(t, "a.yaml", roomMap)
	s.runCommands("commands")
	for typed, first := range map[string]string{"w": "save", "q": "quit", "q!": "discard", "rsz": "resize", "Resize 3 4": "resize 3 4", "minimap of": "minimap", "clockwise": "rotate"} {
		assertEqual(t, "the first for "+typed, s.menu.Search(typed)[0].Label, first)
	}
	assertEqual(t, "the key shown", s.menu.Search("fill")[0].Key, "f")
	assertEqual(t, "the completion", s.menu.Search("tile gras")[1].Completion, "tile grass")
	s.assertRejected("resiz 3 4", `did you mean "resize"`)
}

func TestKeymapFileRebindsKeys(t *testing.T) {
	s := startSession(t, "a.yaml", roomMap)
	s.writeFile(".keys.yaml", "\ufeffkeys:\r\n  Ctrl+G: :tile grass \r\n  f: ''\r\n  g f: fill\r\n  2: oval\r\n  Shift+J: line\r\n")
	s.RunAction(s.LoadKeymap)
	s.assertNoError("loading the keys")
	s.HandleKey("ctrl+g")
	assertEqual(t, "the tile", s.Toolbox.Palette.CurrentTile().Name, "grass")
	s.HandleKey("2")
	s.HandleKey("f")
	assertEqual(t, "the tool", s.Toolbox.Tool().Info().Name, "Oval")
	s.HandleKey("g")
	s.selectMenuItem("fill")
	assertEqual(t, "the tool", s.Toolbox.Tool().Info().Name, "Fill")
	assertEqual(t, "the key shown", s.Registry.Keymap.FindKey("fill"), "g f")
	assertEqual(t, "the shifted key", s.Registry.Keymap.FindKey("line"), "J")

	for text, expectedError := range map[string]string{"keys: {g: fil}": `:1:8: unknown command "fil"`, "keys: {alt+g: fill}": "is not a key", "key: {}": `did you mean "keys"`} {
		s.writeFile(".keys.yaml", text)
		s.RunAction(s.LoadKeymap)
		s.assertStatus(expectedError)
	}
}

func TestRegisteredCommandWorksLikeBuiltIn(t *testing.T) {
	s := startSession(t, "a.yaml", roomMap)
	greet := command.Command{Name: "greet", Group: "Tools", Help: "Say hello", DefaultKeys: []string{"f9"}, Run: func(c *command.Context, _ string) error {
		c.SetStatusf("Hello")
		return nil
	}}
	must.Do(t, s.Registry.Register(greet))
	s.HandleKey("f9")
	s.assertStatus("Hello")
	assertEqual(t, "the key of the new command", s.Registry.Keymap.FindKey("greet"), "f9")
	s.runCommands("commands")
	assertEqual(t, "the first match in the palette", s.menu.Search("hello")[0].Label, "greet")
	toolCommands := s.Registry.ListGroups()[1].Commands
	assertEqual(t, "the last command of its group", toolCommands[len(toolCommands)-1].Name, "greet")

	for _, name := range []string{"greet", "save", "wq", "Upper", "two words", ""} {
		greet.Name, greet.DefaultKeys = name, nil
		if s.Registry.Register(greet) == nil {
			t.Errorf("the name %q was accepted", name)
		}
	}
}

func TestConflictingDefaultKeyIsRejected(t *testing.T) {
	for keys, expectedError := range map[string]string{"b": `"b" of :brush`, "b x": `"b" of :brush`, "O": "of :save", "1": "of :layer 1", "f9": `"f9" of :greet`} {
		registry := builtin.NewRegistry()
		err := registry.Register(command.Command{Name: "greet", DefaultKeys: []string{"f9", keys}})
		if err == nil || !strings.Contains(err.Error(), expectedError) {
			t.Errorf("the error for %q is %v, expected %q", keys, err, expectedError)
		}
		assertEqual(t, "the rejected command", registry.FindCommand("greet"), nil)
		assertEqual(t, "its free key", registry.Keymap.FindKey("greet"), "")
	}
}

const commandReferenceIntroduction = "# Editor commands\n\n" +
	"<!-- Generated from package editor by: go test ./editor -update -->\n\n" +
	"Type a command after `:`, or press its key. Two keys separated by a space are pressed in sequence.\n" +
	"A command prompts for a required argument that is missing. The [editor guide](editor.md) shows the commands in use.\n\n" +
	"`:import` accepts the flags of [`tilery import`](import-export.md) after the path, quoted as in a shell:\n" +
	"`:import my level.txt --encoding latin1 --legend '$=crate'`.\n"

func formatCommandReference() string {
	formatCodeList := func(prefix string, words []string) string {
		return strings.ReplaceAll("`"+prefix+strings.Join(words, "`, `"+prefix)+"`", "|", `\|`)
	}
	var page strings.Builder
	page.WriteString(commandReferenceIntroduction)
	for _, group := range builtin.NewRegistry().ListGroups() {
		fmt.Fprintf(&page, "\n## %s\n\n| Keys | Command | What it does |\n|---|---|---|\n", group.Name)
		for _, definition := range group.Commands {
			names := append([]string{definition.Usage()}, definition.Aliases...)
			fmt.Fprintf(&page, "| %s | %s | %s |\n", formatCodeList("", definition.DefaultKeys), formatCodeList(":", names), definition.Help)
		}
	}
	return page.String()
}

func TestCommandReferenceIsUpToDate(t *testing.T) {
	const pagePath = "../docs/editor-commands.md"
	expected := formatCommandReference()
	if *updateDocs {
		must.Do(t, os.WriteFile(pagePath, []byte(expected), 0o644))
	}
	actual := string(must.Get(os.ReadFile(pagePath))(t))
	if strings.ReplaceAll(actual, "\r", "") != expected {
		t.Errorf("%s is stale: run go test ./editor -update", pagePath)
	}
}
