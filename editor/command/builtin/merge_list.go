package builtin

import (
	"errors"
	"fmt"

	"tilery/editor/command"
	"tilery/editor/dialog"
	"tilery/editor/document"
	"tilery/editor/workspace"
	"tilery/internal/diag"
	"tilery/tilemap"
	"tilery/tilemap/mapfile"
)

// showConflicts lists the conflicts of the current map, of its tileset files and of pack.yaml,
// and then the other maps of the pack that have conflicts.
func showConflicts(c *command.Context) error {
	items := listConflictItems(c)
	if len(items) == 0 {
		return errors.New("there are no merge conflicts")
	}
	c.UI.ShowMenu(dialog.NewSearchMenu("Merge conflicts", items))
	return nil
}

func listConflictItems(c *command.Context) (items []dialog.Item) {
	buffer := c.Workspace.Current()
	addItem := func(label string, onSelect func() error) {
		items = append(items, dialog.Item{Label: label, OnSelect: onSelect})
	}
	for index, conflict := range buffer.Map().Conflicts() {
		label := mapfile.DescribeConflict(conflict)
		if conflict.Kind == tilemap.CellConflict {
			label = document.FormatPoint(conflict.Position) + "  " + label
		}
		addItem(label, func() error {
			if conflict.Kind == tilemap.CellConflict && buffer.Map().Contains(conflict.Position) {
				buffer.SetSelection(nil) // so that taking a side applies to this cell
				goToLayerCell(c, conflict.LayerName, conflict.Position)
			} else {
				promptForMapSide(c, index)
			}
			return nil
		})
	}
	for _, file := range buffer.ListSharedConflicts() {
		for index, conflict := range file.Conflicts {
			addItem(file.Path+"  "+mapfile.DescribeConflict(conflict), func() error {
				promptForSharedSide(c, file, index)
				return nil
			})
		}
	}
	for _, file := range c.Workspace.ListOtherMapConflicts() {
		addItem(file.Path+"  "+diag.FormatCount(len(file.Conflicts), "conflict"), func() error {
			return runIfNoError(showPackMap(c, buffer.File.Pack, file.Path), func() error { return showConflicts(c) })
		})
	}
	return items
}

// promptForMapSide asks how to resolve the conflict with that index in the current map.
func promptForMapSide(c *command.Context, index int) {
	conflict := c.Document().Map().Conflicts()[index]
	filter := func(otherIndex int, _ tilemap.Conflict) bool { return otherIndex == index }
	answers := listSideAnswers(conflict, func(side tilemap.Side) error { return newSideResolution(side).applyTo(c, filter) })
	answers = append(answers, dialog.Item{Label: "Mark as resolved", Key: "r", Detail: "keep the map as it is", OnSelect: func() error {
		return newUnchangedResolution().applyTo(c, filter)
	}})
	c.UI.ShowMenu(dialog.NewQuestion("Conflict in "+c.Document().Name(), describeBothSides(conflict), answers...))
}

// promptForSharedSide asks how to resolve the conflict with that index in file, a tileset or pack.yaml.
func promptForSharedSide(c *command.Context, file workspace.FileConflicts, index int) {
	takeSide := func(side tilemap.Side, isSelected func(index int) bool) error {
		if err := c.Workspace.ResolveSharedConflicts(file, side, isSelected); err != nil {
			return err
		}
		c.SetStatusf("Took %s, and saved %s", side, file.Path)
		return nil
	}
	conflict := file.Conflicts[index]
	answers := listSideAnswers(conflict, func(side tilemap.Side) error {
		return takeSide(side, func(otherIndex int) bool { return otherIndex == index })
	})
	if len(file.Conflicts) > 1 {
		for side, key := range []string{tilemap.Ours: "O", tilemap.Theirs: "T"} {
			answers = append(answers, dialog.Item{
				Label:    fmt.Sprintf("Take all %s", tilemap.Side(side)),
				Key:      key,
				Detail:   fmt.Sprintf("in the %d conflicts of this file", len(file.Conflicts)),
				OnSelect: func() error { return takeSide(tilemap.Side(side), func(int) bool { return true }) },
			})
		}
	}
	text := describeBothSides(conflict) + "\nThe file is saved at once; undo restores it."
	c.UI.ShowMenu(dialog.NewQuestion("Conflict in "+file.Path, text, answers...))
}

func listSideAnswers(conflict tilemap.Conflict, takeSide func(tilemap.Side) error) (answers []dialog.Item) {
	for _, side := range []tilemap.Side{tilemap.Ours, tilemap.Theirs} {
		answer := dialog.Item{Label: "Take " + side.String(), Key: side.String()[:1], OnSelect: func() error { return takeSide(side) }}
		switch conflict.Kind {
		case tilemap.KeyConflict:
			answer.Detail = dialog.TruncateToLine(mapfile.SummarizeValue(conflict.Sides[side].Value))
		case tilemap.GridConflict:
			answer.Detail = "the size and all layers"
		}
		answers = append(answers, answer)
	}
	return answers
}

func describeBothSides(conflict tilemap.Conflict) string {
	return mapfile.DescribeConflict(conflict) + "."
}

// reportSharedConflicts sets the status if a tileset file or the pack.yaml of the current map has conflicts.
func reportSharedConflicts(c *command.Context) {
	if files := c.Workspace.Current().ListSharedConflicts(); len(files) > 0 {
		c.SetStatusf("%s has %s; %s opens the list", files[0].Path, diag.FormatCount(len(files[0].Conflicts), "merge conflict"), formatKey(c, "conflicts"))
	}
}
