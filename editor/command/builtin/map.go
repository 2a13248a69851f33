package builtin

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"

	"tilery/editor/command"
	"tilery/editor/dialog"
	"tilery/editor/document"
	"tilery/internal/diag"
	"tilery/script"
	"tilery/tilemap"
	"tilery/tilemap/mapfile"
)

func listMapCommands() []command.Command {
	console := &luaConsole{}
	return []command.Command{
		defineCommand("settings", "M s", "Set the name, rules, tileset and music", noArgsNoError(showSettingsForm)),
		defineCommand("params", "M p", "Set the params that the rules declare", noArgs(showParamsForm)),
		defineCommand("rules", "M e", "Open the ruleset in your text editor", noArgs(editRules)),
		defineCommand("resize [W H [ANCHOR]]", "M r", "Change the size of the map", resizeMap),
		defineCommand("crop", "M c", "Crop to the selection or the painted cells", noArgs(cropMap)),
		defineCommand("row-insert [N]", "M y", "Insert rows above the cursor", insertLines(document.Rows)),
		defineCommand("row-delete [N]", "M Y", "Delete the row, or those selected", deleteLines(document.Rows)),
		defineCommand("column-insert [N]", "M x", "Insert columns left of the cursor", insertLines(document.Columns)),
		defineCommand("column-delete [N]", "M X", "Delete the column, or those selected", deleteLines(document.Columns)),
		defineCommand("generate [KIND [K=V]...]", "G", "Generate caves, rooms, a maze or terrain", runGenerator, withCompletions(listGeneratorNames)),
		defineCommand("lua [CODE]", "~", "Run Lua on the map, or open the console", console.runOrOpen),
	}
}

func showSettingsForm(c *command.Context) {
	doc := c.Document()
	info, pack := doc.Map().Info(), doc.File.Pack
	defaultRules := pack.RulesFor(doc.File.Path, tilemap.Info{})
	defaultTileset := pack.TilesetFor(doc.File.Path, tilemap.Info{Rules: info.Rules})
	c.UI.ShowForm(dialog.Form{
		Title: "Map settings",
		Fields: []tilemap.Field{
			{Name: "name", Type: tilemap.TypeString, Help: "The name that players see"},
			{Name: "author", Type: tilemap.TypeString},
			{Name: "credits", Type: tilemap.TypeText, Help: "Licence terms and acknowledgements"},
			{Name: "rules", Type: tilemap.TypeString, Default: defaultRules, Help: "A built-in ruleset, or a path that ends in .lua"},
			{Name: "tileset", Type: tilemap.TypeString, Default: defaultTileset, Help: "A built-in tileset, or a path that ends in .yaml"},
			{Name: "music", Type: tilemap.TypeString, Help: "A .wav or .ogg file in the pack, relative to this map"},
		},
		Values: dialog.Values{
			"name": info.Name, "author": info.Author, "credits": info.Credits,
			"rules": info.Rules, "tileset": info.Tileset, "music": info.Music,
		},
		Suggestions: map[string][]string{"rules": script.ListBuiltInRulesets(), "tileset": mapfile.BuiltinTilesets()},
		OnSubmit: func(values dialog.Values) error {
			edited := info
			edited.Name = values.GetString("name")
			edited.Author = values.GetString("author")
			edited.Credits = tilemap.FormatValue(values["credits"])
			edited.Rules = values.GetString("rules")
			edited.Tileset = values.GetString("tileset")
			edited.Music = values.GetString("music")
			removedParams, err := document.SetSettings(doc, edited)
			if len(removedParams) > 0 {
				c.SetStatusf("Removed the params that these rules reject: %s", strings.Join(removedParams, ", "))
			}
			return err
		},
	})
}

func showParamsForm(c *command.Context) error {
	doc := c.Document()
	spec, err := document.LoadRulesSpec(doc.File)
	if err != nil {
		return err
	}
	params := doc.Map().Info().Params
	fields := document.AppendUndeclaredFields(spec.Params, params)
	if len(fields) == 0 {
		return errors.New("the rules of this map declare no params")
	}
	for i := len(spec.Params); i < len(fields); i++ {
		fields[i].Help = "The rules do not declare this. Leave it blank to remove it"
	}
	c.UI.ShowForm(dialog.Form{
		Title:  "Params of " + cmp.Or(spec.Title, doc.File.Rules()),
		Fields: fields,
		Values: params,
		OnSubmit: func(values dialog.Values) error {
			return runIfNoError(checkEditedTexts(doc, spec.Params, values), func() error { return document.SetParams(doc, values) })
		},
	})
	return nil
}

// checkEditedTexts returns the first syntax error in the text params whose values differ from those of doc.
func checkEditedTexts(doc *document.Document, fields tilemap.Fields, values dialog.Values) error {
	for _, field := range fields {
		text := tilemap.FormatValue(values[field.Name])
		if field.Type != tilemap.TypeText || text == tilemap.FormatValue(doc.Map().Info().Params[field.Name]) {
			continue
		}
		checkText := document.LoadTextCheck(doc.File, field.Name)
		if checkText == nil {
			continue
		}
		err := checkText(text)
		if located, isLocated := errors.AsType[*diag.Error](err); isLocated {
			return fmt.Errorf("line %d of %s: %w", located.Line, field.Name, err)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", field.Name, err)
		}
	}
	return nil
}

func editRules(c *command.Context) error {
	file := c.Document().File
	if !mapfile.IsLua(file.Rules()) || file.Pack.Dir == "" {
		return errors.New("the rules of this map are built in; name a .lua file of your own in :settings")
	}
	return editPackFile(c, file.Rules(), 0)
}

// editPackFile opens the file name of the current map's pack in the user's text editor, at line.
func editPackFile(c *command.Context, name string, line int) error {
	pack := c.Document().File.Pack
	name, err := pack.ResolvePath(mapfile.ManifestName, name)
	if err != nil {
		return err
	}
	c.Workspace.AdvanceRevision()
	return c.UI.EditFile(pack.OSPath(name), line)
}

// luaConsole is the state of :lua. Its globals persist between lines and between maps.
type luaConsole struct {
	console     *script.Console // nil until its first use
	outputLines []string
}

// runOrOpen runs line or, if that is "", opens the console.
func (l *luaConsole) runOrOpen(c *command.Context, line string) error {
	evaluate := func(line string) ([]string, error) { return l.evaluateLine(c, line) }
	if line == "" {
		c.UI.ShowConsole(dialog.Console{Title: "Lua on " + c.Document().Name(), Evaluate: evaluate})
		return nil
	}
	outputLines, err := evaluate(line)
	c.SetStatusf("%s", strings.Join(outputLines, " "))
	return err
}

// evaluateLine runs line on the current map as one undo step, and returns what it printed.
// Like a tool, it changes only the selection, and no locked or hidden layer.
func (l *luaConsole) evaluateLine(c *command.Context, line string) ([]string, error) {
	if l.console == nil {
		l.console = script.NewConsole(func(output string) { l.outputLines = append(l.outputLines, output) }, rand.Uint64())
		l.console.SetSolverOptions(script.SolverOptions{Open: c.Workspace.OpenUnsavedMap})
	}
	l.outputLines = nil
	c.Toolbox.CommitMarquee()
	doc := c.Document()
	l.console.SetInterrupt(func() error { return doc.ReportEditProgress(0, 0) })
	err := doc.EditMap("lua", func() error {
		isClipped, err := doc.RunRestricted(func() error { return l.console.EvalLine(doc.File, line) })
		if isClipped {
			l.outputLines = append(l.outputLines, document.ClippedEditNote)
		}
		return err
	})
	return l.outputLines, err
}
