package grid

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"

	"github.com/rivo/uniseg"
	"golang.org/x/text/unicode/norm"

	"tilery/internal/diag"
	"tilery/tilemap"
	"tilery/tilemap/convert/exchange"
	"tilery/tilemap/mapfile"
)

// decimalIntegerPattern matches 3.0, as data tools write 3 in a column that has an empty field.
var decimalIntegerPattern = regexp.MustCompile(`^(-?\d+)\.0+$`)

// placement is a tile and the layer that it goes on.
type placement struct {
	layer *exchange.LayerBuilder
	id    tilemap.ID
}

// reader builds a map from symbols.
type reader struct {
	job       *exchange.Job
	builder   *exchange.Builder
	formatKey string
	// placements is keyed by each symbol as it is written, and by its NFC form.
	placements map[string][]placement
	// topTileNames is keyed by symbol, and is stored in the map for a later export.
	topTileNames  exchange.Record
	unknownFields []string // the quoted CSV fields that became new tiles
}

func newReader(job *exchange.Job, size tilemap.Point, formatKey string) (*reader, error) {
	legend, err := parseLegend(job.Legend)
	if err != nil {
		return nil, err
	}
	builder, err := job.NewBuilder(size, mapfile.DefaultRules, mapfile.DefaultTileset)
	if err != nil {
		return nil, err
	}
	r := &reader{job: job, builder: builder, formatKey: formatKey, placements: map[string][]placement{}, topTileNames: exchange.Record{}}
	for _, entry := range legend {
		r.warnAboutMisspelledTiles(entry)
		r.defineSymbol(entry)
	}
	return r, nil
}

// warnAboutMisspelledTiles warns if entry creates a tile whose name is close to a shared tile's.
func (r *reader) warnAboutMisspelledTiles(entry legendEntry) {
	var sharedNames []string
	for _, tile := range r.builder.SharedTiles().All() {
		sharedNames = append(sharedNames, tile.Name)
	}
	for _, name := range entry.tileNames {
		if _, isShared := r.findSharedName(name); isShared {
			continue
		}
		if closest := diag.ClosestMatch(name, sharedNames); closest != "" {
			r.job.Warnf("the tileset has no tile %q, so the legend creates one; did you mean %q?", name, closest)
		}
	}
}

// findSharedName returns name, or else its lower-case form, if the tileset has such a tile.
func (r *reader) findSharedName(name string) (string, bool) {
	for _, candidate := range []string{name, strings.ToLower(name)} {
		if r.builder.SharedTiles().Has(candidate) {
			return candidate, true
		}
	}
	return name, false
}

// setCell places the tiles of symbol at position.
func (r *reader) setCell(position tilemap.Point, symbol string) {
	placements, found := r.placements[symbol]
	if !found && r.builder.Err() == nil {
		placements, found = r.placements[norm.NFC.String(symbol)]
		if !found {
			placements = r.defineSymbol(legendEntry{symbol, r.inferTileNames(symbol)})
		}
		r.placements[symbol] = placements
	}
	for _, tile := range placements {
		tile.layer.Set(position, tile.id)
	}
}

// inferTileNames returns the tiles of a symbol that the legend lacks: none for an empty cell,
// the tile of a conventional roguelike symbol, the tile of that name, or else a new tile.
func (r *reader) inferTileNames(symbol string) []string {
	symbol = decimalIntegerPattern.ReplaceAllString(symbol, "$1")
	if strings.TrimSpace(symbol) == "" || symbol == "-1" {
		return nil
	}
	conventionalNames := map[string]string{
		"#": "wall", ".": "floor", "@": "player", "+": "door", "~": "water", ">": "steps", "$": "coin", `"`: "grass",
	}
	for _, candidate := range []string{conventionalNames[symbol], symbol} {
		if name, isShared := r.findSharedName(candidate); isShared {
			return []string{name}
		}
	}
	if _, err := strconv.Atoi(symbol); err == nil || r.formatKey == textFormatKey {
		return []string{"tile_" + exchange.MakeLabel(symbol, "")}
	}
	name := exchange.MakeLabel(symbol, "tile")
	r.unknownFields = append(r.unknownFields, strconv.Quote(name))
	return []string{name}
}

// defineSymbol assigns each tile of entry to a layer, and creates the tiles that do not exist.
// A stack that does not start on the floor layer gets a floor tile under it.
func (r *reader) defineSymbol(entry legendEntry) (placements []placement) {
	for i, name := range entry.tileNames {
		name, isShared := r.findSharedName(name)
		entry.tileNames[i] = name
		layerName := tilemap.Floor
		if len(placements) > 0 {
			layerName = tilemap.Doodad
		}
		id := r.builder.TileID(name)
		if id == tilemap.Empty {
			id = r.builder.DefineTile(newTile(name, entry.symbol, layerName))
		} else if isShared {
			layerName = cmp.Or(r.builder.SharedTiles().FindTile(name).Layer, layerName)
		}
		if len(placements) == 0 && layerName != tilemap.Floor {
			placements = append(placements, placement{r.builder.EnsureLayer(tilemap.Floor), r.builder.TileID("floor")})
		}
		placements = append(placements, placement{r.builder.EnsureLayer(layerName), id})
	}
	r.placements[norm.NFC.String(entry.symbol)] = placements
	if len(entry.tileNames) > 0 || strings.TrimSpace(entry.symbol) != "" {
		r.topTileNames[entry.symbol] = entry.topTileName()
	}
	return placements
}

// newTile returns a tile whose glyph is symbol if that fits a cell, with colours derived from name.
func newTile(name, symbol, layerName string) tilemap.Tile {
	const maxGlyphBytes = 32
	tile := tilemap.Tile{Name: name, Glyph: symbol, FG: exchange.PlaceholderColor(name, 0.95)}
	width := uniseg.StringWidth(symbol)
	if width < 1 || width > 2 || len(symbol) > maxGlyphBytes || diag.SanitizeLine(symbol) != symbol {
		tile.Glyph = exchange.PlaceholderGlyph(symbol)
	}
	if layerName == tilemap.Floor {
		tile.BG = exchange.PlaceholderColor(name, 0.25)
	} else {
		tile.Layer = layerName
	}
	return tile
}

// buildPack returns the finished map, with a player added if the grid has none.
func (r *reader) buildPack() (*exchange.Pack, error) {
	m, err := r.builder.BuildMap()
	if err != nil {
		return nil, err
	}
	foreign := map[string]any{r.formatKey: r.topTileNames.ToMap()}
	player, _ := m.Tileset().Lookup("player")
	if m.Mobs().CountTiles(player) == 0 {
		r.job.AddPlayer(m, nil, nil)
		if position, isAdded := m.Mobs().FindFirst(player); isAdded {
			foreign[addedPlayerKey] = map[string]any{"x": float64(position.X), "y": float64(position.Y)}
		}
	}
	info := m.Info()
	info.Foreign = foreign
	m.SetInfo(info)
	return exchange.NewSingleLevelPack(m), nil
}
