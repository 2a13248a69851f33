package ldtk

import (
	"cmp"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"errors"
	"strings"

	"tilery/internal/diag"
	"tilery/internal/memorycap"
	"tilery/tilemap"
)

// These types are the parts of LDtk's JSON schema that an import reads. LDtk derives the keys
// that start with two underscores for the convenience of importers.
type (
	project struct {
		JSONVersion string      `json:"jsonVersion"`
		Definitions definitions `json:"defs"`
		Levels      []level     `json:"levels"`
		Worlds      []world     `json:"worlds"`
	}
	world struct {
		Identifier string  `json:"identifier"`
		Levels     []level `json:"levels"`
	}
	definitions struct {
		Layers   []layerDefinition   `json:"layers"`
		Entities []entityDefinition  `json:"entities"`
		Tilesets []tilesetDefinition `json:"tilesets"`
	}
	layerDefinition struct {
		UID           int            `json:"uid"`
		IntGridValues []intGridValue `json:"intGridValues"`
	}
	intGridValue struct {
		Value      int32  `json:"value"`
		Identifier string `json:"identifier"`
		Color      string `json:"color"`
	}
	entityDefinition struct {
		UID              int     `json:"uid"`
		Color            string  `json:"color"`
		TileRenderMode   string  `json:"tileRenderMode"`
		NineSliceBorders []int32 `json:"nineSliceBorders"`
	}
	enumTag struct {
		Value   string  `json:"enumValueId"`
		TileIDs []int32 `json:"tileIds"`
	}
	tilesetDefinition struct {
		UID             int        `json:"uid"`
		Identifier      string     `json:"identifier"`
		TileSize        int        `json:"tileGridSize"`
		Padding         int        `json:"padding"`
		Spacing         int        `json:"spacing"`
		EmbeddedAtlas   string     `json:"embedAtlas"`
		ImagePath       string     `json:"relPath"`
		CustomData      []struct{} `json:"customData"`
		EnumTags        []enumTag  `json:"enumTags"`
		CachedPixelData struct {
			AverageColors string `json:"averageColors"`
		} `json:"cachedPixelData"`
	}
	level struct {
		Identifier         string              `json:"identifier"`
		IID                string              `json:"iid"`
		ExternalPath       string              `json:"externalRelPath"`
		BackgroundPath     string              `json:"bgRelPath"`
		BackgroundPosition *backgroundPosition `json:"__bgPos"`
		BackgroundColor    string              `json:"__bgColor"`
		WorldX             float64             `json:"worldX"`
		WorldY             float64             `json:"worldY"`
		WorldDepth         float64             `json:"worldDepth"`
		PixelWidth         int32               `json:"pxWid"`
		PixelHeight        int32               `json:"pxHei"`
		Fields             []fieldInstance     `json:"fieldInstances"`
		Layers             []layerInstance     `json:"layerInstances"` // the top one first
	}
	backgroundPosition struct {
		TopLeft  [2]float64 `json:"topLeftPx"`
		Scale    [2]float64 `json:"scale"`
		CropRect [4]float64 `json:"cropRect"` // x, y, width, height
	}
	layerInstance struct {
		Identifier     string           `json:"__identifier"`
		Type           string           `json:"__type"`
		ColumnCount    int32            `json:"__cWid"`
		RowCount       int32            `json:"__cHei"`
		GridSize       int32            `json:"__gridSize"`
		Opacity        *float64         `json:"__opacity"`
		OffsetX        float64          `json:"__pxTotalOffsetX"`
		OffsetY        float64          `json:"__pxTotalOffsetY"`
		TilesetUID     int              `json:"__tilesetDefUid"`
		Visible        *bool            `json:"visible"`
		DefinitionUID  int              `json:"layerDefUid"`
		IntGrid        []int32          `json:"intGridCsv"`
		GridTiles      []tileInstance   `json:"gridTiles"`
		AutoLayerTiles []tileInstance   `json:"autoLayerTiles"`
		Entities       []entityInstance `json:"entityInstances"`
	}
	tileInstance struct {
		Position       [2]int32 `json:"px"`
		SourcePosition [2]int32 `json:"src"`
		FlipBits       int      `json:"f"`
		ID             int      `json:"t"`
		Alpha          *float64 `json:"a"`
	}
	entityInstance struct {
		Identifier    string          `json:"__identifier"`
		GridPosition  [2]int32        `json:"__grid"`
		Tags          []string        `json:"__tags"`
		Pivot         [2]float64      `json:"__pivot"`
		Tile          *tileRect       `json:"__tile"` // nil if the entity has no art
		IID           string          `json:"iid"`
		DefinitionUID int             `json:"defUid"`
		Position      [2]float64      `json:"px"`
		Width         float64         `json:"width"`
		Height        float64         `json:"height"`
		Fields        []fieldInstance `json:"fieldInstances"`

		cellName string // unique in the level; assigned by the importer
	}
	tileRect struct {
		TilesetUID int       `json:"tilesetUid"`
		X          int32     `json:"x"`
		Y          int32     `json:"y"`
		Width      int32     `json:"w"`
		Height     int32     `json:"h"`
		LegacyRect *[4]int32 `json:"srcRect"` // replaces those four before version 1.0
	}
	fieldInstance struct {
		Identifier string `json:"__identifier"`
		Type       string `json:"__type"`
		Value      any    `json:"__value"`
	}
)

func (layer *layerInstance) isHidden() bool { return layer.Visible != nil && !*layer.Visible }

func (layer *layerInstance) getOpacity() float64 {
	if layer.Opacity == nil {
		return 1
	}
	return min(max(*layer.Opacity, 0), 1)
}

func (r *tileRect) getArea() tilemap.Rect {
	values := *cmp.Or(r.LegacyRect, &[4]int32{r.X, r.Y, r.Width, r.Height})
	corner := tilemap.Pt(int(values[0]), int(values[1]))
	return tilemap.Rect{Min: corner, Max: corner.Add(tilemap.Pt(int(values[2]), int(values[3])))}
}

// decodeJSON unmarshals text into target. An error has fileName and a line number.
func decodeJSON(fileName, text string, target any) error {
	// Counting is much cheaper than allocating. The largest struct is an entity, in a slice that grows.
	const maxObjectCount, bytesPerObject, bytesPerValue = 8_000_000, 300, 12
	objectCount := strings.Count(text, "{")
	if objectCount > maxObjectCount {
		return diag.Errorf(diag.Pos{File: fileName}, "the file has more than %d tiles, entities and fields; save its levels in separate files", maxObjectCount)
	}
	if err := memorycap.Check(int64(len(text)) + bytesPerObject*int64(objectCount) + bytesPerValue*int64(strings.Count(text, ","))); err != nil {
		return diag.Errorf(diag.Pos{File: fileName}, "%v", err)
	}
	err := json.Unmarshal([]byte(text), target, jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	getPosition := func(offset int64) diag.Pos {
		return diag.Pos{File: fileName, Line: strings.Count(text[:min(int(offset), len(text))], "\n") + 1}
	}
	if syntaxErr, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		return diag.Errorf(getPosition(syntaxErr.ByteOffset), "the JSON is truncated or malformed (%v)", syntaxErr.Err)
	}
	if typeErr, ok := errors.AsType[*json.SemanticError](err); ok {
		location := cmp.Or(string(typeErr.JSONPointer), "the top level")
		return diag.Errorf(getPosition(typeErr.ByteOffset), "the value at %.200s does not match LDtk's schema", location)
	}
	return err
}
