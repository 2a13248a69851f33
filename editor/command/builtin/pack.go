package builtin

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"tilery/editor/command"
	"tilery/editor/dialog"
	"tilery/editor/refactor"
	"tilery/editor/workspace"
)

func listPackCommands() []command.Command {
	return []command.Command{
		defineCommand("levels", "B b", "List the pack's maps", noArgs(showLevelMenu)),
		defineCommand("tab-next", "tab", "Go to the next open map", cycleTab(1)),
		defineCommand("tab-previous", "shift+tab", "Go to the previous open map", cycleTab(-1)),
		defineCommand("level-add [NAME]", "B a", "Add a level", addLevel),
		defineCommand("level-rename [NAME]", "B r", "Rename this map's file, and update links", renameLevel),
		defineCommand("level-earlier", "B e", "Move this level earlier", moveLevel(-1)),
		defineCommand("level-later", "B l", "Move this level later", moveLevel(1)),
		defineCommand("level-list", "B t", "List this map as a level, or unlist it", noArgs(toggleLevel)),
	}
}

func cycleTab(offset int) command.Handler {
	return noArgsNoError(func(c *command.Context) { c.Workspace.ActivateBuffer(c.Workspace.GetAdjacentBuffer(offset)) })
}

// showLevelMenu lists the pack's levels in order, then its other maps, then the commands that change the list.
func showLevelMenu(c *command.Context) error {
	file := c.Document().File
	pack, err := workspace.ReloadPack(file.Pack, file.Path)
	if err != nil {
		return err
	}
	mapNames, err := c.Workspace.ListPackMaps()
	if err != nil {
		return err
	}
	var levelNames []string
	if !pack.Standalone {
		levelNames = pack.Levels
	}
	sortedLevelNames := slices.Sorted(slices.Values(levelNames))
	otherNames := slices.DeleteFunc(mapNames, func(name string) bool {
		_, isLevel := slices.BinarySearch(sortedLevelNames, name)
		return isLevel
	})
	names := slices.Concat(levelNames, otherNames)
	var items []dialog.Item
	for i, name := range names {
		item := dialog.Item{Label: name, OnSelect: func() error { return showPackMap(c, file.Pack, name) }}
		if i < len(levelNames) {
			item.Detail = fmt.Sprint("level ", i+1)
		}
		items = append(items, item)
	}
	menu := dialog.NewSearchMenu("Maps of "+cmp.Or(pack.Name, filepath.Base(pack.Dir)), append(items, listLevelActionItems(c)...))
	menu.SelectedIndex = max(slices.Index(names, file.Path), 0)
	c.UI.ShowMenu(menu)
	return nil
}

func listLevelActionItems(c *command.Context) []dialog.Item {
	newItem := func(commandName string, onDone func() error) dialog.Item {
		return dialog.Item{Label: "· " + c.Registry.FindCommand(commandName).Help, OnSelect: func() error {
			return runIfNoError(c.RunLine(commandName), onDone)
		}}
	}
	reopenMenu := func() error { return showLevelMenu(c) }
	return []dialog.Item{
		newItem("level-add", doNothing),
		newItem("level-rename", doNothing),
		newItem("level-earlier", reopenMenu),
		newItem("level-later", reopenMenu),
		newItem("level-list", reopenMenu),
	}
}

func addLevel(c *command.Context, name string) error {
	if err := refactor.CheckCanAddLevel(c.Workspace.Current()); err != nil {
		return err
	}
	return c.PromptIfEmpty(name, "New level", "name", "", func(name string) error {
		if err := refactor.AddLevel(c.Workspace, name); err != nil {
			return err
		}
		added := c.Workspace.Current()
		c.SetStatusf("Added %s as a level. If only links should lead here, :level-list unlists it", added.Name())
		offerRecovery(c, c.Workspace.FindRecoverable(added))
		return nil
	})
}

func renameLevel(c *command.Context, name string) error {
	buffer := c.Workspace.Current()
	if err := refactor.CheckCanRenameMap(buffer); err != nil {
		return err
	}
	return c.PromptIfEmpty(name, "Rename the map's file", "name", buffer.Name(), func(name string) error {
		result, err := refactor.RenameMap(c.Workspace, name)
		if err != nil || !result.IsRenamed {
			return err
		}
		message := "Renamed to " + buffer.Name() + ", and updated its links and replays" + formatStaleReferences(result.StaleReferences)
		c.SetStatusf("%s", message)
		if result.ReplayWarning != "" { // not returned, because an error would keep the prompt open
			c.ReportError(errors.New(appendSentence(message, result.ReplayWarning)))
		}
		return nil
	})
}

func moveLevel(offset int) command.Handler {
	return noArgs(func(c *command.Context) error {
		position, err := refactor.MoveLevel(c.Workspace, offset)
		if err == nil {
			c.SetStatusf("%s is now level %d of %d", c.Document().Name(), position.Number, position.LevelCount)
		}
		return err
	})
}

func toggleLevel(c *command.Context) error {
	position, err := refactor.ToggleLevel(c.Workspace)
	switch name := c.Document().File.Path; {
	case err != nil:
		return err
	case position.Number == 0:
		c.SetStatusf("%s is no longer a level; links may still lead to it", name)
	default:
		c.SetStatusf("%s is now level %d", name, position.Number)
	}
	return nil
}
