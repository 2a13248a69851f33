// Package gen generates caves, rooms, mazes and terrain from a seed, paints terrain sets, and
// selects the variants of auto-tiles. The command line, the editor and Lua all list the generators
// from [Generators]. It has no file I/O, and does not import game or script.
//
// All arithmetic is in integers, so a seed gives the same map on every machine.
package gen

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"

	"tilery/internal/diag"
	"tilery/tilemap"
)

// Generator describes a generator and its params.
type Generator struct {
	Name, Help string
	Params     tilemap.Fields
	generate   func(*job) brush
}

// brush returns the tile for each cell of a job.
type brush func(tilemap.Point) tilemap.ID

// Generators lists the generators.
func Generators() []Generator {
	carveParams := []tilemap.Field{
		newTileField("floor", "floor", "The tile of the floor"),
		newTileField("wall", "wall", "The tile of the walls"),
		{Name: "outline", Type: tilemap.TypeBool, Default: false, Help: "Keep only the walls that touch a floor"},
	}
	return []Generator{
		{"caves", "Winding caverns, all connected", append([]tilemap.Field{
			newIntField("rock", 47, 0, 65, "Percent of cells that start as rock; more gives tighter caves"),
			newIntField("smooth", 4, 0, 10, "Rounds of smoothing"),
		}, carveParams...), generateCaves},
		{"rooms", "Rooms joined by corridors", append([]tilemap.Field{
			newIntField("smallest", 3, 1, 100, "The shortest side of a room"),
			newIntField("largest", 9, 1, 100, "The longest side of a room"),
			newIntField("loops", 35, 0, 100, "Percent chance of an extra corridor between two parts"),
		}, carveParams...), generateRooms},
		{"maze", "A maze with one path between any two cells", append([]tilemap.Field{
			newIntField("passage", 1, 1, 16, "The width of a passage"),
			newIntField("loops", 0, 0, 100, "Percent of dead ends that are opened into loops"),
		}, carveParams...), generateMaze},
		{"terrain", "Seas, shores, meadows and hills", []tilemap.Field{
			newIntField("scale", 20, 2, 2048, "The width of a typical lake or hill"),
			newIntField("sea", 35, 0, 100, "Percent of cells under water"),
			newIntField("beach", 8, 0, 100, "Percent of cells that are shore"),
			newIntField("hills", 10, 0, 100, "Percent of cells that are high ground"),
			{Name: "island", Type: tilemap.TypeBool, Default: false, Help: "Lower the land towards the edges"},
			newTileField("water", "water", "The tile of the sea"),
			newTileField("shore", "sand", "The tile of the beach"),
			newTileField("land", "grass", "The tile of the meadows"),
			newTileField("peak", "rock", "The tile of the hills"),
		}, generateTerrain},
	}
}

func newIntField(name string, defaultValue, minValue, maxValue float64, help string) tilemap.Field {
	return tilemap.Field{Name: name, Type: tilemap.TypeInt, Default: defaultValue, Min: &minValue, Max: &maxValue, Help: help}
}

func newTileField(name, defaultValue, help string) tilemap.Field {
	return tilemap.Field{Name: name, Type: tilemap.TypeTile, Default: defaultValue, Help: help}
}

// FindGenerator returns the generator with the given name. The error suggests the closest name.
func FindGenerator(name string) (Generator, error) {
	kinds := Generators()
	i, err := diag.FindByName("generator", name, kinds, func(k Generator) string { return k.Name })
	if err != nil {
		return Generator{}, err
	}
	return kinds[i], nil
}

// Generate paints every cell of area on l with the generator named kind, and then calls [UpdateAutotiles].
// Missing params have their defaults, and a tile param of "" erases. After an error, l is
// unchanged. The cost is proportional to the bounding rectangle of area.
func Generate(kind string, l *tilemap.Layer, area *tilemap.Region, random rand.Source, params map[string]any) error {
	return GenerateWithProgress(kind, l, area, random, params, nil)
}

// GenerateWithProgress is [Generate] with a reportProgress, which may be nil.
func GenerateWithProgress(
	kind string, l *tilemap.Layer, area *tilemap.Region, random rand.Source, params map[string]any, reportProgress ProgressFunc,
) (err error) {
	defer recoverAbort(&err)
	k, err := FindGenerator(kind)
	if err != nil {
		return err
	}
	j := &job{Rand: rand.New(random), tiles: map[string]tilemap.ID{}, reportProgress: reportProgress}
	j.params, err = k.ResolveParams(params)
	if err != nil {
		return err
	}
	for _, field := range k.Params {
		if name, _ := j.params[field.Name].(string); field.Type == tilemap.TypeTile && name != "" {
			j.tiles[field.Name], err = l.Tileset().FindID(name)
			if err != nil {
				return fmt.Errorf("param %s: %w", field.Name, err)
			}
		}
	}
	area = tilemap.SelectRegion(area.Bounds().Intersect(l.Map().Bounds()), area.Mask())
	frame := area.Bounds()
	if frame.Empty() {
		return nil
	}
	j.Map, err = tilemap.New(frame.Size(), l.Tileset())
	if err != nil {
		return err
	}
	j.beginStage(10, frame.Dx()*frame.Dy())
	j.area = j.selectCells(func(p tilemap.Point) bool { return area.Has(p.Add(frame.Min)) })
	paint := k.generate(j)
	j.beginStage(100, 0)
	l.PaintRegion(area, func(p tilemap.Point) tilemap.ID { return paint(p.Sub(frame.Min)) })
	UpdateAutotiles(l, area)
	return nil
}

// ResolveParams validates the given params, and returns them with defaults for the missing ones.
// A string is parsed as user input, and a nil value counts as missing.
func (k Generator) ResolveParams(given map[string]any) (params map[string]any, err error) {
	params = k.Params.Defaults()
	for _, name := range slices.Sorted(maps.Keys(given)) {
		if given[name] == nil {
			continue
		}
		params[name], err = k.Params.ResolveParam(name, given[name])
		if err != nil {
			return nil, err
		}
	}
	return params, nil
}

// job is one run of a generator. Its Map is empty and has the size of the area's bounding
// rectangle, so that the result does not depend on the area's position.
type job struct {
	*tilemap.Map
	*rand.Rand
	area   *tilemap.Region
	params map[string]any
	tiles  map[string]tilemap.ID // by the name of the param

	reportProgress                ProgressFunc
	stage                         stage
	stageStepCount, doneStepCount int
}

func (j *job) intParam(name string) int   { return int(j.params[name].(float64)) }
func (j *job) boolParam(name string) bool { return j.params[name].(bool) }

// rollPercent returns true with a probability of percent/100.
func (j *job) rollPercent(percent int) bool { return j.IntN(100) < percent }

// randomInRange returns a random integer from minValue to maxValue, both included.
func (j *job) randomInRange(minValue, maxValue int) int {
	return minValue + j.IntN(maxValue-minValue+1)
}

func (j *job) selectCells(predicate func(tilemap.Point) bool) *tilemap.Region {
	return tilemap.SelectRegion(j.Bounds(), tilemap.NewMask(j.Bounds(), func(p tilemap.Point) bool {
		j.advanceStage()
		return predicate(p)
	}))
}
