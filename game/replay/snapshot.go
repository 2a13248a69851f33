package replay

import (
	"bytes"
	"compress/gzip"
	"io"
	"maps"
	"slices"

	"tilery/game"
	"tilery/tilemap"
)

// A snapshot is a game's position and its latest messages, in a compressed binary
// form. Saved games store it, so its layout can change only with [Version].

const (
	maxSnapshotMessages = 1000
	maxSnapshotBytes    = 1 << 30 // uncompressed
)

// encodeSnapshot returns the snapshot of g, which must have no pending turn.
func encodeSnapshot(g *game.Game) []byte {
	var e encoder
	messages := g.Messages()
	e.writePosition(g.Position(), messages[max(len(messages)-maxSnapshotMessages, 0):])

	// None of these calls can fail: the level is valid, and the destination is memory.
	var compressed bytes.Buffer
	writer, _ := gzip.NewWriterLevel(&compressed, gzip.BestSpeed)
	_, _ = writer.Write(e.data)
	_ = writer.Close()
	return compressed.Bytes()
}

// decodeSnapshot decodes a result of encodeSnapshot. The maps take their tilesets from level.
func decodeSnapshot(snapshot []byte, level game.Level) (*game.Position, []game.Message, error) {
	reader, err := gzip.NewReader(bytes.NewReader(snapshot))
	if err != nil {
		return nil, nil, errCorruptSnapshot
	}
	data, err := io.ReadAll(io.LimitReader(reader, maxSnapshotBytes))
	if err != nil {
		return nil, nil, errCorruptSnapshot
	}
	d := decoder{remaining: data}
	position, messages := d.readPosition(level)
	return position, messages, d.err
}

func (e *encoder) writePosition(position *game.Position, messages []game.Message) {
	display := &position.Display
	e.writeStrings(position.Current, position.State, string(position.Random), display.StatusLine, display.Score.Label)
	e.writeFloat(display.Score.Value)
	e.writeRegion(display.Sight)
	e.writeInts(int(position.Status), len(display.HiddenLayers))
	for _, hidden := range display.HiddenLayers {
		e.writeStrings(hidden.Layer, hidden.Under)
	}
	e.writeInts(len(messages))
	for _, message := range messages {
		e.writeStrings(message.Text)
		e.writeInts(message.Turn)
	}
	e.writeInts(len(position.Maps))
	for _, mapPath := range slices.Sorted(maps.Keys(position.Maps)) {
		e.writeStrings(mapPath)
		e.writeRegion(position.Seen[mapPath])
		e.writeMap(position.Maps[mapPath])
	}
}

func (d *decoder) readPosition(level game.Level) (*game.Position, []game.Message) {
	position := &game.Position{Maps: map[string]*tilemap.Map{}, Seen: map[string]*tilemap.Region{}}
	position.Current = d.readString()
	position.State = d.readString()
	position.Random = []byte(d.readString())
	display := &position.Display
	display.StatusLine = d.readString()
	display.Score = game.Score{Label: d.readString(), Value: d.readFloat()}
	display.Sight = d.readRegion()
	position.Status = game.Status(d.readBoundedInt(int(game.Lost)))
	for range d.readCount() {
		display.HiddenLayers = append(display.HiddenLayers, game.HiddenLayer{Layer: d.readString(), Under: d.readString()})
	}
	var messages []game.Message
	for range d.readCount() {
		messages = append(messages, game.Message{Text: d.readString(), Turn: d.readInt()})
	}
	for mapCount := d.readCount(); mapCount > 0 && d.err == nil; mapCount-- {
		mapPath := d.readString()
		position.Seen[mapPath] = d.readRegion()
		m, err := level.Load(mapPath)
		d.recordError(err)
		if d.err == nil {
			position.Maps[mapPath] = m
			d.readMapInto(m)
		}
	}
	return position, messages
}

func (e *encoder) writeMap(m *tilemap.Map) {
	e.writeInts(m.Size().X, m.Size().Y, len(m.Layers()))
	for _, layer := range m.Layers() {
		e.writeStrings(layer.Name())
		e.writeTiles(layer)
		e.writeCellData(layer)
	}
	e.writeTiles(m.Overrides())
	e.writeCellData(m.Overrides())
}

// readMapInto gives m the stored size and layers.
func (d *decoder) readMapInto(m *tilemap.Map) {
	size := tilemap.Pt(d.readInt(), d.readInt())
	d.recordError(m.Resize(size, tilemap.Point{}))
	var layerBelow *tilemap.Layer
	for layerCount := d.readCount(); layerCount > 0 && d.err == nil; layerCount-- {
		name := d.readString()
		layer := m.Layer(name)
		if layer == nil {
			var err error
			layer, err = m.AddLayer(name, layerBelow)
			d.recordError(err)
		}
		if d.err == nil {
			d.readTilesInto(layer)
			d.readCellDataInto(layer)
		}
		layerBelow = layer
	}
	d.readTilesInto(m.Overrides())
	d.readCellDataInto(m.Overrides())
}

// writeTiles writes the cells of layer in row order, as runs. A run is a length
// and a palette index, in which 0 is empty. The first run of each tile takes the
// next free index, and is followed by the tile's name.
func (e *encoder) writeTiles(layer *tilemap.Layer) {
	paletteIndexByID := make([]int, layer.Tileset().Len()+1)
	paletteSize := 0
	writeRun := func(length int, id tilemap.ID) {
		if id == tilemap.Empty || paletteIndexByID[id] > 0 {
			e.writeInts(length, paletteIndexByID[id])
			return
		}
		paletteSize++
		paletteIndexByID[id] = paletteSize
		e.writeInts(length, paletteSize)
		e.writeStrings(layer.Tileset().Tile(id).Name)
	}
	runID, runLength := tilemap.Empty, 0
	extendRun := func(length int, id tilemap.ID) {
		if id != runID && length > 0 {
			if runLength > 0 {
				writeRun(runLength, runID)
			}
			runID = id
			runLength = 0
		}
		runLength += length
	}
	size := layer.Map().Size()
	nextIndex := 0
	for start, ids := range layer.AllSpans() {
		index := start.Y*size.X + start.X
		extendRun(index-nextIndex, tilemap.Empty)
		for _, id := range ids {
			extendRun(1, id)
		}
		nextIndex = index + len(ids)
	}
	extendRun(size.X*size.Y-nextIndex, tilemap.Empty)
	writeRun(runLength, runID)
}

func (d *decoder) readTilesInto(layer *tilemap.Layer) {
	size := layer.Map().Size()
	cellCount := size.X * size.Y
	var cells []tilemap.ID // stays nil if the layer is empty, both before and after
	palette := []tilemap.ID{tilemap.Empty}
	for start := 0; start < cellCount && d.err == nil; {
		runLength := d.readBoundedInt(cellCount - start)
		paletteIndex := d.readBoundedInt(len(palette))
		if paletteIndex == len(palette) {
			id, err := layer.Tileset().FindID(d.readString())
			d.recordError(err)
			palette = append(palette, id)
		}
		if cells == nil && (paletteIndex > 0 || !layer.IsEmpty()) {
			cells = make([]tilemap.ID, cellCount)
		}
		if paletteIndex > 0 {
			for i := range runLength {
				cells[start+i] = palette[paletteIndex]
			}
		}
		start += runLength
	}
	if cells != nil {
		layer.LoadTiles(cells)
	}
}

// These markers precede each cell that has data, and follow the last.
const (
	endOfCells = iota
	cellWithoutPlacement
	cellWithPlacement
)

func (e *encoder) writeCellData(layer *tilemap.Layer) {
	for at, data := range layer.AllData() {
		if data.Placement == nil {
			e.writeInts(cellWithoutPlacement)
		} else {
			e.writeInts(cellWithPlacement)
			e.writePlacement(data.Placement)
		}
		e.writeInts(at.X, at.Y)
		e.writeStrings(data.Name)
		if data.Props == nil {
			e.writeValue(nil)
		} else {
			e.writeValue(data.Props)
		}
		for _, script := range data.Scripts {
			e.writeStrings(script.Code, script.Pos.File)
			e.writeInts(script.Pos.Line, script.Pos.Column)
		}
	}
	e.writeInts(endOfCells)
}

func (d *decoder) readCellDataInto(layer *tilemap.Layer) {
	for marker := d.readBoundedInt(cellWithPlacement); marker != endOfCells; marker = d.readBoundedInt(cellWithPlacement) {
		data := &tilemap.Data{}
		if marker == cellWithPlacement {
			data.Placement = d.readPlacement()
		}
		at := tilemap.Pt(d.readInt(), d.readInt())
		data.Name = d.readString()
		data.Props, _ = d.readValue(0).(map[string]any)
		for hook := range data.Scripts {
			script := &data.Scripts[hook]
			script.Code = d.readString()
			script.Pos = tilemap.SourcePos{File: d.readString(), Line: d.readInt(), Column: d.readInt()}
		}
		layer.SetData(at, data)
	}
}

func (e *encoder) writePlacement(placement *tilemap.Placement) {
	for _, number := range []float64{placement.X, placement.Y, placement.Width, placement.Height, placement.Rotation, float64(placement.Z)} {
		e.writeFloat(number)
	}
	for _, flag := range []bool{placement.RepeatsX, placement.RepeatsY, placement.IsHidden} {
		e.writeValue(flag)
	}
}

func (d *decoder) readPlacement() *tilemap.Placement {
	readNumber := func(minValue float64) float64 {
		number := d.readFloat()
		if isInRange := number >= minValue && number <= tilemap.MaxPlacementValue; !isInRange {
			d.recordError(errCorruptSnapshot)
			return 0
		}
		return number
	}
	readFlag := func() bool { return d.readValue(0) == true }
	const minValue = -tilemap.MaxPlacementValue
	return &tilemap.Placement{
		X: readNumber(minValue), Y: readNumber(minValue), Width: readNumber(0), Height: readNumber(0),
		Rotation: readNumber(minValue), Z: int(d.readFloat()),
		RepeatsX: readFlag(), RepeatsY: readFlag(), IsHidden: readFlag(),
	}
}
