package mapfile

import (
	"maps"
	"slices"
	"strings"

	"tilery/internal/yamldoc"
	"tilery/tilemap"
)

// buildSheetsNode returns nil if there are no sheets. A malformed sheet is an empty map,
// so that Merge leaves its source unchanged.
func buildSheetsNode(sheets []*tilemap.Sheet) *yamldoc.Node {
	if len(sheets) == 0 {
		return nil
	}
	var entries []yamldoc.Entry
	for _, sheet := range sheets {
		entries = append(entries, yamldoc.NewEntry(sheet.Name, buildSheetNode(sheet)))
	}
	return yamldoc.NewMap(entries...).SetBlockStyle()
}

func buildSheetNode(sheet *tilemap.Sheet) *yamldoc.Node {
	var area []int
	if bounds := sheet.Area; !bounds.Empty() {
		area = []int{bounds.Min.X, bounds.Min.Y, bounds.Dx(), bounds.Dy()}
	}
	return yamldoc.NewMap(
		newOptionalEntry("image", sheet.ImagePath),
		newOptionalPointEntry("tile_size", sheet.TileSize),
		newOptionalEntry("margin", sheet.Margin),
		newOptionalEntry("spacing", sheet.Spacing),
		newOptionalEntry("area", area),
		newOptionalPointEntry("offset", sheet.Offset),
		newOptionalEntry("transparent", sheet.Transparent),
		newEntry("foreign", sheet.Foreign),
	)
}

// buildSpriteNode returns the shortest form of sprite. It returns nil for a malformed
// sprite, so that Merge leaves its source unchanged.
func buildSpriteNode(sprite *tilemap.Sprite) *yamldoc.Node {
	if !sprite.HasArt() {
		return nil
	}
	first := sprite.Frames[0]
	isStill := len(sprite.Frames) == 1
	if isStill && first.Rows == nil && sprite.Offset == (tilemap.Point{}) {
		return yamldoc.NewNode(first.String())
	}
	entries := []yamldoc.Entry{buildPaletteEntry(sprite.Palette), newOptionalPointEntry("offset", sprite.Offset)}
	if isStill && first.Rows != nil {
		entries = append(entries, buildPixelsEntry(first).MarkAlternative())
	} else {
		entries = append(entries, buildFramesEntry(sprite.Frames).MarkAlternative(), buildDurationsEntry(sprite.Frames))
	}
	node := yamldoc.NewMap(entries...)
	if hasTextFrame(sprite) {
		node.SetBlockStyle()
	}
	return node
}

// hasTextFrame reports whether sprite, which may be nil, is written with rows of pixels.
func hasTextFrame(sprite *tilemap.Sprite) bool {
	return sprite != nil && slices.ContainsFunc(sprite.Frames, func(frame tilemap.Frame) bool { return frame.Rows != nil })
}

func buildPaletteEntry(palette tilemap.Palette) yamldoc.Entry {
	var entries []yamldoc.Entry
	for _, symbol := range slices.Sorted(maps.Keys(palette)) {
		entries = append(entries, newEntry(string(symbol), palette[symbol]))
	}
	return yamldoc.NewOptionalEntry("palette", replaceOrOmit(nil, yamldoc.NewMap(entries...).SetInheriting()))
}

// buildPixelsEntry returns the rows of frame, with its flip applied and dots for transparent pixels.
func buildPixelsEntry(frame tilemap.Frame) yamldoc.Entry {
	size := frame.TextSize()
	flippedSize := frame.Flip.TransformSize(size)
	symbols := slices.Repeat([]rune(strings.Repeat(".", flippedSize.X)+"\n"), flippedSize.Y)
	for y, row := range frame.Rows {
		for x, symbol := range []rune(row) {
			if target := frame.Flip.TransformPoint(tilemap.Pt(x, y), size); !tilemap.IsTransparentSymbol(symbol) {
				symbols[target.Y*(flippedSize.X+1)+target.X] = symbol
			}
		}
	}
	return newQuotedEntry("pixels", string(symbols))
}

func buildFramesEntry(frames []tilemap.Frame) yamldoc.Entry {
	var items []yamldoc.Entry
	for _, frame := range frames {
		item := yamldoc.NewNode(frame.String())
		if frame.Rows != nil {
			item = yamldoc.NewMap(buildPixelsEntry(frame)).SetBlockStyle()
		}
		items = append(items, yamldoc.Entry{Value: item})
	}
	list := yamldoc.NewList(items...)
	if hasTextFrame(&tilemap.Sprite{Frames: frames}) {
		list.SetBlockStyle()
	}
	return yamldoc.NewEntry("frames", list)
}

// buildDurationsEntry returns one number if all frames have the same duration, and otherwise a list.
func buildDurationsEntry(frames []tilemap.Frame) yamldoc.Entry {
	var milliseconds []int
	for _, frame := range frames {
		milliseconds = append(milliseconds, max(int(frame.EffectiveDuration().Milliseconds()), 1))
	}
	if slices.Min(milliseconds) == slices.Max(milliseconds) {
		return newEntry("frame_ms", milliseconds[0])
	}
	return newEntry("frame_ms", milliseconds)
}

func buildLayerStyleEntries(style tilemap.LayerStyle) []yamldoc.Entry {
	entries := []yamldoc.Entry{newOptionalEntry("tint", style.Tint), newOptionalPointEntry("offset", style.Offset)}
	if style.Opacity != 1 {
		entries = slices.Insert(entries, 0, newEntry("opacity", style.Opacity))
	}
	if style.DrawOrder != tilemap.RightDown {
		entries = append(entries, newEntry("draw_order", style.DrawOrder.String()))
	}
	return append(entries, newOptionalEntry("shares_z", style.SharesZ))
}
