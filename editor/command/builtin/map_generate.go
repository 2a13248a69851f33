package builtin

import (
	"context"
	"errors"
	"maps"
	"strings"

	"tilery/editor/command"
	"tilery/editor/dialog"
	"tilery/editor/tools"
	"tilery/tilemap"
	"tilery/tilemap/gen"
)

// seedFieldName is the editor's extra param of every generator.
const seedFieldName = "seed"

func listGeneratorNames(*command.Context) []string {
	var names []string
	for _, kind := range gen.Generators() {
		names = append(names, kind.Name)
	}
	return names
}

// listGeneratorFields returns the seed and the params of the generator called kindName.
func listGeneratorFields(kindName string) (tilemap.Fields, error) {
	kind, err := gen.FindGenerator(kindName)
	if err != nil {
		return nil, err
	}
	seedField := tilemap.Field{Name: seedFieldName, Type: tilemap.TypeInt, Min: new(0.0), Max: new(1e15), Help: "The same seed gives the same result"}
	return append(tilemap.Fields{seedField}, kind.Params...), nil
}

// newGeneratorSettings converts values for the fields of listGeneratorFields.
func newGeneratorSettings(kindName string, values dialog.Values) tools.GeneratorSettings {
	params := maps.Clone(values)
	delete(params, seedFieldName)
	return tools.GeneratorSettings{Kind: kindName, Seed: uint64(values.GetInt(seedFieldName)), Params: params}
}

// runGenerator parses a generator and its params, as in "caves seed=7 rock=50", and previews
// the output. If the generator fails, it also shows the form of its params.
func runGenerator(c *command.Context, argument string) error {
	doc := c.Document()
	if err := doc.CheckEditable(doc.Layer()); err != nil {
		return err
	}
	c.Toolbox.CommitMarquee()
	kindName, assignments := command.SplitFirstWord(argument)
	if kindName == "" {
		showGeneratorMenu(c)
		return nil
	}
	kindName = strings.ToLower(kindName)
	fields, err := listGeneratorFields(kindName)
	if err != nil {
		return err
	}
	values := dialog.Values{seedFieldName: 1.0}
	for assignment := range strings.FieldsSeq(assignments) {
		name, text, _ := strings.Cut(assignment, "=")
		values[name], err = fields.ResolveParam(name, text)
		if err != nil {
			return err
		}
	}
	settings := newGeneratorSettings(kindName, values)
	err = tools.BeginGenerator(c.Toolbox, settings)
	if err == nil || errors.Is(err, context.Canceled) {
		return err
	}
	return errors.Join(err, showGeneratorForm(c, settings))
}

func showGeneratorMenu(c *command.Context) {
	menu := dialog.Menu{Title: "Generate into the " + getScopeName(c.Document())}
	for _, kind := range gen.Generators() {
		menu.Items = append(menu.Items, dialog.Item{Label: kind.Name, Key: kind.Name[:1], Detail: kind.Help, OnSelect: func() error {
			return runGenerator(c, kind.Name)
		}})
	}
	c.UI.ShowMenu(menu)
}

func showGeneratorForm(c *command.Context, settings tools.GeneratorSettings) error {
	fields, err := listGeneratorFields(settings.Kind)
	if err != nil {
		return err
	}
	values := dialog.Values{seedFieldName: float64(settings.Seed)}
	maps.Copy(values, settings.Params)
	c.UI.ShowForm(dialog.Form{
		Title:  "Generate " + settings.Kind,
		Fields: fields,
		Values: values,
		OnSubmit: func(values dialog.Values) error {
			return tools.BeginGenerator(c.Toolbox, newGeneratorSettings(settings.Kind, values))
		},
	})
	return nil
}
