package command

import (
	"maps"
	"slices"

	"tilery/game"
)

// OverlaySource returns what to draw over the current map, or nil for nothing. A front end
// calls it for each frame, so it must be fast.
type OverlaySource func() *game.Overlay

// Overlays lets commands tint and mark cells, with a summary and a legend. The zero value has no sources.
type Overlays struct {
	sources map[string]OverlaySource
}

// SetSource adds source, or replaces the one that has this name.
func (o *Overlays) SetSource(name string, source OverlaySource) {
	if o.sources == nil {
		o.sources = map[string]OverlaySource{}
	}
	o.sources[name] = source
}

// RemoveSource removes the source that has this name, if there is one.
func (o *Overlays) RemoveSource(name string) { delete(o.sources, name) }

// CollectOverlays returns the overlays of the sources, in the order of their names.
func (o *Overlays) CollectOverlays() []*game.Overlay {
	var overlays []*game.Overlay
	for _, name := range slices.Sorted(maps.Keys(o.sources)) {
		if overlay := o.sources[name](); overlay != nil {
			overlays = append(overlays, overlay)
		}
	}
	return overlays
}
