package builtin

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"tilery/editor/command"
	"tilery/editor/document"
	"tilery/tilemap"
)

func setLayerOpacity(c *command.Context, argument string) error {
	layer := c.Document().Layer()
	initialText := fmt.Sprintf("%.4g", 100*layer.Style().Opacity)
	return c.PromptIfEmpty(argument, "Opacity of "+layer.Name(), "percent", initialText, func(text string) error {
		percent, err := strconv.ParseFloat(strings.TrimSpace(strings.TrimSuffix(text, "%")), 64)
		if err != nil || !(percent >= 0 && percent <= 100) {
			return fmt.Errorf("%q is not an opacity; type a percentage from 0 to 100", text)
		}
		err = document.UpdateLayerStyle(c.Document(), "opacity", func(style *tilemap.LayerStyle) { style.Opacity = math.Round(percent*100) / 1e4 })
		if err == nil {
			c.SetStatusf("Opacity of %s: %g%%", layer.Name(), percent)
		}
		return err
	})
}

func setLayerTint(c *command.Context, argument string) error {
	applyTint := func(name string) error {
		tint := tilemap.Color(strings.ToLower(name))
		if tint == "none" {
			tint = ""
		}
		if _, isColor := tint.NRGBA(); !isColor && tint != "" {
			return fmt.Errorf("%q is not a colour; type a name such as teal, #rrggbb, #rrggbbaa or none", name)
		}
		return document.UpdateLayerStyle(c.Document(), "tint", func(style *tilemap.LayerStyle) { style.Tint = tint })
	}
	if argument != "" {
		return applyTint(argument)
	}
	layer, swatches := c.Document().Layer(), newColorSwatches()
	swatches.Title, swatches.Value = "Tint of "+layer.Name(), string(layer.Style().Tint)
	swatches.PreviewTile = func(value string) tilemap.Tile { return tilemap.Tile{Glyph: " ", BG: tilemap.Color(value)} }
	swatches.OnSubmit = applyTint
	c.UI.ShowSwatches(swatches)
	return nil
}
