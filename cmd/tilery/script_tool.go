package main

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"tilery/editor/document"
	"tilery/editor/luatool"
	"tilery/editor/tools"
	"tilery/script"
	"tilery/tilemap"
	"tilery/tilemap/mapfile"
)

// scriptToolFlags give an editor tool what the editor would: the gesture, the selection, the layer, the tile and the params.
type scriptToolFlags struct {
	atText, fromText, selectionText string
	layerName, tileName             string
	paramAssignments                []string
}

func (f *scriptToolFlags) addToolFlags(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.atText, "at", "", "use an editor tool on the cell `X,Y`")
	flags.StringVar(&f.fromText, "from", "", "start an editor tool's stroke or rectangle on the cell `X,Y`")
	flags.StringVar(&f.selectionText, "select", "", "change only the rectangle `X,Y,WxH`")
	flags.StringVar(&f.layerName, "layer", "", "give an editor tool the current layer `NAME`")
	flags.StringVar(&f.tileName, "tile", "", "give an editor tool the current tile `NAME`")
	flags.StringArrayVar(&f.paramAssignments, "param", nil, "set an editor tool's param, as `NAME=VALUE`")
}

// runOnMap runs tool on the map of file, and reports whether it changed the map.
func (f *scriptToolFlags) runOnMap(console *script.Console, tool script.Tool, file *mapfile.File) (isChanged bool, err error) {
	doc := document.New(file, document.Hooks{BeforeEdit: func() {}, AfterChange: func(document.Change) {}})
	if err := f.selectCells(doc); err != nil {
		return false, err
	}
	runTool := func() error {
		loaded, err := console.LoadTool(tool, file)
		switch {
		case err != nil:
			return err
		case loaded == nil:
			return f.rejectToolFlags()
		}
		input, err := f.buildInput(doc, loaded.Spec)
		if err != nil {
			return err
		}
		return loaded.RunOnCells(input)
	}
	err = doc.EditMap("script", func() error {
		_, err := doc.RunRestricted(runTool)
		return err
	})
	return doc.IsDirty(), err
}

// rejectToolFlags fails if a flag is set that has no effect on a plain script.
func (f *scriptToolFlags) rejectToolFlags() error {
	if f.atText+f.fromText+f.layerName+f.tileName != "" || len(f.paramAssignments) > 0 {
		return usageErrorf("--at, --from, --layer, --tile and --param are for an editor tool, which returns a table with the function run")
	}
	return nil
}

func (f *scriptToolFlags) selectCells(doc *document.Document) error {
	if f.selectionText == "" {
		return nil
	}
	selection, err := parseSelection([]string{f.selectionText}, doc.Map().Bounds())
	if err != nil {
		return usageError{err}
	}
	doc.SetSelection(selection)
	return nil
}

func (f *scriptToolFlags) buildInput(doc *document.Document, spec script.ToolSpec) (script.ToolInput, error) {
	params, err := spec.ParseParams(f.paramAssignments)
	if err != nil {
		return script.ToolInput{}, err
	}
	palette, err := f.buildPalette(doc)
	if err != nil {
		return script.ToolInput{}, err
	}
	start, end, err := f.parseGesture(doc, spec.Gesture)
	input := luatool.NewInput(doc, palette, params)
	input.Start, input.Cells = start, []tilemap.Point{end}
	if spec.Gesture == script.StrokeGesture {
		input.Cells = slices.Collect(tilemap.IterateLine(start, end))
	}
	return input, err
}

// buildPalette chooses the layer and then the tile, as the editor's commands do.
func (f *scriptToolFlags) buildPalette(doc *document.Document) (*tools.Palette, error) {
	toolbox := tools.NewToolbox()
	toolbox.SetDocument(doc)
	if f.layerName != "" {
		layer, err := doc.FindLayer(f.layerName)
		if err != nil {
			return nil, err
		}
		toolbox.Palette.SetLayer(layer)
		toolbox.Palette.PinLayer()
	}
	if f.tileName == "" {
		return toolbox.Palette, nil
	}
	return toolbox.Palette, toolbox.Palette.SelectTile(f.tileName)
}

// parseGesture returns the cells of --from and --at. Their defaults are corners of the selection or of the map.
func (f *scriptToolFlags) parseGesture(doc *document.Document, gesture script.ToolGesture) (start, end tilemap.Point, err error) {
	bounds := doc.Map().Bounds()
	if doc.Selection() != nil {
		bounds = doc.SelectionBounds()
	}
	isRect := gesture == script.RectGesture
	if f.fromText != "" && !isRect && gesture != script.StrokeGesture {
		return start, end, usageErrorf("--from is for a stroke or a rectangle, but the tool's gesture is %s", gesture)
	}
	start, end = bounds.Min, bounds.Min
	if isRect {
		end = bounds.Max.Sub(tilemap.Pt(1, 1))
	}
	end, err = parseCellFlag(doc.Map(), "--at", f.atText, end)
	if err != nil {
		return start, end, err
	}
	if !isRect {
		start = end
	}
	start, err = parseCellFlag(doc.Map(), "--from", f.fromText, start)
	return start, end, err
}

// parseCellFlag returns the cell of m that text gives, or defaultCell if text is "".
func parseCellFlag(m *tilemap.Map, flagName, text string, defaultCell tilemap.Point) (tilemap.Point, error) {
	if text == "" {
		return defaultCell, nil
	}
	var cell tilemap.Point
	_, err := fmt.Sscanf(text+"\n", "%d,%d\n", &cell.X, &cell.Y)
	if err != nil {
		return defaultCell, usageErrorf("%s must be the integers X,Y, not %q", flagName, text)
	}
	if !m.Contains(cell) {
		return defaultCell, fmt.Errorf("%s %s is outside the map, which is %d by %d", flagName, text, m.Size().X, m.Size().Y)
	}
	return cell, nil
}
