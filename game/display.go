package game

import (
	"slices"

	"tilery/tilemap"
)

// Display is the rules' settings for what the player sees. It is undone with its
// turn. The rules cannot read it, so it is not part of [Game.Hash].
type Display struct {
	StatusLine   string // the status line
	HiddenLayers []HiddenLayer
	Sight        *tilemap.Region // the cells in view; nil when all are
	Score        Score
}

// HiddenLayer is a layer that the player cannot see.
type HiddenLayer struct {
	Layer string
	Under string // if set, the layer is hidden only on cells that have this tile or tag
}

// Score is a number to show with a game's result, such as a Minesweeper board's
// 3BV. A timed game also shows it per second. Label is "" if there is no score.
type Score struct {
	Label string
	Value float64
}

// Visibility is how much the player can see of a cell.
type Visibility uint8

// The values of [Visibility].
const (
	Unseen     Visibility = iota
	Remembered            // in view earlier; drawn without mobs and effects
	InView
)

// seenTile marks the cells of loadedMap.seen that have been in view.
const seenTile tilemap.ID = 1

// Display returns the rules' settings for what the player sees.
func (g *Game) Display() Display { return *g.getShownDisplay() }

// HasHiddenInformation reports whether a layer is hidden, or a cell of the current map is out of view.
func (g *Game) HasHiddenInformation() bool {
	defer g.ShowFrame(g.suspendFrame())
	return g.isSightLimited() || len(g.current.display.HiddenLayers) > 0
}

// HasHiddenTiles is like [Game.HasHiddenInformation], but ignores a hidden layer that has no
// tile on the current map. While it is false, a search sees no more than the player does.
func (g *Game) HasHiddenTiles() bool {
	defer g.ShowFrame(g.suspendFrame())
	return g.isSightLimited() || slices.ContainsFunc(g.current.display.HiddenLayers, func(hidden HiddenLayer) bool {
		layer := g.Map().Layer(hidden.Layer)
		return layer != nil && !layer.IsEmpty()
	})
}

// isSightLimited reports whether a cell of the current map is out of view. No frame may be shown.
func (g *Game) isSightLimited() bool {
	sight, size := g.current.display.Sight, g.Map().Size()
	return sight != nil && sight.Len() < size.X*size.Y
}

// Visibility returns how much the player can see of the cell p of the current map.
func (g *Game) Visibility(p tilemap.Point) Visibility {
	if sight := g.getShownDisplay().Sight; sight == nil || sight.Has(p) {
		return InView
	}
	if seen := g.getShownMap().seen; seen != nil && seen.Layer(tilemap.Floor).At(p) != tilemap.Empty {
		return Remembered
	}
	return Unseen
}

// IsVisible reports whether the player may see the tile at p on layer, which belongs
// to the current map. Every front end must call it before drawing a tile.
func (g *Game) IsVisible(layer *tilemap.Layer, p tilemap.Point) bool {
	name := layer.Name()
	visibility := g.Visibility(p)
	if name == tilemap.Trigger || visibility == Unseen {
		return false
	}
	if visibility == Remembered && (name == tilemap.Mob || name == tilemap.Effect) {
		return false
	}
	if tile := layer.Tile(p); tile != nil && slices.Contains(tile.Tags, tilemap.TagEditorOnly) {
		return false
	}
	return !slices.ContainsFunc(g.getShownDisplay().HiddenLayers, func(hidden HiddenLayer) bool {
		if hidden.Layer != name {
			return false
		}
		if hidden.Under == "" {
			return true
		}
		covers, _ := layer.Tileset().Lookup(hidden.Under)
		return layer.Map().HasMatchAt(p, covers)
	})
}

// editDisplay replaces the display with a copy that the caller may modify, and
// returns that. The undo history may still refer to the previous one.
func (t *Turn) editDisplay() *Display {
	t.game.current.display = new(*t.game.current.display)
	return t.game.current.display
}

// SetStatusLine sets the status line.
func (t *Turn) SetStatusLine(text string) {
	if text != t.game.current.display.StatusLine {
		t.editDisplay().StatusLine = text
	}
}

// SetScore sets the number that is shown with the game's result.
func (t *Turn) SetScore(score Score) { t.editDisplay().Score = score }

// HideLayer hides a layer from the player. It replaces any earlier setting for that layer.
func (t *Turn) HideLayer(hidden HiddenLayer) {
	t.ShowLayer(hidden.Layer) // which leaves an unshared display
	display := t.game.current.display
	display.HiddenLayers = append(display.HiddenLayers, hidden)
}

// ShowLayer reverts [Turn.HideLayer] for the layer named layerName.
func (t *Turn) ShowLayer(layerName string) {
	display := t.editDisplay()
	display.HiddenLayers = slices.DeleteFunc(slices.Clone(display.HiddenLayers), func(hidden HiddenLayer) bool { return hidden.Layer == layerName })
}

// SetSight limits the player's view of the current map to cells, and marks those as
// seen. If cells is nil, the whole map is in view.
func (t *Turn) SetSight(cells *tilemap.Region) {
	t.editDisplay().Sight = cells
	if cells != nil {
		t.game.ensureSeenLayer(t.game.current.loaded).FillRegion(cells, seenTile)
	}
}

// ClearSeenCells makes every [Remembered] cell of the current map [Unseen].
func (t *Turn) ClearSeenCells() {
	loaded := t.game.current.loaded
	allCells := tilemap.SelectRegion(loaded.m.Bounds(), tilemap.AllCells)
	t.game.ensureSeenLayer(loaded).FillRegion(allCells, tilemap.Empty)
	t.SetSight(t.game.current.display.Sight)
}

// ensureSeenLayer returns the layer that marks the seen cells of loaded, at that
// map's present size. It belongs to a map of its own, so that the journal undoes it.
func (g *Game) ensureSeenLayer(loaded *loadedMap) *tilemap.Layer {
	// These calls cannot fail: the tileset is constant, and the size is that of an existing map.
	if loaded.seen == nil {
		tileset, _ := tilemap.NewTileset([]tilemap.Tile{{Name: "seen"}}, nil)
		loaded.seen, _ = tilemap.New(loaded.m.Size(), tileset)
		loaded.seen.SetJournal(&g.journal)
	}
	_ = loaded.seen.Resize(loaded.m.Size(), tilemap.Point{})
	return loaded.seen.Layer(tilemap.Floor)
}
