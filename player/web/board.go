package web

import (
	"cmp"
	"slices"

	"tilery/game"
	"tilery/player"
	"tilery/tilemap"
	"tilery/tilemap/render"
)

const (
	// defaultWindowSide applies until the page has requested a window of the present map.
	defaultWindowSide = 64
	// valuesPerTile is the length of an entry of [Board.Tiles].
	valuesPerTile = 3
)

// Board is a window of a map, as the player may see it.
type Board struct {
	// MapSerial changes when another map is shown.
	MapSerial int
	// Size is that of the map in cells, and CellSize that of a cell's art in pixels.
	Size, CellSize tilemap.Point
	Window         tilemap.Rect

	// HasChanged is false if Tiles and Glides are omitted, because they are those of the previous board.
	HasChanged bool
	// Tiles has an art index, a column and a row for each tile, in drawing order.
	Tiles  []int32
	Glides []Glide
	// GlideMilliseconds is how long the glides take, and GlideProgress is the fraction of that which has passed.
	GlideMilliseconds, GlideProgress float64
	Atlas                            AtlasChanges

	// Focus is the cell of the player, or else of the cursor.
	Focus                    tilemap.Point
	HasPlayer, CameraFollows bool
	Marks                    Marks
}

// Glide says that the tile at TileIndex of [Board.Tiles] is arriving from the cell From.
type Glide struct {
	TileIndex int
	From      tilemap.Point
}

// Marks are drawn on top of the tiles. A pointer is nil if there is no such mark.
type Marks struct {
	Cursor, HintTarget, ErrorCell *tilemap.Point
	HintCells                     []tilemap.Point
	// LegalCells has a column and a row for each cell on which an action is legal, if the rules restrict them.
	LegalCells []int32
}

// boardEncoder builds each [Board], and remembers what the page already has.
type boardEncoder struct {
	// window is the cells that the page has requested.
	window tilemap.Rect
	grid   render.Grid
	atlas  *atlas

	game      *game.Game
	mapPath   string
	mapSerial int
	// tiles and glides are those of the previous board.
	tiles  []int32
	glides []Glide
}

// encodePreview returns the board of g, which is not being played. It returns nil if g is nil.
func (b *boardEncoder) encodePreview(g *game.Game) *Board {
	if g == nil {
		return nil
	}
	view := &player.GameView{Game: g, Cursor: g.Map().Size().Div(2), CameraFollows: true}
	if position, exists := game.FindPlayer(g.Map()); exists {
		view.PlayerPosition = &position
	}
	return b.encodeGame(view)
}

func (b *boardEncoder) encodeGame(view *player.GameView) *Board {
	g := view.Game
	m := g.Map()
	b.switchMap(g)
	board := &Board{
		MapSerial:     b.mapSerial,
		Size:          m.Size(),
		CellSize:      m.Tileset().CellSize(),
		Focus:         *cmp.Or(view.PlayerPosition, &view.Cursor),
		HasPlayer:     view.PlayerPosition != nil,
		CameraFollows: view.CameraFollows,
	}
	board.Window = b.chooseWindow(board)
	board.Marks = newMarks(view, board.Window)

	// Art that is larger than a cell can reach the window from outside it.
	b.grid.Load(player.NewScene(g), board.Window.Inset(-b.atlas.measureOverhang(m.Tileset())).Intersect(m.Bounds()))
	list := tileList{grid: &b.grid, atlas: b.atlas, tiles: make([]int32, 0, len(b.tiles))}
	if view.Glide != nil {
		list.setMovements(view.Glide.Movements)
		board.GlideMilliseconds = float64(view.Glide.Duration.Microseconds()) / 1000
		board.GlideProgress = view.Glide.Progress
	}
	list.addLayers()
	board.Atlas = b.atlas.takeChanges()
	board.HasChanged = board.Atlas.IsReset || !slices.Equal(list.tiles, b.tiles) || !slices.Equal(list.glides, b.glides)
	if board.HasChanged {
		board.Tiles, board.Glides = list.tiles, list.glides
		b.tiles, b.glides = list.tiles, list.glides
	}
	return board
}

// switchMap discards what applied only to the previous board, if g shows another map.
func (b *boardEncoder) switchMap(g *game.Game) {
	isSameMap := g == b.game && g.Path() == b.mapPath
	if !isSameMap || b.atlas.isFull() {
		b.atlas = newAtlas()
	}
	// A restart or a reload keeps the zoom and the window.
	if b.game == nil || g.Path() != b.mapPath {
		b.mapSerial++
		b.window = tilemap.Rect{}
	}
	b.game = g
	b.mapPath = g.Path()
}

// chooseWindow returns the requested window, moved into the map. If the camera is about
// to follow the focus out of it, the window is centred there, which saves a round trip.
func (b *boardEncoder) chooseWindow(board *Board) tilemap.Rect {
	size := cmp.Or(b.window.Size(), tilemap.Pt(defaultWindowSide, defaultWindowSide))
	size = tilemap.Pt(min(size.X, board.Size.X), min(size.Y, board.Size.Y))
	origin := b.window.Min
	if b.window.Empty() || board.CameraFollows && !board.Focus.In(b.window) {
		origin = board.Focus.Sub(size.Div(2))
	}
	origin = tilemap.ClampPoint(origin, board.Size.Sub(size).Add(tilemap.Pt(1, 1)))
	return tilemap.Rect{Min: origin, Max: origin.Add(size)}
}

func newMarks(view *player.GameView, window tilemap.Rect) Marks {
	marks := Marks{HintCells: view.Hint.Cells}
	if view.Hint.Target != nil {
		marks.HintTarget = new(*view.Hint.Target)
	}
	isOnPlayer := view.PlayerPosition != nil && *view.PlayerPosition == view.Cursor
	if view.HasCursor && !isOnPlayer && view.Result == nil {
		marks.Cursor = &view.Cursor
	}
	if location := view.Error; location != nil && location.OnCell && location.Path == view.Game.Path() {
		marks.ErrorCell = &location.At
	}
	if view.LegalCells != nil {
		for cell := range tilemap.IteratePoints(window) {
			if view.LegalCells.Has(cell) {
				marks.LegalCells = append(marks.LegalCells, int32(cell.X), int32(cell.Y))
			}
		}
	}
	return marks
}
