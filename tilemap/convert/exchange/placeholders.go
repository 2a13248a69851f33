package exchange

import (
	"hash/fnv"

	"github.com/lucasb-eyer/go-colorful"

	"tilery/tilemap"
)

// PlaceholderColor returns a placeholder color whose hue is a hash of name. brightness is from 0 to 1.
func PlaceholderColor(name string, brightness float64) tilemap.Color {
	hash := fnv.New32a()
	hash.Write([]byte(name))
	hue := hash.Sum32() % 360 * 137 % 360 // the golden angle separates consecutive values
	return tilemap.Color(colorful.Hsv(float64(hue), 0.5, brightness).Hex())
}

// PlaceholderGlyph returns a placeholder glyph: the first character of name if that is visible ASCII, or "?".
func PlaceholderGlyph(name string) string {
	if name != "" && name[0] > ' ' && name[0] <= '~' {
		return name[:1]
	}
	return "?"
}
