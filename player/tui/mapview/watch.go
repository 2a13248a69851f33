package mapview

import (
	"time"

	"tilery/internal/tui"
	"tilery/tilemap"
	"tilery/tilemap/mapfile"
)

const (
	// imagePollInterval is how often the files of images are checked for changes.
	imagePollInterval = 500 * time.Millisecond
	// maxWatchedPacks bounds the packs that a renderer keeps alive. A playtest opens one at each reload.
	maxWatchedPacks = 16
)

type packState struct {
	generation int // the [mapfile.Pack.ImageGeneration] that the caches were made from
	pollTime   time.Time
}

// WatchImages reloads the sheets of tileset whose files have changed, and reports whether there
// was one. Call it in every frame, before drawing with tileset in either view. While it is called
// with a tileset that has sheets, it makes the screen redraw often enough to notice a change.
func (r *Renderer) WatchImages(canvas tui.Canvas, tileset *tilemap.Tileset) (isChanged bool) {
	now := time.Now()
	for _, sheet := range tileset.Sheets() {
		pack, _ := mapfile.ImagePath(sheet.Image)
		if pack == nil {
			continue
		}
		state := r.getPackState(pack)
		if now.Sub(state.pollTime) >= imagePollInterval {
			state.pollTime = now
			pack.ReloadImages()
		}
		// The generation also shows a reload by another page, such as a playtest.
		if generation := pack.ImageGeneration(); generation != state.generation {
			state.generation = generation
			isChanged = true
		}
		canvas.RedrawAfter(imagePollInterval)
	}
	if isChanged {
		r.ClearCaches()
	}
	return isChanged
}

func (r *Renderer) getPackState(pack *mapfile.Pack) *packState {
	if r.watchedPacks[pack] == nil {
		if len(r.watchedPacks) >= maxWatchedPacks {
			clear(r.watchedPacks)
		}
		r.watchedPacks[pack] = &packState{}
	}
	return r.watchedPacks[pack]
}
