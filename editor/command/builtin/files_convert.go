package builtin

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/kballard/go-shellquote"

	"tilery/editor/command"
	"tilery/editor/dialog"
	"tilery/editor/workspace"
	"tilery/internal/diag"
	"tilery/internal/userpath"
)

var errNoFormats = errors.New("this editor has no import or export formats")

func bindProgress(c *command.Context, label string) command.ConversionProgress {
	return func(doneCount, totalCount int) error { return c.UI.ReportProgress(label, doneCount, totalCount) }
}

func importOrBrowse(c *command.Context, argument string) error {
	source, flags, err := splitImportArgument(argument)
	if err != nil {
		return err
	}
	if source != "" {
		return importFile(c, source, flags)
	}
	browseFiles(c, "Import", c.Formats.ImportExtensions, func(source string) error { return importFile(c, source, flags) })
	return nil
}

// splitImportArgument splits argument at its first flag, so that a path with spaces needs no
// quotes. The flags are split into words as a POSIX shell does.
func splitImportArgument(argument string) (source string, flags []string, err error) {
	match := regexp.MustCompile(`(^|\s)(--[a-z]|-o\s)`).FindStringIndex(argument)
	if match == nil {
		return argument, nil, nil
	}
	flags, err = shellquote.Split(argument[match[0]:])
	if err != nil {
		return "", nil, fmt.Errorf("cannot read the flags: %w", err)
	}
	return strings.TrimSpace(argument[:match[0]]), flags, nil
}

// importFile converts source to a map or a pack next to it, and opens that. If the default
// name is taken, it prompts for another.
func importFile(c *command.Context, source string, flags []string) error {
	if c.Formats.Import == nil {
		return errNoFormats
	}
	importTo := func(destination string) error {
		level, warnings, err := c.Formats.Import(userpath.ExpandHome(source), userpath.ExpandHome(destination), flags, bindProgress(c, "import"))
		if err != nil {
			return err
		}
		if level == "" {
			return finishTilesetImport(c, source, warnings)
		}
		err = OpenLevel(c, level)
		if errors.Is(err, context.Canceled) {
			return fmt.Errorf("imported as %s, but opening it was canceled", level)
		}
		if err != nil {
			return err
		}
		reportConversion(c, "Imported "+filepath.Base(source)+" as "+c.Document().Name(), warnings)
		return nil
	}
	err := importTo("")
	if !errors.Is(err, fs.ErrExist) {
		return err
	}
	if c.Workspace.Current() == nil { // the editor cannot show a dialog without a map
		return fmt.Errorf("%s seems to have been imported already; edit the result, or choose another name with tilery import -o", source)
	}
	c.UI.ShowForm(dialog.NewPrompt("The import's default name is taken", "import as", replaceExtension(source, "-2.yaml"), importTo))
	return nil
}

// finishTilesetImport applies an import that wrote a tileset and no map, in case that is the current map's tileset.
func finishTilesetImport(c *command.Context, source string, warnings []string) error {
	if c.Workspace.Current() == nil {
		return fmt.Errorf("%s was imported as a tileset; open a map that uses it", source)
	}
	if err := c.Workspace.ReloadCurrentPack(); err != nil {
		return err
	}
	reportConversion(c, "Imported "+filepath.Base(source)+" as a tileset", warnings)
	return pollTileset(c, c.Workspace.Current())
}

func exportMap(c *command.Context, destination string) error {
	if c.Formats.Export == nil || c.Formats.ExportPage == nil {
		return errNoFormats
	}
	buffer := c.Workspace.Current()
	exportTo := func(destination string) error {
		destination = userpath.ExpandHome(destination)
		return confirmOverwrite(c, destination, func(force bool) error {
			if extension := strings.ToLower(filepath.Ext(destination)); extension == ".html" || extension == ".htm" {
				return startPageExport(c, buffer, destination, force)
			}
			warnings, err := c.Formats.Export(buffer.File, destination, force, bindProgress(c, "export"))
			if err == nil {
				reportConversion(c, "Exported "+destination, warnings)
			}
			return err
		})
	}
	if destination != "" {
		return exportTo(destination)
	}
	var items []dialog.Item
	for _, extension := range c.Formats.ExportExtensions {
		name := replaceExtension(buffer.Name(), extension)
		items = append(items, dialog.Item{Label: name, OnSelect: func() error {
			c.UI.ShowForm(dialog.NewPrompt("Export", "path", buffer.GetSiblingPath(name), exportTo))
			return nil
		}})
	}
	c.UI.ShowMenu(dialog.NewSearchMenu("Export as", items))
	return nil
}

// startPageExport exports the pack of buffer, with its unsaved maps, in the background.
func startPageExport(c *command.Context, buffer *workspace.Buffer, destination string, force bool) error {
	if _, err := os.Lstat(destination); err == nil && !force {
		return fs.ErrExist
	}
	snapshot, exportPage := c.Workspace.TakeSnapshot(buffer), c.Formats.ExportPage
	c.SetStatusf("Exporting %s… The first page can take a minute", destination)
	c.UI.RunInBackground(func() func() {
		warnings, err := exportPage(snapshot, destination, force)
		return func() {
			c.ReportError(err)
			if err == nil {
				reportConversion(c, "Exported "+destination, warnings)
			}
		}
	})
	return nil
}

func replaceExtension(path, suffix string) string {
	return strings.TrimSuffix(path, filepath.Ext(path)) + suffix
}

// reportConversion sets the status to message, and shows warnings on a page if there are any.
func reportConversion(c *command.Context, message string, warnings []string) {
	c.SetStatusf("%s", message)
	if len(warnings) > 0 {
		title := message + ", with " + diag.FormatCount(len(warnings), "warning")
		c.UI.ShowPage(dialog.Page{Title: title, Sections: []dialog.Section{{Paragraphs: warnings}}})
	}
}
