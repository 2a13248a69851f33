package pixel

import (
	"maps"
	"slices"
	"strings"

	"tilery/tilemap"
)

// overSeparator is between the two names of a variant in the text form of a [Target].
const overSeparator = " over "

// Target identifies the sprite of a tile, or of one of its variants.
type Target struct {
	TileName string `json:"tile"`
	// OverName is the name of the tile on top of which the variant is used, or "".
	OverName string `json:"over,omitempty"`
}

// ParseTarget parses "TILE" or "TILE over OTHER". Both must be tiles of tileset.
func ParseTarget(text string, tileset *tilemap.Tileset) (Target, error) {
	target := Target{TileName: text}
	if tileName, overName, isVariant := strings.Cut(text, overSeparator); isVariant && !tileset.Has(text) {
		target = Target{strings.TrimSpace(tileName), strings.TrimSpace(overName)}
	}
	for _, name := range []string{target.TileName, target.OverName} {
		if name != "" && !tileset.Has(name) {
			_, err := tileset.FindID(name)
			return target, err
		}
	}
	return target, nil
}

// String is the inverse of [ParseTarget].
func (t Target) String() string {
	if t.OverName == "" {
		return t.TileName
	}
	return t.TileName + overSeparator + t.OverName
}

// FindSprite returns the target's sprite in tile, which may be nil. It returns nil if there is none.
func (t Target) FindSprite(tile *tilemap.Tile) *tilemap.Sprite {
	if tile == nil {
		return nil
	}
	if t.OverName == "" {
		return tile.Sprite
	}
	if index := t.findVariantIndex(tile); index >= 0 {
		return tile.Over[index].Sprite
	}
	return nil
}

func (t Target) findVariantIndex(tile *tilemap.Tile) int {
	return slices.IndexFunc(tile.Over, func(variant tilemap.Tile) bool { return variant.Name == t.OverName })
}

// SetSprite returns a copy of tile in which the target has sprite. A new variant gets the glyph
// and the colours of tile, so that the text view does not change.
func (t Target) SetSprite(tile tilemap.Tile, sprite *tilemap.Sprite) tilemap.Tile {
	if t.OverName == "" {
		tile.Sprite = sprite
		return tile
	}
	tile.Over = slices.Clone(tile.Over)
	if t.findVariantIndex(&tile) < 0 {
		tile.Over = append(tile.Over, tilemap.Tile{Name: t.OverName, Glyph: tile.Glyph, ASCII: tile.ASCII, FG: tile.FG, BG: tile.BG})
	}
	tile.Over[t.findVariantIndex(&tile)].Sprite = sprite
	return tile
}

// IsSameSprite reports whether a and b, which may be nil, have the same frames and colours.
func IsSameSprite(a, b *tilemap.Sprite) bool {
	if a == nil || b == nil {
		return a == b
	}
	return a.Offset == b.Offset && maps.Equal(a.Palette, b.Palette) && slices.EqualFunc(a.Frames, b.Frames, func(x, y tilemap.Frame) bool {
		return x.SheetCell == y.SheetCell && x.EffectiveDuration() == y.EffectiveDuration() && slices.Equal(x.Rows, y.Rows)
	})
}
