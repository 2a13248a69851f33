package builtin

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"tilery/editor/command"
	"tilery/editor/dialog"
	"tilery/editor/workspace"
	"tilery/tilemap/mapfile"
)

// OpenLevel shows a map file, the first map of a pack, a built-in level, or another program's
// file, which it imports. A missing or empty file is a new map. It offers to recover unsaved
// work on the map and, if no other map of its pack is open, on the rest of the pack.
func OpenLevel(c *command.Context, level string) error {
	if slices.Contains(c.Formats.ImportExtensions, strings.ToLower(filepath.Ext(level))) {
		return importFile(c, level, nil)
	}
	buffer, err := c.Workspace.LoadLevel(level)
	if err != nil {
		return err
	}
	if buffer.IsNew() && !buffer.HasTab() {
		c.SetStatusf("%s is a new map", buffer.Name())
	}
	pack := buffer.File.Pack
	isPackOpen := slices.ContainsFunc(c.Workspace.Buffers(), func(open *workspace.Buffer) bool { return open.IsInPack(pack) })
	if !isPackOpen {
		offerDraftRecovery(c, pack) // the menus for maps cover these, because a sprite may need its map's edits
	}
	showBuffer(c, buffer)
	if !isPackOpen {
		// Each menu covers the previous one, so the first map is asked about first.
		for _, recoverable := range slices.Backward(c.Workspace.FindRecoverableInPack(pack)) {
			offerRecovery(c, recoverable)
		}
	}
	return nil
}

// showBuffer makes buffer current. For a new tab, it reports the first load warning or
// the conflicts of its tileset and pack, and offers recovery.
func showBuffer(c *command.Context, buffer *workspace.Buffer) {
	isNewTab := !buffer.HasTab()
	c.Workspace.ActivateBuffer(buffer)
	if !isNewTab {
		return
	}
	if warnings := buffer.File.Warnings; len(warnings) > 0 {
		c.SetStatusf("%v", warnings[0])
	}
	reportSharedConflicts(c)
	offerRecovery(c, c.Workspace.FindRecoverable(buffer))
}

// showPackMap makes the map name of pack current, and opens it if necessary.
func showPackMap(c *command.Context, pack *mapfile.Pack, name string) error {
	buffer, err := c.Workspace.LoadFromPack(pack, name)
	if err != nil {
		return err
	}
	showBuffer(c, buffer)
	return nil
}

func openOrBrowse(c *command.Context, level string) error {
	open := func(level string) error { return OpenLevel(c, c.Workspace.Current().ResolveLevel(level)) }
	if level != "" {
		return open(level)
	}
	browseFiles(c, "Open", c.Formats.ListOpenableExtensions(), open)
	return nil
}

// browseFiles shows a file browser that starts in the current map's directory.
func browseFiles(c *command.Context, title string, extensions []string, onSelect func(path string) error) {
	browser := dialog.FileBrowser{Title: title, Extensions: extensions, ShowMenu: c.UI.ShowMenu, OnSelect: onSelect}
	browser.ShowDirectory(c.Workspace.Current().GetSiblingPath(""))
}

// createMap opens a new map at userPath, or the map that exists there.
func createMap(c *command.Context, userPath string) error {
	current := c.Workspace.Current()
	return c.PromptIfEmpty(userPath, "New map", "path", current.GetSiblingPath("untitled.yaml"), func(userPath string) error {
		osPath, err := workspace.ParseMapPath(current.ResolveUserPath(userPath))
		if err != nil {
			return err
		}
		if _, err := os.Stat(osPath); err == nil {
			c.SetStatusf("%s exists already, so this is not a new map", filepath.Base(osPath))
		}
		return OpenLevel(c, osPath)
	})
}

// offerRecovery asks about the newest orphan of recoverable, if there is one.
func offerRecovery(c *command.Context, recoverable workspace.Recoverable) {
	if len(recoverable.Orphans) == 0 {
		return
	}
	buffer, orphan := recoverable.Buffer, recoverable.Orphans[0]
	text := fmt.Sprintf("An editor stopped with changes to %s unsaved, made %s.", buffer.Name(), orphan.LastEditTime.Format("on 2 Jan at 15:04"))
	if buffer.HasChangedSince(orphan) {
		text += " The file has changed since; after recovering, you can merge the two."
	}
	recoverWork := func() error {
		err := c.Workspace.RecoverEdits(buffer, orphan)
		if conflict, ok := errors.AsType[*workspace.ConflictError](err); ok {
			promptForConflict(c, conflict, doNothing)
		} else if err != nil {
			return err
		}
		c.SetStatusf("Recovered. Save to keep it, or undo to see the file")
		return nil
	}
	discardWork := func() error {
		orphan.RemoveLog()
		offerRecovery(c, workspace.Recoverable{Buffer: buffer, Orphans: recoverable.Orphans[1:]})
		return nil
	}
	c.UI.ShowMenu(dialog.NewQuestion("Recover unsaved work?", text,
		dialog.Item{Label: "Recover", Key: "r", Detail: "the file stays as it is until you save", OnSelect: recoverWork},
		dialog.Item{Label: "Later", Key: "l", Detail: "ask again next time"},
		// Discarding cannot be undone, so it has no key that typing ahead could trigger.
		dialog.Item{Label: "Discard", Detail: "delete the unsaved work", OnSelect: discardWork},
	))
}
