package tilemap

import (
	"image/color"
	"strconv"
	"strings"

	"golang.org/x/image/colornames"
)

// ID is a tile's number in its map's tileset. It is never stored in a file.
type ID uint16

// Empty is the ID of a cell with no tile.
const Empty ID = 0

// TagEditorOnly is the tag of tiles that are drawn in the editor, but not in play.
const TagEditorOnly = "editor_only"

// Tile is the definition of something that can be painted. A [Tileset] shares it
// between maps, so it must not be modified after it is added to one.
type Tile struct {
	Name    string
	Glyph   string // one or two columns
	ASCII   string // replaces Glyph where only ASCII can be shown
	FG, BG  Color
	Sprite  *Sprite // nil for a tile that has only a glyph
	Solid   bool
	Layer   string // the layer for which the palette lists it; "" means the floor
	Tags    []string
	Props   Fields // the properties that its cells may set
	Scripts Scripts
	Auto    *Auto
	// Over holds the glyph, colours and sprite to use on top of another tile, whose name is the item's Name.
	Over    []Tile
	Foreign any // data that is kept for export to the original format
	// IsImplicit is true for the tile of a sheet cell that has no definition.
	IsImplicit bool
	Origin
}

// Auto defines an auto-tile: painting selects a variant that connects to its neighbours.
type Auto struct {
	Joins []string         // tiles and tags that it joins, besides its own variants
	Tiles map[Sides]string // the variant for each set of joined sides; the tile itself where there is none
}

// Sides is a set of the four side directions, a bit for each: 1<<Up and so on.
type Sides uint8

// Color is a CSS colour name, "#rrggbb" or "#rgb". "" is no colour.
type Color string

// RGB returns the colour's value, or false when it has none.
func (c Color) RGB() (color.RGBA, bool) {
	hex, ok := strings.CutPrefix(string(c), "#")
	if !ok {
		rgb, ok := colornames.Map[strings.ToLower(hex)]
		return rgb, ok
	}
	if len(hex) == 3 {
		hex = string([]byte{hex[0], hex[0], hex[1], hex[1], hex[2], hex[2]})
	}
	n, err := strconv.ParseUint(hex, 16, 24)
	return color.RGBA{uint8(n >> 16), uint8(n >> 8), uint8(n), 255}, err == nil && len(hex) == 6
}

// Hook is an event on which a tile's or a cell's script runs.
type Hook uint8

// The hooks, in the order that files list them.
const (
	OnEnter Hook = iota
	OnExit
	OnBump
	OnTurn
)

// String returns the hook's name in files and in Lua.
func (h Hook) String() string {
	return [...]string{"on_enter", "on_exit", "on_bump", "on_turn"}[h]
}

// Script is Lua source code. Pos is the position of its first line, if it is from a file.
type Script struct {
	Code string
	Pos  SourcePos
	// SourceLineCount is the number of lines that Code takes in the file if it has line breaks that
	// the file does not, as in a quoted string. Otherwise it is 0.
	SourceLineCount int
}

// Scripts holds a script, or none, for each Hook.
type Scripts [OnTurn + 1]Script

// Data is the name, the properties and the scripts of a cell. Clones and journals share it,
// so it must not be modified: pass a copy, with its own Props, to [Layer.SetData].
type Data struct {
	Name string
	// Props holds values of the types bool, float64, string, []any and map[string]any.
	// An integer that a float64 cannot hold exactly is an int64 or a uint64; see [ToFloat].
	Props     map[string]any
	Scripts   Scripts    // take precedence over the tile's
	Placement *Placement // nil for art that is aligned with the cell
	Foreign   any        // data that is kept for export to the original format
	Origin
}

// EstimateBytes returns the approximate memory use of the name, the properties and the scripts.
func (d *Data) EstimateBytes() int {
	total := 256 + len(d.Name) + estimateValueBytes(d.Props)
	for _, script := range d.Scripts {
		total += len(script.Code)
	}
	return total
}

func estimateValueBytes(value any) int {
	total := 32
	switch v := value.(type) {
	case string:
		total += len(v)
	case []any:
		for _, item := range v {
			total += estimateValueBytes(item)
		}
	case map[string]any:
		for key, item := range v {
			total += 32 + len(key) + estimateValueBytes(item)
		}
	}
	return total
}

// Cell is the content of one layer at one point.
type Cell struct {
	Tile ID
	Data *Data // nil for most cells
}
