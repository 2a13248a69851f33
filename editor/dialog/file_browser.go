package dialog

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"tilery/game/replay"
	"tilery/internal/userpath"
)

// FileBrowser selects a file through a sequence of menus, one for each directory.
type FileBrowser struct {
	Title string
	// Extensions lists the extensions of the files to show, in lower case, as in ".yaml".
	Extensions []string
	ShowMenu   func(Menu)
	// OnSelect receives the selected path. A path that the user typed need not exist.
	OnSelect func(path string) error
}

// ShowDirectory shows the matching files and the subdirectories of directory.
func (b FileBrowser) ShowDirectory(directory string) {
	items := b.listItems(directory)
	absolutePath, _ := filepath.Abs(directory) // it is only used for the title
	b.ShowMenu(Menu{
		Title:  b.Title + " · " + filepath.Base(absolutePath),
		Search: func(query string) []Item { return b.searchItems(directory, items, query) },
	})
}

func (b FileBrowser) listItems(directory string) []Item {
	var files, directories []Item
	entries, _ := os.ReadDir(directory) // an unreadable directory is shown as empty
	for _, entry := range entries {
		name := entry.Name()
		path := filepath.Join(directory, name)
		info, err := os.Stat(path)
		switch {
		case err != nil || strings.HasPrefix(name, ".") || replay.IsReplayFile(name):
		case info.IsDir():
			directories = append(directories, b.newDirectoryItem(name, path))
		case slices.Contains(b.Extensions, strings.ToLower(filepath.Ext(name))):
			files = append(files, Item{Label: name, Completion: name, OnSelect: func() error { return b.OnSelect(path) }})
		}
	}
	parent := b.newDirectoryItem("..", filepath.Join(directory, ".."))
	return append(slices.Concat(files, directories), parent)
}

// searchItems returns the items that match query, and an item for query itself as a path.
// That item comes first if query has an extension or a separator.
func (b FileBrowser) searchItems(directory string, items []Item, query string) []Item {
	matches := FilterItems(items, query)
	path := userpath.ExpandHome(strings.TrimSpace(query))
	if path == "" || len(matches) > 0 && matches[0].Label == path {
		return matches
	}
	if !filepath.IsAbs(path) {
		path = filepath.Join(directory, path)
	}
	literalItem := Item{Label: query, Detail: "as typed", OnSelect: func() error { return b.OnSelect(path) }}
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		literalItem = b.newDirectoryItem(strings.TrimRight(query, `/\`), path)
	}
	if filepath.Ext(path) != "" || strings.ContainsAny(query, `/\`) {
		return slices.Insert(matches, 0, literalItem)
	}
	return append(matches, literalItem)
}

func (b FileBrowser) newDirectoryItem(label, path string) Item {
	return Item{Label: label + string(filepath.Separator), OnSelect: func() error {
		b.ShowDirectory(path)
		return nil
	}}
}
