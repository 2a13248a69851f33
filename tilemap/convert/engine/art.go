package engine

import (
	"fmt"

	"tilery/tilemap"
	"tilery/tilemap/convert/exchange"
	"tilery/tilemap/mapfile"
)

// writeSprites writes the cell size, and the sprite of each tile that the map uses.
func (w writer) writeSprites(job *exchange.Job) {
	tileset := w.m.Tileset()
	fmt.Fprintf(w, "\n  \"cell_size\": [%d, %d],\n  \"sprites\": {", tileset.CellSize().X, tileset.CellSize().Y)
	spriteCount := 0
	for id, tile := range tileset.AllInStableOrder() {
		if !tile.Sprite.HasArt() || w.m.CountTiles(tilemap.Match{id}) == 0 {
			continue
		}
		frames, err := describeFrames(tile.Sprite, tileset.CellSize())
		if err != nil {
			job.Warnf("the sprite of the tile %q is left out: %v", tile.Name, err)
			continue
		}
		encoded, _ := marshalValue(frames) // cannot fail for strings and integers
		w.writeSeparator(spriteCount)
		fmt.Fprintf(w, "\n    %s: %s", quoteString(tile.Name), encoded)
		spriteCount++
	}
	w.writeText("\n  },")
}

// describeFrames returns an object for each frame of sprite, in a map whose cells have cellSize.
func describeFrames(sprite *tilemap.Sprite, cellSize tilemap.Point) (frames []map[string]any, err error) {
	for _, frame := range sprite.Frames {
		members := map[string]any{}
		offset, artCellSize := sprite.Offset, sprite.MapCellSize
		switch {
		case frame.Rows != nil:
			members["pixels"], members["palette"] = frame.Rows, describePalette(sprite.Palette, frame.Rows)
		case frame.Sheet == nil:
			return nil, fmt.Errorf("there is no sheet %q", frame.SheetName)
		default:
			bounds, err := frame.Sheet.ReadCellBounds(frame.Index)
			if err != nil {
				return nil, err
			}
			_, members["image"] = mapfile.ImagePath(frame.Sheet.Image)
			members["area"] = [4]int{bounds.Min.X, bounds.Min.Y, bounds.Dx(), bounds.Dy()}
			if frame.Sheet.Transparent != "" {
				members["transparent"] = formatColor(frame.Sheet.Transparent)
			}
			offset, artCellSize = offset.Add(frame.Sheet.Offset), frame.Sheet.MapCellSize
		}
		if frame.Flip != 0 {
			members["flip"] = frame.Flip.Suffix()[1:]
		}
		if offset != (tilemap.Point{}) {
			members["offset"] = [2]int{offset.X, offset.Y}
		}
		if artCellSize != (tilemap.Point{}) && artCellSize != cellSize {
			members["cell_size"] = [2]int{artCellSize.X, artCellSize.Y}
		}
		if len(sprite.Frames) > 1 {
			members["ms"] = frame.EffectiveDuration().Milliseconds()
		}
		frames = append(frames, members)
	}
	return frames, nil
}

// describePalette returns the colours of palette that rows use.
func describePalette(palette tilemap.Palette, rows []string) map[string]string {
	colors := map[string]string{}
	for _, row := range rows {
		for _, symbol := range row {
			if color, isDefined := palette[symbol]; isDefined && colors[string(symbol)] == "" {
				colors[string(symbol)] = formatColor(color)
			}
		}
	}
	return colors
}

// formatColor returns color as #rrggbbaa.
func formatColor(color tilemap.Color) string {
	value, _ := color.NRGBA()
	return fmt.Sprintf("#%02x%02x%02x%02x", value.R, value.G, value.B, value.A)
}

// writeLayerStyle writes the members for the parts of style that are not the default.
func (w writer) writeLayerStyle(style tilemap.LayerStyle) {
	if style.Opacity != 1 {
		fmt.Fprintf(w, "\n      \"opacity\": %v,", style.Opacity)
	}
	if style.Tint != "" {
		fmt.Fprintf(w, "\n      \"tint\": %q,", formatColor(style.Tint))
	}
	if style.Offset != (tilemap.Point{}) {
		fmt.Fprintf(w, "\n      \"offset\": [%d, %d],", style.Offset.X, style.Offset.Y)
	}
	if style.DrawOrder != tilemap.RightDown {
		fmt.Fprintf(w, "\n      \"draw_order\": %q,", style.DrawOrder)
	}
	if style.SharesZ {
		w.writeText("\n      \"shares_z\": true,")
	}
}

// describePlacement has the keys of a map file's `placement`.
func describePlacement(placement *tilemap.Placement) map[string]any {
	return map[string]any{
		"offset":   [2]float64{placement.X, placement.Y},
		"size":     [2]float64{placement.Width, placement.Height},
		"rotation": placement.Rotation,
		"z":        placement.Z,
		"repeat_x": placement.RepeatsX,
		"repeat_y": placement.RepeatsY,
		"hidden":   placement.IsHidden,
	}
}
