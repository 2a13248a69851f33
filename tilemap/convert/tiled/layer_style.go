package tiled

import (
	"cmp"
	"fmt"
	"image/color"
	"math"
	"slices"
	"strings"

	"tilery/tilemap"
	"tilery/tilemap/convert/exchange"
)

// alignedKey marks an object layer of the stored document whose style has the floor's offset
// instead of its own. The cells of its markers already include the difference.
const alignedKey = "tilery_aligned"

// layerState is a layer's attributes, combined with those of its enclosing groups.
type layerState struct {
	offset  vector // in screen coordinates
	hidden  bool
	opacity float64
	tint    color.NRGBA
	parent  *layerState // of the enclosing group, or the root state
}

func getNeutralTint() color.NRGBA { return color.NRGBA{R: 255, G: 255, B: 255, A: 255} }

// newRootState returns the state that a top-level layer inherits.
func newRootState() layerState { return layerState{opacity: 1, tint: getNeutralTint()} }

// combineWith returns the state of layer, whose parent has the state s.
func (s layerState) combineWith(layer record) layerState {
	s.parent = new(s)
	s.offset = s.offset.Add(getLayerOffset(layer))
	s.opacity *= getOpacity(layer)
	s.hidden = s.hidden || layer["visible"] == false || s.opacity == 0
	if tint, hasTint := parseColor(layer.Text("tintcolor")); hasTint && strings.HasPrefix(layer.Text("tintcolor"), "#") { // Tiled requires it
		multiply := func(a, b uint8) uint8 { return uint8((int(a)*int(b) + 127) / 255) }
		s.tint = color.NRGBA{R: multiply(s.tint.R, tint.R), G: multiply(s.tint.G, tint.G), B: multiply(s.tint.B, tint.B), A: multiply(s.tint.A, tint.A)}
	}
	return s
}

func getOpacity(layer record) float64 {
	if !layer.Has("opacity") {
		return 1
	}
	return min(max(layer.Number("opacity"), 0), 1)
}

// getLayerOffset returns the offset of layer alone. Before Tiled 0.15, an image layer had it as its position.
func getLayerOffset(layer record) vector {
	if layer.Text("type") == imageLayerType && !layer.Has("offsetx") && !layer.Has("offsety") {
		return getPosition(layer)
	}
	return getVector(layer, "offsetx", "offsety")
}

// translateLayer adds distance to the offset of layer.
func translateLayer(layer record, distance vector) {
	if distance != (vector{}) {
		offset := getLayerOffset(layer).Add(distance)
		layer["offsetx"], layer["offsety"] = offset.x, offset.y
	}
}

// parseColor parses Tiled's "#rrggbb" or "#aarrggbb".
func parseColor(text string) (color.NRGBA, bool) {
	digits := strings.TrimPrefix(text, "#")
	if len(digits) == len("aarrggbb") {
		digits = digits[2:] + digits[:2]
	}
	return tilemap.Color("#" + digits).NRGBA()
}

// formatColor returns rgba in the syntax of a map file, which has the alpha last.
func formatColor(rgba color.NRGBA) tilemap.Color {
	text := fmt.Sprintf("#%02x%02x%02x", rgba.R, rgba.G, rgba.B)
	if rgba.A != 255 {
		text += fmt.Sprintf("%02x", rgba.A)
	}
	return tilemap.Color(text)
}

// formatTiledColor is the inverse of parseColor.
func formatTiledColor(rgba color.NRGBA) string {
	text := string(formatColor(rgba))
	return "#" + text[len("#rrggbb"):] + text[1:len("#rrggbb")]
}

// roundToPixels rounds distance, and clamps it to what a map file can store.
func roundToPixels(distance vector) tilemap.Point {
	round := func(value float64) int {
		return min(max(exchange.FloorToInt(value+0.5), -maxPixelDistance), maxPixelDistance)
	}
	return tilemap.Pt(round(distance.x), round(distance.y))
}

func toVector(point tilemap.Point) vector { return vector{float64(point.X), float64(point.Y)} }

// getDrawOrder returns the order in which the tile layers of document are drawn.
func getDrawOrder(document record) tilemap.DrawOrder {
	if cmp.Or(document.Text("orientation"), orthogonal) != orthogonal {
		return tilemap.RightDown
	}
	return tilemap.DrawOrder(max(slices.Index(tilemap.DrawOrderNames(), document.Text("renderorder")), 0))
}

// toStyle returns the style that an import gives to layer, whose state is s. The layer's cells
// are in the map layer mapLayerName.
func (s layerState) toStyle(layer record, mapLayerName string, floorOffset vector) tilemap.LayerStyle {
	style := tilemap.LayerStyle{Opacity: math.Round(s.opacity*1e6) / 1e6, Offset: roundToPixels(s.offset)}
	if layer.Bool(alignedKey) {
		style.Offset = roundToPixels(floorOffset)
	}
	if s.tint != getNeutralTint() {
		style.Tint = formatColor(s.tint)
	}
	switch {
	case !s.hidden:
	case mapLayerName == tilemap.Mob || mapLayerName == tilemap.Trigger: // a game cannot be played without them
		style.Opacity = cmp.Or(style.Opacity, 1)
	default:
		style.Opacity = 0
	}
	return style
}

// writeStyle changes the attributes of element, whose state is given, by the difference
// between the style of source and importedStyle.
func (ex *exporter) writeStyle(element record, state layerState, source *tilemap.Layer, importedStyle tilemap.LayerStyle) {
	style := source.Style()
	translateLayer(element, toVector(style.Offset.Sub(importedStyle.Offset)))
	if style.Opacity == importedStyle.Opacity && style.Tint == importedStyle.Tint {
		return
	}
	inherited := *state.parent
	isExact := true
	switch style.Opacity {
	case importedStyle.Opacity:
	case 0:
		element["visible"] = false
	default:
		deleteKeys(element, "visible", "opacity")
		if style.Opacity < inherited.opacity {
			element["opacity"] = style.Opacity / inherited.opacity
		}
		isExact = !inherited.hidden && style.Opacity <= inherited.opacity
	}
	if style.Tint != importedStyle.Tint {
		delete(element, "tintcolor")
		if tint, hasTint := style.Tint.NRGBA(); hasTint {
			element["tintcolor"] = formatTiledColor(tint)
		}
		isExact = isExact && inherited.tint == getNeutralTint()
	}
	if !isExact {
		ex.job.Warnf("the layer %.40q is in a group whose visibility, opacity or tint also applies to it in Tiled", source.Name())
	}
}
