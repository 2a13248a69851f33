package builtin

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"tilery/editor/command"
	"tilery/editor/dialog"
	"tilery/editor/document"
	"tilery/tilemap"
)

// showPlaytestParamsForm asks for the params of the current map's playtests, and starts one.
// Only the values that differ from the map's are stored.
func showPlaytestParamsForm(c *command.Context) error {
	doc := c.Document()
	spec, err := document.LoadRulesSpec(doc.File)
	if err != nil {
		return err
	}
	if len(spec.Params) == 0 {
		return errors.New("the rules of this map declare no params")
	}
	buffer := c.Workspace.Current()
	mapParams := doc.Map().Info().Params
	submitValues := func(values dialog.Values) error {
		buffer.PlaytestParams = map[string]any{}
		for _, field := range spec.Params {
			if formatParam(field, values) != formatParam(field, mapParams) {
				buffer.PlaytestParams[field.Name] = values[field.Name]
			}
		}
		playFromStart(c)
		return nil
	}
	c.UI.ShowForm(dialog.Form{
		Title:    "Params for playtests only",
		Fields:   spec.Params,
		Values:   mergeParams(mapParams, buffer.PlaytestParams),
		OnSubmit: submitValues,
	})
	return nil
}

// formatParam returns the value of field in params, or else its default, as text.
func formatParam(field tilemap.Field, params map[string]any) string {
	value := params[field.Name]
	if value == nil {
		value = field.Default
	}
	return strings.TrimSpace(tilemap.FormatValue(value))
}

// mergeParams returns a copy of params with overrides applied. A nil override removes its param.
func mergeParams(params, overrides map[string]any) map[string]any {
	merged := map[string]any{}
	maps.Copy(merged, params)
	maps.Copy(merged, overrides)
	maps.DeleteFunc(merged, func(_ string, value any) bool { return value == nil })
	return merged
}

// formatOverrides returns overrides on one line, sorted by name.
func formatOverrides(overrides map[string]any) string {
	var assignments []string
	for _, name := range slices.Sorted(maps.Keys(overrides)) {
		words := strings.Fields(tilemap.FormatValue(overrides[name]))
		assignments = append(assignments, name+"="+strings.Join(words, " "))
	}
	return strings.Join(assignments, "; ")
}
