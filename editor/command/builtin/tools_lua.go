package builtin

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"strings"

	"tilery/editor/command"
	"tilery/editor/dialog"
	"tilery/editor/luatool"
	"tilery/script"
)

func listLuaToolCommands() []command.Command {
	completeNames := withCompletions(listLuaToolNames)
	return []command.Command{
		defineCommand("tool [NAME [K=V]...]", "T l", "Choose a tool that is written in Lua", chooseLuaTool, completeNames,
			func(definition *command.Command) { definition.ListVariants = listLuaToolVariants }),
		defineCommand("tool-params [NAME]", "T o", "Set the params of a Lua tool", showLuaToolForm, completeNames),
		defineCommand("tool-edit [NAME]", "T f", "Open or create the file of a Lua tool", editLuaTool, completeNames),
	}
}

func listLuaToolNames(c *command.Context) []string {
	var names []string
	for _, file := range luatool.ListFiles(c.LuaTools.UserDirectory(), c.Document().File.Pack) {
		names = append(names, file.Name)
	}
	return names
}

func listLuaToolVariants(c *command.Context) []command.Variant {
	var variants []command.Variant
	for _, entry := range c.LuaTools.ListEntries(c.Document().File.Pack) {
		variants = append(variants, command.Variant{Argument: entry.Name, Help: entry.Description})
	}
	return variants
}

// chooseLuaTool parses a tool and its params, as in "road width=2", and makes it the current
// tool. A tool without a gesture runs at once instead.
func chooseLuaTool(c *command.Context, argument string) error {
	name, assignments := command.SplitFirstWord(argument)
	if name == "" {
		c.UI.ShowMenu(dialog.NewSearchMenu("Lua tools", command.ListVariantItems(c, c.Registry.FindCommand("tool"))))
		return nil
	}
	c.Toolbox.CommitMarquee()
	tool, err := c.LuaTools.LoadTool(c.Document(), name)
	if err != nil {
		return err
	}
	overrides, err := tool.Spec().ParseParams(strings.Fields(assignments))
	if err != nil {
		return err
	}
	params := tool.Params()
	maps.Copy(params, overrides)
	tool.SetParams(params)
	tool.MakeActive()
	if tool.Spec().Gesture == script.NoGesture {
		return c.ReportToolResult(c.Toolbox.CommitPending())
	}
	return nil
}

// showLuaToolForm asks for the params of the tool called name or, if that is "", of the last one.
// It then activates the tool, which for a tool without a gesture shows a preview.
func showLuaToolForm(c *command.Context, name string) error {
	name = cmp.Or(name, findLastLuaToolName(c))
	if name == "" {
		return errors.New("no Lua tool is in use; choose one with :tool")
	}
	c.Toolbox.CommitMarquee()
	tool, err := c.LuaTools.LoadTool(c.Document(), name)
	if err != nil {
		return err
	}
	if len(tool.Spec().Params) == 0 {
		return fmt.Errorf("the tool %s has no params", name)
	}
	c.UI.ShowForm(dialog.Form{
		Title:  tool.Info().Name,
		Fields: tool.Spec().Params,
		Values: tool.Params(),
		OnSubmit: func(values dialog.Values) error {
			tool.SetParams(values)
			tool.MakeActive()
			return nil
		},
	})
	return nil
}

// findLastLuaToolName returns the name of the Lua tool that is in use, or else was chosen last, or "".
func findLastLuaToolName(c *command.Context) string {
	if tool := cmp.Or(c.LuaTools.FindActiveTool(), c.LuaTools.LastTool()); tool != nil {
		return tool.Name()
	}
	return ""
}

func editLuaTool(c *command.Context, argument string) error {
	return c.PromptIfEmpty(argument, "Edit or create a Lua tool", "name", findLastLuaToolName(c), func(name string) error {
		osPath, err := luatool.PrepareFile(c.LuaTools.UserDirectory(), c.Document().File.Pack, name)
		if err != nil {
			return err
		}
		if err := c.UI.EditFile(osPath, 0); err != nil {
			return err
		}
		if active := c.LuaTools.FindActiveTool(); active == nil || active.Name() != name {
			c.SetStatusf("Choose it with :tool %s", name)
			return nil
		}
		tool, err := c.LuaTools.LoadTool(c.Document(), name) // the file may be a new copy of the active tool
		if err == nil {
			tool.MakeActive()
		}
		return err
	})
}

// ReloadLuaTool loads the Lua tool that is in use again if its file has changed, and reports that.
func ReloadLuaTool(c *command.Context) {
	tool, err := c.LuaTools.ReloadActiveTool(c.Document())
	if tool != nil {
		c.SetStatusf("Reloaded the tool %s", tool.Name())
	}
	c.ReportError(err)
}

func addLuaToolHints(c *command.Context, addHint func(commandName, label string)) {
	if c.LuaTools == nil { // the pixel editor has none
		return
	}
	if tool := c.LuaTools.FindActiveTool(); tool != nil && len(tool.Spec().Params) > 0 {
		addHint("tool-params", "params")
	}
}
