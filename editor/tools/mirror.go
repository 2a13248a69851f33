package tools

import (
	"tilery/editor/clipboard"
	"tilery/tilemap"
)

// mirror is a sequence of flips of a map of mapSize. An empty sequence is the identity.
type mirror struct {
	flips   []clipboard.Transform
	mapSize tilemap.Point
}

// listMirrors returns the identity, followed by the reflections that the options of target enable.
func listMirrors(target *Target) []mirror {
	options, mapSize := target.Options(), target.doc.Map().Size()
	mirrors := []mirror{{nil, mapSize}}
	if options.MirrorX {
		mirrors = append(mirrors, mirror{[]clipboard.Transform{clipboard.FlipX}, mapSize})
	}
	if options.MirrorY {
		for _, m := range mirrors {
			mirrors = append(mirrors, mirror{append([]clipboard.Transform{clipboard.FlipY}, m.flips...), mapSize})
		}
	}
	return mirrors
}

// drawMirrored calls draw with the cells of s and of each of its reflections.
func drawMirrored(target *Target, s shape, draw func(*tilemap.Region) error) error {
	for _, m := range listMirrors(target) {
		target.mirrorFlip = m.getTileFlip()
		if err := draw(m.reflectShape(s, target.Bounds())); err != nil {
			return err
		}
	}
	return nil
}

func (m mirror) getTileFlip() (tileFlip tilemap.Flip) {
	for _, flip := range m.flips {
		tileFlip = tileFlip.Compose(flip.Flip())
	}
	return tileFlip
}

func (m mirror) reflectPoint(position tilemap.Point) tilemap.Point {
	for _, flip := range m.flips {
		position = flip.ApplyToPoint(position, m.mapSize)
	}
	return position
}

// reflectShape returns the cells of the reflection of s that are inside bounds.
func (m mirror) reflectShape(s shape, bounds tilemap.Rect) *tilemap.Region {
	for _, flip := range m.flips {
		bounds = flip.ApplyToRect(bounds, m.mapSize)
	}
	region := s(bounds)
	for _, flip := range m.flips {
		region = flip.ApplyToRegion(region, m.mapSize)
	}
	return region
}
