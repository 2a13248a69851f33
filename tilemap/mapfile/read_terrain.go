package mapfile

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"tilery/internal/diag"
	"tilery/internal/yamldoc"
	"tilery/tilemap"
)

// namedFlip is an item of a terrain set's `flips`.
type namedFlip struct {
	name string
	flip tilemap.Flip
}

func listNamedFlips() []namedFlip {
	return []namedFlip{{"horizontal", tilemap.FlipHorizontal}, {"vertical", tilemap.FlipVertical}, {"rotate", tilemap.RotateClockwise}}
}

// readTerrainSets adds the sets in entry to definitions. Like malformed art, a malformed
// set does not prevent loading: it has only its name, its position and the error.
func (d *decoder) readTerrainSets(entry yamldoc.Entry, definitions *tilemap.Definitions) {
	var setEntries []yamldoc.Entry
	if err := d.readLeniently(func(d *decoder) { setEntries = d.ReadMap(entry) }); err != nil {
		definitions.Errors = append(definitions.Errors, err)
	}
	for _, setEntry := range setEntries {
		set := &tilemap.TerrainSet{}
		if err := d.readLeniently(func(d *decoder) { d.readTerrainSet(setEntry, set) }); err != nil {
			set = &tilemap.TerrainSet{Err: err}
		}
		set.Name, set.Pos = setEntry.Name(), setEntry.Pos()
		definitions.TerrainSets = append(definitions.TerrainSets, set)
	}
}

func (d *decoder) readTerrainSet(entry yamldoc.Entry, set *tilemap.TerrainSet) {
	record := d.ReadRecord(entry, "type", "terrains", "tiles", "flips", "prefer_unflipped", "foreign")
	set.Terrains = d.readTerrains(d.RequireEntry(entry, "terrains", "[grass, water]"))
	if d.Err != nil {
		return
	}
	set.Type = d.readTerrainType(entry, set.Terrains)
	set.PrefersUnflipped = d.ReadBool(record.Entry("prefer_unflipped"))
	set.Foreign = record.Get("foreign").Value()
	namedFlips := listNamedFlips()
	for _, name := range d.ReadStrings(record.Entry("flips")) {
		index, err := diag.FindByName("flip", name, namedFlips, func(flip namedFlip) string { return flip.name })
		d.ReportError(record.Get("flips").Pos(), err)
		if err == nil && !slices.Contains(set.Flips, namedFlips[index].flip) {
			set.Flips = append(set.Flips, namedFlips[index].flip)
		}
	}
	tileEntries := d.ReadMap(record.Entry("tiles"))
	if len(tileEntries) > tilemap.MaxTiles {
		d.ReportErrorf(entry.Pos(), "a terrain set can have at most %d tiles, not %d", tilemap.MaxTiles, len(tileEntries))
	}
	if d.Err != nil {
		return
	}
	notation := newTerrainNotation(set)
	for _, tileEntry := range tileEntries {
		set.Tiles = append(set.Tiles, d.readTerrainTile(tileEntry, notation))
	}
}

// readTerrains reads a list of names, or a map from names to definitions.
func (d *decoder) readTerrains(entry yamldoc.Entry) []tilemap.Terrain {
	items := entry.Value.Entries()
	if len(items) == 0 || len(items) > tilemap.MaxTerrains {
		d.ReportErrorf(entry.Pos(), "terrains must be a list or a map of 1 to %d terrains", tilemap.MaxTerrains)
		return nil
	}
	isList := entry.Value.Is(yamldoc.List)
	var names []string
	for _, item := range items {
		name := item.Name()
		if isList {
			name = d.ReadString(item)
		}
		if initial, _ := utf8.DecodeRuneInString(name); name == "" || !isTerrainSymbol(initial) || strings.Contains(name, "/") {
			d.ReportErrorf(item.Pos(), "the terrain name %.24q must not be empty, start with a dot or a space, or contain a slash", name)
		} else if slices.Contains(names, name) {
			d.ReportErrorf(item.Pos(), "the terrain %s is listed twice", name)
		}
		names = append(names, name)
	}
	terrains := make([]tilemap.Terrain, len(items))
	for index, item := range items {
		terrains[index] = tilemap.Terrain{Name: names[index], Probability: 1, Pos: item.Pos()}
		if !isList {
			d.readTerrain(item, &terrains[index], names)
		}
	}
	return terrains
}

// readTerrain reads the definition in entry into terrain. names has all terrains of its set.
func (d *decoder) readTerrain(entry yamldoc.Entry, terrain *tilemap.Terrain, names []string) {
	record := d.ReadRecord(entry, "symbol", "probability", "layout", "start", "background")
	terrain.Probability = d.readProbability(record.Entry("probability"))
	if symbolEntry := record.Entry("symbol"); symbolEntry.Value != nil {
		text := d.ReadString(symbolEntry)
		terrain.Symbol, _ = utf8.DecodeRuneInString(text)
		if string(terrain.Symbol) != text || !isTerrainSymbol(terrain.Symbol) {
			d.ReportTypeError(symbolEntry, "one character other than a dot, a slash or a space")
		}
	}
	if cmp.Or(record.Get("layout"), record.Get("start"), record.Get("background")) == nil {
		return
	}
	layoutEntry, startEntry := d.RequireEntry(entry, "layout", "corner16"), d.RequireEntry(entry, "start", "town_0")
	if d.Err != nil {
		return
	}
	layout, err := tilemap.FindTerrainLayout(d.ReadString(layoutEntry))
	d.ReportError(layoutEntry.Value.Pos(), err)
	start, isSheetCell := tilemap.ParseSheetCell(d.ReadString(startEntry))
	if !isSheetCell || start.Flip != 0 {
		d.ReportTypeError(startEntry, "an unflipped cell of a sheet, such as town_0")
	}
	terrain.Layout, terrain.Start = layout.Name, start
	if backgroundEntry := record.Entry("background"); backgroundEntry.Value != nil {
		index, err := diag.FindByName("terrain", d.ReadString(backgroundEntry), names, func(name string) string { return name })
		d.ReportError(backgroundEntry.Value.Pos(), err)
		if err == nil && names[index] == terrain.Name {
			d.ReportErrorf(backgroundEntry.Value.Pos(), "the terrain %s cannot be its own background", terrain.Name)
		}
		terrain.Background = tilemap.TerrainID(index + 1)
	}
}

// readTerrainType returns the `type` of the set in entry or, without one, that of the first layout of terrains.
func (d *decoder) readTerrainType(entry yamldoc.Entry, terrains []tilemap.Terrain) tilemap.TerrainType {
	typeEntry := entry.Value.Entry("type")
	setType := tilemap.TerrainType(d.ReadString(typeEntry))
	for _, terrain := range terrains {
		layout, err := tilemap.FindTerrainLayout(terrain.Layout)
		if err != nil {
			continue
		}
		setType = cmp.Or(setType, layout.Type)
		if (setType == tilemap.CornerTerrain) != (layout.Type == tilemap.CornerTerrain) {
			d.ReportErrorf(terrain.Pos, "the layout %s does not fit a set of type %s; move %s to another set", layout.Name, setType, terrain.Name)
		} else if setType == tilemap.BlobTerrain && terrain.Background != tilemap.NoTerrain {
			d.ReportErrorf(terrain.Pos, "a terrain of a blob set has no background; remove it, or write `type: edge` or `type: mixed`")
		}
	}
	switch setType {
	case tilemap.CornerTerrain, tilemap.EdgeTerrain, tilemap.MixedTerrain, tilemap.BlobTerrain:
	default:
		if d.RequireEntry(entry, "type", "corner").Value != nil {
			d.ReportTypeError(typeEntry, "corner, edge, mixed or blob")
		}
	}
	return setType
}

// readTerrainTile reads a pattern, or a map of a pattern and a probability.
func (d *decoder) readTerrainTile(entry yamldoc.Entry, notation terrainNotation) tilemap.TerrainTile {
	tile := tilemap.TerrainTile{Name: entry.Name(), Probability: 1, Pos: entry.Pos()}
	patternEntry := entry
	if entry.Value.Is(yamldoc.Map) {
		tile.Probability = d.readProbability(d.ReadRecord(entry, "pattern", "probability").Entry("probability"))
		patternEntry = d.RequireEntry(entry, "pattern", notation.formatPattern(tilemap.TerrainPattern{1, 1, 1, 1, 1, 1, 1, 1, 1}))
	}
	pattern, err := notation.parsePattern(d.ReadString(patternEntry))
	d.ReportError(patternEntry.Value.Pos(), err)
	tile.Pattern = pattern
	return tile
}

// readProbability returns 1 if entry is absent.
func (d *decoder) readProbability(entry yamldoc.Entry) float64 {
	if entry.Value == nil {
		return 1
	}
	probability := d.ReadNumber(entry)
	if !(probability >= 0 && probability <= tilemap.MaxTerrainProbability) {
		d.ReportErrorf(entry.Value.Pos(), "probability must be from 0 to %d, not %v", int(tilemap.MaxTerrainProbability), probability)
	}
	return probability
}
