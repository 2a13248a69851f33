package mapfile

import (
	"errors"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"tilery/internal/yamldoc"
	"tilery/tilemap"
)

// Malformed art does not prevent loading, because a file of an earlier release may use these
// keys for something else. The error is stored instead, for [tilemap.Map.CheckArt].

// maxPixelDistance bounds every size and offset, so that arithmetic on them cannot overflow.
const maxPixelDistance = 1 << 15

// readLeniently calls read with a separate decoder, and returns its error instead of reporting it.
func (d *decoder) readLeniently(read func(*decoder)) error {
	if d.palettes == nil {
		d.palettes = map[*yamldoc.Entry]tilemap.Palette{}
	}
	lenient := decoder{palettes: d.palettes}
	read(&lenient)
	if lenient.Err == nil {
		d.UnknownKeys = append(d.UnknownKeys, lenient.UnknownKeys...)
	}
	return lenient.Err
}

// readDefinitions reads the tiles, the sheets, the terrain sets and the cell size from the root of the file at name.
func (d *decoder) readDefinitions(root *yamldoc.Node, pack *Pack, name string) tilemap.Definitions {
	definitions := tilemap.Definitions{Tiles: d.readTiles(root.Entry("tiles"))}
	var sheetEntries []yamldoc.Entry
	var cellSize tilemap.Point
	if err := d.readLeniently(func(d *decoder) { sheetEntries = d.ReadMap(root.Entry("sheets")) }); err != nil {
		definitions.Errors = append(definitions.Errors, err)
	}
	if err := d.readLeniently(func(d *decoder) { cellSize = d.readPixelSize(root.Entry("cell_size")) }); err != nil {
		definitions.Errors = append(definitions.Errors, err)
	} else {
		definitions.CellSize = cellSize
	}
	for _, entry := range sheetEntries {
		var sheet tilemap.Sheet
		if err := d.readLeniently(func(d *decoder) { sheet = d.readSheet(entry) }); err != nil {
			sheet = tilemap.Sheet{Err: err}
		} else {
			sheet.Image = pack.OpenImage(name, sheet.ImagePath)
		}
		sheet.Name = entry.Name()
		sheet.Pos = entry.Pos()
		definitions.Sheets = append(definitions.Sheets, &sheet)
	}
	d.readTerrainSets(root.Entry("terrain_sets"), &definitions)
	return definitions
}

func (d *decoder) readSheet(entry yamldoc.Entry) tilemap.Sheet {
	record := d.ReadRecord(entry, "image", "tile_size", "margin", "spacing", "area", "offset", "transparent", "foreign")
	return tilemap.Sheet{
		ImagePath:   d.ReadString(d.RequireEntry(entry, "image", "art/town.png")),
		TileSize:    d.readPixelSize(record.Entry("tile_size")),
		Margin:      d.readPixelDistance(record.Entry("margin")),
		Spacing:     d.readPixelDistance(record.Entry("spacing")),
		Area:        d.readPixelArea(record.Entry("area")),
		Offset:      d.readPixelOffset(record.Entry("offset")),
		Transparent: d.readColor(record.Entry("transparent")),
		Foreign:     record.Get("foreign").Value(),
	}
}

func (d *decoder) readPixelDistance(entry yamldoc.Entry) int {
	distance := d.ReadInt(entry)
	if distance < 0 || distance > maxPixelDistance {
		d.ReportErrorf(entry.Value.Pos(), "%s must be from 0 to %d pixels, not %d", entry.Name(), maxPixelDistance, distance)
	}
	return distance
}

func (d *decoder) readPixelSize(entry yamldoc.Entry) tilemap.Point {
	size := d.readPoint(entry, "[width, height]")
	if entry.Value != nil && (min(size.X, size.Y) < 1 || max(size.X, size.Y) > maxPixelDistance) {
		d.ReportErrorf(entry.Value.Pos(), "each side of %s must be from 1 to %d pixels", entry.Name(), maxPixelDistance)
	}
	return size
}

func (d *decoder) readPixelOffset(entry yamldoc.Entry) tilemap.Point {
	offset := d.readPoint(entry, "[x, y]")
	if min(offset.X, offset.Y) < -maxPixelDistance || max(offset.X, offset.Y) > maxPixelDistance {
		d.ReportErrorf(entry.Value.Pos(), "each part of %s must be from -%d to %[2]d pixels", entry.Name(), maxPixelDistance)
	}
	return offset
}

func (d *decoder) readPixelArea(entry yamldoc.Entry) tilemap.Rect {
	if entry.Value == nil {
		return tilemap.Rect{}
	}
	var numbers []int
	for _, item := range d.ReadList(entry) {
		item.Key = entry.Key // so that an error names the key
		numbers = append(numbers, d.readPixelDistance(item))
	}
	if len(numbers) != 4 || min(numbers[2], numbers[3]) < 1 {
		d.ReportErrorf(entry.Value.Pos(), "area must be [x, y, width, height] in pixels, with a width and a height of at least 1")
		return tilemap.Rect{}
	}
	corner := tilemap.Pt(numbers[0], numbers[1])
	return tilemap.Rect{Min: corner, Max: corner.Add(tilemap.Pt(numbers[2], numbers[3]))}
}

// readSprite returns nil if entry is absent, and a sprite with only Err set if it is malformed.
func (d *decoder) readSprite(entry yamldoc.Entry) *tilemap.Sprite {
	if entry.Value == nil || entry.Value.Is(yamldoc.Null) {
		return nil
	}
	var sprite tilemap.Sprite
	if err := d.readLeniently(func(d *decoder) { sprite = d.readSpriteValue(entry) }); err != nil {
		sprite = tilemap.Sprite{Err: err}
	}
	sprite.Pos = entry.Pos()
	return &sprite
}

func (d *decoder) readSpriteValue(entry yamldoc.Entry) tilemap.Sprite {
	if !entry.Value.Is(yamldoc.Map) {
		return tilemap.Sprite{Frames: []tilemap.Frame{{SheetCell: d.readSheetCell(entry)}}}
	}
	record := d.ReadRecord(entry, "palette", "pixels", "frames", "frame_ms", "offset")
	sprite := tilemap.Sprite{Palette: d.readPalette(record.Entry("palette")), Offset: d.readPixelOffset(record.Entry("offset"))}
	frames := d.ReadList(record.Entry("frames"))
	switch hasPixels := record.Get("pixels") != nil; {
	case hasPixels == (len(frames) > 0):
		d.ReportErrorf(entry.Pos(), "a sprite needs either pixels or frames")
	case len(frames) > tilemap.MaxSpriteFrames:
		d.ReportErrorf(entry.Pos(), "a sprite can have at most %d frames, not %d", tilemap.MaxSpriteFrames, len(frames))
	case hasPixels:
		sprite.Frames = []tilemap.Frame{{Rows: d.readPixelRows(record.Entry("pixels"), sprite.Palette)}}
	default:
		for _, frame := range frames {
			sprite.Frames = append(sprite.Frames, d.readFrame(frame, sprite.Palette))
		}
	}
	d.readFrameDurations(record.Entry("frame_ms"), sprite.Frames)
	return sprite
}

func (d *decoder) readFrame(entry yamldoc.Entry, palette tilemap.Palette) tilemap.Frame {
	if !entry.Value.Is(yamldoc.Map) {
		return tilemap.Frame{SheetCell: d.readSheetCell(entry)}
	}
	d.ReadRecord(entry, "pixels")
	return tilemap.Frame{Rows: d.readPixelRows(d.RequireEntry(entry, "pixels", "|"), palette)}
}

func (d *decoder) readSheetCell(entry yamldoc.Entry) tilemap.SheetCell {
	cell, ok := tilemap.ParseSheetCell(strings.TrimSpace(entry.Value.Text))
	if !ok {
		d.ReportErrorf(entry.Value.Pos(), "a sprite or a frame must be a cell of a sheet, such as town_37, or have pixels")
	}
	return cell
}

// readFrameDurations reads one duration for all of frames, or a list with one for each.
func (d *decoder) readFrameDurations(entry yamldoc.Entry, frames []tilemap.Frame) {
	const maxMilliseconds = 3_600_000
	if entry.Value == nil {
		return
	}
	items := slices.Repeat([]yamldoc.Entry{entry}, len(frames))
	if entry.Value.Is(yamldoc.List) {
		items = d.ReadList(entry)
	}
	if len(items) != len(frames) {
		d.ReportErrorf(entry.Value.Pos(), "frame_ms has %d numbers, but the sprite has %d frames", len(items), len(frames))
		return
	}
	for i, item := range items {
		item.Key = entry.Key // so that an error names the key
		milliseconds := d.ReadInt(item)
		if milliseconds < 1 || milliseconds > maxMilliseconds {
			d.ReportErrorf(item.Value.Pos(), "frame_ms must be from 1 to %d, not %d", maxMilliseconds, milliseconds)
		}
		frames[i].Duration = time.Duration(milliseconds) * time.Millisecond
	}
}

func (d *decoder) readPalette(entry yamldoc.Entry) tilemap.Palette {
	items := d.ReadMap(entry)
	if len(items) == 0 {
		return nil
	}
	if palette, isCached := d.palettes[&items[0]]; isCached {
		return palette
	}
	palette := make(tilemap.Palette, len(items))
	for _, item := range items {
		symbol, size := utf8.DecodeRuneInString(item.Name())
		color := tilemap.Color(strings.TrimSpace(d.ReadString(item)))
		if size == 0 || size != len(item.Name()) || tilemap.IsTransparentSymbol(symbol) {
			d.ReportErrorf(item.Pos(), "the palette key %.24q must be one character, and not a dot or a space, which are transparent", item.Name())
		} else if _, isValid := color.NRGBA(); !isValid {
			d.ReportTypeError(item, `a CSS colour name such as green, or "#rrggbb" or "#rrggbbaa" in quotes`)
		}
		palette[symbol] = color
	}
	if d.Err == nil {
		d.palettes[&items[0]] = palette
	}
	return palette
}

// readPixelRows returns the lines of entry, each of whose characters must be transparent or in palette.
func (d *decoder) readPixelRows(entry yamldoc.Entry, palette tilemap.Palette) []string {
	text := strings.TrimRight(d.ReadString(entry), "\n")
	if d.Err != nil {
		return nil
	}
	frame := tilemap.Frame{Rows: strings.SplitN(text, "\n", tilemap.MaxTextSpriteSide+1)}
	if size := frame.TextSize(); size.X == 0 || max(size.X, size.Y) > tilemap.MaxTextSpriteSide {
		d.ReportErrorf(entry.Pos(), "pixels must have 1 to %d rows and columns; use a sheet for larger art", tilemap.MaxTextSpriteSide)
		return nil
	}
	for y, row := range frame.Rows {
		for _, symbol := range row {
			if _, ok := palette[symbol]; !ok && !tilemap.IsTransparentSymbol(symbol) {
				d.ReportErrorf(entry.Pos(), "row %d of pixels has %q, which is not in the sprite's palette", y+1, string(symbol))
				return nil
			}
		}
	}
	return frame.Rows
}

// readLayerStyle reads the keys of record that set how a layer's art is drawn.
// If one is malformed, it returns the default style and adds a finding.
func (d *decoder) readLayerStyle(record *yamldoc.Node) (style tilemap.LayerStyle) {
	err := d.readLeniently(func(d *decoder) {
		style.Offset = d.readPixelOffset(record.Entry("offset"))
		style.Tint = tilemap.Color(strings.TrimSpace(d.ReadString(record.Entry("tint"))))
		if _, isValid := style.Tint.NRGBA(); !isValid && style.Tint != "" {
			d.ReportTypeError(record.Entry("tint"), `a CSS colour name such as green, or "#rrggbb" or "#rrggbbaa" in quotes`)
		}
		style.DrawOrder = d.readDrawOrder(record.Entry("draw_order"))
		style.SharesZ = d.ReadBool(record.Entry("shares_z"))
		style.Opacity = 1
		if entry := record.Entry("opacity"); entry.Value != nil {
			style.Opacity = d.ReadNumber(entry)
		}
		if !(style.Opacity >= 0 && style.Opacity <= 1) {
			d.ReportTypeError(record.Entry("opacity"), "a number from 0 to 1")
		}
	})
	if located, ok := errors.AsType[*tilemap.SourceError](err); ok {
		d.UnknownKeys = append(d.UnknownKeys, located)
		return tilemap.DefaultLayerStyle()
	}
	return style
}
