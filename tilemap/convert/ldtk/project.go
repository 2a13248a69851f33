// Package ldtk imports a project of the LDtk editor, version 0.8 or later, as a pack with one
// map per level. All file access goes through an [exchange.Job]. The package must not import
// game, script or editor.
package ldtk

import (
	"cmp"
	"path"
	"path/filepath"
	"strings"

	"tilery/tilemap"
	"tilery/tilemap/convert/exchange"
	"tilery/tilemap/mapfile"
)

// formatKey is the key of this package's metadata under `foreign:`.
const formatKey = "ldtk"

// playerName is the name, or the tag, by which rules identify the player on any layer.
const playerName = "player"

// projectImporter holds what the levels of a project share.
type projectImporter struct {
	job         *exchange.Job
	project     project
	entityLinks map[string]entityLink // by IID
	loadedPaths map[string]bool       // of the external level files
	cellSize    int                   // in pixels: the smallest grid size of any layer

	registry         *definitionRegistry
	entitiesByUID    map[int]entityDefinition
	entityFields     map[string]tilemap.Fields // by entity identifier
	firstEntityTiles map[string]*tilemap.Tile  // by entity identifier
	tilesets         []*tilesetArt             // those that have a sheet
	tilesetsByUID    map[int]*tilesetArt
	backgrounds      map[string]*tilesetArt // by image path
	images           map[string]copiedImage // by image path

	generatedImageCount, generatedPixelCount int
}

// entityLink identifies the cell of an entity.
type entityLink struct{ fileName, cellName string }

// plannedLevel is a level with the name and size of its map.
type plannedLevel struct {
	*level
	worldName string
	fileName  string
	size      tilemap.Point
}

// Read converts text, a decoded .ldtk file, to a pack with the levels of every world in order.
func Read(job *exchange.Job, text string) (*exchange.Pack, error) {
	// Counting is much cheaper than allocating the levels first.
	if levelCount := strings.Count(text, `"layerInstances"`); levelCount > exchange.MaxLevels {
		return nil, newLevelCountError(job, levelCount)
	}
	im := &projectImporter{
		job:              job,
		entityLinks:      map[string]entityLink{},
		loadedPaths:      map[string]bool{},
		entitiesByUID:    map[int]entityDefinition{},
		entityFields:     map[string]tilemap.Fields{},
		firstEntityTiles: map[string]*tilemap.Tile{},
		tilesetsByUID:    map[int]*tilesetArt{},
		backgrounds:      map[string]*tilesetArt{},
		images:           map[string]copiedImage{},
	}
	if err := decodeJSON(job.Source, text, &im.project); err != nil {
		return nil, err
	}
	if im.project.JSONVersion == "" {
		return nil, job.Errorf(0, "the file is not an LDtk project; import the .ldtk file, which includes its levels")
	}
	levels, err := im.planLevels()
	if err != nil {
		return nil, err
	}
	emptyMap, err := job.NewBuilder(tilemap.Pt(1, 1), mapfile.DefaultRules, mapfile.DefaultTileset)
	if err != nil {
		return nil, err
	}
	im.registry = newDefinitionRegistry(emptyMap.SharedTiles())
	im.importTilesets(levels)
	for _, definition := range im.project.Definitions.Entities {
		im.entitiesByUID[definition.UID] = definition
	}
	pack := &exchange.Pack{Name: job.SourceStem(), SharesDefinitions: true}
	for _, planned := range levels {
		m, err := im.importLevel(planned)
		if err != nil {
			return nil, err
		}
		pack.Levels = append(pack.Levels, exchange.Level{File: planned.fileName, Map: m})
	}
	return pack, nil
}

func newLevelCountError(job *exchange.Job, levelCount int) error {
	return job.Errorf(0, "the project has %d levels, and an import needs from 1 to %d", levelCount, exchange.MaxLevels)
}

// planLevels loads and measures all levels, and names their files and entities. A reference can
// point to any level, so this precedes the import of the first one.
func (im *projectImporter) planLevels() (levels []*plannedLevel, err error) {
	for _, w := range append([]world{{Levels: im.project.Levels}}, im.project.Worlds...) {
		for index := range w.Levels {
			levels = append(levels, &plannedLevel{level: &w.Levels[index], worldName: w.Identifier})
		}
	}
	if len(levels) == 0 || len(levels) > exchange.MaxLevels {
		return nil, newLevelCountError(im.job, len(levels))
	}
	for _, planned := range levels {
		if err := im.loadExternalLevel(planned.level); err != nil {
			return nil, err
		}
		if err := im.reduceCellSize(planned); err != nil {
			return nil, err
		}
	}
	im.cellSize = cmp.Or(im.cellSize, tilemap.DefaultCellSide)
	var fileNames exchange.NameAllocator
	fileNames.AllocateName("pack")
	fileNames.AllocateName("tiles")
	floorCellCount := 0
	for _, planned := range levels {
		if err := im.measureLevel(planned); err != nil {
			return nil, err
		}
		floorCellCount += planned.size.X * planned.size.Y
		if err := im.job.CheckCellLimit(floorCellCount); err != nil {
			return nil, err
		}
		baseName := exchange.MakeSlug(planned.Identifier, "level")
		if prefix := exchange.MakeSlug(planned.worldName, "world"); len(im.project.Worlds) > 1 && !strings.HasPrefix(baseName, prefix) {
			baseName = prefix + "_" + baseName
		}
		planned.fileName = fileNames.AllocateName(baseName) + ".yaml"
		im.registerEntities(planned)
	}
	return levels, nil
}

// loadExternalLevel fills in target from its .ldtkl file, if it is stored separately.
func (im *projectImporter) loadExternalLevel(target *level) error {
	if target.Layers != nil || target.ExternalPath == "" {
		return nil
	}
	filePath := path.Clean(strings.ReplaceAll(target.ExternalPath, `\`, "/"))
	if !strings.EqualFold(path.Ext(filePath), ".ldtkl") || im.loadedPaths[filePath] {
		return im.job.Errorf(0, "the level %.40q must have its own .ldtkl file, not %.200q", target.Identifier, filePath)
	}
	im.loadedPaths[filePath] = true
	data, err := im.job.ReadReference(filePath)
	if err != nil {
		return im.job.Errorf(0, "the level %.40q is in %.200q, which cannot be read: %v", target.Identifier, filePath, err)
	}
	displayPath := filepath.Join(filepath.Dir(im.job.Source), filePath)
	text, err := im.job.DecodeText(displayPath, string(data))
	if err != nil {
		return err
	}
	return decodeJSON(displayPath, text, target)
}

// reduceCellSize lowers im.cellSize to the smallest grid size of the layers of planned.
func (im *projectImporter) reduceCellSize(planned *plannedLevel) error {
	for _, layer := range planned.Layers {
		gridSize := int(layer.GridSize)
		if gridSize < 1 || gridSize > maxPixelDistance {
			return im.job.Errorf(0, "the layer %.40q of %.40q has an invalid grid size of %d pixels", layer.Identifier, planned.Identifier, gridSize)
		}
		im.cellSize = min(cmp.Or(im.cellSize, gridSize), gridSize)
	}
	return nil
}

// measureLevel sets the size of planned.
func (im *projectImporter) measureLevel(planned *plannedLevel) error {
	planned.size = tilemap.Pt(int(planned.PixelWidth)+im.cellSize-1, int(planned.PixelHeight)+im.cellSize-1).Div(im.cellSize)
	if err := tilemap.CheckSize(planned.size); err != nil {
		return im.job.Errorf(0, "the level %.40q: %v", planned.Identifier, err)
	}
	return nil
}

// registerEntities names the cell of each entity of planned, and records its fields.
func (im *projectImporter) registerEntities(planned *plannedLevel) {
	var cellNames exchange.NameAllocator
	for _, layer := range planned.Layers {
		for index := range layer.Entities {
			entity := &layer.Entities[index]
			entity.cellName = cellNames.AllocateName(exchange.MakeSlug(entity.Identifier, "entity"))
			im.entityLinks[entity.IID] = entityLink{planned.fileName, entity.cellName}
			im.recordEntityFields(entity.Identifier, entity.Fields)
		}
	}
}
