package builtin

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"tilery/editor/command"
	"tilery/editor/dialog"
	"tilery/editor/workspace"
)

func saveCurrent(c *command.Context, userPath string) error {
	if userPath != "" {
		return saveCurrentAs(c, userPath)
	}
	return saveBuffers(c, []*workspace.Buffer{c.Workspace.Current()}, doNothing)
}

func saveCurrentAs(c *command.Context, userPath string) error {
	buffer := c.Workspace.Current()
	return c.PromptIfEmpty(userPath, "Save as", "path", buffer.GetSiblingPath(buffer.Name()), func(userPath string) error {
		return saveBufferAs(c, buffer, userPath, doNothing)
	})
}

func saveAllBuffers(c *command.Context) error {
	return saveBuffers(c, filterDirtyBuffers(c.Workspace.Buffers()), doNothing)
}

// saveAndQuit also saves a clean current map, so that a new map gets its file.
func saveAndQuit(c *command.Context) error {
	buffers := filterDirtyBuffers(c.Workspace.Buffers())
	if current := c.Workspace.Current(); !current.IsDirty() {
		buffers = append(buffers, current)
	}
	return saveBuffers(c, buffers, func() error { return quitEditor(c) })
}

func filterDirtyBuffers(buffers []*workspace.Buffer) []*workspace.Buffer {
	return slices.DeleteFunc(slices.Clone(buffers), func(buffer *workspace.Buffer) bool { return !buffer.IsDirty() })
}

func formatBufferNames(buffers []*workspace.Buffer) string {
	const maxNameCount = 10
	var names []string
	for _, buffer := range buffers[:min(len(buffers), maxNameCount)] {
		names = append(names, buffer.Name())
	}
	if len(buffers) > maxNameCount {
		names = append(names, fmt.Sprintf("and %d more", len(buffers)-maxNameCount))
	}
	return strings.Join(names, ", ")
}

// saveBuffers saves buffers all together or not at all, and then calls onSaved. It first
// prompts for each conflict, and for the path of each map that has none.
func saveBuffers(c *command.Context, buffers []*workspace.Buffer, onSaved func() error) error {
	err := c.Workspace.SaveBuffers(buffers...)
	if conflict, ok := errors.AsType[*workspace.ConflictError](err); ok {
		promptForConflict(c, conflict, func() error { return saveBuffers(c, buffers, onSaved) })
		return nil
	}
	if noPath, ok := errors.AsType[*workspace.NoPathError](err); ok {
		buffer := noPath.Buffer
		others := slices.DeleteFunc(slices.Clone(buffers), func(other *workspace.Buffer) bool { return other == buffer })
		c.UI.ShowForm(dialog.NewPrompt("Save a copy of "+buffer.Name(), "path", buffer.Name(), func(userPath string) error {
			return saveBufferAs(c, buffer, userPath, func() error { return saveBuffers(c, others, onSaved) })
		}))
		return nil
	}
	switch {
	case err != nil:
		return err
	case len(buffers) == 1:
		c.SetStatusf("Saved %s%s", buffers[0].Name(), describeUnresolved(buffers...))
	case len(buffers) > 1:
		c.SetStatusf("Saved %d maps: %s%s", len(buffers), formatBufferNames(buffers), describeUnresolved(buffers...))
	}
	return onSaved()
}

// saveBufferAs saves buffer to userPath, after any confirmation that is needed, and then calls onSaved.
func saveBufferAs(c *command.Context, buffer *workspace.Buffer, userPath string, onSaved func() error) error {
	return confirmOverwrite(c, userPath, func(force bool) error {
		warnings, err := c.Workspace.SaveAs(buffer, userPath, force)
		if _, isConflict := errors.AsType[*workspace.ConflictError](err); isConflict { // userPath is the buffer's own file
			return saveBuffers(c, []*workspace.Buffer{buffer}, onSaved)
		}
		if err != nil {
			return err
		}
		c.SetStatusf("Saved %s%s", buffer.Name(), describeUnresolved(buffer))
		if len(warnings) > 0 {
			c.SetStatusf("Saved %s, but %s", buffer.Name(), warnings[0].Message)
		}
		return onSaved()
	})
}

// confirmOverwrite calls write without force. If that fails because the file at path exists,
// it asks whether to call write again with force.
func confirmOverwrite(c *command.Context, path string, write func(force bool) error) error {
	err := write(false)
	if !errors.Is(err, fs.ErrExist) {
		return err
	}
	if exists, ok := errors.AsType[*workspace.ExistsError](err); ok {
		path = exists.Path // which has the extension that the user may have omitted
	}
	c.UI.ShowMenu(dialog.NewQuestion("Replace "+filepath.Base(path)+"?", "There is a file of that name already.",
		dialog.Item{Label: "Keep it", Key: "n"},
		dialog.Item{Label: "Replace it", Key: "y", OnSelect: func() error { return write(true) }},
	))
	return nil
}

// promptForConflict asks whether to merge the two versions of a map, or which to keep. It calls
// onBufferKept if that is the editor's version, or if the merge leaves no conflict.
func promptForConflict(c *command.Context, conflict *workspace.ConflictError, onBufferKept func() error) {
	keepBuffer := func() error {
		backupName, err := conflict.KeepBuffer()
		if err != nil {
			return err
		}
		err = onBufferKept()
		c.SetStatusf("The other version is in %s", backupName)
		return err
	}
	loadFile := func() error {
		backupName, err := conflict.LoadFile()
		if err != nil {
			return err
		}
		c.SetStatusf("Reloaded. Your version is in %s", backupName)
		return nil
	}
	text := "It differs from the map here. If you choose one version, the other is kept next to it, in a .bak file."
	answers := []dialog.Item{
		{Label: "Keep mine", Key: "m", Detail: "the next save replaces the file", OnSelect: keepBuffer},
		{Label: "Load theirs", Key: "t", Detail: "undo restores mine", OnSelect: loadFile},
	}
	if merge, err := conflict.PlanMerge(); err != nil {
		text += "\nThey cannot be merged: " + err.Error()
	} else {
		answers = slices.Insert(answers, 0, newMergeItem(c, merge, onBufferKept))
	}
	c.UI.ShowMenu(dialog.NewQuestion(conflict.Error(), text, answers...))
}

// confirmClose prompts to save or discard the modified maps among buffers, and then calls onConfirm.
func confirmClose(c *command.Context, buffers []*workspace.Buffer, onConfirm func() error) error {
	dirtyBuffers := filterDirtyBuffers(buffers)
	if len(dirtyBuffers) == 0 {
		return onConfirm()
	}
	c.UI.ShowMenu(dialog.NewQuestion("Save your changes?", "Not saved: "+formatBufferNames(dirtyBuffers),
		dialog.Item{Label: "Save", Key: "s", OnSelect: func() error { return saveBuffers(c, dirtyBuffers, onConfirm) }},
		dialog.Item{Label: "Discard the changes", Key: "d", OnSelect: onConfirm},
		dialog.Item{Label: "Continue editing", Key: "c"},
	))
	return nil
}

func closeCurrent(c *command.Context) error {
	buffer := c.Workspace.Current()
	return confirmClose(c, []*workspace.Buffer{buffer}, func() error {
		if len(c.Workspace.Buffers()) == 1 {
			return quitEditor(c)
		}
		c.Workspace.ActivateBuffer(c.Workspace.GetAdjacentBuffer(-1))
		c.Workspace.CloseTab(buffer)
		c.Toolbox.CancelPending()
		return nil
	})
}

func confirmQuit(c *command.Context) error {
	return confirmClose(c, c.Workspace.Buffers(), func() error { return quitEditor(c) })
}

// quitEditor discards all unsaved edits.
func quitEditor(c *command.Context) error {
	c.Workspace.DiscardLogs()
	c.UI.Quit()
	return nil
}
