package builtin

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"tilery/editor/command"
	"tilery/editor/dialog"
	"tilery/editor/document"
	"tilery/editor/refactor"
	"tilery/editor/tools"
	"tilery/editor/workspace"
	"tilery/internal/diag"
	"tilery/tilemap"
)

// tileSearch is the state that :find, :next and :count share.
type tileSearch struct {
	// query is the tile name or tag that was last searched for, or "".
	query string
}

func (s *tileSearch) findTile(c *command.Context, query string) error {
	return promptForTileQuery(c, "Find", query, func(query string) error {
		s.query = query
		return s.goToNextMatch(c)
	})
}

func (s *tileSearch) repeatLastAction(c *command.Context) error {
	if preview, ok := c.Toolbox.Pending().(*tools.GeneratorPreview); ok {
		settings := preview.Settings
		settings.Seed++
		return tools.BeginGenerator(c.Toolbox, settings)
	}
	if preview, ok := c.Toolbox.Pending().(*evolvePreview); ok {
		preview.showPreviousCandidate()
		return nil
	}
	if s.query == "" {
		return errors.New("there is no search to repeat; use :find")
	}
	return s.goToNextMatch(c)
}

// goToNextMatch moves the cursor to the next match in row order, within any selection. It wraps around.
func (s *tileSearch) goToNextMatch(c *command.Context) error {
	doc := c.Document()
	matches := doc.SelectionOrAll().And(doc.Map().MatchMask(document.MatchTiles(doc.Map().Tileset(), s.query)))
	matchCount := matches.Len()
	if matchCount == 0 {
		return fmt.Errorf("there is no %s in the %s", s.query, getScopeName(doc))
	}
	position, number := findNextPoint(matches, doc.Cursor)
	c.Toolbox.SetCursor(position)
	c.SetStatusf("%s: %d of %d in the %s", s.query, number, matchCount, getScopeName(doc))
	return nil
}

// findNextPoint returns the first cell of region that follows start in row order or, if there
// is none, its first cell. number is that cell's rank in region, from 1.
func findNextPoint(region *tilemap.Region, start tilemap.Point) (next tilemap.Point, number int) {
	for position := range region.Points() {
		number++
		if tilemap.CompareRowOrder(position, start) > 0 {
			return position, number
		}
		if number == 1 {
			next = position
		}
	}
	return next, 1
}

func (s *tileSearch) countTile(c *command.Context, query string) error {
	return promptForTileQuery(c, "Count", query, func(query string) error { return s.showCounts(c, query) })
}

// showCounts lists the number of matches of query in the selection and in each map of the pack.
func (s *tileSearch) showCounts(c *command.Context, query string) error {
	current := c.Workspace.Current()
	var items []dialog.Item
	addItem := func(label string, cellCount int, buffer *workspace.Buffer) {
		pack, name := buffer.File.Pack, buffer.File.Path // so that the menu does not retain the map
		items = append(items, dialog.Item{Label: label, Detail: strconv.Itoa(cellCount), OnSelect: func() error {
			s.query = query
			return runIfNoError(showPackMap(c, pack, name), func() error { return s.goToNextMatch(c) })
		}})
	}
	if selection := current.Selection(); selection != nil {
		cellCount := 0
		for _, layer := range current.Map().Layers() {
			cellCount += selection.And(layer.MatchMask(document.MatchTiles(layer.Tileset(), query))).Len()
		}
		addItem("the selection", cellCount, current)
	}
	totalCount := 0
	unreadableMaps, err := c.Workspace.VisitPackMaps(func(buffer *workspace.Buffer) error {
		cellCount := buffer.Map().CountTiles(document.MatchTiles(buffer.Map().Tileset(), query))
		totalCount += cellCount
		if cellCount > 0 || buffer == current {
			addItem(buffer.File.Path, cellCount, buffer)
		}
		return nil
	})
	if err != nil {
		return err
	}
	text := fmt.Sprintf("%d in the whole pack%s", totalCount, formatUnreadableMaps(unreadableMaps))
	c.UI.ShowMenu(dialog.Menu{Title: "Count of " + query, Text: text, Items: items})
	return nil
}

// promptForTileQuery calls submit with query, which must be a tile name or a tag of the current
// map. If query is "", it shows a menu of the tiles, those that are painted first.
func promptForTileQuery(c *command.Context, title, query string, submit func(query string) error) error {
	m := c.Document().Map()
	if query != "" {
		_, err := m.Tileset().FindMatch(query)
		return runIfNoError(err, func() error { return submit(query) })
	}
	var paintedItems, otherItems []dialog.Item
	for id, tile := range m.Tileset().AllInStableOrder() {
		item := newTileItem(tile, func() error { return submit(tile.Name) })
		if cellCount := m.CountTiles(tilemap.NewMatch(id)); cellCount > 0 {
			item.Detail = diag.FormatCount(cellCount, "cell")
			paintedItems = append(paintedItems, item)
		} else if !tile.IsImplicit {
			otherItems = append(otherItems, item)
		}
	}
	c.UI.ShowMenu(dialog.NewSearchMenu(title, append(paintedItems, otherItems...)))
	return nil
}

// packScopeName is the word that makes :replace cover the whole pack.
const packScopeName = "pack"

func replaceTile(c *command.Context, argument string) error {
	switch words := strings.Fields(argument); {
	case len(words) < 2:
		showReplaceForm(c, argument)
		return nil
	case len(words) == 2:
		return runReplacement(c, words[0], words[1], refactor.SelectionScope)
	case len(words) == 3 && words[2] == packScopeName:
		return runReplacement(c, words[0], words[1], refactor.PackScope)
	}
	return errors.New("after the two tiles only the word pack may follow")
}

// showReplaceForm proposes to replace query or, if that is "", the tile at the cursor with the current tile.
func showReplaceForm(c *command.Context, query string) {
	const queryField, replacementField, scopeField = "replace", "with", "in the"
	doc := c.Document()
	if cell, err := doc.CellAtCursor(); err == nil && query == "" {
		query = cell.Tile().Name
	}
	values := dialog.Values{queryField: query, scopeField: getScopeName(doc)}
	if tile := c.Toolbox.Palette.CurrentTile(); tile != nil {
		values[replacementField] = tile.Name
	}
	c.UI.ShowForm(dialog.Form{
		Title: "Replace a tile",
		Fields: []tilemap.Field{
			{Name: queryField, Type: tilemap.TypeTile, Help: "A tile or a tag, on any layer that is not locked or hidden"},
			{Name: replacementField, Type: tilemap.TypeTile, Help: "A tile, or " + document.EmptyTileName + " to erase"},
			{Name: scopeField, Type: tilemap.TypeChoice, Choices: []string{getScopeName(doc), packScopeName}},
		},
		Values: values,
		OnSubmit: func(values dialog.Values) error {
			scope := refactor.SelectionScope
			if values[scopeField] == packScopeName {
				scope = refactor.PackScope
			}
			return runReplacement(c, values.GetString(queryField), values.GetString(replacementField), scope)
		},
	})
}

func runReplacement(c *command.Context, query, replacement string, scope refactor.Scope) error {
	result, err := refactor.ReplaceTile(c.Workspace, query, replacement, scope)
	if err != nil {
		return err
	}
	message := fmt.Sprintf("Replaced %s in %s", diag.FormatCount(result.CellCount, "cell"), diag.FormatCount(result.MapCount, "map"))
	message += formatUnreadableMaps(result.InvalidMaps)
	message += formatSkippedMaps("they have no "+replacement, result.MapsWithoutTile)
	c.SetStatusf("%s", message)
	return nil
}

func formatUnreadableMaps(names []string) string {
	return formatSkippedMaps("they cannot be read", names)
}

// formatSkippedMaps returns a clause to append to a message, or "" if names is empty.
func formatSkippedMaps(reason string, names []string) string {
	if len(names) == 0 {
		return ""
	}
	return "; skipped, because " + reason + ": " + strings.Join(names, ", ")
}
