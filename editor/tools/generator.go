package tools

import (
	"fmt"
	"math/rand/v2"

	"tilery/tilemap"
	"tilery/tilemap/gen"
)

// GeneratorSettings selects a generator of package gen and its input.
type GeneratorSettings struct {
	Kind   string
	Seed   uint64
	Params map[string]any
}

// GeneratorPreview is the pending operation that shows a generator's output until it is accepted.
type GeneratorPreview struct {
	Settings GeneratorSettings

	layer  *tilemap.Layer
	region *tilemap.Region
	frame  tilemap.Rect   // the bounds of region
	output *tilemap.Layer // its origin is the corner of frame
}

// BeginGenerator runs a generator once for the selection or, if there is none, the whole map.
// The output becomes the pending operation, for the current layer.
func BeginGenerator(toolbox *Toolbox, settings GeneratorSettings) error {
	layer, region := toolbox.doc.Layer(), toolbox.doc.SelectionOrAll()
	frame := region.Bounds()
	scratchMap, err := tilemap.New(frame.Size(), layer.Tileset())
	if err != nil {
		return err
	}
	output := scratchMap.Layer(tilemap.Floor)
	outputRegion := region.Shift(frame.Min.Mul(-1), scratchMap.Bounds())
	random, reportProgress := rand.NewPCG(settings.Seed, 0), toolbox.doc.BeginProgress(settings.Kind)
	if err := gen.GenerateWithProgress(settings.Kind, output, outputRegion, random, settings.Params, reportProgress); err != nil {
		return err
	}
	if err := reportProgress(1, 1); err != nil {
		return err
	}
	toolbox.BeginPending(&GeneratorPreview{settings, layer, region, frame, output})
	return nil
}

// Info implements [PendingOperation].
func (g *GeneratorPreview) Info(tilemap.Point) PendingInfo {
	return PendingInfo{
		Label:          fmt.Sprintf("%s, seed %d", g.Settings.Kind, g.Settings.Seed),
		Hints:          []Hint{{"apply", "keep"}, {"next", "another"}, {"inspect", "settings"}},
		HidesSelection: true,
	}
}

// ApplyPreview implements [PendingOperation].
func (g *GeneratorPreview) ApplyPreview(target *Target, _ tilemap.Point) error {
	visibleRegion := tilemap.SelectRegion(g.frame.Intersect(target.Bounds()), g.region.Mask())
	return target.PaintCells(g.layer, visibleRegion, func(position tilemap.Point) tilemap.ID {
		return g.output.At(position.Sub(g.frame.Min))
	})
}

// CommitOperation implements [PendingOperation].
func (g *GeneratorPreview) CommitOperation(toolbox *Toolbox, pointer tilemap.Point) (Result, error) {
	return Result{}, toolbox.editMap(g.Settings.Kind, func(target *Target) error { return g.ApplyPreview(target, pointer) })
}
